"""What the console says as systemd runs the game, and when it says nothing."""

import signal

import pytest

from cabinet.commands.diagnosis import facts
from cabinet.commands.diagnosis.first_picture import FirstPicture
from cabinet.commands.diagnosis.places import LAST_STOP, NO_PICTURE
from cabinet.commands.doctor import for_the_menu
from cabinet.devices.video.direct_display import diagnose
from tests.commands.diagnosis.card import put
from tests.processes import wait_for

LIBRARY = "Stopped: library: pygame will not load: ImportError in cabinet.devices.sdl line 10"
BUSY = "the display will not start (kmsdrm not available). Try another cable"


@pytest.mark.parametrize(
    "result, how, words",
    [
        ("exit-code", {"said": LIBRARY}, "Detail: pygame will not load"),
        ("exit-code", {"status": 1}, "Python environment is missing or damaged"),
        ("exit-code", {"status": 203}, "Python environment is missing or damaged"),
        ("exit-code", {"status": 217}, "user, or one of its groups, is missing"),
        ("exit-code", {"status": 238}, "books' folder cannot be made"),
        ("exit-code", {"status": 226}, "could not prepare to run the game"),
        ("signal", {"signal": signal.SIGSEGV}, "crashed"),
        ("core-dump", {"signal": signal.SIGBUS}, "SIGBUS"),
        ("signal", {"signal": signal.SIGKILL}, "Another program killed"),
        ("oom-kill", {"signal": signal.SIGKILL}, "out of memory"),
        ("watchdog", {"signal": signal.SIGABRT}, "the watchdog stopped it"),
        ("timeout", {"signal": signal.SIGKILL}, "taking too long"),
        ("protocol", {"status": 0}, "ended without saying why"),
        ("resources", {"status": 0}, "could not run the game"),
    ],
)
def test_each_way_to_fail_has_its_words_and_a_remedy(card, result, how, words):
    card.fail(result, **how)
    said = card.screen()
    assert card.watch_was_started and said.startswith("BLACK JACK DID NOT START")
    assert words in said and "No coins, please. What to do: " in said and "{" not in said


def test_a_kill_is_put_down_to_memory_only_if_the_kernel_has_counted_a_new_one(card):
    put(card.root, {"proc/vmstat": "oom_kill 1\n"})
    for words in ("out of memory", "Another program"):
        card.fail("signal", signal=signal.SIGKILL)
        assert words in card.screen()


def test_the_remedy_suits_the_card(card):
    card.fail(said=LIBRARY)
    assert "run the installer again" in card.screen()
    put(card.root, {"etc/cabinet-image": ""})
    card.fail(said=LIBRARY)
    assert "Keep this card" in card.screen() and "installer" not in card.screen()


def test_the_words_stay_through_each_try_and_go_when_the_game_starts(card):
    card.fail(said=LIBRARY)
    words = card.screen()
    for _ in range(3):
        card.start()
        assert card.screen() == words
        card.end(said=LIBRARY)
        card.set(ActiveState="deactivating", SubState="stop-post")
        assert card.screen() == words
        card.set(ActiveState="activating", SubState="auto-restart-queued")
        card.note()
    assert words and b"2J" not in card.console.bytes and b"\n" not in card.console.bytes
    card.start()
    card.get_ready()
    assert card.screen() == "" and not card.goes_on


def test_they_go_when_somebody_stops_the_tries(card):
    card.fail()
    assert card.screen()
    card.set(ActiveState="inactive", SubState="dead")
    assert card.screen() == "" and not card.goes_on


@pytest.mark.parametrize("state", [("failed", "failed"), ("inactive", "dead")])
def test_a_stop_or_restart_that_was_asked_for_says_nothing_even_if_it_is_unclean(card, state):
    card.start()
    card.end("timeout", signal=signal.SIGKILL)
    card.set(ActiveState=state[0], SubState=state[1])
    card.note()
    assert not card.watch_was_started and not (card.root / LAST_STOP).exists()


