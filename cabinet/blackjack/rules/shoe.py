"""The cards between rounds: those dealt since the shuffle, then those still to come."""

from collections.abc import Sequence
from random import Random

from cabinet.blackjack.rules.cards import DECK, Card
from cabinet.blackjack.rules.rulesets import Rules


class Shoe:
    def __init__(self, random: Random) -> None:
        self._random = random
        self.cards: list[Card] = []
        self.dealt = 0

    @property
    def left(self) -> int:
        return len(self.cards) - self.dealt

    def shuffle(self, rules: Rules) -> None:
        self.cards = list(DECK * rules.decks)
        self._random.shuffle(self.cards)
        self.dealt = 0

    def is_due(self, rules: Rules) -> bool:
        wrong_size = len(self.cards) != len(DECK) * rules.decks
        return wrong_size or self.dealt >= (rules.cut_card or len(self.cards))

    def shuffle_discards(self) -> None:
        """Shuffles the dealt cards, ahead of a round that may run on into them."""
        discards = self.cards[: self.dealt]
        self._random.shuffle(discards)
        self.cards[: self.dealt] = discards

    def deck(self) -> Sequence[Card]:
        return self.cards[self.dealt :] + self.cards[: self.dealt]

    def discard(self, count: int, rules: Rules) -> None:
        if count <= self.left or rules.cut_card:
            self.dealt = min(self.dealt + count, len(self.cards))
        else:
            # The round went on into the old discards, and what is left of them is the shoe now.
            self.cards = list(self.deck())
            self.dealt = count


class StackedShoe(Shoe):
    """Deals exactly the cards given, in order."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards = list(cards)
        self.dealt = 0

    def shuffle(self, rules: Rules) -> None:
        pass

    def is_due(self, rules: Rules) -> bool:
        return False

    def shuffle_discards(self) -> None:
        pass

    def deck(self) -> Sequence[Card]:
        return self.cards[self.dealt :]
