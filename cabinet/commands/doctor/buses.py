"""Checks on the board's chips and the paddles' SPI bus. They disturb no running game."""

import contextlib
from collections.abc import Callable, Iterator

from cabinet.commands.doctor.finding import Finding, Level
from cabinet.devices.board import ads7828, ds3231, faults, mcp23008
from cabinet.devices.board.faults import Chip
from cabinet.devices.buses import binder
from cabinet.devices.buses.binder import Bus
from cabinet.devices.buses.i2c import I2c
from cabinet.devices.buses.kernel import Kernel
from cabinet.settings.settings import Settings

_TOPICS = {Bus.I2C: "board", Bus.SPI: "paddles"}
_PROBES: dict[Chip, Callable[[I2c], object]] = {
    Chip.CONVERTER: lambda bus: ads7828.read(bus, 0),
    Chip.EXPANDER: mcp23008.check,
    Chip.CLOCK: ds3231.check,
}


def check_buses(settings: Settings, game_is_running: bool, kernel: Kernel) -> Iterator[Finding]:
    for bus in binder.wanted_by(settings):
        topic, name = _TOPICS[bus], f"/{bus.value}"
        if bus is Bus.I2C and bus.is_bound(kernel):
            yield from _check_chips(kernel)
        elif bus.is_bound(kernel):
            yield Finding(Level.OK, topic, f"the kernel's bus is there, as {name}")
        elif game_is_running:
            remedy = "on Raspberry Pi OS, run the installer again; FAULTS has the cause"
            yield Finding(Level.FAULT, topic, f"the game has not been given {name}", remedy)
        else:
            text = f"{name} is not there until the game asks for it"
            yield Finding(Level.NOTE, topic, text, "start the game, and run this again")


def _check_chips(kernel: Kernel) -> Iterator[Finding]:
    try:
        bus = I2c(kernel)
    except OSError as error:
        yield Finding(Level.FAULT, "board", *faults.will_not_open(str(error.strerror)))
        return
    errors = {}
    with contextlib.closing(bus):
        for chip, probe in _PROBES.items():
            try:
                probe(bus)
            except OSError as error:
                errors[chip] = error
    for fault in faults.of_chips(errors).values():
        yield Finding(Level.FAULT, "board", *fault)
    if not errors:
        yield Finding(Level.OK, "board", "its converter, expander and clock all answer")
