"""An I-PAC 4 as it comes, with its keys taken from Ultimarc's code table."""

import pygame
import pytest

from cabinet.frame.controls import STICK_MOVES
from cabinet.frame.controls import Control as C
from tests.coin_door import dial, on_screen, visit
from tests.rig import DOLLARS, credits

# Up, down, left, right, and then the buttons.
PLAYERS = {
    1: ("up", "down", "left", "right", "left ctrl", "left alt", "space", "left shift"),
    2: ("r", "f", "d", "g", "a", "s", "q", "w"),
    3: ("i", "k", "j", "l", "right ctrl", "right shift", "return", "o"),
    4: ("y", "n", "v", "u", "b", "e", "h", "m"),
}
FIRE = "left ctrl"


def press(game, *names):
    for name in names:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.event.Event(kind, key=pygame.key.key_code(name)))
            game.wait(0.05)


def worked_by(game, *names):
    before = len(game.presses())
    press(game, *names)
    return game.presses()[before:]


def paying(game):
    return [key for key in "5678" if worked_by(game, key)]


def skip_to(game, control, seats=(1, 2, 3)):
    if not game.machine.is_rewiring:
        visit(game, "WIRING WIZARD")
        game.wait(0.6)
        press(game, *(key for seat in seats for key in PLAYERS[seat][:5]))
    wizard = game.machine.service
    while wizard.asking is not control:
        press(game, FIRE)
    return wizard


def save(game):
    wizard = skip_to(game, None)
    press(game, FIRE)
    game.wait(0.7)
    assert wizard.is_saved


def test_as_it_comes_it_does_what_the_manual_warns_of(rig):
    game = rig(DOLLARS)
    assert worked_by(game, PLAYERS[3][6], PLAYERS[4][6]) == ["p1.fire", "p3.fire"]
    assert paying(game) == ["5", "6", "7"]


def test_after_the_wizard_no_player_works_anothers_seat(rig):
    save(rig(DOLLARS))
    game = rig(DOLLARS)
    for player, keys in PLAYERS.items():
        seats = {STICK_MOVES[C(each)][0] for each in worked_by(game, *keys)}
        assert seats == {player} - {4}
    assert credits(game) == 0


def test_return_and_h_stay_where_they_are_taught_or_their_seat_is_skipped(rig):
    visit(game := rig(DOLLARS), "WIRING WIZARD")
    game.wait(0.6)
    press(game, *PLAYERS[1][:4], *["return"] * 13)
    assert worked_by(rig(DOLLARS), "return", "h") == ["p1.fire", "p3.fire"]


@pytest.mark.parametrize("order", ["5678", "8765", "58", "5585"])
def test_every_slot_that_is_tripped_is_a_coin_slot_and_each_coin_counts_once(rig, audit, order):
    wizard = skip_to(game := rig(DOLLARS, appliance=True), C.COIN)
    for key in order:
        press(game, key)
        assert not wizard.remark.is_trouble and "ANY MORE SLOTS" in on_screen(game)
    save(game)
    taught_with = len(order.replace("8", ""))  # the fourth slot was not yet a coin line
    assert credits(game) == taught_with
    game = rig(DOLLARS, appliance=True)
    assert paying(game) == ["5", "6", "7", "8"] and game.machine.settings.keys["service"] == ("9",)
    assert credits(game) == audit()["coins"] == taught_with + 4


def test_a_players_button_is_never_taken_for_one_more_slot(rig):
    wizard = skip_to(game := rig(DOLLARS), C.COIN)
    press(game, "5", "left alt")
    assert wizard.remark.is_trouble
    save(game)
    assert worked_by(game, "left alt", "8") == [] and credits(game) == 1


def test_the_fourth_coin_key_can_be_the_service_button_instead(rig):
    skip_to(game := rig(DOLLARS), C.COIN)
    press(game, "5", FIRE, "8")
    save(game)
    assert worked_by(game, "8") == ["service"] and credits(game) == 1


def test_a_slot_that_was_tripped_is_counted_to_the_end_and_answers_nothing_else(rig):
    wizard = skip_to(game := rig(DOLLARS), C.COIN)
    press(game, "5", "6", "8")
    skip_to(game, C.COIN2)
    press(game, "6", "8")
    assert wizard.asking is C.COIN2 and credits(game) == 3
    press(game, "7")
    save(game)
    dial(game, "00100")
    assert worked_by(game, *"5678") == ["coin", "coin", "coin2", "coin"]
