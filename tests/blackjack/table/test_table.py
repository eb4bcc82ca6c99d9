"""Seats, switches, sticks and timeouts, by the machine's controls."""

import pytest

from cabinet.blackjack.attract import Attract, AttractPage
from cabinet.blackjack.autoplay import SensiblePlan
from cabinet.blackjack.events import Ask, Prompt, RoundPlayed
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.sounds import Cue
from cabinet.blackjack.table.scores.best_runs import OPEN_ENDED, BestRuns, Run
from cabinet.blackjack.table.table import Table
from cabinet.frame.controls import Control as C
from cabinet.frame.inputs import Change, Picture
from tests.games import chips, dealt, in_play, machine, played, seen, stack, until, until_asked


def seated(*seats, **settings):
    driver = machine({key.replace("_", ".", 1): value for key, value in settings.items()})
    driver.sit(*seats)
    driver.wait(0.5)
    driver.events.clear()
    return driver


def bet(driver, seat=1):
    return driver.table.seats[seat].bet


def at_turn(cards="5 9 6 8 2 2 2", rules="casino"):
    driver = dealt(rules, cards, {1: (200, 10)})
    until_asked(driver, 1)
    return driver, driver.table.dealer


def test_two_presses_reach_the_table_with_seat_one():
    driver = machine()
    driver.tap(C.P2_FIRE)
    driver.tap(C.P2_FIRE)
    driver.step()
    assert seen(driver, Prompt) == [Prompt(1, Ask.BET)]
    assert chips(driver)[0] == 200


def test_how_to_play_chooses_standard_unless_the_rules_are_fixed():
    for settings, rules in (({}, "standard"), ({"game.rules": "private"}, "private")):
        driver = machine(settings)
        for control in (C.P1_FIRE, C.P1_RIGHT, C.P1_FIRE):
            driver.tap(control)
        assert driver.play_round(SensiblePlan())["rules"] == rules


def test_the_bet_steps_stops_at_its_limits_and_is_remembered():
    driver, bets = seated(1), []
    for control in (C.P1_DOWN, C.P1_UP, C.P1_RIGHT, C.P1_LEFT, C.P1_LEFT, *[C.P1_RIGHT] * 6):
        driver.tap(control)
        bets.append(bet(driver))
    assert bets == [1, 2, 5, 1, 1, 5, 10, 15, 20, 25, 25]
    driver = played("casino", "K 9 5 8", {1: (30, 20, "STAY")})
    driver.tap(C.P1_RIGHT)
    assert (chips(driver)[0], bet(driver)) == (10, 10)


def test_a_held_stick_repeats_and_a_diagonal_does_nothing():
    driver = seated(1)
    driver.press(C.P1_UP)
    driver.wait(1)
    driver.release(C.P1_UP)
    assert bet(driver) == 11
    for pair in ((C.P1_UP, C.P1_RIGHT), (C.P1_UP, C.P1_DOWN)):
        driver.step(*(Change(control, True) for control in pair))
        driver.wait(1)
        driver.release(pair[0])
        driver.release(pair[1])
        driver.wait(1)
    assert bet(driver) == 11


def test_a_turn_starts_on_stay_and_the_choice_stays_lit():
    driver, dealer = at_turn()
    assert dealer.lit is Action.STAY
    driver.tap(C.P1_LEFT)
    assert dealer.lit is Action.STAY
    driver.tap(C.P1_UP)
    driver.tap(C.P1_FIRE)
    until_asked(driver, 1)
    driver.tap(C.P1_RIGHT)
    assert dealer.lit is Action.HIT


def test_stay_can_be_lit_while_the_hit_is_still_being_dealt():
    driver, dealer = at_turn()
    for control in (C.P1_UP, C.P1_FIRE, C.P1_DOWN):
        driver.tap(control)
    until_asked(driver, 1)
    assert dealer.lit is Action.STAY


def test_each_split_hand_starts_on_stay():
    driver, dealer = at_turn("8 9 8 8 K K 2", "standard")
    for controls in ((C.P1_LEFT, C.P1_FIRE), (C.P1_UP, C.P1_FIRE)):
        for control in controls:
            driver.tap(control)
        until_asked(driver, 1)
        assert dealer.lit is Action.STAY


