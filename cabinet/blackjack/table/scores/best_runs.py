"""The high scores: a list of best runs for each kind of game. A run is one stack's play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

from cabinet.blackjack.rules.rulesets import BANK

KEPT = 8
KEPT_LISTS = 40  # every list is in every save
WORTH_SIGNING = 300  # chips, for an open-ended run that its player did not choose to end
UNSIGNED = "---"


class Contest(NamedTuple):
    """A kind of game. Runs are ranked only against others of the same contest."""

    hands: int = 0  # 0 is open-ended
    rules: str = ""  # of a match
    hinted: bool = False


OPEN_ENDED = Contest()


@dataclass(eq=False)
class Run:
    """The result of one stack, from its first bet to its last."""

    chips: int  # a match's score, or an open-ended run's highest stack
    rounds: int
    initials: str = UNSIGNED

    @property
    def broke_the_bank(self) -> bool:
        return self.chips >= BANK


class BestRuns:
    def __init__(self, kept: int = KEPT) -> None:
        self._kept = kept  # in each list
        # In the order in which they last changed, after the open-ended one, which is never dropped.
        self.lists: dict[Contest, list[Run]] = {OPEN_ENDED: []}

    def __getitem__(self, contest: Contest) -> Sequence[Run]:
        return self.lists.get(contest, ())

    def enter(self, contest: Contest, run: Run) -> bool:
        """Adds the run if it makes its list, behind any equal. Returns whether it did."""
        runs = _in_order(contest, [*self[contest], run])[: self._kept]
        if contest != OPEN_ENDED:
            self.lists.pop(contest, None)
        self.lists[contest] = runs
        if len(self.lists) > KEPT_LISTS:
            del self.lists[list(self.lists)[1]]
        return run in runs

    def merge(self, other: "BestRuns") -> None:
        """Adds the other's runs that are not here yet, and its lists while there is room."""
        for contest, theirs in other.lists.items():
            if contest not in self.lists and len(self.lists) >= KEPT_LISTS:
                continue
            # Counted, since two players may have the same initials and the same score.
            missing = Counter(map(astuple, theirs)) - Counter(map(astuple, self[contest]))
            new = [Run(*values) for values in missing.elements()]
            self.lists[contest] = _in_order(contest, [*self[contest], *new])[: self._kept]

    def place(self, contest: Contest, run: Run | None) -> int | None:
        """Returns the run's index in its list, or None if it is not listed."""
        runs = self[contest]
        return runs.index(run) if run in runs else None

    def remove(self, contest: Contest, run: Run) -> None:
        if run in self[contest]:
            self.lists[contest].remove(run)

    def clear(self) -> None:
        self.lists = {OPEN_ENDED: []}


def _in_order(contest: Contest, runs: list[Run]) -> list[Run]:
    def rank(run: Run) -> tuple[float, int]:
        is_a_race = run.broke_the_bank and not contest.hands
        return run.rounds if is_a_race else float("inf"), -run.chips

    return sorted(runs, key=rank)
