"""What the install and uninstall commands share: flags, safety checks and errors."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

from cabinet.errors import CabinetError
from installer.places import BOOT
from installer.system import System


def parser_for(name: str, about: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=name, description=about, allow_abbrev=False)
    parser.add_argument("--dry-run", action="store_true", help="list the changes and make none")
    return parser


def carry_out(name: str, system: System, work: Callable[[], str]) -> int:
    """Does the work, prints the closing line that it returns, and returns the exit status."""
    # The game's user must be able to read what root writes.
    umask = os.umask(0o022)
    try:
        if not system.dry_run:
            _require_writable(system)
        last_word = work()
    except (CabinetError, OSError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(f"{name}: interrupted. Run it again to finish", file=sys.stderr)
        return 130
    finally:
        os.umask(umask)
    if not system.changes:
        print("Nothing to change.")
    else:
        print("This was a dry run: nothing was changed." if system.dry_run else last_word)
    return 0


def _require_writable(system: System) -> None:
    if system.root == Path("/") and os.geteuid() != 0:
        raise CabinetError("this needs root. Run it with sudo, or try --dry-run")
    rows = [line.split() for line in (system.read("/proc/mounts") or "").splitlines()]
    mounts = {place: (kind, options.split(",")) for _, place, kind, options, *_ in rows}
    if "/" in mounts and mounts["/"][0] == "overlay":
        raise CabinetError(
            "the root file system is an overlay, so changes would be lost at the next boot."
            " Turn it off with `sudo raspi-config nonint disable_overlayfs`, and reboot"
        )
    if BOOT in mounts and "ro" in mounts[BOOT][1]:
        raise CabinetError(f"{BOOT} is read-only. Run `sudo mount -o remount,rw {BOOT}` first")
