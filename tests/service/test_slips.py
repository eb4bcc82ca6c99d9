"""Putting slips right: each is a new line, and the books balance after it."""

import pytest

from cabinet.coins.collection import expected, settlements
from cabinet.frame.controls import Control as C
from cabinet.store import audit_log
from cabinet.store.books import archive
from cabinet.store.salvage import reading
from tests.coin_door import dial, leave, on_screen, page, visit
from tests.games import text_of
from tests.rig import DOLLARS, credits, pulses
from tests.visits import collect, knob_of

AT_THE_LION = DOLLARS + "[operator]\nvenue_share = 33\n"
SLIPS = ("CLEAR CREDITS", "CASH REFUND", "TAKE BACK A REFUND", "TAKE BACK A COLLECTION")


def account(game):
    return archive.account(reading.read(game.state).contents)


def last_line(game):
    return text_of(audit_log.read(reading.read(game.state).contents)[-1])


def enter(game, label, amount):
    visit(game, label)
    dial(game, str(amount).zfill(len(page(game).wheels)))


def test_a_refund_comes_out_of_the_box_and_of_both_shares(rig):
    game = rig(AT_THE_LION)
    pulses(game, 10)
    enter(game, "CASH REFUND", 75)
    assert last_line(game) == "0.75 USD refunded from the box"
    made = collect(game := rig(AT_THE_LION), counted=175)
    assert (settlements(made), expected(made)) == ({"USD": (250, 75, 57, 118)}, 175)
    assert credits(game) == 10


def test_no_more_is_refunded_than_the_box_holds_or_taken_back_than_was_refunded(rig):
    game = rig(AT_THE_LION)
    visit(game, "CASH REFUND")
    assert "NOTHING HAS GONE IN" in on_screen(game)
    pulses(game, 4)
    enter(game, "CASH REFUND", 101)
    assert "THE BOX HOLDS LESS" in on_screen(game)
    enter(game, "CASH REFUND", 100)
    enter(game, "TAKE BACK A REFUND", 125)
    assert "LESS WAS REFUNDED" in on_screen(game)
    enter(game, "TAKE BACK A REFUND", 75)
    assert last_line(game) == "A refund of 0.75 USD taken back"
    made = collect(game)
    assert (settlements(made)["USD"].refunds, expected(made)) == (25, 75)


def test_service_credits_can_be_cleared_and_stay_so(rig, audit):
    game = rig(DOLLARS)
    pulses(game, 1)
    visit(game, "SERVICE CREDIT")
    game.tap(C.P1_FIRE, C.P1_FIRE)
    enter(game, "CLEAR CREDITS", 5)
    assert "NOT SO MANY" in on_screen(game) and credits(game) == 4
    enter(game, "CLEAR CREDITS", 3)
    assert last_line(game) == "3 credits cleared. In hand: 1 credit"
    assert credits(rig(DOLLARS)) == 1
    books = audit()
    assert (books["service_credits"], books["credits_cleared"], books["balanced"]) == (3, 3, True)


def test_a_wrong_count_is_corrected_and_kept(rig):
    game = rig(DOLLARS)
    pulses(game, 4)
    collect(game, counted=1000)
    game.tap(C.P1_UP)
    dial(game, "000010")
    enter(game, "CORRECT THE COUNT", 100)
    assert last_line(game).endswith("1.00 USD of 1.00 USD, in place of 0.10 USD")
    (made,) = account(game).collections
    assert (made.counted, made.wrong_counts) == (100, (1000, 10))


def test_an_empty_second_collection_is_taken_back_and_its_number_is_not_used_again(rig, audit):
    game = rig(DOLLARS)
    pulses(game, 4)
    collect(game)
    game.clock.advance(600)
    collect(game)
    pulses(game, 1)
    visit(game, "TAKE BACK A COLLECTION")
    game.tap(C.P1_RIGHT)
    assert last_line(game) == "Collection 2: taken back, as it was empty"
    assert [each.number for each in account(game).taken_back] == [2]
    visit(game, "TAKE BACK A COLLECTION")
    assert "NUMBER 1 IS NOT" in on_screen(game)
    made = collect(rig(DOLLARS))
    assert (made.number, expected(made), made.counts["seconds_on"] >= 600) == (3, 25, True)
    assert audit()["balanced"]


@pytest.mark.parametrize("label", [*SLIPS, "CORRECT THE COUNT"])
def test_a_second_press_of_fire_puts_nothing_right(rig, label):
    game = rig(DOLLARS)
    collect(game, counted=25)
    leave(game)
    pulses(game, 4)
    enter(game, "CASH REFUND", 25)
    visit(game, label)
    game.tap(C.P1_FIRE)
    assert (last_line(game), credits(game)) == ("Menu opened", 4)


@pytest.mark.parametrize(
    "label, line",
    [
        ("CLEAR CREDITS", "1 credit cleared. In hand: 7 credits"),
        ("CASH REFUND", "1.00 USD refunded from the box"),
        ("TAKE BACK A REFUND", "A refund of 1.00 USD taken back"),
        ("CORRECT THE COUNT", "Collection 1: counted later, 1000.00 USD of 0.00 USD"),
        ("TAKE BACK A COLLECTION", "Collection 1: taken back, as it was empty"),
    ],
)
def test_each_is_one_turn_and_one_press_by_paddle(rig, label, line):
    collect(game := rig(DOLLARS))
    pulses(game, 8)
    enter(game, "CASH REFUND", 100)
    visit(game, label)
    turn = knob_of(game)
    if label == "TAKE BACK A COLLECTION":
        turn(1, held=True)
    else:
        turn(1)
        game.tap(C.P1_FIRE)
    assert last_line(game) == line
