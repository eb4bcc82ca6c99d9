"""Anything may be pressed at any time."""

import inspect
import json
from collections import Counter
from dataclasses import is_dataclass
from enum import Enum
from random import Random
from unittest.mock import patch

import hypothesis
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.blackjack.autoplay import SensiblePlan
from cabinet.blackjack.events import RoundPlayed
from cabinet.blackjack.game import Blackjack
from cabinet.blackjack.replay import replay
from cabinet.blackjack.rules.cards import DECK
from cabinet.blackjack.rules.recorded import parse_round
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views.looks import LOOKS
from cabinet.coins.books import Count
from cabinet.frame.controls import SEATS, Control, Move, stick
from cabinet.frame.events import Noted, Save
from cabinet.frame.inputs import Knob, Money, Saved
from cabinet.graphics import scene
from cabinet.language.languages import LANGUAGES
from cabinet.machine.machine import Machine
from cabinet.service.books.count_page import COUNTING_SECONDS
from tests.games import (
    COIN_OP,
    chips,
    follow_until,
    in_look,
    machine,
    paid_table,
    seen,
    text_of,
    walk_away,
)
from tests.layouts import STAGES, faults_in
from tests.sweeps import sized

FIRES = [stick(seat, Move.FIRE) for seat in SEATS]
GAMES = st.fixed_dictionaries(
    {
        "game.rules": st.sampled_from(["switch", "standard"]),
        "game.hands": st.sampled_from([0, 3, 5]),
        "game.coach": st.sampled_from(["off", "hint", "grade"]),
        "game.insurance": st.booleans(),
        "game.surrender": st.booleans(),
        "game.decks": st.integers(1, 2),
        "game.double_after_split": st.booleans(),
        "game.split_aces_one_card": st.booleans(),
        "controls.sticks": st.integers(1, 3),
        "timeouts.table": st.sampled_from([10, 120]),
        "timeouts.player": st.just(10),
        "display.look": st.sampled_from(list(LOOKS)),
    }
)
EVERY_OPTION = {
    "game.rules": "standard",
    "game.hands": 3,
    "game.coach": "grade",
    "game.insurance": True,
    "game.surrender": True,
    "game.attract_sound": True,
    "game.double_after_split": True,
    "timeouts.player": 10,
}
GAMES |= st.sampled_from([EVERY_OPTION, EVERY_OPTION | {"game.hands": 0, "game.coach": "hint"}])
SEEDS = st.integers(0, 2**32)
SOME_GAMES = hypothesis.settings(max_examples=sized(short=10, long=40))

pytestmark = pytest.mark.sweep


def mash(driver, seed, controls, frames=900):
    """Yields each frame's events."""
    random, held = Random(seed), set()
    for _ in range(frames):
        roll, control = random.random(), random.choice(controls)
        if roll < 0.35:
            yield driver.tap(random.choice(FIRES))
        elif roll < 0.55:
            yield driver.tap(control)
        elif roll < 0.60:
            held ^= {control}
            yield (driver.press if control in held else driver.release)(control)
        elif roll < 0.62:
            yield driver.step(
                messages=[Knob(random.choice(SEATS), random.choice([None, roll - 0.6, 1]))]
            )
        elif roll < 0.64:
            seat = random.choice(SEATS)
            left = stick(seat, Move.LEFT)
            yield driver.press(left)
            for _ in range(14):
                yield driver.step()
            yield driver.release(left)
            yield driver.tap(stick(seat, random.choice([Move.LEFT, Move.RIGHT, Move.DOWN])))
            held -= {left}
        elif roll < 0.643:
            for _ in range(130):
                yield driver.step()
        elif roll < 0.648:  # long enough for a table that closes soonest to leave stacks waiting
            for _ in range(260):
                yield driver.step()
        else:
            yield driver.step()
    for control in held:
        yield driver.release(control)


def near_the_ends(driver, random):
    """So that seats often go broke or break the bank."""
    table = driver.table
    for seat in table.seats:
        if seat.in_play and seat.chips == 200 and not (table.dealer.is_dealing or seat.placed):
            seat.chips = random.choice([25, 30, 985])


def cards_on_table(table):
    round_ = table.dealer.round
    hands = [hand.cards for player in round_.players for hand in player.hands] if round_ else []
    return Counter(card for cards in (*hands, round_.dealer if round_ else []) for card in cards)


