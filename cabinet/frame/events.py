"""What the machine tells the world."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from cabinet.frame.bookkeeping import Collection, Site, Topic
from cabinet.frame.log_lines import LogLine
from cabinet.frame.requests import Request
from cabinet.frame.sounds import Sound
from cabinet.frame.usb_drive import RestoreRequest, UsbRequest

KEPT_ROUNDS = 1000
MOST_NOTES = 4000  # that wait for the disk
# The documents of a save. MACHINE stays with its card, and is in no backup.
COINS, GAME, MACHINE = "coins", "game", "machine"


class Report:
    """An event for the log. A game adds its own."""

    NAME: ClassVar[str]

    def details(self) -> dict[str, Any]:
        raise NotImplementedError


@dataclass(frozen=True)
class CoinCounted(Report):
    NAME = "coin"
    units: int
    credits: int

    def details(self) -> dict[str, Any]:
        return {"units": self.units, "credits": self.credits}


@dataclass(frozen=True)
class NoticeRaised(Report):
    NAME = "notice"
    text: str

    def details(self) -> dict[str, Any]:
        return {"text": self.text}


@dataclass(frozen=True)
class Noted:
    """An entry for the audit log, which is written with the next save."""

    topic: Topic
    line: LogLine
    amends: bool = False  # takes the place of the one before, as a coin's next pulse does
    at: float = 0.0  # on the computer's clock; the store fills it in


@dataclass(frozen=True)
class Collect:
    currency: str
    unit_value: int
    site: Site
    counted: int | None


@dataclass(frozen=True)
class CashCounted:
    collection: Collection
    amount: int


@dataclass(frozen=True)
class TakeBack:
    collection: Collection


@dataclass(frozen=True)
class SetClock:
    zone: str
    local: tuple[int, int, int, int, int] | None  # from the year to the minute; None keeps it


@dataclass(frozen=True)
class EndFirstStart:
    pass


Order = Collect | CashCounted | TakeBack | SetClock | EndFirstStart


@dataclass
class Save:
    """One transaction: the documents as they now are, and what to add to the books.

    The documents are filled in once the frame's picture is up, when there is time to spare.
    """

    serial: int
    documents: dict[str, Any] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    rounds: list[dict[str, Any]] = field(default_factory=list)
    orders: list[Order] = field(default_factory=list)  # carried out once the counts are added
    # The store fills these in.
    notes: list[Noted] = field(default_factory=list)
    at: float = 0.0

    def add(self, counts: Mapping[str, int]) -> None:
        for column, amount in counts.items():
            self.counts[column] = self.counts.get(column, 0) + amount

    def absorb(self, later: "Save") -> None:
        self.serial = later.serial
        self.documents = self.documents | later.documents
        self.counts = dict(self.counts)
        self.add(later.counts)
        self.rounds = (self.rounds + later.rounds)[-KEPT_ROUNDS:]
        self.notes = (self.notes + later.notes)[-MOST_NOTES:]


@dataclass(frozen=True)
class SettingsChanged:
    changes: dict[str, object]


Event = Sound | Report | Save | Noted | SettingsChanged | Request[Any] | UsbRequest | RestoreRequest
