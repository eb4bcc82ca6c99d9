"""`cabinet audit`: print the books."""

import csv
import json
import sys
from argparse import Namespace
from typing import Any

from cabinet.blackjack.events import Tally
from cabinet.coins.books import (
    CARD_UNITS,
    FAULTS,
    NOTE_UNITS,
    SECONDS_FREE,
    Adjustment,
    Count,
    Counts,
    Use,
    columns,
    currencies,
    hours_on,
    mean_game,
    refunds,
    takings,
    unspent,
)
from cabinet.coins.currency import UNITS, figure, in_full
from cabinet.coins.saved_coins import SavedCoins
from cabinet.frame.events import COINS
from cabinet.store.books import archive
from cabinet.store.books.accounts import Account
from cabinet.store.books.shifts import UNDATED, added
from cabinet.store.disk.layout import LIFETIME, PERIOD, PERIOD_SINCE
from cabinet.store.salvage import reading
from cabinet.store.salvage.recovery import Recovered

_DAYS_IN_TEXT = 31
_COLUMNS = columns(Tally)
_USE_COLUMNS = [*map(str, Use), FAULTS]
_PARTS = [NOTE_UNITS, CARD_UNITS, SECONDS_FREE]  # of other columns
_REFUND_UNITS = "refund_units"  # handed back with no currency set
# In the CSV, these follow the money of older books.
_SINCE_FORMAT_3 = [*map(str, Adjustment), *_PARTS, _REFUND_UNITS]


def run(args: Namespace) -> int:
    found = reading.read(args.state_dir)
    if damage := reading.damage_in(found):
        print(f"cabinet: {damage}", file=sys.stderr)
    account = archive.account(found.contents)
    books = books_in(found, account)
    if args.json:
        print(json.dumps(books, indent=2))
    elif args.csv:
        _print_csv(books, _csv_columns(account))
    else:
        _print_text(books)
    return 0


def books_in(found: Recovered, account: Account) -> dict[str, Any]:
    """Returns the books as `audit --json` prints them."""

    def published(counts: Counts) -> dict[str, Any]:
        money, refunded = takings(counts), refunds(counts)
        money.pop(UNITS, 0)
        return {
            **{str(name): counts.get(name, 0) for name in _COLUMNS + _USE_COLUMNS + _PARTS},
            _REFUND_UNITS: refunded.pop(UNITS, 0),
            "money": money,
            "refunds": refunded,
        }

    since, lifetime = found.contents.get(PERIOD_SINCE), account.total()
    if account.collections:
        closed = account.collections[-1].closed
        since = closed.day if closed.is_sure else UNDATED
    return {
        "credits": unspent(lifetime),
        "spare_units": SavedCoins.read(found.contents.get(COINS)).spare_units,
        **published(lifetime),
        "balanced": not found.lost,
        "period": {"since": since, **published(account.period())},
        "days": {day: published(counts) for day, counts in account.days().items()},
    }


def _csv_columns(account: Account) -> list[str]:
    """Returns the columns in the order in which they came, so that none ever moves."""
    names = [name for name in (*_COLUMNS, *_USE_COLUMNS) if name not in _SINCE_FORMAT_3]
    names.insert(names.index(Count.LOST_EVENTS) + 1, "credits")
    old = (shift for shift in account.shifts if not shift.computer)
    old_counts = added(each.counts for shift in old for each in shift.segments.values())
    names += [f"money_{currency}" for currency in sorted(currencies(old_counts))]
    later = []
    for column in account.total():
        later += [f"money_{currency}" for currency in currencies([column])]
        # A refund keeps its column even if it is undone.
        later += [f"refunds_{currency}" for currency in refunds({column: 1}) if currency]
    return list(dict.fromkeys((*names, *_SINCE_FORMAT_3, *later)))


def _scopes(books: dict[str, Any], most_days: int = 0) -> list[tuple[str, dict[str, Any]]]:
    return [(LIFETIME, books), (PERIOD, books["period"]), *list(books["days"].items())[-most_days:]]


def _money(books: dict[str, Any], counts: dict[str, Any]) -> list[str]:
    """Returns a figure for each currency that the cabinet has ever taken."""
    return [figure(counts["money"].get(currency, 0), currency) for currency in books["money"]]


def _print_csv(books: dict[str, Any], names: list[str]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["scope", *names])
    for scope, counts in _scopes(books):
        money = zip(books["money"], _money(books, counts), strict=True)
        cells = counts | {f"money_{currency}": amount for currency, amount in money}
        for name in names:
            if (currency := name.removeprefix("refunds_")) != name:
                cells[name] = figure(counts["refunds"].get(currency, 0), currency)
        writer.writerow([scope, *(cells.get(name, "") for name in names)])


def _print_text(books: dict[str, Any]) -> None:
    print(f"Unspent credits: {books['credits']}, and {books['spare_units']} units toward the next")
    print(f"Period: since {books['period']['since'] or 'the first start'}")
    print("The books balance." if books["balanced"] else "THE BOOKS DO NOT BALANCE.")
    scopes = _scopes(books, _DAYS_IN_TEXT)
    headings = [("", "", *name.split("_"))[-2:] for name in _COLUMNS]
    rows = [["", *line] for line in zip(*headings, strict=True)]
    _print_table(rows + [[scope, *(each[name] for name in _COLUMNS)] for scope, each in scopes], 9)
    rows = [["", *books["money"], "games", "mean game", "hours on", "faults"]]
    for scope, each in scopes:
        use = [each[Use.GAMES], mean_game(each), hours_on(each), each[FAULTS]]
        rows.append([scope, *_money(books, each), *use])
    _print_table(rows, 12)
    rows = [["", "note units", "card units", "hours free", "refunds"]]
    for scope, each in scopes:
        hours = f"{each[SECONDS_FREE] / 3600:.1f}"
        rows.append([scope, each[NOTE_UNITS], each[CARD_UNITS], hours, _refunds_in_words(each)])
    _print_table(rows, 12)


def _refunds_in_words(counts: dict[str, Any]) -> str:
    amounts = counts["refunds"] | {UNITS: counts[_REFUND_UNITS]}
    return " " + (", ".join(in_full(n, currency) for currency, n in amounts.items() if n) or "0")


def _print_table(rows: list[list[Any]], width: int) -> None:
    print()
    for label, *cells in rows:
        print(f"{label:10}" + "".join(f"{cell:>{width}}" for cell in cells))
