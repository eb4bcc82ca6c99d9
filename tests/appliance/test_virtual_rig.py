"""The virtual cabinet gives up at once on a guest that has crashed, and says why."""

import sys
from collections.abc import Sequence
from pathlib import Path

import pytest

from tests.tools.virtual.card import Options
from tests.tools.virtual.places import VirtualError
from tests.tools.virtual.qemu import Qemu

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix sockets")


class Doomed:
    """A card whose emulator writes to the console, and then does as it is told."""

    def __init__(self, folder: Path, says: str, then: str) -> None:
        self.folder, self.console, self.log = folder, folder / "console", folder / "log"
        self._script = f"echo '{says}' >'{self.console}'; exec {then}"

    def flash(self) -> None:
        pass

    def command(self, kernel: Sequence[str]) -> Options:
        return ["sh", "-c", self._script]


def test_a_panic_is_quoted(tmp_path: Path) -> None:
    with pytest.raises(VirtualError, match="crashed: .* Oops: int3"):
        Qemu(Doomed(tmp_path, "[ 2.1] Oops: int3: 0000", "sleep 20"))


def test_an_emulator_that_has_gone_is_noticed(tmp_path: Path) -> None:
    with pytest.raises(VirtualError, match="has stopped"):
        Qemu(Doomed(tmp_path, "Loading", "false"))
