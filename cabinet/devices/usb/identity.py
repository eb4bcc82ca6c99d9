"""Tells one USB device from another, in a way that outlasts a reboot."""

import contextlib
import re
import struct
import zlib
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import pygame

from cabinet.devices import sdl
from cabinet.settings.harness.usb_names import ANY_PORT, ONE_PORT

SYSTEM = Path("/sys/class")
_NOT_A_STICK = re.compile(r"(?i)keyboard|\bkbd\b|mouse|touchpad|(consumer|system) control")
# From linux/input-event-codes.h: the buttons of joysticks and gamepads.
_STICK_BUTTONS = sum(1 << code for code in (*range(0x120, 0x140), *range(0x2C0, 0x2E8)))


class Identity(NamedTuple):
    model: str  # vendor:product
    port: str
    node: int  # which orders the halves of a device that shows itself as two
    is_doubtful: bool  # as a joystick: SDL lists some keyboards and mice

    @classmethod
    def of(cls, device: pygame.joystick.JoystickType) -> "Identity":
        vendor, product = struct.unpack_from("<4xH2xH", bytes.fromhex(device.get_guid()))
        node = Path(sdl.joystick_path(device.get_instance_id())).name
        facts, name = _kernels_facts(node), device.get_name()
        port = facts.get("PHYS", "")
        port = port.removeprefix("usb-") if port.startswith("usb-") else facts.get("UNIQ") or port
        if not port:
            # With no port to go by, devices can at least differ.
            shape = (name, device.get_numaxes(), device.get_numhats(), device.get_numbuttons())
            port = f"{zlib.crc32(repr(shape).encode()):08x}"
        is_doubtful = bool(_NOT_A_STICK.search(name)) or not device.get_numbuttons()
        if "KEY" in facts:
            width, words = 8 * struct.calcsize("L"), facts["KEY"].split()[::-1]
            keys = sum(int(word, 16) << width * n for n, word in enumerate(words))
            is_doubtful |= not keys & _STICK_BUTTONS
        return cls(
            f"{vendor:04x}:{product:04x}",
            re.sub("[^!-~]", "", port.lower().removesuffix("/input0"))[-70:],
            int(re.sub(r"\D", "", node) or 0),
            is_doubtful,
        )


def lasting_names(present: Sequence[Identity], taught: Collection[str]) -> list[str]:
    """Returns each device's name in the settings, or else the one that it would be given."""
    names = []
    for index, each in enumerate(present):
        twins = [
            (other.node, at, other.port)
            for at, other in enumerate(present)
            if other.model == each.model
        ]
        before = sum(
            port == each.port and (node, at) < (each.node, index) for node, at, port in twins
        )
        port = f"{each.port}#{before + 1}" if before else each.port
        alone, twinned = (f"{each.model}{mark}{port}" for mark in (ANY_PORT, ONE_PORT))
        known = [name for name in (twinned, alone) if name in taught]
        if len(twins) == 1:
            known += sorted(name for name in taught if name.startswith(each.model + ANY_PORT))
        names.append(known[0] if known else alone if len(twins) == 1 else twinned)
    return names


def _kernels_facts(node: str) -> dict[str, str]:
    for kind in ("input", "hidraw") if node else ():
        with contextlib.suppress(OSError):
            text = (SYSTEM / kind / node / "device/uevent").read_text(errors="replace")
            return dict(re.findall(r'(?m)^(?:HID_)?(PHYS|UNIQ|KEY)="?([^"\n]*)', text))
    return {}
