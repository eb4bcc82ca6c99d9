"""A spinner, which is a mouse: as SDL's events, and as a real X server's pointer."""

import subprocess

import pygame
import pytest

from cabinet.frame.controls import Control as C
from tests.coin_door import on_screen, visit
from tests.processes import CABINET, need, read_log, running, wait_for, x_server
from tests.rig import COIN_OP

SPINNER = '[paddles]\np1 = "mouse x"\np1_travel = 600\n'


def spin(game, x=0, y=0, frames=30, **more):
    for frame in range(frames):
        step = [each * (frame + 1) // frames - each * frame // frames for each in (x, y)]
        pygame.event.post(pygame.event.Event(pygame.MOUSEMOTION, rel=step, **more))
        game.frame()
    game.wait(0.2)


def click(game, button=pygame.BUTTON_LEFT):
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.event.Event(kind, button=button))
        game.wait(0.05)


def bet(game, seat=1):
    return game.table.seats[seat].bet


def open_wizard(game):
    visit(game, "WIRING WIZARD")
    game.wait(0.6)
    return game.machine.service


def test_a_mouse_that_nobody_asked_for_does_nothing(rig):
    game = rig()
    game.sit()
    before = bet(game), game.presses()
    spin(game, 900, 900)
    click(game)
    assert (bet(game), game.presses(), game.table.knobs) == (*before, {})


def test_holding_its_button_opens_the_wizard_on_a_cabinet_with_nothing_else(rig):
    game = rig()
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT))
    game.wait(5.2)
    assert game.machine.is_rewiring


def test_it_runs_the_bet_from_end_to_end_and_comes_back_at_once(rig):
    game = rig(SPINNER)
    game.sit()
    for counts, expected in ((300, 13), (5000, 25), (-300, 13), (-5000, 1), (300, 13)):
        spin(game, counts)
        assert bet(game) == expected
    spin(game, y=300)
    spin(game, 300, touch=True)
    assert bet(game) == 13


@pytest.mark.parametrize("turn", [96, 1200, -1200], ids=["coarse", "fine", "backwards"])
def test_the_wizard_learns_two_with_their_travel_and_their_buttons(rig, turn):
    wizard = open_wizard(game := rig())
    for axis, press in (("x", lambda: click(game)), ("y", lambda: game.tap(14))):
        spin(game, **{axis: turn})
        assert "STOP THE SPINNER" in on_screen(game)
        press()
        assert "ONE TURN RIGHT" in on_screen(game)
        spin(game, **{axis: turn})
        press()
    for _ in range(11):
        click(game)
    assert wizard.is_saved and "return" in game.machine.settings.keys["p1.fire"]

    game = rig()
    click(game)
    click(game)
    game.tap(14)
    game.wait(0.2)
    spin(game, turn // 2, turn)
    assert (bet(game, 1), bet(game, 2)) == (13, 25)
    click(game)
    game.tap(14)
    while not game.table.rounds:
        spin(game, turn, turn)
        if seat := game.table.dealer.asked_seat:
            click(game) if seat == 1 else game.tap(14)
    played = game.logged("round")[0]["seats"]
    assert [(each["bet"], each["actions"]) for each in played] == [(13, ["STAY"]), (25, ["STAY"])]


def test_a_mouse_that_is_moved_aside_in_the_wizard_is_not_learned(rig):
    wizard = open_wizard(game := rig(COIN_OP))
    spin(game, 400, frames=8)
    assert wizard.paddle is None
    spin(game, 400)
    game.tap(4, 4)
    assert "HARDLY MOVED" in on_screen(game) and "PUSH PLAYER 1 UP" in on_screen(game)
    game.tap(4, 7, 8, 9, *[10] * 13)
    assert wizard.is_saved and game.machine.settings.paddles.fitted() == {}


def test_in_the_menu_it_has_no_ends_and_rests_when_it_is_let_go(rig):
    game = rig(SPINNER)
    game.tap(C.SERVICE)
    menu = game.machine.service
    assert "TURN: CHOOSE" in on_screen(game)
    for counts, rows in ((1230, 20), (-1860, -10)):
        spin(game, counts)
        game.wait(3)
        assert menu.cursor == rows % len(menu.listed)


def test_it_changes_a_setting_with_its_button_held(rig):
    game = rig(SPINNER + "[sound]\nvolume = 50")
    game.tap(C.SERVICE)
    menu = game.machine.service
    for label in ("SOUND", "VOLUME"):
        while menu.listed[menu.cursor].label != label:
            spin(game, 61, frames=3)
        if label == "SOUND":
            game.tap(C.P1_FIRE)
    game.set(C.P1_FIRE, True)
    spin(game, -130)
    game.set(C.P1_FIRE, False)
    assert game.machine.settings.sound.volume == 50 - 2 * 5


def test_calibrating_paddles_leaves_it_alone(rig):
    game = rig(SPINNER)
    visit(game, "CALIBRATE PADDLES")
    assert "A SPINNER HAS NO ENDS" in on_screen(game)


@pytest.mark.parametrize(
    "text, complaint",
    [
        ('p1 = "mouse z"', '"mouse x"'),
        ("p1_travel = 0", "20 to 100000"),
        ('p1 = "mouse x"\np2 = "mouse x"', "mouse x is used twice"),
    ],
)
def test_a_mistake_in_its_settings_is_named(command, tmp_path, text, complaint):
    (config := tmp_path / "c.toml").write_text(f"[paddles]\n{text}")
    status, _, error = command("config", "--config", config)
    assert status == 2 and complaint in error


@pytest.mark.parametrize("fullscreen", ["false", "true"])
def test_under_x_no_edge_of_the_screen_stops_it_and_no_scaling_slows_it(tmp_path, fullscreen):
    need("Xvfb")
    need("xdotool")
    log, config = tmp_path / "log", tmp_path / "c.toml"
    config.write_text(
        f'[display]\nfullscreen = {fullscreen}\n[keys]\np1.fire = "mouse left"\n'
        '[paddles]\np1 = "mouse x"\np1_travel = 6000\n'
    )
    command = [CABINET, "play", "--config", config, "--seed", 3, "--log", log]
    with x_server("1280x720") as environment, running(command, env=environment):

        def xdotool(*words):
            subprocess.run(["xdotool", *map(str, words)], env=environment, check=True, timeout=30)

        def fire():
            before = len(read_log(log, "release"))
            xdotool("click", 1)
            wait_for(lambda: len(read_log(log, "release")) > before, 20)

        wait_for(lambda: read_log(log, "ready"))
        fire()
        fire()
        wait_for(lambda: read_log(log, "prompt"))
        xdotool(*["mousemove_relative", 100, 0] * 30)
        while not read_log(log, "round"):
            fire()
    assert read_log(log, "round")[0]["seats"][0]["bet"] == 13
