"""A route as release 1.1 left it: every later version must open it whole, with the same figures."""

import gzip
import json
import shutil

import pytest

from cabinet.frame.controls import Control as C
from cabinet.route.formats.catalogue import Catalogue
from cabinet.route.report import gathering
from cabinet.store.migrations.from_format_2 import without_pin
from tests.coin_door import dial, leave, on_screen, restore, use_drive, visit
from tests.games import chips
from tests.processes import ROOT
from tests.rig import Computer, credits, pulses
from tests.store.test_format_2 import as_released
from tests.visits import collect

FIXTURE = ROOT / "tests/data/release-1.1"
EXPECTED = json.loads((FIXTURE / "expected.json").read_text())
SETTINGS = (FIXTURE / "cabinet.toml").read_text()
PINS = ("7391", "48210")


@pytest.fixture
def drive(tmp_path):
    return shutil.copytree(FIXTURE / "drive", tmp_path / "sticks/sda1")


@pytest.fixture(params=["the state folder", "the backup"])
def state(request, command, tmp_path):
    if request.param == "the backup":
        assert command("restore", FIXTURE / "den.backup", "--state-dir", tmp_path / "state")[0] == 0
        return tmp_path / "state"
    return shutil.copytree(FIXTURE / "state", tmp_path / "state")


def unpacked(path):
    data = path.read_bytes()
    return gzip.decompress(data.split(b"\n", 2)[2]) if data.startswith(b"cabinet-") else data


def test_the_books_give_the_same_figures(state, audit, command):
    assert as_released(audit(), EXPECTED["audit"]) == EXPECTED["audit"]
    assert list(audit()["days"]) == list(EXPECTED["audit"]["days"])
    assert command("history", "--state-dir", state)[1].splitlines() == EXPECTED["history"]
    rows = command("audit", "--csv", "--state-dir", state)[1].splitlines()
    for row, old in zip(rows, EXPECTED["audit_csv"], strict=True):
        assert row.startswith(f"{old},")
    assert ",note_units,card_units," in rows[0]


def test_a_new_currency_goes_after_every_column(state, rig, command):
    def heading():
        return command("audit", "--csv", "--state-dir", state)[1].splitlines()[0]

    before, game = heading(), rig(SETTINGS)
    game.machine._settings.change({"coins.currency": "AUD"})
    pulses(game, 1)
    assert heading() == f"{before},money_AUD"


def test_the_pin_and_the_open_stack_hold_and_a_new_credit_buys_a_match(state, rig):
    game = rig(SETTINGS)
    assert (chips(game), credits(game), game.notices()) == (EXPECTED["chips"], 14, "")
    assert game.machine.settings.operator.pin == "7391"
    game.tap(C.P2_FIRE)
    assert [seat.hands for seat in game.table.seats][:2] == [0, 20]


def test_its_exports_give_the_same_report(command, drive):
    status, out, errors = command("report", "--csv", drive)
    assert (status, out.splitlines(), errors) == (0, EXPECTED["report"], "")
    den, pub = gathering.gather(Catalogue(drive)).cabinets
    assert [(each.number, each.counted) for each in den.collections] == [
        (1, 100),
        (2, 275),
        (2, None),
    ]
    assert (den.uncollected["coins"], pub.uncollected["coins"]) == (4, 9)
    # The pub's eight coins from before it had a currency were in the box that was counted.
    assert "over" not in command("report", drive)[1].partition("</style>")[2]


def test_the_newest_export_takes_in_the_old_ones_and_no_pin_leaves(state, rig, drive, command):
    old = list(drive.rglob("DEN*/*.export"))
    assert any(b"48210" in unpacked(path) for path in old)
    assert "48210" not in command("report", drive)[1]
    game = rig(SETTINGS, computer=Computer("2026-11-18T20:00+00:00"))
    game.stop()
    assert command("export", drive, "--state-dir", state)[0] == 0
    assert command("backup", drive / "new.backup", "--state-dir", state)[0] == 0
    for path in old:
        path.unlink()
    assert command("report", "--csv", drive)[1].splitlines() == EXPECTED["report"]
    written = b" ".join(unpacked(path) for path in drive.rglob("*") if path.is_file())
    assert b"operator.pin must be" in written
    assert not any(f'"{pin}'.encode() in written or b"48210" in written for pin in PINS)
    assert b"48210" not in b"".join(path.read_bytes() for path in state.iterdir())


def test_an_old_backup_is_merged_with_the_old_exports(rig, drive, audit):
    shutil.copy(FIXTURE / "early.backup", drive)
    game = rig("")
    assert "TAKEN: 1.50 USD" in use_drive(game, "RESTORE A BACKUP")
    restore(game)
    assert (audit()["money"], credits(game)) == ({"USD": 575, "EUR": 150}, 0)
    assert game.machine.settings.values["game.hands"] == "auto"
    leave(game)
    made = collect(game)
    assert (made.number, made.counts["coins"]) == (3, 4)


def test_an_old_backup_over_its_own_migrated_card_changes_no_figure(state, rig, drive, audit):
    shutil.copy(FIXTURE / "early.backup", drive)
    pulses(game := rig(SETTINGS), 1)
    game.machine._settings.change({"operator.pin": ""})
    restore(game)
    assert (audit()["period"]["coins"], credits(game), chips(game)) == (5, 15, EXPECTED["chips"])


def test_a_count_can_still_be_entered_for_an_old_collection(state, rig):
    game = rig(SETTINGS)
    game.machine._settings.change({"operator.pin": ""})
    collect(game)
    visit(game, "PAST COLLECTIONS")
    game.tap(C.P1_LEFT, C.P1_UP)
    dial(game, "000170")
    game.wait(0.2)
    assert "COLLECTION 2" in on_screen(game) and "SHORT 0.05" in on_screen(game)


@pytest.mark.parametrize(
    "text, left",
    [
        ('operator.pin must be four digits, not "48210"', "operator.pin must be four digits"),
        (
            "line 7: operator.pin must be four, not [4821] (running on the defaults)",
            "line 7: operator.pin must be four (running on the defaults)",
        ),
        ("unknown key operator.pin4821; did you", "unknown key operator.pin...; did you"),
        ("pins.coin must be 0 to 27, not 99", "pins.coin must be 0 to 27, not 99"),
    ],
)
def test_old_fault_text_loses_its_pin(text, left):
    assert without_pin(text) == left
