"""Format 1: one file of three tables with no checksums, and the coins inside the game's document.

This knows the old document's keys, which will never change again, and none of today's game.
"""

import contextlib
import datetime
import json
import re
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cabinet.frame.events import COINS, GAME
from cabinet.store.books.shifts import added
from cabinet.store.disk import layout
from cabinet.store.disk.contents import Contents
from cabinet.store.disk.copies import Snapshot, opened, passes_checks, putting_up_with_damage

_MOST = 10**12  # in any column
_COLUMN = re.compile(
    "coins|coin_units|credits_bought|service_credits|credits_spent|rounds|banks_broken|lost_events"
)
_HAND = {"cards": [str], "outcome": str}
_ROUND = {
    "id": str,
    "rules": str,
    "cards": [str],
    "seats": [{"seat": int, "chips": int, "bet": int, "actions": [str]}],
    "result": {"dealer": [str], "seats": [{"seat": int, "hands": [_HAND], "chips": int}]},
}
_CASHIER = {
    "credits": "credits",
    "spare": "spare_units",
    "streak_units": "streak_units",
    "streak_credits": "streak_credits",
    "meter_units": "meter_units",
    "counter": "acceptor_counter",
}


def read(snapshot: Snapshot) -> tuple[Contents | None, bool, list[str]]:
    """Returns its contents if it has any, whether it is intact, and what is known to be lost."""
    with opened(snapshot) as connection:
        is_intact = False
        with putting_up_with_damage():
            is_intact = passes_checks(connection)
        documents = list(_select(connection, "name, json FROM documents"))
        books = list(_select(connection, "scope, name, amount FROM books ORDER BY rowid"))
        rounds = list(_select(connection, "json FROM rounds ORDER BY id"))
    contents, lost = layout.blank(1), []
    texts = dict(filter(None, documents))
    if None in documents or not texts.keys() <= {"game", "period_since"}:
        is_intact, texts = False, _documents_in_bytes(snapshot) | texts
    if None in documents and None in books and not (texts or any(books)):
        return None, False, []
    game, since = (_parsed(texts.get(name, "null")) for name in (GAME, layout.PERIOD_SINCE))
    contents.put(GAME, game)
    contents.put(layout.PERIOD_SINCE, since if _is_day(since) else None)
    entries = [entry for entry in books if entry and _is_entry(*entry)]
    for scope, column, amount in entries:
        counts = added((layout.totals(contents, scope), {column: amount} if amount else {}))
        layout.put_totals(contents, scope, counts)
    if len(entries) < len(books):
        lost.append("a part of the books")
    records = [row and _parsed(row[0]) for row in rounds]
    for record in records:
        if _is_shaped(record, _ROUND):
            layout.add_round(contents, record)
    if contents.get(layout.LAST_ROUND) < len(records):
        lost.append("some of the history")
    return contents, is_intact, lost


def migrate(contents: Contents, came_from: Path) -> list[str]:
    """Gives the coins a document of their own."""
    game = contents.get(GAME)
    if not isinstance(game, dict):
        contents.put(GAME, None)
        if layout.totals(contents, layout.LIFETIME):
            contents.remove(GAME)
            contents.remove(COINS)
        return []
    cashier = game.pop("cashier", None)
    cashier = cashier if isinstance(cashier, dict) else {}
    coins = {new: cashier[old] for old, new in _CASHIER.items() if old in cashier}
    spent = layout.totals(contents, layout.LIFETIME).get("credits_spent", 0)
    contents.put(COINS, coins | {"paid_games": min(_paid_stacks(game), spent)})
    contents.put(GAME, game)
    return []


def _paid_stacks(part: Any) -> int:
    """Counts the paid stacks wherever they are, with the benefit of any doubt about a key."""
    if isinstance(part, dict) and len(part.keys() & {"in_play", "away", "paid", "peak"}) > 1:
        return part.get("paid") is not False and part.get("chips") != 0 and not part.get("finished")
    inside = part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
    return sum(map(_paid_stacks, inside))


def _select(connection: sqlite3.Connection, query: str) -> Iterator[Any]:
    """Yields as many rows as can be read, and then None if that was not all."""
    with putting_up_with_damage():
        for row in connection.execute(f"SELECT {query}"):
            yield [each.decode(errors="replace") if type(each) is bytes else each for each in row]
        return
    yield None


def _is_entry(scope: object, column: object, amount: object) -> bool:
    is_named = _is_scope(str(scope)) and _COLUMN.fullmatch(str(column))
    return bool(is_named) and type(amount) is int and 0 <= amount < _MOST


def _is_scope(scope: str) -> bool:
    return scope in ("lifetime", "period", "earlier") or _is_day(scope)


def _is_day(text: object) -> bool:
    with contextlib.suppress(ValueError):
        return str(datetime.date.fromisoformat(str(text))) == text
    return False


def _is_shaped(value: Any, shape: Any) -> bool:
    if isinstance(shape, dict):
        return type(value) is dict and all(_is_shaped(value.get(key), shape[key]) for key in shape)
    if isinstance(shape, list):
        return type(value) is list and all(_is_shaped(each, shape[0]) for each in value)
    return type(value) is shape


def _parsed(text: object) -> Any:
    try:
        return json.JSONDecoder().raw_decode(str(text))[0]
    except (ValueError, RecursionError):
        return None


def _documents_in_bytes(snapshot: Snapshot) -> dict[str, str]:
    """Searches the bytes of a table that SQLite cannot read. The last found is the latest."""
    data = (snapshot.database or b"") + (snapshot.wal or b"")
    found = re.findall(rb'(game(?=\{"cashier)|period_since(?="))(?=([ -~]+))', data)
    return {name.decode(): text.decode() for name, text in found if _parsed(text.decode())}
