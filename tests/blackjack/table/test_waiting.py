"""A stack waits for its player, by the machine's controls."""

import pytest

from cabinet.blackjack.attract import Attract, AttractPage
from cabinet.blackjack.how_to_play import HowToPlay
from cabinet.blackjack.table.questions import Option
from cabinet.blackjack.table.scores.best_runs import Contest
from cabinet.frame.controls import Control as C
from cabinet.frame.events import Noted, Save
from cabinet.frame.inputs import Knob, Saved
from cabinet.store import audit_log
from cabinet.store.salvage import reading
from tests.devices.test_gpio import Grounded
from tests.games import (
    Plays,
    at_table,
    chips,
    deal_next,
    go_to_menu_item,
    hold,
    idle,
    in_play,
    machine,
    open_menu_item,
    paid_table,
    restarted,
    seen,
    taps,
    text_of,
    waiting,
    walk_away,
    win_a_round,
    words,
)
from tests.rig import COIN_OP, credits, pulses

HOUR = 3600
ONE_STICK = {"controls.sticks": 1}


def left_paid(coins=1, seats=(1,), settings=None):
    """Returns a table at which each seat has won 10 in the first of five hands, and has gone."""
    driver = paid_table(coins, *seats, settings=settings)
    win_a_round(driver)
    return walk_away(driver)


def left_free(*seats, **game):
    driver = at_table(*seats, **game)
    win_a_round(driver)
    return walk_away(driver)


def in_hand(driver):
    return driver.machine.cashier.credits


def lit(driver, seat=1):
    table = driver.table
    return table.controls.resume.question(table.seats[seat].resume_prompt).lit


def endings(game):
    record = audit_log.read(reading.read(game.state).contents)
    return [text for text in map(text_of, record) if text.startswith("Paid stack ended")]


def test_a_paid_match_waits_through_a_power_cut_and_is_carried_on_for_nothing(rig, audit):
    settings = COIN_OP + "[game]\nhands = 5\n[timeouts]\ntable = 10"
    game = rig(settings, hertz=30)
    pulses(game, 1)
    game.sit()
    game.play_round()
    before = chips(game)
    game.wait(12)
    assert isinstance(game.machine.game.screen, Attract) and game.machine.game.is_idle

    game = rig(settings, hertz=30)
    assert (game.machine.game.paid_games, credits(game), game.notices()) == (1, 0, "")
    game.tap(C.P1_FIRE)
    assert {"4 HANDS LEFT", "↑ CARRY ON"} <= set(words(game)) and "↓ NEW GAME" not in words(game)

    game = rig(settings, hertz=30)  # while it is being asked
    assert game.machine.game.is_idle
    game.tap(C.P1_FIRE, C.P1_DOWN, C.P1_FIRE)
    assert (chips(game), in_play(game)) == (before, (1,)) and "HAND 2 OF 5" in words(game)
    assert (audit()["credits_spent"], audit()["balanced"], endings(game)) == (1, True, [])


@pytest.mark.parametrize("hands", [0, 5])
def test_a_free_stack_waits_for_ever_and_fire_carries_it_on(hands):
    driver = left_free(2, hands=hands)
    idle(driver, 13 * HOUR)
    driver = restarted(driver)
    driver.tap(C.P2_FIRE)
    assert lit(driver, 2) is Option.CARRY_ON and "↓ NEW GAME" in words(driver)
    driver.tap(C.P2_FIRE)
    assert (in_play(driver), chips(driver)) == ((2,), [0, 210, 0])


def test_every_page_of_attract_mode_says_that_it_waits():
    driver, pages = left_paid(), set()
    for _ in range(60):
        driver.wait(1)
        if "210-CHIP STACK AT SEAT 1: FIRE TO CARRY ON" in words(driver):
            pages.add(driver.machine.game.screen.page)
    assert pages == set(AttractPage)


def test_a_new_customer_takes_the_seat_with_a_coin_and_fire():
    driver = left_paid()
    taps(driver, C.COIN, C.P1_FIRE)
    assert lit(driver) is Option.NEW_GAME
    for _ in range(9):
        driver.wait(0.3)
        driver.tap(C.P1_FIRE)
    assert (waiting(driver), in_hand(driver)) == ({1: 210}, 1) and "LET GO OF FIRE" in words(driver)
    driver.wait(1.6)
    driver.tap(C.P1_FIRE)
    assert (in_play(driver), chips(driver), in_hand(driver)) == ((1,), [200, 0, 0], 0)


