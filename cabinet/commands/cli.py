"""Parse the command line and run a subcommand."""

import argparse
import errno
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from cabinet.blackjack.rules.rulesets import RULE_SETS
from cabinet.commands.diagnosis.exceptions import status_for
from cabinet.devices.notify import Notifier
from cabinet.errors import CabinetError
from cabinet.settings.places import default_config, default_state_dir
from cabinet.version import version

_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cabinet",
        description="A Black Jack arcade cabinet. With no command, it plays.",
        epilog="Not affiliated with Atari.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(
        name: str, about: str, *, config: bool = False, state: bool = False
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        if config:
            sub.add_argument(
                "--config", type=Path, metavar="F", default=default_config(), help="settings file"
            )
        if state:
            sub.add_argument(
                "--state-dir", type=Path, metavar="D", help="folder of the books and saved game"
            )
        return sub

    play = command("play", "run the game", config=True, state=True)
    play.add_argument("--rules", type=str.lower, choices=list(RULE_SETS), help="fix one rule set")
    play.add_argument("--seed", type=int, metavar="N", help="make the shuffles repeatable")
    play.add_argument("--log", type=Path, metavar="F", help="append events to F as JSON lines")
    play.add_argument("--windowed", action="store_true", help="play in a window")
    play.add_argument(
        "--appliance",
        action="store_true",
        help="unattended: start on the last good settings if need be, and ignore Esc",
    )

    replay = command("replay", "play recorded rounds through the whole machine")
    replay.add_argument("file", metavar="F", help="rounds as JSON lines; - is standard input")
    replay.add_argument("--screenshots", type=Path, metavar="DIR", help="save a picture of each")

    command("config", "check the settings and print those in force", config=True, state=True)

    bench = command("bench", "measure the frame lock on this machine")
    bench.add_argument("--json", action="store_true", help="print JSON")
    bench.add_argument("--long", action="store_true", help="10,000 taps and an hour of game time")
    bench.add_argument("--look", type=str.lower, default="modern", choices=("modern", "cartridge"))

    formats = command("audit", "print the books", state=True).add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON")
    formats.add_argument("--csv", action="store_true", help="print CSV")

    command("history", "print the last rounds played", state=True)

    backup = command(
        "backup", "write all that the cabinet holds to one file", config=True, state=True
    )
    backup.add_argument("file", type=Path, metavar="FILE", help="the file to write")

    restore = command("restore", "merge a backup into the books; stop the game first", state=True)
    restore.add_argument("file", type=Path, metavar="FILE", help="a backup")
    restore.add_argument(
        "--replace", action="store_true", help="even if there are books, which are kept too"
    )

    export = command("export", "add the books to a folder of exports", config=True, state=True)
    export.add_argument("folder", type=Path, metavar="DIR", help="such as a USB drive")

    report = command("report", "print one HTML page on all the exports in a folder")
    report.add_argument("folder", type=Path, metavar="DIR", help="such as a USB drive")
    report.add_argument("--csv", action="store_true", help="print a row for each cabinet and week")

    command("doctor", "say what is wrong and how to mend it", config=True, state=True)
    command("wiring", "print the harness for the settings in force", config=True, state=True)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    has_output = sys.stdout is not None
    _stand_in_for_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv), has_output)
        finally:
            sys.stdout.flush()
    except CabinetError as error:
        return _complain(str(error))
    except OSError as error:
        has_had_enough = isinstance(error, BrokenPipeError)
        if not has_had_enough and (error.filename or error.errno not in _CANNOT_WRITE):
            raise
        _silence(sys.stdout)
        return 1 if has_had_enough else _complain(f"cannot write the output: {error.strerror}")
    except KeyboardInterrupt:
        return 130


def _run(words: list[str], has_output: bool) -> int:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    args = _parser().parse_args(words)
    if not has_output and args.command != "play":
        raise CabinetError("cannot write the output: it is closed")
    if args.version:
        print(f"cabinet {version()}")
        return 0
    if "state_dir" in args:
        args.state_dir_given = args.state_dir is not None
        # Absolute, because importing lgpio moves the working directory.
        args.state_dir = (args.state_dir or default_state_dir()).absolute()
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    # Imported late, so that a command loads only the libraries that it uses.
    try:
        status: int = importlib.import_module(f"cabinet.commands.{args.command}").run(args)
    except Exception as error:
        if args.command == "play":
            Notifier().status(status_for(error))
        raise
    return status


def _stand_in_for_closed_streams() -> None:
    """Reopens closed streams, or the next file opened would take one's number and be printed on."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))


def _complain(message: str) -> int:
    try:
        print(f"cabinet: {message}", file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)
    return 2


def _silence(stream: TextIO) -> None:
    """Sends a failed stream to nowhere, or Python would try it again and complain as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
