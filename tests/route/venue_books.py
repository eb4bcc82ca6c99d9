"""Cabinets that are only books, collected at venues and exported to a folder."""

import datetime

from cabinet.blackjack.game import SCHEMA
from cabinet.coins.books import Tender, entries_for, refund_entries
from cabinet.coins.price import Price
from cabinet.frame.bookkeeping import Site
from cabinet.route import exporting
from cabinet.route.cabinet_state import CabinetState
from cabinet.store.books import archive
from cabinet.store.books.shifts import Closing
from tests.store.books.cards import Card, noon

HOUR = 3600


class Sited:
    def __init__(self, name, venue="", share=40, currency="USD", unit_value=25):
        self.card, self.day = Card(name), datetime.date(2031, 5, 5)
        self.site, self.price = (
            Site(name, venue, share),
            Price(1, (), False, True, currency, unit_value),
        )

    def move(self, name, venue, share=40):
        self.site = Site(name, venue, share)
        return self

    def take(self, coins=0, *, notes=0, cards=0, refund=0, hours=80, free=0):
        """Books a week. Coins, notes and cards are in units, and the refund in cents."""
        self.day += datetime.timedelta(7)
        day = str(self.day)
        for units, tender in zip((coins, notes, cards), Tender, strict=True):
            self.card.enter(day, **entries_for(units, self.price, tender))
        self.card.enter(day, **refund_entries(refund, self.price.currency))
        self.card.enter(day, seconds_on=hours * HOUR, seconds_on_free_play=int(free * HOUR))
        return self

    def collect(self, counted=None, **more):
        number, price = archive.last_collection(self.card.contents) + 1, self.price
        closing = Closing(0, number, noon(self.day), price.currency, price.unit_value, counted)
        archive.collect(self.card.contents, closing._replace(**{"site": self.site} | more))
        return self

    def weeks(self, count, coins):
        for _ in range(count):
            self.take(coins).collect()
        return self

    def export(self, folder):
        given = {"operator.name": self.site.name, "coins.currency": self.price.currency}
        state = CabinetState(self.card.contents, SCHEMA.settings_from(given), noon(self.day))
        return exporting.export(state, folder)