def test_a_push_toward_the_new_game_needs_no_pause():
    driver = left_paid()
    taps(driver, C.COIN, C.P1_FIRE, C.P1_DOWN, C.P1_FIRE)
    assert (in_play(driver), chips(driver), in_hand(driver)) == ((1,), [200, 0, 0], 0)


def test_a_new_customer_at_another_seat_sits_as_ever():
    driver = left_paid()
    taps(driver, C.COIN, C.P2_FIRE, C.P2_FIRE)
    assert (in_play(driver), waiting(driver)) == ((2,), {1: 210})
    assert driver.machine.game.paid_games == 2
    driver = left_free(1)
    taps(driver, C.P2_FIRE, C.P2_FIRE)
    assert (in_play(driver), waiting(driver)) == ((2,), {1: 210})


@pytest.mark.parametrize("gap", [0.1, 1, 2, 5])
def test_fire_by_habit_with_a_credit_left_over_carries_on(gap):
    driver = left_paid(coins=2)
    driver.tap(C.P1_FIRE)
    assert lit(driver) is Option.NEW_GAME
    for _ in range(3):
        driver.wait(gap)
        driver.tap(C.P1_FIRE)
    assert (in_play(driver), chips(driver)[0], in_hand(driver)) == ((1,), 210, 1)


@pytest.mark.parametrize("coins", [1, 2])
def test_a_coin_that_drops_just_before_the_press_does_not_turn_it_into_a_new_game(coins):
    driver = left_paid(coins)
    driver.tap(C.P1_FIRE)
    driver.wait(5)
    taps(driver, C.COIN, C.P1_FIRE)
    assert (waiting(driver), in_hand(driver)) == ({1: 210}, coins)


def test_a_credit_that_a_friend_takes_meanwhile_costs_no_stack():
    driver = left_paid(coins=2)
    taps(driver, C.P1_FIRE, C.P1_FIRE, C.P1_RIGHT, C.P2_FIRE, C.P1_FIRE)
    assert (in_play(driver), chips(driver), in_hand(driver)) == ((1, 2), [210, 200, 0], 0)


def test_a_prompt_that_is_left_gives_way_to_attract_mode_or_how_to_play():
    driver = left_paid()
    driver.tap(C.P1_FIRE)
    driver.wait(31)
    assert isinstance(driver.machine.game.screen, Attract)
    taps(driver, C.P1_FIRE, C.P1_LEFT, C.P1_FIRE)
    assert isinstance(driver.machine.game.screen, HowToPlay) and waiting(driver) == {1: 210}


@pytest.mark.parametrize(
    "presses, why",
    [
        ([C.P1_FIRE, C.P1_FIRE, C.P1_RIGHT, C.P1_FIRE], "a new game was started there"),
        ([C.SERVICE, "END THE WAITING STACKS", C.P1_RIGHT], "the operator chose to, in the menu"),
        (
            [C.SERVICE, "FREE PLAY", C.P1_RIGHT, C.P1_DOWN, C.P1_FIRE, C.SERVICE, C.RESET],
            "Reset was pressed in free play",
        ),
    ],
)
def test_the_record_says_why_a_paid_stack_ended(rig, audit, presses, why):
    settings = COIN_OP + "[game]\nhands = 5\n[timeouts]\ntable = 10"
    game = rig(settings, hertz=30)
    pulses(game, 2)
    game.sit()
    game.wait(11)
    game.tap(C.RESET, C.SELECT)
    assert waiting(game) == {1: 200}
    for press in presses:
        game.tap(press) if isinstance(press, C) else open_menu_item(game, press)

    game = rig(settings, hertz=30)
    assert endings(game) == [f"Paid stack ended at seat 1, with 200 chips and 5 hands left: {why}"]
    assert (waiting(game), game.notices(), audit()["service_credits"]) == ({}, "", 0)
    assert credits(game) == (0 if "new game" in why else 1)


