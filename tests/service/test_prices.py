"""The operator sets the price in money, and no push leaves it senseless."""

from random import Random

import pytest

from cabinet.coins.wording import price_phrases
from cabinet.frame.controls import Control as C
from cabinet.frame.inputs import Knob
from cabinet.service.settings import pulse_inputs
from tests import games
from tests.coin_door import choose, dial, on_screen, page, visit
from tests.games import go_to_menu_item, open_menu_item, taps
from tests.rig import COIN_OP, credits, pulses

UP, DOWN, LEFT, RIGHT, FIRE = C.P1_UP, C.P1_DOWN, C.P1_LEFT, C.P1_RIGHT, C.P1_FIRE
QUARTERS = {"free_play": False, "currency": "USD", "unit_value": 25, "units_per_credit": 2}
BONUS = QUARTERS | {"bonus": [[4, 3]]}
NOTES = BONUS | {"units_per_note_pulse": 4}
CCTALK = {"acceptor": "cctalk", "port": "/none"}
DG600F = {"acceptor": "dg600f", "port": "/none"}


def at_row(label, coins):
    driver = games.machine({f"coins.{name}": value for name, value in coins.items()})
    tap = driver.tap
    driver.tap = lambda *controls: [tap(each) for each in controls]
    driver.tap(C.SERVICE)
    go_to_menu_item(driver, label)
    return driver


def reads(driver):
    return ", ".join(price_phrases(driver.machine.settings.coins.price()))


def note_worth(driver):
    coins = driver.machine.settings.coins
    return coins.price().worth(coins.units_per_note_pulse)


def by_paddle(driver, *pushes):
    """Makes each push with the knob and its button, from the middle of the knob's travel."""

    def turn(position):
        driver.step(messages=[Knob(1, position)])
        driver.wait(0.05)

    for push in pushes:
        turn(None)
        turn(0.5)
        if push in (LEFT, RIGHT, FIRE):
            driver.press(FIRE)
        if push is not FIRE:
            turn(0.37 if push in (UP, LEFT) else 0.63)
        driver.release(FIRE)
        driver.wait(0.05)


# From CURRENCY: dollars, quarters, 50¢, and then the bonus that is suggested.
FROM_NOTHING = [
    FIRE,
    DOWN,
    FIRE,
    FIRE,
    UP,
    UP,
    UP,
    RIGHT,
    *[UP] * 5,
    FIRE,
    *[DOWN] * 3,
    *[FIRE] * 4,
]


@pytest.mark.parametrize("work", [taps, by_paddle])
@pytest.mark.parametrize(
    "label, coins, pushes, most, price",
    [
        ("CURRENCY", {}, FROM_NOTHING, 21, "50¢ A GAME, 3 FOR $1"),
        ("BONUSES", QUARTERS, [FIRE] * 4, 4, "50¢ A GAME, 3 FOR $1"),
        ("A GAME COSTS", BONUS, [RIGHT], 1, "75¢ A GAME, 3 FOR $1"),
        ("A GAME COSTS", BONUS, [LEFT, FIRE, FIRE], 3, "25¢ A GAME"),
        ("A GAME COSTS", BONUS, [RIGHT, RIGHT, FIRE, FIRE], 4, "$1 A GAME"),
    ],
)
def test_a_price_takes_few_pushes(work, label, coins, pushes, most, price):
    driver = at_row(label, coins)
    work(driver, *(as_turns(driver, pushes) if work is by_paddle and not coins else pushes))
    assert reads(driver) == price and len(pushes) <= most
    assert "PLAYERS READ" in on_screen(driver)


def as_turns(driver, pushes):
    """A knob raises a digit by turning right, which is down in a list."""
    return [DOWN if each is UP else each for each in pushes]


def test_a_price_from_the_menu_is_charged_after_a_power_cut(rig):
    visit(game := rig(COIN_OP), "CURRENCY")
    game.tap(*FROM_NOTHING[1:])
    pulses(game := rig(COIN_OP), 4)
    assert credits(game) == 3 and reads(game) == "50¢ A GAME, 3 FOR $1"


