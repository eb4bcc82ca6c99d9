"""The game's screens, as machines that are showing them."""

from cabinet.blackjack.attract import AttractPage
from cabinet.blackjack.events import Ask
from cabinet.blackjack.table.scores.best_runs import OPEN_ENDED, Run
from cabinet.frame.controls import Control, Move, stick
from cabinet.frame.inputs import Knob, Money, Notice
from tests.games import (
    COIN_OP,
    Plays,
    at_table,
    deal_next,
    dealt,
    follow_until,
    hold,
    machine,
    open_menu_item,
    paid_table,
    played,
    restarted,
    sign_all,
    taps,
    until,
    until_asked,
    walk_away,
    win_a_round,
)
from tests.tools.screens.rare import rare_screens
from tests.tools.screens.service import FAULT

SETUPS = ((1,), (1, 3), (1, 2, 3))
ARCADE = {"rules": "standard", "hands": 10, "insurance": True, "surrender": True}
LONGEST = "A 9 A 8 " + "A " * 19 + "K"
THREE_SPLITS = "8S KH 3D 6C 8H QS 3C 10D 3H 9S 2C 7D AC 5S 4H 2D 2S 4C 6H 2H 3S AD 4D 9C 5H 7H"


def game_screens():
    yield from _before_the_table()
    yield from _awkward_tables()
    yield from _stacks_that_are_not_asked_about()
    yield from _friends()
    yield from rare_screens()
    for seats in SETUPS:
        for screens in (_a_match, _an_open_ended_run, _paddles, _waiting_stacks, _a_second_coin):
            for name, driver in screens(seats):
                yield f"{len(seats)}-{name}", driver.machine


def three_splits():
    stakes = {
        1: (200, 25, "SPLIT HIT HIT HIT STAY DBLE"),
        2: (200, 10, "SPLIT HIT STAY HIT HIT STAY"),
        3: (200, 5, "SPLIT HIT STAY HIT STAY"),
    }
    return played("standard", THREE_SPLITS, stakes, double_after_split=True)


def fill_the_list(driver, contest):
    for place, name in enumerate(["ACE", "WWW", "J.K", "ZED", "---", "MAX", "BOB", "AAA"]):
        driver.table.seats.rankings.enter(contest, Run(290 - 12 * place, 10, name))


def _before_the_table():
    yield "title", machine().machine

    driver = machine(COIN_OP | {"coins.units_per_credit": 2, "coins.bonus": [[8, 5]]})
    driver.step(messages=[Money((3,))])
    yield "title-coin-op", driver.machine
    driver.step(messages=[Notice("settings", FAULT + " (running on the last good settings)")])
    yield "title-fault", driver.machine

    driver = machine()
    fill_the_list(driver, OPEN_ENDED)
    for run in (Run(1040, 61, "ABC"), Run(1000, 1207, "WWW")):
        driver.table.seats.rankings.enter(OPEN_ENDED, run)
    for name, seconds in (("demo", 19), ("rules", 25), ("best-runs", 10)):
        driver.wait(seconds)
        yield f"attract-{name}", driver.machine

    most = {f"game.{key}": value for key, value in ARCADE.items()} | {"game.rules": "switch"}
    driver = machine(most | {"controls.sticks": 1, "game.coach": "hint"})
    driver.tap(Control.P1_FIRE)
    driver.tap(Control.P1_RIGHT)
    yield "how-to-play", driver.machine
    driver.tap(Control.P1_FIRE)
    driver.wait(1)
    yield "one-stick", driver.machine


def _awkward_tables():
    driver = machine({"game.hands": 10, "game.surrender": True, "controls.sticks": 1})
    driver.step(messages=[Knob(1, 0.5)])
    driver.tap(Control.P1_FIRE)
    driver.step(messages=[Knob(1, 0.9)])
    yield "how-to-play-by-paddle", driver.machine

    driver = at_table(1, 2)
    for control in (Control.P1_RIGHT, Control.P1_RIGHT, Control.P2_FIRE):
        driver.tap(control)
    driver.wait(13)
    yield "betting-countdown", driver.machine

    driver = dealt("casino", "KS 9H 5D 6C AH 7C 6S 10H", {1: (200, 10), 2: (85, 25), 3: (640, 5)})
    until_asked(driver, 2)
    driver.tap(Control.P2_FIRE)
    until_asked(driver, 1)
    driver.tap(Control.P1_RIGHT)
    driver.wait(1)
    yield "turn", driver.machine
    driver.tap(Control.SELECT)
    yield "turn-select-waiting", driver.machine

    driver = at_table(2)
    driver.step(messages=[Notice("acceptor", "The coin acceptor is not answering")])
    yield "fault", driver.machine

    stakes = {1: (200, 10, "HIT HIT HIT HIT"), 2: (25, 25, "HIT"), 3: (200, 5, "STAY")}
    cards = "KS 9H 2D 6C QH 7C 3S 10H JD 2C AS 4H 5D 4S"
    yield "results-broke", played("casino", cards, stakes).machine
    yield "longest-hand", played("standard", LONGEST, {1: (200, 25, "HIT " * 20)}, decks=8).machine

    split = "A 2 A 2 " + "A " * 20 + "K " + "2 " * 9 + "K " + "A 2 A A A A A A A A A A"
    stakes = {2: (200, 25, "SPLIT " + "HIT " * 20 + "HIT " * 6 + "STAY")}
    yield "longest-split", played("standard", split, stakes, decks=8).machine
    yield "three-splits", three_splits().machine


