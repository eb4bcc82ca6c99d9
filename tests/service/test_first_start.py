"""A freshly flashed card asks how it is to be set up, once.

With the default harness: up and fire skip it. Down five times, fire and the service button reach
the price. Fire answers each of its questions, and then up twice and fire start charging.
Up twice and fire restore a backup.
"""

import shutil

import pytest

from cabinet.frame.controls import MONEY_LINES
from cabinet.frame.controls import Control as C
from cabinet.frame.sounds import Beep
from cabinet.service.setup.first_start import FirstStart, SetupStep
from tests.card_image import flash
from tests.coin_door import choose, dial, on_screen, outcome, page, use_drive
from tests.rig import COIN_OP, DOLLARS, credits, pulses


@pytest.fixture
def image(rig, tmp_path, monkeypatch):
    return lambda settings="", **more: rig(settings, **flash(tmp_path / "root", monkeypatch) | more)


def asks(game):
    return isinstance(game.machine.service, FirstStart)


def go_to(game, step):
    while list(SetupStep)[game.machine.service.cursor] is not step:
        game.tap(C.P1_DOWN)
    game.tap(C.P1_FIRE)


def teach(game, pins):
    """Player 1's five, and then fire for all the rest."""
    game.wait(0.6)
    game.tap(*pins)
    while game.machine.is_rewiring:
        game.tap(pins[-1])


def test_from_unknown_wiring_to_a_paid_round(image, monkeypatch):
    game, sounds = image('[controls]\npreset = "none"'), []
    monkeypatch.setattr(game.parts.speaker, "play", sounds.append)
    game.tap(21)
    game.wait(0.6)
    game.tap(17, 18, 19, 20, 21, *[21] * 6, 14, 15)  # a stick, the coin and the service button
    game.tap(*[21] * 4)
    assert "DONE" in on_screen(game) and game.machine.settings.pins[C.SERVICE] == 15

    game.tap(C.P1_FIRE, C.P1_RIGHT, C.P1_RIGHT)
    assert "ALL FOUR EDGES" in on_screen(game) and game.machine.settings.display.margin == 2
    game.tap(C.P1_FIRE, C.P1_FIRE, C.P1_LEFT)
    sounds.clear()
    game.wait(2.5)
    assert sounds == [Beep.COIN] * 2 and game.machine.settings.sound.volume == 65
    game.tap(C.P1_FIRE, C.P1_FIRE, C.P1_RIGHT, C.P1_DOWN, C.P1_RIGHT)
    assert "LOOK AND PACE" in on_screen(game) and "DEUTSCH" in on_screen(game)
    game.tap(C.P1_FIRE, C.P1_DOWN, C.P1_FIRE)
    choose(game, "USD")
    dial(game, "00025")
    dial(game, "00050")
    game.tap(*[C.P1_DOWN] * 4, C.P1_RIGHT, C.P1_RIGHT)
    assert "50¢ A GAME" in on_screen(game) and game.machine.settings.coins.free_play
    game.tap(C.P1_DOWN, C.P1_FIRE)
    assert game.machine.service is None

    game = image('[controls]\npreset = "none"')
    assert game.machine.service is None and game.machine.settings.values["game.hands"] == 3
    assert game.machine.settings.values["display.look"] == "cartridge"
    assert "MÜNZE EINWERFEN" in on_screen(game)
    pulses(game, 2)
    assert credits(game) == 1
    game.sit()
    assert game.play_round()["seats"] and credits(game) == 0


def test_fire_alone_leads_to_free_play(image):
    game = image()
    game.tap(C.P1_FIRE)
    teach(game, [C.P1_UP, C.P1_DOWN, C.P1_LEFT, C.P1_RIGHT, C.P1_FIRE])
    game.tap(*[C.P1_FIRE] * 7)
    assert game.machine.service is None and game.machine.settings.coins.free_play


def test_it_outlasts_a_power_cut_but_not_a_skip(image):
    assert asks(image()) and asks(game := image())
    game.tap(C.P1_UP, C.P1_FIRE)
    assert game.machine.service is None and game.table.rounds == 0
    assert not asks(image())


def test_a_control_with_the_wrong_job_can_be_held(image):
    game = image()
    game.set(C.P3_LEFT, True)
    game.wait(5.2)
    assert game.machine.is_rewiring


def test_a_usb_button_with_no_job_opens_the_wizard(image, usb):
    game = image()
    usb.plug(game).click("Button", 9)
    assert game.machine.is_rewiring
    game.wait(190)  # and walking away leaves it to be tried again
    assert page(game) is game.machine.service and "DONE" not in on_screen(game)


def test_no_price_without_the_service_button(image):
    game = image()
    go_to(game, SetupStep.PRICE)
    game.tap(*(each for each in C if each not in (C.SERVICE, *MONEY_LINES) and "fire" not in each))
    assert "PRESS THE SERVICE BUTTON" in on_screen(game)
    game.tap(C.P1_FIRE, C.P1_FIRE, C.SERVICE, C.P1_FIRE, C.P1_FIRE, C.P1_UP, C.P1_FIRE)  # BACK
    assert asks(game) and game.machine.settings.coins.free_play
    game.tap(*[C.P1_FIRE] * 3, C.P1_UP, C.P1_UP, C.P1_FIRE)
    assert game.machine.service is None and not game.machine.settings.coins.free_play


def open_price(game, currency):
    game.tap(C.SERVICE)
    go_to(game, SetupStep.PRICE)
    choose(game, currency)


