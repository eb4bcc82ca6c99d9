"""The two boards that boot the card image, each with the device tree that firmware would pass."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from image_builder.host import run

from tests.tools.virtual.card import Options, drive, virtual_parts

if TYPE_CHECKING:
    from tests.tools.virtual.image_card import ImageCard

_UARTS = ("/soc/serial@7e201000", "/soc/serial@7e215040")
_SCREEN = "/framebuffer@3c100000"  # where QEMU's stand-in for the GPU keeps its picture


class Board(NamedTuple):
    command: Callable[["ImageCard", Path], Options]
    kernel: tuple[str, ...] = ()


def _put(tree: Path, node: str, **properties: str | int | tuple[int, ...]) -> None:
    for key, value in properties.items():
        name = key.replace("_", "-")
        if isinstance(value, str):
            run("fdtput", "--auto-path", "--type", "s", tree, node, name, value)
        else:
            numbers = map(str, value if isinstance(value, tuple) else (value,))
            run("fdtput", "--auto-path", "--type", "u", tree, node, name, *numbers)


def _introduce(tree: Path, model: str, revision: int) -> None:
    _put(tree, "/", model=model, serial_number=f"{revision:016x}")
    _put(tree, "/system", **{"linux,revision": revision})


def _virt(card: "ImageCard", tree: Path, disk: str = "if=virtio") -> Options:
    board = ("qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a53", "-m", "512")
    run(*board, "-M", f"dumpdtb={tree}", "-display", "none", "-nic", "none")
    _introduce(tree, "Raspberry Pi 4 Model B Rev 1.4", 0xC03114)
    return [
        *(*board, "-dtb", tree, *virtual_parts("virtio-gpu-pci"), *drive(card.disk, disk)),
        *("-serial", f"file:{card.console}"),
    ]


def _virt_from_usb(card: "ImageCard", tree: Path) -> Options:
    return [*_virt(card, tree, "if=none,id=card"), "-device", "usb-storage,drive=card"]


def _pi_3(card: "ImageCard", tree: Path) -> Options:
    card.fetch("bcm2837-rpi-3-b.dtb", tree)
    for name in re.findall(r"(?m)^dtoverlay=(\S+)", card.read("config.txt")):
        card.fetch(f"overlays/{name}.dtbo", tree.with_suffix(".dtbo"))
        run("fdtoverlay", "--input", tree, "--output", tree, tree.with_suffix(".dtbo"))
    _introduce(tree, "Raspberry Pi 3 Model B Rev 1.2", 0xA02082)
    # The tests talk through both UARTs, which QEMU connects with no need of their pins.
    run("fdtput", "--remove", tree, f"{_UARTS[0]}/bluetooth")
    for uart in _UARTS:
        run("fdtput", "--delete", tree, uart, "pinctrl-0", "pinctrl-names")
        _put(tree, uart, status="okay")
    size = {"width": 640, "height": 480, "stride": 1280, "reg": (0x3C100000, 1280 * 480)}
    _put(tree, _SCREEN, compatible="simple-framebuffer", format="r5g6b5", **size)
    return [
        *("qemu-system-aarch64", "-M", "raspi3b", "-dtb", tree),
        *drive(card.disk, "if=sd,cache=writethrough"),
        *("-serial", f"file:{card.console}", "-serial", "chardev:agent"),
    ]


VIRT, VIRT_FROM_USB = Board(_virt), Board(_virt_from_usb)
# QEMU has no such GPU, its watchdog resets at once, and its USB needs no driver here.
PI_3 = Board(_pi_3, ("virtual.board=pi", "module_blacklist=vc4,v3d,vchiq,bcm2835_wdt,dwc2"))
