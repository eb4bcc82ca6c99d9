"""Shows and sets the cabinet's zone, date and time."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import dataclass

from cabinet.frame.bookkeeping import Stamp
from cabinet.frame.controls import Move
from cabinet.frame.events import SetClock
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.outbox import Outbox
from cabinet.frame.requests import Request
from cabinet.service.books.totals_pages import UNREAD
from cabinet.service.widgets.chooser import Chooser
from cabinet.service.widgets.digit_entry import DigitEntry, Wheel
from cabinet.service.widgets.page import UP_OR_DOWN, Page
from cabinet.service.widgets.views import Row

_ASK_SECONDS = 0.5
_OWN_ZONE = "THE COMPUTER'S OWN"
_YEARS = range(2025, 2100)
_FIELDS = (_YEARS, range(1, 13), range(1, 32), range(24), range(60))
_ZONE, _TIME, _BACK = range(3)
_UNSURE = "THE TIME IS UNSURE. UNTIL IT IS SET, TAKINGS COUNT BUT HAVE NO DATE."
_KEPT_BY = {
    "network": "THE NETWORK KEEPS THE TIME.",
    "system": "THE COMPUTER KEEPS ITS OWN TIME.",
    "battery": "A BATTERY KEEPS THE TIME.",
}
_NOT_KEPT = "NO CLOCK BATTERY WAS FOUND, SO THE TIME IS FORGOTTEN WHEN THE POWER GOES."


@dataclass(frozen=True)
class ClockReading:
    now: Stamp
    zone: str  # empty for the computer's own
    kept_by: str  # "battery", "network", "system", or any other word for nothing
    zones: tuple[str, ...]  # to choose from


class ClockRequest(Request[ClockReading]):
    pass


class ClockPage(Page):
    title = "CLOCK"
    hint = "↑↓: CHOOSE   FIRE: OPEN"

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self.reading: ClockReading | None = None
        self._ask_in = 0.0
        self._set_in = 0  # the serial of the last save that set it

    def rows(self) -> Sequence[Row]:
        if (reading := self.reading) is None:
            return UNREAD
        return [
            ("ZONE", reading.zone or _OWN_ZONE),
            ("DATE AND TIME", reading.now.words(seconds=True)),
            ("BACK",),
            ("",),
            *([] if reading.now.is_sure else [(_UNSURE,), ("",)]),
            (_KEPT_BY.get(reading.kept_by, _NOT_KEPT),),
        ]

    def update(self, frame: Frame) -> None:
        if reading := ClockRequest().answer_in(frame.inputs.messages):
            self.reading, self.cursor = reading, self.cursor or _ZONE
        self._ask_in -= frame.inputs.elapsed
        is_waiting = not (self._outbox.is_on_disk(self._set_in) or self._outbox.store_is_failing)
        if self._ask_in <= 0 and not is_waiting:
            self._ask_in = _ASK_SECONDS
            self._outbox.emit(ClockRequest())
        super().update(frame)

    def push(self, push: Push) -> None:
        if self.reading is None or self.cursor is None:
            super().push(push)
        elif push.move is not Move.FIRE:
            self.cursor = (self.cursor + UP_OR_DOWN.get(push.move, 0)) % (_BACK + 1)
        elif self.cursor == _ZONE:
            zones = (_OWN_ZONE, *self.reading.zones)
            self.opens = Chooser("ZONE", zones, self.reading.zone, self._set_zone)
        elif self.cursor == _TIME:
            self.opens = self._wheels(self.reading)
        else:
            self.done = True

    def come_back(self) -> None:
        self._ask_in = 0.0

    def _set_zone(self, choice: str) -> None:
        zone = "" if choice == _OWN_ZONE else choice
        if self.reading and zone != self.reading.zone:
            self._set(SetClock(zone, None))

    def _set(self, order: SetClock) -> None:
        self._set_in = self._outbox.order(order)
        self.reading = None  # or the time could next be set in the old zone

    def _wheels(self, reading: ClockReading) -> DigitEntry:
        cells: list[Wheel | str] = []
        for number, span, gap in zip(_numbers(reading.now.time), _FIELDS, "-- : ", strict=False):
            shown = number if number in span else span[0]
            cells += [Wheel([f"{each:02}" for each in span], f"{shown:02}"), gap]

        def accept(text: str) -> str | None:
            year, month, day, hour, minute = _numbers(text)
            if day > (days := calendar.monthrange(year, month)[1]):
                return f"THAT MONTH HAS {days} DAYS."
            self._set(SetClock(reading.zone, (year, month, day, hour, minute)))
            return None

        question = "YEAR, MONTH AND DAY, THEN THE TIME ON THE 24-HOUR CLOCK."
        return DigitEntry("DATE AND TIME", question, cells[:-1], accept)


def _numbers(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d+", text)]
