"""What the cabinet remembers besides its counts: times, log entries and collections."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple

from cabinet.frame.log_lines import LogLine

UNSURE_TIME = "clock"  # the topic of the notice that says so


class Stamp(NamedTuple):
    time: str  # on the cabinet's clock, such as 2031-05-01T20:15:03+01:00, or only its date
    is_sure: bool

    @property
    def day(self) -> str:
        return self.time[:10]

    def words(self, *, seconds: bool = False) -> str:
        """Returns such as 2031-05-01 20:15, with a question mark if it is unsure."""
        return self.time[: 19 if seconds else 16].replace("T", " ") + ("" if self.is_sure else "?")

    def on_round(self, record: Mapping[str, Any]) -> dict[str, Any]:
        timed = {**record, "time": self.time} | ({} if self.is_sure else {"time_unsure": True})
        # The result stays last, so that `replay` prints the history again letter for letter.
        return dict(sorted(timed.items(), key=lambda item: item[0] == "result"))


NO_TIME = Stamp("", False)


def time_of_round(record: Mapping[str, Any]) -> str:
    """Returns a round's time in words, or nothing if it was stored without one."""
    stamp = Stamp(record.get("time", ""), "time_unsure" not in record)
    return stamp.words(seconds=True)


class Topic(StrEnum):
    """What a log entry is about. These are stored by their names."""

    COIN = auto()
    CREDIT = auto()  # given by the operator, or spent
    FAULT = auto()
    START = auto()
    MENU = auto()
    SETTING = auto()
    COLLECTION = auto()
    USB_DRIVE = "stick"


MONEY_TOPICS = (Topic.COIN, Topic.CREDIT)


class LogEntry(NamedTuple):
    number: int  # gives the order, whatever the clock said
    stamp: Stamp
    topic: str
    line: LogLine


class Site(NamedTuple):
    """What a cabinet was called at a collection, and where it stood."""

    name: str = ""
    venue: str = ""
    venue_share: int = 0  # percent


class Collection(NamedTuple):
    number: int
    opened: Stamp | None  # None for a period that began with the first start
    closed: Stamp
    counts: dict[str, int]  # the period's books
    currency: str  # in force when it closed, and that of `counted`; empty for units
    counted: int | None = None  # the cash, if the operator has entered it
    unit_value: int = 0  # in force when it closed; 0 if that is not known
    brought: Mapping[str, int] = {}  # the part of `counts` that is another cabinet's takings
    place: tuple[str, str] = ("", "")  # where the books keep it
    site: Site | None = None  # None if it was made before these were kept
    wrong_counts: tuple[int, ...] = ()  # that were entered before `counted`
