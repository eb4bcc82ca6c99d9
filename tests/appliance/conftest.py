import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

from tests.appliance.fake_pi import FakePi


@pytest.fixture
def pi(tmp_path: Path) -> FakePi:
    if sys.platform == "win32":
        pytest.skip("the installer makes symbolic links")
    return FakePi(tmp_path)


@pytest.fixture
def tool() -> Callable[[str], str]:
    """Finds a program that CI must have, and that a laptop may lack."""

    def find(name: str) -> str:
        path = shutil.which(name)
        if path is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"{name} is not installed")
        return str(path)

    return find
