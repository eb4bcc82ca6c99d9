"""A whole cabinet on a fake clock: real gpiozero mock pins, SDL, store and log.

Its store has no thread. It writes, and confirms, when the test says: after every frame while
`disk_keeps_up`, and otherwise only on `confirm`.
"""

import datetime
import heapq
import itertools
import json
import math
import os
import time
from functools import partial
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from cabinet.app.cabinet import Cabinet
from cabinet.app.startup import Options
from cabinet.blackjack.autoplay import SensiblePlan, next_control
from cabinet.blackjack.game import Blackjack
from cabinet.commands.load_settings import load_to_play
from cabinet.devices.buses.kernel import Kernel
from cabinet.devices.video.display import Display
from cabinet.frame.controls import Control
from cabinet.settings.schema import Schema
from cabinet.store.background import BackgroundStore
from cabinet.store.clock.system_clock import BATTERY, NETWORK, SystemClock
from cabinet.store.store import Store
from cabinet.timing.clock import Clock
from tests.processes import wait_for

COIN_OP = "[coins]\nfree_play = false\n"
DOLLARS = COIN_OP + 'currency = "USD"\nunit_value = 25\n'


class FakeClock(Clock):
    def __init__(self):
        self.time, self.worked = 1000.0, 0.0
        self._due = []
        self._order = itertools.count()

    def now(self):
        return self.time

    def work(self):
        return self.worked

    def at(self, moment, action):
        heapq.heappush(self._due, (moment, next(self._order), action))

    def sleep_until(self, moment):
        while self._due and self._due[0][0] <= moment:
            when, _, action = heapq.heappop(self._due)
            self.time = max(self.time, when)
            action()
        self.time = max(self.time, moment)

    def advance(self, seconds):
        self.sleep_until(self.time + seconds)

    def wait_for_vblank(self, hertz):
        self.sleep_until((math.floor(self.time * hertz + 1e-6) + 1) / hertz)


class Computer(SystemClock):
    """A date and time that go by a fake clock, and go on from one start to the next."""

    def __init__(self, time="2031-05-01T12:00", *, kept_by=NETWORK, serial="00000001"):
        """It is kept by the NETWORK, by a BATTERY, or with None by nothing."""
        self.kept_by, self.serial, self._boots = kept_by, serial, 0
        self.has_battery = kept_by == BATTERY
        self.battery_started = 0
        self._clock, self.name = FakeClock(), os.urandom(4).hex()
        self.set(time)

    def set(self, time):
        """In the zone of the computer that runs the tests, unless the text has an offset."""
        self._ahead = datetime.datetime.fromisoformat(time).timestamp() - self._clock.time

    def skip(self, seconds):
        """Time that passes with the cabinet off, as far as its hours are concerned."""
        self._ahead += seconds

    def boot(self, clock):
        self._ahead += self._clock.time - clock.time
        self._clock, self._boots = clock, self._boots + 1
        return self

    def time(self):
        return self._clock.time + self._ahead

    def running(self):
        return self._clock.time

    def keeper(self):
        return self.kept_by or self.boot_id()

    def has_battery_clock(self):
        return self.has_battery

    def battery_started_at(self):
        return self.battery_started

    def boot_id(self):
        return f"boot {self._boots} of {self.name}"

    def computer_id(self):
        return self.serial


class VsyncDisplay(Display):
    def __init__(self, clock, hertz):
        super().__init__((640, 480))
        self.clock, self.refresh, self.unplugged = clock, hertz, False

    def flip(self):
        self.clock.wait_for_vblank(self.refresh)

    def is_unplugged(self):
        return self.unplugged


