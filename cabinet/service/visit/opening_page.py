"""The visit's first page: what is wrong, and whether to make a collection or finish the last."""

from collections.abc import Callable, Sequence
from datetime import datetime

from cabinet import log_wording
from cabinet.coins.books import FAULTS, SECONDS_FREE, Use
from cabinet.frame.bookkeeping import Topic
from cabinet.frame.controls import Move
from cabinet.frame.gestures import Push
from cabinet.frame.outbox import Outbox
from cabinet.graphics.scene import Scene
from cabinet.service.books.count_page import COUNTING_SECONDS
from cabinet.service.books.totals_pages import Books, FromTheBooks
from cabinet.service.visit.date_pages import in_words
from cabinet.service.widgets.page import Page
from cabinet.service.widgets.views import Row, cut_to

_JUST_MADE_SECONDS = 1800  # switched on
_NEWS_SECONDS = 1800  # on free play
_MOST_FAULTS, _FAULT_LETTERS = 4, 120


class OpeningPage(FromTheBooks):
    title = "VISIT"
    hint = "FIRE: GO ON   ←: BACK"
    patience = COUNTING_SECONDS

    def __init__(
        self,
        outbox: Outbox,
        faults: Callable[[], list[str]],
        *,
        begin: Callable[[Books], Page],
        finish: Callable[[Books], Page],
    ) -> None:
        super().__init__(outbox)
        self._faults, self._begin, self._finish = faults, begin, finish

    @property
    def offers_to_finish(self) -> bool:
        """Whether the last collection was only just made, so that its visit was cut short."""
        if not (self.books and self.books.collections):
            return False
        closed, now = self.books.collections[-1].closed, self.books.now
        is_another_day = closed.is_sure and now.is_sure and closed.day != now.day
        return self.books.period.get(Use.SECONDS_ON, 0) < _JUST_MADE_SECONDS and not is_another_day

    def rows(self) -> Sequence[Row]:
        if (books := self.books) is None:
            return [("READING THE BOOKS...",)]
        lines = [*self._what_is_wrong(books), ""]
        if self.offers_to_finish:
            number = books.collections[-1].number
            lines.append(f"COLLECTION {number} HAS ONLY JUST BEEN MADE.")
        else:
            if books.now.is_sure:
                lines.append(f"TODAY IS {in_words(datetime.fromisoformat(books.now.time))}.")
            lines.append("PLUG IN THE DRIVE, AND EMPTY THE CASH BOX.")
        return [(line,) for line in lines]

    def draw_title(self, scene: Scene, hint: str = "") -> None:
        if self.offers_to_finish:
            hint = "FIRE: FINISH IT   →: MAKE ANOTHER"
        elif self.books and self.books.collections:
            hint = "FIRE: GO ON   →: FINISH THE LAST VISIT"
        super().draw_title(scene, hint)

    def push(self, push: Push) -> None:
        self.done = push.move is Move.LEFT
        if (books := self.books) is None or push.repeat:
            return
        if push.move is Move.FIRE or (push.move is Move.RIGHT and books.collections):
            finishes = self.offers_to_finish == (push.move is Move.FIRE)
            self.done, self.next = True, (self._finish if finishes else self._begin)(books)

    def _what_is_wrong(self, books: Books) -> list[str]:
        """Returns the faults of the moment, and then the others since the last visit."""
        now = self._faults()
        recorded = [
            log_wording.in_words(each.line)
            for each in reversed(books.record)
            if each.topic == Topic.FAULT
        ]
        since = dict.fromkeys(recorded[: books.period.get(FAULTS, 0)])
        faults = [*(f"NOW: {t}" for t in now), *(f"EARLIER: {t}" for t in since if t not in now)]
        lines = [cut_to(_FAULT_LETTERS, each) for each in faults[:_MOST_FAULTS]]
        if len(faults) > _MOST_FAULTS:
            lines.append(f"AND {len(faults) - _MOST_FAULTS} MORE.")
        if (free := books.period.get(SECONDS_FREE, 0)) >= _NEWS_SECONDS:
            lines.append(f"IT HAS BEEN ON FREE PLAY FOR {free / 3600:.1f} HOURS.")
        return lines or ["NOTHING IS WRONG."]
