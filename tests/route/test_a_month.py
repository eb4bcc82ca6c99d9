"""Three cabinets for a month, by the joysticks and the service button alone."""

import shutil
from collections import Counter
from decimal import Decimal

from cabinet.frame.controls import Control as C
from tests.coin_door import choose, dial, leave, on_screen, restore, set_clock, use_drive, visit
from tests.games import go_to_menu_item
from tests.rig import Computer, credits, pulses
from tests.visits import collect

NAMES = {"first": "BAR", "second": "BAR", "third": "DEN"}
MONDAYS = ("05 05", "05 12", "05 19", "05 26")


def set_a_price(game):
    visit(game, "CURRENCY")
    choose(game, "USD")
    dial(game, "00025")
    dial(game, "00050")
    visit(game, "BONUSES")
    game.tap(C.P1_FIRE)
    dial(game, "0300100")
    visit(game, "HANDS IN A MATCH")
    dial(game, "03")
    go_to_menu_item(game, "FREE PLAY")
    game.tap(C.P1_RIGHT)


def test_the_report_comes_to_the_coins_put_in(switch_on, drive, report, tmp_path):
    quarters, in_the_box = Counter(), Counter()
    computer = Computer(kept_by=None)

    def start(card, day):
        computer.set("2026-01-01T00:00")  # with no battery, it is the same old day at every start
        game = switch_on(card, "", computer=computer)
        if day:
            set_clock(game, f"2031 {day} 18 00")
            leave(game)
        return game

    def pay(game, card, count, week):
        pulses(game, count)
        quarters[NAMES[card], week] += count
        in_the_box[card] += count

    for card, name in NAMES.items():
        game = start(card, None)
        visit(game, "NAME")
        dial(game, name)
        if card == "first":
            set_a_price(game)
            assert "SAFE TO PULL" in use_drive(game, "BACK UP")
        else:
            use_drive(game, "COPY SETTINGS")
            game.tap(C.P1_FIRE)
            game.until(lambda game=game: "FROM BAR" in on_screen(game))
            game.tap(C.P1_RIGHT)
        leave(game)
        assert "50¢ A GAME, 3 FOR $1" in on_screen(game)
        assert game.machine.settings.operator.name == name

    for number, day in enumerate(MONDAYS):
        week = f"2031-{day.replace(' ', '-')}"
        for place, card in enumerate(NAMES):
            if (card, number) == ("third", 3):
                shutil.rmtree(tmp_path / card)
                game = start(card, None)
                said = restore(game, next(drive.rglob("DEN*/*.backup")).relative_to(drive))
                # It has exported since that backup, so the backup's credits may have been played.
                assert "RESTORED DEN" in said and "LEFT OUT" in said
                assert (credits(game), game.machine.settings.coins.free_play) == (0, False)
            game = start(card, day)
            pay(game, card, 4 + 2 * place + number, week)
            if number == 0:
                game.sit()
                for _ in range(3):
                    game.play_round()
            made = collect(game, counted=25 * in_the_box[card] - 25 * (card == "second"))
            assert made.counts["money_USD"] == 25 * in_the_box.pop(card)
            assert ("SHORT 0.25 USD" in on_screen(game)) == (card == "second")
            if number == 1:
                use_drive(game, "BACK UP")
            assert f"COVERS {3 if number else place + 1} CABINET" in use_drive(
                game, "EXPORT THE BOOKS"
            )

    game = start("first", None)
    pay(game, "first", 5, "undated")
    for _ in range(2):
        use_drive(game, "EXPORT THE BOOKS")

    rows, taken = report(), Counter()
    for row in rows:
        taken[row["cabinet"], row["week"]] += Decimal(row["money"])
    assert +taken == {key: count * Decimal("0.25") for key, count in quarters.items()}
    assert len({row["identity"] for row in rows}) == 3
    assert sum(int(row["games"]) for row in rows) == 3
    page = (drive / "cabinet-report.html").read_text()
    assert f'"total">{sum(quarters.values()) / 4:.2f} USD<' in page
    assert page.count("<span>No. 4") == 3 and page.count("0.25 USD short") == 4 + 1