def test_twelve_hours_are_counted_across_nights_with_a_save_every_quarter_of_an_hour():
    driver = left_paid()
    documents, record, saves = driver.machine.save(), [], 0
    for hours, is_waiting in ((5.1, True), (5.1, True), (1.9, True), (0.4, False)):
        driver = machine({"coins.free_play": False}, frame_seconds=1.2, has_store=True)
        driver.machine.restore(documents)
        messages = []
        while driver.machine.now < hours * HOUR:
            messages = [
                Saved(each.serial)
                for each in driver.step(messages=messages)
                if isinstance(each, Save)
            ]
            if messages:
                documents, saves = driver.machine.save(), saves + 1
        record += [text_of(note) for note in seen(driver, Noted)]
        assert bool(waiting(driver)) == is_waiting
    assert record == [
        "Paid stack ended at seat 1, with 210 chips and 4 hands left: it waited 12 hours"
    ]
    assert saves <= 12 * 4 + 1 and documents["coins"]["paid_games"] == 0


def test_playing_on_starts_the_twelve_hours_again():
    driver = left_paid()
    idle(driver, 11 * HOUR)
    taps(driver, C.P1_FIRE, C.P1_FIRE)
    idle(walk_away(driver), 11 * HOUR)
    assert waiting(driver) == {1: 210}


def test_turning_free_play_off_ends_the_free_ones_and_lists_a_good_run():
    driver = at_table(1)
    for _ in range(4):
        win_a_round(driver, 25)
    walk_away(driver).tap(C.SERVICE)
    assert not driver.table.seats.best_runs
    go_to_menu_item(driver, "FREE PLAY")
    taps(driver, C.P1_RIGHT, C.P1_DOWN, C.P1_FIRE, C.SERVICE)
    driver.step()
    assert chips(driver) == [0, 0, 0]
    assert [(run.initials, run.chips) for run in driver.table.seats.best_runs] == [("---", 300)]


def test_reset_at_a_free_table_ends_them_and_select_asks_about_them():
    driver = left_free(2, 3)
    taps(driver, C.P1_FIRE, C.P1_FIRE, C.SELECT, C.P2_FIRE)
    assert (in_play(driver), waiting(driver)) == ((2,), {3: 210})
    driver.tap(C.RESET)
    assert (chips(driver)[1:], waiting(driver)) == ([200, 0], {})
    win_a_round(driver)
    hold(driver, C.RESET, 3.2)
    assert chips(driver) == [0, 0, 0]


def test_it_does_not_hold_the_rules_and_plays_by_the_tables_in_company():
    driver = left_paid()
    taps(driver, C.COIN, C.P2_FIRE, C.P2_RIGHT, C.P2_FIRE)
    assert win_a_round(driver)["rules"] == "standard"
    driver.tap(C.P1_FIRE)
    assert {"STANDARD RULES", "NOT RANKED"} <= set(words(driver))
    driver.tap(C.P1_FIRE)
    assert win_a_round(driver)["rules"] == "standard" and not driver.table.seats[1].is_ranked


def test_at_an_empty_table_it_plays_by_its_own_rules_to_the_end():
    driver = left_paid(settings={"game.rules": "standard", "game.decks": 2})
    driver = restarted(driver, {"game.rules": "switch", "game.decks": 1, "game.hands": 20})
    taps(driver, C.P1_FIRE, C.P1_FIRE)
    while in_play(driver):
        record = win_a_round(driver)
        assert (record["rules"], record["options"]) == ("standard", {"decks": 2})
        driver = restarted(driver)
        driver.press(C.RIGHT_DIFFICULTY)
    assert [run.chips for run in driver.table.seats.rankings[Contest(5, "standard decks=2")]] == [
        250
    ]
    driver.wait(25)
    driver.tap(C.COIN)
    driver.tap(C.P1_FIRE)
    assert "options" not in win_a_round(driver) and driver.table.seats[1].hands == 20


def test_an_open_stack_has_its_own_rules_until_the_switch_is_moved(rig):
    settings = "[timeouts]\ntable = 10"
    game = rig(settings, hertz=30)
    game.sit()
    game.play_round()
    game.wait(12)
    game.set(C.RIGHT_DIFFICULTY, True)
    game.sit()
    assert game.play_round()["rules"] == "casino"

    def switch_at_b(rig):
        rig.factory.pin(game.machine.settings.pins[C.RIGHT_DIFFICULTY], pin_class=Grounded)

    game = rig(settings, hertz=30, before=switch_at_b)
    assert (
        C.RIGHT_DIFFICULTY in game.parts.latch.poll(0.0, 0.0).held
        and game.play_round()["rules"] == "casino"
    )
    driver = restarted(left_free(1))
    taps(driver, C.P1_FIRE, C.P1_FIRE)
    driver.step()
    driver.press(C.RIGHT_DIFFICULTY)
    assert win_a_round(driver)["rules"] == "private"


