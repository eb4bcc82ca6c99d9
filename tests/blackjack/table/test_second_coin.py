"""The score to beat, tonight's list, and the tally among friends."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.blackjack.table.scores.best_runs import Contest, Run
from cabinet.blackjack.table.scores.targets import Reach, reach
from cabinet.blackjack.views import finish_words
from cabinet.blackjack.views.snapshots import seat_snapshot, standing
from cabinet.frame.controls import Control as C
from cabinet.frame.inputs import Picture
from cabinet.language.languages import ENGLISH
from tests.games import (
    Plays,
    at_table,
    deal_next,
    idle,
    in_play,
    machine,
    open_menu_item,
    paid_table,
    restarted,
    sign_all,
    taps,
    until,
    walk_away,
    win_a_round,
    words,
)

FIVE_HANDS = Contest(5, "casino")


def with_high_scores(driver, *scores):
    for score in scores:
        driver.table.seats.rankings.enter(FIVE_HANDS, Run(score, 5, "OLD"))
    return driver


def play(driver, *results, bet=10):
    """Each seat in play wins (W) or loses (L) a round, from left to right."""
    shoe = driver.table.dealer.shoe
    deal_next(driver.table, "10 8", *({"W": "K Q", "L": "K 7"}[each] for each in results))
    driver.play_round(Plays(bet))
    driver.table.dealer.shoe = shoe


def winners(driver):
    table = driver.table
    finishes = {
        s: seat_snapshot(ENGLISH, table, s, None, "", None).finish
        for s in table.seats
        if s.finished
    }
    verdicts = {s.number: finish_words.verdict(each, s.chips) for s, each in finishes.items()}
    return [seat for seat, each in verdicts.items() if each is finish_words.Verdict.WINNER]


def test_the_seat_shows_the_next_score_up_and_then_the_bet_that_beats_it():
    driver, shown = with_high_scores(paid_table(1, 1), 400, 250, 210, 100), []
    for _ in range(5):
        driver.wait(2)
        lines = words(driver)
        shown.append([text for text in lines if "BEAT" in text or "X" in text])
        play(driver, "W")
    assert shown == [
        ["SCORE TO BEAT: 210"],
        ["SCORE TO BEAT: 210"],  # an equal score ranks behind
        ["BET 16 X2", "TO BEAT 250", "SCORE TO BEAT: 250"],
        ["TO BEAT 250", "SCORE TO BEAT: 250"],
        ["TO BEAT 250", "SCORE TO BEAT: 250"],
    ]
    assert "BET 11" in lines
    driver.wait(3)
    assert {"LEVEL WITH 250", "3RD EVER"} <= set(words(driver))


@given(st.integers(1, 999), st.integers(0, 200), st.integers(1, 3))
def test_a_suggested_bet_is_allowed_and_is_the_least_that_gets_there(chips, behind, hands):
    ways = [
        Reach(chips + behind, bet, wins, times == 2)
        for times, wins, bet in itertools.product((1, 2), range(1, hands + 1), range(1, 26))
        if bet * times <= chips and bet * times * wins > behind
    ]
    assert reach(chips, chips + behind, hands) == next(iter(ways), None)


def an_ordinary_match():
    driver = with_high_scores(paid_table(2, 1), *range(300, 380, 10))
    for result in "WLWLW":
        play(driver, result)
    driver.wait(3)
    return driver


def test_an_ordinary_player_tops_tonight_and_hears_how_near_it_was():
    driver = an_ordinary_match()
    assert {"1ST TONIGHT", "90 SHORT OF 300"} <= set(words(driver))
    sign_all(driver)
    driver.tap(C.P1_FIRE)
    assert "SCORE TO BEAT: 210" in words(driver)
    assert not restarted(driver).table.seats.tonight[FIVE_HANDS]


@pytest.mark.parametrize("is_tv_on", [True, False])
@pytest.mark.parametrize("hours, is_kept", [(3.9, True), (4.1, False)])
def test_tonight_ends_after_hours_with_nobody_playing(hours, is_kept, is_tv_on):
    driver = walk_away(an_ordinary_match())
    driver.step(messages=[Picture(is_tv_on)])
    idle(driver, hours * 3600)
    driver.step(messages=[Picture(True)])
    assert bool(driver.table.seats.tonight[FIVE_HANDS]) == is_kept


def test_the_operator_can_remove_a_name_that_is_only_in_tonights_list():
    driver = an_ordinary_match()
    driver.tap(C.SERVICE)
    open_menu_item(driver, "REMOVE A BEST RUN")
    taps(driver, *[C.P1_DOWN] * 8, C.P1_RIGHT, C.P1_RIGHT)
    seats = driver.table.seats
    assert (len(seats.rankings[FIVE_HANDS]), len(seats.tonight[FIVE_HANDS])) == (8, 0)


def test_attract_mode_shows_every_list_that_can_be_played_for():
    driver = machine({"game.hands": 5}, frame_seconds=0.5)
    rankings = driver.table.seats.rankings
    for contest, name in (
        (Contest(5, "standard"), "STD"),
        (Contest(5, "private"), "PRV"),
        (Contest(9, "casino"), "NOT"),
    ):
        rankings.enter(contest, Run(250, 5, name))
    driver.table.seats.tonight.enter(Contest(5, "standard"), Run(190, 5, "NEW"))
    shown = set()
    for _ in range(80):
        driver.wait(1)
        shown |= set(words(driver))
    assert {"1 STD", "1 PRV", "1 NEW"} <= shown and not {"1 NOT", "NONE YET"} & shown


def test_friends_keep_a_tally_while_they_stay():
    driver = paid_table(8, 1, 2, settings={"game.hands": 3})
    for results in ("WL", "WL", "LW", "WW"):
        for _ in range(3):
            play(driver, *results)
        sign_all(driver)
        taps(driver, C.P1_FIRE, C.P2_FIRE)
    assert [text for text in words(driver) if "WON" in text] == ["MATCHES WON: 2", "MATCHES WON: 1"]
    walk_away(driver)
    assert driver.table.seats.rivals.wins
    idle(driver, 180)
    assert not driver.table.seats.rivals.wins


def test_two_friends_one_hand_out_of_step_have_one_winner_each_time():
    driver = paid_table(4, 1)
    play(driver, "W")
    driver.tap(C.P2_FIRE)
    for _ in range(4):
        play(driver, "W", "L")
    sign_all(driver)
    driver.tap(C.P1_FIRE)
    play(driver, "L", "L")  # seat 1 had 250, and seat 2 ends on 150
    assert winners(driver) == []
    sign_all(driver)
    driver.tap(C.P2_FIRE)
    for results in ("LL", "LL", "WW", "WW"):
        play(driver, *results)
    play(driver, "W")  # seat 1 has 190, which beats seat 2's first score but not its second
    assert (winners(driver), driver.table.seats.rivals.wins) == ([2], {1: 1, 2: 1})


def test_a_stranger_who_comes_near_the_end_holds_up_no_verdict():
    driver = paid_table(3, 1, 2)
    for _ in range(4):
        play(driver, "W", "L")
    driver.tap(C.P3_FIRE)
    play(driver, "W", "L", "W")
    assert (winners(driver), in_play(driver)) == ([1], (3,))


def test_scores_to_beat_change_no_card():
    plain, listed = at_table(1, hands=5), with_high_scores(at_table(1, hands=5), 230, 205)
    for _ in range(4):
        assert plain.play_round(Plays()) == listed.play_round(Plays())
    win_a_round(listed)
    until(listed, lambda: listed.table.seats[1].signing)


def test_of_two_friends_above_every_listed_score_only_the_leader_is_on_top():
    driver = with_high_scores(paid_table(2, 1, 2), 150)
    play(driver, "W", "L")
    table = driver.table
    assert [standing(table, table.seats[seat]).is_on_top for seat in (1, 2)] == [True, False]
