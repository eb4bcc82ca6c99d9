"""Dialling an amount of money, or with no currency a number of coins."""

from collections.abc import Callable

from cabinet.coins.currency import decimals, figure, price_digits
from cabinet.coins.price import Price
from cabinet.coins.wording import amount_phrase
from cabinet.service.widgets.digit_entry import DigitEntry, digit_wheels
from cabinet.settings.kinds import MOST_UNITS


def figures_to_dial(amount: int, currency: str) -> str:
    """Returns such as 000.50, with room for an amount ten times as large."""
    whole = len(str(amount // 10 ** decimals(currency)))
    return "0" * max(price_digits(currency) - whole, 1) + figure(amount, currency)


def dialled(figures: str) -> int:
    return int(figures.replace(".", ""))


def counted_in(price: Price) -> str:
    return price.currency or ("COINS" if price.in_pulses else "THE ACCEPTOR'S COIN VALUES")


def units_in(price: Price, amount: int) -> int | None:
    """Returns the amount as a setting holds it, or None if coins cannot make it."""
    units, rest = divmod(amount, price.worth(1))
    return units if 0 < units <= MOST_UNITS and not rest else None


def why_not(price: Price, amount: int) -> str:
    """Returns the refusal of an amount that coins cannot make, with the nearest that they can."""
    fewer = min(max(amount // price.worth(1), 1), MOST_UNITS - 1)
    near = (amount_phrase(price, each) for each in (fewer, fewer + 1))
    return f"COINS CANNOT MAKE THAT. TRY {' OR '.join(near)}."


def amount_page(
    title: str,
    question: str,
    amount: int,
    currency: str,
    accept: Callable[[int], str | None],
    explain: Callable[[int], str],
) -> DigitEntry:
    """Returns a page that dials an amount, starting at its first digit that is not 0."""
    page = DigitEntry(
        title,
        question,
        digit_wheels(figures_to_dial(amount, currency)),
        lambda text: accept(dialled(text)),
        lambda text: explain(dialled(text)),
    )
    page.place = len(page.wheels) - len(str(amount))
    return page
