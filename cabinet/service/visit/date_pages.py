"""The visit's pages for the date: reading it from the drive, and confirming or setting it."""

from collections.abc import Callable, Sequence
from datetime import datetime

from cabinet.frame.bookkeeping import Stamp
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.outbox import Outbox
from cabinet.frame.usb_drive import UsbAnswer, UsbJobKind, UsbRequest
from cabinet.service.visit.todays_date import DateOffer
from cabinet.service.widgets.confirm import Confirm
from cabinet.service.widgets.digit_entry import DigitEntry, Wheel
from cabinet.service.widgets.page import Page
from cabinet.service.widgets.views import Row

_TITLE = "TODAY'S DATE"
_FIELDS = (range(2025, 2100), range(1, 13), range(1, 32), range(24), range(60))
_DAY_WHEEL = 2
_FROM_THE_DRIVE = "THIS IS WHEN THE DRIVE WAS LAST USED. IF THAT WAS TODAY, PRESS FIRE."
_A_GUESS = "THIS IS ONLY A GUESS: SET IT. CANCEL LEAVES THE VISIT WITHOUT A DATE."
_NO_SUCH_DAY = "THAT MONTH HAS NO SUCH DAY."


def in_words(time: datetime) -> str:
    return f"{time:%A} {time.day} {time:%B %Y}".upper()


class ReadingDates(Page):
    """Asks the drive for its dates. With no drive, or on fire, it goes on with none."""

    title = _TITLE
    hint = "FIRE: DO NOT WAIT"

    def __init__(self, outbox: Outbox, then: Callable[[Sequence[Stamp]], Page]) -> None:
        self._asked, self._then = UsbRequest(UsbJobKind.READ_DATES), then
        outbox.emit(self._asked)

    def rows(self) -> Sequence[Row]:
        return [("LOOKING AT THE DRIVE...",)]

    def update(self, frame: Frame) -> None:
        super().update(frame)
        dates: Sequence[Stamp] = ()
        for message in frame.inputs.messages:
            if isinstance(message, UsbAnswer) and message.to is self._asked:
                self.done, dates = True, message.dates
        if self.done:
            self.next = self._then(dates)


class TodayPage(DigitEntry):
    """Wheels for the date. A guess that is left as it is needs more than a press of fire."""

    def __init__(
        self, offer: DateOffer, set_clock: Callable[[datetime], None], then: Callable[[], Page]
    ) -> None:
        cells: list[Wheel | str] = []
        for number, span, gap in zip(offer.time.timetuple(), _FIELDS, "-- : ", strict=False):
            shown = number if number in span else span[0]
            cells += [Wheel([f"{each:02}" for each in span], f"{shown:02}"), gap]
        question = _FROM_THE_DRIVE if offer.fits else _A_GUESS
        super().__init__(_TITLE, question, cells[:-1], self._take, _weekday_and_date)
        self.place = _DAY_WHEEL
        self._guess = None if offer.fits else self.text
        self._set_clock, self._then = set_clock, then
        self._is_confirmed = False

    def push(self, push: Push) -> None:
        super().push(push)
        if self.done:
            self.next = self._then()

    def come_back(self) -> None:
        if self._is_confirmed:
            self.done, self.next = True, self._then()

    def _take(self, text: str) -> str | None:
        if (time := _time_in(text)) is None:
            return _NO_SUCH_DAY
        if text != self._guess:
            self._set_clock(time)
            return None

        def agree() -> str:
            self._set_clock(time)
            self._is_confirmed = True
            return ""

        self.opens = Confirm(_TITLE, f"IS TODAY {in_words(time)}?", "YES", agree)
        return ""


def _time_in(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None


def _weekday_and_date(text: str) -> str:
    time = _time_in(text)
    return in_words(time) if time else _NO_SUCH_DAY