def test_a_bonus_is_removed_only_after_a_warning_and_that_is_said():
    driver = at_row("A GAME COSTS", BONUS)
    driver.tap(LEFT)
    assert "THIS REMOVES 3 FOR $1" in on_screen(driver) and reads(driver) == "50¢ A GAME, 3 FOR $1"
    driver.tap(FIRE)
    assert "NO LONGER FITS: 3 FOR $1" in on_screen(driver)


def test_a_file_whose_bonus_costs_one_game_advertises_only_what_it_gives():
    driver = at_row("BONUSES", BONUS | {"units_per_credit": 4, "bonus": [[4, 2], [4, 3]]})
    assert reads(driver) == "3 FOR $1" and driver.machine.cashier.price.buys(4) == (3, 0)


@pytest.mark.parametrize(
    "faces, words",
    [("0200100", "2 GAMES ANYWAY"), ("0300050", "MORE THAN ONE GAME"), ("0300110", "$1 OR $1.25")],
)
def test_a_senseless_bonus_is_refused_in_money(faces, words):
    driver = at_row("BONUSES", QUARTERS)
    driver.tap(FIRE, FIRE)
    dial(driver, faces)
    assert words in on_screen(driver) and reads(driver) == "50¢ A GAME"


def test_a_better_bonus_ends_a_dearer_one_and_no_games_removes_one():
    driver = at_row("BONUSES", QUARTERS | {"bonus": [[4, 3], [8, 7]]})
    driver.tap(FIRE, FIRE, UP, FIRE)
    assert "FITS: 7 FOR $2" in on_screen(driver) and reads(driver) == "50¢ A GAME, 4 FOR $1"
    driver.tap(FIRE, DOWN, FIRE, *[DOWN] * 4, FIRE)
    assert reads(driver) == "50¢ A GAME"


def test_a_bonus_of_a_large_amount_can_be_dialled():
    driver = at_row("BONUSES", {"units_per_credit": 200_000})
    driver.tap(FIRE, FIRE)
    dial(driver, "061000000")
    assert driver.machine.settings.coins.bonus == ((1_000_000, 6),)


@pytest.mark.parametrize("acceptor", [{}, DG600F])
def test_every_amount_keeps_its_value_under_another_coin(acceptor):
    label = "THE ACCEPTOR'S 1 IS WORTH" if acceptor else "A COIN IS WORTH"
    (driver := at_row(label, NOTES | acceptor)).tap(FIRE)
    dial(driver, "00010")
    assert (reads(driver), note_worth(driver)) == ("50¢ A GAME, 3 FOR $1", 100)
    assert driver.machine.settings.coins.unit_value == 10


def test_an_amount_that_the_new_coin_cannot_make_is_asked_again():
    (driver := at_row("A COIN IS WORTH", NOTES)).tap(FIRE)
    before = driver.machine.settings
    dial(driver, "00200")
    for question in ("ONE GAME COST", "THE NOTE ACCEPTOR"):
        driver.tap(FIRE)
        assert question in on_screen(driver) and "TRY $2 OR $4" in on_screen(driver)
        assert driver.machine.settings is before
        dial(driver, "00200")
    assert "FITS: 3 FOR $1" in on_screen(driver)
    assert (reads(driver), note_worth(driver)) == ("$2 A GAME", 200)


def test_another_currency_asks_for_every_amount_before_it_comes_into_force():
    (driver := at_row("CURRENCY", NOTES)).tap(FIRE)
    choose(driver, "EUR")
    for faces in ("00050", "00100", "00500"):
        assert driver.machine.settings.coins.currency == "USD"
        dial(driver, faces)
    assert (reads(driver), note_worth(driver)) == ("€1 A GAME", 500)


