"""The operator's pages for the price, as machines that are showing them."""

from cabinet.frame.controls import Control as C
from tests.games import COIN_OP, go_to_menu_item, machine, taps

PRICE = {
    "coins.currency": "USD",
    "coins.unit_value": 25,
    "coins.units_per_credit": 2,
    "coins.bonus": [[4, 3], [8, 7]],
    **{f"coins.units_per_{name}_pulse": 4 for name in ("coin2", "note", "card")},
}


def price_screens():
    for name, label, pushes in (
        ("rows", "A GAME COSTS", []),
        ("ask-free-play", "FREE PLAY", [C.P1_FIRE]),
        ("cut", "A GAME COSTS", [C.P1_LEFT]),
        ("bonuses-removed", "A GAME COSTS", [C.P1_LEFT, C.P1_FIRE]),
        ("bonuses", "BONUSES", [C.P1_FIRE]),
        ("bonus", "BONUSES", [C.P1_FIRE, C.P1_FIRE]),
        ("note", "A NOTE PULSE IS WORTH", [C.P1_FIRE]),
    ):
        driver = machine(COIN_OP | PRICE)
        driver.tap(C.SERVICE)
        go_to_menu_item(driver, label)
        taps(driver, *pushes)
        yield f"price-{name}", driver.machine
