"""`python3 -m tests.virtual test` and `python3 -m tests.virtual play`."""

import argparse
import fcntl
import signal
import subprocess
import sys

from tests.virtual import console, image, suite
from tests.virtual.cabinet import Cabinet
from tests.virtual.card import Card
from tests.virtual.image import BUILD, VirtualError


def _arguments() -> argparse.Namespace:
    names = [check.__name__ for check in suite.CHECKS]
    parser = argparse.ArgumentParser(prog="python3 -m tests.virtual")
    commands = parser.add_subparsers(dest="command", required=True)
    test = commands.add_parser("test", help="install in a fresh guest and check the result")
    test.add_argument("names", nargs="*", metavar="CHECK", help=f"only these: {', '.join(names)}")
    play = commands.add_parser("play", help="install in a fresh guest and hand it over")
    play.add_argument("--vnc-port", type=int, default=5900, metavar="N", help="5900 or more")
    args = parser.parse_args()
    if unknown := set(getattr(args, "names", ())) - set(names):
        parser.error(f"{min(unknown)} is not one of {', '.join(names)}")
    if not 5900 <= getattr(args, "vnc_port", 5900) <= 65535:
        parser.error("--vnc-port must be from 5900 to 65535")
    return args


def _run(args: argparse.Namespace) -> int:
    image.require_tools()
    image.build_if_stale()
    card = Card(BUILD / "card")
    card.flash()
    testing = args.command == "test"
    cabinet = Cabinet(card, [] if testing else console.options(args.vnc_port))
    try:
        return suite.run(cabinet, args.names) if testing else console.run(cabinet, args.vnc_port)
    finally:
        cabinet.cut_power()


def main() -> int:
    args = _arguments()
    # As for Ctrl-C, so that QEMU is not left running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    BUILD.mkdir(parents=True, exist_ok=True)
    with (BUILD / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            sys.exit("virtual cabinet: one is already running from this checkout")
        try:
            return _run(args)
        except (VirtualError, OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"virtual cabinet: {error}")
        except KeyboardInterrupt:
            return 130


sys.exit(main())
