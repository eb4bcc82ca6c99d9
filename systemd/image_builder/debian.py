"""The slow stages, which hold nothing of the game: Debian, lgpio and the game's libraries."""

import sys
from pathlib import Path

from installer import CHECKOUT, program

from image_builder import BUILD, RECIPE, cache, host
from image_builder.step_runner import StepRunner

ROOT_SIZE = "1280M"
_STEPS = RECIPE / "steps"
_FOR_THE_PI = ("--python-version=3.13", "--platform=manylinux2014_aarch64", "--only-binary=:all:")


def step_runner() -> StepRunner:
    fetch, wanted = RECIPE / "fetch.sh", [*_packages(), *program.LGPIO_BUILDERS]

    def make(folder: Path) -> None:
        host.run("fakeroot", "sh", fetch, ROOT_SIZE, *wanted, cwd=folder)

    ingredients: list[cache.Ingredient] = [fetch, RECIPE / "guest-init.sh", ROOT_SIZE, *wanted]
    return StepRunner(cache.stage(BUILD / "downloads", ingredients, make))


def wheels() -> Path:
    def make(folder: Path) -> None:
        download = (sys.executable, "-m", "pip", "download", "--dest", folder)
        host.run(*download, *_FOR_THE_PI, *program.libraries())
        host.run(*download, "--no-deps", "--no-binary=lgpio", program.LGPIO_FROM_PYPI)

    return cache.stage(BUILD / "wheels", [*program.libraries(), program.LGPIO_FROM_PYPI], make)


def system() -> Path:
    runner = step_runner()
    given = _apt(runner, _packages()) | {"left-out": RECIPE / "left-out"}
    return runner.stage(BUILD / "system", _STEPS / "system.sh", runner.downloads, given)


def compiler() -> Path:
    runner = step_runner()
    given = _apt(runner, list(program.LGPIO_BUILDERS)) | {"wheels": wheels()}
    return runner.stage(BUILD / "compiler", _STEPS / "compiler.sh", system(), given)


def libraries() -> Path:
    given: dict[str, cache.Ingredient] = {
        "python3-lgpio.deb": compiler() / "out/python3-lgpio.deb",
        "wheels": wheels(),
        "wanted": "\n".join(program.libraries()),
    }
    return step_runner().stage(BUILD / "libraries", _STEPS / "libraries.sh", system(), given)


def _packages() -> list[str]:
    lists = (RECIPE / "packages", CHECKOUT / "systemd/apt-packages")
    return [name for path in lists for name in program.listed_in(path)]


def _apt(runner: StepRunner, wanted: list[str]) -> dict[str, cache.Ingredient]:
    return {
        "debs": runner.downloads / "debs",
        "apt-install.sh": RECIPE / "apt-install.sh",
        "wanted": "\n".join(wanted) + "\n",
    }