@pytest.mark.parametrize("is_format_1", [False, True])
def test_a_stack_that_was_sold_open_ended_is_played_out_so(is_format_1):
    driver = paid_table(1, 1, settings={"game.hands": 0})
    documents = driver.machine.save()
    if is_format_1:
        for seat in documents["game"]["table"]["seats"]:
            del seat["run"]
    driver = walk_away(restarted(driver, {"game.hands": 20}, documents))
    driver.tap(C.P1_FIRE)
    assert "OPEN-ENDED" in words(driver)
    driver.tap(C.P1_FIRE)
    for _ in range(21):
        win_a_round(driver, 1)
    assert (in_play(driver), chips(driver)[0]) == ((1,), 221)


def test_a_resting_paddle_chooses_nothing_and_a_turned_one_does():
    driver = left_paid(coins=2)
    driver.step(messages=[Knob(1, 0.95)])
    for jitter in (0.96, 0.94, 0.96, 0.94):
        driver.tap(C.P1_FIRE)
        driver.step(messages=[Knob(1, jitter)])
    assert (in_play(driver), chips(driver)[0], in_hand(driver)) == ((1,), 210, 1)

    walk_away(driver).tap(C.P1_FIRE)
    driver.step()
    for position, option in ((0.5, Option.CARRY_ON), (0.1, Option.LEAVE), (0.75, Option.NEW_GAME)):
        driver.step(messages=[Knob(1, position)])
        assert lit(driver) == option
    driver.tap(C.P1_FIRE)
    driver.step(messages=[Knob(1, 0.9)])
    driver.tap(C.P1_FIRE)
    assert (in_play(driver), chips(driver)[0], in_hand(driver)) == ((1,), 200, 0)


def test_a_shared_stick_is_asked_about_each_stack_in_turn():
    driver = left_paid(3, (1, 2, 3), ONE_STICK)
    taps(driver, C.P1_FIRE, C.P1_FIRE, C.P1_LEFT, C.P1_FIRE, C.P1_FIRE)
    assert (in_play(driver), waiting(driver)) == ((1, 3), {2: 210})
    win_a_round(driver)
    driver.wait(1)
    taps(driver, C.SELECT, C.P1_FIRE)
    assert (in_play(driver), chips(driver)) == ((1, 2, 3), [220, 210, 220])


def test_a_new_game_by_a_shared_stick_spares_the_other_stacks():
    driver = left_paid(2, (1, 2), ONE_STICK)
    taps(driver, C.COIN, C.COIN, C.P1_FIRE, C.P1_DOWN, C.P1_FIRE)
    assert (in_play(driver), waiting(driver), in_hand(driver)) == ((1,), {2: 210}, 1)
    taps(driver, C.SELECT, C.SELECT)
    assert (in_play(driver), waiting(driver), in_hand(driver)) == ((1, 3), {2: 210}, 0)

    driver = left_paid(2, (1, 2), ONE_STICK)
    taps(driver, C.COIN, *[C.P1_FIRE, C.P1_LEFT], *[C.P1_FIRE, C.P1_LEFT], C.P1_FIRE, C.P1_FIRE)
    assert (in_play(driver), waiting(driver)) == ((3,), {1: 210, 2: 210})


def test_a_new_customer_at_a_shared_stick_gets_the_first_seat_if_it_is_empty():
    driver = paid_table(2, 1, 2, settings=ONE_STICK)
    driver.table.seats[1].chips = 10
    deal_next(driver.table, "10 8", "K 7", "K Q")
    driver.play_round(Plays(10))
    taps(walk_away(driver), C.COIN, C.P1_FIRE)
    driver.wait(1.6)
    driver.tap(C.P1_FIRE)
    assert (in_play(driver), waiting(driver)) == ((1,), {2: 210})


def test_a_score_that_is_left_at_a_table_that_closes_is_unsigned():
    driver = paid_table(1, 1, settings={"game.hands": 3, "timeouts.table": 10})
    driver.step(messages=[Knob(1, 0.38)])
    for _ in range(3):
        win_a_round(driver)
    driver.step(messages=[Knob(1, 0.39)])
    runs = restarted(walk_away(driver)).table.seats.rankings[Contest(3, "casino")]
    assert [(run.initials, run.chips) for run in runs] == [("---", 230)]
    assert driver.machine.game.paid_games == 0
