"""Harms the files of a used state folder as a failing card would, and checks what comes back.

`python -m tests.tools.harms N` harms each file by itself in N ways, and then several at once in N.
"""

import contextlib
import io
import json
import os
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random

import pytest

from cabinet.commands import cli
from cabinet.commands.doctor import devices, system
from cabinet.frame.controls import Control as C
from cabinet.frame.controls import Move
from cabinet.frame.gestures import Push
from cabinet.frame.inputs import Money
from cabinet.service.books.totals_pages import FromTheBooks
from cabinet.service.setup.wizard import Wizard
from cabinet.service.widgets.page import Page
from tests.games import chips, go_to_menu_item
from tests.rig import Computer, Rig, pulses
from tests.visits import collect

SETTINGS = "[coins]\nunits_per_credit = 2\n"  # coin-op, and a dearer price, are set in the menu
SEVERAL = "several"
_USE = ("seconds_on", "faults")


def files_in(state):
    return {path.name: path.read_bytes() for path in sorted(state.iterdir())}


def run(*words):
    out, errors = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors):
        return cli.main([str(word) for word in words]), out.getvalue(), errors.getvalue()


def without_use(books):
    """A start adds to the hours, and a repair to the faults."""
    if not isinstance(books, dict):
        return books
    return {key: without_use(each) for key, each in books.items() if key not in _USE}


def money_in(game):
    cashier, coins = game.machine.cashier, game.machine.settings.coins
    books = json.loads(run("audit", "--json", "--state-dir", game.state)[1])
    held = (cashier.shown_credits, cashier.shown_spare, cashier.counter, chips(game))
    return held, (coins.free_play, coins.units_per_credit), without_use(books)