class Rig:
    def __init__(
        self,
        folder,
        monkeypatch,
        settings,
        hertz=60,
        before=None,
        game=Blackjack,
        store=Store,
        computer=None,
        **options,
    ):
        self.state, self.config = folder / "state", folder / "cabinet.toml"
        self.config.write_text(settings)
        self.clock, self.monkeypatch = FakeClock(), monkeypatch
        self.computer = (computer or Computer()).boot(self.clock)
        monkeypatch.setattr("gpiozero.pins.mock.monotonic", self.clock.now)
        monkeypatch.setattr("cabinet.app.startup.volatile_file_system", lambda folder: None)
        self.factory = MockFactory()
        self.factory.reset()
        self.display = VsyncDisplay(self.clock, hertz)
        self.open_pins = lambda: self.factory
        self.kernel = Kernel(folder / "no buses")
        if before:
            before(self)
        self._log = folder / "log.jsonl"
        self._log.unlink(missing_ok=True)
        self.drives = folder / "sticks"
        options = {"seed": 1, "log": self._log, "drives": self.drives} | options
        options.setdefault("kernel", self.kernel)
        opened = partial(store, system=self.computer)
        options = Options(self.state, self.clock, self.display, self.open_pins, opened, **options)
        load = partial(
            load_to_play,
            self.config,
            self.state,
            appliance=options.appliance,
            schema=Schema(game.SETTINGS),
        )
        self.cabinet = Cabinet(game, options, load(), load)
        self._is_on = True
        self.disk_keeps_up = store is not BackgroundStore
        self.wait(0.4)

    parts = property(lambda self: self.cabinet.parts)
    machine = property(lambda self: self.parts.machine)
    store = property(lambda self: self.parts.store)
    table = property(lambda self: self.machine.game.table)
    held = property(lambda self: self.parts.latch._state[0])

    def frame(self):
        self.cabinet.frame()
        if self.disk_keeps_up:
            self.confirm()

    def confirm(self):
        self.store.work()

    def wait(self, seconds):
        end = self.clock.time + seconds
        while self.clock.time < end:
            self.frame()

    def until(self, condition, real_seconds=15):
        """Serial devices have threads on the real clock, so they are given real time too."""

        def after_a_frame():
            self.frame()
            return condition()

        if not condition():
            wait_for(after_a_frame, real_seconds, explain=self.notices)

    def pin(self, control):
        return self.factory.pin(self.machine.settings.pins.get(control, control))

    def set(self, control, closed):
        (self.pin(control).drive_low if closed else self.pin(control).drive_high)()
        self.wait(0.03)

    def tap(self, *controls):
        for control in controls:
            self.set(control, True)
            self.set(control, False)

    def sit(self):
        self.tap(Control.P1_FIRE, Control.P1_FIRE)
        self.wait(0.1)

    def play_round(self, plan=None, tap=None):
        rounds = self.table.rounds
        for _ in range(3000):
            if self.table.rounds > rounds:
                self.wait(1.5)
                return self.logged("round")[-1]
            control = next_control(self.table, plan or SensiblePlan())
            (tap or self.tap)(control) if control else self.frame()
        raise AssertionError("the round never ended")

    def logged(self, event):
        marker = f"marker {time.monotonic_ns()}"
        self.parts.log.event(0, marker)
        wait_for(lambda: marker in self._log.read_text())
        text = self._log.read_text()
        return [line for line in map(json.loads, text.splitlines()) if line["event"] == event]

    def presses(self):
        return [line["control"] for line in self.logged("press")]

    def notices(self):
        return " | ".join(self.machine.notices.for_players(self.machine.now))

    def stop(self):
        self._is_on = False
        self.cabinet.close()
        self.factory.close()

    def cut_power(self):
        """The state folder is left as it is at this moment, write-ahead logs and all."""
        if not self._is_on:
            return
        files = {path: path.read_bytes() for path in self.state.glob("*") if path.is_file()}
        self.stop()
        for path in filter(Path.is_file, self.state.glob("*")):
            path.unlink()
        for path, data in files.items():
            path.write_bytes(data)


def pulses(game, count, closed=0.03, gap=0.1, each_in_a_frame=False):
    """With the loop stalled throughout, unless told otherwise."""
    for _ in range(count):
        game.pin(Control.COIN).drive_low()
        game.clock.advance(closed)
        game.pin(Control.COIN).drive_high()
        game.wait(gap) if each_in_a_frame else game.clock.advance(gap)
    game.wait(0.1)


def credits(game):
    return game.machine.cashier.shown_credits
