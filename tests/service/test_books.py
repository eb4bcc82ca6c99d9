"""Money, collections, the record and the clock, from the coin door."""

import json

import pygame
import pytest
import zxingcpp
from PIL import Image

from cabinet.frame.controls import Control as C
from cabinet.store import audit_log
from cabinet.store.books import archive
from cabinet.store.salvage import reading
from tests import games
from tests.coin_door import dial, leave, on_screen, page, visit
from tests.games import text_of
from tests.rig import COIN_OP, DOLLARS, credits, pulses
from tests.tools.screens.pictures import photograph
from tests.visits import collect


def record(game):
    return audit_log.read(reading.read(game.state).contents)


@pytest.mark.parametrize(
    "currency, value, per_credit, bonus, sign",
    [
        ("USD", 25, 2, [[4, 3]], "50¢ A GAME, 3 FOR $1"),
        ("USD", 5, 10, [], "50¢ A GAME"),
        ("gbp", 1, 50, [[150, 4]], "50P A GAME, 4 FOR £1.50"),
        ("EUR", 10, 5, [[20, 5]], "€0.50 A GAME, 5 FOR €2"),
        ("JPY", 100, 1, [[5, 6]], "¥100 A GAME, 6 FOR ¥500"),
        ("KWD", 50, 5, [], "0.250 KWD A GAME"),
        ("none", 25, 2, [], "2 COINS = 1 CREDIT"),
    ],
)
def test_what_players_read(currency, value, per_credit, bonus, sign):
    price = {
        "currency": currency,
        "unit_value": value,
        "units_per_credit": per_credit,
        "bonus": bonus,
    }
    driver = games.machine(games.COIN_OP | {f"coins.{key}": each for key, each in price.items()})
    assert sign in [text.upper() for text in games.words(driver)]


def test_money_keeps_the_value_that_it_had_when_it_was_taken(rig, audit):
    for text in (COIN_OP, DOLLARS, DOLLARS.replace("25", "100"), DOLLARS.replace("USD", "JPY")):
        pulses(rig(text), 2)
    books = audit()
    assert (books["coin_units"], books["money"]) == (8, {"USD": 250, "JPY": 50})


@pytest.mark.parametrize("name", ["Back bar", "Café 東京 " + "語" * 32])
def test_a_phone_reads_the_collection_from_a_small_screen(rig, name):
    text = json.dumps(name)
    game = rig(f"{DOLLARS}[operator]\nname = {text}\nvenue = {text}\nvenue_share = 35")
    pulses(game, 3)
    collect(game)
    leave(game)
    game.computer.skip(7 * 86400)
    pulses(game, 50)
    collect(game, counted=1200)
    picture = photograph(game.machine, (640, 480))
    (code,) = zxingcpp.read_barcodes(
        Image.frombytes("RGB", (640, 480), pygame.image.tobytes(picture, "RGB"))
    )
    lines = code.text.splitlines()
    assert lines[0] == "Collection 2" and lines[1].startswith(f"Cabinet: {name} (")
    assert lines[2] == f"At: {name}"
    assert [line[:-6] for line in lines[3:5]] == ["From: 2031-05-01", "To: 2031-05-08"]
    assert lines[5:12] == [
        *("Taken: 12.50 USD", "Refunds: 0.00 USD", "Venue 35%: 4.37 USD", "Operator: 8.13 USD"),
        *("Cash due: 12.50 USD", "Counted: 12.00 USD", "Short: 0.50 USD"),
    ]


def test_collections_outlast_the_loss_of_any_one_file(rig, audit):
    game = rig(DOLLARS)
    for count in (3, 5):
        pulses(game, count)
        collect(game, counted=25 * count)
        leave(game)
    made = archive.account(reading.read(game.state).contents).collections
    assert [(each.number, each.counted) for each in made] == [(1, 75), (2, 125)]
    assert (audit()["period"]["coins"], audit()["coins"], credits(game)) == (0, 8, 8)
    game.cut_power()
    files = {path: path.read_bytes() for path in game.state.iterdir()}
    assert len(files) > 4
    for lost in files:
        for path in game.state.iterdir():
            path.unlink()
        for path in files.keys() - {lost}:
            path.write_bytes(files[path])
        game = rig(DOLLARS)
        visit(game, "PAST COLLECTIONS")
        assert list(page(game).books.collections) == made, lost
        game.cut_power()


