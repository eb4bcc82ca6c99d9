"""`cabinet backup`, `restore`, `export` and `report`."""

import json
import os
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from tests.coin_door import leave
from tests.games import chips
from tests.processes import ROOT, need
from tests.rig import COIN_OP, DOLLARS, credits, pulses
from tests.visits import collect

NAMES = ["<script>alert(1)</script>", '=1+1, "x"', "../../etc", "CON", "Café 東京", "-2+3", " @A1"]


def named(name, price=DOLLARS):
    return f"{price}[operator]\nname = {json.dumps(name)}\n"


@pytest.fixture
def export(command, drive):
    return lambda game: command("export", drive, "--state-dir", game.state, "--config", game.config)


@pytest.fixture
def backup(switch_on, command, tmp_path):
    """Of a cabinet that is running, in the middle of a match."""
    game = switch_on("old", named("Den") + "[game]\nhands = 5\n")
    pulses(game, 3)
    collect(game)
    leave(game)
    game.sit()
    game.play_round()
    assert command("backup", path := tmp_path / "den.backup", "--state-dir", game.state)[0] == 0
    return game, path


def test_a_backup_of_a_running_game_comes_back_whole(backup, switch_on, command, tmp_path):
    old, path = backup
    new = tmp_path / "new/state"
    assert command("restore", path, "--state-dir", new)[0] == 0
    for words in (["audit", "--json"], ["history"]):
        assert command(*words, "--state-dir", new) == command(*words, "--state-dir", old.state)
    game = switch_on("new", "[sound]\nvolume = 5")
    assert game.machine.settings.values == old.machine.settings.values
    assert (credits(game), chips(game), game.notices()) == (2, chips(old), "")
    assert collect(game).number == 2
    # They are changes made in the menu, so a later edit of the file wins.
    assert switch_on("new", "[sound]\nvolume = 9").machine.settings.sound.volume == 9


def test_books_that_are_there_need_a_flag_and_a_running_game_is_left_alone(
    backup, switch_on, command
):
    _, path = backup
    pulses(game := switch_on("other"), 7)
    words = ("restore", path, "--state-dir", game.state)
    assert command(*words, "--replace")[0] == 2
    game.stop()
    status, _, error = command(*words)
    assert status == 2 and "--replace" in error and credits(switch_on("other")) == 7
    switch_on("old")
    assert command(*words, "--replace")[0] == 0
    assert credits(switch_on("other")) == 7 + 2


def test_a_kill_anywhere_in_a_restore_leaves_the_old_books_or_the_new(
    backup, switch_on, command, tmp_path
):
    need("strace")
    _, path = backup
    pulses(game := switch_on("other"), 7)
    game.stop()
    seen = set()
    for count in range(1, 40):
        shutil.rmtree(state := tmp_path / "killed/state", ignore_errors=True)
        shutil.copytree(game.state, state)
        strace = ["strace", "-qq", "-o", os.devnull, f"--inject=/^rename:signal=KILL:when={count}"]
        words = [sys.executable, "-B", "-m", "cabinet", "restore", path, "--replace"]
        done = subprocess.run([*strace, *words, "--state-dir", state], cwd=ROOT, timeout=60)
        after = switch_on("killed")
        seen.add((credits(after), after.machine.settings.operator.name))
        after.stop()
        if not done.returncode:
            break
    assert seen == {(7, ""), (9, "Den")}


def test_the_last_release_s_books_export_as_they_are(command, switch_on, drive, report, tmp_path):
    state = shutil.copytree(ROOT / "tests/data/store-format-1/state", tmp_path / "old/state")
    units = json.loads(command("audit", "--json", "--state-dir", state)[1])["coin_units"]
    assert command("export", drive, "--state-dir", state)[0] == 0
    pulses(switch_on("old", COIN_OP), 2)
    assert command("export", drive, "--state-dir", state)[0] == 0
    assert sum(int(row["money"]) for row in report()) == units + 2
    assert {(row["currency"], row["identity"]) for row in report()} == {
        ("units", report()[0]["identity"])
    }


def test_currencies_are_never_summed(switch_on, export, report, drive):
    for card, price, count in (
        ("a", DOLLARS, 5),
        ("b", COIN_OP + 'currency = "jpy"\nunit_value = 100\n', 3),
        ("a", COIN_OP + 'currency = "EUR"\nunit_value = 20\n', 1),
        ("c", COIN_OP, 2),
    ):
        pulses(game := switch_on(card, named(card, price)), count)
        export(game)
    assert [(row["cabinet"], row["currency"], row["money"]) for row in report()] == [
        ("a", "EUR", "0.20"),
        ("a", "USD", "1.25"),
        ("b", "JPY", "300"),
        ("c", "units", "2"),
    ]
    assert (drive / "cabinet-report.html").read_text().count('class="total"') == 4


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.links = set(), set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.texts.add(data)


def test_names_stay_text(switch_on, export, report, command, drive):
    for number, name in enumerate(NAMES):
        pulses(game := switch_on(str(number), named(name)), 1)
        export(game)
    html = command("report", drive)[1]
    page = Page(html)
    assert set(NAMES) <= page.texts and "script" not in page.tags
    assert all(link.startswith("#") for link in page.links) and "url(" not in html
    cells = {row["cabinet"] for row in report()}
    assert {cell.removeprefix("'") for cell in cells} == set(NAMES)
    assert not any(cell.lstrip()[0] in "=+-@" for cell in cells)
    folders = [path.parent for path in drive.parent.parent.rglob("*.export")]
    assert len(folders) == len(NAMES) and {each.parent.name for each in folders} == {
        "cabinet-exports"
    }
    assert all(each.name.replace("-", "").isalnum() for each in folders)


def test_exports_count_once_wherever_they_are_copied_to(switch_on, export, report, drive):
    game = switch_on("card")
    for count in (1, 2, 3):
        pulses(game, count)
        export(game)
    shutil.copytree(drive / "cabinet-exports", drive / "Copy of exports")
    for path in (drive / "Copy of exports").rglob("*.export"):
        path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7")
        path.rename(path.with_suffix(".EXPORT"))
    assert [row["money"] for row in report()] == ["1.50"]


@pytest.mark.parametrize("words", [["report"], ["restore"], ["backup"], ["export"]])
def test_nothing_to_work_on_is_one_message(command, tmp_path, words):
    status, out, error = command(*words, tmp_path / "nothing")
    assert (status, out, error.count("\n")) == (2, "", 1)
