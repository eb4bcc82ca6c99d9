"""A credit buys a match, unless the hands are set."""

import json
import tomllib

import pytest

from cabinet.blackjack.game import SCHEMA
from cabinet.blackjack.settings import GameSettings
from cabinet.frame.controls import Control as C
from tests import games
from tests.coin_door import dial, on_screen, visit
from tests.games import go_to_menu_item
from tests.rig import COIN_OP


def hands(game):
    return game.machine.settings.section(GameSettings).hands


def push(game, label, *controls):
    game.tap(C.SERVICE)
    go_to_menu_item(game, label)
    game.tap(*controls)
    shown = on_screen(game)
    game.tap(C.SERVICE)
    return shown


@pytest.mark.parametrize(
    "text, number",
    [("", 0), (COIN_OP, 20), (COIN_OP + "[game]\nhands = 0", 0), ("[game]\nhands = 20", 20)],
)
def test_the_game_and_config_have_the_number_in_force(rig, command, text, number):
    game = rig(text)
    printed = command("config", "--config", game.config, "--state-dir", game.state)[1]
    assert hands(game) == tomllib.loads(printed)["game"]["hands"] == number


def test_one_credit_ends_after_twenty_hands():
    driver = games.machine(games.COIN_OP, frame_seconds=0.1)
    driver.tap(C.COIN)
    driver.sit(1)
    for _ in range(20):
        assert driver.machine.game.paid_games == 1
        driver.play_round(games.Plays(bet=1))
    driver.wait(3)
    assert driver.machine.game.paid_games == 0


def test_it_follows_free_play_until_it_is_chosen_and_can_be_unset_again(rig):
    push(game := rig(), "FREE PLAY", C.P1_RIGHT)
    assert hands(game) == hands(game := rig()) == 20
    push(game, "HANDS IN A MATCH", C.P1_RIGHT)
    assert hands(game) == hands(game := rig()) == 0
    assert "AUTO: 20" in push(game, "HANDS IN A MATCH", C.P1_LEFT)
    push(game := rig(), "FREE PLAY", C.P1_RIGHT, C.P1_DOWN, C.P1_FIRE)
    assert hands(game) == 0


@pytest.mark.parametrize("text, number", [("", 0), (COIN_OP, 20)])
def test_the_number_in_force_stays_once_it_is_dialled(rig, text, number):
    visit(game := rig(text), "HANDS IN A MATCH")
    dial(game, f"{number:02}")
    push(rig(text), "FREE PLAY", C.P1_RIGHT, *([C.P1_DOWN, C.P1_FIRE] if text else []))
    assert hands(rig(text)) == number


@pytest.mark.parametrize("given, number", [({}, 20), ({"game.hands": 0}, 0)])
def test_the_values_carry_whether_it_is_set(given, number):
    carried = json.loads(json.dumps(SCHEMA.settings_from(given).values))
    assert SCHEMA.settings_from(carried | games.COIN_OP).section(GameSettings).hands == number


@pytest.mark.parametrize("stored, number", [(0, 20), (10, 10)])
def test_in_a_backup_of_release_1_1_no_hands_counts_as_not_set(stored, number):
    values = games.COIN_OP | {"game.hands": stored, "keys.coin": ["5", "6", "7"]}
    settings = SCHEMA.from_format_2(values)
    assert settings.section(GameSettings).hands == number
    assert settings.default_coin_keys == {"5", "6", "7"}
