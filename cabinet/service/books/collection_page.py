"""A collection's receipt with its QR code: the latest at a visit, or any from the past."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cabinet.coins.collection import as_text, difference, money_lines, use_lines
from cabinet.frame.bookkeeping import Collection
from cabinet.frame.controls import Move
from cabinet.frame.events import CashCounted
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.outbox import Outbox
from cabinet.frame.requests import Request
from cabinet.graphics.scene import Scene
from cabinet.service.books.count_page import COUNTING_SECONDS, CountPage
from cabinet.service.books.totals_pages import UNREAD, FromTheBooks
from cabinet.service.widgets.page import LEFT_OR_RIGHT, STORE_IS_FAILING, Page
from cabinet.service.widgets.views import Row, collection_view


@dataclass(frozen=True)
class QrCodeRequest(Request[str]):
    """A request for a QR code, as rows of # and . with spaces between."""

    text: str


class CollectionPage(FromTheBooks):
    title = "COLLECTIONS"
    _receipt_hint = "↑: COUNT   ←→: OTHERS   FIRE: BACK"

    def __init__(self, outbox: Outbox, name: str, after: int | None = None) -> None:
        """Shows the latest first. `name` is for those that did not keep the cabinet's."""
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
                self._recount(collection)
            back = self._back - LEFT_OR_RIGHT.get(push.move, 0)
            self._back = max(0, min(back, self._count - 1))

    def come_back(self) -> None:
        self._asked = None  # the answer may have gone to the other page

    def draw(self, scene: Scene) -> None:
        if (collection := self.collection) is None:
            super().draw(scene)
            return
        self.title = f"COLLECTION {collection.number}"
        self.draw_title(scene, self._receipt_hint)
        # The currency is named once, which leaves room for large amounts.
        code, opened, closed = collection.currency, collection.opened, collection.closed
        money = [(label, n.removesuffix(f" {code}")) for label, n in money_lines(collection)]
        heading = (closed.day if closed.is_sure else "No date", code)
        since = [("From", opened.day)] if opened and opened.is_sure else []
        figures = (heading, *money, *since, *use_lines(collection))
        shortage = len(money) if (difference(collection) or 0) < 0 else None  # the last money line
        scene.show(collection_view, figures, shortage, self._codes.get(self._text, ""))

    def _recount(self, collection: Collection) -> None:
        def enter(amount: int | None) -> None:
            if amount not in (None, collection.counted):
                self._after = self._outbox.order(CashCounted(collection, amount or 0))
                self.books = None

        self.opens = CountPage(collection.currency, enter, collection.counted or 0)


class ReceiptPage(CollectionPage):
    """The latest collection alone, after which the visit goes on."""

    title = "VISIT"
    hint = ""
    patience = COUNTING_SECONDS

    def __init__(
        self,
        outbox: Outbox,
        name: str,
        after: int | None,
        then: Callable[[], Page],
        *,
        may_recount: bool,
    ) -> None:
        super().__init__(outbox, name, after)
        self._then, self._may_recount = then, may_recount
        self._receipt_hint = "↑: COUNT AGAIN   FIRE: GO ON" if may_recount else "FIRE: GO ON"

    def push(self, push: Push) -> None:
        if (collection := self.collection) is None or push.repeat:
            return
        if push.move is Move.FIRE:
            self.done, self.next = True, self._then()
        elif push.move is Move.UP and self._may_recount:
            self._recount(collection)
