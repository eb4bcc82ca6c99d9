"""Puts the way in which the game ended into plain words, with what to do about it."""

import signal
from typing import NamedTuple

from cabinet.commands.diagnosis.exceptions import Kind, read_status
from cabinet.commands.diagnosis.units import Game

_ON_THE_IMAGE = "Flash another card and restore a backup. Keep this card: it has the books."
_WITH_THE_INSTALLER = "Log in by SSH, delete /opt/cabinet/venv and run the installer again."
_REINSTALL = "{reinstall}"
_UNPLUG = "Switch off, unplug all USB devices, check the power supply and switch on again."
_REPORT = "Switch off and on. If it comes back, please send a bug report."
_BY_KIND = {
    Kind.LIBRARY: ("A part of the game, or a library, is missing or damaged.", _REINSTALL),
    Kind.MEMORY: ("The computer ran out of memory.", "Switch off and on. Try a smaller screen."),
    Kind.FULL: ("The memory card is full.", "Make room on it, or restore a backup to another."),
    Kind.CARD: (
        "The memory card cannot be read or written.",
        "Switch off and on. If it comes back, restore a backup to another card.",
    ),
    Kind.LOCKED: ("Another copy of the game is using the books.", "Switch off and on."),
    Kind.SETTINGS: (
        "The settings could not be loaded.",
        "Put the card in a computer, and undo the last change to cabinet.toml.",
    ),
    Kind.PROGRAM: ("The game met a fault in its own program.", _REPORT),
}
# systemd's own, from systemd.exec(5), and the 127 of a program that lacks a shared library.
_NO_PYTHON = ("The game's Python environment is missing or damaged.", _REINSTALL)
_NO_USER = ("The game's user, or one of its groups, is missing.", _REINSTALL)
_BY_EXIT_STATUS = {
    1: _NO_PYTHON,  # and it got nowhere near saying why
    127: _NO_PYTHON,
    203: _NO_PYTHON,
    204: _BY_KIND[Kind.MEMORY],
    216: _NO_USER,
    217: _NO_USER,
    238: (
        "The books' folder cannot be made. The memory card may be full or read-only.",
        "Switch off and on. If it comes back, make room on the card, or replace it.",
    ),
}
_SYSTEMDS_STATUSES = range(200, 246)


class Cause(NamedTuple):
    text: str
    remedy: str
    detail: str = ""  # for whoever reads the bug report


def of_an_ending(game: Game, *, is_image: bool, ran_out_of_memory: bool) -> Cause:
    text, remedy, detail = _of_an_ending(game, ran_out_of_memory)
    reinstall = _ON_THE_IMAGE if is_image else _WITH_THE_INSTALLER
    return Cause(text, reinstall if remedy == _REINSTALL else remedy, detail)


def of_never_being_run(game: Game) -> Cause:
    if game.lacks_books:
        text = "The partition that holds the books is missing, or cannot be mounted."
        return Cause(text, "If it is on a USB drive, plug that in. Then switch off and on.")
    return Cause("A part of the system that the game needs did not start.", _REPORT)


def of_no_picture(fault: str) -> Cause:
    """Takes the display's own account, in which a remedy may follow the fault."""
    text, _, remedy = fault.partition(". ")
    remedy = remedy or "Check the screen's cable, and undo any change to config.txt"
    return Cause(f"There is no picture: {text}.", f"{remedy}.")


def _of_an_ending(game: Game, ran_out_of_memory: bool) -> Cause:
    ending = _signal_name(game.signal) if game.signal else f"exit status {game.exit_status}"
    detail = f"{game.result}, {ending}"
    if said := read_status(game.status):
        kind, detail = said
        return of_no_picture(detail) if kind is Kind.DISPLAY else Cause(*_BY_KIND[kind], detail)
    if game.result == "watchdog":
        return Cause("The game froze, and the watchdog stopped it.", _UNPLUG, detail)
    if game.result == "timeout":
        return Cause("The game froze, and was stopped for taking too long.", _UNPLUG, detail)
    # Without the memory controller, which Raspberry Pi OS turns off, systemd sees only a kill.
    if game.result == "oom-kill" or (game.signal == signal.SIGKILL and ran_out_of_memory):
        return Cause(*_BY_KIND[Kind.MEMORY], detail)
    if game.result == "resources":
        return Cause("The system could not run the game.", _REPORT, game.result)
    if game.signal == signal.SIGKILL:
        return Cause("Another program killed the game.", _REPORT, detail)
    if game.signal:
        return Cause("The game crashed, in a driver or a library.", _UNPLUG, detail)
    if game.exit_status in _BY_EXIT_STATUS:
        return Cause(*_BY_EXIT_STATUS[game.exit_status], detail)
    if game.exit_status in _SYSTEMDS_STATUSES:
        return Cause("The system could not prepare to run the game.", _REINSTALL, detail)
    return Cause("The game ended without saying why.", _REPORT, detail)


def _signal_name(number: int) -> str:
    return next((each.name for each in signal.Signals if each == number), f"signal {number}")
