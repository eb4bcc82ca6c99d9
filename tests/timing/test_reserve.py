"""The reserve, against a GPU whose time cannot be seen and a processor that is slow."""

import math
from random import Random

import pytest

from cabinet.blackjack.autoplay import SensiblePlan, next_control
from cabinet.frame.controls import Control as C
from tests.games import Plays, deal_next
from tests.timing.test_pacing import Loop

COST = 0.0005


def in_hand(loop):
    return loop.pacer.reserve - COST - loop.flip_cost


@pytest.mark.parametrize("need", [1, 2, 3.3, 5, 7.5, 10, 13])
def test_it_settles_on_what_the_gpu_needs_and_keeps_the_lesson(need):
    loop = Loop(60, flip_cost=need / 1000)
    loop.run(57)
    misses = []
    for second in range(600):
        misses += [second] * loop.run(1)[1]
        assert in_hand(loop) <= 0.002
    assert all(later - earlier > 60 for earlier, later in zip(misses, misses[1:], strict=False))


@pytest.mark.parametrize("need", [1, 5, 10])
def test_it_settles_on_a_gpu_that_varies_under_a_game_that_comes_and_goes(need):
    loop, random, missed = Loop(60), Random(need), []
    for frame in range(11 * 3600):
        is_lively = frame // 900 % 2
        loop.is_lively = bool(is_lively)
        loop.flip_cost = (need - random.uniform(0, 0.8)) / 1000
        loop.frame(0.002 if is_lively else 0.0003)
        missed.append(loop.pacer.missed)
    assert missed[-1] - missed[3600] <= 10 and loop.pacer.reserve <= 0.002 + need / 1000 + 0.002


@pytest.mark.parametrize("settled_for", [60, 200, 500])
@pytest.mark.parametrize("need", [0.2, 1, 6])
def test_when_the_need_falls_it_follows_within_three_minutes(settled_for, need):
    loop = Loop(60, flip_cost=0.010)
    loop.run(settled_for)
    loop.flip_cost = need / 1000
    assert loop.run(180)[1] <= 2 and in_hand(loop) <= 0.002


@pytest.mark.parametrize("frames, recovers_in", [(1, 0.1), (8, 100)])
def test_a_hiccup_in_the_flip_costs_no_latency_for_good(frames, recovers_in):
    loop = Loop(60)
    usual, loop.flip_cost = loop.pacer.reserve, 0.02
    for _ in range(frames):
        loop.frame()
    loop.flip_cost = 0.0002
    loop.run(recovers_in)
    assert loop.pacer.reserve < usual + 0.0003


def test_a_three_seat_game_ten_times_slower_holds_60_hz(rig):
    """Frames take ten times the mean and p99 of the first release, which were the higher."""
    game, random = rig("[timeouts]\ntable = 0"), Random(1)
    mean, p99, draw = 0.0036, 0.0104, game.cabinet.work.draw
    spread = 2.326 - math.sqrt(2.326**2 - 2 * math.log(p99 / mean))

    def slow_draw():
        game.clock.advance(random.lognormvariate(math.log(mean) - spread**2 / 2, spread))
        return draw()

    game.cabinet.work.draw = slow_draw
    game.sit()
    game.tap(C.P2_FIRE, C.P3_FIRE)
    pacer, start = game.parts.pacer, game.clock.time
    frames, missed = pacer.frames, pacer.missed
    while game.clock.time < start + 180:
        control = next_control(game.table, SensiblePlan())
        game.tap(control) if control else game.frame()
        game.wait(random.choice((0, 0, 0, 0.5)))
    frames, missed = pacer.frames - frames, pacer.missed - missed
    assert game.table.rounds > 15 and frames + missed == pytest.approx(180 * 60, rel=0.005)
    assert missed / (frames + missed) < 0.005


def test_a_costly_celebration_misses_no_frame_and_leaves_the_reserve_as_it_was(rig):
    game = rig("")
    game.sit()
    seat, pacer, draw = game.table.seats[1], game.parts.pacer, game.cabinet.work.draw

    def slow_draw():
        game.clock.advance(0.012 if seat.finished and game.table.moments.all else 0.0005)
        return draw()

    game.cabinet.work.draw = slow_draw
    game.wait(5)
    seat.chips, missed, reserve = 999, pacer.missed, pacer.reserve
    deal_next(game.table, "10 8", "K Q")
    game.play_round(Plays())
    assert seat.chips > 1000 and game.table.moments.all
    assert pacer.missed == missed and pacer.reserve < reserve + 0.001


def test_a_player_who_is_asked_during_anothers_celebration_is_answered_as_quickly_as_ever(rig):
    game = rig("")
    game.sit()
    game.tap(C.P2_FIRE)
    game.table.seats[1].chips = 999
    deal_next(game.table, "10 8", "K Q", "K Q")
    game.play_round(Plays())
    assert game.machine.game.is_celebrating and game.machine.game.seats_asked == {2}
    assert game.parts.pacer.timing(()).lead < 0.004
