"""What the rules allow a hand, and what it wins."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from cabinet.blackjack.rules.cards import Card, hard_total, is_black_jack, is_soft, total
from cabinet.blackjack.rules.rulesets import Rules


class Action(StrEnum):
    # In the order of a paddle's zones.
    HIT = "HIT"
    DBLE = "DBLE"
    SPLIT = "SPLIT"
    SURRENDER = "SURRENDER"
    STAY = "STAY"
    INSURE = "INSURE"  # asked before the turns, so never one of a hand's choices


class Outcome(StrEnum):
    WIN = "WIN"
    LOSE = "LOSE"
    TIE = "TIE"
    BUST = "BUST"
    BJ = "BJ"
    SURRENDER = "SURRENDER"


@dataclass(eq=False)
class Hand:
    bet: int
    cards: list[Card] = field(default_factory=list)
    from_split: bool = False
    doubled: bool = False
    outcome: Outcome | None = None

    @property
    def stake(self) -> int:
        return self.bet * 2 if self.doubled else self.bet

    @property
    def is_black_jack(self) -> bool:
        return is_black_jack(self.cards) and not self.from_split

    @property
    def winnings(self) -> int:
        match self.outcome:
            case Outcome.BJ:
                return self.stake * 3 // 2
            case Outcome.WIN:
                return self.stake
            case Outcome.LOSE | Outcome.BUST:
                return -self.stake
            case Outcome.SURRENDER:
                return self.bet // 2 - self.bet
        return 0


def choices(rules: Rules, hand: Hand, spare_chips: int) -> tuple[Action, ...]:
    """Returns what the player may do now, which is nothing once the hand has to stay."""
    cards = hand.cards
    one_card_only = hand.from_split and rules.split_aces_one_card and cards[0].value == 1
    if hand.doubled or one_card_only or len(cards) - 2 == rules.max_hits:
        return ()
    allowed = [Action.HIT]
    if len(cards) == 2 and spare_chips >= hand.bet:
        if (rules.double_totals is None or hard_total(cards) in rules.double_totals) and (
            rules.double_after_split or not hand.from_split
        ):
            allowed.append(Action.DBLE)
        if rules.splits and not hand.from_split and cards[0].value == cards[1].value:
            allowed.append(Action.SPLIT)
    if rules.surrender and len(cards) == 2 and not hand.from_split:
        allowed.append(Action.SURRENDER)
    return (*allowed, Action.STAY)


def outcome_at_once(rules: Rules, hand: Hand) -> Outcome | None:
    """Returns the outcome if it needs no dealer, given that the dealer has no Black Jack."""
    if hand.is_black_jack:
        return Outcome.BJ
    if total(hand.cards) > 21:
        return Outcome.BUST
    if rules.max_hits_wins and len(hand.cards) - 2 == rules.max_hits:
        return Outcome.WIN
    return None


def dealer_hits(rules: Rules, cards: Sequence[Card]) -> bool:
    points = total(cards)
    return points < 17 or (points == 17 and rules.dealer_hits_soft_17 and is_soft(cards))


def showdown(rules: Rules, hand: Hand, dealer: Sequence[Card]) -> Outcome:
    ours = (total(hand.cards), hand.is_black_jack)
    theirs = (total(dealer), is_black_jack(dealer))
    if total(dealer) > 21 or ours > theirs:
        return Outcome.WIN
    return Outcome.TIE if ours == theirs and not rules.dealer_wins_ties else Outcome.LOSE
