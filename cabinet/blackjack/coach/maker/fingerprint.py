"""Tells whether the charts are stale, without the minutes that it takes to work them out.

The digest is of the charts and of what the rules answer about every kind of hand, so rewording the
rules' code leaves it alone, and changing what they allow or pay does not.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from itertools import product

from cabinet.blackjack.coach.maker.charting import Key, charted_rules
from cabinet.blackjack.coach.maker.odds import BET, CARDS, IN_A_DECK, ending
from cabinet.blackjack.rules.cards import Card, is_soft, total
from cabinet.blackjack.rules.hand import (
    Hand,
    Outcome,
    choices,
    dealer_hits,
    outcome_at_once,
    showdown,
)
from cabinet.blackjack.rules.rulesets import Rules


def kinds_of_hand() -> list[list[Card]]:
    """Returns every two cards, and one longer hand of each size and total, hard and soft."""
    kinds = [list(pair) for pair in product(CARDS, repeat=2)]
    newest = kinds
    while newest:
        longer = [[*hand, card] for hand in newest if total(hand) <= 21 for card in CARDS]
        newest = list({(min(total(hand), 22), is_soft(hand)): hand for hand in longer}.values())
        kinds += newest
    return kinds


def answers(rules: Rules, kinds: list[list[Card]]) -> Iterator[object]:
    """Yields all that the rules say about each kind of hand."""
    dealers = {ending(cards): cards for cards in kinds if not dealer_hits(rules, cards)}
    for cards in kinds:
        yield dealer_hits(rules, cards)
        for split, doubled in product((False, True), repeat=2):
            hand = Hand(BET, cards, from_split=split, doubled=doubled)
            yield outcome_at_once(rules, hand), *choices(rules, hand, spare_chips=BET)
            if not doubled or len(cards) == 3:
                yield [showdown(rules, hand, dealer) for dealer in dealers.values()]


def fingerprint(charts: Mapping[Key, tuple[str, ...]]) -> str:
    """Returns a digest of the charts' pages and of the rules' answers."""
    kinds = kinds_of_hand()
    stakes = Hand(BET), Hand(BET, doubled=True)
    facts = [
        list(charts.items()),
        IN_A_DECK,
        [replace(hand, outcome=outcome).winnings for hand in stakes for outcome in Outcome],
        [(key, list(answers(rules, kinds))) for key, rules in charted_rules().items()],
    ]
    return sha256(repr(facts).encode()).hexdigest()
