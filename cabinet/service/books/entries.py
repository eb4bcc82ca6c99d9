"""The menu's rows for the visit, the books and putting slips right."""

from collections.abc import Callable, Sequence

from cabinet.coins.cashier import Cashier
from cabinet.frame.outbox import Outbox
from cabinet.service.books.audit_log_page import AuditLogPage
from cabinet.service.books.collection_page import CollectionPage
from cabinet.service.books.slip_pages import slip_entries
from cabinet.service.books.totals_pages import BooksPage
from cabinet.service.visit.visit import visit_entry
from cabinet.service.widgets.page import Entry, Page, on_fire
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
    def past_collections() -> Page:
        return CollectionPage(outbox, settings.now.operator.name)

    books = Heading.BOOKS
    return [
        visit_entry(settings, outbox, faults, may_recount=True),
        Entry(books, "PAST COLLECTIONS", on_fire(past_collections)),
        Entry(books, "BOOKS", on_fire(lambda: BooksPage(outbox, columns, lambda: cashier.offer))),
        Entry(books, "RECORD", on_fire(lambda: AuditLogPage(outbox))),
        *slip_entries(cashier, outbox),
    ]
