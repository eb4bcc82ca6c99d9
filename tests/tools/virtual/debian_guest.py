"""Build the x86-64 Debian that the installer runs on, and keep it until its recipe changes."""

import sys
import tomllib
from pathlib import Path

from image_builder import cache, host
from installer import program

from tests.tools.virtual.places import BUILD, CHECKOUT, HERE

GUEST = BUILD / "installer-guest"

_GUEST_PYTHON = ("--python-version=3.13", "--platform=manylinux2014_x86_64")


def build_if_stale() -> None:
    packages = ",".join(program.listed_in(CHECKOUT / "systemd/apt-packages"))
    wheels = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
    script = HERE / "build-root.sh"

    def make(folder: Path) -> None:
        download = [sys.executable, "-m", "pip", "download", "-q", "-d", folder / "wheelhouse"]
        # PyPI's pygame is among these, so that an installer which would take it is caught.
        host.run(*download, *_GUEST_PYTHON, "--only-binary=:all:", *wheels)
        host.run(*download, "--no-deps", "--no-binary=lgpio", program.LGPIO_FROM_PYPI)
        host.run(*host.as_root(), "sh", script, folder, packages)

    cache.stage(GUEST, [packages, *wheels, script, HERE / "guest/furnish.sh"], make)
