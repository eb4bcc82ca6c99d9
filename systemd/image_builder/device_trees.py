"""Set each board up in its device tree, since Debian's kernel has no dtparam to do it at boot."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from cabinet.errors import CabinetError
from image_builder import RECIPE, host


class Board(NamedTuple):
    slot: str  # its label for the controller of the card's slot
    overlays: tuple[str, ...]  # besides those of every board


_PI_3 = Board("sdhost", ("bcm2837", "jack-3"))
BOARDS = {
    "bcm2837-rpi-zero-2-w.dtb": Board("sdhost", ("bcm2837", "no-jack")),
    "bcm2837-rpi-3-a-plus.dtb": _PI_3,
    "bcm2837-rpi-3-b.dtb": _PI_3,
    "bcm2837-rpi-3-b-plus.dtb": _PI_3,
    "bcm2711-rpi-4-b.dtb": Board("emmc2", ("bcm2711", "jack-4")),
    "bcm2711-rpi-400.dtb": Board("emmc2", ("bcm2711", "no-jack")),
}


def set_up(boot: Path) -> None:
    """Changes the trees among a boot partition's files, and adds the battery clock's overlay."""
    for tree in boot.glob("*.dtb"):
        if tree.name not in BOARDS:
            tree.unlink()
    with tempfile.TemporaryDirectory() as scratch:
        for name, board in BOARDS.items():
            if not (boot / name).exists():
                raise CabinetError(f"Debian's kernel no longer has {name}")
            overlays = ("every-board", "header", "buses", *board.overlays)
            _change(boot / name, [_compiled(each, Path(scratch)) for each in overlays], board.slot)
    # Debian's other overlays take the game's pins, but only if config.txt names them.
    (boot / "overlays").mkdir(exist_ok=True)
    _compiled("battery-clock", boot / "overlays")


def _compiled(name: str, folder: Path) -> Path:
    overlay = folder / f"{name}.dtbo"
    host.run("dtc", "-@", "-o", overlay, RECIPE / f"trees/{name}.dts")
    return overlay


def _change(tree: Path, overlays: list[Path], slot: str) -> None:
    def node(label: str) -> str:
        return host.run("fdtget", "--default", "", tree, "/__symbols__", label).strip()

    host.run("fdtoverlay", "--input", tree, "--output", tree, *overlays)
    host.run("fdtput", "--delete", tree, "/chosen", "stdout-path")
    # The Zero 2 W's GPIO controller hands GPIO 4 to 11 to other functions, though SPI is off.
    if "pinctrl-0" in host.run("fdtget", "--properties", tree, gpio := node("gpio")).split():
        host.run("fdtput", "--delete", tree, gpio, "pinctrl-0", "pinctrl-names")
    if switch := node("i2c0mux"):
        host.run("fdtput", "--type", "s", tree, switch, "status", "disabled")
    # The books know their card by mmcblk0's number.
    host.run("fdtput", "--type", "s", tree, "/aliases", "mmc0", node(slot))
    # These give the buses the numbers that the game opens.
    host.run("fdtput", "--type", "s", tree, "/aliases", "i2c30", "/board-bus")
    host.run("fdtput", "--type", "s", tree, "/aliases", "spi0", node("spi"))
