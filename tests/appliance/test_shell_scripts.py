import os
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from tests.appliance import DEADLINE, REPO

_NOT_OURS = re.compile(r"\.(?!ci$).*|build|dist|venv|__pycache__")
_SHELL = re.compile(rb"#!.*\b(ba|da)?sh\b")


def shell_scripts() -> Iterator[Path]:
    for folder, inner, names in os.walk(REPO):
        inner[:] = [name for name in inner if not _NOT_OURS.fullmatch(name)]
        for path in (Path(folder, name) for name in names):
            if path.is_file() and (path.suffix == ".sh" or _SHELL.match(path.read_bytes()[:80])):
                yield path


def test_shellcheck_passes_every_shell_script(tool: Callable[[str], str]) -> None:
    scripts = list(shell_scripts())
    assert REPO / "tests/tools/virtual/build-root.sh" in scripts
    command: list[str | Path] = [tool("shellcheck"), *scripts]
    done = subprocess.run(command, capture_output=True, text=True, timeout=DEADLINE)
    assert done.returncode == 0, done.stdout + done.stderr
