"""Pages that ask the store for what they show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from cabinet.coins.books import Use, by_card, hours_on, mean_game, refunds, takings
from cabinet.coins.currency import figure, in_full
from cabinet.coins.price import Offer
from cabinet.frame.bookkeeping import NO_TIME, Collection, LogEntry, Stamp
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.outbox import Outbox
from cabinet.frame.requests import Request
from cabinet.service.widgets.page import LEFT_OR_RIGHT, Page
from cabinet.service.widgets.views import Row

UNREAD: Sequence[Row] = [("THE BOOKS CANNOT BE READ JUST NOW.",)]
_COLUMN_LETTERS = 9
_MOST_CURRENCIES = 4


@dataclass(frozen=True)
class Books:
    """The books as the menu shows them. A column that is missing is zero."""

    lifetime: dict[str, int]
    period: dict[str, int]
    today: dict[str, int]  # while the time is unsure, all that is undated
    rounds: list[dict[str, Any]]  # the last few, oldest first
    collections: Sequence[Collection] = ()
    record: Sequence[LogEntry] = ()
    is_time_sure: bool = True
    identity: str = ""
    version: str = ""
    now: Stamp = NO_TIME
    zone: str = ""


class BooksRequest(Request[Books]):
    pass


class FromTheBooks(Page):
    """A page that has `books`, once they have come."""

    def __init__(self, outbox: Outbox, after: int | None = None) -> None:
        """Asks for the books. With the serial of a save, it first waits until that is on disk."""
        self.books: Books | None = None
        self._outbox = outbox
        self._after = after
        if after is None:
            outbox.emit(BooksRequest())

    def update(self, frame: Frame) -> None:
        if self._after is None:
            self.books = BooksRequest().answer_in(frame.inputs.messages) or self.books
        if self._after is not None and self._outbox.is_on_disk(self._after):
            self._after = None
            self._outbox.emit(BooksRequest())
        super().update(frame)


class BooksPage(FromTheBooks):
    title = "BOOKS"
    hint = "←→: THE OTHER PAGE   FIRE: BACK"

    def __init__(self, outbox: Outbox, columns: Sequence[str], offer: Callable[[], Offer]) -> None:
        super().__init__(outbox)
        self._columns, self._offer = columns, offer
        self._shows_counts = False

    def push(self, push: Push) -> None:
        super().push(push)
        self._shows_counts ^= push.move in LEFT_OR_RIGHT and not push.repeat

    def rows(self) -> Sequence[Row]:
        if (books := self.books) is None:
            return UNREAD
        scopes = (books.today, books.period, books.lifetime)
        heading = ("", "TODAY" if books.is_time_sure else "UNDATED", "PERIOD", "LIFETIME")
        if self._shows_counts:
            return [heading, *(_count_row(column, scopes) for column in self._columns)]
        offer = self._offer()
        price = offer.price
        return [
            heading,
            *_money_rows(scopes, price.currency),
            ("",),
            _count_row(Use.GAMES, scopes),
            ("MEAN GAME, M:S", *map(mean_game, scopes)),
            ("HOURS ON", *map(hours_on, scopes)),
            ("",),
            ("UNSPENT CREDITS", str(offer.credits)),
            ("TOWARD A CREDIT", in_full(price.worth(offer.spare_units), price.currency)),
        ]


class AboutPage(FromTheBooks):
    title = "VERSION"

    def __init__(self, outbox: Outbox, name: str) -> None:
        super().__init__(outbox)
        self._name = name

    def rows(self) -> Sequence[Row]:
        if self.books is None:
            return UNREAD
        return [
            ("VERSION", self.books.version),
            ("IDENTITY", self.books.identity[:8]),
            ("NAME", self._name),
        ]


def _count_row(column: str, scopes: Sequence[Mapping[str, int]]) -> Row:
    return (column.replace("_", " "), *(str(scope.get(column, 0)) for scope in scopes))


def _money_rows(scopes: Sequence[Mapping[str, int]], in_force: str) -> list[Row]:
    rows: list[Row] = []
    kinds: dict[str, Callable[[Mapping[str, int]], dict[str, int]]] = {
        "TAKEN": takings,
        "BY CARD": by_card,
        "REFUNDS": refunds,
        "TEST": partial(takings, as_test=True),
    }
    for label, amounts_in in kinds.items():
        amounts = list(map(amounts_in, scopes))
        seen = [in_force] if amounts_in is takings else []
        seen += [currency for each in amounts for currency in each]
        for currency in list(dict.fromkeys(seen))[:_MOST_CURRENCIES]:
            figures = (_narrow(figure(each.get(currency, 0), currency)) for each in amounts)
            rows.append((f"{label}, {currency or 'UNITS'}", *figures))
    return rows


def _narrow(amount: str) -> str:
    """Fits an amount to its column: it loses its small change, and then all but its millions."""
    whole = amount.partition(".")[0]
    return next((a for a in (amount, whole) if len(a) <= _COLUMN_LETTERS), f"{whole[:-6]}M")
