"""The virtual cabinet as its builder meets it: a power switch, pins, a TV, a shell and a log."""

import json
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from cabinet.blackjack.game import SCHEMA
from tests.tools.virtual.card import Card
from tests.tools.virtual.places import VirtualError
from tests.tools.virtual.qemu import Qemu

Event = dict[str, Any]
_T = TypeVar("_T")

PINS = {str(control): pin for control, pin in SCHEMA.settings_from({}).input_pins().items()}
SETTINGS = "/boot/firmware/cabinet.toml"
CONNECTOR = "/sys/class/drm/card0-Virtual-1"
_EVENT = b'{"frame"'
_PULSE_SECONDS = 0.06


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise VirtualError(otherwise)


def within(seconds: float, probe: Callable[[], _T | None], every: float = 0.05) -> _T | None:
    """Returns the first thing that the probe finds, or None if the time runs out."""
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        if time.monotonic() >= deadline:
            return None
        time.sleep(every)
    return found


def eventually(
    probe: Callable[[], _T | None], what: str, seconds: float = 600, every: float = 0.05
) -> _T:
    found = within(seconds, probe, every)
    if found is None:
        raise VirtualError(f"waited {seconds} s in vain for {what}")
    return found


def throughout(seconds: float, holds: Callable[[], bool], otherwise: str) -> None:
    expect(not within(seconds, lambda: not holds()), otherwise)


class Cabinet:
    def __init__(self, card: Card, options: Sequence[str] = ()) -> None:
        self.card = card
        self._options = options
        self._qemu: Qemu | None = None
        self._events_read = 0

    @property
    def qemu(self) -> Qemu:
        if self._qemu is None:
            raise VirtualError("the power is off")
        return self._qemu

    @property
    def is_on(self) -> bool:
        return self._qemu is not None

    def power_on(self, *kernel: str, options: Sequence[str] = (), waits: bool = True) -> None:
        """Switches on, and unless told otherwise waits until the guest can be given commands."""
        self._events_read = 0
        self._qemu = Qemu(self.card, kernel, [*self._options, *options])
        if waits:
            self._qemu.wait_for_agent()

    def cut_power(self) -> None:
        if self._qemu:
            self._qemu.kill()
        self._qemu = None

    def reboot(self, *kernel: str, options: Sequence[str] = ()) -> None:
        if self._qemu:
            self.shell("sync")
        self.cut_power()
        self.power_on(*kernel, options=options)

    def try_shell(self, command: str) -> tuple[int, str]:
        status, output = self.qemu.agent("shell", command)
        return status, output.strip()

    def shell(self, command: str) -> str:
        status, output = self.try_shell(command)
        expect(status == 0, f"`{command}` exited {status}:\n{output}")
        return output

    def install(self) -> str:
        """Runs the real installer, then adds what the simulation needs to the unit."""
        output = self.shell("/checkout/systemd/install")
        self.shell(
            "install -D -m 644 -t /etc/systemd/system/cabinet.service.d"
            " /checkout/tests/tools/virtual/guest/virtual.conf"
        )
        return output

    def unit(self, name: str) -> str:
        return self.shell(f"systemctl show cabinet --value -p {name}")

    def expect_sandbox(self) -> str:
        """Returns systemd's rating of the unit's exposure."""
        score = self.shell("systemd-analyze security cabinet | grep -o 'Overall.*[0-9]'")
        expect(float(score.split()[-1]) <= 1.5, score)
        return score

    def audit(self) -> dict[str, Any]:
        books: dict[str, Any] = json.loads(self.shell("cabinet audit --json"))
        return books

    def tap(self, control: str | int) -> None:
        """Pulses a control's default pin, or a pin given by its number."""
        pin = control if isinstance(control, int) else PINS[control]
        self.qemu.agent("pulse", pin, _PULSE_SECONDS)

    def hold(self, control: str, closed: bool) -> None:
        self.qemu.agent("switch", PINS[control], closed)

    def tv(self, on: bool) -> None:
        # The kernel announces a real cable by itself, but not a forced status.
        self.shell(
            f"echo {'detect' if on else 'off'} >{CONNECTOR}/status"
            " && udevadm trigger --action=change /sys/class/drm/card0"
        )

    def screenshot(self, name: str) -> Path:
        path = self.card.folder / f"{name}.png"
        self.qemu.monitor("screendump", filename=str(path), format="png")
        return path

    def picture(self) -> tuple[tuple[int, int], bytes]:
        """Returns the screen's size and RGB bytes."""
        path = self.card.folder / "screen.ppm"
        self.qemu.monitor("screendump", filename=str(path))
        _, size, _, pixels = path.read_bytes().split(b"\n", 3)
        path.unlink()
        width, height = map(int, size.split())
        return (width, height), pixels

    def events(self) -> list[Event]:
        """Returns all that the game has logged since the power came on."""
        if self._qemu:
            self._qemu.expect_alive()
        *whole_lines, _ = self.card.log.read_bytes().split(b"\n")
        # A killed game may leave half a line, which the next one then finishes.
        return [json.loads(line[line.rindex(_EVENT) :]) for line in whole_lines if _EVENT in line]

    def new_events(self) -> list[Event]:
        events = self.events()[self._events_read :]
        self._events_read += len(events)
        return events

    def notice(self, about: str) -> str:
        """Waits for a fault on the screen that has these words in it, and returns the latest."""

        def latest() -> str | None:
            texts = (each["text"] for each in self.events()[::-1] if each["event"] == "notice")
            return next((text for text in texts if about.lower() in text.lower()), None)

        return eventually(latest, f"a notice about {about}", 30)

    def wait_for(self, *names: str, **keys: object) -> Event:
        """Reads on in the log, up to an event with one of these names and all of these keys."""

        def next_match() -> Event | None:
            for event in self.events()[self._events_read :]:
                self._events_read += 1
                if event["event"] in names and keys.items() <= event.items():
                    return event
            return None

        return eventually(next_match, f"the event {' or '.join(names)} {keys or ''}")
