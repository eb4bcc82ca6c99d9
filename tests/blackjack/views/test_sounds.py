"""What can be told with one's back to the screen, and what the cartridge sounded like."""

import itertools
import math
from array import array

import pytest

from cabinet.blackjack.sounds import Cue
from cabinet.blackjack.views.looks import LOOKS
from cabinet.devices.audio.speaker import RATE, synthesise
from cabinet.frame.controls import Control as C
from tests.games import Plays, at_table, deal_next, seen, until_asked

TELLING = (Cue.WIN, Cue.LOSS, Cue.TIE, Cue.TURN, Cue.COUNTDOWN)


def samples_of(cue, look="modern", speed=3):
    return array("h", synthesise(LOOKS[look].tunes(speed)[cue]))


def hertz_of(samples):
    falls = [n for n, pair in enumerate(itertools.pairwise(samples)) if pair[0] > 0 > pair[1]]
    return (len(falls) - 1) * RATE / (falls[-1] - falls[0])


def contour(samples):
    """Returns the ways that the pitch goes, as heard in the samples, without repeats."""
    notes = [list(run) for is_sound, run in itertools.groupby(samples, bool) if is_sound]
    semitones = [12 * math.log2(b / a) for a, b in itertools.pairwise(map(hertz_of, notes))]
    ways = ("up" if step > 1 else "down" if step < -1 else "level" for step in semitones)
    return [way for way, _ in itertools.groupby(ways)]


def share_above(samples, hertz):
    """Returns the share of the energy that is left once every lower frequency is taken out."""
    # By Parseval's theorem. Means of 20 samples lose nothing that matters below 200 Hz.
    means = [sum(samples[n : n + 20]) for n in range(0, len(samples), 20)]
    low = 0.0
    for cycles in range(int(hertz * len(samples) / RATE) + 1):
        turn = -2j * math.pi * cycles / len(means)
        size = abs(sum(each * math.e ** (turn * n) for n, each in enumerate(means)))
        low += size**2 / len(samples) * (2 if cycles else 1)
    return 1 - low / sum(each**2 for each in samples)


def test_the_five_sounds_differ_in_pitch_contour():
    assert [contour(samples_of(cue)) for cue in TELLING] == [
        ["up"],
        ["down"],
        ["level"],
        ["up", "down"],
        ["down", "up"],
    ]


def test_any_other_win_ends_going_up_and_a_bust_falls():
    for cue in (Cue.BLACK_JACK, Cue.DOUBLE_WIN, Cue.DEALER_BUST, Cue.STREAK):
        assert contour(samples_of(cue))[-1] == "up"
    assert contour(samples_of(Cue.BUST)) == ["down"]


@pytest.mark.parametrize("cue", [*TELLING, Cue.BLACK_JACK, Cue.BUST])
def test_a_small_speaker_gives_nearly_all_of_each(cue):
    assert share_above(samples_of(cue), 200) > 0.95


def test_but_it_would_lose_the_cartridges_bust():
    assert share_above(samples_of(Cue.BUST, "cartridge"), 200) < 0.3


def told(driver):
    return [cue for cue in seen(driver, Cue) if cue in (*TELLING, Cue.BUST, Cue.BLACK_JACK)]


@pytest.mark.parametrize(
    "hands, moves, heard",
    [
        (["K Q"], "", [Cue.TURN, Cue.WIN]),
        (["K 7"], "", [Cue.TURN, Cue.LOSS]),
        (["K 8"], "", [Cue.TURN, Cue.TIE]),
        (["A K"], "", [Cue.BLACK_JACK]),
        (["K 2"], "HIT HIT", [Cue.TURN, Cue.BUST]),
        (["K 7", "K Q", "K 7"], "", [*[Cue.TURN] * 3, Cue.LOSS, Cue.WIN]),
    ],
)
def test_each_turn_and_result_is_heard_once(hands, moves, heard):
    driver = at_table(*range(1, len(hands) + 1))
    deal_next(driver.table, "10 8", *hands, draws="2 K")
    driver.play_round(Plays(10, moves))
    driver.wait(2)
    assert told(driver) == heard


def test_the_last_five_seconds_of_a_countdown_tick():
    driver = at_table(1, 2)
    deal_next(driver.table, "10 8", "K Q")
    driver.tap(C.P1_FIRE)
    driver.wait(14.9)
    assert not told(driver)
    until_asked(driver, 1)
    assert told(driver) == [*[Cue.COUNTDOWN] * 5, Cue.TURN]
    driver.wait(120)
    assert told(driver).count(Cue.COUNTDOWN) >= 10


@pytest.mark.parametrize(
    "cue, frames, hertz",
    [
        (Cue.BLACK_JACK, (0, 16), 349),
        (Cue.BLACK_JACK, (16, 32), 523),
        (Cue.BUST, (0, 77), 84),
        (Cue.BUST, (77, 108), 21),
    ],
)
def test_the_cartridges_pitches(cue, frames, hertz):
    samples = samples_of(cue, "cartridge", speed=1)
    assert len(samples) == 108 * RATE // 60
    part = samples[frames[0] * RATE // 60 : frames[1] * RATE // 60]
    assert hertz_of(part) == pytest.approx(hertz, rel=0.015)


def test_the_cartridge_is_silent_where_it_was():
    assert not {Cue.WIN, Cue.LOSS, Cue.TIE, Cue.TURN, Cue.CHOICE} & set(LOOKS["cartridge"].tunes(1))
