"""Exact odds for one player and a fresh shoe, by asking the product's own rules at every step.

A card is its index in CARDS, and a set of cards is a sorted tuple of those.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from math import perm, prod
from operator import mul

from cabinet.blackjack.rules.cards import DECK, Card, is_black_jack, parse_card, total
from cabinet.blackjack.rules.hand import (
    Action,
    Hand,
    Outcome,
    choices,
    dealer_hits,
    outcome_at_once,
    showdown,
)
from cabinet.blackjack.rules.rulesets import Rules

CARDS = [parse_card(rank) for rank in ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")]
INDEXES = range(len(CARDS))
IN_A_DECK = [sum(card.value == kind.value for card in DECK) for kind in CARDS]
BET = 2  # so that neither 3:2 nor a surrender is rounded
LOW = 3  # see DealerOdds

CardSet = tuple[int, ...]
Counts = tuple[int, ...]  # how many there are of each of CARDS
Ending = int | str  # the dealer's final total, "bust" or "Black Jack"
Adviser = Callable[[Rules, Hand, Card, Sequence[Action]], Action]


def cards(indexes: Iterable[int]) -> list[Card]:
    return [CARDS[index] for index in indexes]


def plus(indexes: CardSet, index: int) -> CardSet:
    return tuple(sorted((*indexes, index)))


def shoe_without(decks: int, *indexes: int) -> Counts:
    shoe = [count * decks for count in IN_A_DECK]
    for index in indexes:
        shoe[index] -= 1
    return tuple(shoe)


def draws(shoe: Counts) -> list[tuple[int, float]]:
    """Returns each card that can come next, with its chance."""
    size = sum(shoe)
    return [(index, count / size) for index, count in enumerate(shoe) if count]


def ending(hand: Sequence[Card]) -> Ending:
    return "Black Jack" if is_black_jack(hand) else "bust" if total(hand) > 21 else total(hand)


def dealer_hands(rules: Rules, up: int) -> tuple[tuple[CardSet, int], ...]:
    """Returns each set of cards that the dealer can draw to `up`, and in how many orders."""
    finished: dict[CardSet, int] = {}
    playing: dict[CardSet, int] = {(): 1}
    while playing:
        longer: dict[CardSet, int] = defaultdict(int)
        for drawn, orders in playing.items():
            if not dealer_hits(rules, cards((up, *drawn))):
                finished[drawn] = orders
                continue
            for index, _ in draws(shoe_without(rules.decks, up, *drawn)):
                longer[plus(drawn, index)] += orders
        playing = longer
    return tuple(finished.items())


class DealerOdds:
    """The chance of each way that the dealer can end, given the cards that the player has seen.

    The chance of drawing a set of cards is its orders, times the ways to pick its low cards, times
    the ways to pick the others, over the ways to pick so many of any. The player's thousands of
    hands leave only a few hundred different stocks of low cards, or of others, so each factor is
    worked out once for a stock and what remains is a sum of products.
    """

    def __init__(self, decks: int, up: int, hands: Iterable[tuple[CardSet, int]]) -> None:
        self._decks, self._up = decks, up
        self.examples: dict[Ending, list[Card]] = {}
        self._groups: dict[tuple[Ending, int], list[tuple[int, Counts, Counts]]] = defaultdict(list)
        for drawn, orders in hands:
            hand = cards((up, *drawn))
            self.examples[ending(hand)] = hand
            counts = tuple(map(drawn.count, INDEXES))
            self._groups[ending(hand), len(drawn)].append((orders, counts[:LOW], counts[LOW:]))
        self._black_jack_holes = [hole for hole in INDEXES if is_black_jack(cards((up, hole)))]
        for name in ("chances", "draws", "no_black_jack", "_low_ways", "_high_ways"):
            setattr(self, name, cache(getattr(self, name)))

    def draws(self, seen: CardSet) -> list[tuple[int, float]]:
        return draws(shoe_without(self._decks, self._up, *seen))

    def no_black_jack(self, seen: CardSet) -> float:
        """Returns the chance that the hole card does not make a Black Jack."""
        shoe = shoe_without(self._decks, self._up, *seen)
        return 1 - sum(shoe[hole] for hole in self._black_jack_holes) / sum(shoe)

    def chances(self, seen: CardSet) -> dict[Ending, float]:
        shoe = shoe_without(self._decks, self._up, *seen)
        lows, highs, size = self._low_ways(shoe[:LOW]), self._high_ways(shoe[LOW:]), sum(shoe)
        chances = dict.fromkeys(self.examples, 0.0)
        for (end, count), low, high in zip(self._groups, lows, highs, strict=True):
            chances[end] += sum(map(mul, low, high)) / perm(size, count)
        return chances

    def _low_ways(self, stock: Counts) -> list[list[float]]:
        ways = cache(lambda counts: float(prod(map(perm, stock, counts))))
        return [[ways(low) for _, low, _ in group] for group in self._groups.values()]

    def _high_ways(self, stock: Counts) -> list[list[float]]:
        ways = cache(lambda counts: float(prod(map(perm, stock, counts))))
        return [[n * ways(high) for n, _, high in group] for group in self._groups.values()]


# Rule sets whose dealers play alike share the slow part.
_shared_dealer = lru_cache(maxsize=len(CARDS))(DealerOdds)


def dealer(rules: Rules, up: int) -> DealerOdds:
    return _shared_dealer(rules.decks, up, dealer_hands(rules, up))


def dealer_table(rules: Rules) -> dict[Ending, float]:
    """Returns how often the dealer ends each way, in percent."""
    table: dict[Ending, float] = defaultdict(float)
    for up, chance in draws(shoe_without(rules.decks)):
        for end, then in dealer(rules, up).chances(()).items():
            table[end] += chance * then * 100
    return table


class Spot:
    """A hand, and all that the rules say of it. `twin` is the card split off to the other hand."""

    def __init__(self, tree: "HandTree", held: CardSet, twin: int | None, doubled: bool) -> None:
        self._tree, self._held, self._twin = tree, held, twin
        is_split = twin is not None
        self.seen = held if twin is None else plus(held, twin)
        in_order = sorted(held, key=lambda index: index != twin)
        self.hand = Hand(BET, cards(in_order), from_split=is_split, doubled=doubled)
        outcome = outcome_at_once(tree.rules, self.hand)
        self.won_at_once = self.winnings(outcome) if outcome else None
        self.allowed = () if outcome else choices(tree.rules, self.hand, spare_chips=BET)
        assert not (is_split and Action.SPLIT in self.allowed), "only one split is worked out"

    def winnings(self, outcome: Outcome) -> int:
        return replace(self.hand, outcome=outcome).winnings

    @cached_property
    def showdowns(self) -> dict[Ending, int]:
        """The chips won by staying, against each way that the dealer can end."""
        winnings = cache(self.winnings)
        return {
            end: winnings(showdown(self._tree.rules, self.hand, hand))
            for end, hand in self._tree.dealer_examples.items()
        }

    @cached_property
    def after(self) -> dict[Action, dict[int, "Spot"]]:
        """The spot that each card leads to, for each action that takes one."""
        starts = {
            Action.HIT: (self._held, self._twin, False),
            Action.DBLE: (self._held, self._twin, True),
            Action.SPLIT: (self._held[:1], self._held[0], False),
        }
        return {
            action: {
                card: self._tree.spot(plus(held, card), twin, doubled)
                for card, _ in draws(shoe_without(self._tree.rules.decks, *self.seen))
            }
            for action, (held, twin, doubled) in starts.items()
            if action in self.allowed
        }


class HandTree:
    """Every hand that a rule set can come to."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.dealers = [dealer(rules, up) for up in INDEXES]
        self.dealer_examples = {e: hand for d in self.dealers for e, hand in d.examples.items()}
        self.spot: Callable[[CardSet, int | None, bool], Spot] = cache(partial(Spot, self))

    def dealt(self, first: int, second: int) -> Spot:
        return self.spot(plus((first,), second), None, False)

    @cached_property
    def turns(self) -> list[Spot]:
        """The spots at which the player is asked."""
        found = [self.dealt(first, second) for first in INDEXES for second in INDEXES[first:]]
        known = set(found)
        for spot in found:
            for leads in spot.after.values():
                found += [then for then in leads.values() if then not in known]
                known.update(leads.values())
        return [spot for spot in found if spot.allowed]


