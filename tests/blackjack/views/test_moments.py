"""Each moment is seen and heard, holds nothing up, and does not flash."""

import pygame
import pytest

from cabinet.blackjack.events import Prompt
from cabinet.blackjack.sounds import Cue
from cabinet.blackjack.table.moments import MomentKind, Moments
from cabinet.graphics.geometry import fit
from cabinet.graphics.painter import Painter
from cabinet.settings.sections import DisplaySettings
from tests.games import Plays, at_table, deal_next, machine
from tests.tools.screens.pictures import photograph

# The dealer's cards, the seat's, the draws, its moves, and how the seat stands before.
CASES = {
    MomentKind.BLACK_JACK: (Cue.BLACK_JACK, "9 9", "A K", "", "", {}),
    MomentKind.BUST: (Cue.BUST, "9 9", "Q 6", "J J J", "HIT", {}),
    MomentKind.DOUBLE_WIN: (Cue.DOUBLE_WIN, "9 9", "5 6", "J J J", "DBLE", {}),
    MomentKind.STREAK: (Cue.STREAK, "9 9", "Q Q", "", "", {"streak": 2}),
    MomentKind.DEALER_BUST: (Cue.DEALER_BUST, "6 Q", "Q Q", "J", "", {}),
    MomentKind.DEALER_BLACK_JACK: (Cue.BUST, "A K", "Q Q", "", "", {}),
    MomentKind.BANK: (Cue.BANK, "9 9", "Q Q", "", "", {"chips": 990}),
    MomentKind.FINISH: (Cue.FINISH, "9 9", "Q Q", "", "", {"hands": 3, "rounds": 2}),
}


def frames_of(kind, seats=(1,), seconds=4.5):
    """Yields the driver after each frame of the round, and of the time that follows it."""
    _, dealer, hand, draws, moves, before = CASES[kind]
    driver = at_table(*seats)
    for seat in seats:
        vars(driver.table.seats[seat]).update(before)
    deal_next(driver.table, dealer, *[hand] * len(seats), draws=draws)
    while not driver.table.rounds:
        driver.follow(Plays(25, moves))
        yield driver
    for _ in range(round(seconds * 60)):
        driver.step()
        yield driver


def pixels(driver):
    return pygame.image.tobytes(photograph(driver.machine, (320, 240)), "RGB")


@pytest.mark.parametrize("kind", CASES)
def test_it_is_seen_and_heard_and_ends(kind):
    kinds, is_seen = set(), False
    for driver in frames_of(kind):
        moments = driver.table.moments
        kinds |= {moment.kind for moment in moments.all}
        if not is_seen and any(each.kind is kind and (each.age or 0) > 0.2 for each in moments.all):
            shown, kept = pixels(driver), moments.all
            moments.all = [each for each in kept if each.kind is not kind]
            is_seen, moments.all = pixels(driver) != shown, kept
    assert kinds == {kind, MomentKind.CHIPS} and is_seen and not moments.all
    assert driver.events.count(CASES[kind][0]) == 1


@pytest.mark.parametrize("kind", CASES)
def test_no_prompt_waits_for_it(kind, monkeypatch):
    def prompts():
        frames = frames_of(kind, (1, 2, 3), 2)
        return [sum(isinstance(event, Prompt) for event in each.events) for each in frames]

    with_moments = prompts()
    monkeypatch.setattr(Moments, "watch", lambda self, round_: None)
    assert prompts() == with_moments


def most_flashes(machines):
    """Returns the most flashes (by a tenth of white) in a second, in any ninth of the picture."""
    geometry = fit((320, 240), DisplaySettings())
    surface = pygame.Surface(geometry.surface, 0, 32)
    painter, ninths = Painter(surface, geometry), [[] for _ in range(9)]
    for shown in machines:
        scene = painter.new_scene()
        shown.draw(scene)
        painter.paint(scene)
        small = pygame.transform.smoothscale(surface, (3, 3))
        for index, levels in enumerate(ninths):
            red, green, blue, _ = small.get_at(divmod(index, 3))
            levels.append((0.2126 * red + 0.7152 * green + 0.0722 * blue) / 255)
    most = 0
    for levels in ninths:
        low = high = levels[0]
        swings, way = [], 0
        for frame, level in enumerate(levels):
            low, high = min(low, level), max(high, level)
            if (way <= 0 and level - low >= 0.1) or (way >= 0 and high - level >= 0.1):
                way, low, high = 1 if level > low else -1, level, level
                swings.append(frame)
                most = max(most, sum(frame - swing < 60 for swing in swings))
    return most / 2


@pytest.mark.parametrize("kind", CASES)
@pytest.mark.parametrize("seats", [(2,), (1, 2, 3)])
def test_it_flashes_no_more_than_three_times_a_second(kind, seats):
    assert most_flashes(driver.machine for driver in frames_of(kind, seats, 2.5)) <= 3


def test_nor_does_the_title_and_a_strobe_would_be_caught():
    def title():
        driver = machine()
        for _ in range(120):
            driver.step()
            yield driver.machine

    assert most_flashes(title()) <= 3
    assert most_flashes(([machine().machine] * 7 + [at_table(2).machine] * 7) * 5) > 3


@pytest.mark.parametrize("is_on, tunes", [(False, 0), (True, 1)])
def test_attract_mode_calls_out_only_if_the_operator_wants(is_on, tunes):
    driver = machine({"game.attract_sound": is_on}, frame_seconds=0.25)
    driver.wait(400)
    assert driver.events.count(Cue.ATTRACT) == tunes
