"""The machine being installed on. Every change goes through here, so a dry run can skip it."""

import difflib
import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cabinet.errors import CabinetError

# Runs a command, capturing its output if the flag is set.
Runner = Callable[[Sequence[str], bool], "subprocess.CompletedProcess[str]"]


def _run(words: Sequence[str], capture: bool) -> "subprocess.CompletedProcess[str]":
    # PYPI makes lgpio's source package build its own C library rather than look for one.
    env = os.environ | {"DEBIAN_FRONTEND": "noninteractive", "LC_ALL": "C.UTF-8", "PYPI": "1"}
    return subprocess.run(
        words, capture_output=capture, text=True, env=env, cwd="/", umask=0o022, check=False
    )


@dataclass
class System:
    root: Path = Path("/")
    runner: Runner = _run
    dry_run: bool = False
    changes: int = 0

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def read(self, name: str) -> str | None:
        """Returns a file's text, such that writing it back gives the same bytes, or None."""
        try:
            return self.path(name).read_bytes().decode(errors="surrogateescape")
        except FileNotFoundError:
            return None

    def ask(self, *words: str | Path) -> str | None:
        """Runs a command that changes nothing. Returns its output, or None if it fails."""
        try:
            done = self.runner([str(word) for word in words], True)
        except FileNotFoundError:
            return None
        return None if done.returncode else done.stdout.strip()

    def run(self, *words: str | Path) -> None:
        command = [str(word) for word in words]
        if self.change(f"run {shlex.join(command)}") and self.runner(command, False).returncode:
            raise CabinetError(
                f"`{shlex.join(command)}` failed, as shown above. Mend that and run this again"
            )

    def write(self, name: str, text: str) -> bool:
        """Replaces a file whole, safely against a power cut. Returns whether it differed."""
        before = self.read(name)
        if before == text:
            return False
        if self.change(f"write {name}"):
            path = self._with_folder(name)
            draft = path.with_name(path.name + ".new")
            with draft.open("wb") as file:
                file.write(text.encode(errors="surrogateescape"))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        elif before is not None:
            _print_difference(before, text)
        return True

    def link(self, name: str, target: str) -> None:
        path = self.path(name)
        if not self.links_to(name, target) and self.change(f"link {name} to {target}"):
            if os.path.lexists(path):
                raise CabinetError(f"{name} is in the way. Move it and run this again")
            self._with_folder(name).symlink_to(target)

    def links_to(self, name: str, target: str) -> bool:
        return self.path(name).is_symlink() and self.path(name).readlink() == Path(target)

    def remove(self, name: str) -> None:
        path = self.path(name)
        if os.path.lexists(path) and self.change(f"remove {name}"):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()

    def change(self, what: str) -> bool:
        """Announces a change. Returns whether it is really to be made."""
        self.changes += 1
        print(f"would {what}" if self.dry_run else what, flush=True)
        return not self.dry_run

    def _with_folder(self, name: str) -> Path:
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        return self.path(name)


def _print_difference(before: str, after: str) -> None:
    lines = difflib.unified_diff(before.splitlines(), after.splitlines(), n=0)
    for line in list(lines)[2:]:
        if not line.startswith("@@"):
            print("   ", line.encode(errors="replace").decode())
