"""Looks up the best play, knowing only the hand, the up card and what a full shoe holds."""

from collections.abc import Sequence

from cabinet.blackjack.coach.chart import key_of, read_play, read_return
from cabinet.blackjack.coach.charts import CHARTS
from cabinet.blackjack.rules.cards import DECK, Card
from cabinet.blackjack.rules.hand import Action, Hand, Outcome
from cabinet.blackjack.rules.rulesets import Rules

_TENS_IN_A_DECK = sum(card.value == 10 for card in DECK)
_INSURANCE_PAYS = 2


def best_action(rules: Rules, hand: Hand, up_card: Card, allowed: Sequence[Action]) -> Action:
    """Returns the best of `allowed`, given that the dealer has no Black Jack."""
    pages = CHARTS[key_of(rules)]
    for action in (*read_play(pages, hand, up_card), Action.STAY, Action.HIT):
        if action in allowed:
            break
    else:
        return allowed[0]
    if Action.SURRENDER in allowed:
        playing_on = read_return(pages, hand, up_card, action)
        giving_up = Hand(hand.bet, outcome=Outcome.SURRENDER).winnings
        if playing_on is not None and giving_up > playing_on * hand.bet:
            return Action.SURRENDER
    return action


def should_insure(rules: Rules, hand: Hand, up_card: Card) -> bool:
    """Returns whether insurance pays on average. On two cards it never does, even of one deck."""
    if not rules.insurance or up_card.value != 1:
        return False
    unseen = len(DECK) * rules.decks - len(hand.cards) - 1
    tens = _TENS_IN_A_DECK * rules.decks - sum(card.value == 10 for card in hand.cards)
    return tens * _INSURANCE_PAYS > unseen - tens
