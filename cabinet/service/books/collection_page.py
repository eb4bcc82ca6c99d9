"""Making a collection, showing one with its QR code, and entering the cash that was counted."""

from collections.abc import Sequence
from dataclasses import dataclass

from cabinet.coins.collection import as_text, date_lines, expected, money_lines, use_lines, verdict
from cabinet.coins.currency import decimals, figure, in_full
from cabinet.coins.price import Price
from cabinet.frame.bookkeeping import Collection
from cabinet.frame.controls import Move
from cabinet.frame.events import CashCounted, Collect
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.outbox import Outbox
from cabinet.frame.requests import Request
from cabinet.graphics.scene import Scene
from cabinet.service.books.totals_pages import UNREAD, FromTheBooks
from cabinet.service.widgets.confirm import Confirm
from cabinet.service.widgets.digit_entry import DigitEntry, digit_wheels
from cabinet.service.widgets.page import LEFT_OR_RIGHT, STORE_IS_FAILING, Page
from cabinet.service.widgets.views import Row, collection_view

_WARNING = (
    "DO THIS WHEN YOU EMPTY THE CASH BOX. IT CLOSES THE PERIOD, KEEPS IT FOR GOOD AND STARTS"
    " A NEW ONE. LIFETIME TOTALS AND CREDITS STAY."
)
_UNSURE = " THE TIME IS UNSURE: TO DATE THE COLLECTION, SET THE CLOCK FIRST."


@dataclass(frozen=True)
class QrCodeRequest(Request[str]):
    """A request for a QR code, as rows of # and . with spaces between."""

    text: str


def ask_to_collect(outbox: Outbox, name: str, price: Price, *, is_time_sure: bool) -> Page:
    def collect() -> str:
        serial = outbox.order(Collect(price.currency, price.unit_value))
        question.next = CollectionPage(outbox, name, after=serial)
        return ""

    question = Confirm(
        "COLLECT", _WARNING if is_time_sure else _WARNING + _UNSURE, "COLLECT", collect
    )
    return question


class CollectionPage(FromTheBooks):
    title = "COLLECTIONS"

    def __init__(self, outbox: Outbox, name: str, after: int | None = None) -> None:
        super().__init__(outbox, after)
        self._name = name
        self._back = 0  # from the latest
        self._text = ""
        self._asked: QrCodeRequest | None = None
        self._codes: dict[str, str] = {}  # by their texts

    @property
    def collection(self) -> Collection | None:
        return self.books.collections[-1 - self._back] if self._count and self.books else None

    @property
    def has_code(self) -> bool:
        return self._text in self._codes

    @property
    def _count(self) -> int:
        return len(self.books.collections) if self.books else 0

    def rows(self) -> Sequence[Row]:
        if self._after is not None:
            return [(STORE_IS_FAILING if self._outbox.store_is_failing else "SAVING...",)]
        return [("NONE YET.",)] if self.books else UNREAD

    def update(self, frame: Frame) -> None:
        if self._asked and (code := self._asked.answer_in(frame.inputs.messages)):
            self._codes, self._asked = {self._asked.text: code}, None
        super().update(frame)
        if self.books and (collection := self.collection):
            self._text = as_text(collection, self._name, self.books.identity)
            # One at a time, however fast the stick leafs through them.
            if not (self.has_code or self._asked):
                self._asked = QrCodeRequest(self._text)
                self._outbox.emit(self._asked)

    def push(self, push: Push) -> None:
        super().push(push)
        if collection := self.collection:
            if push.move is Move.UP and not push.repeat:
                self.opens = self._cash_wheels(collection)
            back = self._back - LEFT_OR_RIGHT.get(push.move, 0)
            self._back = max(0, min(back, self._count - 1))

    def come_back(self) -> None:
        self._asked = None  # the answer may have gone to the other page

    def draw(self, scene: Scene) -> None:
        if (collection := self.collection) is None:
            super().draw(scene)
            return
        self.title = f"COLLECTION {collection.number}"
        self.draw_title(scene, "↑: CASH   ←→: OTHERS   FIRE: BACK")
        figures = (*date_lines(collection), *money_lines(collection), *use_lines(collection))
        scene.show(collection_view, figures, self._codes.get(self._text, ""))

    def _cash_wheels(self, collection: Collection) -> DigitEntry:
        currency, due = collection.currency, expected(collection)
        start = due if collection.counted is None else collection.counted
        width = max(len(figure(max(due, start), currency)) + 1, decimals(currency) + 4)

        def amount(text: str) -> int:
            return int(text.replace(".", ""))

        def accept(text: str) -> None:
            self._after = self._outbox.order(CashCounted(collection, amount(text)))
            self.books = None

        def explain(text: str) -> str:
            return " ".join(verdict(amount(text) - due, currency))

        question = f"THE BOX SHOULD HOLD {in_full(due, currency)}."
        cells = digit_wheels(figure(start, currency).zfill(width))
        return DigitEntry("CASH COUNTED", question, cells, accept, explain)
