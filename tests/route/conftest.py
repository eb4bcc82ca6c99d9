import csv
import io

import pytest

from tests.rig import DOLLARS, Rig


@pytest.fixture
def switch_on(tmp_path, monkeypatch):
    """Starts the cabinet with that card, after cutting the last one's power."""
    started = []

    def start(card, settings=DOLLARS, **options):
        if started:
            options.setdefault("computer", started[0].computer)
            started.pop().cut_power()
        options.setdefault("hertz", 30)  # half the frames, and nothing here is about timing
        (folder := tmp_path / card).mkdir(exist_ok=True)
        started.append(Rig(folder, monkeypatch, settings, drives=tmp_path / "sticks", **options))
        return started[0]

    yield start
    if started:
        started.pop().cut_power()


@pytest.fixture
def report(command, drive):
    def rows():
        status, out, _ = command("report", "--csv", drive)
        assert status == 0
        return list(csv.DictReader(io.StringIO(out)))

    return rows
