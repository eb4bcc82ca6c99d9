"""What is said at the end of a run, in either look."""

from enum import Enum, auto

from cabinet.blackjack.rules.rulesets import BANK
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.snapshots import FinishSnapshot
from cabinet.language.languages import Language
from cabinet.language.phrase import term


class Verdict(Enum):
    BROKE = auto()
    WINNER = auto()
    BANK = auto()
    BEST = auto()
    FINISH = auto()


_HEADLINES = {
    Verdict.BROKE: term("verdict", "BROKE"),
    Verdict.WINNER: term("verdict", "WINNER!"),
    Verdict.BANK: term("verdict", "BANK!"),
    Verdict.BEST: term("verdict", "BEST!"),
    Verdict.FINISH: term("verdict", "FINISH"),
}


def fate(tr: Language, finish: FinishSnapshot, chips: int) -> str:
    if not 0 < chips < BANK:
        return tr("BROKE THE BANK") if chips else tr("OUT OF CHIPS")
    return tr("MATCH OVER") if finish.is_match else tr("STOOD UP")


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


def headline(tr: Language, verdict: Verdict) -> str:
    return tr.translate(_HEADLINES[verdict])


def rank(tr: Language, finish: FinishSnapshot) -> str:
    """Returns the run's place in words, or nothing if it is in no list."""
    if finish.place is None:
        return ""
    place = wording.ordinal(tr, finish.place)
    if finish.is_tonight:
        return tr("{place} TONIGHT", place=place)
    return tr("{place} EVER", place=place)


def how_near(tr: Language, finish: FinishSnapshot) -> tuple[str, ...]:
    """Returns wordings, longest first, of how near a match came to the next score up."""
    if (score := finish.missed) is None:
        return ("",)
    if chips := score - finish.score:
        in_full = tr("{chips} SHORT OF {score}", chips=chips, score=score)
        return in_full, tr("{chips} SHORT", chips=chips)
    return (tr("LEVEL WITH {score}", score=score),)
