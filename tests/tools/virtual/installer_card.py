"""A plain Debian for the installer to run on, with a boot partition and a copy of the work tree."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from image_builder.host import run

from tests.tools.virtual.card import Options, drive, virtual_parts
from tests.tools.virtual.debian_guest import GUEST
from tests.tools.virtual.places import CHECKOUT


@dataclass(frozen=True)
class InstallerCard:
    folder: Path

    @property
    def console(self) -> Path:
        return self.folder / "console.log"

    @property
    def log(self) -> Path:
        return self.folder / "events.jsonl"

    @property
    def _disks(self) -> list[Path]:
        """The disks, in the order of the guest's /dev/vda to /dev/vdd."""
        names = ("root.qcow2", "boot.raw", "checkout.raw", "spare.raw")
        return [self.folder / name for name in names]

    def flash(self) -> None:
        """Starts again from a system that has never seen the installer."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for disk in self._disks:
            disk.unlink(missing_ok=True)
        root, boot, _, spare = self._disks
        run("qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", GUEST / "root.img", root)
        run("mformat", "-i", boot, "-C", "-T", "65536", "-v", "bootfs", "::")
        run("mcopy", "-i", boot, *(CHECKOUT / "tests/appliance/boot").glob("*.txt"), "::")
        run("qemu-img", "create", "-q", "-f", "raw", spare, "64M")
        self.copy_work_tree()

    def copy_work_tree(self) -> None:
        wanted = ("--cached", "--others", "--exclude-standard")
        with tempfile.TemporaryDirectory() as copy:
            Path(copy).chmod(0o755)
            for name in run("git", "ls-files", "-z", *wanted, cwd=CHECKOUT).split("\0"):
                if (CHECKOUT / name).is_file():
                    Path(copy, name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy(CHECKOUT / name, Path(copy, name))
            run("mke2fs", "-q", "-F", "-t", "ext4", "-d", copy, self._disks[2], "128M")

    def command(self, kernel: Sequence[str]) -> Options:
        overlay = any(word.startswith("overlayroot=") for word in kernel)
        return [
            # One processor: with two on two threads, the kernel can trip over patching itself.
            *("qemu-system-x86_64", "-M", "q35,i8042=off,sata=off", "-cpu", "Nehalem", "-smp", "1"),
            *("-m", "1024", "-vga", "none", *virtual_parts("virtio-vga")),
            *("-kernel", GUEST / "kernel", "-append", " ".join([*self._cmdline(), *kernel])),
            *("-initrd", GUEST / ("debian-initrd" if overlay else "quick-initrd")),
            *("-serial", f"file:{self.console}", "-serial", f"file:{self.log}"),
            *(word for disk in self._disks for word in drive(disk)),
        ]

    def _cmdline(self) -> list[str]:
        """Returns the words of cmdline.txt, with the names resolved as a Pi's firmware would."""
        return [
            "root=/dev/vda" if word.startswith("root=") else word.replace("=serial0", "=ttyS0")
            for word in run("mtype", "-i", self._disks[1], "::cmdline.txt").split()
        ]
