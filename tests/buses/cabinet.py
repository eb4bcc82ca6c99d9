"""A whole cabinet with simulated buses, whose reader makes exactly one round after each frame."""

from cabinet.devices.buses.reader import Reader
from tests.buses.kernel import SimulatedKernel
from tests.processes import wait_for

BOARD = '[controls]\npreset = "board"\n'
_start_a_round = Reader.frame_shown


def with_buses(rig, pi, settings, before=None, **options):
    def fit(game):
        game.kernel, game.pi = SimulatedKernel(pi), pi
        game.monkeypatch.setattr("cabinet.devices.buses.reader._LONGEST_WAIT", None)
        game.monkeypatch.setattr(Reader, "frame_shown", lambda reader: None)
        frame = game.frame

        def frame_and_round():
            frame()
            for reader in game.parts.controllers.readers:
                _make_a_round(reader, game.kernel)

        game.frame = frame_and_round
        if before:
            before(game)

    return rig(settings, before=fit, hertz=30, **options)


def _make_a_round(reader, kernel):
    # Its first round comes unasked.
    wait_for(lambda: reader.rounds or kernel.is_hung, pause=0.00005)
    before = reader.rounds
    _start_a_round(reader)
    wait_for(lambda: reader.rounds > before or kernel.is_hung, pause=0.00005)


def faults(game):
    return game.machine.notices.for_operator()
