"""`systemd/build-image`: build the card image from this checkout."""

import argparse
import fcntl
import sys
from collections.abc import Sequence
from pathlib import Path

from cabinet.errors import CabinetError
from image_builder import BUILD, card, host, step_runner

_PACKAGE_OF_TOOL = {
    "mmdebstrap": "mmdebstrap",
    "apt-ftparchive": "apt-utils",
    "fakeroot": "fakeroot",
    "depmod": "kmod",
    "cpio": "cpio",
    "mke2fs": "e2fsprogs",
    "mkdosfs": "dosfstools",
    "mcopy": "mtools",
    "genimage": "genimage",
    "dtc": "device-tree-compiler",
    "xz": "xz-utils",
}
_EMULATOR = {"qemu-system-aarch64": "qemu-system-arm"}


def build() -> Path:
    host.require(_PACKAGE_OF_TOOL | ({} if step_runner.is_native() else _EMULATOR))
    BUILD.mkdir(parents=True, exist_ok=True)
    with (BUILD / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CabinetError("an image is already being built from this checkout") from None
        return card.image()


def main(argv: Sequence[str]) -> int:
    about = "Build the card image for the Zero 2 W, 3, 4 and 400: see docs/install.md."
    argparse.ArgumentParser(prog="build-image", description=about).parse_args(argv)
    try:
        image = build()
    except (CabinetError, OSError) as error:
        print(f"build-image: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("build-image: interrupted. The stages that were finished are kept", file=sys.stderr)
        return 130
    print(f"{image} ({image.stat().st_size / 1e6:.0f} MB) is ready, with its checksum beside it.")
    return 0
