"""Three cabinets for a month, by the joysticks and the service button alone."""

import shutil
from collections import Counter
from decimal import Decimal

from cabinet.coins.collection import settlements
from cabinet.frame.controls import Control as C
from cabinet.service.books.count_page import CountPage
from tests.coin_door import (
    choose,
    dial,
    leave,
    on_screen,
    page,
    restore,
    use_drive,
    visit,
)
from tests.games import go_to_menu_item
from tests.rig import Computer, pulses
from tests.visits import begin, count, finish, reach

NAMES = {"first": "BAR", "second": "BAR", "third": "DEN"}
VENUES = {"first": "SHIP", "second": "CROWN", "third": "SHIP"}
MONDAYS = ("2031-05-05", "2031-05-12", "2031-05-19", "2031-05-26")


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


def visit_on(game, day, counted):
    """Follows the card in the coin door. Returns the collection, and if the date was one push."""
    visit(game, "VISIT")
    begin(game)
    is_offered = "IF THAT WAS TODAY" in on_screen(game) and page(game).text.startswith(day)
    if is_offered:
        game.tap(C.P1_FIRE)
    else:
        dial(game, day.split("-"))
        if "IS TODAY" in on_screen(game):
            game.tap(C.P1_RIGHT)
    reach(game, CountPage)
    return count(game, counted), is_offered


def test_the_report_comes_to_the_coins_put_in(switch_on, drive, report, tmp_path):
    quarters, computer = Counter(), Computer(kept_by=None)

    def start(card):
        computer.set("2026-01-01T00:00")  # with no battery, it is the same old day at every start
        return switch_on(card, "", computer=computer)

    for card, name in NAMES.items():
        game = start(card)
        for label, text in (("NAME", name), ("VENUE", VENUES[card]), ("VENUE'S SHARE, %", "040")):
            visit(game, label)
            dial(game, text)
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
        assert game.machine.settings.operator.site() == (name, VENUES[card], 40)

    for number, day in enumerate(MONDAYS):
        for place, card in enumerate(NAMES):
            if (card, number) == ("third", 3):
                shutil.rmtree(tmp_path / card)
                newest = max(drive.rglob("DEN*/*.backup")).relative_to(drive)
                assert "RESTORED DEN" in restore(start(card), newest)
            game, coins = start(card), 4 + 2 * place + number
            game.clock.advance(70 * 3600)
            pulses(game, coins)
            quarters[NAMES[card]] += coins
            if number == 0:
                game.sit()
                for _ in range(3):
                    game.play_round()
            if refund := 50 * (card == "third"):
                visit(game, "CASH REFUND")
                dial(game, "050")
            short = 25 * (card == "second")
            made, is_offered = visit_on(game, day, 25 * coins - refund - short)
            assert (made.closed.day, is_offered) == (day, number > 0 and place > 0)
            assert settlements(made)["USD"][:3] == (25 * coins, refund, 10 * coins - refund * 0.4)
            assert ("SHORT 0.25" in on_screen(game)) == bool(short)
            assert f"COVERS {3 if number else place + 1} CABINET" in finish(game)

    rows, taken = report(), Counter()
    for row in rows:
        taken[row["cabinet"]] += Decimal(row["money"])
    assert taken == {name: n * Decimal("0.25") for name, n in quarters.items()}
    assert len({row["identity"] for row in rows}) == 3
    assert sum(int(row["games"]) for row in rows) == 3
    html = (drive / "cabinet-report.html").read_text()
    assert f'"total">{quarters.total() / 4:.2f} USD<' in html
    assert html.count("0.25 USD short") == 4 + 1 and "SHIP" in html and "CROWN" in html
