"""A collection's figures, and the text that its QR code holds."""

from typing import NamedTuple

from cabinet.coins.books import (
    Count,
    Use,
    by_card,
    hours_on,
    in_one_currency,
    in_the_box,
    refunds,
    takings,
)
from cabinet.coins.currency import in_full
from cabinet.frame.bookkeeping import Collection, Site


class Settlement(NamedTuple):
    """How a collection's takings in one currency are divided. The last three add up to them."""

    takings: int
    refunds: int
    venue: int
    operator: int


def settlements(collection: Collection) -> dict[str, Settlement]:
    """Returns one for each currency, the collection's own first.

    The venue gets its percent of the takings less the refunds, rounded down. Test coins are in
    neither, and what is over or short is the operator's alone.
    """
    own, percent = collection.currency, collection.site.venue_share if collection.site else 0
    taken, refunded = (
        in_one_currency(amounts(collection.counts), own, collection.unit_value)
        for amounts in (takings, refunds)
    )
    found = {}
    for currency in dict.fromkeys((own, *taken, *refunded)):
        net = taken[currency] - refunded[currency]
        venue = max(net, 0) * percent // 100
        found[currency] = Settlement(taken[currency], refunded[currency], venue, net - venue)
    return found


def expected(collection: Collection) -> int:
    """Returns the cash that the box should have held, in the collection's own currency."""
    return due(collection).get(collection.currency, 0)


def due(collection: Collection) -> dict[str, int]:
    """Returns all that the box should have held, by currency."""
    return in_the_box(collection.counts, collection.currency, collection.unit_value)


def difference(collection: Collection) -> int | None:
    """Returns what was over, or below zero what was short, or None if it was not counted."""
    return None if collection.counted is None else collection.counted - expected(collection)


def verdict(over: int, currency: str) -> tuple[str, str]:
    label = "Short" if over < 0 else "Over" if over else "Difference"
    return label, in_full(abs(over), currency)


def is_empty(collection: Collection) -> bool:
    """Returns whether it has no money of any kind, so that it can be taken back."""
    counts = collection.counts
    has_money = takings(counts) or takings(counts, as_test=True) or refunds(counts)
    # One from before sites were kept is a sum of its own, with no period to go on.
    return not has_money and collection.site is not None


def money_lines(collection: Collection) -> list[tuple[str, str]]:
    """Returns labels with their amounts. Currencies are never summed."""
    own, counts = collection.currency, collection.counts
    percent = collection.site.venue_share if collection.site else 0
    labels = ("Taken", "Refunds", f"Venue {percent}%", "Operator")
    lines = [
        (label, in_full(amount, currency))
        for currency, settlement in settlements(collection).items()
        for label, amount in zip(labels, settlement, strict=True)
    ]
    lines += [("By card", in_full(n, c)) for c, n in by_card(counts).items()]
    lines += [("Test", in_full(n, c)) for c, n in takings(counts, as_test=True).items()]
    lines.append(("Cash due", in_full(expected(collection), own)))
    if collection.counted is not None:
        lines.append(("Counted", in_full(collection.counted, own)))
        lines.append(verdict(collection.counted - expected(collection), own))
    return lines


def date_lines(collection: Collection) -> list[tuple[str, str]]:
    """Returns when it began and ended, as far as that is known."""
    opened, closed = collection.opened, collection.closed
    lines = [] if opened else [("From", "the first start")]
    ends = (("From", opened), ("To", closed))
    return lines + [(label, stamp.words()) for label, stamp in ends if stamp and stamp.is_sure]


def use_lines(collection: Collection) -> list[tuple[str, str]]:
    counts = collection.counts
    return [
        ("Games", str(counts.get(Use.GAMES, 0))),
        ("Service credits", str(counts.get(Count.SERVICE_CREDITS, 0))),
        ("Hours on", hours_on(counts)),
    ]


def as_text(collection: Collection, name: str, identity: str) -> str:
    """Returns the QR code's text. Our word comes first, so no phone takes a name for a link."""
    name, venue, _ = collection.site or Site(name)
    lines = [
        ("Cabinet", f"{name} ({identity[:8]})" if name else identity[:8]),
        *([("At", venue)] if venue else []),
        *date_lines(collection),
        *money_lines(collection),
        *use_lines(collection),
    ]
    return "\n".join([f"Collection {collection.number}", *(f"{a}: {b}" for a, b in lines)])