def _a_match(seats):
    driver = at_table(*seats, **ARCADE, coach="grade")
    table, last = driver.table, seats[-1]
    fill_the_list(driver, table.contest)
    deal_next(table, "AS 7H", *["8D 8C", "KH 6S", "QS 6D"][-len(seats) :], draws="9C 9D 9H")
    follow_until(driver, Plays(25), lambda: table.asked(table.seats[last]) is Ask.INSURANCE)
    driver.tap(stick(last, Move.RIGHT))
    yield "insurance", driver
    follow_until(driver, Plays(insuring=[last]), lambda: table.dealer.asked_seat)
    hold(driver, stick(last, Move.LEFT))
    yield "surrender", driver
    driver.play_round(Plays(moves="SURRENDER"))
    for seat in seats:
        table.seats[seat].rounds, table.seats[seat].chips = 9, 250 - 50 * (seat - 1)
    driver.wait(2)
    yield "last-hand", driver
    deal_next(table, "9S 9H", *["KD QC", "JH 9D", "10S 7D"][: len(seats)])
    driver.play_round(Plays(25))
    until(driver, lambda: not table.moments.all)
    driver.tap(Control.P1_UP)
    yield "initials", driver
    for _ in range(3):
        driver.tap(Control.P1_FIRE)
    driver.wait(1)
    yield "ranked", driver


def _an_open_ended_run(seats):
    driver = at_table(*seats, rules="standard", coach="hint")
    table = driver.table
    yield "first-bet", driver
    deal_next(table, "6S KH", *["8D 8C"] * len(seats), draws="3C JD QH " * 4)
    follow_until(driver, Plays(1), lambda: table.dealer.asked_seat)
    driver.wait(0.2)
    yield "hint", driver
    driver.play_round(Plays(moves="SPLIT HIT"))
    driver.wait(4)
    hold(driver, Control.P1_LEFT)
    driver.tap(Control.P1_LEFT)
    yield "more", driver
    driver.tap(Control.P1_FIRE)
    yield "stand-up", driver
    driver.tap(Control.P1_RIGHT)
    driver.tap(Control.P1_FIRE)
    yield "stood-up", driver


def _stacks_that_are_not_asked_about():
    driver = paid_table(3, 1, 3, settings={"game.hands": 20})
    win_a_round(driver)
    walk_away(driver)
    for page in (AttractPage.DEMO, AttractPage.RULES, AttractPage.BEST_RUNS):
        until(driver, lambda page=page: driver.machine.game.screen.page is page, 60)
        until(driver, lambda: int(driver.machine.now) % 4 == 2 and _is_still(driver))
        yield f"waiting-attract-{page.name.lower()}", driver.machine
    driver.press(Control.RIGHT_DIFFICULTY)
    taps(driver, Control.P2_FIRE, Control.P2_FIRE)
    driver.wait(1)
    yield "waiting-beside-a-player", driver.machine
    taps(driver, Control.COIN, Control.P1_FIRE, Control.P3_FIRE)
    yield "waiting-under-other-rules", driver.machine

    driver = paid_table(3, 1, 2, settings={"controls.sticks": 1})
    driver.table.seats[1].chips = 10
    deal_next(driver.table, "10 8", "K 7", "K Q")
    driver.play_round(Plays(10))
    walk_away(driver).tap(Control.P1_FIRE)
    yield "waiting-shared-stick", driver.machine
    driver.tap(Control.SERVICE)
    open_menu_item(driver, "END THE WAITING STACKS")
    yield "waiting-in-the-menu", driver.machine