def test_no_early_held_or_doubled_press_answers_a_prompt():
    driver = dealt("casino", "2 9 3 8 2 2 2", {1: (200, 10)})
    table = driver.table
    while not table.asked(table.seats[1]):
        driver.tap(C.P1_FIRE)
    player = table.dealer.round.players[0]
    driver.step(Change(C.P1_FIRE, True, early=True), Change(C.P1_FIRE, False))
    assert player.actions == []
    driver.tap(C.P1_UP)
    driver.step(*(Change(C.P1_FIRE, pressed) for pressed in (True, False, True)))
    driver.wait(5)
    assert player.actions == [Action.HIT]


def test_the_last_bet_clears_the_table():
    driver = seated(1, 2)
    driver.play_round(SensiblePlan())
    driver.wait(2)
    dealer, old = driver.table.dealer, driver.table.dealer.round
    driver.tap(C.P1_FIRE)
    driver.wait(2)
    assert dealer.round is old
    driver.tap(C.P2_FIRE)
    assert dealer.round is not old


def test_select_steps_through_the_setups_and_repeats_every_64_frames():
    driver, setups = seated(1), []
    for _ in range(7):
        driver.tap(C.SELECT)
        setups.append(in_play(driver))
    assert setups == [(2, 3), (2,), (3,), (1, 2, 3), (1, 2), (1, 3), (1,)]
    driver.press(C.SELECT)
    for setup in setups[:3]:
        assert in_play(driver) == setup
        driver.wait(63 / 60)
        assert in_play(driver) == setup
        driver.step()


def test_select_keeps_chips_and_cancels_bets():
    driver = played("casino", "K 9 5 8", {1: (200, 10, "STAY")})
    for _ in range(4):
        driver.tap(C.SELECT)
    assert (in_play(driver), chips(driver)) == ((1, 2, 3), [190, 200, 200])
    driver.step()
    driver.tap(C.P1_FIRE)
    driver.tap(C.SELECT)
    assert not any(seat.placed for seat in driver.table.seats)


@pytest.mark.parametrize("cards, start, end", [("K 9 5 8", 10, 0), ("K 9 Q 8", 995, 1005)])
def test_a_finished_seat_keeps_its_score_until_select(cards, start, end):
    driver = played("casino", cards, {1: (start, 10, "STAY")})
    driver.wait(30)
    assert (in_play(driver), chips(driver)[0]) == ((), end)
    for _ in range(4):
        driver.tap(C.SELECT)
    assert chips(driver) == [200, 200, 200]


@pytest.mark.parametrize("switch, seats, after", [(C.SELECT, (2, 3), 190), (C.RESET, (1,), 200)])
def test_select_and_reset_wait_for_the_round(switch, seats, after):
    driver, _ = at_turn()
    driver.tap(switch)
    driver.wait(1)
    assert in_play(driver) == (1,)
    driver.tap(C.P1_FIRE)
    driver.wait(3)
    assert seen(driver, RoundPlayed)[0].record["result"]["seats"][0]["chips"] == 190
    assert (in_play(driver), chips(driver)[0]) == (seats, after)


def test_fire_at_an_empty_seat_joins_the_next_round():
    driver, _ = at_turn("K 9 6 8 K K 9 K K 8")
    driver.tap(C.P3_FIRE)
    first = driver.play_round(SensiblePlan())
    until_asked(driver, 3, Ask.BET)
    assert [seat["seat"] for seat in first["seats"]] == [1]
    assert in_play(driver) == (1, 3)


def shuffles_by_round(driver, count):
    for _ in range(count):
        driver.events.clear()
        cards = driver.play_round(SensiblePlan())["cards"]
        driver.table.seats[1].chips = 200
        yield cards, Cue.SHUFFLE in driver.events


def test_switch_a_shuffles_after_the_round_with_the_34th_card():
    since_shuffle = []
    for cards, shuffled in shuffles_by_round(seated(1), 60):
        since_shuffle += cards
        assert len(set(since_shuffle)) == len(since_shuffle)
        assert shuffled == (len(since_shuffle) >= 34)
        since_shuffle = [] if shuffled else since_shuffle


def test_standard_deals_every_deck_to_its_end_and_goes_on():
    rounds = list(shuffles_by_round(seated(1, game_rules="standard", game_decks=2), 30))
    cards = [card for dealt_, _ in rounds for card in dealt_]
    assert all(cards[:104].count(card) == 2 for card in cards)
    assert sum(shuffled for _, shuffled in rounds) == len(cards) // 104 == 1


