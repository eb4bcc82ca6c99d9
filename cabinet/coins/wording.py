"""The price in words, for players."""

from cabinet.coins.currency import on_a_sign
from cabinet.coins.price import Offer, Price


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def price_phrases(price: Price) -> tuple[str, ...]:
    """Returns a phrase for each tier, cheapest first."""
    return tuple(tier_phrase(price, units, credits) for units, credits in reversed(price.tiers()))


def spare_phrase(offer: Offer) -> str:
    """Returns what has been put in toward the next credit, such as +25¢ or +1/2, or nothing."""
    price, units = offer.price, offer.spare_units
    if not units:
        return ""
    if price.currency:
        return f"+{on_a_sign(price.worth(units), price.currency)}"
    return f"+{units}/{price.units_per_credit}"


def amount_phrase(price: Price, units: int) -> str:
    """Returns these units as money, or with no currency as coins or a bare number."""
    if price.currency:
        return on_a_sign(price.worth(units), price.currency)
    return plural(units, "coin").upper() if price.in_pulses else str(units)


def tier_phrase(price: Price, units: int, credits: int) -> str:
    cost = amount_phrase(price, units)
    if not price.currency:
        return f"{cost} = {plural(credits, 'credit').upper()}"
    return f"{cost} A GAME" if credits == 1 else f"{credits} FOR {cost}"
