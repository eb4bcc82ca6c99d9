"""The doctor's findings, for a cabinet that has no terminal to read them on."""

from collections.abc import Sequence

from cabinet.frame.events import FindingsRequest
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.inputs import Findings
from cabinet.frame.outbox import Outbox
from cabinet.service.widgets.page import UP_OR_DOWN, Page
from cabinet.service.widgets.views import Row


class DoctorPage(Page):
    title = "DOCTOR"
    hint = "↑↓: SCROLL   FIRE: BACK"
    cursor: int = 0

    def __init__(self, outbox: Outbox) -> None:
        self._lines: Sequence[str] = ("LOOKING...",)
        outbox.emit(FindingsRequest())

    def rows(self) -> Sequence[Row]:
        return [(line,) for line in self._lines]

    def update(self, frame: Frame) -> None:
        for message in frame.inputs.messages:
            if isinstance(message, Findings):
                self._lines, self.cursor = message.lines, 0
        super().update(frame)

    def push(self, push: Push) -> None:
        super().push(push)
        self.cursor = (self.cursor + UP_OR_DOWN.get(push.move, 0)) % len(self._lines)
