"""A saved game from a backup is refused, or else does no harm."""

import copy
import json
import time

import pytest

from cabinet.blackjack.attract import AttractPage
from cabinet.blackjack.autoplay import SensiblePlan
from cabinet.blackjack.best_runs_page import BestRunsPage
from cabinet.blackjack.game import Blackjack
from cabinet.blackjack.rounds_page import RoundsPage
from cabinet.frame.controls import Control as C
from cabinet.graphics.scene import Scene
from cabinet.service.books.totals_pages import Books
from tests.blackjack.saved.documents import opened, released, with_waiting_stacks
from tests.games import taps
from tests.machine.toy import Dice

GONE = object()
OTHERS = [GONE, None, True, False, 0, -1, 3, 10**400, 2.5, float("nan"), "", "x", "x" * 9999]
OTHERS += [[], [None], [[]], {}, {"x": 1}]


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def variants(original):
    """Yields it with each value in turn replaced by each of the others."""
    for path in places(original):
        if path[-1:] in (("time",), ("time_unsure",)):
            continue  # the store's own
        for other in OTHERS:
            parent = holder = [copy.deepcopy(original)]
            *way, last = (0, *path)
            for key in way:
                parent = parent[key]
            if other is not GONE:
                parent[last] = other
            elif path:
                del parent[last]
            yield holder[0]


def draw(shown):
    scene = Scene(0, 0, 288)
    shown.draw(scene)
    assert scene.items and all(sprite.width < 2000 for sprite, _ in scene.items)


def play_on(document):
    driver = opened(document)
    game = driver.machine.game
    assert game.paid_games == Blackjack.paid_games_in(document)
    for presses in ([], [C.P1_FIRE, C.P2_FIRE, C.P3_FIRE], [C.P2_FIRE, C.P3_FIRE]):
        taps(driver, *presses)
        draw(driver.machine)
    for _ in range(40):
        driver.follow(SensiblePlan())
    draw(driver.machine)
    draw(BestRunsPage(game.table.seats.rankings, game.table.seats.tonight, driver.machine.outbox))
    driver.frame_seconds = 20
    while game.table.is_open:
        driver.step()
    for game.screen.page in (AttractPage.TITLE, AttractPage.RULES, AttractPage.BEST_RUNS):
        draw(driver.machine)
    assert Blackjack.is_intact(json.loads(json.dumps(game.save())), [])


@pytest.mark.parametrize("format_", [1, 2])
def test_what_earlier_releases_wrote_is_intact(format_):
    document, rounds = released(format_)
    assert rounds and Blackjack.is_intact(document, rounds) and Blackjack.is_intact(None, [])


@pytest.mark.parametrize("make", [lambda: released(2)[0], with_waiting_stacks])
def test_a_document_with_any_value_changed_is_refused_or_plays_on(make):
    documents = list(variants(make()))
    accepted = {json.dumps(each): each for each in documents if Blackjack.is_intact(each, [])}
    assert 50 < len(accepted) < len(documents) / 4
    for document in accepted.values():
        play_on(document)


def test_a_round_with_any_value_changed_is_refused_or_can_be_shown():
    records = list(variants(released(2)[1][-1]))
    accepted = [record for record in records if Blackjack.is_intact(None, [record])]
    assert 20 < len(accepted) < len(records) / 3
    for record in accepted:
        page = RoundsPage(opened(None).machine.outbox)
        page.books = Books({}, {}, {}, [record])
        draw(page)
        assert json.loads(json.dumps(record, allow_nan=False)) == record


def test_what_a_restore_would_drop_without_a_word_is_refused():
    document = released(2)[0]
    (runs,) = document["other_lists"]
    for change in (
        {"other_lists": [runs, runs]},
        {"other_lists": [runs | {"runs": runs["runs"] * 5}]},
        {"table": document["table"] | {"is_open": False}},
    ):
        assert not Blackjack.is_intact(document | change, [])


def test_no_nesting_makes_it_raise():
    deep, document = [], copy.deepcopy(released(2)[0])
    for _ in range(5000):
        deep = [deep]
    document["table"]["round"]["rules"] = deep
    for game, rounds in ((deep, []), (None, deep), (document, []), (None, None), (None, 3)):
        assert not Blackjack.is_intact(game, rounds)


def test_a_thousand_rounds_are_checked_quickly():
    document, rounds = released(2)
    start = time.process_time()
    assert Blackjack.is_intact(document, rounds[-1:] * 1000)
    assert time.process_time() - start < 0.5


def test_a_game_without_hooks_of_its_own_keeps_what_was_paid_for():
    playing, over = {"rolls_left": 2, "score": 3}, {"rolls_left": 0, "score": 9}
    assert Dice.is_intact(playing, []) and not Dice.is_intact([], [])
    assert Dice.merged(over, playing, takes_games=True) == playing
    assert Dice.merged(over, playing, takes_games=False) == over
    assert Dice.merged(playing, over, takes_games=True) == playing
