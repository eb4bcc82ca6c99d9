"""The names of the store's rows, and the rounds and totals among them."""

from typing import Any

from cabinet.coins.books import Counts
from cabinet.coins.saved_coins import SavedCoins
from cabinet.frame.events import COINS, GAME, KEPT_ROUNDS
from cabinet.store.disk.contents import Contents

LIFETIME, PERIOD = "lifetime", "period"
BOOKS, ROUND, FILE = "books/", "round/", "file/"  # the prefixes of rows' names
SHIFT, LAST_ROUND, REPAIRS = "shift", "last_round", "repairs"
CLOCK, ZONE, RECORDED = "clock", "zone", "recorded"
FIRST_START, LAST_START = "first_start", "last_start"
PERIOD_SINCE = "period_since"  # the day on which format 1 last cleared the period


def blank(format_: int) -> Contents:
    """Returns a new store's rows. Those that change most come first, and so share a page."""
    contents = Contents(format_)
    contents.seal(is_open=False)
    contents.serial = 0  # that only took the seal's place, and was no transaction
    contents.put(GAME, None)
    contents.put(COINS, SavedCoins().document())
    contents.put(LAST_ROUND, 0)
    contents.put(BOOKS + LIFETIME, {})
    contents.put(BOOKS + PERIOD, {})
    contents.put(SHIFT, None)
    contents.put(CLOCK, None)
    contents.put(RECORDED, None)
    return contents


def totals(contents: Contents, scope: str) -> Counts:
    """Returns the LIFETIME's or the PERIOD's counts."""
    return dict(contents.get(BOOKS + scope, {}))


def put_totals(contents: Contents, scope: str, counts: Counts) -> None:
    contents.put(BOOKS + scope, counts)


def rounds(contents: Contents, most: int = KEPT_ROUNDS) -> list[dict[str, Any]]:
    """Returns the last rounds, oldest first."""
    return [contents.get(f"{ROUND}{number}") for number in round_numbers(contents)[-most:]]


def round_numbers(contents: Contents) -> list[int]:
    return sorted(map(int, contents.names(ROUND)))


def add_round(contents: Contents, record: dict[str, Any]) -> None:
    number = contents.get(LAST_ROUND) + 1
    contents.put(LAST_ROUND, number)
    contents.put(f"{ROUND}{number}", record)
    contents.remove(f"{ROUND}{number - KEPT_ROUNDS}")
