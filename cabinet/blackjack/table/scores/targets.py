"""The next score for a match to beat, and the bet that could get there."""

from collections.abc import Iterable
from typing import NamedTuple

from cabinet.blackjack.rules.rulesets import MAX_BET

LAST_HANDS = 3  # on which a bet is suggested


class Reach(NamedTuple):
    """A way to a score: this many wins at this bet."""

    score: int
    bet: int
    wins: int
    is_doubled: bool


def next_to_beat(chips: int, scores: Iterable[int]) -> int | None:
    """Returns the lowest score that these chips do not beat. An equal score ranks behind."""
    return min((score for score in scores if score >= chips), default=None)


def reach(chips: int, score: int, hands_left: int) -> Reach | None:
    """Returns the smallest bet that beats the score in the fewest wins, or None if none can."""
    needed = score + 1 - chips
    for times, most in ((1, min(MAX_BET, chips)), (2, min(MAX_BET, chips // 2))):
        for wins in range(1, hands_left + 1):
            if (bet := -(-needed // (wins * times))) <= most:
                return Reach(score, bet, wins, times == 2)
    return None
