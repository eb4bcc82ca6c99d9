"""Putting slips right. Each adds a line to the books and to the record, and erases nothing."""

from collections.abc import Callable, Sequence

from cabinet.coins.books import in_the_box, refund_entries, refunds
from cabinet.coins.cashier import Cashier
from cabinet.coins.collection import is_empty
from cabinet.coins.currency import figure, in_full
from cabinet.coins.wording import plural
from cabinet.frame.bookkeeping import Topic
from cabinet.frame.events import CashCounted, TakeBack
from cabinet.frame.gestures import Frame
from cabinet.frame.log_lines import LineKind, LogLine
from cabinet.frame.outbox import Outbox
from cabinet.service.books.count_page import CountPage, money_wheels
from cabinet.service.books.totals_pages import Books, FromTheBooks
from cabinet.service.widgets.amounts import dialled
from cabinet.service.widgets.confirm import Confirm
from cabinet.service.widgets.digit_entry import DigitEntry
from cabinet.service.widgets.page import STORE_IS_FAILING, Entry, Page, Remark, on_fire
from cabinet.service.widgets.views import Row
from cabinet.settings.declare import Heading

_NO_COLLECTION = "THERE HAS BEEN NO COLLECTION YET."


class _AfterTheBooks(FromTheBooks):
    """Waits for the books. Then it gives way to the page that they lead to, or says why not."""

    def __init__(self, title: str, outbox: Outbox, then: Callable[[Books], Page | str]) -> None:
        super().__init__(outbox)
        self.title, self._then = title, then
        self._said = ""

    def rows(self) -> Sequence[Row]:
        return [(self._said or "READING THE BOOKS...",)]

    def update(self, frame: Frame) -> None:
        super().update(frame)
        if self.books and not (self._said or self.done):
            found = self._then(self.books)
            if isinstance(found, str):
                self._said = found
            else:
                found.title = self.title
                self.done, self.next = True, found


def slip_entries(cashier: Cashier, outbox: Outbox) -> list[Entry]:
    def row(label: str, act: Callable[[], Page | None], value: Callable[[], str] = str) -> Entry:
        def unless_failing() -> Page | Remark | None:
            return Remark(STORE_IS_FAILING) if outbox.store_is_failing else act()

        return Entry(Heading.SLIPS, label, on_fire(unless_failing), value)

    def from_the_books(label: str, then: Callable[[Books], Page | str]) -> Entry:
        return row(label, lambda: _AfterTheBooks(label, outbox, then))

    def in_hand() -> str:
        return f"{cashier.shown_credits} IN HAND"

    return [
        row("SERVICE CREDIT", cashier.give_service_credits, in_hand),
        row("CLEAR CREDITS", lambda: _clear_credits(cashier)),
        from_the_books("CASH REFUND", lambda books: _refund(books, cashier, outbox)),
        from_the_books("TAKE BACK A REFUND", lambda books: _undo_refund(books, cashier, outbox)),
        from_the_books("CORRECT THE COUNT", lambda books: _correct_count(books, outbox)),
        from_the_books("TAKE BACK A COLLECTION", lambda books: _take_back(books, outbox)),
    ]


def _ask_how_much(
    question: str, most: int, currency: str, too_much: str, act: Callable[[int], str]
) -> Page:
    """Returns wheels that start at nothing, so that a second press of fire does nothing."""

    def accept(text: str) -> str | None:
        if (amount := dialled(text)) > most:
            return too_much
        page.last_word = act(amount) if amount else ""
        return None

    width = len(figure(most, currency).partition(".")[0])
    page = DigitEntry("", question, money_wheels(0, currency, width), accept)
    page.place = width - 1
    return page


def _clear_credits(cashier: Cashier) -> Page:
    def clear(credits: int) -> str:
        cashier.clear_credits(credits)
        return f"{plural(credits, 'credit')} CLEARED"

    most = cashier.shown_credits
    question = f"HOW MANY, OF THE {most} IN HAND? THE TAKINGS STAY AS THEY ARE."
    page = _ask_how_much(question, most, "", "THERE ARE NOT SO MANY.", clear)
    page.title = "CLEAR CREDITS"
    return page


def _refund(books: Books, cashier: Cashier, outbox: Outbox) -> Page | str:
    def refund(amount: int) -> str:
        outbox.save(refund_entries(amount, price.currency))
        outbox.note(Topic.COLLECTION, LogLine.of(LineKind.REFUNDED, price.currency, amount))
        return f"TAKE {in_full(amount, price.currency)} OUT OF THE BOX"

    price = cashier.price
    if not (most := in_the_box(books.period, price.currency, price.unit_value).get(price.currency)):
        return "A REFUND COMES OUT OF THE CASH BOX, AND NOTHING HAS GONE IN SINCE THE LAST VISIT."
    question = "CASH THAT YOU TAKE OUT OF THE BOX, FOR A CUSTOMER OR TO REPAY THE VENUE."
    return _ask_how_much(question, most, price.currency, "THE BOX HOLDS LESS THAN THAT.", refund)


def _undo_refund(books: Books, cashier: Cashier, outbox: Outbox) -> Page | str:
    def undo(amount: int) -> str:
        outbox.save(refund_entries(amount, currency, undone=True))
        outbox.note(Topic.COLLECTION, LogLine.of(LineKind.REFUND_TAKEN_BACK, currency, amount))
        return f"{in_full(amount, currency)} IS DUE IN THE BOX AGAIN"

    if not (made := refunds(books.period)):
        return "THERE HAS BEEN NO REFUND SINCE THE LAST VISIT."
    currency = cashier.price.currency if cashier.price.currency in made else next(iter(made))
    question = f"HOW MUCH, OF THE {in_full(made[currency], currency)} SINCE THE LAST VISIT?"
    return _ask_how_much(question, made[currency], currency, "LESS WAS REFUNDED.", undo)


def _correct_count(books: Books, outbox: Outbox) -> Page | str:
    def enter(amount: int | None) -> None:
        if amount is not None and amount != last.counted:
            outbox.order(CashCounted(last, amount))
            page.last_word = f"COLLECTION {last.number}: {in_full(amount, last.currency)} COUNTED"

    if not books.collections:
        return _NO_COLLECTION
    last = books.collections[-1]
    page = CountPage(last.currency, enter, last.counted or 0)
    return page


def _take_back(books: Books, outbox: Outbox) -> Page | str:
    def take_back() -> str:
        outbox.order(TakeBack(last))
        return f"COLLECTION {last.number} IS TAKEN BACK"

    if not books.collections:
        return _NO_COLLECTION
    last = books.collections[-1]
    if not is_empty(last):
        return f"ONLY AN EMPTY COLLECTION CAN BE TAKEN BACK, AND NUMBER {last.number} IS NOT."
    warning = f"COLLECTION {last.number} IS EMPTY. IF IT IS TAKEN BACK, ITS HOURS GO TO THE NEXT."
    return Confirm("", warning, "TAKE IT BACK", take_back)
