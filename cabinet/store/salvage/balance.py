"""Checks that the credits agree with the books, and makes them agree if they do not."""

from typing import Any

from cabinet.coins.books import Counts, adjustment, unspent
from cabinet.coins.saved_coins import SavedCoins
from cabinet.frame.events import COINS, GAME
from cabinet.saved_form import DamagedError
from cabinet.store.books import archive
from cabinet.store.books.shifts import (
    EARLIER,
    IN_THE_BOX,
    BookSegment,
    BookSet,
    Shift,
    added,
    higher,
    merged,
    new_name,
)
from cabinet.store.disk import layout
from cabinet.store.disk.contents import Contents
from cabinet.store.disk.layout import BOOKS, LAST_ROUND, LIFETIME, PERIOD


def put_right(contents: Contents, *, is_intact: bool) -> list[str]:
    """Returns what was missing or wrong. The shifts of an intact store are not read."""
    lost = []
    if GAME not in contents.rows:
        contents.put(GAME, None)
        lost.append("the game under way and the best runs")
    if LAST_ROUND not in contents.rows:
        contents.put(LAST_ROUND, max(layout.round_numbers(contents), default=0))
    coins, has_credits = _coins(contents, lost)
    are_coins_newer = not contents.is_whole and (
        contents.written_in(COINS) > contents.written_in(BOOKS + LIFETIME)
    )
    books_agree = is_intact or _add_up_shifts(contents, lost)
    lifetime = layout.totals(contents, LIFETIME)
    by_books = unspent(lifetime)
    if coins.credits != by_books:
        are_books_better = books_agree and bool(lifetime) and not are_coins_newer
        if by_books >= 0 and (not has_credits or are_books_better):
            coins = coins._replace(credits=by_books)
            lost.append(f"the count of credits (now {by_books}, from the books)")
        else:
            _raise_to(contents, added((lifetime, adjustment(lifetime, coins.credits))), None)
            lost.append("the record of some credits")
    contents.put(COINS, coins.document())
    return lost


def _coins(contents: Contents, lost: list[str]) -> tuple[SavedCoins, bool]:
    """Returns each figure that can be read, and whether the credits are among them."""
    saved: Any = contents.get(COINS, {})
    document, unreadable = SavedCoins().document(), set()
    for key in list(document):
        try:
            document = SavedCoins.read(document | {key: saved[key]}).document()
        except (KeyError, DamagedError):
            unreadable.add(key)
    if unreadable - {"credits"}:
        lost.append("any units toward a credit" if "spare_units" in unreadable else "a coin count")
    return SavedCoins.read(document), "credits" not in unreadable


def _add_up_shifts(contents: Contents, lost: list[str]) -> bool:
    """Returns whether the shifts added up to the lifetime. Of two counts, the higher is true."""
    books = archive.read(contents)
    if books.shifts and not archive.has_shift(contents):
        last = max(books.shifts.values(), key=lambda each: each.number)
        archive.write(contents, books, last.name, archive.twin_shifts(contents))
    lifetime, by_shifts = layout.totals(contents, LIFETIME), archive.account(contents).total()
    true = higher(lifetime, by_shifts)
    if true != by_shifts:
        lost.append("the books of some days")
        has_period = contents.written_in(BOOKS + PERIOD) >= contents.written_in(BOOKS + LIFETIME)
        _raise_to(contents, true, layout.totals(contents, PERIOD) if has_period else None)
    elif true != lifetime:
        lost.append("the lifetime totals (now the days')")
    archive.recount(contents)
    return lifetime == by_shifts


def _raise_to(contents: Contents, lifetime: Counts, period: Counts | None) -> None:
    """Adds a shift that says what the books had reached.

    It adds only what the shifts before it do not account for. So if those that were lost come back
    from an export, they are not counted twice.
    """
    books, segments = archive.read(contents), {EARLIER: BookSegment(EARLIER, lifetime)}
    if period is not None:
        segments[IN_THE_BOX] = BookSegment(IN_THE_BOX, period)
    shift = Shift(new_name(), new_name(16), 1, "", 0, "", segments)
    if archive.has_shift(contents):
        last = books.shifts[archive.present(contents).name]
        shift = Shift(
            shift.name, last.cabinet, last.number + 1, last.name, last.units(), "", segments
        )
    books = merged(books, BookSet({shift.name: shift}))
    archive.write(contents, books, shift.name, archive.twin_shifts(contents))
    archive.recount(contents)
