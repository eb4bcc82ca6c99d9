"""What is said at the end of a run, in either look."""

from enum import Enum, auto

from cabinet.blackjack.rules.rulesets import BANK
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.snapshots import FinishSnapshot


class Verdict(Enum):
    BROKE = auto()
    WINNER = auto()
    BANK = auto()
    BEST = auto()
    FINISH = auto()


def fate(finish: FinishSnapshot, chips: int) -> str:
    if not 0 < chips < BANK:
        return "BROKE THE BANK" if chips else "OUT OF CHIPS"
    return "MATCH OVER" if finish.is_match else "STOOD UP"


def best_friend(finish: FinishSnapshot) -> tuple[int, int] | None:
    """Returns the best other seat of the heat and its score, once all have finished."""
    scores = {seat: score for seat, score in finish.friends if score is not None}
    if scores and len(scores) == len(finish.friends):
        return max(scores.items(), key=lambda friend: friend[1])
    return None


def verdict(finish: FinishSnapshot, chips: int) -> Verdict:
    if not chips:
        return Verdict.BROKE
    if (friend := best_friend(finish)) and finish.score > friend[1]:
        return Verdict.WINNER
    if chips >= BANK:
        return Verdict.BANK
    return Verdict.BEST if finish.place == 0 else Verdict.FINISH


def headline(verdict: Verdict) -> str:
    return {
        Verdict.BROKE: "BROKE",
        Verdict.WINNER: "WINNER!",
        Verdict.BANK: "BANK!",
        Verdict.BEST: "BEST!",
        Verdict.FINISH: "FINISH",
    }[verdict]


def rank(finish: FinishSnapshot) -> str:
    """Returns the run's place in words, or nothing if it is in no list."""
    if finish.place is None:
        return ""
    place = wording.ordinal(finish.place + 1)
    return f"{place} TONIGHT" if finish.is_tonight else f"{place} EVER"


def how_near(finish: FinishSnapshot) -> tuple[str, ...]:
    """Returns wordings, longest first, of how near a match came to the next score up."""
    if finish.missed is None:
        return ("",)
    if short := finish.missed - finish.score:
        return f"{short} SHORT OF {finish.missed}", f"{short} SHORT"
    return f"LEVEL WITH {finish.missed}", "LEVEL"
