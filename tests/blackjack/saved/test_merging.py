"""The game that a card has after a restore."""

import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.blackjack.autoplay import SensiblePlan
from cabinet.blackjack.game import Blackjack
from cabinet.blackjack.table.scores.best_runs import KEPT_LISTS, OPEN_ENDED, Contest, Run
from cabinet.frame.controls import Control as C
from tests.blackjack.saved.documents import opened, released, saved, with_waiting_stacks
from tests.blackjack.test_any_presses import GAMES, PLAYERS, SEEDS, mash
from tests.games import (
    COIN_OP,
    at_table,
    chips,
    follow_until,
    in_play,
    machine,
    paid_table,
    taps,
    waiting,
    walk_away,
    win_a_round,
)


def merged(on_card, in_backup, takes_games):
    """Merges the two, and checks what holds of every merge."""
    before = copy.deepcopy((on_card, in_backup))
    result = Blackjack.merged(on_card, in_backup, takes_games=takes_games)
    assert (on_card, in_backup) == before and Blackjack.is_intact(result, [])
    assert Blackjack.merged(result, in_backup, takes_games=False) == result
    return result


def with_runs(*runs, contest=OPEN_ENDED, rounds=0):
    driver = machine()
    driver.table.rounds = rounds
    for initials, score in runs:
        driver.table.seats.rankings.enter(contest, Run(score, 3, initials))
    return saved(driver)


def listed(document, contest=OPEN_ENDED):
    return [(run.initials, run.chips) for run in opened(document).table.seats.rankings[contest]]


def in_mid_round(*seats):
    driver = paid_table(len(seats), *seats)
    follow_until(driver, SensiblePlan(), lambda: driver.table.dealer.asked_seat)
    return saved(driver)


def left_waiting(*seats):
    driver = paid_table(len(seats), *seats)
    win_a_round(driver, 7)
    return saved(walk_away(driver))


@pytest.mark.parametrize("takes_games", [False, True])
def test_the_best_runs_of_both_are_kept_once_and_the_higher_count(takes_games):
    card = with_runs(("ONE", 500), ("---", 300), rounds=4)
    backup = with_runs(("TWO", 600), ("ONE", 500), ("---", 300), ("---", 300), rounds=9)
    result = merged(card, backup, takes_games)
    assert listed(result) == [("TWO", 600), ("ONE", 500), ("---", 300), ("---", 300)]
    assert result["rounds"] == merged(backup, card, takes_games)["rounds"] == 9
    assert merged(result, backup, takes_games) == result


def test_no_more_lists_are_kept_than_there_is_room_for():
    card = with_runs()
    for hands in range(3, 3 + KEPT_LISTS + 5):
        card = merged(card, with_runs(("ABC", 200), contest=Contest(hands, "casino")), False)
    assert len(card["other_lists"]) == KEPT_LISTS - 1 and listed(card, Contest(3, "casino"))


def test_a_run_that_was_signed_after_the_backup_is_listed_once():
    backup = with_waiting_stacks()
    driver = opened(backup)
    taps(driver, C.P1_UP, C.P1_FIRE, C.P1_FIRE, C.P1_FIRE)
    assert listed(merged(saved(driver), backup, False), Contest(3, "casino")) == [("BAA", 230)]


def test_either_may_be_missing():
    document = released(2)[0]
    assert merged(None, None, True) is None and Blackjack.paid_games_in(None) == 0
    assert merged(document, None, True) == merged(None, document, True) == document
    without = merged(None, document, False)
    assert (without["other_lists"], without["rounds"]) == (document["other_lists"], 4)
    assert Blackjack.paid_games_in(without) == 0 and opened(without).machine.game.is_idle


def test_a_card_with_no_stack_takes_the_backups_table_whole():
    backup = in_mid_round(1, 3)
    assert merged(with_runs(("ONE", 500)), backup, True)["table"] == backup["table"]


def test_the_cards_round_goes_on_and_the_backups_stacks_wait_where_there_is_room():
    card, backup = in_mid_round(1), left_waiting(1, 2)
    assert merged(card, backup, False)["table"] == card["table"]
    result = merged(card, backup, True)
    assert merged(result, backup, True) == result and Blackjack.paid_games_in(result) == 3
    driver = opened(result)
    assert waiting(driver) == {2: 207, 3: 207}
    played, unmerged = (each.play_round(SensiblePlan()) for each in (driver, opened(card)))
    assert played["result"] == unmerged["result"]
    taps(driver, C.P3_FIRE, C.P3_FIRE)
    assert in_play(driver) == (1, 3)


def test_those_that_do_not_fit_are_left_out_and_no_stack_on_the_card_makes_way():
    free = at_table(1)
    free.tap(C.P2_FIRE)
    win_a_round(free)
    result = merged(saved(free), in_mid_round(1, 2), True)
    assert (chips(opened(result)), Blackjack.paid_games_in(result)) == ([210, 210, 200], 1)
    assert waiting(opened(merged(left_waiting(3), saved(free), True))) == {3: 207}


@given(GAMES, SEEDS, st.booleans())
def test_any_two_games_merge_and_the_card_loses_nothing(settings, seed, takes_games):
    drivers = [machine(settings | COIN_OP, seed + each, 0.1) for each in range(2)]
    for each, driver in enumerate(drivers):
        list(mash(driver, seed + each, PLAYERS, 100 + seed % 200))
    card, backup = map(saved, drivers)
    result = merged(card, backup, takes_games)
    on_card, in_backup, after = map(Blackjack.paid_games_in, (card, backup, result))
    assert after == (min(on_card + in_backup, 3) if takes_games else on_card)
    for before, seat in zip(drivers[0].table.seats, opened(result).table.seats, strict=True):
        assert not before.has_stack or (seat.chips, seat.rounds) == (before.chips, before.rounds)
