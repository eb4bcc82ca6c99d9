"""Getting the repository to a Pi, by a clone or by the guide's own commands."""

import os
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

from tests.appliance import DEADLINE, REPO

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="runs the Pi's commands")

# Installs on a fake Pi with the checkout in the working folder, and no other.
_INSTALL = """
import pathlib, sys
sys.path.append("systemd")
from tests.appliance.fake_pi import FakePi
sys.exit(FakePi(pathlib.Path(sys.argv[1])).install())
"""


def run(*words: str | Path, cwd: Path, **variables: str) -> str:
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", **variables}
    done = subprocess.run(words, cwd=cwd, env=env, capture_output=True, text=True, timeout=DEADLINE)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def windows_clone(tool: Callable[[str], str], tmp_path: Path) -> Path:
    """Clones the work tree as it is now, with Git for Windows' setting for line ends."""
    git, origin = tool("git"), tmp_path / "origin.git"
    run(git, "init", "--bare", origin, cwd=tmp_path)
    here = (git, f"--git-dir={origin}", f"--work-tree={REPO}")
    run(*here, "add", "--all", cwd=REPO)
    run(*here, "-c", "user.name=a", "-c", "user.email=a@invalid", "commit", "-m", "All", cwd=REPO)
    run(git, "clone", "--config", "core.autocrlf=true", origin, "clone", cwd=tmp_path)
    return tmp_path / "clone"


def expect_it_installs(checkout: Path, tmp_path: Path) -> None:
    for script in ("install", "uninstall"):
        path = checkout / "systemd" / script
        assert os.access(path, os.X_OK)
        assert path.read_bytes().startswith(b"#!/usr/bin/python3 -B\n")
        assert "--dry-run" in run(sys.executable, "-S", path, "--help", cwd=tmp_path)
    run(sys.executable, "-S", "-c", _INSTALL, tmp_path / "pi", cwd=checkout)
    unit = tmp_path / "pi/root/etc/systemd/system/cabinet.service"
    assert unit.read_bytes() == (REPO / "systemd/cabinet.service").read_bytes()


def test_a_clone_with_autocrlf_installs(windows_clone: Path, tmp_path: Path) -> None:
    expect_it_installs(windows_clone, tmp_path)


def test_a_clone_with_autocrlf_has_every_file_byte_for_byte(windows_clone: Path) -> None:
    names = run("git", "ls-files", "-z", cwd=windows_clone).split("\0")[:-1]
    assert {"systemd/gpio.rules", "tests/data/store-format-1/state/cabinet.db"} <= set(names)
    assert [n for n in names if (windows_clone / n).read_bytes() != (REPO / n).read_bytes()] == []


@pytest.mark.parametrize("folder", ["data", "appliance/boot", "appliance/first_release"])
def test_git_keeps_the_line_ends_of_test_data(windows_clone: Path, folder: str) -> None:
    name, text = f"tests/{folder}/notepad.txt", b"one\r\ntwo\r\n"
    (windows_clone / name).write_bytes(text)
    run("git", "add", name, cwd=windows_clone)
    assert int(run("git", "cat-file", "-s", f":{name}", cwd=windows_clone)) == len(text)


def programs(folder: Path, **scripts: str) -> str:
    """Returns a PATH that has only these scripts."""
    folder.mkdir()
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    return str(folder)


def test_the_guides_commands_reach_the_installer_on_a_pi_with_no_git(
    windows_clone: Path, tool: Callable[[str], str], tmp_path: Path
) -> None:
    guide = (REPO / "docs/install.md").read_text(encoding="utf-8")
    section = guide.partition("### From a blank card")[2].partition("\n##")[0]
    on_the_computer, on_the_pi = re.findall(r"(?s)```sh\n(.*?)```", section)
    home = tmp_path / "home"
    stale = home / "blackjack-cabinet/cabinet/_from_an_older_version.py"
    stale.parent.mkdir(parents=True)
    stale.touch()

    real = {name: f'exec {tool(name)} "$@"' for name in ("git", "tar", "rm")}
    computer = programs(
        tmp_path / "computer", git=real["git"], scp=f'{tool("cp")} "$1" "{home}"', ssh=":"
    )
    run(tool("sh"), "-ec", on_the_computer, cwd=windows_clone, PATH=computer)
    lite = programs(tmp_path / "lite", tar=real["tar"], rm=real["rm"], sudo='echo "$PWD: $*"')
    as_root = run(tool("sh"), "-ec", on_the_pi, cwd=home, PATH=lite).splitlines()

    checkout = home / "blackjack-cabinet"
    assert as_root[-2:] == [f"{checkout}: systemd/install", f"{checkout}: reboot"]
    assert not stale.exists()
    expect_it_installs(checkout, tmp_path)
