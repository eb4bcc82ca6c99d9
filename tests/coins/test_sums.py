"""What the books' columns come to, and how amounts and prices are written."""

import pytest

from cabinet.coins import books, collection, currency, wording
from cabinet.coins.price import Offer, Price
from cabinet.frame.bookkeeping import NO_TIME, Collection, Site, Stamp
from cabinet.store.books.shifts import added

USD = Price(2, ((4, 3),), currency="USD", unit_value=25)
EUR = Price(currency="EUR", unit_value=10)
MAY, JUNE = Stamp("2031-05-01T20:15:03", True), Stamp("2031-06-01T09:00:00", True)
MIXED = added(
    [
        books.entries_for(8, USD),
        books.entries_for(3, EUR),
        books.entries_for(5, Price()),
        books.entries_for(2, USD, as_test=True),
        books.entries_for(1, Price(), as_test=True),
    ]
)


def test_takings_are_by_currency_and_leave_out_test_coins():
    assert books.takings(MIXED) == {"EUR": 30, "USD": 200, "": 5}
    assert books.takings(MIXED, as_test=True) == {"USD": 50, "": 1}
    assert books.takings({}) == books.takings({}, as_test=True) == {}
    assert books.takings({"coin_units": 1}) == {"": 1}
    assert books.currencies(MIXED) == ["USD", "EUR"]


@pytest.mark.parametrize("code, taken", [("USD", {"USD": 200}), ("", {"": 5}), ("GBP", {})])
def test_one_currency_can_be_picked_out(code, taken):
    assert books.takings(books.only_in(MIXED, code)) == taken


def test_test_coins_are_due_in_the_box():
    counts = added([books.entries_for(4, USD), books.entries_for(2, USD, as_test=True)])
    assert books.in_the_box(counts, "USD", 25) == {"USD": 150}
    assert books.in_the_box(counts, "", 0) == {"": 6}


def test_coins_from_before_the_currency_was_set_are_valued_if_their_worth_is_known():
    assert books.in_the_box(MIXED, "USD", 25) == {"USD": 400, "EUR": 30}
    assert books.in_the_box(MIXED, "USD", 0) == {"USD": 250, "EUR": 30, "": 6}
    assert books.in_the_box({}, "USD", 25) == books.in_the_box({}, "", 1) == {}


def test_an_adjustment_brings_the_books_to_the_credits_in_hand():
    lifetime = {"credits_bought": 20, "service_credits": 4, "credits_carried_in": 2}
    lifetime |= {"credits_spent": 9, "credits_written_off": 1}
    assert (books.unspent(lifetime), books.unspent({"credits_bought": 1})) == (16, 1)
    assert [books.adjustment(lifetime, credits) for credits in (14, 16, 17)] == [
        {"credits_written_off": 2},
        {},
        {"credits_carried_in": 1},
    ]


def test_the_columns_keep_their_published_order():
    assert " ".join(books.columns(["rounds"])) == (
        "coins coin_units credits_bought service_credits credits_spent rounds lost_events"
        " test_coins test_units acceptor_faults credits_carried_in credits_written_off"
        " credits_cleared"
    )


def test_hours_and_the_mean_game():
    counts = {"seconds_on": 3600 * 500 + 1800, "games": 2, "game_seconds": 250}
    assert (books.hours_on(counts), books.mean_game(counts)) == ("500.5", "2:05")
    assert (books.hours_on({}), books.mean_game({})) == ("0.0", "-")


def test_a_collection_as_its_qr_code_has_it():
    counts = MIXED | {"games": 4, "service_credits": 2, "seconds_on": 7200}
    made = Collection(7, MAY, JUNE, counts, "USD", 375, 25, site=Site("Den", "Ship", 50))
    assert collection.as_text(made, "Its name now", "0123456789abcdef").split("\n") == [
        "Collection 7",
        "Cabinet: Den (01234567)",
        "At: Ship",
        "From: 2031-05-01 20:15",
        "To: 2031-06-01 09:00",
        *("Taken: 3.25 USD", "Refunds: 0.00 USD", "Venue 50%: 1.62 USD", "Operator: 1.63 USD"),
        *("Taken: 0.30 EUR", "Refunds: 0.00 EUR", "Venue 50%: 0.15 EUR", "Operator: 0.15 EUR"),
        "Test: 0.50 USD",
        "Test: 1 unit",
        "Cash due: 4.00 USD",
        "Counted: 3.75 USD",
        "Short: 0.25 USD",
        "Games: 4",
        "Service credits: 2",
        "Hours on: 2.0",
    ]


