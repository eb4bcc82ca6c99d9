"""The menu's rows for the visit, the books and putting slips right."""

from collections.abc import Callable, Sequence

from cabinet.coins.cashier import Cashier
from cabinet.frame.outbox import Outbox
from cabinet.service.books.audit_log_page import AuditLogPage
from cabinet.service.books.collection_page import CollectionPage, ask_to_collect
from cabinet.service.books.totals_pages import BooksPage
from cabinet.service.widgets.page import STORE_IS_FAILING, Entry, Page, Remark, on_fire
from cabinet.settings.declare import Heading
from cabinet.settings.live import LiveSettings


def book_entries(
    settings: LiveSettings,
    cashier: Cashier,
    outbox: Outbox,
    *,
    faults: Callable[[], list[str]],
    columns: Sequence[str],
) -> list[Entry]:
    def give_credit() -> Remark | None:
        if outbox.store_is_failing:
            return Remark(STORE_IS_FAILING)
        cashier.give_service_credits()
        return None

    def name() -> str:
        return settings.now.operator.name

    def collect() -> Page | Remark:
        if outbox.store_is_failing:
            return Remark(STORE_IS_FAILING)
        return ask_to_collect(outbox, name(), cashier.price, is_time_sure=True)

    def in_hand() -> str:
        return f"{cashier.shown_credits} IN HAND"

    books = Heading.BOOKS
    return [
        Entry(Heading.VISIT, "VISIT", on_fire(lambda: None)),
        Entry(books, "COLLECT", on_fire(collect)),
        Entry(books, "PAST COLLECTIONS", on_fire(lambda: CollectionPage(outbox, name()))),
        Entry(books, "BOOKS", on_fire(lambda: BooksPage(outbox, columns, lambda: cashier.offer))),
        Entry(books, "RECORD", on_fire(lambda: AuditLogPage(outbox))),
        Entry(Heading.SLIPS, "SERVICE CREDIT", on_fire(give_credit), in_hand),
    ]
