"""An encoder's default coin keys, and a cabinet that charges with no way in for coins."""

from functools import partial

import pygame
import pytest

from cabinet.frame.controls import Control as C
from tests.coin_door import leave, on_screen, visit
from tests.rig import COIN_OP, credits, pulses

SERIAL = COIN_OP + 'acceptor = "dg600f"\nport = "/none"\n'
NO_COIN_PIN = COIN_OP + 'lockout = true\n[pins]\ncoin = "none"\n'


@pytest.fixture
def appliance(rig):
    return partial(rig, appliance=True)


def pays(game, key):
    before = credits(game)
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.event.Event(kind, key=ord(key)))
        game.wait(0.05)
    return credits(game) > before


def ignored_keys(game):
    return [each.split()[2] for each in game.machine.notices.for_operator() if "ignored" in each]


def teach(game, control, key):
    visit(game, "WIRING WIZARD")
    game.wait(0.6)
    wizard = game.machine.service
    game.tap(4, 7, 8, 9, 10)
    while not wizard.done:
        is_its_turn = wizard.asking is control and control not in wizard.learned
        pays(game, key) if is_its_turn else game.tap(10)
    assert wizard.is_saved


def test_the_default_keys_are_money_until_a_coin_has_come_by_a_pin(appliance, audit):
    assert pays(game := appliance(COIN_OP), "5") and not ignored_keys(game)
    pulses(game, 1)
    assert not pays(game, "5")
    assert not any(pays(game := appliance(COIN_OP), key) for key in "567")
    assert audit()["coins"] == 2 and ignored_keys(game) == ["5", "6", "7"]


def test_an_ignored_key_is_on_the_faults_page_until_the_operator_has_been(appliance):
    assert not pays(game := appliance(SERIAL), "5") and "ignored" not in game.notices()
    visit(game := appliance(SERIAL), "FAULTS")
    pages = ""
    for _ in game.machine.notices.for_operator():
        pages += on_screen(game)
        game.tap(C.P1_RIGHT)
    assert "COIN KEY 5 WAS PRESSED AND IGNORED" in pages
    leave(game)
    assert ignored_keys(appliance(SERIAL)) == []


@pytest.mark.parametrize(
    "more", ['[keys]\ncoin = ["5", "6", "7"]', '[controls]\npreset = "picade_hat"']
)
def test_keys_from_the_file_or_a_preset_always_count(appliance, more):
    assert pays(appliance(SERIAL + more), "5")


def test_off_an_appliance_the_default_keys_always_count(rig):
    assert pays(rig(SERIAL), "5")


@pytest.mark.parametrize(
    "control, key, paying", [(C.COIN, "5", ["5"]), (C.COIN, "8", ["8"]), (C.SELECT, "5", [])]
)
def test_only_the_key_that_the_wizard_learned_counts(appliance, control, key, paying):
    teach(appliance(SERIAL), control, key)
    game = appliance(SERIAL)
    assert [each for each in "5678" if pays(game, each)] == paying


def test_charging_with_no_coin_input_is_a_fault_and_closes_the_lockout(appliance):
    game = appliance(NO_COIN_PIN)
    assert "no coin input" in game.notices() and not game.pin("lockout").state
    assert "INSERT COIN" not in on_screen(game)
    teach(game, C.COIN, "8")
    assert game.notices() == "" and game.pin("lockout").state


def test_a_default_key_that_has_brought_a_coin_is_a_coin_input(appliance):
    assert pays(game := appliance(NO_COIN_PIN), "5") and game.notices() == ""
    assert appliance(NO_COIN_PIN).notices() == ""


@pytest.mark.parametrize(
    "text", [NO_COIN_PIN.replace("false", "true"), NO_COIN_PIN + '[usb]\ncoin = "1 button 7"']
)
def test_free_play_or_another_input_is_no_fault(appliance, text):
    assert "no coin input" not in appliance(text).notices()