def test_an_empty_first_collection_says_only_what_is_known():
    made = Collection(1, None, NO_TIME, {}, "USD")
    assert collection.as_text(made, "", "0123456789abcdef").split("\n")[1:] == [
        "Cabinet: 01234567",
        "From: the first start",
        *("Taken: 0.00 USD", "Refunds: 0.00 USD", "Venue 0%: 0.00 USD", "Operator: 0.00 USD"),
        "Cash due: 0.00 USD",
        "Games: 0",
        "Service credits: 0",
        "Hours on: 0.0",
    ]
    assert (collection.expected(made), collection.difference(made)) == (0, None)


PAID = added(
    [
        books.entries_for(5, USD),
        books.entries_for(4, USD, books.Tender.NOTE),
        books.entries_for(8, USD, books.Tender.CARD),
        books.entries_for(2, Price(), books.Tender.CARD),
        books.entries_for(1, USD, as_test=True),
        books.entries_for(4, USD, books.Tender.CARD, as_test=True),
    ]
)


def test_cards_are_takings_but_are_not_in_the_box():
    assert [PAID[each] for each in ("coin_units", "note_units", "card_units")] == [19, 4, 10]
    assert (books.takings(PAID), books.by_card(PAID)) == ({"USD": 425, "": 2}, {"USD": 200, "": 2})
    assert books.in_the_box(PAID, "USD", 25) == {"USD": 250}
    assert books.in_the_box(added([PAID, books.refund_entries(3, "")]), "", 1) == {"": 7}


@pytest.mark.parametrize(
    "percent, refund, shares",
    [
        (0, 0, (0, 475)),
        (33, 0, (156, 319)),
        (33, 25, (148, 302)),
        (100, 1, (474, 0)),
        (50, 500, (0, -25)),
    ],
)
def test_the_venue_gets_its_percent_rounded_down_whatever_was_counted(percent, refund, shares):
    counts = added([PAID, books.refund_entries(refund, "USD")])
    made = Collection(1, None, MAY, counts, "USD", 1, 25, site=Site("", "", percent))
    assert collection.settlements(made) == {"USD": (475, refund, *shares)}


@pytest.mark.parametrize("over, label", [(-1, "Short"), (0, "Difference"), (1, "Over")])
def test_a_count_is_set_against_what_was_due(over, label):
    made = Collection(1, None, MAY, MIXED, "USD", 400 + over, 25)
    assert collection.difference(made) == over
    assert collection.money_lines(made)[-1] == (label, f"0.0{abs(over)} USD")


@pytest.mark.parametrize(
    "amount, code, in_full, on_a_sign",
    [
        (5, "USD", "0.05 USD", "5¢"),
        (100, "USD", "1.00 USD", "$1"),
        (150, "GBP", "1.50 GBP", "£1.50"),
        (0, "USD", "0.00 USD", "$0"),
        (50, "EUR", "0.50 EUR", "€0.50"),
        (100, "JPY", "100 JPY", "¥100"),
        (1500, "KWD", "1.500 KWD", "1.500 KWD"),
        (50, "QQQ", "0.50 QQQ", "0.50 QQQ"),
    ],
)
def test_an_amount_has_its_currencys_decimals(amount, code, in_full, on_a_sign):
    assert currency.in_full(amount, code) == in_full
    assert currency.on_a_sign(amount, code) == on_a_sign


def test_with_no_currency_a_unit_is_worth_one_whatever_value_is_set():
    assert (Price(unit_value=25).worth(3), USD.worth(3)) == (3, 75)


def test_an_amount_below_zero_keeps_its_sign():
    assert (currency.figure(-5, "USD"), currency.in_full(-1, "")) == ("-0.05", "-1 unit")


def test_the_coin_and_the_digits_that_are_offered_suit_the_currency():
    codes = ("USD", "CAD", "EUR", "JPY", "KWD", "")
    assert [currency.usual_coin(code) for code in codes] == [25, 25, 100, 100, 1000, 100]
    assert [currency.price_digits(code) for code in codes] == [3, 3, 3, 7, 7, 3]


@pytest.mark.parametrize(
    "price, phrases, spare",
    [
        (USD, ("50¢ A GAME", "3 FOR $1"), "+25¢"),
        (Price(2, ((4, 3),)), ("2 COINS = 1 CREDIT", "4 COINS = 3 CREDITS"), "+1/2"),
        (Price(50, in_pulses=False), ("50 = 1 CREDIT",), "+1/50"),
    ],
)
def test_the_price_in_words(price, phrases, spare):
    assert wording.price_phrases(price) == phrases
    assert [wording.spare_phrase(Offer(price, 0, units, False)) for units in (0, 1)] == ["", spare]
