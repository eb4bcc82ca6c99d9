"""Which settings COPY SETTINGS takes from another cabinet."""

from cabinet.blackjack.game import SCHEMA
from cabinet.route.copying import changes_for

PRICE = {"coins.free_play": False, "coins.units_per_credit": 50}
RULES = {"game.rules": "standard"}
CCTALK = {"coins.acceptor": "cctalk", "coins.port": "/dev/ttyUSB0"}


def copied(mine, theirs):
    return changes_for(SCHEMA.settings_from(mine), SCHEMA.settings_from(theirs), SCHEMA)


def test_the_price_is_copied_between_acceptors_of_one_kind():
    assert copied(CCTALK, CCTALK | PRICE | RULES) == (PRICE | RULES, "")


def test_the_price_is_not_copied_from_another_kind_of_acceptor():
    changes, remark = copied({}, CCTALK | PRICE | RULES)
    assert changes == RULES and "price is not copied" in remark
    assert copied({}, CCTALK | RULES) == (RULES, "")
