"""Power cuts, bad disks, and what the books say."""

import csv
import io
import os
import shutil
import sqlite3
import subprocess
import threading
from pathlib import Path

import pygame
import pytest

from cabinet.coins.books import Count
from cabinet.files import write_durably
from cabinet.frame.controls import Control as C
from cabinet.frame.events import Save
from cabinet.store import event_log
from cabinet.store.background import BackgroundStore
from cabinet.store.disk import layout
from cabinet.store.disk.copies import MAIN, Copy
from cabinet.store.disk.durability import volatile_file_system
from cabinet.store.salvage import reading
from cabinet.store.store import Store
from tests.coin_door import visit
from tests.games import chips, go_to_menu_item
from tests.processes import CABINET
from tests.rig import COIN_OP, Computer, credits, pulses
from tests.sweeps import sized
from tests.tools.kills import kill_repeatedly
from tests.visits import begin

LOCKOUT = COIN_OP + "lockout = true\n"


def mid_round(rig, settings=COIN_OP, coins=3):
    game = rig(settings)
    pulses(game, coins)
    game.wait(0.4)
    game.sit()
    game.tap(C.P3_FIRE, C.P1_RIGHT, C.P1_FIRE, C.P3_FIRE)
    game.until(lambda: game.logged("prompt")[-1]["ask"] == "action")
    return game


def without_frame(line):
    return {key: value for key, value in line.items() if key != "frame"}


def test_a_round_comes_back_at_the_same_prompt_and_ends_the_same(rig, tmp_path):
    game = mid_round(rig)
    game.tap(C.P3_FIRE)
    game.wait(0.5)
    prompt = without_frame(game.logged("prompt")[-1])
    shutil.copytree(game.state, tmp_path / "at-the-cut")
    uninterrupted = without_frame(game.play_round())
    game = rig(COIN_OP, seed=99, before=lambda _: _put_back(tmp_path))
    assert [without_frame(each) for each in game.logged("prompt")] == [prompt]
    assert (credits(game), game.presses()) == (1, [])
    assert without_frame(game.play_round()) == uninterrupted


def _put_back(folder):
    shutil.rmtree(folder / "state")
    shutil.copytree(folder / "at-the-cut", folder / "state")


def test_no_card_is_shown_until_the_press_for_it_is_on_disk(rig):
    game = mid_round(rig)
    game.disk_keeps_up, round_ = False, game.table.dealer.round
    game.tap(C.P3_UP, C.P3_FIRE)
    game.wait(1)
    assert (round_.player(3).actions, round_.drawn) == (["HIT"], 6)
    game.confirm()
    game.frame()
    assert round_.drawn == 7


@pytest.mark.parametrize("settings, is_kept, left", [("", False, 3), (COIN_OP, True, 1)])
def test_a_seed_alone_starts_afresh_but_takes_nothing_paid_for(rig, settings, is_kept, left):
    mid_round(rig, settings)
    game = rig(settings, resume=False)
    assert (game.table.dealer.is_dealing, credits(game)) == (is_kept, left)


def test_the_store_is_in_wal_mode_with_full_syncs_and_a_version(rig):
    names = ("journal_mode", "synchronous", "user_version")
    for copy in rig().store.copies.values():
        values = [copy.connection.execute(f"PRAGMA {name}").fetchone()[0] for name in names]
        assert values == ["wal", 2, 3]


def test_a_file_is_synced_before_it_takes_its_name_and_its_folder_after(tmp_path, monkeypatch):
    path, synced = tmp_path / "file", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd), path.exists())))
    write_durably(path, "text")
    assert [(each.st_ino, is_named) for each, is_named in synced] == [
        (path.stat().st_ino, False),
        (tmp_path.stat().st_ino, True),
    ]
    assert synced[0][0].st_size == 4


def test_an_idle_cabinet_writes_nothing(rig):
    game = rig(COIN_OP + "meter = true", hertz=30)
    pulses(game, 1)
    game.wait(1)

    def files():
        return {
            path: (path.stat().st_mtime_ns, path.stat().st_size) for path in game.state.iterdir()
        }

    before = files()
    game.wait(65)
    assert files() == before


def test_a_second_instance_is_refused(rig, tmp_path):
    game = rig()
    second = subprocess.run(
        [CABINET, "--state-dir", game.state], capture_output=True, text=True, timeout=60
    )
    assert second.returncode == 2 and "already running" in second.stderr


