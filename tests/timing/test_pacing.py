"""The loop's timing, on a fake clock."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.frame.controls import Control
from cabinet.timing.pacer import Lock, Pacer
from tests.games import stack
from tests.rig import FakeClock

RATES = (30, 50, 59.94, 60, 75, 120, 144)


class Loop:
    def __init__(self, hertz=None, reserve="auto", flip_cost=0.0002, works=None):
        self.works = works  # when the flip uses the CPU, as against the GPU or waiting
        self.clock, self.hertz, self.flip_cost = FakeClock(), hertz, flip_cost
        self.pacer = Pacer(self.clock, reserve)
        self.game_time, self.lead, self.random = 0.0, 0.0, Random(1)
        self.is_lively = False
        self.run(3)

    def frame(self, cost=0.0005):
        self.game_time += self.pacer.wait(is_lively=self.is_lively)
        polled = self.clock.time
        self.clock.advance(cost)
        self.pacer.drawn()
        self.clock.advance(self.flip_cost)
        if self.hertz:
            self.clock.wait_for_vblank(self.hertz)
        self.lead = self.clock.time - polled
        self.clock.advance(self.random.uniform(0, 0.0002))  # waking is never exact
        in_flip = self.clock.time - polled - cost
        self.clock.worked += {"always": in_flip, "at first": self.flip_cost, None: 0}[self.works]
        self.pacer.shown()

    def run(self, seconds, cost=0.0005):
        """Returns the frames drawn and missed."""
        end, frames, missed = self.clock.time + seconds, self.pacer.frames, self.pacer.missed
        while self.clock.time < end:
            self.frame(cost)
        return self.pacer.frames - frames, self.pacer.missed - missed


@pytest.mark.parametrize("hertz", RATES)
def test_it_follows_the_real_refresh_and_polls_late(hertz):
    loop = Loop(hertz)
    frames, missed = loop.run(20)
    assert loop.pacer.lock is Lock.VSYNC
    assert 1 / loop.pacer.period == pytest.approx(hertz, rel=0.002)
    assert (frames, missed) == (pytest.approx(20 * hertz, abs=1.5), 0)
    assert loop.lead < 0.002


@pytest.mark.parametrize("flip_cost", [0.0002, 0.005, 0.012])
def test_a_flip_that_does_not_wait_gets_absolute_deadlines(flip_cost):
    loop = Loop(flip_cost=flip_cost)
    assert loop.pacer.lock is Lock.DEADLINES
    assert loop.run(20) == (pytest.approx(1200, abs=1), 0)


@given(st.sampled_from([None, *RATES]), st.floats(0.15, 30))
def test_a_stall_is_not_raced_through(hertz, stall):
    loop = Loop(hertz)
    before = loop.game_time
    loop.frame(cost=stall)
    frames, _ = loop.run(1)
    assert frames <= (hertz or 60) + 2
    assert 1 <= loop.game_time - before <= 1.2


@given(st.floats(0.003, 0.5), st.integers(1, 5))
def test_the_reserve_grows_with_stalls_that_repeat_and_recovers_within_seconds(hiccup, frames):
    loop = Loop(60)
    usual = loop.pacer.reserve
    for _ in range(frames):
        loop.frame(cost=hiccup)
    assert loop.pacer.missed and (loop.pacer.reserve > usual + 0.0004) == (frames > 2)
    loop.run(5)
    assert loop.pacer.reserve < usual + 0.0002


@pytest.mark.parametrize("cost, flip_cost", [(0.006, 0.0002), (0.002, 0.004)])
def test_the_reserve_adapts_to_a_slow_machine(cost, flip_cost):
    loop = Loop(60, flip_cost=flip_cost)
    loop.run(20, cost)
    frames, missed = loop.run(60, cost)
    assert missed / frames < 0.005
    assert loop.pacer.reserve < cost + flip_cost + 0.003


def test_the_first_press_after_an_idle_spell_makes_its_frame():
    loop = Loop(60)
    loop.is_lively = True
    loop.run(5, cost=0.004)
    loop.is_lively = False
    loop.run(60, cost=0.0001)
    assert loop.run(0.1, cost=0.004)[1] == 0


@pytest.mark.parametrize("spins, most", [(False, 0.006), (True, 0.002)])
def test_the_flips_own_work_is_reserved_for_but_not_its_spinning(spins, most):
    loop = Loop(60, flip_cost=0.0002 if spins else 0.004, works="always" if spins else "at first")
    assert loop.run(30)[1] == 0 and loop.pacer.reserve < most


@pytest.mark.parametrize("setting, lead", [(4, 0.004), ("off", 1 / 60)])
def test_a_setting_fixes_the_reserve_or_turns_it_off(setting, lead):
    assert Loop(60, setting).lead == pytest.approx(lead, abs=0.0003)


@pytest.mark.parametrize("before, after", [(60, 144), (144, 50), (60, None), (None, 50)])
def test_a_display_that_changes_is_measured_again(before, after):
    loop = Loop(before)
    loop.hertz = after
    loop.run(40)
    assert loop.pacer.lock is (Lock.VSYNC if after else Lock.DEADLINES)
    assert loop.run(10) == (pytest.approx(10 * (after or 60), abs=1.5), 0)


@pytest.mark.parametrize("hertz", RATES)
def test_the_whole_game_runs_at_the_same_speed_at_every_rate(rig, hertz):
    game = rig('[game]\npace = "cartridge"', hertz=hertz)
    stack(game.table, "K 9 5 8")
    game.sit()
    game.wait(1.5)
    game.pin(Control.P1_FIRE).drive_low()
    start = game.clock.time
    game.until(lambda: game.table.dealer.round and game.table.dealer.round.choices)
    # Four cards, 51 sixtieths of a second apart, after a frame or two to save the bet.
    assert 0 <= game.clock.time - start - 4 * 51 / 60 <= 4 / hertz


def test_inputs_are_polled_once_a_frame_and_nothing_is_seen_between(rig):
    game = rig()
    polls, flips, screen = (
        game.cabinet.work.polls,
        game.parts.pacer.frames,
        game.machine.game.screen,
    )
    game.pin(Control.P1_FIRE).drive_low()
    game.clock.advance(0.5)
    assert game.machine.game.screen is screen and not game.presses()
    game.frame()
    assert game.machine.game.screen is not screen
    assert game.logged("press")[0]["frame"] == polls + 1
    game.wait(1)
    assert game.cabinet.work.polls - polls == game.parts.pacer.frames - flips


def test_a_dozing_loop_answers_in_the_next_frame_and_keeps_time(rig):
    game, steps = rig("[timeouts]\ntable = 30"), []
    game.sit()
    game.wait(3)
    step, polls = game.machine.step, game.cabinet.work.polls
    game.machine.step = lambda inputs: steps.append(inputs) or step(inputs)
    game.wait(5)
    assert len(steps) < (game.cabinet.work.polls - polls) / 4
    game.pin(Control.P1_UP).drive_low()
    game.frame()
    assert game.table.seats[1].bet == 2
    game.set(Control.P1_UP, False)
    game.wait(29.8)
    assert game.table.is_open
    game.wait(0.3)
    assert not game.table.is_open


def test_the_overlay_shows_the_timing(rig):
    game = rig("[display]\noverlay = true", hertz=50)
    game.wait(2)
    assert game.cabinet.work.overlay.startswith("VSYNC 50.00HZ COST 0.0 RESERVE")
