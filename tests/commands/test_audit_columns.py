"""Notes, cards, refunds and free play in `cabinet audit`."""

import csv
import json

import pytest

from cabinet.coins.books import refund_entries
from cabinet.store.disk.copies import MAIN, SECOND, Copy
from tests.route.venue_books import Sited


@pytest.fixture
def printed(command, tmp_path):
    def run(cabinet, *flags):
        for name in (MAIN, SECOND):
            (copy := Copy(tmp_path / name)).write_afresh(cabinet.card.contents)
            copy.close()
        status, out, _ = command("audit", "--state-dir", tmp_path, *flags)
        assert status == 0
        return out

    return run


def test_each_form_has_them(printed):
    cabinet = Sited("A").take(1, notes=4, cards=8, refund=75, free=2)
    cabinet.card.enter(service_credits=3, credits_cleared=3, **refund_entries(2, ""))
    counts = {"coin_units": 13, "note_units": 4, "card_units": 8, "credits_cleared": 3}
    counts |= {"seconds_on_free_play": 7200, "refund_units": 2}
    books = json.loads(printed(cabinet, "--json"))
    for scope in (books, books["period"]):
        assert {name: scope[name] for name in counts} == counts
        assert (scope["money"], scope["refunds"]) == ({"USD": 325}, {"USD": 75})
    lifetime = next(csv.DictReader(printed(cabinet, "--csv").splitlines()))
    assert {name: int(lifetime[name]) for name in counts} == counts
    assert lifetime["refunds_USD"] == "0.75"
    assert "lifetime 4 8 2.0 0.75 USD, 2 units" in " ".join(printed(cabinet).split())


def test_a_refunds_column_comes_last_and_stays(printed):
    def heading():
        return printed(cabinet, "--csv").splitlines()[0]

    cabinet = Sited("A").take(4)
    before = heading()
    cabinet.take(refund=25).card.enter(**refund_entries(25, "USD", undone=True))
    cabinet.price = cabinet.price._replace(currency="EUR")
    cabinet.take(1)
    assert heading() == f"{before},refunds_USD,money_EUR"
