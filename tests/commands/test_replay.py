import io
import json
import subprocess
import sys

import pygame
import pytest

from tests.games import record
from tests.processes import ROOT

CARTRIDGE = ROOT / "tests/data/cartridge-rounds.jsonl"
GOOD = record("casino", "K 9 5 8 4", {1: (200, 10, "HIT STAY")})
RESULT = {
    "dealer": ["9", "8"],
    "seats": [{"seat": 1, "hands": [{"cards": ["K", "5", "4"], "outcome": "WIN"}], "chips": 210}],
}


@pytest.fixture
def replay(command, tmp_path):
    def run(*lines, flags=()):
        path = tmp_path / "rounds.jsonl"
        texts = (line if isinstance(line, str) else json.dumps(line) for line in lines)
        path.write_bytes("\n".join(texts).encode())
        status, out, errors = command("replay", path, *flags)
        return status, [json.loads(line) for line in out.splitlines()], errors

    return run


def test_every_round_seen_on_the_cartridge(command):
    status, out, errors = command("replay", CARTRIDGE)
    assert (status, errors) == (0, "")
    assert out == CARTRIDGE.read_text()
    assert out.count("\n") == 2541


def test_standard_input(command, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(GOOD).encode())))
    status, out, _ = command("replay", "-")
    assert (status, json.loads(out)["result"]) == (0, RESULT)


def test_spelling_and_seat_order_are_kept(replay):
    given = record("Standard", "10h 9S 7d KC qs 10", {3: (50, 1, "stay"), 1: (50, 2, "STAY")})
    status, (played,), _ = replay(given)
    assert status == 0
    assert played["result"]["dealer"] == ["7d", "10"]
    assert [seat["hands"][0]["cards"] for seat in played["result"]["seats"]] == [
        ["10h", "KC"],
        ["9S", "qs"],
    ]


def test_a_different_result_fails_and_prints_the_true_one(replay):
    status, (played,), errors = replay(GOOD | {"result": RESULT | {"dealer": ["9", "9"]}})
    assert (status, played["result"]) == (1, RESULT)
    assert "line 1" in errors


@pytest.mark.parametrize(
    "bad, why",
    [
        (record("casino", "K 9 5 8 4", {1: (200, 10, "HIT")}), "missing"),
        (record("casino", "K 9 5 8", {1: (200, 10, "STAY STAY")}), "left over"),
        (record("casino", "K 9 5 8", {1: (200, 10, "HIT STAY")}), "too few cards"),
        (record("casino", "", {1: (200, 10)}), "too few cards"),
        (record("casino", "K 9 5 8", {1: (200, 26, "STAY")}), "1 to 25"),
        (record("casino", "K 9 5 8", {1: (5, 6, "STAY")}), "1 to 5"),
        (record("casino", "K 9 5 8", {1: (1000, 6, "STAY")}), "1 to 999"),
        (record("casino", "K 9 5 8", {4: (200, 6, "STAY")}), "1, 2 and 3"),
        (record("casino", "K 9 5 8", {}), "1, 2 and 3"),
        (record("casino", "K 9 5 8", {1: (200, 6, "STAY")}, decks=2), "no house options"),
        (record("standard", "K 9 5 8", {1: (200, 6, "STAY")}, decks=9), "1 to 8"),
        (record("standard", "K 9 5 8", {1: (200, 6, "STAY")}, pace="quick"), "only be decks"),
    ],
)
def test_an_unplayable_round_gets_an_error_and_the_rest_go_on(replay, bad, why):
    status, (first, second), _ = replay(bad | {"result": RESULT}, GOOD)
    assert status == 1
    assert why in first["error"] and "result" not in first
    assert second["result"] == RESULT


@pytest.mark.parametrize(
    "line, why",
    [
        ("{oops", "not JSON"),
        ("[]", "a JSON object"),
        (GOOD | {"rules": "vegas"}, "casino, private, standard"),
        (GOOD | {"cards": ["K", "1"]}, 'not "1"'),
        (GOOD | {"seats": [{"seat": 1, "chips": 200, "bet": True}]}, "bet must be a whole"),
        ("[" * 5000 + "]" * 5000, "nest at most"),
        (GOOD | {"id": "x" * 20_000}, "at most 16 KiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_gets_one_message_naming_the_line(replay, line, why):
    status, played, errors = replay(GOOD, line)
    assert (status, played, errors.count("\n")) == (2, [], 1)
    assert "rounds.jsonl: line 2" in errors and why in errors


def test_a_file_that_is_too_big_or_missing(command, tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(1 << 30)
    assert "at most 32 MiB" in command("replay", tmp_path / "big")[2]
    assert command("replay", tmp_path / "none")[0] == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
@pytest.mark.parametrize(
    "filler, where",
    [(b"{}\n", "line 1:"), (b"  \n", f"line {10 * 2**20 + 1}:")],
    ids=["bad", "blank"],
)
def test_30_mib_of_short_lines_get_one_message_in_700_mb(tmp_path, filler, where):
    (path := tmp_path / "short").write_bytes(filler * 10 * 2**20 + b"x")
    script = 'ulimit -v 680000; exec "$0" -m cabinet replay "$1"'
    done = subprocess.run(
        ["sh", "-c", script, sys.executable, path], capture_output=True, text=True, cwd=ROOT
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert where in done.stderr


def test_a_file_as_windows_saves_it(replay):
    status, played, _ = replay("\ufeff" + json.dumps(GOOD) + "\r", " \r", json.dumps(GOOD) + "\r")
    assert (status, [each["result"] for each in played]) == (0, [RESULT] * 2)


def test_screenshots_stay_in_their_folder(replay, tmp_path):
    replay(GOOD | {"id": "../../x"}, flags=("--screenshots", tmp_path / "shots"))
    (picture,) = (tmp_path / "shots").iterdir()
    assert pygame.image.load(picture).get_size() == (640, 480)
