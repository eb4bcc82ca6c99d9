"""The card image, unchanged, on QEMU's `virt` board or its Pi 3.

The host does the firmware's job. What the tests need comes in after the image's own initrd.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from image_builder.host import run

from tests.tools.virtual import boards, kit
from tests.tools.virtual.card import Options

PARTITIONS = ("boot", "root", "books")
CARD_BYTES = 2**31  # QEMU's card slot takes only a power of two
# On a busy host an emulated Arm overruns systemd's 90 s.
_PATIENT = ("systemd.default_timeout_start_sec=900", "systemd.default_device_timeout_sec=900")


@dataclass
class ImageCard:
    folder: Path
    image: Path
    board: boards.Board = boards.VIRT

    @property
    def console(self) -> Path:
        return self.folder / "console.log"

    @property
    def log(self) -> Path:
        """The console, since a Pi has too few UARTs to give the log one of its own."""
        return self.console

    @property
    def disk(self) -> Path:
        return self.folder / "card.raw"

    def flash(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with self.disk.open("wb") as disk:
            subprocess.run(["xz", "-dcT0", self.image], stdout=disk, check=True)
        os.truncate(self.disk, CARD_BYTES)
        self.digests_as_flashed = self.digests()
        shutil.rmtree(self._firmware, ignore_errors=True)
        self._firmware.mkdir()
        for name, copy in zip(self.kernel_and_initrd(), ("kernel", "initrd"), strict=True):
            self.fetch(name, self._firmware / copy)
        kit.append_to(self._firmware / "initrd")

    def command(self, kernel: Sequence[str]) -> Options:
        # The last console is the one that programs write to, and stays the image's own.
        cmdline = ["console=ttyAMA0", *self.read("cmdline.txt").split(), *_PATIENT, *kernel]
        return [
            *self.board.command(self, self._firmware / "tree.dtb"),
            *("-kernel", self._firmware / "kernel", "-initrd", self._firmware / "initrd"),
            *("-append", " ".join([*cmdline, *self.board.kernel])),
        ]

    def kernel_and_initrd(self) -> tuple[str, str]:
        """Returns the names of the two files that config.txt has the firmware load."""
        config = self.read("config.txt")
        (kernel,) = re.findall(r"(?m)^kernel=(\S+)", config)
        (initrd,) = re.findall(r"(?m)^initramfs (\S+)", config)
        return kernel, initrd

    def read(self, name: str) -> str:
        return run("mtype", "-i", self._fat, f"::{name}")

    def fetch(self, name: str, copy: Path) -> None:
        run("mcopy", "-n", "-i", self._fat, f"::{name}", copy)

    def write(self, name: str, text: str) -> None:
        """Writes a file on the boot partition, as if the card were in another computer."""
        draft = self.folder / "draft"
        draft.write_text(text, encoding="utf-8")
        run("mcopy", "-o", "-i", self._fat, draft, f"::{name}")

    def place_of(self, partition: str) -> range:
        table: Any = json.loads(run("sfdisk", "--json", self.disk))["partitiontable"]
        row = table["partitions"][PARTITIONS.index(partition)]
        return range(row["start"] * 512, (row["start"] + row["size"]) * 512)

    def file_system(self, partition: str) -> str:
        """Returns a partition's name as the e2fsprogs take it."""
        return f"{self.disk}?offset={self.place_of(partition).start}"

    def digests(self) -> dict[str, str]:
        """Returns a digest of the partition table and of each partition."""
        places = {"table": range(self.place_of("boot").start)}
        places |= {name: self.place_of(name) for name in PARTITIONS}
        return {name: self._digest(place) for name, place in places.items()}

    def _digest(self, place: range) -> str:
        digest = hashlib.sha256()
        with self.disk.open("rb") as disk:
            disk.seek(place.start)
            for start in place[:: 2**20]:
                digest.update(disk.read(min(2**20, place.stop - start)))
        return digest.hexdigest()

    @property
    def _fat(self) -> str:
        return f"{self.disk}@@{self.place_of('boot').start}"

    @property
    def _firmware(self) -> Path:
        return self.folder / "firmware"
