"""What the menu asks of a USB drive, and what it hears back."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from cabinet.frame.bookkeeping import Stamp


class UsbJobKind(Enum):
    LOOK = auto()  # whether there is one, which touches nothing
    EXPORT = auto()
    BACK_UP = auto()
    READ_DATES = auto()  # of each cabinet's latest export
    VISIT = auto()  # export, and then back up
    LIST_BACKUPS = auto()
    READ_SETTINGS = auto()
    PREPARE_RESTORE = auto()  # which only reads
    BUG_REPORT = auto()


class ListedBackup(NamedTuple):
    """A backup."""

    file: str  # from the top of the drive
    name: str
    short_id: str
    day: str  # empty if that is not known
    takings: str  # in all, until then
    last_collection: int
    is_this_cabinet: bool
    is_newest: bool  # of that cabinet's


@dataclass(frozen=True, eq=False)
class UsbRequest:
    job: UsbJobKind
    file: str = ""


@dataclass(frozen=True)
class UsbAnswer:
    to: UsbRequest
    has_drive: bool = True
    done: str = ""
    trouble: str = ""
    is_safe: bool = True  # to pull
    backups: tuple[ListedBackup, ...] = ()
    dates: tuple[Stamp, ...] = ()
    changes: Mapping[str, object] | None = None  # of settings, if they were read
    is_ready_to_restore: bool = False
    would_turn_free_play_on: bool = False


@dataclass(frozen=True)
class RestoreRequest:
    """The go-ahead for the restore that this answer has made ready."""

    answer: UsbAnswer
    keeps_price: bool = False
