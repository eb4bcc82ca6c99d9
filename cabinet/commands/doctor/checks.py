"""The whole examination, and the checks on settings and the books."""

import getpass
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from cabinet.commands.doctor import buses, devices, system
from cabinet.commands.doctor.finding import Finding, Level
from cabinet.commands.load_settings import load, load_to_play
from cabinet.commands.wiring import pulse_worths
from cabinet.devices.buses.kernel import Kernel
from cabinet.errors import CabinetError
from cabinet.frame.controls import EXTRA_LINES
from cabinet.pin_usage import card_image
from cabinet.pin_usage.this_pi import cannot_honour, is_a_pi
from cabinet.settings.settings import Settings
from cabinet.store.disk import plain_files
from cabinet.store.disk.durability import NOT_MOUNTED, volatile_file_system
from cabinet.store.disk.layout import REPAIRS
from cabinet.store.salvage import reading

_LOW_SPACE = 20 * 1024 * 1024


def examine(config: Path | None, state_dir: Path, root: Path = Path("/")) -> Iterator[Finding]:
    unit = system.unit_state()
    if unit and getpass.getuser() not in ("root", "cabinet"):
        text = "this user sees less than the game does, so some faults below may be false"
        yield Finding(Level.NOTE, "user", text, "sudo -u cabinet cabinet doctor")
    settings = load_to_play(config, state_dir, appliance=True)[0].settings()
    is_running = unit.get("ActiveState") in ("active", "activating")
    yield from _check_settings(config, state_dir, root)
    must_last = bool(unit) or not settings.coins.free_play
    yield from _check_store(state_dir, root, must_last=must_last)
    yield from devices.check_picture(root)
    yield from system.check_groups(bool(unit), devices.has_desktop())
    yield from devices.check_sound(settings.sound.device, is_running, root)
    yield from devices.check_pins(settings, is_running, root)
    yield from buses.check_buses(settings, is_running, Kernel(root))
    yield from devices.check_serial(settings, root)
    yield from system.check_unit(unit, is_a_pi(root))
    yield from system.check_last_stop(root)
    yield from system.check_power(root)
    yield from system.check_clock(root)


def examine_from_within(config: Path | None, state_dir: Path, root: Path) -> Iterator[Finding]:
    """Opens only what can be shared, since the game has the rest, and lists their faults itself."""
    settings = load_to_play(config, state_dir, appliance=True)[0].settings()
    yield from _check_settings(config, state_dir, root)
    yield from _check_store(state_dir, root, must_last=not settings.coins.free_play)
    if is_a_pi(root):
        yield from devices.check_header(settings, root, {}, "left to the game")
        yield from buses.check_buses(settings, True, Kernel(root))
    yield from devices.check_serial(settings, root)
    yield from system.check_last_stop(root)
    yield from system.check_power(root)
    yield from system.check_clock(root)


def _check_settings(config: Path | None, state_dir: Path, root: Path) -> Iterator[Finding]:
    try:
        layers = load(config, state_dir)
    except CabinetError as error:
        yield Finding(
            Level.FAULT, "settings", str(error), "correct the file, then restart the game"
        )
        return
    yield Finding(Level.OK, "settings", f"{config} has no mistake" if config else "the defaults")
    for fault in cannot_honour(layers.settings(), root):
        yield Finding(Level.FAULT, "settings", *fault)
    yield from _check_extra_lines(layers.settings())
    damaged = ["the service menu's settings are damaged"] if layers.menu_is_damaged else []
    for warning in (*layers.warnings, *damaged):
        yield Finding(Level.NOTE, "settings", warning, "set it again in the service menu")


def _check_extra_lines(settings: Settings) -> Iterator[Finding]:
    yield from (Finding(Level.OK, "settings", worth) for worth in pulse_worths(settings))
    for line, name in EXTRA_LINES.items():
        if line in settings.arduino_pins and not settings.arduino.port:
            text = f"the {name} is on an Arduino that has no port, so it is not heard"
            yield Finding(Level.FAULT, "settings", text, "set port under [arduino]")


def _check_store(state_dir: Path, root: Path, *, must_last: bool) -> Iterator[Finding]:
    if card_image.is_at(root) and not os.path.ismount(state_dir):
        yield Finding(Level.FAULT, "books", NOT_MOUNTED, "flash another card, and restore a backup")
        return
    existing = next(each for each in (state_dir, *state_dir.parents) if os.path.lexists(each))
    if not (existing.is_dir() and os.access(existing, os.W_OK | os.X_OK)):
        remedy = "run this with sudo, or give a writable --state-dir"
        yield Finding(Level.FAULT, "books", f"{state_dir} cannot be written", remedy)
        return
    if shutil.disk_usage(existing).free < _LOW_SPACE:
        yield Finding(Level.FAULT, "books", f"{existing} is nearly full", "free some space")
    if kind := volatile_file_system(existing):
        text = f"{state_dir} is on {kind}, and may not outlast a reboot"
        remedy = "put it on a writable partition (docs/install.md)"
        yield Finding(Level.FAULT if must_last else Level.NOTE, "books", text, remedy)
    for kept in sorted(state_dir.glob("*.damaged-*[0-9]")):
        remedy = "copy it somewhere safe, delete it, and check the card"
        yield Finding(Level.NOTE, "books", f"{kept} was found damaged", remedy)
    yield from _check_contents(state_dir)


def _check_contents(state_dir: Path) -> Iterator[Finding]:
    try:
        found = reading.examine(state_dir) if state_dir.exists() else None
    except CabinetError as error:
        remedy = "upgrade if it is from a later version; else check the card and the files' owner"
        yield Finding(Level.FAULT, "books", str(error), remedy)
        return
    if found is None or found.is_new:
        yield Finding(Level.OK, "books", f"nothing is stored in {state_dir} yet")
        return
    for day, text in found.contents.get(REPAIRS, []):
        remedy = "replace the card if it happens again; the next collection clears this"
        yield Finding(Level.NOTE, "books", f"on {day}: {text}" if day else text, remedy)
    found.damaged += plain_files.damaged(state_dir, found.contents)
    if damage := reading.damage_in(found):
        remedy = "restart the game, which repairs all that it can; then check the card"
        yield Finding(Level.FAULT, "books", damage, remedy)
    else:
        yield Finding(
            Level.OK, "books", f"{state_dir} is intact, and the credits agree with the books"
        )
