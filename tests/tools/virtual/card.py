"""What the rig needs of a card, whichever system is on it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

Options = list[str | Path]


class Card(Protocol):
    @property
    def folder(self) -> Path:
        """The folder for its disks, and for whatever a check leaves."""

    @property
    def console(self) -> Path:
        """Where the kernel's messages arrive."""

    @property
    def log(self) -> Path:
        """Where the game's events arrive."""

    def flash(self) -> None:
        """Makes the card as new."""

    def command(self, kernel: Sequence[str]) -> Options:
        """Returns the QEMU command that boots it. The guest answers on the chardev `agent`."""


def drive(disk: Path, how: str = "if=virtio") -> Options:
    name = str(disk).replace(",", ",,")
    return ["-drive", f"file={name},format={disk.suffix[1:]},{how}"]


def virtual_parts(display: str) -> Options:
    """Returns the options for the screen, USB, watchdog and agent's port of a board with PCI."""
    devices = (f"{display},xres=640,yres=480", "qemu-xhci", "i6300esb", "virtio-serial")
    port = "virtserialport,chardev=agent,name=agent"
    return [word for device in (*devices, port) for word in ("-device", device)]
