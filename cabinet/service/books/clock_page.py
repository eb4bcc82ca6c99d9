"""Shows and sets the cabinet's zone, date and time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from cabinet.frame.bookkeeping import Stamp
from cabinet.frame.controls import Move
from cabinet.frame.events import SetClock
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.outbox import Outbox
from cabinet.frame.requests import Request
from cabinet.service.books.date_page import DatePage
from cabinet.service.books.totals_pages import UNREAD
from cabinet.service.books.zone_page import OWN_ZONE, ZonePage
from cabinet.service.widgets.page import UP_OR_DOWN, Page
from cabinet.service.widgets.views import Row

_ASK_SECONDS = 0.5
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
        self._early_fire: Push | None = None  # for the date, while the zone was being saved

    def rows(self) -> Sequence[Row]:
        if (reading := self.reading) is None:
            return UNREAD
        return [
            ("ZONE", reading.zone or OWN_ZONE),
            ("DATE AND TIME", reading.now.words(seconds=True)),
            ("BACK",),
            ("",),
            *([] if reading.now.is_sure else [(_UNSURE,), ("",)]),
            (_KEPT_BY.get(reading.kept_by, _NOT_KEPT),),
        ]

    def update(self, frame: Frame) -> None:
        if reading := ClockRequest().answer_in(frame.inputs.messages):
            self.reading, self.cursor = reading, self.cursor or _ZONE
            if fire := self._early_fire:
                self._early_fire = None
                self.push(fire)
        self._ask_in -= frame.inputs.elapsed
        is_waiting = not (self._outbox.is_on_disk(self._set_in) or self._outbox.store_is_failing)
        if self._ask_in <= 0 and not is_waiting:
            self._ask_in = _ASK_SECONDS
            self._outbox.emit(ClockRequest())
        super().update(frame)

    def push(self, push: Push) -> None:
        is_early = self.reading is None and self.cursor == _TIME and push.move is Move.FIRE
        if is_early and not self._early_fire:
            self._early_fire = push
        elif self.reading is None or self.cursor is None:
            super().push(push)
        elif push.move is not Move.FIRE:
            self.cursor = (self.cursor + UP_OR_DOWN.get(push.move, 0)) % (_BACK + 1)
        elif self.cursor == _ZONE:
            self.opens = ZonePage(self.reading.zones, self.reading.zone, self._set_zone)
        elif self.cursor == _TIME:
            self.opens = DatePage(self.reading.now, partial(self._set_time, self.reading.zone))
        else:
            self.done = True

    def come_back(self) -> None:
        self._ask_in = 0.0

    def _set_zone(self, zone: str) -> None:
        self.cursor = _TIME
        if self.reading and zone != self.reading.zone:
            self._set(SetClock(zone, None))

    def _set_time(self, zone: str, local: tuple[int, int, int, int, int]) -> None:
        self.cursor = _BACK
        self._set(SetClock(zone, local))

    def _set(self, order: SetClock) -> None:
        self._set_in = self._outbox.order(order)
        self.reading = None  # or the time could next be set in the old zone