def is_immutable(value):
    if isinstance(value, tuple):
        return all(map(is_immutable, value))
    if is_dataclass(value):
        return value.__dataclass_params__.frozen and is_immutable(tuple(vars(value).values()))
    return value is None or isinstance(value, int | float | str | Enum)


def checked_show(self, view, *values):
    """A view's values are its cache key, which holds only if it can see nothing else change."""
    assert is_immutable(values) and view.__closure__ is None and not inspect.ismethod(view), view
    view(self, *values)


PLAYERS = [control for control in Control if control is not Control.SERVICE]


@SOME_GAMES
@given(GAMES, SEEDS, st.booleans())
def test_chips_change_only_at_settlement_and_no_card_is_out_twice(settings, seed, console):
    driver, random = machine(settings, seed, 0.1), Random(seed)
    table, before, had, waited = driver.table, [0, 0, 0], [False] * 3, []
    controls = [c for c in PLAYERS if console or c not in (Control.SELECT, Control.RESET)]
    for events in mash(driver, seed, controls):
        settled = {}
        for event in events:
            if isinstance(event, RoundPlayed):
                record = event.record
                assert replay(parse_round(record)) == record["result"]
                assert all(seat["chips"] == before[seat["seat"] - 1] for seat in record["seats"])
                settled = {seat["seat"]: seat["chips"] for seat in record["result"]["seats"]}
        for seat, was, had_stack in zip(table.seats, before, had, strict=True):
            if seat.chips != settled.get(seat.number, was):
                # A run began or ended, which only these can bring about.
                assert seat.chips in (0, 200) and seat.rounds == 0
                was_as_new = was == 200 and not table.is_open
                assert console or not had_stack or seat.number in waited or was_as_new
            assert seat.rounds <= (seat.hands or seat.rounds)
        decks = len(table.dealer.shoe.cards) // 52
        assert Counter(table.dealer.shoe.cards) == Counter(DECK * decks)
        if table.dealer.is_dealing:
            assert max(cards_on_table(table).values(), default=0) <= decks
        near_the_ends(driver, random)
        before, had = chips(driver), [seat.has_stack for seat in table.seats]
        waited = [seat.number for seat in table.seats if seat.resume_prompt]


@pytest.mark.parametrize("look", LOOKS)
@hypothesis.settings(max_examples=sized(short=4, long=20))
@given(GAMES, SEEDS, st.booleans(), st.sampled_from([216, 384, 512]))
def test_there_is_always_a_picture_and_a_way_on(look, settings, seed, coin_op, height):
    driver = machine(settings | {"display.look": look} | (COIN_OP if coin_op else {}), seed, 0.1)
    random = Random(seed)
    for _ in mash(driver, seed, [*PLAYERS * 4, Control.SERVICE], frames=400):
        near_the_ends(driver, random)
        cached, afresh = scene.Scene(0, 0, 288, height), scene.Scene(0, 0, 288, height)
        driver.machine.draw(cached, shows_keys=True)
        with patch.object(scene.Scene, "show", checked_show):
            driver.machine.draw(afresh, shows_keys=True)
        assert [area for _, area in cached.items] == [area for _, area in afresh.items] != []
    driver.wait(330)  # every menu times out
    if driver.machine.service:
        driver.wait(COUNTING_SECONDS)  # and so does a visit, in the end
    driver.table.knobs.clear()
    for control in (Control.COIN,) * 3 + (Control.P1_FIRE,) * 2:
        driver.tap(control)
        driver.wait(2)
    assert isinstance(driver.machine.game.screen, Table)
    for seat in driver.table.seats:
        if seat.resume_prompt:  # which has a shared stick until it is answered
            own = min(seat.number, driver.machine.settings.controls.sticks)
            driver.tap(stick(own, Move.UP))
            driver.tap(stick(own, Move.FIRE))
    follow_until(driver, SensiblePlan(), lambda: driver.table.dealer.is_dealing)
    assert driver.play_round(SensiblePlan())["result"]


@hypothesis.settings(max_examples=sized(short=6, long=60), phases=[hypothesis.Phase.generate])
@given(GAMES, SEEDS, st.booleans())
def test_no_text_overlaps_whenever_the_table_is_still(settings, seed, coin_op):
    driver, random = machine(settings | (COIN_OP if coin_op else {}), seed, 0.1), Random(seed)
    table = driver.table
    for _ in mash(driver, seed, [*PLAYERS, Control.COIN]):
        near_the_ends(driver, random)
        is_still = not table.moments.all and table.dealer.step_age > 0.25
        if is_still and table.is_open and random.random() < 0.5:
            shown, stage = (
                in_look(driver.machine, random.choice(list(LOOKS)), random.choice(list(LANGUAGES))),
                random.choice(STAGES),
            )
            assert not list(faults_in(shown, stage, keys=random.random() < 0.5)), stage


