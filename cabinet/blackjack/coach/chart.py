"""Looks up plays and returns in the coach's charts.

A chart is a few pages of text, searched where they lie so that nothing is parsed at the start. A
play is the actions from best to worst, as far as the first that needs no chips: `PDH` is split,
else double, else hit. Cards are `A23456789T`. The first of these that is on any page holds:

    8/358vT=S       3+5+8 against a ten, when the 8 was split from another
    358vT=S         those exact cards against a ten
    hard 16 in 3:   a row of plays for three cards, one for each up card; `pair 8:` is another
    hard 16:        the row for any number of cards

`6TvT,H=-0.506929` is what hitting returns for each chip bet. It is given where a surrender can
beat it, as that depends on how the bet is rounded.
"""

from collections.abc import Sequence
from operator import attrgetter

from cabinet.blackjack.rules.cards import Card, is_soft, total
from cabinet.blackjack.rules.hand import Action, Hand

LETTERS = {Action.HIT: "H", Action.STAY: "S", Action.DBLE: "D", Action.SPLIT: "P"}
COLUMNS = "23456789TA"
# The fields of a rule set that pick its chart. Insurance and surrender come before any other
# action, so they do not change what the others return.
KEY_FIELDS = (
    "dealer_hits_soft_17",
    "dealer_wins_ties",
    "double_totals",
    "max_hits",
    "max_hits_wins",
    "splits",
    "decks",
    "double_after_split",
    "split_aces_one_card",
)
key_of = attrgetter(*KEY_FIELDS)

_ACTIONS = {letter: action for action, letter in LETTERS.items()}
_BY_VALUE = " A23456789T"
_LONGEST_VALUE = len("-0.506929")


def column(up_card: Card) -> str:
    return _BY_VALUE[up_card.value]


def hand_names(hand: Hand) -> tuple[str, ...]:
    """Returns the names under which a chart may list the hand, the most specific first."""
    name = "".join([_BY_VALUE[value] for value in sorted([card.value for card in hand.cards])])
    return (f"{_BY_VALUE[hand.cards[0].value]}/{name}", name) if hand.from_split else (name,)


def row_names(hand: Hand) -> tuple[str, str]:
    """Returns the names of the two rows that may cover the hand, the more specific first."""
    cards = hand.cards
    points = f"{'soft' if is_soft(cards) else 'hard'} {total(cards)}"
    if len(cards) == 2 and cards[0].value == cards[1].value and not hand.from_split:
        return f"pair {_BY_VALUE[cards[0].value]}", points
    return f"{points} in {len(cards)}", points


def play_name(hand_name: str, up: str) -> str:
    return f"{hand_name}v{up}"


def return_name(hand_name: str, up: str, action: Action) -> str:
    return f"{hand_name}v{up},{LETTERS[action]}"


def read_play(pages: Sequence[str], hand: Hand, up_card: Card) -> list[Action]:
    """Returns the actions from best to worst, or none for a hand with no turn, such as a bust."""
    up = column(up_card)
    for name in hand_names(hand):
        if play := _entry(pages, play_name(name, up)):
            return [_ACTIONS[letter] for letter in play]
    for name in row_names(hand):
        if row := _row(pages, name):
            return [_ACTIONS[letter] for letter in row[COLUMNS.index(up)]]
    return []


def read_return(pages: Sequence[str], hand: Hand, up_card: Card, action: Action) -> float | None:
    """Returns what the action wins for each chip bet, or None if no surrender can beat it."""
    text = _entry(pages, return_name(hand_names(hand)[0], column(up_card), action))
    return float(text) if text else None


def _entry(pages: Sequence[str], name: str) -> str | None:
    label = f" {name}="
    for page in pages:
        if (at := page.find(label)) >= 0:
            at += len(label)
            return page[at : at + _LONGEST_VALUE].split()[0]
    return None


def _row(pages: Sequence[str], name: str) -> list[str] | None:
    label = f"\n{name}:"
    for page in pages:
        if (at := page.find(label)) >= 0:
            at += len(label)
            return page[at : page.index("\n", at)].split()
    return None
