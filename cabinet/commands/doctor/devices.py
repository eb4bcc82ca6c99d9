"""Checks on the picture, sound, pins and serial ports."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import pygame

from cabinet.commands.doctor.finding import Finding, Level
from cabinet.devices import sdl
from cabinet.devices.about import pygame_build
from cabinet.devices.audio.speaker import Speaker
from cabinet.devices.gpio.chip import busy_fault, kernel_holder, open_pin_factory
from cabinet.devices.serial.port_names import device_for, lasting_names
from cabinet.devices.video import direct_display
from cabinet.errors import Fault, FaultError
from cabinet.frame.sounds import BEEPS
from cabinet.pin_usage import this_pi
from cabinet.pin_usage.account import wired_pins
from cabinet.settings.harness.connectors import uart_fault
from cabinet.settings.harness.presets import PRESETS
from cabinet.settings.settings import Settings


def has_desktop() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))
    return named or not {"x11", "kmsdrm"} & set(sdl.video_drivers())


def check_picture(root: Path) -> Iterator[Finding]:
    build, drivers = pygame_build(), sdl.video_drivers()
    if "kmsdrm" in drivers:
        yield Finding(Level.OK, "pygame", f"{build} draws with or without a desktop")
    else:
        yield Finding(
            Level.NOTE if has_desktop() else Level.FAULT,
            "pygame",
            f"{build} cannot draw without a desktop",
            "on a cabinet, install the system's python3-pygame, or pygame-ce in its place",
        )
    if has_desktop():
        yield _desktop()
    elif trouble := direct_display.diagnose(["kmsdrm"], root):
        text, remedy = trouble.fault
        otherwise = "connect a screen and switch it on; config.txt needs dtoverlay=vc4-kms-v3d"
        yield Finding(Level.FAULT, "display", text, remedy or otherwise)
    else:
        yield Finding(Level.OK, "display", "a screen is connected")


def _desktop() -> Finding:
    try:
        pygame.display.init()
        driver, mode = pygame.display.get_driver(), sdl.desktop_mode()
        if driver == "offscreen" and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("the desktop does not answer")
    except pygame.error as error:
        return Finding(Level.FAULT, "display", str(error), "check DISPLAY and SDL_VIDEODRIVER")
    finally:
        pygame.display.quit()
    return Finding(Level.OK, "display", f"{driver}, {mode.width}x{mode.height}")


def check_sound(wanted: str, game_is_running: bool, root: Path) -> Iterator[Finding]:
    speaker = Speaker(lambda message: None, root)
    speaker.reroute(wanted)
    speaker.open(BEEPS)
    complaint = speaker.complaint()
    speaker.close()
    cards = ", ".join(card.name for card in speaker.cards) or "none"
    # Most cards take one program at a time.
    is_the_games = game_is_running and "busy" in speaker.refusal and not speaker.route.missing
    if complaint and not is_the_games:
        remedy = f"switch the TV on, or set device under [sound] to a card ({cards})"
        yield Finding(Level.NOTE, "sound", complaint, remedy)
    else:
        goes_to = speaker.route.cards[0] or "the system's default"
        yield Finding(Level.OK, "sound", f"goes to {goes_to}. Cards: {cards}")


def check_pins(settings: Settings, game_is_running: bool, root: Path) -> Iterator[Finding]:
    try:
        factory = open_pin_factory(root)
    except FaultError as error:
        text, remedy = error.fault
        yield Finding(
            Level.FAULT, "gpio", text, remedy or "check GPIOZERO_PIN_FACTORY and the board"
        )
        return
    if factory is None:
        yield Finding(Level.OK, "gpio", "not a Raspberry Pi: the keyboard and USB sticks work")
        return
    chip = f"gpiochip{factory.chip}" if hasattr(factory, "chip") else type(factory).__name__
    yield Finding(Level.OK, "gpio", f"using {chip}")
    held = {}
    for name, pin in settings.fitted_pins().items():
        holder = kernel_holder(factory, pin)
        if holder and not (holder == "lg" and game_is_running):
            held[pin] = busy_fault(pin, name, holder)
    factory.close()
    yield from check_header(settings, root, held, "held by the game" if game_is_running else "free")


def check_header(
    settings: Settings, root: Path, held: dict[int, Fault], state: str
) -> Iterator[Finding]:
    """Checks the pins. `held` is the kernel's word, and `state` what to say if all is well."""
    account, pins = this_pi.account(root), wired_pins(settings)
    faults = held | account.clashes(pins, settings.converter_pins())
    yield from (Finding(Level.FAULT, "pins", *fault) for fault in faults.values())
    if account.doubt:
        yield Finding(Level.NOTE, "pins", account.doubt, "compare its manual with cabinet wiring")
    elif not faults:
        yield Finding(Level.OK, "pins", f"all {len(pins)} are {state}")
    if holder := account.on_the_power_button:
        yield Finding(Level.NOTE, "pins", f"there can be no power button: {holder} takes GPIO 3")


def check_serial(settings: Settings, root: Path) -> Iterator[Finding]:
    ports = {key: device_for(port) for key, port in settings.serial_ports().items()}
    plugged_in = lasting_names()
    present = ", ".join(plugged_in) or "none is plugged in"
    pins = {*settings.used_pins().values(), *PRESETS[settings.controls.preset].unsafe_to_drive}
    if fault := uart_fault(ports, settings.coins.acceptor, this_pi.board_model(root), pins):
        yield Finding(Level.FAULT, "serial", *fault)
    for key, port in ports.items():
        if not Path(port).exists():
            remedy = f"plug it in, or set {key} to another ({present})"
            yield Finding(Level.FAULT, "serial", f"{port} is not there", remedy)
        elif not os.access(port, os.R_OK | os.W_OK):
            yield Finding(Level.FAULT, "serial", f"{port} will not open", "join the dialout group")
        elif re.fullmatch(r"/dev/tty(USB|ACM)\d+", port):
            remedy = f"set {key} to its lasting name ({present})"
            yield Finding(Level.NOTE, "serial", f"{port} can change when replugged", remedy)
        else:
            yield Finding(Level.OK, "serial", f"{port} is there")
    if not ports:
        yield Finding(Level.OK, "serial", "no ports are in the settings")
    in_use = set(map(os.path.realpath, ports.values()))
    for name in plugged_in:
        if os.path.realpath(name) not in in_use:
            yield Finding(Level.NOTE, "serial", f"{name} is plugged in, but is not in the settings")
