"""What has happened, newest first, for settling a dispute."""

from collections.abc import Callable, Sequence

from cabinet.frame.bookkeeping import MONEY_TOPICS, LogEntry, Topic
from cabinet.frame.controls import Move
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.log_lines import LogLine
from cabinet.frame.outbox import Outbox
from cabinet.graphics.scene import Scene, wrap
from cabinet.service.books.totals_pages import UNREAD, FromTheBooks
from cabinet.service.widgets.page import LEFT_OR_RIGHT
from cabinet.service.widgets.views import AUDIT_LOG_LINES, TEXT_WIDTH, Row, Tone, audit_log_view

_FILTERS = (
    ("EVERYTHING", tuple(Topic)),
    ("COINS AND CREDITS", MONEY_TOPICS),
    ("FAULTS AND STARTS", (Topic.FAULT, Topic.START)),
    ("THE OPERATOR", (Topic.MENU, Topic.SETTING, Topic.COLLECTION, Topic.USB_DRIVE)),
)


class AuditLogPage(FromTheBooks):
    title = "RECORD"
    hint = "↑↓: SCROLL   ←→: KIND   FIRE: BACK"

    def __init__(self, outbox: Outbox, in_words: Callable[[LogLine], str | None]) -> None:
        super().__init__(outbox)
        self._in_words = in_words
        self._filter = 0
        self._listed: list[LogEntry] = []
        self._tops = [0]  # the first entry of each screenful so far

    def rows(self) -> Sequence[Row]:
        return UNREAD

    def update(self, frame: Frame) -> None:
        books = self.books
        super().update(frame)
        if self.books is not books:
            self._sift()

    def push(self, push: Push) -> None:
        super().push(push)
        if push.move in LEFT_OR_RIGHT and not push.repeat:
            self._filter = (self._filter + LEFT_OR_RIGHT[push.move]) % len(_FILTERS)
            self._sift()
        elif push.move is Move.UP:
            self._tops = self._tops[:-1] or [0]
        elif push.move is Move.DOWN and (end := self._screenful()[1]) < len(self._listed):
            self._tops.append(end)

    def draw(self, scene: Scene) -> None:
        if self.books is None:
            super().draw(scene)
            return
        self.draw_title(scene)
        lines, end = self._screenful()
        span = f"{self._tops[-1] + 1}-{end} OF {len(self._listed)}" if end else "NOTHING"
        scene.show(audit_log_view, (f"← {_FILTERS[self._filter][0]} →", span), lines)

    def _sift(self) -> None:
        record, topics = self.books.record if self.books else (), _FILTERS[self._filter][1]
        self._listed = [each for each in reversed(record) if each.topic in topics]
        self._tops = [0]

    def _screenful(self) -> tuple[tuple[tuple[str, Tone], ...], int]:
        """Returns the lines on show, and the place of the first entry that is left out."""
        lines: list[tuple[str, Tone]] = []
        end = self._tops[-1]
        for each in self._listed[end : end + AUDIT_LOG_LINES]:
            tone = Tone.FAULT if each.topic == Topic.FAULT else Tone.PLAIN
            text = self._in_words(each.line) or each.line.kind
            more = [(f" {line}", tone) for line in wrap(text, TEXT_WIDTH - 6)]
            if len(lines) + 1 + len(more) > AUDIT_LOG_LINES:
                break
            lines += [(each.stamp.words(seconds=True), Tone.TIME), *more]
            end += 1
        return tuple(lines), end
