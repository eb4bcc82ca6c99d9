"""Kills the running game at random moments during coins and play, and checks what comes back.

`python -m tests.tools.kills N` does it N times, shared among four cabinets. Each takes coins from a
simulated ccTalk acceptor that outlives it, so every coin that was ever taken can be accounted for.
"""

import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from cabinet.coins.cashier import LOCKOUT_CREDITS
from cabinet.commands.audit import books_in
from cabinet.store.books import archive
from cabinet.store.disk import layout
from cabinet.store.salvage import reading
from tests.processes import ROOT, running
from tests.serial_devices import CcTalkAcceptor

# The real command, with mock pins that the lines on its standard input tap.
GAME = """
import sys, threading, time
from gpiozero import Device
from cabinet.coins.cashier import LOCKOUT_CREDITS
from cabinet.commands.cli import main

def tap():
    for line in sys.stdin:
        pin = Device.pin_factory.pin(int(line))
        pin.drive_low(); time.sleep(0.01); pin.drive_high(); time.sleep(0.015)

threading.Thread(target=tap, daemon=True).start()
sys.exit(main())
"""
UP, FIRE = {1: 4, 2: 27, 3: 5}, {1: 10, 2: 23, 3: 19}
VALUES = {1: 25, 3: 5}


def read_books(state):
    found = reading.read(state)
    return books_in(found, archive.account(found.contents))


class Trial:
    def __init__(self, folder, acceptor, seed, price):
        self.price = price
        self.state, self.acceptor, self.random = folder / "state", acceptor, Random(seed)
        self.config = folder / "cabinet.toml"
        self.config.write_text(
            '[game]\nrules = "standard"\nhands = 0\n[coins]\nfree_play = false\n'
            f"units_per_credit = {price}\n"
            f'acceptor = "cctalk"\nport = "{acceptor.path}"\n'
        )
        self.taken = self.logged = self.resumed = 0
        self.rounds = {}
        self.unanswered = None  # the last action prompt, if nothing has been pressed since
        self.promised = {}  # by id, the stakes and deck of each round that a kill interrupted
        self.tapped_blind = 0.0

    def live(self, seconds, *, play=True):
        command = [sys.executable, "-c", GAME, "play", "--config", self.config, "--windowed"]
        command += ["--state-dir", self.state, "--log", "/dev/stdout"]
        environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock", "PYTHONPATH": str(ROOT)}
        environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with running(command, env=environment, **pipes) as self.game:
            events = queue.SimpleQueue()
            reader = threading.Thread(target=lambda: [events.put(e) for e in self.game.stdout])
            reader.start()
            assert json.loads(events.get(timeout=60))["event"] == "ready"
            self.expected, end = self.unanswered, time.monotonic() + seconds
            while time.monotonic() < end or (not play and self._coins_outstanding()):
                assert self.game.poll() is None and time.monotonic() < end + 30
                while not events.empty():
                    self._hear(json.loads(events.get()), play)
                if play:
                    self._meddle()
                time.sleep(0.01)
            self.game.kill()
            reader.join(30)
            while not events.empty():
                self._hear(json.loads(events.get()), False)
        self._check_books()

    def _coins_outstanding(self):
        return read_books(self.state)["coin_units"] < self.taken

    def _tap(self, pin):
        self.game.stdin.write(b"%d\n" % pin)

    def _meddle(self):
        # Never more coins than the acceptor's five-event memory can hold for a dead host.
        if self.random.random() < 0.08 and self.acceptor.accepting and self._backlog() < 4:
            channel = self.random.choice(list(VALUES))
            self.taken += VALUES[channel] * self.acceptor.insert(channel)
        if self.random.random() < 0.05 and not self.unanswered and not self.expected:
            self._tap(self.random.choice(list(FIRE.values())))
            self.tapped_blind = time.monotonic()

    def _backlog(self):
        saved = reading.read(self.state).contents.get("coins")["acceptor_counter"]
        return (self.acceptor.counter - saved) % 255

    def _hear(self, event, play):
        kind = event.pop("event")
        del event["frame"]
        if kind == "coin":
            self.logged += event["units"]
        elif kind == "round":
            assert event["id"] not in self.rounds, "a round was settled twice"
            self.rounds[event["id"]] = event
        elif kind == "prompt":
            if self.expected:
                assert event == self.expected, f"came back at {event}, not {self.expected}"
                self.expected, self.resumed = None, self.resumed + 1
            quiet = time.monotonic() - self.tapped_blind > 0.1
            self.unanswered = event if event["ask"] == "action" and quiet else None
            if play and (event["ask"] == "bet" or self.random.random() < 0.7):
                if self.random.random() < 0.4:
                    self._tap(UP[event["seat"]])
                self._tap(FIRE[event["seat"]])
                self.unanswered = None
        elif kind == "press":
            self.unanswered = None
        elif kind == "notice":
            # On a busy computer the simulated acceptor stalls in mid-reply, which reads as noise.
            assert "outlast" in event["text"] or "noise" in event["text"], event

    def _check_books(self):
        books = read_books(self.state)
        assert books["balanced"], books
        assert self.logged <= books["coin_units"] <= self.taken, (self.logged, books, self.taken)
        assert books["credits_bought"] == books["coin_units"] // self.price
        assert books["credits"] < LOCKOUT_CREDITS, "the acceptor is shut, so coins go untested"
        found = reading.read(self.state)
        assert not found.damaged, found.damaged
        game, history = found.contents.get("game"), layout.rounds(found.contents)
        history = {record["id"]: record for record in history}
        assert len(history) == books["rounds"]
        for id_, logged in self.rounds.items():  # the log has no times
            assert {k: v for k, v in history[id_].items() if not k.startswith("time")} == logged
        table = game and game["table"]
        if table and table["round"]:
            shoe = table["shoe"].split()
            deck = shoe[table["dealt"] :] + shoe[: table["dealt"]]
            self.promised.setdefault(str(game["rounds"] + 1), (table["round"]["seats"], deck))
        for id_ in self.promised.keys() & history.keys():
            (seats, deck), played = self.promised[id_], history[id_]
            assert played["cards"] == deck[: len(played["cards"])], "a round was dealt again"
            for before, after in zip(seats, played["seats"], strict=True):
                assert before == after | {"actions": after["actions"][: len(before["actions"])]}


def kill_repeatedly(folder, kills, seed):
    with CcTalkAcceptor(folder / "acceptor", counter=240) as acceptor:
        trial = Trial(folder, acceptor, seed, price=min(max(60, kills * 3), 10_000))
        for _ in range(kills):
            trial.live(trial.random.uniform(0.05, 2.5))
        trial.live(0.5, play=False)
    books = read_books(trial.state)
    assert books["coin_units"] == trial.taken
    return {
        "kills": kills,
        "units taken": trial.taken,
        "units logged": trial.logged,
        "units in the books": books["coin_units"],
        "rounds": books["rounds"],
        "rounds interrupted": len(trial.promised),
        "prompts resumed": trial.resumed,
    }


def _in_a_folder_of_its_own(kills, seed):
    with tempfile.TemporaryDirectory() as name:
        return Counter(kill_repeatedly(Path(name), kills, seed))


if __name__ == "__main__":
    shares = [len(range(first, int(sys.argv[1]), 4)) for first in range(4)]
    with ProcessPoolExecutor(4) as pool:
        print(json.dumps(sum(pool.map(_in_a_folder_of_its_own, shares, range(4)), Counter())))
