"""The books among the store's rows: their size, and what the loss of some rows does."""

import json

import pytest

from cabinet.frame.events import Save
from cabinet.store.books import archive
from cabinet.store.salvage import reading
from cabinet.store.store import Store
from tests.coin_door import leave, restore, use_drive
from tests.rig import DOLLARS, Computer, FakeClock, credits, pulses
from tests.store.test_recovery import rewrite
from tests.visits import collect


def test_a_cabinet_that_crashes_again_and_again_does_not_fill_its_books(tmp_path, audit):
    computer, clock = Computer(), FakeClock()
    computer.boot(clock)
    for _ in range(50):
        store = Store(tmp_path / "state", lambda message: None, computer)
        clock.advance(5)
        store.submit(Save(1, counts={"faults": 1}))
        store.has_crashed = True
        store.close()
    assert len(archive.read(reading.read(tmp_path / "state").contents).shifts) == 11
    assert (audit()["seconds_on"], audit()["faults"]) == (250, 50)


def lose(state, prefix):
    """Removes rows from both copies, and leaves a seal that does not add up, as damage would."""

    def change(contents):
        for name in [name for name in contents.rows if name.startswith(prefix)]:
            del contents.rows[name]

    rewrite(state, change)


@pytest.mark.parametrize("prefix", ["archive/", "shift", "books/lifetime", "books/period"])
def test_rows_lost_from_both_copies_take_no_money_and_count_none_twice(
    rig, audit, command, tmp_path, prefix
):
    (drive := tmp_path / "sticks/sda1").mkdir(parents=True)
    pulses(game := rig(DOLLARS), 4)
    collect(game)
    pulses(game := rig(DOLLARS), 2)
    use_drive(game, "EXPORT THE BOOKS")
    use_drive(game, "BACK UP")
    game.stop()
    lose(game.state, prefix)
    game = rig(DOLLARS)
    assert "Not recovered" in game.notices() and credits(game) == 6
    pulses(game, 1)
    for _ in range(2):
        books = audit()
        assert (books["coins"], books["period"]["coins"], books["balanced"]) == (7, 3, True)
        use_drive(game, "EXPORT THE BOOKS")
        rows = command("report", "--csv", drive)[1].splitlines()[1:]
        assert sum(json.loads(f"[{row}]")[4] for row in rows) == 1.75
        leave(game)
        restore(game)
        assert credits(game) == 7