def test_it_ate_my_dollar(rig, command):
    game = rig(DOLLARS + "units_per_credit = 3\n")
    game.computer.set("2031-05-01T21:30")
    pulses(game, 4)
    game.wait(1)
    game.sit()
    game.play_round()
    game.set(C.COIN, True)
    game.wait(3)
    game.set(C.COIN, False)
    game = rig(DOLLARS + "units_per_credit = 4\n")
    visit(game, "SERVICE CREDIT")
    visit(game, "VOLUME")
    dial(game, "040")
    assert [text_of(each) for each in record(game)][1:] == [
        "1.00 USD in, bought 1. In hand: 1 credit and 0.25 USD",
        "Game started. In hand: 0 credits and 0.25 USD",
        "0.25 USD in, bought 0. In hand: 0 credits and 0.50 USD",
        "Coin jam. Please tell the staff. The coin switch (GPIO 16) is stuck closed, or the"
        " acceptor's NO/NC switch is at NC",
        "Started",
        "A GAME COSTS: 75¢ → $1 (in the file)",
        "Menu opened",
        "1 service credit given. In hand: 1 credit and 0.50 USD",
        "Menu opened",
        "sound.volume: 70 → 40",
    ]
    visit(game, "RECORD")
    game.tap(C.P1_RIGHT)
    assert "2031-05-01 21:30:00 1.00 USD IN, BOUGHT 1" in on_screen(game)
    visit(game, "LAST TEN ROUNDS")
    assert "2031-05-01 21:30:0" in on_screen(game)
    assert (
        json.loads(command("history", "--state-dir", game.state)[1])["time"][:16]
        == "2031-05-01T21:30"
    )


def test_the_record_is_bounded_and_faults_push_out_no_coin(rig):
    game = rig(DOLLARS)
    pulses(game, 1)
    for number in range(1200):
        game.machine.audit_notes.fault(f"fault {number}", 0)
    game.wait(0.1)
    texts = [text_of(each) for each in record(game)]
    assert texts[1].startswith("0.25 USD in") and texts[-1] == "fault 1199"
    assert 500 <= sum(text.startswith("fault") for text in texts) <= 510


def test_hours_games_and_their_length(rig, audit):
    game = rig(DOLLARS + "[game]\nhands = 3\n")
    pulses(game, 1)
    game.sit()
    began = game.clock.time
    for _ in range(3):
        game.play_round()
    lasted = game.clock.time - began - 1.5
    game.wait(200)
    serials = set()
    for _ in range(60):
        game.clock.advance(60)
        game.frame()
        serials.add(reading.read(game.state).contents.serial)
    books = audit()
    assert len(serials) <= 5  # as it was, and one write in each quarter of an hour
    assert (books["games"], books["game_seconds"]) == (1, pytest.approx(lasted, abs=1))
    assert 0 <= game.clock.time - 1000 - books["seconds_on"] < 16 * 60


def test_the_record_has_a_change_of_price_in_money_and_its_steps_as_one(rig):
    game = rig(DOLLARS + "units_per_credit = 2\nbonus = [[8, 9]]\n")
    game.tap(C.SERVICE)
    games.go_to_menu_item(game, "A GAME COSTS")
    game.tap(C.P1_RIGHT, C.P1_RIGHT)
    assert [text_of(each) for each in record(game)][-2:] == [
        "Menu opened",
        "A GAME COSTS: 50¢ → $1",
    ]
    game.machine._settings.change({"coins.bonus": []})
    game.wait(0.1)
    assert text_of(record(game)[-1]) == "A GAME COSTS: 50¢ → $1. BONUS: 9 FOR $2 → NONE"
