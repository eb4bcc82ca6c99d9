"""The columns of the books, and the sums that they come to.

Every column is a whole number that only adds up. Money has a column for each currency, and is
valued when it is taken, so a later change of price or currency leaves it as it was.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum

from cabinet.coins.currency import UNITS
from cabinet.coins.price import Price

Counts = dict[str, int]  # by column


class Count(StrEnum):
    """The cabinet's own columns."""

    COINS = "coins"
    COIN_UNITS = "coin_units"
    CREDITS_BOUGHT = "credits_bought"
    SERVICE_CREDITS = "service_credits"
    CREDITS_SPENT = "credits_spent"
    LOST_EVENTS = "lost_events"
    TEST_COINS = "test_coins"
    TEST_UNITS = "test_units"
    ACCEPTOR_FAULTS = "acceptor_faults"


class Adjustment(StrEnum):
    """Columns for credits that came or went otherwise than by a coin, a gift or a game."""

    CARRIED_IN = "credits_carried_in"
    WRITTEN_OFF = "credits_written_off"
    CLEARED = "credits_cleared"  # by the operator


class Tender(StrEnum):
    """What was paid with. Notes and cards have columns of their own, which are parts of a whole."""

    COIN = "coin"
    NOTE = "note"
    CARD = "card"


NOTE_UNITS, CARD_UNITS = "note_units", "card_units"  # parts of Count.COIN_UNITS


class Use(StrEnum):
    """The columns on how the cabinet has been used."""

    SECONDS_ON = "seconds_on"
    GAMES = "games"
    GAME_SECONDS = "game_seconds"


FAULTS = "faults"  # as many as have gone into the audit log
SECONDS_FREE = "seconds_on_free_play"  # a part of Use.SECONDS_ON
IDLE_COLUMNS = frozenset({Use.SECONDS_ON, SECONDS_FREE, FAULTS})  # that rise with nobody there
_MONEY, _VALUED = "money_", "valued_units"
# Before the names of the columns for money that is booked apart.
_TEST, _CARD, _REFUND, _REFUND_UNDONE = "test_", "card_", "refund_", "refund_undone_"


def columns(tallies: Iterable[str]) -> list[str]:
    """Returns the counts in their published order, with the game's tallies after the credits."""
    own = [str(count) for count in Count]
    after_credits = own.index(Count.CREDITS_SPENT) + 1
    return [*own[:after_credits], *map(str, tallies), *own[after_credits:], *Adjustment]


def unspent(lifetime: Mapping[str, int]) -> int:
    given = (Count.CREDITS_BOUGHT, Count.SERVICE_CREDITS, Adjustment.CARRIED_IN)
    gone = (Count.CREDITS_SPENT, Adjustment.WRITTEN_OFF, Adjustment.CLEARED)
    return sum(lifetime.get(each, 0) for each in given) - sum(
        lifetime.get(each, 0) for each in gone
    )


def adjustment(lifetime: Mapping[str, int], credits: int) -> Counts:
    """Returns what must be booked for the books to agree with the credits in hand."""
    more = credits - unspent(lifetime)
    column = Adjustment.CARRIED_IN if more > 0 else Adjustment.WRITTEN_OFF
    return {str(column): abs(more)} if more else {}


def currencies(counts: Iterable[str]) -> list[str]:
    """Returns the currencies that these columns have takings in, in their order."""
    return [column.removeprefix(_MONEY) for column in counts if column.startswith(_MONEY)]


def entries_for(
    units: int, price: Price, tender: Tender = Tender.COIN, *, as_test: bool = False
) -> Counts:
    """Returns what these units add to the books."""
    prefix = _TEST if as_test else ""
    counts = _entries(prefix, units, price)
    if tender is Tender.CARD:
        counts |= _entries(prefix + _CARD, units, price)
    elif tender is Tender.NOTE and not as_test:
        counts[NOTE_UNITS] = units
    return counts


def refund_entries(amount: int, currency: str, *, undone: bool = False) -> Counts:
    """Returns what cash that is handed back out of the box adds to the books."""
    prefix = _REFUND_UNDONE if undone else _REFUND
    return {prefix + _MONEY + currency if currency else _units_column(prefix): amount}


def takings(counts: Mapping[str, int], *, as_test: bool = False) -> dict[str, int]:
    """Returns the money by currency, cards included, without any that comes to nothing."""
    return _amounts(counts, _TEST if as_test else "")


def by_card(counts: Mapping[str, int]) -> dict[str, int]:
    """Returns the part of the takings that was paid by card, by currency."""
    return _amounts(counts, _CARD)


def refunds(counts: Mapping[str, int]) -> dict[str, int]:
    """Returns the cash that was handed back, by currency."""
    return dict(Counter(_amounts(counts, _REFUND)) - Counter(_amounts(counts, _REFUND_UNDONE)))


def in_one_currency(amounts: Mapping[str, int], currency: str, unit_value: int) -> Counter[str]:
    """Returns the amounts with those in units valued, if what a unit is worth is known."""
    valued = Counter(amounts)
    if currency and unit_value:  # coins that went in before the currency was set are the same coins
        valued[currency] += valued.pop(UNITS, 0) * unit_value
    return +valued


def _entries(prefix: str, units: int, price: Price) -> Counts:
    counts = {_units_column(prefix): units}
    if price.currency:
        counts |= {prefix + _VALUED: units, prefix + _MONEY + price.currency: price.worth(units)}
    return counts


def _units_column(prefix: str) -> str:
    return f"{prefix}units" if prefix else Count.COIN_UNITS


def _amounts(counts: Mapping[str, int], prefix: str) -> dict[str, int]:
    money = prefix + _MONEY
    columns = sorted(column for column in counts if column.startswith(money))
    amounts = {column.removeprefix(money): counts[column] for column in columns}
    amounts[UNITS] = counts.get(_units_column(prefix), 0) - counts.get(prefix + _VALUED, 0)
    return {currency: amount for currency, amount in amounts.items() if amount > 0}


def only_in(counts: Mapping[str, int], currency: str) -> Counts:
    """Returns the columns for just the takings in one currency."""
    taken = takings(counts).get(currency, 0)
    return {_MONEY + currency if currency else Count.COIN_UNITS: taken}


def in_the_box(counts: Mapping[str, int], currency: str, unit_value: int) -> dict[str, int]:
    """Returns the cash that was put in and not handed back, as it is counted in this currency."""
    put_in, by_cards = ("", _TEST), (_CARD, _TEST + _CARD)
    box: Counter[str] = Counter()
    for prefixes, add in ((put_in, box.update), (by_cards, box.subtract)):
        for prefix in prefixes:
            if currency == UNITS:
                add({UNITS: counts.get(_units_column(prefix), 0)})
            else:
                add(in_one_currency(_amounts(counts, prefix), currency, unit_value))
    return dict(box - in_one_currency(refunds(counts), currency, unit_value))


def hours_on(counts: Mapping[str, int]) -> str:
    return f"{counts.get(Use.SECONDS_ON, 0) / 3600:.1f}"


def mean_game(counts: Mapping[str, int]) -> str:
    """Returns the mean length of a game, in minutes and seconds."""
    if not (games := counts.get(Use.GAMES)):
        return "-"
    minutes, seconds = divmod(round(counts.get(Use.GAME_SECONDS, 0) / games), 60)
    return f"{minutes}:{seconds:02}"
