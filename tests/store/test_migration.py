"""Format 1: whole, killed halfway, and damaged."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from cabinet.blackjack.replay import Script
from cabinet.blackjack.rules.recorded import parse_round
from cabinet.blackjack.table.scores.best_runs import OPEN_ENDED
from cabinet.blackjack.table.table import Table
from cabinet.frame.controls import Control as C
from tests.games import chips, open_menu_item
from tests.processes import ROOT, need
from tests.rig import COIN_OP, credits
from tests.store.test_store import without_frame
from tests.sweeps import sized
from tests.tools.harms import files_in

FIXTURE = ROOT / "tests/data/store-format-1"
EXPECTED = json.loads((FIXTURE / "expected.json").read_text())
NEW_COLUMNS = (
    *("test_coins", "test_units", "acceptor_faults", "seconds_on", "games", "game_seconds"),
    *("faults", "credits_carried_in", "credits_written_off", "credits_cleared", "note_units"),
    *("card_units", "seconds_on_free_play", "refund_units"),
)
MIGRATE = """
import sys
from pathlib import Path
from cabinet.store.store import Store

store = Store(Path(sys.argv[1]), lambda news: None)
store.start({})
store.close()
"""


@pytest.fixture
def state(tmp_path):
    return shutil.copytree(FIXTURE / "state", tmp_path / "state")


def as_released(books):
    if not isinstance(books, dict):
        return books
    kept = {key: as_released(each) for key, each in books.items() if key not in NEW_COLUMNS}
    assert kept.pop("money", {}) == kept.pop("refunds", {}) == {}
    # The rig's own day has no more in it than the hours, and any repair.
    assert not any(kept.pop("2031-05-01", {}).values())
    return kept


def run_sql(state, statement, *values):
    with closing(sqlite3.connect(state / "cabinet.db")) as connection, connection:
        assert connection.execute(statement, values).rowcount


def assert_whole(rig, audit):
    game = rig(COIN_OP)
    assert as_released(audit()) == EXPECTED["audit"]
    assert isinstance(game.machine.game.screen, Table) and game.notices() == ""
    assert (chips(game), game.machine.settings.sound.volume) == (EXPECTED["chips"], 65)
    assert [vars(run) for run in game.table.seats.rankings[OPEN_ENDED]] == EXPECTED["best_runs"]
    assert without_frame(game.logged("prompt")[0]) == EXPECTED["prompt"]
    assert (
        without_frame(game.play_round(Script(parse_round(EXPECTED["round"])))) == EXPECTED["round"]
    )
    game.stop()


def test_audit_and_history_read_it_as_it_is(state, audit, command):
    assert as_released(audit()) == EXPECTED["audit"]
    status, out, errors = command("history", "--state-dir", state)
    assert (status, out.splitlines(), errors) == (0, EXPECTED["history"], "")
    heading = command("audit", "--csv", "--state-dir", state)[1].splitlines()[0].split(",")
    assert heading[8:] == ["lost_events", "credits", *NEW_COLUMNS]
    assert files_in(state) == files_in(FIXTURE / "state")


def test_it_opens_whole(state, rig, audit, command):
    assert_whole(rig, audit)
    assert command("history", "--state-dir", state)[1].splitlines()[:4] == EXPECTED["history"]


def with_a_live_log(state):
    """As a power cut leaves it: the last save is only in the write-ahead log."""
    with closing(sqlite3.connect(state / "cabinet.db", isolation_level=None)) as connection:
        connection.execute("UPDATE books SET amount = amount + 100")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.execute("UPDATE books SET amount = amount - 100")
        return files_in(state)


@pytest.mark.sweep
def test_it_opens_whole_after_a_kill_at_any_point_of_its_migration(state, rig, audit):
    """A real kill, on entering each call that changes a file in the state folder, or on some."""
    need("strace")
    files, kills = with_a_live_log(state), 0
    names = [f"{db}.db{end}" for db in ("cabinet", "cabinet-copy") for end in ("", ".new", "-wal")]
    watched = [f"--trace-path={state / name}" for name in names]
    for calls in ("pwrite64", "/^unlink", "/^rename", "/sync$", "ftruncate"):
        for count in range(1, 100, sized(short=11, long=1)):
            shutil.rmtree(state)
            state.mkdir()
            for name, data in files.items():
                (state / name).write_bytes(data)
            strace = ["strace", "-qq", *watched, f"--inject={calls}:signal=KILL:when={count}"]
            command = [*strace, sys.executable, "-c", MIGRATE, state]
            status = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=60).returncode
            assert status in (0, -9)
            assert as_released(audit()) == EXPECTED["audit"], (calls, count)
            assert_whole(rig, audit)
            if status == 0:
                break
            kills += 1
    assert kills > sized(short=5, long=30)


def test_a_flipped_bit_in_its_credits_is_not_believed(state, rig):
    run_sql(state, "UPDATE documents SET json = replace(json, ?, ?)", 'credits": 3', 'credits": 7')
    assert credits(rig(COIN_OP)) == 3


def test_a_flipped_bit_in_its_lifetime_books_is_not_believed(state, rig, audit):
    run_sql(state, "UPDATE books SET amount = 13 WHERE scope = 'lifetime' AND name LIKE '%bought'")
    assert (credits(rig(COIN_OP)), audit()["credits_bought"]) == (3, 5)


@pytest.mark.parametrize("key", ["peak", "paid", "chips", "seats", "table"])
def test_a_renamed_key_costs_no_money(state, rig, audit, key):
    run_sql(state, "UPDATE documents SET json = replace(json, ?, ?)", f'"{key}"', '"other"')
    spare = '"spare": 3, "streak_units": 3'
    run_sql(
        state, "UPDATE documents SET json = replace(json, ?, ?)", spare.replace("3", "0"), spare
    )
    game = rig(COIN_OP + "units_per_credit = 4")
    assert (credits(game), audit()["spare_units"]) == (5, 3)
    assert "2 paid games were given back" in game.notices()


def test_each_part_is_rescued_from_a_page_that_sqlite_cannot_read(state, rig, audit):
    with (state / "cabinet.db").open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 200)
    game = rig(COIN_OP)
    assert (as_released(audit()), chips(game)) == (EXPECTED["audit"], EXPECTED["chips"])
    assert "had been lost or damaged" in game.notices()


@pytest.mark.parametrize(
    "statement, lost",
    [
        ("UPDATE rounds SET json = '{\"id' WHERE id = 2", "some of the history"),
        ("UPDATE rounds SET json = replace(json, 'result', 'resuLt')", ""),
        ("UPDATE books SET name = CAST(x'ff' AS TEXT) WHERE rowid = 1", "a part of the books"),
    ],
)
def test_a_damaged_row_is_skipped_and_said(state, rig, command, statement, lost):
    run_sql(state, statement)
    for name in ("audit", "history"):
        status, _, errors = command(name, "--state-dir", state)
        assert status == 0 and (lost or "some of the history") in errors
    game = rig(COIN_OP)
    assert credits(game) == 3 and lost in game.notices()
    assert rig(COIN_OP).notices() == "" and len(list(state.glob("*damaged*"))) == 1


@pytest.mark.sweep
def test_no_flipped_bit_stops_the_game_or_a_command(state, rig, command):
    files, random = files_in(state), Random(1)
    used = [at for at, byte in enumerate(files["cabinet.db"]) if byte]
    for at in random.sample(used, sized(short=12, long=60)):
        data = bytearray(files["cabinet.db"])
        data[at] ^= 1 << random.randrange(8)
        shutil.rmtree(state)
        shutil.copytree(FIXTURE / "state", state)
        (state / "cabinet.db").write_bytes(data)
        for name in ("audit", "history"):
            assert command(name, "--state-dir", state)[0] in (0, 2), at
        game = rig(COIN_OP, hertz=30)
        assert credits(game) + game.machine.game.paid_games == 5 or game.notices(), at
        game.tap(C.SERVICE)
        open_menu_item(game, "LAST TEN ROUNDS")
        game.tap(C.P1_LEFT, C.P1_LEFT, C.P1_LEFT)
        game.stop()


def test_a_later_format_in_its_one_file_is_left_alone(state, rig):
    run_sql(state, "PRAGMA user_version = 4")
    before = (state / "cabinet.db").read_bytes()
    assert "later version" in rig(COIN_OP).notices()
    assert (state / "cabinet.db").read_bytes() == before
