"""The cabinet's name and its venue, by stick, paddle and keyboard."""

import pytest

from cabinet.frame.controls import Control as C
from cabinet.frame.inputs import Typed
from tests.coin_door import on_screen, page, pick, spell, visit
from tests.games import idle, machine
from tests.hands import Counted, Paddle

PUBS = ["THE KING'S ARMS", "HARE AND HOUNDS", "THE ROYAL OAK 2", "THE WHITE HORSE"]
PUBS += ["PRINCE OF WALES", "ZUM WILDEN MANN", "THE JOLLY JUDGE", "THE FOX & GOOSE"]


def at_the_page(label="NAME", name=""):
    visit(driver := machine({f"operator.{label.lower()}": name}), label)
    return driver


def type_in(driver, text):
    driver.step(messages=[Typed(text)])


@pytest.mark.parametrize("name", PUBS)
def test_fifteen_letters_replace_a_name_in_under_ninety_pushes(name):
    stick = Counted(at_the_page("VENUE", "Red Lion"))
    spell(stick, name)
    operator = stick.machine.settings.operator
    assert (operator.venue, operator.name, len(name)) == (name, "", 15)
    assert stick.pushes < 90


def test_accents_are_put_on_by_stick():
    driver = at_the_page()
    for cell in ("M", "ACCENT", "U", "ACCENT", "E", "ACCENT", "ACCENT", "DONE"):
        pick(driver, cell)
    assert driver.machine.settings.operator.name == "MÜÈ"


def test_a_name_is_spelt_by_paddle():
    paddle = Paddle(machine({"operator.name": "old"}))
    paddle.tap(C.SERVICE)
    paddle.open("NAME")
    assert "TURN: CHOOSE" in on_screen(paddle)
    spell(paddle, "THE KING'S ARMS", Paddle.pick)
    assert paddle.machine.settings.operator.name == "THE KING'S ARMS"


def test_letters_that_the_grid_lacks_are_kept():
    driver = at_the_page(name="Café 東京 1")
    for cell in ("DELETE", "2", "DONE"):
        pick(driver, cell)
    assert driver.machine.settings.operator.name == "Café 東京 2"


@pytest.mark.parametrize("way_out", ["CANCEL", C.SERVICE])
def test_only_done_keeps_a_name(way_out):
    pick(driver := at_the_page(name="Bar"), "CLEAR")
    driver.tap(way_out) if way_out is C.SERVICE else pick(driver, way_out)
    assert driver.machine.settings.operator.name == "Bar"
    assert not (page(driver) and page(driver).wants_typing)


def test_a_name_is_kept_as_typed():
    driver = at_the_page("VENUE", "x")
    assert driver.machine.service.wants_typing
    type_in(driver, "\b\bZum Löwem")
    type_in(driver, "\bn DONE \nand more\n")
    assert driver.machine.settings.operator.venue == "Zum Löwen DONE "
    assert not driver.machine.service.wants_typing


@pytest.mark.parametrize(
    "typed, kept, said",
    [
        ("a" * 41, "a" * 40, "ROOM FOR 40 LETTERS"),
        ("a\t", "a", "CANNOT BE PART OF A NAME"),
        ("a\u202e", "a", "CANNOT BE PART OF A NAME"),
    ],
)
def test_what_a_name_cannot_hold_is_refused_in_plain_words(typed, kept, said):
    type_in(driver := at_the_page(), typed)
    assert said in on_screen(driver)
    type_in(driver, "\n")
    assert driver.machine.settings.operator.name == kept


@pytest.mark.parametrize("label, stays_open", [("NAME", True), ("VERSION", False)])
def test_typing_holds_the_menu_open_only_where_it_is_wanted(label, stays_open):
    visit(driver := machine(), label)
    for _ in range(2):
        type_in(driver, "a")
        idle(driver, 120)
    assert bool(driver.machine.service) == stays_open