@SOME_GAMES
@given(GAMES, SEEDS)
def test_the_same_seed_and_inputs_give_the_same_game_in_either_look(settings, seed):
    first, second = (machine(settings | {"display.look": look}, seed, 0.1) for look in LOOKS)
    assert list(mash(first, seed, PLAYERS, 400)) == list(mash(second, seed, PLAYERS, 400))
    assert first.machine.save() == second.machine.save()


@SOME_GAMES
@given(GAMES, SEEDS)
def test_no_stack_without_a_credit_and_no_paid_stack_taken(settings, seed):
    driver, random = machine(settings | COIN_OP, seed, 0.1, has_store=True), Random(seed)
    table, books, stacks = driver.table, Counter(), 0
    had, before, asked = [False] * 3, [0] * 3, [False] * 3
    controls = [c for c in PLAYERS if c is not Control.COIN] + [Control.SELECT, Control.RESET] * 2

    def account(events):
        nonlocal stacks, had, before, asked
        for save in (event for event in events if isinstance(event, Save)):
            books.update(save.counts)
        settled = any(isinstance(event, Save) and event.rounds for event in events)
        record = [text_of(event) for event in events if isinstance(event, Noted)]
        for seat, had_stack, was, was_asked in zip(table.seats, had, before, asked, strict=True):
            if any(f"ended at seat {seat.number}" in text for text in record):
                assert was_asked and had_stack  # only a new game there ends one so soon
                had_stack = False
            assert not (had_stack and seat.has_stack) or seat.chips == was or settled
            stacks += seat.has_stack and not had_stack
            assert seat.has_stack or not had_stack or seat.finished
            assert seat.waiting == (seat.has_stack and not seat.in_play)
            assert not seat.in_play or seat.paid
        assert stacks == books[Count.CREDITS_SPENT] <= books[Count.COIN_UNITS]
        assert driver.machine.cashier.credits == books[Count.COIN_UNITS] - stacks
        near_the_ends(driver, random)
        had, before = [seat.has_stack for seat in table.seats], chips(driver)
        asked = [bool(seat.resume_prompt) for seat in table.seats]
        assert driver.machine.game.paid_games == sum(had)

    for events in mash(driver, seed, controls, frames=600):
        account(events)
        saves = seen(driver, Save)[-1:]
        driver.events[:] = saves
        messages = [Saved(save.serial) for save in saves] + [Money((1,))] * (random.random() < 0.02)
        account(driver.step(messages=messages))


@SOME_GAMES
@given(GAMES, SEEDS)
def test_a_game_saved_at_any_moment_comes_back_the_same(settings, seed):
    driver = machine(settings, seed, 0.1)
    table = driver.table
    for frame, _ in enumerate(mash(driver, seed, PLAYERS, frames=400)):
        if frame % 5 == 0:
            documents = json.loads(json.dumps(driver.machine.save()))
            again = Machine(Blackjack, driver.machine.settings, Random(0))
            assert again.restore(documents) == ""
            saved, restored = documents["game"], again.save()["game"]
            if not table.is_open:
                assert restored["table"]["seats"] == saved["table"]["seats"]
                continue  # its shoe is shuffled as it opens
            if saved["table"]["round"] and not table.dealer.round.choices:
                # Between two prompts it may be a few cards on, or back at the hole card.
                del saved["table"]["round"]["cards"], restored["table"]["round"]["cards"]
            assert restored == saved


@SOME_GAMES
@given(GAMES, st.lists(st.floats(0.1, 8), min_size=3, max_size=30), st.integers(0, 2), SEEDS)
def test_fire_alone_never_ends_a_waiting_stack_or_spends_a_credit(settings, gaps, spare, seed):
    driver, random = paid_table(2 + spare, 1, 2, settings=settings), Random(seed)
    walk_away(driver)
    for gap in gaps:
        if any(seat.finished for seat in driver.table.seats):
            break
        driver.tap(random.choice(FIRES[: min(2, settings.get("controls.sticks", 3))]))
        driver.wait(gap)
        assert driver.machine.cashier.credits == spare
        assert all(seat.paid for seat in driver.table.seats.all[:2])
