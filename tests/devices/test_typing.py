"""A real keyboard, on a page that wants typing."""

import pygame
import pytest

from cabinet.frame.controls import Control as C
from cabinet.frame.controls import Move
from cabinet.frame.inputs import Typed
from cabinet.service.widgets.page import Page
from tests.machine.test_coin_inputs import pays
from tests.rig import COIN_OP, credits, pulses


class Notepad(Page):
    wants_typing = True

    def __init__(self):
        self.text, self.moves = "", []

    def update(self, frame):
        self.text += "".join(m.text for m in frame.inputs.messages if isinstance(m, Typed))
        self.moves += [push.move for push in frame.pushes]
        self.done = C.SERVICE in frame.gestures


def open_notepad(game):
    game.machine.service = Notepad()
    return game.machine.service


def post(kind, **details):
    pygame.event.post(pygame.event.Event(kind, **details))


def press(game, name, text="", mod=0):
    post(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod)
    if text:
        post(pygame.TEXTINPUT, text=text)
    game.frame()
    post(pygame.KEYUP, key=pygame.key.key_code(name))
    game.wait(0.05)


def write(game, text):
    for letter in text:
        press(game, "space" if letter == " " else letter, letter)


def test_what_is_typed_reaches_the_page_and_works_no_control(rig, audit):
    notepad = open_notepad(game := rig(COIN_OP))
    press(game, "right shift")
    write(game, "red hal 1257")
    press(game, "e", "é")
    press(game, "9", "(", pygame.KMOD_LSHIFT)
    for name in ("backspace", "return", "escape"):
        press(game, name)
    assert notepad.text == "red hal 1257é(\b\n"
    assert game.presses() == [] and game.cabinet.work.is_running
    assert (credits(game), audit()["coins"], audit()["test_coins"]) == (0, 0, 0)


def test_arrows_an_encoders_fire_and_the_coin_pin_still_work(rig):
    notepad = open_notepad(game := rig(COIN_OP + '[keys]\np1.up = ["w"]'))
    press(game, "left")
    press(game, "left ctrl")
    write(game, "wx")
    pulses(game, 1)
    assert (notepad.moves, notepad.text) == ([Move.LEFT, Move.FIRE, Move.UP], "x")
    assert credits(game) == 1


def test_the_service_key_closes_the_page_and_the_rest_of_a_number_mints_nothing(rig):
    notepad = open_notepad(game := rig(COIN_OP))
    write(game, "1957")
    assert (notepad.text, game.machine.service, credits(game)) == ("1", None, 0)
    game.wait(3)
    assert pays(game, "5")


@pytest.mark.parametrize("keys", ['[keys]\ncoin = ["5"]', ""])
def test_the_key_of_a_real_slot_is_booked_but_buys_nothing(rig, audit, keys):
    assert pays(game := rig(COIN_OP + keys), "5")
    notepad = open_notepad(game)
    write(game, "5")
    assert notepad.text == "5"
    assert (credits(game), audit()["coins"], audit()["test_coins"]) == (1, 1, 1)


def test_a_slot_on_a_key_that_types_nothing_gives_its_credit(rig):
    open_notepad(game := rig(COIN_OP + '[keys]\ncoin = ["f5"]'))
    press(game, "f5")
    assert credits(game) == 1


def test_the_key_that_opened_the_page_types_nothing_and_is_let_go(rig):
    game = rig(COIN_OP)
    post(pygame.KEYDOWN, key=pygame.K_SPACE)
    game.frame()
    notepad = open_notepad(game)
    post(pygame.TEXTINPUT, text=" ")
    post(pygame.KEYUP, key=pygame.K_SPACE)
    write(game, "a")
    assert notepad.text == "a" and C.P1_FIRE not in game.held
