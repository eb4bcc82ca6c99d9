"""The doctor's findings, for a cabinet that has no terminal to read them on."""

from collections.abc import Sequence

from cabinet.frame.controls import Move
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.outbox import Outbox
from cabinet.frame.requests import Request
from cabinet.frame.usb_drive import UsbJobKind
from cabinet.service.usb_drive.job_page import UsbJobPage
from cabinet.service.widgets.page import UP_OR_DOWN, Page
from cabinet.service.widgets.views import Row


class FindingsRequest(Request[tuple[str, ...]]):
    """A request for the doctor's findings, as lines of text with the worst first."""


class DoctorPage(Page):
    title = "DOCTOR"
    hint = "↑↓: SCROLL   →: USB REPORT   FIRE: BACK"
    cursor: int = 0

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._lines: Sequence[str] = ("LOOKING...",)
        outbox.emit(FindingsRequest())

    def rows(self) -> Sequence[Row]:
        return [(line,) for line in self._lines]

    def update(self, frame: Frame) -> None:
        if lines := FindingsRequest().answer_in(frame.inputs.messages):
            self._lines, self.cursor = lines, 0
        super().update(frame)

    def push(self, push: Push) -> None:
        super().push(push)
        self.cursor = (self.cursor + UP_OR_DOWN.get(push.move, 0)) % len(self._lines)
        if push.move is Move.RIGHT and not push.repeat:
            self.opens = UsbJobPage("BUG REPORT", self._outbox, UsbJobKind.BUG_REPORT)

    def come_back(self) -> None:
        self._outbox.emit(FindingsRequest())  # the first answer may have come meanwhile
