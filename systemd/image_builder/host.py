"""Run the host's programs."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from cabinet.errors import CabinetError


def require(package_of_tool: Mapping[str, str]) -> None:
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    missing = {package for tool, package in package_of_tool.items() if not shutil.which(tool)}
    if missing:
        names = " ".join(sorted(missing))
        raise CabinetError(f"tools are missing. On Debian, run: sudo apt-get install {names}")


def run(*words: str | Path, cwd: Path | None = None) -> str:
    """Runs a command and returns its output. Its errors are shown only if it fails."""
    command = [str(word) for word in words]
    done = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        said = (done.stdout + done.stderr).strip()[-2000:]
        raise CabinetError(f"`{shlex.join(command)}` failed:\n{said}")
    return done.stdout


def as_root() -> tuple[str, ...]:
    """Returns what goes before a command that needs root."""
    return ("sudo",) if os.geteuid() else ()
