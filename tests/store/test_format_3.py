"""Format 3, and a backup and an export of it: every later version must open them whole."""

import json
import shutil

import pytest

from cabinet.store import audit_log
from cabinet.store.salvage import reading
from tests.games import chips, text_of
from tests.processes import ROOT
from tests.store.test_format_2 import as_released
from tests.store.test_store import without_frame

FIXTURE = ROOT / "tests/data/store-format-3"
EXPECTED = json.loads((FIXTURE / "expected.json").read_text(encoding="utf-8"))
SETTINGS = {
    "operator.name": "Müller",
    "operator.venue_share": 40,
    "game.language": "de",
    "display.look": "cartridge",
    "coins.units_per_note_pulse": 10,
    "sound.volume": 40,
}


@pytest.mark.parametrize("is_restored", [False, True], ids=["the state folder", "the backup"])
def test_it_opens_whole(is_restored, rig, audit, command, tmp_path):
    state = tmp_path / "state"
    if is_restored:
        assert command("restore", FIXTURE / "mueller.backup", "--state-dir", state)[0] == 0
    else:
        shutil.copytree(FIXTURE / "state", state)

    assert as_released(audit(), EXPECTED["audit"]) == EXPECTED["audit"]
    assert command("history", "--state-dir", state)[1].splitlines() == EXPECTED["history"]
    entries = audit_log.read(reading.read(state).contents)[: len(EXPECTED["record"])]
    assert [[*each.stamp, each.topic, text_of(each)] for each in entries] == EXPECTED["record"]

    game = rig("" if is_restored else (FIXTURE / "cabinet.toml").read_text(encoding="utf-8"))
    assert game.machine.settings.values.items() >= SETTINGS.items()
    lists = game.table.seats.rankings.lists
    assert [[*key, list(map(vars, runs))] for key, runs in lists.items()] == EXPECTED["best_runs"]
    assert (chips(game), game.notices()) == (EXPECTED["chips"], "")
    assert without_frame(game.logged("prompt")[0]) == EXPECTED["prompt"]
    assert without_frame(game.play_round()) == EXPECTED["round"]


def test_its_export_is_reported(command):
    status, out, errors = command("report", "--csv", FIXTURE / "drive")
    assert (status, out.splitlines(), errors) == (0, EXPECTED["report"], "")