def fill_the_disk(monkeypatch):
    def full(*args):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorname = "SQLITE_FULL"
        raise error

    monkeypatch.setattr(Copy, "_commit", full)


def test_a_store_that_fails_takes_no_money_and_catches_up_later(rig, audit, monkeypatch):
    game = rig(LOCKOUT)
    with monkeypatch.context() as patched:
        fill_the_disk(patched)
        pulses(game, 2)
        assert "full" in game.notices() and not game.pin("lockout").state
        assert (credits(game), game.logged("coin")) == (0, [])
    game.wait(0.1)
    assert game.notices() == "" and game.pin("lockout").state
    assert credits(game) == audit()["coin_units"] == 2


def test_a_setting_changed_while_the_disk_is_full_is_written_once_it_can_be(rig, monkeypatch):
    def full(*args):
        raise OSError(28, "No space left on device")

    game = rig()
    with monkeypatch.context() as patched:
        patched.setattr(Path, "write_bytes", full)
        game.tap(C.SERVICE)
        go_to_menu_item(game, "FREE PLAY")
        game.tap(C.P1_RIGHT)
        assert "No space" in game.notices()
    game.wait(0.1)
    game = rig()
    assert not game.machine.settings.coins.free_play and game.notices() == ""


def test_credits_that_cannot_be_struck_off_are_held_back(rig, monkeypatch):
    pulses(rig(COIN_OP), 2)
    with monkeypatch.context() as patched:
        game = rig(COIN_OP, before=lambda _: fill_the_disk(patched))
        game.sit()
        assert (credits(game), chips(game)) == (0, [0, 0, 0])
    game.wait(0.1)
    assert credits(game) == 2


def test_a_write_that_hangs_refuses_coins_within_2_s_and_the_game_plays_on(rig, audit):
    game, disk = rig(LOCKOUT, store=BackgroundStore), threading.Event()
    pulses(game, 1)
    game.until(lambda: credits(game) == 1)
    write = game.store.copies[MAIN].write
    game.store.copies[MAIN].write = lambda contents: disk.wait(60) and write(contents)
    game.sit()
    game.wait(1.8)
    assert "not answering" in game.notices() and not game.pin("lockout").state
    pulses(game, 2)
    assert game.play_round() and game.play_round() and credits(game) == 0
    disk.set()
    game.until(lambda: credits(game) == 2 and audit()["rounds"] == 2)
    assert game.notices() == "" and game.pin("lockout").state and audit()["coins"] == 3


def test_saves_that_wait_for_a_slow_disk_lose_nothing_by_being_merged(rig, audit, command):
    game = rig(COIN_OP)
    pulses(game, 1)
    visit(game, "VISIT")
    begin(game)
    game.disk_keeps_up = False
    pulses(game, 2)
    game.tap(C.P1_FIRE, C.P1_FIRE, C.SERVICE)
    pulses(game, 1)
    game.sit()
    played = [game.play_round()["id"] for _ in range(3)]
    assert audit()["rounds"] == 0
    game.confirm()
    assert [each["id"] for each in layout.rounds(reading.read(game.state).contents)] == played
    assert [(each["coins"], each["rounds"]) for each in (audit(), audit()["period"])] == [
        (4, 3),
        (1, 3),
    ]


def test_a_coin_that_drops_after_the_last_frame_is_kept(rig, audit):
    game = rig(COIN_OP)
    game.pin(C.COIN).drive_low()
    game.clock.advance(0.03)
    game.stop()
    assert audit()["credits"] == 1


@pytest.mark.parametrize("where", ["game.step", "game.draw", "display.flip", "speaker.play"])
def test_an_exception_in_a_frame_with_a_coin_does_not_lose_it(rig, audit, where):
    def fail(*args):
        raise pygame.error("gone")

    game = rig(COIN_OP)
    pulses(game, 1)
    game.disk_keeps_up = False
    pulses(game, 1)
    game.confirm()  # so that the next frame has a sound to play
    part, method = where.split(".")
    setattr(game.machine.game if part == "game" else getattr(game.parts, part), method, fail)
    with pytest.raises(pygame.error):
        pulses(game, 1)
    game.stop()
    assert (audit()["coins"], audit()["balanced"], credits(rig(COIN_OP))) == (3, True, 3)


