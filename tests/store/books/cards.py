"""Memory cards and USB drives that are only books in memory, with no cabinet around them."""

from cabinet.blackjack.game import SCHEMA
from cabinet.coins.saved_coins import SavedCoins
from cabinet.frame.bookkeeping import NO_TIME, Stamp
from cabinet.frame.events import COINS, GAME
from cabinet.route import merging
from cabinet.route.cabinet_state import CabinetState
from cabinet.route.formats.backups import Backup
from cabinet.route.formats.label import Label
from cabinet.store import audit_log
from cabinet.store.books import accounts, archive, twins
from cabinet.store.books.shifts import UNDATED, BookSet, Closing, merged
from cabinet.store.disk import layout
from cabinet.store.disk.contents import Contents
from cabinet.store.migrations import FORMAT

SETTINGS = SCHEMA.settings_from({})


def units(counts):
    return counts.get("coin_units", 0)


def noon(day):
    return Stamp(f"{day}T12:00:00", True)


class ThreeSeats:
    """A game whose saved form is just the number of its paid games."""

    def merged(self, on_card, in_backup, *, takes_games):
        return min((on_card or 0) + ((in_backup or 0) if takes_games else 0), 3)

    def paid_games_in(self, document):
        return document


class Drive:
    def __init__(self):
        self.books = BookSet({})

    def next_serial(self):
        return max((each.serial for each in self.books.seen), default=0) + 1

    def accounts(self):
        """Returns each cabinet's, the one that has taken most first."""
        return sorted(accounts.of_every_cabinet(self.books), key=lambda each: -units(each.total()))

    def takings(self):
        return [units(each.total()) for each in self.accounts()]


class Card:
    """A cabinet on which a unit buys a credit. Whatever has nothing to return returns the card."""

    def __init__(self, computer="first"):
        self.contents, self.computer, self.said = layout.blank(FORMAT), computer, ""
        self.start()

    def start(self):
        archive.begin_shift(self.contents, self.computer)
        return self

    def copy(self, computer=None):
        """Returns a copy of the card, started in another computer or in the same."""
        other = Card(computer or self.computer)
        other.contents = Contents(FORMAT, self.contents.rows.values())
        return other.start()

    def enter(self, day=UNDATED, **counts):
        archive.enter(self.contents, counts, day)
        self.contents.seal(is_open=True)
        return self

    def hold(self, **coins):
        self.contents.put(COINS, self.coins._replace(**coins).document())
        return self

    def take(self, count, day=UNDATED):
        self.hold(credits=self.coins.credits + count)
        return self.enter(day, coin_units=count, credits_bought=count)

    def play(self, games):
        paid_games = self.coins.paid_games + games
        self.hold(credits=self.coins.credits - games, paid_games=paid_games)
        self.contents.put(GAME, paid_games)
        return self.enter(credits_spent=games)

    def collect(self, stamp=NO_TIME):
        number = archive.last_collection(self.contents) + 1
        archive.collect(self.contents, Closing(0, number, stamp, "USD", 25))
        return self

    def export(self, drive):
        seen = self._state().last_seen(self.books, drive.next_serial())
        drive.books = twins.with_export(merged(self.books, drive.books), seen)
        return self

    def backup(self, drive=None):
        contents, shift = self.contents, archive.present(self.contents)
        label = Label(shift.cabinet, shift.cabinet, "", NO_TIME, (drive or Drive()).next_serial())
        return Backup(
            label=label,
            books=self.books,
            shift=shift.name,
            twin_shifts=archive.twin_shifts(contents),
            coins=self.coins,
            game=contents.get(GAME),
            log=[(each.stamp, each.topic, each.line) for each in audit_log.read(contents)],
            rounds=layout.rounds(contents),
            zone="",
            period_since=contents.get(layout.PERIOD_SINCE),
            settings=SETTINGS,
            secrets={},
            had_pin=False,
        )

    def restore(self, backup, drive=None):
        into, known = layout.blank(FORMAT), (drive or Drive()).books
        self.said = merging.merge(backup, known, self._state(), into, ThreeSeats(), self.computer)
        self.contents = into
        return self

    @property
    def books(self):
        return archive.read(self.contents)

    @property
    def coins(self):
        return SavedCoins.read(self.contents.get(COINS))

    @property
    def account(self):
        return archive.account(self.contents)

    @property
    def lifetime(self):
        return layout.totals(self.contents, layout.LIFETIME)

    def figures(self):
        """Returns the units ever taken, those of each collection, and those in the box.

        It also checks that the totals which are kept beside the shifts agree with them.
        """
        account = self.account
        assert account.total() == self.lifetime
        assert account.period() == layout.totals(self.contents, layout.PERIOD)
        return figures(account)

    def _state(self):
        return CabinetState(self.contents, SETTINGS, NO_TIME)


def figures(account):
    collected = [units(each.counts) for each in account.collections]
    return units(account.total()), collected, units(account.period())