class UsedFolder:
    """Three days of coins and play, with a copy of the files at many moments on the way."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch, self.moments = folder, monkeypatch, []
        # What has nothing to do with the store would take most of the time.
        monkeypatch.setattr(system, "unit_state", dict)
        monkeypatch.setattr(cli, "_parser", cache(cli._parser))
        monkeypatch.setattr("cabinet.devices.audio.speaker.Speaker.open", lambda *_: None)
        monkeypatch.setattr(system, "check_power", lambda *_: ())
        monkeypatch.setattr(devices, "check_picture", lambda *_: ())
        for day in (1, 2, 3):
            game = self.start(f"2031-05-0{day}", 12)
            game.tap(C.SERVICE)
            go_to_menu_item(game, "FREE PLAY" if day == 1 else "A GAME COSTS")
            game.tap(C.P1_RIGHT)
            if day == 2:
                collect(game)
            game.tap(C.SERVICE)
            for round_ in range(3):
                game.parts.latch.post(Money((5,), counter=day * 10 + round_))
                pulses(game, 2)
                self.moments.append(files_in(game.state))
                game.tap(C.P3_FIRE) if game.table.is_open else game.sit()
                game.play_round()
                self.moments.append(files_in(game.state))
            pulses(game, 1)
            self.truth = money_in(game)
            self.history = run("history", "--state-dir", game.state)[1]
            game.cut_power()
        self.after_a_cut = files_in(game.state)
        self.start().stop()
        self.after_a_stop = files_in(game.state)

    def start(self, day="2031-05-03", hour=18):
        options = {"computer": Computer(f"{day}T{hour}:00"), "appliance": True, "hertz": 30}
        return Rig(self.folder, self.monkeypatch, SETTINGS, **options)

    def damaged(self, name, data, random):
        """The file's new bytes, or None if it is lost."""
        way = random.choices(WAYS, WEIGHTS)[0]
        older = [moment[name] for moment in self.moments if name in moment]
        if way == "lost":
            return None
        if way == "stale":
            return random.choice(older)
        if way == "emptied":
            return b""
        if way == "rubbish" or not data:
            return random.randbytes(random.choice((1, 100, 4096, len(data) + 1)))
        if way == "cut short":
            return data[: random.choice((random.randrange(len(data)), len(data) // 2))]
        data = bytearray(data)
        for _ in range(random.choice((1, 1, 2, 8))):
            # Headers, and the ends of pages, are where most of what matters is.
            at = random.choice((random.randrange(len(data)), random.randrange(min(len(data), 120))))
            if way == "bits flipped":
                data[at] ^= 1 << random.randrange(8)
                continue
            size = random.choice((512, 4096))
            sector = slice(at // size * size, at // size * size + size)
            old = random.choice(older)[sector] if way == "sectors stale" else b""
            data[sector] = old.ljust(size, b"\0")[: len(data[sector])]
        return bytes(data)

    def try_harm(self, target, seed):
        """Returns a word for what came of it."""
        random, state = Random(f"{target} {seed}"), self.folder / "state"
        may_be_stopped = target == SEVERAL or target in self.after_a_stop
        files = dict(self.after_a_stop if may_be_stopped and seed % 3 == 0 else self.after_a_cut)
        stores = [name for name in files if name.endswith((".db", "-wal"))]
        names = {target}
        if target == SEVERAL:
            names = {*random.sample(stores, 2), *random.sample(list(files), random.randrange(3))}
        for name in sorted(names):
            files[name] = self.damaged(name, files[name], random)
        shutil.rmtree(state)
        state.mkdir()
        for name, data in files.items():
            if data is not None:
                (state / name).write_bytes(data)
        audit, history = (run(*c, "--state-dir", state) for c in (["audit", "--json"], ["history"]))
        doctor = run("doctor", "--config", self.folder / "cabinet.toml", "--state-dir", state)
        game = self.start()
        try:
            said, money = game.notices(), money_in(game)
            assert not game.store.is_failing and money[2]["balanced"], said
            self._look_at_pages(game)
        finally:
            game.cut_power()
        if target != SEVERAL:
            assert money == self.truth and "Not recovered" not in said, said
            assert (without_use(json.loads(audit[1])), history[1]) == (self.truth[2], self.history)
            assert ("Repaired" in said) == ("had been lost or damaged" in doctor[1]), (said, doctor)
        if target == SEVERAL or seed % 10 == 0:
            again = self.start()
            assert (again.notices(), money_in(again)) == ("", money), again.notices()
            again.stop()
        if money != self.truth:
            return "lost, and said" if "Not recovered" in said else self._unsaid(names, money)
        return "nothing lost, and said" if said else "no harm done"

    def _unsaid(self, damaged, money):
        """It takes harm to both copies and to the bookmark to pass for an earlier time."""
        assert money[1] == self.truth[1] or "menu-settings.json" in damaged, "the price was lost"
        assert "cabinet.bookmark" in damaged, "a loss was not said"
        return "all went back to an earlier time"

    def _look_at_pages(self, game):
        game.tap(C.SERVICE)
        menu = game.machine.service
        for entry in menu.entries[:-1]:  # all but the way out
            page = entry.label != "SERVICE CREDIT" and entry.act(Push(1, Move.FIRE))
            if isinstance(page, Page) and not isinstance(page, Wizard):
                menu.opened = page
                game.wait(0.05)
                assert not isinstance(page, FromTheBooks) or page.books


WAYS = (
    "lost",
    "emptied",
    "stale",
    "rubbish",
    "cut short",
    "zeroed",
    "sectors stale",
    "bits flipped",
)
WEIGHTS = (1, 1, 3, 1, 4, 4, 3, 10)


def sweep(used, target, seeds):
    outcomes = Counter()
    for seed in seeds:
        try:
            outcomes[used.try_harm(target, seed)] += 1
        except BaseException as error:
            error.add_note(f"harming {target} with seed {seed}")
            raise
    return outcomes


FILES = (
    *(
        f"{name}.db{suffix}"
        for name in ("cabinet", "cabinet-copy")
        for suffix in ("", "-wal", "-shm")
    ),
    *("cabinet.bookmark", "cabinet.lock", "last-good-settings.toml", "menu-settings.json"),
)


def _sweep_in_a_folder_of_its_own(target, ways):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        return dict(sweep(UsedFolder(Path(folder), monkeypatch), target, range(ways)))


if __name__ == "__main__":
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    targets = sys.argv[2:] or (SEVERAL, *FILES)
    with ProcessPoolExecutor() as pool:
        each = pool.map(partial(_sweep_in_a_folder_of_its_own, ways=int(sys.argv[1])), targets)
        for target, outcomes in zip(targets, each, strict=True):
            print(f"{target}: {json.dumps(outcomes)}", flush=True)
