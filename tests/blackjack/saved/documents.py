"""Saved games for the tests of backups."""

import json
import shutil
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from cabinet.blackjack.autoplay import Autoplayer
from cabinet.blackjack.game import Blackjack
from cabinet.frame.controls import Control as C
from cabinet.machine.machine import Machine
from cabinet.store.disk import layout
from cabinet.store.salvage import reading
from tests.games import COIN_OP, paid_table, settings_from, taps, walk_away, win_a_round
from tests.processes import ROOT

SETTINGS = settings_from(COIN_OP | {"game.hands": 5})


def saved(driver):
    return json.loads(json.dumps(driver.machine.game.save()))


@cache
def released(format_):
    """Returns the game and the rounds of a store that an earlier release wrote."""
    with tempfile.TemporaryDirectory() as folder:
        state = Path(folder) / "state"
        shutil.copytree(ROOT / f"tests/data/store-format-{format_}/state", state)
        contents = reading.read(state).contents
    return contents.get("game"), layout.rounds(contents)


def with_waiting_stacks():
    """Returns a game in which seat 1 is being signed for, and seats 2 and 3 wait."""
    driver = paid_table(3, 1, 2, 3, settings={"game.hands": 3})
    win_a_round(driver)
    taps(walk_away(driver), C.P1_FIRE, C.P1_FIRE)
    for _ in range(2):
        win_a_round(driver)
    return saved(driver)


def opened(document):
    """Returns a machine on coin-op that has restored it with nothing lost."""
    driver = Autoplayer(Machine(Blackjack, SETTINGS, Random(1)), 0.25)
    assert document is None or not driver.machine.game.restore(document, afresh=False)
    return driver
