"""Teaching the wizard a note acceptor, a card reader or a second coin slot."""

import pytest

from cabinet.frame.controls import Control as C
from tests.coin_door import dial, on_screen, visit
from tests.machine.test_coin_inputs import pays
from tests.money_lines import ALL_LINES, pay
from tests.rig import DOLLARS, credits

FIRE = 10


def skip_to(game, control):
    if not game.machine.is_rewiring:
        visit(game, "WIRING WIZARD")
        game.wait(0.6)
        game.tap(4, 7, 8, 9, FIRE)
    while game.machine.service.asking is not control:
        game.tap(FIRE)
    return game.machine.service


def teach_notes(game):
    wizard = skip_to(game, C.NOTE)
    game.tap(*[14] * 5)
    assert wizard.asking is C.CARD and wizard.remark.text == "note is GPIO 14"
    game.tap(FIRE, FIRE)
    game.wait(0.7)
    return game


def test_a_line_is_off_until_its_worth_is_given_in_money(rig):
    game = teach_notes(rig(DOLLARS))
    assert "WORTH, IN USD?" in on_screen(game) and "5. SO YOU PAID $5." in on_screen(game)
    game.tap(14)
    dial(game, "00210")
    assert "MULTIPLE" in on_screen(game) and "note" not in game.machine.settings.pins
    dial(game, "00200")
    assert game.machine.service is None and credits(game) == 0
    assert credits(pay(rig(DOLLARS), note=1)) == 8


@pytest.mark.parametrize("end", ["service", "walk away", "power cut"])
def test_with_no_answer_the_line_stays_off(rig, end):
    game = teach_notes(rig(DOLLARS, hertz=20))
    if end == "service":
        game.tap(C.SERVICE)
    elif end == "walk away":
        game.wait(181)
    else:
        game = rig(DOLLARS)
    settings = game.machine.settings
    assert game.machine.service is None
    assert "note" not in settings.pins and settings.controls.sticks == 1


def test_saving_waits_for_the_last_pulse_of_a_note(rig):
    skip_to(game := rig(DOLLARS), C.NOTE)
    game.tap(14, 14, FIRE, 14, FIRE, 14, 14, 14)
    game.wait(0.7)
    assert "PULSES HEARD: 6." in on_screen(game)


def test_a_line_that_is_on_is_counted_and_answers_no_other_question(rig):
    wizard = skip_to(game := rig(ALL_LINES), C.COIN2)
    pay(game, note=2)
    assert wizard.asking is C.COIN2 and "stays the note line" in wizard.remark.text
    assert credits(game) == 8


def test_an_encoders_second_coin_key_is_learned_and_not_booked_as_a_plain_coin(rig):
    skip_to(game := rig(DOLLARS), C.COIN)
    assert pays(game, "5")
    skip_to(game, C.COIN2)
    assert not pays(game, "6") and not pays(game, "6")
    skip_to(game, None)
    game.tap(FIRE)
    game.wait(0.7)
    assert not pays(game, "6")
    dial(game, "00100")
    assert pays(game, "6") and credits(game) == 5
