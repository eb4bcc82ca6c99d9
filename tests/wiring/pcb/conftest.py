import pytest

from cabinet.settings.harness.presets import PRESETS
from wiring.pcb.circuit import Circuit
from wiring.pcb.files import BOARD
from wiring.pcb.saved import SavedBoard


@pytest.fixture(scope="package")
def board():
    return SavedBoard.read(BOARD.read_text(encoding="utf-8"))


@pytest.fixture(scope="package")
def circuit():
    return Circuit(PRESETS["board"].pins)