def test_a_crash_in_play_is_only_noted_and_a_loop_of_them_is_shown_long_enough_to_read(card):
    def crash(after):
        card.start()
        card.get_ready()
        card.end("signal", signal=signal.SIGSEGV, after=after)
        card.note()

    for seconds in (5, 5, 3600, 5):
        crash(seconds)
    assert not card.watch_was_started and not card.pauses and card.screen() == ""
    found = for_the_menu(None, card.root / "var/lib/cabinet", card.root)
    assert any("it stopped 5 s after its first picture" in line for line in found)
    crash(5)
    assert card.watch_was_started and card.pauses == [10]
    assert card.screen().startswith("BLACK JACK KEEPS STOPPING The game crashed")


def test_a_missing_partition_is_shown_although_the_game_is_never_run(card):
    card.books = ("loaded", "inactive")
    card.set()
    card.note()
    assert "partition that holds the books is missing" in card.screen() and card.goes_on
    card.login = "active"
    card.set()
    assert card.screen() and not card.goes_on  # the login's screen is not wiped


@pytest.mark.parametrize("size", [(40, 15), (45, 30), (80, 25), (240, 67), (480, 135)])
def test_the_cause_and_remedy_keep_clear_of_the_edges_of_any_console(card, size):
    card.console.resize(*size)
    put(card.root, {"etc/cabinet-image": ""})
    card.fail(said=LIBRARY + " \N{BELL}é" * 5)
    assert "missing or damaged" in card.screen() and "it has the books." in card.screen()
    lines = card.console.lines()
    assert not (lines[0] + lines[-1] + "".join(each[:2] + each[-2:] for each in lines)).strip()


def wait_in_the_dark(card, monkeypatch, fault, seconds=11):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(card.root / "run/cabinet"))
    game = FirstPicture(card.root / "var/lib/cabinet", card.root)
    assert game.is_awaited
    card.start()
    card.set(StatusText=f"Waiting for a display: {fault}")
    for now in range(seconds):
        game.after_a_frame(False, now)
    return game


def test_a_screen_that_sdl_cannot_open_is_told_so_until_it_can(card, monkeypatch):
    wait_in_the_dark(card, monkeypatch, BUSY, seconds=9)
    assert not (card.root / NO_PICTURE).exists()
    game = wait_in_the_dark(card, monkeypatch, BUSY)
    assert "CANNOT USE THIS SCREEN There is no picture: the display will not start" in card.screen()
    game.after_a_frame(True, 12)
    wait_for(lambda: not card.console.text())
    assert not (card.root / NO_PICTURE).exists() and not game.is_awaited


def test_a_tv_that_comes_on_late_is_not_told_that_it_is_off_but_the_drive_is(card, monkeypatch):
    put(card.root, {"dev/dri/card1": "", "sys/class/drm/card1-HDMI-A-1/status": "disconnected"})
    wait_in_the_dark(card, monkeypatch, diagnose(["kmsdrm"], card.root).fault)
    drive = card.plug_in({"cabinet-doctor.txt": b""})
    assert card.screen() == "" and card.goes_on
    report = (drive / "cabinet-doctor.txt").read_text()
    assert "no screen since power-on" in report and "disconnected" in report


def test_a_game_that_has_had_a_screen_since_power_on_fills_nothing(card, monkeypatch):
    card.start()
    card.get_ready()
    wait_in_the_dark(card, monkeypatch, BUSY)
    drive = card.plug_in({"cabinet-doctor.txt": b""})
    assert "plug in" not in card.screen() and not (drive / "cabinet-doctor.txt").read_bytes()


def test_outside_its_unit_the_game_leaves_the_terminal_alone(tmp_path, monkeypatch):
    monkeypatch.delenv("RUNTIME_DIRECTORY", raising=False)
    assert not FirstPicture(tmp_path).is_awaited


def test_the_last_stop_outlasts_the_power_once_the_game_is_back(card, monkeypatch):
    state = card.root / "var/lib/cabinet"
    card.fail("watchdog", signal=signal.SIGABRT)
    wait_in_the_dark(card, monkeypatch, BUSY, seconds=0).after_a_frame(True, 0)
    wait_for((state / "last-stop.json").exists)
    (card.root / LAST_STOP).unlink()
    report = facts.report("", card.root, state, {})
    assert "the watchdog stopped it" in report and "before this power-on" in report
    for rubbish in (b"\xff\0", b"[]", b'{"text": 1}'):
        (state / "last-stop.json").write_bytes(rubbish)
        assert "No fault is on record" in facts.report("", card.root, state, {})
