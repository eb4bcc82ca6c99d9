"""What is believed when a write was cut short, or parts of the store have gone back in time."""

import shutil
from contextlib import closing

import pytest

from cabinet.coins.books import unspent
from cabinet.coins.saved_coins import SavedCoins
from cabinet.frame.events import COINS, Save
from cabinet.store.books import archive
from cabinet.store.books.shifts import merged
from cabinet.store.disk import layout
from cabinet.store.disk.contents import Contents, Row
from cabinet.store.disk.copies import MAIN, SECOND, WAL
from cabinet.store.salvage import balance
from cabinet.store.salvage.recovery import recover
from cabinet.store.store import Store
from tests.rig import Computer
from tests.store.books.cards import Card, units


def started(state):
    store = Store(state, lambda message: None, Computer())
    store.start({})
    return closing(store)


def take(store, count, *, in_hand):
    counts = {"coin_units": count, "credits_bought": count}
    store.submit(Save(in_hand, {COINS: SavedCoins(in_hand).document()}, counts))
    store.work()


def money(contents):
    """Returns the credits in hand and the units in the books."""
    return contents.get(COINS)["credits"], units(layout.totals(contents, layout.LIFETIME))


def test_half_a_transaction_is_passed_over_and_is_no_loss(tmp_path):
    with started(tmp_path) as store:
        take(store, 2, in_hand=2)
    half = Row.of(recover(tmp_path).contents.serial + 1, COINS, SavedCoins(3).document())
    (tmp_path / (MAIN + WAL)).write_bytes(half.line)
    (tmp_path / SECOND).unlink()  # so that the files are searched for rows
    found = recover(tmp_path)
    assert (money(found.contents), found.lost) == ((2, 2), [])


def test_losing_both_write_ahead_logs_costs_no_money(tmp_path):
    with started(tmp_path / "running") as store:
        take(store, 2, in_hand=2)
        without_logs = shutil.ignore_patterns("*-wal", "*-shm")
        shutil.copytree(tmp_path / "running", tmp_path / "cut", ignore=without_logs)
    assert money(recover(tmp_path / "cut").contents) == (2, 2)


@pytest.mark.parametrize("older_rows", [("books/", "shift"), (COINS,)])
def test_of_the_credits_and_the_books_the_newer_are_believed(older_rows):
    card = Card().take(2)
    older = {name: row for name, row in card.contents.rows.items() if name.startswith(older_rows)}
    pieced = Contents(card.contents.format, (card.take(3).contents.rows | older).values())
    assert balance.put_right(pieced, is_intact=False)
    assert pieced.get(COINS)["credits"] == unspent(layout.totals(pieced, layout.LIFETIME)) == 5


def test_takings_after_a_loss_are_added_to_those_that_were_lost(tmp_path):
    """Under the old shift's name, a merge with an export would keep only the higher count."""
    state = tmp_path / "state"
    with started(state) as store:
        take(store, 1, in_hand=1)
        shutil.copytree(state, tmp_path / "earlier", ignore=shutil.ignore_patterns("*.bookmark"))
        take(store, 10, in_hand=11)
    exported = archive.read(recover(state).contents)
    shutil.copytree(tmp_path / "earlier", state, dirs_exist_ok=True)
    assert recover(state).lost
    with started(state) as store:
        take(store, 8, in_hand=9)
    books = merged(exported, archive.read(recover(state).contents))
    assert sum(shift.units() for shift in books.shifts.values()) == 19
