"""The service page on which the operator removes an entry from the best runs."""

from collections.abc import Sequence

from cabinet.blackjack.log_lines import GameLine
from cabinet.blackjack.table.scores.best_runs import BestRuns, Contest, Run
from cabinet.blackjack.views import rule_words
from cabinet.frame.bookkeeping import Topic
from cabinet.frame.controls import Move
from cabinet.frame.gestures import Push
from cabinet.frame.log_lines import LogLine
from cabinet.frame.outbox import Outbox
from cabinet.language.languages import ENGLISH
from cabinet.service.widgets.page import UP_OR_DOWN, Page
from cabinet.service.widgets.views import Row


class BestRunsPage(Page):
    title = "REMOVE A BEST RUN"
    _HINT = "↑↓: CHOOSE   →: REMOVE   FIRE: BACK"

    def __init__(self, ever: BestRuns, tonight: BestRuns, outbox: Outbox) -> None:
        self._ever, self._tonight, self._outbox = ever, tonight, outbox
        self._place = 0
        self._is_asking = False
        self.hint = self._HINT
        self._list()

    def rows(self) -> Sequence[Row]:
        return self._rows or [("NO BEST RUNS YET.",)]

    def push(self, push: Push) -> None:
        super().push(push)
        if not self._entries or (push.repeat and push.move not in UP_OR_DOWN):
            return
        if push.move is Move.RIGHT and self._is_asking:
            _, contest, run = self._entries[self._place]
            self._ever.remove(contest, run)
            self._tonight.remove(contest, run)
            self._outbox.note(
                Topic.SETTING, LogLine.of(GameLine.BEST_RUN_REMOVED, run.initials, run.chips)
            )
        self._is_asking = push.move is Move.RIGHT and not self._is_asking
        self.hint = "→ AGAIN REMOVES IT FOR GOOD" if self._is_asking else self._HINT
        self._place += UP_OR_DOWN.get(push.move, 0)
        self._list()

    def _list(self) -> None:
        self._rows: list[Row] = []
        self._entries: list[tuple[int, Contest, Run]] = []
        for contest, runs in self._ever.lists.items():
            places = {run: str(place) for place, run in enumerate(runs, 1)}
            places |= {run: "TONIGHT:" for run in self._tonight[contest] if run not in runs}
            self._rows += [(rule_words.contest_name(ENGLISH, contest),)] if places else []
            for run, place in places.items():
                self._entries.append((len(self._rows), contest, run))
                self._rows.append((f"  {place} {run.initials}", str(run.chips)))
        self._place = max(0, min(self._place, len(self._entries) - 1))
        self.cursor = self._entries[self._place][0] if self._entries else None
