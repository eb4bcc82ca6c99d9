"""Cards, and what a hand of them is worth."""

from collections.abc import Sequence
from typing import NamedTuple

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")


class Card(NamedTuple):
    rank: str
    suit: str  # empty where a recorded round gives none
    value: int  # an ace is 1
    spelling: str


def parse_card(spelling: str) -> Card:
    text = spelling.strip().upper()
    rank, suit = (text[:-1], text[-1]) if text.endswith(SUITS) else (text, "")
    if rank not in RANKS:
        raise ValueError(f"not a card: {spelling}")
    return Card(rank, suit, min(RANKS.index(rank) + 1, 10), spelling)


DECK = tuple(parse_card(rank + suit) for suit in SUITS for rank in RANKS)


def hard_total(cards: Sequence[Card]) -> int:
    return sum(card.value for card in cards)


def is_soft(cards: Sequence[Card]) -> bool:
    return hard_total(cards) <= 11 and any(card.value == 1 for card in cards)


def total(cards: Sequence[Card]) -> int:
    return hard_total(cards) + (10 if is_soft(cards) else 0)


def is_black_jack(cards: Sequence[Card]) -> bool:
    return len(cards) == 2 and total(cards) == 21


def spell(cards: Sequence[Card]) -> list[str]:
    return [card.spelling for card in cards]