def test_the_cartridges_pace_is_51_frames_a_card_and_the_default_three_times_quicker():
    for pace, gap in (("cartridge", 51), ("quick", 17)):
        driver = seated(1, game_pace=pace)
        driver.wait(1)
        driver.tap(C.P1_FIRE)
        frames = [n for n in range(1, 3 * gap + 1) if Cue.CARD in driver.step()]
        assert frames == [gap, 2 * gap, 3 * gap]


def test_an_absent_player_sits_out_and_is_not_waited_for_again():
    driver = seated(1, 2)
    table = driver.table
    driver.tap(C.P1_FIRE)
    driver.wait(19)
    assert not table.dealer.is_dealing and 0 < table.timeouts.seconds_to_answer() <= 1.1
    driver.wait(1.5)
    assert [seat["seat"] for seat in driver.play_round(SensiblePlan())["seats"]] == [1]
    until_asked(driver, 1, Ask.BET)
    driver.tap(C.P1_FIRE)
    assert table.dealer.is_dealing and chips(driver)[1] == 200
    driver.tap(C.P2_UP)
    assert table.seats[2].is_waited_for


def test_an_absent_player_stays_even_with_hit_lit():
    driver = dealt("casino", "K K 9 5 6 8", {1: (200, 5), 2: (200, 5)})
    until_asked(driver, 2)
    driver.tap(C.P2_UP)
    until_asked(driver, 1)
    assert driver.table.dealer.round.player(2).actions == [Action.STAY]


def test_a_deserted_round_is_played_out_then_the_table_closes():
    driver, _ = at_turn()
    driver.wait(118)
    assert not seen(driver, RoundPlayed)
    driver.wait(6)
    assert seen(driver, RoundPlayed) and isinstance(driver.machine.game.screen, Table)
    driver.wait(10)
    assert isinstance(driver.machine.game.screen, Attract) and chips(driver) == [190, 0, 0]


def test_nothing_times_out_while_the_tv_is_off():
    driver, dealer = at_turn()
    driver.step(messages=[Picture(False)])
    driver.wait(200)
    driver.step(messages=[Picture(True)])
    assert dealer.round.choices


def test_holding_reset_leaves_a_free_table():
    driver = seated(1)
    driver.press(C.RESET)
    driver.wait(3.2)
    assert isinstance(driver.machine.game.screen, Attract)


def test_attract_mode_plays_itself_in_silence():
    driver, pages = machine(frame_seconds=0.05), []
    for _ in range(62):
        driver.wait(1)
        screen = driver.machine.game.screen
        if screen.page not in pages[-1:]:
            pages.append(screen.page)
        if screen.demo:
            demo_rounds = screen.demo.table.rounds
    assert pages == [*AttractPage, AttractPage.TITLE]
    assert demo_rounds >= 2 and driver.events == []


def test_breaking_the_bank_asks_for_initials():
    driver = played("casino", "A 9 K 8", {2: (990, 25, "")})
    driver.wait(4)
    for control in (C.P2_UP, C.P2_FIRE, C.P2_DOWN, C.P2_DOWN, C.P2_DOWN, C.P2_FIRE, C.P2_FIRE):
        driver.tap(control)
    (run,) = driver.table.seats.best_runs
    assert (run.initials, run.chips, run.rounds) == ("B9A", 1027, 1)
    assert driver.table.seats[2].signing is None


def test_best_runs_rank_by_fewest_rounds_then_highest_stack():
    best, runs = (
        BestRuns(),
        [Run(1010, 30), Run(1000, 30), Run(1040, 50), Run(900, 99), Run(400, 2)],
    )
    assert all(best.enter(OPEN_ENDED, run) for run in reversed(runs))
    assert best[OPEN_ENDED] == runs


def test_one_stick_is_passed_around_three_seats():
    driver = machine({"controls.sticks": 1})
    stack(driver.table, "K K K 9 5 6 7 8 2")
    for control in (C.P1_FIRE, C.P1_UP, C.P1_UP, C.P1_FIRE):
        driver.tap(control)
    driver.wait(0.5)
    for control in (C.P1_FIRE, C.P1_UP, C.P1_FIRE, C.P1_RIGHT, C.P1_FIRE):
        driver.tap(control)
    for seat, controls in (
        (3, [C.P1_FIRE]),
        (2, [C.P1_UP, C.P1_FIRE]),
        (2, [C.P1_DOWN, C.P1_FIRE]),
    ):
        until_asked(driver, seat)
        for control in controls:
            driver.tap(control)
    until_asked(driver, 1)
    driver.tap(C.P1_FIRE)
    until(driver, lambda: seen(driver, RoundPlayed))
    assert chips(driver) == [200, 202, 195]
