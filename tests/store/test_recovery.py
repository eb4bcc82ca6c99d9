"""Files that are lost or damaged, before a start and while the game runs."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from cabinet.commands.doctor import system
from cabinet.store.disk import copies
from cabinet.store.disk.contents import SEAL, Row
from cabinet.store.disk.copies import MAIN, SECOND, Copy
from cabinet.store.salvage import reading
from tests.games import chips
from tests.rig import COIN_OP, credits, pulses
from tests.store.test_store import LOCKOUT, mid_round
from tests.sweeps import sized
from tests.tools import harms
from tests.visits import collect


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    with pytest.MonkeyPatch.context() as monkeypatch:
        yield harms.UsedFolder(tmp_path_factory.mktemp("used"), monkeypatch)


@pytest.fixture
def doctor(command, tmp_path, monkeypatch):
    monkeypatch.setattr(system, "unit_state", dict)
    return lambda: command("doctor", "--state-dir", tmp_path / "state")[1]


def test_the_sweep_knows_every_file(used):
    assert set(used.after_a_cut) == set(harms.FILES)
    assert used.truth[1] == (False, 4) and len(used.truth[2]["days"]) == 3


@pytest.mark.sweep
@pytest.mark.parametrize("name", harms.FILES)
def test_any_harm_to_one_file_loses_nothing(used, name):
    seeds = range(sized(short=4, long=12))
    assert set(harms.sweep(used, name, seeds)) <= {"nothing lost, and said", "no harm done"}


@pytest.mark.sweep
def test_with_several_harmed_it_starts_and_says_what_is_lost(used):
    seeds = sized(short=range(14, 22), long=range(40))  # few seeds lose money, but 15 and 21 do
    assert harms.sweep(used, harms.SEVERAL, seeds)["lost, and said"]


def rewrite(state, change):
    """Both copies, soundly: as a fault in the program would, rather than one in the card."""
    contents = reading.read(state).contents
    change(contents)
    contents.seal(is_open=False)
    for name in (MAIN, SECOND):
        with closing(Copy(state / name)) as copy:
            copy.write_afresh(contents)


def replace_in(name, old, new):
    def change(contents):
        text = json.dumps(contents.get(name))
        assert old in text
        contents.put(name, json.loads(text.replace(old, new)))

    return lambda game: rewrite(game.state, change)


HARMS = {
    "lost": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "halved": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "3 made 7": lambda path: path.write_bytes(
        path.read_bytes().replace(b'"credits":3', b'"credits":7').replace(b'"seal"', b'"seaL"')
    ),
}


@pytest.mark.parametrize("way", HARMS)
@pytest.mark.parametrize("name", [MAIN + "-wal", SECOND])
def test_coins_outlast_a_cut_and_a_harmed_file_and_the_operator_is_told(rig, doctor, name, way):
    game = rig(COIN_OP + "units_per_credit = 5")
    pulses(game, 15, each_in_a_frame=True)
    game.stop() if name == SECOND else game.cut_power()
    HARMS[way](game.state / name)
    assert "FAULT books:" in doctor()
    game = rig(COIN_OP + "units_per_credit = 5")
    assert credits(game) == 3 and "Repaired from a copy" in game.notices()
    assert not list(game.state.glob("*damaged*"))
    game = rig(COIN_OP)
    assert game.notices() == "" and "Repaired" in game.machine.notices.for_operator()[0]
    game.stop()
    assert "Repaired" in doctor() and "is intact" in doctor()
    game = rig(COIN_OP)
    collect(game)
    assert "Repaired" not in doctor()


def test_a_cut_between_the_two_copies_is_no_damage(rig):
    game = rig(COIN_OP)
    game.store.copies[SECOND].write = lambda contents: False
    pulses(game, 1)
    game = rig(COIN_OP)
    assert (credits(game), game.notices()) == (1, "")


def test_a_coin_is_not_shown_until_both_copies_have_it(rig):
    game = rig(COIN_OP)
    with closing(sqlite3.connect(game.state / SECOND)) as other:
        game.store.copies[SECOND].connection.execute("PRAGMA busy_timeout = 0")
        other.execute("BEGIN IMMEDIATE")
        pulses(game, 1)
        assert credits(game) == 0 and "No coins" in game.notices()
    game.wait(0.1)
    assert (credits(game), game.notices()) == (1, "")


@pytest.mark.parametrize("is_running", [True, False])
def test_the_main_file_copied_alone_gives_its_books_or_an_error(rig, command, tmp_path, is_running):
    game = rig(COIN_OP)
    pulses(game, 15)
    if not is_running:
        game.stop()
    (tmp_path / "alone").mkdir()
    shutil.copy(game.state / MAIN, tmp_path / "alone")
    status, out, errors = command("audit", "--json", "--state-dir", tmp_path / "alone")
    if is_running:
        assert (status, out) == (2, "") and "copy the whole folder" in errors
    else:
        assert (status, json.loads(out)["coins"]) == (0, 15)


def test_with_both_copies_unreadable_each_row_is_rescued_by_itself(rig, audit):
    game = mid_round(rig)
    collect(game)
    before = audit()
    game.stop()
    for name in (MAIN, SECOND):
        data = bytearray((game.state / name).read_bytes())
        for page in range(0, len(data), 4096):
            data[page : page + 200] = bytes(200)
        (game.state / name).write_bytes(data)
    game = rig(COIN_OP)
    assert harms.without_use(audit()) == harms.without_use(before) and before["period"]["since"]
    assert chips(game) == [200, 0, 200] and audit()["faults"] == 1
    assert game.table.dealer.is_dealing


def test_what_cannot_be_mended_is_kept_aside_once_and_said(rig, audit):
    rubbish = b"not a database" * 500
    game = rig(COIN_OP)
    pulses(game, 1)
    game.stop()
    for _ in range(2):
        for name in (MAIN, SECOND):
            (game.state / name).write_bytes(rubbish)
        game = rig(COIN_OP)
        assert "Not recovered: all the books" in game.notices()
        pulses(game, 1)
        assert audit()["coin_units"] == 1
        game.stop()
    kept = {path.name: path.read_bytes() for path in game.state.glob("*damaged*")}
    assert kept == {f"{name}.damaged-1": rubbish for name in (MAIN, SECOND)}


@pytest.mark.parametrize("second", ["stale", "lost"])
def test_a_store_that_has_gone_back_in_time_is_noticed(rig, second):
    game = rig(COIN_OP)
    game.stop()
    earlier = harms.files_in(game.state)
    game = rig(COIN_OP)
    pulses(game, 1)
    game.stop()
    for name in (MAIN, SECOND):
        (game.state / name).write_bytes(earlier[name])
    if second == "lost":
        (game.state / SECOND).unlink()
    assert "Not recovered: the latest coins" in rig(COIN_OP).notices()
    assert rig(COIN_OP).notices() == ""


def test_a_store_that_has_gone_is_not_taken_for_a_new_cabinet(rig):
    game = rig(COIN_OP)
    game.stop()
    for path in game.state.glob("*.db"):
        path.unlink()
    assert "Not recovered: all the books" in rig(COIN_OP).notices()


@pytest.mark.parametrize(
    "old, new, lost, stacks",
    [
        ('"best_runs": []', '"best_runs": [{"chips": 1000, "initials": null}]', "best runs", 2),
        ('"actions": []', '"actions": ["SPLIT"]', "cards in play", 2),
        ('"bet": 15, "actions"', '"bet": 600, "actions"', "cards in play", 2),
        ("AS", "AH", "cards in play", 2),
        ('"rules": "casino"', '"rules": "standard", "options": {"pace": 1}', "cards in play", 2),
        ('"peak"', '"highest"', "seats", 0),
        ('"table"', '"felt"', "seats", 0),
    ],
)
def test_a_game_that_cannot_be_restored_costs_no_money(rig, audit, old, new, lost, stacks):
    settings = COIN_OP + "units_per_credit = 4"
    pulses(mid_round(rig, settings, coins=12), 3)
    game = rig(settings, before=replace_in("game", old, new))
    assert f"The {lost} could not be restored" in game.notices()
    assert ("2 paid games were given back" in game.notices()) == (not stacks)
    for _ in range(2):
        assert (credits(game), game.machine.game.paid_games) == (3 - stacks, stacks)
        assert (audit()["spare_units"], audit()["balanced"]) == (3, True)
        game = rig(settings)
    assert game.notices() == "" and (game.state / "cabinet.db.damaged-1").exists()
    game.sit()
    assert game.play_round()


def test_credits_that_disagree_with_the_books_are_found_and_put_right(rig, audit, doctor):
    game = rig(COIN_OP)
    pulses(game, 3)
    game.stop()
    replace_in("coins", '"credits": 3', '"credits": 7')(game)
    assert not audit()["balanced"] and "count of credits" in doctor()
    game = rig(COIN_OP)
    assert credits(game) == 3 and "now 3, from the books" in game.notices()


@pytest.mark.parametrize("fault", ["trigger", "read-only header"])
def test_a_flaw_that_only_a_write_would_trip_on_is_mended(rig, doctor, fault):
    game = rig(COIN_OP)
    pulses(game, 1)
    game.stop()
    if fault == "trigger":
        with closing(sqlite3.connect(game.state / MAIN)) as connection:
            connection.execute("CREATE TRIGGER t BEFORE INSERT ON rows BEGIN SELECT x; END")
    else:
        with (game.state / MAIN).open("r+b") as file:
            file.seek(18)
            file.write(b"\3")
    assert "FAULT books:" in doctor()
    game = rig(COIN_OP)
    pulses(game, 1)
    assert credits(game) == 2 and "Repaired" in game.notices()


def test_a_file_that_goes_bad_in_play_is_written_afresh(rig, audit):
    game = rig(COIN_OP)
    game.store.copies[MAIN].connection.execute("DROP TABLE rows")
    pulses(game, 2)
    assert credits(game) == audit()["credits"] == 2 and "Repaired" in game.notices()
    assert not reading.read(game.state).damaged


@pytest.mark.parametrize("gone", ["", MAIN, MAIN + "-wal", SECOND])
def test_files_deleted_during_play_are_noticed_and_put_back(rig, gone):
    game = rig(COIN_OP, appliance=True)
    pulses(game, 2)
    (game.state / gone).unlink() if gone else shutil.rmtree(game.state)
    pulses(game, 1)
    assert "had been lost" in game.notices()
    game = rig("", appliance=True)
    assert (credits(game), game.machine.settings.coins.free_play) == (3, False)
    assert "lost" not in game.notices()


@pytest.mark.parametrize("by", ["headers", "seal"])
def test_a_store_from_a_later_version_is_left_alone(rig, command, by):
    game = rig(COIN_OP)
    game.stop()
    for name in (MAIN, SECOND) if by == "headers" else (SECOND,):
        with closing(sqlite3.connect(game.state / name)) as connection, connection:
            connection.execute("PRAGMA user_version = 4")
            if by == "seal":
                seal = Row.of(99, SEAL, {"format": 4})
                connection.execute("UPDATE rows SET line = ? WHERE name = ?", (seal.line, SEAL))
    before = harms.files_in(game.state)
    game = rig(LOCKOUT)
    pulses(game, 1)
    assert "later version" in game.notices() and not game.pin("lockout").state
    assert command("audit", "--state-dir", game.state)[0] == 2
    game.stop()
    assert harms.files_in(game.state) == before


@pytest.mark.parametrize("error", [PermissionError(13, "no"), sqlite3.OperationalError("full")])
def test_a_store_that_cannot_be_looked_at_is_not_called_damaged(rig, monkeypatch, error):
    def refuse(*args, **more):
        raise error

    pulses(rig(COIN_OP), 2)
    with monkeypatch.context() as patched:
        game = rig(COIN_OP, before=lambda _: patched.setattr(copies, "opened", refuse))
        assert "cannot be written" in game.notices() and "damaged" not in game.notices()
    game = rig(COIN_OP)
    assert (credits(game), game.notices(), list(game.state.glob("*damaged*"))) == (2, "", [])


@pytest.mark.parametrize("name", ["SQLITE_IOERR_READ", "SQLITE_CANTOPEN", "SQLITE_FULL"])
def test_an_error_of_the_disk_on_opening_is_not_damage(rig, monkeypatch, name):
    def fail(connection):
        error = sqlite3.OperationalError("the scratch folder is in trouble")
        error.sqlite_errorname = name
        raise error

    pulses(rig(COIN_OP), 2)
    with monkeypatch.context() as patched:
        game = rig(COIN_OP, before=lambda _: patched.setattr(copies, "passes_checks", fail))
        assert "cannot be written" in game.notices() and "damaged" not in game.notices()
    assert credits(rig(COIN_OP)) == 2
