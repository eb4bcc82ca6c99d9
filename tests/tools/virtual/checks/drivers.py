"""Whether the image has the drivers that each real board needs, which QEMU cannot show."""

import lzma
import tempfile
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from image_builder.host import run

from tests.appliance.board_facts import BOARDS
from tests.appliance.device_tree import Tree
from tests.tools.virtual.cabinet import Cabinet, expect
from tests.tools.virtual.checks.flashed import card_in
from tests.tools.virtual.image_card import ImageCard

_SCREEN = ("gpu", "hdmi", "hvs", "pixelvalve", "txp", "v3d")
# These are in no tree. Each is as the kernel asks for it.
_FOR_THE_ROOT = ("fs-ext4", "crypto-crc32c", "platform:bcm2835-wdt")
_FOR_A_USB_DISK = (
    "pci:v00001106d00003483sv00001106sd00003483bc0Csc03i30",  # a Pi 4's USB chip
    "usb:v0781p5567d0100dc00dsc00dp00ic08isc06ip50in00",  # a plain drive
    "usb:v174Cp55AAd0100dc00dsc00dp00ic08isc06ip62in00",  # an SSD's adapter
    "scsi:t-0x00",
)
_MOST_INITRD_BYTES = 2.5e6


class _Kernel:
    """The drivers on a card: built in, in its initrd, and on its root."""

    def __init__(self, card: ImageCard, folder: Path) -> None:
        self._card = card
        kernel, initrd = card.kernel_and_initrd()
        card.fetch(kernel, folder / "kernel")
        card.fetch(initrd, folder / "initrd")
        self.initrd_bytes = (folder / "initrd").stat().st_size
        self._built_in = (folder / "kernel").read_bytes()
        run("sh", "-c", "gzip -dc initrd | cpio --quiet --extract", cwd=folder)
        self._folder = folder
        self._modules = f"/usr/lib/modules/{kernel.removeprefix('vmlinuz-')}"
        aliases = self._index("modules.alias")[1:]
        self._aliases = [line.removeprefix("alias ").rsplit(" ", 1) for line in aliases]
        self._needs, self._files = {}, {}
        for line in self._index("modules.dep"):
            module, *others = map(_name, line.replace(":", "").split())
            self._needs[module], self._files[module] = {module, *others}, line.partition(":")[0]
        self.in_initrd = {_name(path.name) for path in folder.rglob("*.ko*")}

    def loaded_for(self, *lists: str) -> set[str]:
        """Returns the modules that the initrd loads for its lists, and that it has."""
        names = (name for each in lists for name in (self._folder / each).read_text().split())
        return self.with_needs(map(_name, names)) & self.in_initrd

    def with_needs(self, modules: Iterable[str]) -> set[str]:
        return {needed for module in modules for needed in self._needs[module]}

    def modules_for(self, alias: str) -> set[str]:
        return {module for pattern, module in self._aliases if fnmatchcase(alias, pattern)}

    def is_built_in(self, compatible: str) -> bool:
        """Looks in the kernel itself, since it keeps no list of its own drivers' aliases."""
        return f"{compatible}\0".encode() in self._built_in

    def modules_of(self, tree: Tree, devices: Iterable[str]) -> set[str]:
        """Returns the modules that drive these devices and all their suppliers."""
        found, others = set(), []
        for node in tree.with_suppliers(*devices):
            kinds = tree.text(node, "compatible").split()
            found |= (modules := self.modules_for(f"of:NnodeT(null)C{'C'.join(kinds)}"))
            if not (modules or any(map(self.is_built_in, kinds))):
                others.append(kinds[0])
        # The parts of the GPU have no aliases, since their drivers are in its module.
        code = b"".join(map(self._code, found))
        undriven = [kind for kind in others if f"{kind}\0".encode() not in code]
        expect(not undriven, f"nothing drives {undriven}")
        return self.with_needs(found)

    def _code(self, module: str) -> bytes:
        return lzma.decompress(self._read(self._files[module]))

    def _index(self, name: str) -> list[str]:
        return self._read(name).decode().splitlines()

    def _read(self, name: str) -> bytes:
        root = self._card.file_system("root")
        run("debugfs", "-R", f"dump {self._modules}/{name} copy", root, cwd=self._folder)
        return (self._folder / "copy").read_bytes()


def _name(file: str) -> str:
    return Path(file).name.partition(".")[0].replace("-", "_")


def boards_drivers(cabinet: Cabinet) -> str:
    card = card_in(cabinet)
    with tempfile.TemporaryDirectory() as scratch:
        return _check(card, _Kernel(card, Path(scratch)))


def _check(card: ImageCard, kernel: _Kernel) -> str:
    for_card = kernel.loaded_for("card-modules")
    for_usb = kernel.loaded_for("card-modules", "usb-modules")
    for aliases, loaded in ((_FOR_THE_ROOT, for_card), (_FOR_A_USB_DISK, for_usb)):
        for alias in aliases:
            has_one = any(kernel.with_needs([m]) <= loaded for m in kernel.modules_for(alias))
            expect(has_one, f"the initrd loads no driver for {alias}")
    # The firmware adds its picture to the tree, and the initrd shows the game's name on that.
    expect(kernel.is_built_in("simple-framebuffer"), "nothing drives the firmware's picture")
    for name, board in BOARDS.items():
        card.fetch(name, card.folder / "board.dtb")
        tree = Tree(card.folder / "board.dtb")
        slot = kernel.modules_of(tree, [board.slot])
        usb = kernel.modules_of(tree, tree.named("usb"))
        screen = kernel.modules_of(tree, tree.named(*_SCREEN))
        expect(slot and slot <= for_card, f"{name}'s card needs {slot - for_card}")
        expect(usb and usb <= for_usb, f"{name}'s USB needs {usb - for_usb}")
        wanted = {"vc4", "v3d"} if board.is_2711 else {"vc4"}
        expect(wanted <= screen, f"the root drives {name}'s screen with only {screen}")
        print(f"  {name}: card by {sorted(slot)}, USB by {sorted(usb)}", flush=True)
    size = kernel.initrd_bytes
    expect(size < _MOST_INITRD_BYTES, f"the initrd has grown to {size} bytes")
    return (
        f"the initrd is {size / 1e6:.1f} MB. It loads {len(for_card)} modules for a card, or"
        f" {len(for_usb)} for a USB disk, and the root has each board's screen"
    )