def test_with_no_store_at_all_free_play_goes_on_and_coin_op_refuses(rig, tmp_path):
    (tmp_path / "state").write_text("not a folder")
    game = rig()
    game.sit()
    assert game.play_round() and "card cannot be written" in game.notices()
    game = rig(LOCKOUT)
    pulses(game, 1)
    assert credits(game) == 0 and not game.pin("lockout").state


def test_a_cut_during_name_entry_keeps_the_run(rig):
    game = rig()
    game.sit()
    shoe = game.table.dealer.shoe
    shoe.cards.sort(key=lambda card: ["AS", "9S", "KS", "8S", card.spelling].index(card.spelling))
    game.table.seats[1].chips = 999
    game.play_round()
    assert game.table.seats[1].signing
    game = rig()
    assert [(run.chips, run.initials) for run in game.table.seats.best_runs] == [(1014, "---")]


def test_history_agrees_with_replay_while_the_game_runs(rig, command, tmp_path):
    game = rig('[game]\nrules = "standard"\ndecks = 2\ndouble_after_split = true', hertz=30)
    game.sit()
    game.tap(C.P2_FIRE, C.P3_FIRE)
    for _ in range(12):
        game.play_round()
    history = command("history", "--state-dir", game.state)[1]
    (tmp_path / "rounds").write_text(history)
    assert command("replay", tmp_path / "rounds") == (0, history, "")
    assert history.count('"options":{"decks":2,"double_after_split":true}') == 12


def test_the_rounds_are_bounded_and_wrong_dates_lose_nothing(tmp_path, command, audit):
    days = ["2031-05-01", "1970-01-02", "2031-05-02", "2031-05-03", "2099-12-31", "2031-05-04"]
    for day in days:
        store = Store(tmp_path / "state", print, Computer(f"{day}T12:00"))
        store.submit(Save(1, {}, {Count.COIN_UNITS: 5}, [{"id": day}] * 400))
        store.close()
    assert len(layout.rounds(reading.read(tmp_path / "state").contents, 5000)) == 1000
    books = audit()
    assert books["coin_units"] == 30 and books["balanced"]
    by_day = {day: counts["coin_units"] for day, counts in books["days"].items()}
    assert by_day == {"undated": 5} | dict.fromkeys({*days} - {days[1]}, 5)
    table = list(
        csv.reader(io.StringIO(command("audit", "--csv", "--state-dir", tmp_path / "state")[1]))
    )
    assert table[1][:3] == ["lifetime", "0", "30"]
    assert "The books balance." in command("audit", "--state-dir", tmp_path / "state")[1]


def test_a_mistyped_state_folder_is_not_empty_books(command, tmp_path):
    assert command("audit", "--state-dir", tmp_path / "typo")[0] == 2
    assert command("history", "--state-dir", tmp_path) == (0, "", "")


def test_state_under_an_overlay_is_noticed(tmp_path, rig, monkeypatch):
    mounts = tmp_path / "mountinfo"
    mounts.write_text(
        "21 1 0:19 / / rw - overlay overlayroot rw\n"
        "30 21 179:3 / /data\\040card rw - ext4 /dev/mmcblk0p3 rw\n"
    )
    assert volatile_file_system(Path("/var/lib/cabinet"), mounts) == "overlay"
    assert volatile_file_system(Path("/data card/cabinet"), mounts) is None
    target = "cabinet.app.startup.volatile_file_system"
    game = rig(COIN_OP, before=lambda _: monkeypatch.setattr(target, lambda folder: "overlay"))
    assert "will not outlast a reboot" in game.notices()


def test_the_log_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(event_log, "MAX_BYTES", 1000)
    events = event_log.EventLog(tmp_path / "log", print)
    for frame in range(200):
        events.event(frame, "press")
    events.close()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["log", "log.1"]
    assert (tmp_path / "log.1").stat().st_size < 1100
    assert (tmp_path / "log").read_text().endswith('{"frame": 199, "event": "press"}\n')


@pytest.mark.sweep
def test_killing_the_running_game(tmp_path):
    summary = kill_repeatedly(tmp_path, kills=sized(short=2, long=6), seed=2)
    assert summary["units in the books"] == summary["units taken"] > 0