def _is_still(driver):
    """Whether any demo is at a prompt, with no card or chip in the air."""
    demo = driver.machine.game.screen.demo
    return not demo or (demo.table.dealer.asked_seat and demo.table.dealer.round.choices)


def _waiting_stacks(seats):
    driver = paid_table(len(seats), *seats, settings={"game.hands": 20, "game.rules": "standard"})
    fires = [stick(seat, Move.FIRE) for seat in seats]
    win_a_round(driver, 25)
    yield "waiting-title", restarted(walk_away(driver))
    taps(driver, *fires)
    yield "waiting-no-credit", driver
    taps(driver, Control.COIN, fires[0])
    yield "waiting-new-coin", driver
    walk_away(driver)
    taps(driver, *fires)
    yield "waiting-credit", driver
    taps(driver, *fires)
    yield "waiting-new-game", driver
    walk_away(driver).step(messages=[Knob(seat, 0.1) for seat in seats])
    taps(driver, *fires)
    yield "waiting-paddle", driver
    taps(driver, *[stick(seat, move) for seat in seats for move in (Move.UP, Move.FIRE)])
    for seat in seats:
        driver.table.seats[seat].rounds = 19
        driver.table.seats[seat].chips = 1 if seat == 1 else 200
    driver.step(messages=[Knob(seat, None) for seat in seats])
    deal_next(driver.table, "10 8", *["K 7"] * len(seats))
    driver.play_round(Plays(10))
    for _ in range(12):
        taps(driver, *fires)
        driver.wait(0.3)
    yield "drumming", driver


def _friends():
    driver = machine(COIN_OP | {"game.hands": 3})
    taps(driver, *[Control.COIN] * 7, Control.P1_FIRE, Control.P2_FIRE, Control.P3_FIRE)
    yield "friends-gather", driver.machine

    driver = paid_table(5, 1, 2, settings={"controls.sticks": 1, "game.hands": 3})
    deal_next(driver.table, "10 8", "K Q", "K 7")
    driver.play_round(Plays(10))
    driver.tap(Control.RIGHT_DIFFICULTY)
    driver.press(Control.RIGHT_DIFFICULTY)
    driver.wait(1)
    yield "rules-are-kept", driver.machine
    driver.wait(4)
    hold(driver, Control.P1_LEFT, 1.8)
    yield "add-a-player", driver.machine
    win_a_round(driver)
    win_a_round(driver)
    sign_all(driver)
    driver.wait(11)
    yield "another-go", driver.machine
    taps(driver, Control.P1_FIRE)
    driver.wait(0.2)
    yield "rematch", driver.machine

    driver = machine({"game.hands": 20, "game.rules": "standard", "game.surrender": True})
    fill_the_list(driver, driver.table.contest)
    driver.table.seats.tonight.enter(driver.table.contest, Run(185, 20, "NEW"))
    driver.wait(62)
    yield "attract-tonight", driver.machine


def _a_second_coin(seats):
    driver = paid_table(6, *seats, settings={"game.hands": 20, "game.rules": "standard"})
    table = driver.table
    fill_the_list(driver, table.contest)
    win_a_round(driver)
    table.seats.rivals.wins.update(dict.fromkeys(seats, 2) if len(seats) > 1 else {})
    for seat in seats:
        table.seats[seat].rounds = 17
        table.seats[seat].chips = table.seats[seat].shown_chips = (190, 160, 90)[seat - 1]
    driver.wait(2)
    yield "within-reach", driver
    deal_next(table, "6S AH", *["AD 7C"] * len(seats), draws="KC")
    follow_until(driver, Plays(5), lambda: table.dealer.asked_seat)
    driver.tap(stick(seats[-1], Move.RIGHT))
    yield "soft-hand", driver
    for seat in seats:
        table.seats[seat].rounds = 19
    driver.play_round(Plays())
    driver.wait(5)
    yield "tonights-initials", driver
    sign_all(driver)
    yield "tonights-list", driver


def _paddles(seats):
    driver = at_table(*seats, **ARCADE, coach="hint")
    table = driver.table
    deal_next(table, "AS 7H", *["8D 8C"] * len(seats))
    driver.step(messages=[Knob(seat, 0.1) for seat in seats])
    yield "paddle-bet", driver
    for seat in seats:
        driver.tap(stick(seat, Move.FIRE))
    until_asked(driver, 1, Ask.INSURANCE)
    yield "paddle-insurance", driver
    for seat in seats:
        driver.tap(stick(seat, Move.FIRE))
    until_asked(driver, seats[-1])
    yield "paddle-turn", driver