def test_dollars_are_not_charged_before_the_coin_and_the_cost_are_asked_for(image, audit):
    open_price(game := image(), "USD")
    for question in ("WHAT IS ONE COIN WORTH", "WHAT DOES ONE GAME COST"):
        assert question in on_screen(game) and "START CHARGING" not in on_screen(game)
        game.tap(C.P1_FIRE)
    assert "PLAYERS WILL READ: 25¢ A GAME" in on_screen(game) and "AUTO: 20" in on_screen(game)
    game.tap(C.P1_UP, C.P1_UP, C.P1_FIRE)
    pulses(game, 40)
    assert credits(game) == 40 and audit()["money"] == {"USD": 1000}


@pytest.mark.parametrize("answered", [0, 1])
def test_cancelling_a_question_changes_nothing_and_leads_to_no_charging(image, answered):
    open_price(game := image(), "USD")
    before = game.machine.settings
    game.tap(*[C.P1_FIRE] * answered, C.P1_RIGHT, C.P1_RIGHT, C.P1_FIRE)
    assert page(game) is game.machine.service and game.machine.settings is before


def test_a_cost_that_coins_cannot_make_is_refused(image):
    open_price(game := image(), "USD")
    dial(game, "00000")
    assert "MORE THAN NOTHING" in on_screen(game)
    dial(game, "00025")
    dial(game, "00060")
    assert "TRY 50¢ OR 75¢" in on_screen(game) and "START CHARGING" not in on_screen(game)


def test_another_currency_brings_both_questions_back(image):
    open_price(game := image(), "USD")
    game.tap(*[C.P1_FIRE] * 3)
    choose(game, "IDR")
    dial(game, "000200000")
    dial(game, "000400000")
    assert "4000 IDR A GAME" in on_screen(game)
    coins = game.machine.settings.coins
    assert (coins.unit_value, coins.units_per_credit) == (200_000, 2)


def test_a_cctalk_acceptor_is_asked_only_for_the_cost(image):
    open_price(game := image('[coins]\nacceptor = "cctalk"\nport = "/none"'), "USD")
    dial(game, "00050")
    coins = game.machine.settings.coins
    assert (coins.unit_value, coins.units_per_credit) == (1, 50)


def test_the_hands_are_dialled_from_the_number_that_charging_will_give(image):
    open_price(game := image(), "none")
    game.tap(C.P1_FIRE, *[C.P1_DOWN] * 4, C.P1_FIRE, C.P1_FIRE)
    assert game.machine.settings.values["game.hands"] == 20


def test_a_service_button_that_the_wizard_gave_away_no_longer_counts(image):
    game = image()
    game.tap(C.SERVICE, C.P1_FIRE)
    teach(game, [4, 7, 8, 9, 2])
    go_to(game, SetupStep.PRICE)
    assert "PRESS THE SERVICE BUTTON" in on_screen(game)


def test_a_coin_is_kept_and_counts_as_books(image, audit):
    pulses(image(), 1)
    assert not asks(image()) and audit()["coin_units"] == 1


@pytest.mark.parametrize(
    "settings", [COIN_OP, "[coins]\nfree_play = flase", '[operator]\npin = "1234"']
)
def test_never_where_the_settings_charge_or_guard(image, settings):
    assert not asks(image(settings))


def test_never_off_the_image(rig, image, tmp_path):
    assert not asks(image(appliance=False))
    shutil.rmtree(tmp_path / "state")
    assert not asks(rig(appliance=True))
    assert not asks(image())  # nor on books that began elsewhere


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_text("?")])
def test_never_once_books_have_been_lost(image, harm):
    (game := image()).cut_power()
    for path in game.state.glob("*.db*"):
        harm(path)
    assert not asks(game := image()) and "kept aside" in game.notices()
    assert not asks(image())


def test_a_backup_restores_onto_a_fresh_card(image, tmp_path):
    (tmp_path / "sticks/sda1").mkdir(parents=True)
    pulses(old := image(COIN_OP), 3)
    assert "IS MADE" in use_drive(old, "BACK UP")
    old.cut_power()
    shutil.rmtree(old.state)

    game = image()
    game.tap(C.P1_UP, C.P1_UP, C.P1_FIRE)
    outcome(game)
    game.tap(C.P1_FIRE, C.P1_RIGHT)
    assert "SAFE TO PULL" in outcome(game)
    game.tap(C.P1_FIRE)
    assert game.machine.service is None and credits(game) == 3
    assert not asks(game := image()) and not game.machine.settings.coins.free_play


def test_another_cabinets_settings_are_copied_once_the_service_button_works(image, tmp_path):
    (tmp_path / "sticks/sda1").mkdir(parents=True)
    use_drive(old := image(DOLLARS + "units_per_credit = 2\nbonus = [[4, 3]]"), "BACK UP")
    old.cut_power()
    shutil.rmtree(old.state)

    go_to(game := image(), SetupStep.COPY)
    game.wait(1)
    assert "PRESS THE SERVICE BUTTON" in on_screen(game)
    game.tap(C.SERVICE)
    outcome(game)
    game.tap(C.P1_FIRE)
    game.until(lambda: "3 FOR $1" in on_screen(game))
    game.tap(C.P1_RIGHT)
    assert "SAFE TO PULL" in on_screen(game)
    game.tap(C.P1_FIRE)
    assert game.machine.service is None and not asks(game := image())
    pulses(game, 4)
    assert credits(game) == 3


def test_a_fault_is_shown_on_it(image):
    assert "LINE 2" in on_screen(image("[sound]\nvolume = 101"))
