"""The guest's disks: what a Pi would keep on its card, and a copy of the work tree."""

import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tests.virtual.image import CHECKOUT, IMAGE


def _run(*words: str | Path) -> str:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, cwd=CHECKOUT).stdout


@dataclass(frozen=True)
class Card:
    folder: Path

    @property
    def disks(self) -> list[Path]:
        """In the order of the guest's /dev/vda to /dev/vdd."""
        names = ("root.qcow2", "boot.raw", "checkout.raw", "spare.raw")
        return [self.folder / name for name in names]

    def flash(self) -> None:
        """Start again from a system that has never seen the installer."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        root, boot, _, spare = self.disks
        _run("qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", IMAGE / "root.img", root)
        _run("mformat", "-i", boot, "-C", "-T", "65536", "-v", "bootfs", "::")
        _run("mcopy", "-i", boot, *(CHECKOUT / "tests/appliance/boot").glob("*.txt"), "::")
        _run("qemu-img", "create", "-q", "-f", "raw", spare, "64M")
        self.copy_work_tree()

    def copy_work_tree(self) -> None:
        listed = _run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        with tempfile.TemporaryDirectory() as copy:
            Path(copy).chmod(0o755)
            for name in listed.split("\0"):
                if (CHECKOUT / name).is_file():
                    Path(copy, name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy(CHECKOUT / name, Path(copy, name))
            _run("mke2fs", "-q", "-F", "-t", "ext4", "-d", copy, self.disks[2], "128M")

    def kernel_arguments(self) -> list[str]:
        """cmdline.txt, with the names that a Pi's firmware would resolve."""
        words = _run("mtype", "-i", self.disks[1], "::cmdline.txt").split()
        return [
            "root=/dev/vda" if word.startswith("root=") else word.replace("=serial0", "=ttyS0")
            for word in words
        ]