@pytest.mark.parametrize("work, raising", [(taps, UP), (by_paddle, DOWN)])
def test_a_notes_pulse_is_given_its_worth_in_money(work, raising):
    driver = at_row("A NOTE PULSE IS WORTH", NOTES)
    work(driver, FIRE, raising, FIRE)
    assert note_worth(driver) == 200 and "CARD PULSE" not in on_screen(driver)


def test_an_input_that_is_wired_has_its_row():
    settings = games.settings_from({"pins.note": 14, "keys.card": []})
    assert [each.control for each in pulse_inputs.inputs_in_use(settings)] == ["note"]


@pytest.mark.parametrize("work", [taps, by_paddle])
@pytest.mark.parametrize("push", [LEFT, RIGHT, FIRE])
def test_free_play_is_turned_on_only_by_choosing_it(work, push):
    driver = at_row("FREE PLAY", QUARTERS)
    work(driver, push, push, push, FIRE)
    assert not driver.machine.settings.coins.free_play
    work(driver, push, DOWN, FIRE)
    assert driver.machine.settings.coins.free_play
    work(driver, LEFT)
    assert not driver.machine.settings.coins.free_play


@pytest.mark.parametrize("seed", range(8))
def test_no_pushes_leave_a_senseless_price_or_change_an_amount_unasked(seed):
    random = Random(seed)
    coins = NOTES | {"bonus": [[4, 3], [8, 7], [20, 20]]} | [{}, {}, DG600F, CCTALK][seed % 4]
    coin_row = [
        "A COIN IS WORTH",
        "A COIN IS WORTH",
        "THE ACCEPTOR'S 1 IS WORTH",
        "THE SMALLEST COIN",
    ]
    driver, prices = at_row("CURRENCY", coins), set()
    for _ in range(25):
        label = random.choice(["CURRENCY", *[coin_row[seed % 4], "A GAME COSTS", "BONUSES"] * 3])
        driver.wait(0.5)
        driver.tap(C.SERVICE, C.SERVICE)
        open_menu_item(driver, label)
        menu, titles = driver.machine.service, set()
        before, note = driver.machine.settings.coins.price(), note_worth(driver)
        while page(driver) is not menu and random.random() < 0.97:
            titles.add(page(driver).title)
            if label != "CURRENCY":
                assert "UNIT" not in on_screen(driver)
            driver.tap(random.choice([UP, DOWN, LEFT, RIGHT, FIRE, FIRE]))
            prices.add(price := driver.machine.settings.coins.price())
            assert_sensible(price)
        after = driver.machine.settings.coins.price()
        if before.currency == after.currency:
            assert note_worth(driver) == note or "A NOTE PULSE IS WORTH" in titles
            cost, was = (each.worth(each.units_per_credit) for each in (after, before))
            assert cost == was or "A GAME COSTS" in titles
            kept, had = ({(p.worth(u), n) for u, n in p.bonus} for p in (after, before))
            assert kept <= had or label == "BONUSES"
            assert cost == was or all(amount > cost for amount, _ in kept)
    assert len(prices) > 1


def assert_sensible(price):
    """More money buys more games, each offer is a bargain, and it gives what it says."""
    tiers = price.tiers()[::-1]
    for (cheap, few), (dear, many) in zip(tiers, tiers[1:], strict=False):
        assert cheap < dear and many > dear // cheap * few
    assert all(price.buys(units) == (games, 0) for units, games in tiers)
    assert set(price.bonus) <= set(tiers)


def test_money_toward_a_credit_keeps_its_value_under_another_coin(rig):
    text = COIN_OP + 'currency = "USD"\nunit_value = 25\nunits_per_credit = 4'
    pulses(game := rig(text), 3)
    for faces, spare in (("00005", 15), ("00100", 0)):
        visit(game, "A COIN IS WORTH")
        dial(game, faces)
        game.wait(0.2)
        assert (credits(game := rig(text)), game.machine.cashier.spare) == (0, spare)
