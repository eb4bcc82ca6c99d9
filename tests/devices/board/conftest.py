import pytest

from tests.buses.cabinet import BOARD, with_buses
from tests.buses.system import SimulatedPi


@pytest.fixture
def pi(tmp_path):
    return SimulatedPi(tmp_path / "pi")


@pytest.fixture
def board(rig, pi):
    """Starts a whole cabinet on the board's preset."""
    started = []

    def start(settings="", **options):
        started.append(with_buses(rig, pi, BOARD + settings, **options))
        return started[-1]

    yield start
    for game in started:
        game.kernel.free()
