"""Installs the program outside the checkout, from a wheel and from a git URL, and plays each."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.processes import ROOT, play_a_round_under_x


def run(command, **options):
    subprocess.run(command, check=True, timeout=900, **options)


def install_and_play(folder, source):
    run([sys.executable, "-m", "venv", folder / "venv"])
    run([folder / "venv/bin/pip", "install", "--quiet", source], cwd=folder)
    play_a_round_under_x(folder / "venv/bin/cabinet", folder)
    (config := folder / "german.toml").write_text('[game]\nlanguage = "de"')
    run([folder / "venv/bin/cabinet", "config", "--config", config], stdout=subprocess.DEVNULL)
    print(f"played a round and found its languages, installed from {source}")


if __name__ == "__main__":
    os.environ.pop("PYTHONPATH", None)
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        # From a clone, so that the build leaves nothing in the checkout and takes nothing stale.
        run(["git", "clone", "--quiet", ROOT, scratch / "clone"])
        build = ["pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch, scratch / "clone"]
        run([sys.executable, "-m", *build])
        install_and_play(scratch / "wheel", next(scratch.glob("*.whl")))
        install_and_play(scratch / "git", f"git+{ROOT.as_uri()}")