class UpCardOdds:
    """What each hand is worth against one up card, played by `advise` or else perfectly.

    Values are in chips, and are weighted by the chance that the dealer's check found nothing.

    A split is worth twice one of its hands, with the other's first card out of the shoe. That is
    exact while each hand is played without looking at the other's draws: cards that nobody acts on
    might as well have been dealt last.
    """

    def __init__(self, tree: HandTree, up: int, advise: Adviser | None = None) -> None:
        self._tree, self._up, self._advise = tree, up, advise
        self._dealer = tree.dealers[up]
        for name in ("_value", "_value_of"):
            setattr(self, name, cache(getattr(self, name)))

    def can_reach(self, spot: Spot) -> bool:
        """Returns whether the shoe holds enough cards for both the hand and the up card."""
        return spot.seen.count(self._up) < IN_A_DECK[self._up] * self._tree.rules.decks

    def returns(self, spot: Spot) -> dict[Action, float]:
        """Returns what each action wins for a chip bet, as the player sees it after the check."""
        weight = self._dealer.no_black_jack(spot.seen) * BET
        return {action: self._value_of(spot, action) / weight for action in spot.allowed}

    def round_value(self) -> float:
        """Returns the chips that a round against this up card wins on average."""
        expected = 0.0
        for first, p in self._dealer.draws(()):
            for second, q in self._dealer.draws((first,)):
                spot = self._tree.dealt(first, second)
                black_jack = 1 - self._dealer.no_black_jack(spot.seen)
                expected += p * q * (self._value(spot) + black_jack * spot.showdowns["Black Jack"])
        return expected

    def _value(self, spot: Spot) -> float:
        if spot.won_at_once is not None:
            return spot.won_at_once * self._dealer.no_black_jack(spot.seen)
        if not spot.allowed:
            return self._value_of(spot, Action.STAY)
        if self._advise:
            action = self._advise(self._tree.rules, spot.hand, CARDS[self._up], spot.allowed)
            assert action in spot.allowed
            return self._value_of(spot, action)
        return max([self._value_of(spot, action) for action in spot.allowed])

    def _value_of(self, spot: Spot, action: Action) -> float:
        if action is Action.STAY:
            ends = self._dealer.chances(spot.seen).items()
            return sum([p * spot.showdowns[end] for end, p in ends if end != "Black Jack"])
        if action is Action.SURRENDER:
            return spot.winnings(Outcome.SURRENDER) * self._dealer.no_black_jack(spot.seen)
        leads, value = spot.after[action], self._value
        one_hand = sum([p * value(leads[card]) for card, p in self._dealer.draws(spot.seen)])
        return 2 * one_hand if action is Action.SPLIT else one_hand


def player_return(rules: Rules, advise: Adviser | None = None) -> float:
    """Returns what the player wins on average, in percent of the bet."""
    tree = HandTree(rules)
    ups = draws(shoe_without(rules.decks))
    return sum(p * UpCardOdds(tree, up, advise).round_value() for up, p in ups) / BET * 100
