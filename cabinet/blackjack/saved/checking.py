"""Checks a saved game and its rounds from outside, before a card takes them in."""

from typing import Any

from cabinet.blackjack.saved.game import read_detached
from cabinet.blackjack.saved.seat import LONGEST_TEXT, MOST
from cabinet.blackjack.table.scores.best_runs import KEPT_LISTS

_HAND = {"cards": [str], "outcome": str}
_ROUND = {
    "id": str,
    "rules": str,
    "cards": [str],
    "seats": [{"seat": int, "chips": int, "bet": int, "actions": [str]}],
    "result": {"dealer": [str], "seats": [{"seat": int, "hands": [_HAND], "chips": int}]},
}


def is_intact(document: Any, rounds: Any) -> bool:
    """Returns whether a saved game would restore whole, and every round can be shown."""
    is_list = isinstance(rounds, list | tuple)
    return is_list and all(map(_is_a_round, rounds)) and _restores_whole(document)


def _restores_whole(document: Any) -> bool:
    table, lost = read_detached(document)
    if lost or document is None:
        return not lost
    # A restore drops surplus runs and lists, and a closed table's round, without a word.
    others = document.get("other_lists", [])
    if len(others) >= KEPT_LISTS:
        return False
    lists = [document["best_runs"], *(each["runs"] for each in others)]
    has_every_run = sum(map(len, lists)) == sum(map(len, table.seats.rankings.lists.values()))
    has_round = bool(document["table"]) and document["table"].get("round") is not None
    return has_every_run and has_round == table.dealer.is_dealing


def _is_a_round(record: Any) -> bool:
    if not _is_shaped(record, _ROUND):
        return False
    options = record.get("options", {})
    return type(options) is dict and all(type(value) in (int, bool) for value in options.values())


def _is_shaped(value: Any, shape: Any) -> bool:
    if shape is str:
        return type(value) is str and len(value) <= LONGEST_TEXT
    if shape is int:
        return type(value) is int and 0 <= value <= MOST
    if isinstance(shape, list):
        return type(value) is list and all(_is_shaped(each, shape[0]) for each in value)
    return type(value) is dict and all(_is_shaped(value.get(key), shape[key]) for key in shape)
