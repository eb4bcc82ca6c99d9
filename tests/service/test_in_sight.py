"""What the log says of the service pages."""

from cabinet.frame.controls import Control as C
from tests.coin_door import dial, visit
from tests.rig import COIN_OP


def pages(game):
    return [(line["title"], line["row"]) for line in game.logged("page")]


def test_each_page_and_lit_row_is_logged_once(rig):
    game = rig(COIN_OP)
    game.tap(C.SERVICE, C.P1_DOWN, C.P1_DOWN)
    game.wait(1)
    game.tap(C.SERVICE)
    rows = [("SERVICE", row) for row in ("VISIT", "CLOCK", "FAULTS")]
    assert pages(game) == [*rows, ("", "")]


def test_the_wizard_is_logged_with_its_question(rig):
    visit(game := rig(COIN_OP), "WIRING WIZARD")
    game.wait(1)
    game.tap(C.P1_UP)
    asked = [("WIRING WIZARD", "p1.up"), ("WIRING WIZARD", "p1.down")]
    assert pages(game)[-3:] == [("CONTROLS", "WIRING WIZARD"), *asked]


def test_dialling_a_pin_adds_no_page_to_the_log(rig):
    visit(game := rig(COIN_OP), "PIN")
    dial(game, "0451")
    game.tap(C.SERVICE, C.SERVICE)
    dial(game, "0451")
    lit = ("THIS CABINET", "PIN")
    assert pages(game)[-6:] == [
        *(lit, ("NEW PIN", ""), lit, ("", "")),
        *(("SERVICE", ""), ("SERVICE", "VISIT")),
    ]
