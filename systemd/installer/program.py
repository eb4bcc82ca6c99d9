"""Install the system's packages, and the program in an environment that sees them."""

import hashlib
import re
import shutil
import tempfile
import tomllib
from pathlib import Path

from cabinet.errors import CabinetError
from installer import CHECKOUT
from installer.places import VENV
from installer.system import System

_LGPIO_PACKAGE = "python3-lgpio"
LGPIO_BUILDERS = ("gcc", "libc6-dev", "python3-dev", "swig")
LGPIO_FROM_PYPI = "lgpio>=0.2.2"  # older releases there are empty
_STAMP = f"{VENV}/installed-from"


def install(system: System) -> None:
    pygame = next(each for each in _dependencies() if each.startswith("pygame"))
    _install_packages(system, pygame.partition(">=")[2])
    wanted = libraries()
    if not _candidate(system, _LGPIO_PACKAGE):
        wanted.append(LGPIO_FROM_PYPI)

    # An environment is tied to one version of Python.
    python = system.ask("/usr/bin/python3", "-c", "import sys; print(sys.version_info[:2])")
    stamp = f"{python}\n{_digest(wanted)}\n"
    old_stamp = system.read(_STAMP) or ""
    if old_stamp == stamp:
        return
    if not old_stamp.startswith(f"{python}\n"):
        system.run(
            "/usr/bin/python3", "-m", "venv", "--clear", "--system-site-packages", system.path(VENV)
        )
    pip = (system.path(f"{VENV}/bin/pip"), "install", "--quiet", "--no-cache-dir")
    system.run(*pip, *wanted)
    # Built from a copy, so that root leaves nothing in the checkout.
    with tempfile.TemporaryDirectory() as copy:
        for source in _sources():
            target = Path(copy, source.relative_to(CHECKOUT))
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
        # --no-deps, so that PyPI's pygame can never hide the system's.
        system.run(*pip, "--no-deps", "--no-build-isolation", "--force-reinstall", copy)
    # The stamp must not reach the card before the files that it vouches for.
    system.run("sync", "--file-system", system.path(VENV))
    system.write(_STAMP, stamp)


def libraries() -> list[str]:
    """Returns what pip installs for the game."""
    return [each for each in _dependencies() if not each.startswith("pygame")]


def listed_in(packages: Path) -> list[str]:
    lines = packages.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _dependencies() -> list[str]:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return list(project["dependencies"])


def _install_packages(system: System, least_pygame: str) -> None:
    wanted = listed_in(CHECKOUT / "systemd/apt-packages")

    def missing() -> list[str]:
        lgpio = (_LGPIO_PACKAGE,) if _candidate(system, _LGPIO_PACKAGE) else LGPIO_BUILDERS
        return [name for name in (*wanted, *lgpio) if not _is_installed(system, name)]

    if missing():
        system.run("apt-get", "update", "--quiet")
    offered = _candidate(system, "python3-pygame")
    if offered and _numbers(offered) < _numbers(least_pygame):
        raise CabinetError(
            f"this system's pygame is {offered}, and the game needs {least_pygame}."
            " Use Raspberry Pi OS Lite based on Debian 13 (trixie) or later"
        )
    # Asked again, because the fresh lists may have lgpio.
    if names := missing():
        system.run("apt-get", "install", "--quiet", "--yes", "--no-install-recommends", *names)


def _is_installed(system: System, package: str) -> bool:
    return system.ask("dpkg-query", "-W", "-f=${db:Status-Status}", package) == "installed"


def _candidate(system: System, package: str) -> str | None:
    found = re.search(r"Candidate: (\d\S*)", system.ask("apt-cache", "policy", package) or "")
    return found[1] if found else None


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version.rpartition(":")[2])[:3]]


def _sources() -> list[Path]:
    code = [path for path in (CHECKOUT / "cabinet").rglob("*") if "__pycache__" not in path.parts]
    files = [CHECKOUT / "pyproject.toml", CHECKOUT / "README.md", *sorted(code)]
    return [path for path in files if path.is_file()]


def _digest(wanted: list[str]) -> str:
    files = [(str(path.relative_to(CHECKOUT)), path.read_bytes()) for path in _sources()]
    return hashlib.sha256(repr((wanted, files)).encode()).hexdigest()
