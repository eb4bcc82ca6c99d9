from random import Random

import pygame
import pytest

from cabinet.frame.controls import Control
from cabinet.frame.sources import Source
from cabinet.service.setup.wizard import Wizard
from cabinet.settings.controllers import GPIO
from tests.devices.test_gpio import Grounded
from tests.games import open_menu_item
from tests.rig import COIN_OP, credits, pulses

USABLE_PINS = [2, *range(4, 28)]


def start_wizard(game, pin):
    game.set(pin, True)
    game.wait(5.2)
    game.set(pin, False)
    game.wait(0.6)
    assert isinstance(game.machine.service, Wizard)
    return game.machine.service


@pytest.mark.parametrize("settings", ["", '[controls]\npreset = "none"'])
def test_shuffled_wires_are_learned_by_pins_alone_and_kept(rig, settings):
    wires = dict(zip(Control, Random(6).sample(USABLE_PINS, len(Control)), strict=True))
    # The coin line in force cannot be taught as an extra one.
    wires[Control.CARD], wires[Control.RESET] = wires[Control.RESET], wires[Control.CARD]
    game = rig(settings)
    wizard = start_wizard(game, next(pin for pin in wires.values() if pin in range(4, 11)))
    for _ in Control:
        game.tap(wires[wizard.asking])
    game.tap(*[wires[Control.P1_FIRE]] * 4)  # saves, and takes the worth of each extra line

    game = rig(settings)
    assert game.machine.settings.input_pins() == wires
    game.tap(*(wires[f"p{seat}.fire"] for seat in (1, 1, 2, 3)))
    assert len(game.play_round(tap=lambda control: game.tap(wires[control]))["seats"]) == 3


def test_crossed_and_stuck_wires_are_named_and_not_learned(rig):
    game = rig(before=lambda game: game.factory.pin(22, pin_class=Grounded))
    wizard = start_wizard(game, 4)
    assert wizard.stuck == {Source(GPIO, 22)}
    for closed in (True, False):
        game.set(4, closed)
        game.set(7, closed)
    assert wizard.remark.text == "Crossed wires? GPIO 4 and GPIO 7 moved together"
    game.tap(4, 4)
    assert wizard.remark.text == "Crossed wires? GPIO 4 is already p1.up"
    game.set(7, True)
    game.wait(5.1)
    assert (wizard.asking, wizard.stuck) == (Control.P1_DOWN, {Source(GPIO, 22), Source(GPIO, 7)})


def test_keys_are_learned_and_missing_sticks_skipped(rig):
    game = rig()
    wizard = start_wizard(game, 4)

    def press(key):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.event.Event(kind, key=ord(key)))
            game.frame()

    for key in "wsadq":
        press(key)
    game.wait(10.1)
    assert wizard.asking is Control.P3_UP
    for _ in range(11):
        press("q")
    settings = rig().machine.settings
    assert (settings.keys["p1.left"][0], settings.keys["p2.fire"]) == ("a", ())
    assert settings.controls.sticks == 1


def test_it_drives_no_pin_and_saves_nothing_if_left(rig):
    game = rig("[coins]\nfree_play = false\nmeter = true\nlockout = true")
    before = game.machine.settings
    game.tap(Control.SERVICE)
    open_menu_item(game, "WIRING WIZARD")
    game.wait(0.6)
    game.tap(14)
    assert {pin.function for pin in game.factory.pins.values()} == {"input"}
    game.wait(210)
    assert game.machine.settings is before and game.pin("lockout").state


def test_a_coin_that_drops_in_the_wizard_is_counted_and_answers_nothing(rig, audit):
    game = rig(COIN_OP)
    game.tap(Control.SERVICE)
    open_menu_item(game, "WIRING WIZARD")
    game.wait(0.6)
    wizard = game.machine.service
    game.tap(4, 7, 8, 9, 10, 10, 10)
    pulses(game, 1)
    assert wizard.asking is Control.SELECT and "stays the coin line" in wizard.remark.text
    game.tap(14, 10, 10, 10)
    pulses(game, 2)  # when it is asked for, as one coin's train
    assert wizard.asking is Control.SERVICE and wizard.remark.text == "coin is GPIO 16"
    game.tap(*[10] * 5)
    pulses(game, 4)
    assert wizard.is_saved and game.machine.settings.pins["select"] == 14
    assert (credits(game), audit()["coins"]) == (7, 7)


def test_customers_cannot_reach_it(rig):
    game = rig("[timeouts]\ntable = 10")
    game.set(24, True)  # a switch that stays closed is not a request
    game.wait(6)
    game.sit()
    game.play_round()
    game.wait(11)
    game.set(4, True)
    game.wait(6)
    assert not game.table.is_open and not game.machine.is_rewiring
