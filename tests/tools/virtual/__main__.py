"""`python3 -m tests.tools.virtual`, with `test`, `play` or `boot-time`."""

import argparse
import fcntl
import signal
import subprocess
import sys
from pathlib import Path

from image_builder import host
from image_builder.command import build

from cabinet.errors import CabinetError
from tests.tools.virtual import boot_time, console, debian_guest, suite
from tests.tools.virtual.cabinet import Cabinet
from tests.tools.virtual.card import Card
from tests.tools.virtual.image_card import ImageCard
from tests.tools.virtual.installer_card import InstallerCard
from tests.tools.virtual.places import BUILD

_PACKAGE_OF_TOOL = {
    "mmdebstrap": "mmdebstrap",
    "qemu-system-x86_64": "qemu-system-x86",
    "qemu-system-aarch64": "qemu-system-arm",
    "qemu-img": "qemu-utils",
    "mke2fs": "e2fsprogs",
    "mformat": "mtools",
    "mkfs.vfat": "dosfstools",
    "mkfs.exfat": "exfatprogs",
    "sfdisk": "fdisk",
    "git": "git",
}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tests.tools.virtual")
    commands = parser.add_subparsers(dest="command", required=True)
    test = commands.add_parser(
        "test", help="check the card image, on `virt` or a Pi, or the installer"
    )
    test.add_argument("system", choices=suite.CHECKS)
    test.add_argument("names", nargs="*", metavar="CHECK", help="only these")
    play = commands.add_parser("play", help="start a fresh guest and hand it over")
    play.add_argument("system", choices=("image", "installer"), nargs="?", default="installer")
    play.add_argument("--vnc-port", type=int, default=5900, metavar="N", help="5900 or more")
    timed = commands.add_parser("boot-time", help="time the card image beside another")
    timed.add_argument("other", type=Path, metavar="IMAGE", help="an .img.xz with the same kernel")
    timed.set_defaults(system="timing")
    args = parser.parse_args()
    if "other" in args and not args.other.is_file():
        parser.error(f"{args.other} is not a file")
    names = [check.__name__ for check in suite.CHECKS.get(args.system, ())]
    if unknown := set(getattr(args, "names", ())) - set(names):
        parser.error(f"{min(unknown)} is not one of {', '.join(names)}")
    if not 5900 <= getattr(args, "vnc_port", 5900) <= 65535:
        parser.error("--vnc-port must be from 5900 to 65535")
    return args


def _fresh_card(system: str) -> Card:
    folder = BUILD / f"{system}-card"
    card: Card
    if system == "installer":
        debian_guest.build_if_stale()
        card = InstallerCard(folder)
        card.flash()
    else:
        with (BUILD / "building.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # the other board may be building the same image
            card = ImageCard(folder, build())
            card.flash()
    return card


def _run(args: argparse.Namespace) -> int:
    host.require(_PACKAGE_OF_TOOL)
    if args.command == "boot-time":
        boot_time.compare(build(), args.other)
        return 0
    testing = args.command == "test"
    cabinet = Cabinet(_fresh_card(args.system), [] if testing else console.options(args.vnc_port))
    try:
        if testing:
            return suite.run(cabinet, args.system, args.names)
        return console.run(cabinet, args.vnc_port)
    finally:
        cabinet.cut_power()


def main() -> int:
    args = _arguments()
    # As for Ctrl-C, so that QEMU is not left running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    BUILD.mkdir(parents=True, exist_ok=True)
    with (BUILD / f"{args.system}.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            sys.exit(f"virtual cabinet: the {args.system}'s is already running from this checkout")
        try:
            return _run(args)
        except (CabinetError, OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"virtual cabinet: {error}")
        except KeyboardInterrupt:
            return 130


sys.exit(main())
