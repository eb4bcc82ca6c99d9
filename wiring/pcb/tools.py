"""Finds and runs the outside tools that the board needs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from wiring.pcb.files import PROJECT

_KICAD_VERSION = 9
_GET_KICAD = "Install KiCad 9 with its symbols and footprints: see wiring/board.md."


class BoardError(Exception):
    """A missing tool or a failed check, in words for the person who ran make."""


def run(*command: str | Path) -> str:
    done = subprocess.run(
        command, capture_output=True, text=True, check=False, cwd=PROJECT.parent.parent
    )
    if done.returncode:
        raise BoardError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def kicad(words: str, *more: str | Path) -> str:
    return run("kicad-cli", *words.split(), *more)


def missing_kicad() -> list[str]:
    if not shutil.which("kicad-cli"):
        return [f"kicad-cli is not on the PATH. {_GET_KICAD}"]
    version = kicad("version").strip()
    if int(version.split(".")[0]) < _KICAD_VERSION:
        return [f"kicad-cli is version {version}. {_GET_KICAD}"]
    return []


def library_folder(sort: str) -> Path:
    """Returns where KiCad keeps its "symbol" or its "footprint" libraries."""
    variable = f"KICAD9_{sort.upper()}_DIR"
    folder = Path(os.environ.get(variable, f"/usr/share/kicad/{sort}s"))
    if not folder.is_dir():
        raise BoardError(f"KiCad's {sort}s are not in {folder}. Install them, or set {variable}.")
    return folder


def kicads_python() -> str:
    for python in (sys.executable, "/usr/bin/python3"):
        try:
            run(python, "-c", "import pcbnew")
        except (BoardError, OSError):
            continue
        return python
    raise BoardError(f"No Python here can import KiCad's pcbnew module. {_GET_KICAD}")
