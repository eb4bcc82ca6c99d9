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


NOTE, COIN = "coins.units_per_note_pulse", "coins.unit_value"


def dollars(coin, note=1):
    return {"coins.currency": "USD", COIN: coin, NOTE: note}


def test_a_cabinet_that_has_no_worth_for_a_note_takes_theirs():
    assert copied({}, dollars(25, 4)) == (dollars(25, 4), "")


def test_a_note_keeps_its_worth_in_money_under_their_coin():
    assert copied(dollars(25, 4), dollars(100)) == ({COIN: 100, NOTE: 1}, "")
    assert copied(dollars(25, 4), dollars(10, 50)) == ({COIN: 10, NOTE: 10}, "")
    assert copied(dollars(25, 4), dollars(25, 20)) == ({}, "")


def test_no_price_is_copied_that_would_change_what_money_here_is_worth():
    for theirs in (dollars(200), dollars(25) | {"coins.currency": "EUR"}):
        changes, remark = copied(dollars(25, 4), theirs | RULES)
        assert changes == RULES and "a note" in remark
    changes, remark = copied(CCTALK | {"coins.cctalk_values": [[7, 50]]}, CCTALK | dollars(5))
    assert not changes and "tokens" in remark


def test_nothing_of_the_operator_or_the_venue_is_copied():
    own = {"name": "Den", "venue": "Inn", "venue_share": 40, "pin": "1234", "collector_pin": "4321"}
    assert copied({}, RULES | {f"operator.{key}": each for key, each in own.items()}) == (RULES, "")
