"""Parses a round as it is recorded in JSON: rules, cards, and each seat's bet and actions."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from cabinet.blackjack.rules.cards import Card, parse_card
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.rulesets import RULE_SETS, Rules
from cabinet.errors import brief

_T = TypeVar("_T")
_A_CARD = 'a card such as "A", "7" or "10H"'


class FormatError(ValueError):
    """A malformed round. The text names the key and what is allowed there."""


class Stake(NamedTuple):
    """One seat's part in a recorded round."""

    seat: int
    chips: int
    bet: int
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class Recorded:
    rules: Rules
    options: dict[str, Any]
    cards: tuple[Card, ...]
    stakes: tuple[Stake, ...]


def parse_round(record: Any) -> Recorded:
    _typed(record, dict, "a round", "a JSON object")
    name, allowed = record.get("rules"), _any_of(RULE_SETS)
    rules = _parsed(name, lambda text: RULE_SETS[text.strip().lower()], "rules", allowed)
    cards = _typed(record.get("cards"), list, "cards", "a list of cards")
    seats = _typed(record.get("seats"), list, "seats", "a list of seats")
    return Recorded(
        rules,
        _typed(record.get("options", {}), dict, "options", "an object of house options"),
        tuple(_parsed(card, parse_card, "each of cards", _A_CARD) for card in cards),
        tuple(_stake(seat) for seat in seats),
    )


def _stake(seat: Any) -> Stake:
    _typed(seat, dict, "each of seats", "an object with seat, chips, bet and actions")
    number, chips, bet = (
        _typed(seat.get(key), int, key, "a whole number") for key in ("seat", "chips", "bet")
    )
    actions = tuple(
        _parsed(word, lambda word: Action(word.strip().upper()), "each of actions", _any_of(Action))
        for word in _typed(seat.get("actions", []), list, "actions", "a list of actions")
    )
    return Stake(number, chips, bet, actions)


def _any_of(words: Iterable[str]) -> str:
    return "one of " + ", ".join(words)


def _refusal(value: object, key: str, allowed: str) -> FormatError:
    found = "but is missing or null" if value is None else f"not {brief(json.dumps(value))}"
    return FormatError(f"{key} must be {allowed}, {found}")


def _typed(value: Any, kind: type[_T], key: str, allowed: str) -> _T:
    if type(value) is not kind:
        raise _refusal(value, key, allowed)
    return value


def _parsed(value: Any, parse: Callable[[str], _T], key: str, allowed: str) -> _T:
    text = _typed(value, str, key, allowed)
    try:
        return parse(text)
    except (ValueError, KeyError):
        raise _refusal(value, key, allowed) from None
