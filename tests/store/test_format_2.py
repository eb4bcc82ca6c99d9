"""Format 2, and a backup and an export of it: every later version must open them whole."""

import json
import shutil

import pytest

from cabinet.blackjack.replay import Script
from cabinet.blackjack.rules.recorded import parse_round
from cabinet.store import audit_log
from cabinet.store.books import archive
from cabinet.store.salvage import reading
from tests.games import chips
from tests.processes import ROOT
from tests.store.test_store import without_frame

FIXTURE = ROOT / "tests/data/store-format-2"
EXPECTED = json.loads((FIXTURE / "expected.json").read_text(encoding="utf-8"))
SETTINGS = '[game]\nrules = "standard"\ninsurance = true\nsurrender = true\n'


def as_released(found, expected):
    """Later versions may add keys."""
    if not isinstance(expected, dict):
        return found
    return {key: as_released(found[key], each) for key, each in expected.items()}


@pytest.mark.parametrize("source", ["the state folder", "the backup"])
def test_it_opens_whole(source, rig, audit, command, tmp_path):
    state, settings = tmp_path / "state", SETTINGS
    if source == "the backup":
        assert command("restore", FIXTURE / "den.backup", "--state-dir", state)[0] == 0
        settings = ""
    else:
        shutil.copytree(FIXTURE / "state", state)

    books = audit()
    assert as_released(books, EXPECTED["audit"]) == EXPECTED["audit"]
    assert list(books["days"]) == list(EXPECTED["audit"]["days"])
    assert command("history", "--state-dir", state)[1].splitlines() == EXPECTED["history"]
    contents = reading.read(state).contents
    record = [
        [n, *stamp, topic, line.stored()] for n, stamp, topic, line in audit_log.read(contents)
    ]
    assert record[: len(EXPECTED["record"])] == EXPECTED["record"]
    (made,) = archive.account(contents).collections
    assert (made.number, made.counts["money_USD"], made.counted) == (1, 100, 75)

    game = rig(settings)
    values, lists = game.machine.settings.values, game.table.seats.rankings.lists
    assert (values["operator.name"], values["coins.free_play"]) == ("DEN", False)
    assert (values["coins.bonus"], values["game.hands"]) == (((4, 3),), 3)
    assert [[*key, list(map(vars, runs))] for key, runs in lists.items()] == EXPECTED["best_runs"]
    assert (chips(game), game.notices()) == (EXPECTED["chips"], "")
    assert without_frame(game.logged("prompt")[0]) == EXPECTED["prompt"]
    played = game.play_round(Script(parse_round(EXPECTED["round"])))
    assert without_frame(played) == EXPECTED["round"]


def test_its_export_is_reported(command):
    status, out, errors = command("report", "--csv", FIXTURE / "stick")
    assert (status, out.splitlines(), errors) == (0, EXPECTED["report"], "")
