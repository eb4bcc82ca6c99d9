"""The price in words, for players."""

from cabinet.coins.currency import on_a_sign
from cabinet.coins.price import Offer, Price
from cabinet.language.languages import ENGLISH, Language


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def price_phrases(price: Price, tr: Language = ENGLISH) -> tuple[str, ...]:
    """Returns a phrase for each tier, cheapest first."""
    return tuple(tier_phrase(price, *tier, tr) for tier in reversed(price.tiers()))


def spare_phrase(offer: Offer, tr: Language = ENGLISH) -> str:
    """Returns what has been put in toward the next credit, such as +25¢ or +1/2, or nothing."""
    price, units = offer.price, offer.spare_units
    if not units:
        return ""
    if price.currency:
        return f"+{on_a_sign(price.worth(units), price.currency, tr)}"
    return f"+{units}/{price.units_per_credit}"


def amount_phrase(price: Price, units: int, tr: Language = ENGLISH) -> str:
    """Returns these units as money, or with no currency as coins or a bare number."""
    if price.currency:
        return on_a_sign(price.worth(units), price.currency, tr)
    return tr.counted("{count} COIN", "{count} COINS", units) if price.in_pulses else str(units)


def tier_phrase(price: Price, units: int, credits: int, tr: Language = ENGLISH) -> str:
    cost = amount_phrase(price, units, tr)
    if not price.currency:
        return tr.counted("{cost} = {count} CREDIT", "{cost} = {count} CREDITS", credits, cost=cost)
    if credits == 1:
        return tr("{cost} A GAME", cost=cost)
    return tr("{games} FOR {cost}", games=credits, cost=cost)
