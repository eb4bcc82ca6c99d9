"""What players are told about credits and the price."""

from cabinet.blackjack.rules.rulesets import STACK
from cabinet.blackjack.views.wording import within
from cabinet.coins.price import Offer, Price
from cabinet.coins.wording import price_phrases, spare_phrase
from cabinet.language.languages import Language


def credit_line(tr: Language, offer: Offer) -> str:
    if offer.price.free_play:
        return tr("FREE PLAY")
    credits = tr("CREDITS {credits}", credits=offer.credits)
    return f"{credits} {spare_phrase(offer, tr)}".rstrip()


def price_lines(tr: Language, price: Price, hands: int, now: float, room: int) -> tuple[str, ...]:
    """Returns the price in at most `room` letters, and what it buys."""
    goods = tr.counted("{count} CHIP", "{count} CHIPS", STACK)
    if hands:
        goods = tr.counted("{count} HAND", "{count} HANDS", hands)
    if price.free_play:
        return (tr("FREE PLAY: {goods} EACH", goods=goods),)
    first, *others = price_phrases(price, tr)
    gap = ", " if price.currency else "   "
    # Bonuses that do not all fit take turns in the second place.
    turn = [others[int(now / 2) % len(others)]] if others else []
    alone = [first, *others][int(now / 2) % (len(others) + 1)]
    line = within(room, gap.join([first, *others]), gap.join([first, *turn]), alone)
    if price.currency:
        return line, tr("A GAME IS {goods}. FOR AMUSEMENT ONLY", goods=goods)
    return line, tr("A CREDIT BUYS {goods}. FOR AMUSEMENT ONLY", goods=goods)


def needs_coin(tr: Language, offer: Offer) -> str:
    """Returns what to say in place of PRESS FIRE when there is no credit, or else nothing."""
    if offer.price.free_play or offer.credits:
        return ""
    return tr("NO COINS NOW") if offer.refuses_coins else tr("INSERT COIN")


def seat_needs_coin(tr: Language, offer: Offer) -> str:
    """Returns the same in words that are short enough for a seat."""
    if offer.price.free_play or offer.credits:
        return ""
    if offer.refuses_coins:
        return tr.term("invitation", "NO COINS NOW")
    return tr.term("invitation", "INSERT COIN")


def demo_corner(tr: Language, offer: Offer, now: float) -> str:
    """Returns what stands for the credits while the demo plays."""
    prompt = needs_coin(tr, offer) or tr("PRESS FIRE")
    return tr("DEMO - {message}", message=prompt if int(now) % 4 < 2 else credit_line(tr, offer))
