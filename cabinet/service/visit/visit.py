"""The order of a visit: faults, date, count, receipt and drive.

The period is closed, with its count, in one save. So a visit that is cut short has made one
collection or none, and the next begins by offering to finish it.
"""

from collections.abc import Callable, Sequence
from datetime import datetime

from cabinet.frame.bookkeeping import Stamp
from cabinet.frame.events import CashCounted, Collect, SetClock
from cabinet.frame.outbox import Outbox
from cabinet.frame.usb_drive import UsbJobKind
from cabinet.service.books.collection_page import ReceiptPage
from cabinet.service.books.count_page import COUNTING_SECONDS, CountPage
from cabinet.service.books.totals_pages import Books
from cabinet.service.usb_drive.job_page import UsbJobPage
from cabinet.service.visit import todays_date
from cabinet.service.visit.date_pages import ReadingDates, TodayPage
from cabinet.service.visit.opening_page import OpeningPage
from cabinet.service.widgets.page import STORE_IS_FAILING, Entry, Page, Remark, on_fire
from cabinet.settings.declare import Heading
from cabinet.settings.live import LiveSettings


def visit_entry(
    settings: LiveSettings, outbox: Outbox, faults: Callable[[], list[str]], *, may_recount: bool
) -> Entry:
    def start() -> Page | Remark:
        if outbox.store_is_failing:
            return Remark(STORE_IS_FAILING)
        visit = _Visit(settings, outbox, may_recount)
        return OpeningPage(outbox, faults, begin=visit.begin, finish=visit.finish)

    return Entry(Heading.VISIT, "VISIT", on_fire(start))


class _Visit:
    def __init__(self, settings: LiveSettings, outbox: Outbox, may_recount: bool) -> None:
        self._settings, self._outbox, self._may_recount = settings, outbox, may_recount

    def begin(self, books: Books) -> Page:
        def set_clock(time: datetime) -> None:
            local = (time.year, time.month, time.day, time.hour, time.minute)
            self._outbox.order(SetClock(books.zone, local))

        def ask_the_date(on_drive: Sequence[Stamp]) -> Page:
            offer = todays_date.offer(books.collections, books.period, on_drive, books.now)
            page = TodayPage(offer, set_clock, self._count)
            page.patience = COUNTING_SECONDS
            return page

        return self._count() if books.now.is_sure else ReadingDates(self._outbox, ask_the_date)

    def finish(self, books: Books) -> Page:
        def enter(amount: int | None) -> Page:
            if amount is None:
                return self._receipt(None)
            return self._receipt(self._outbox.order(CashCounted(last, amount)))

        last = books.collections[-1]
        return CountPage(last.currency, enter) if last.counted is None else self._receipt(None)

    def _count(self) -> Page:
        price, site = self._settings.now.coins.price(), self._settings.now.operator.site()

        def collect(counted: int | None) -> Page:
            order = Collect(price.currency, price.unit_value, site, counted)
            return self._receipt(self._outbox.order(order))

        return CountPage(price.currency, collect)

    def _receipt(self, after: int | None) -> Page:
        name = self._settings.now.operator.name
        return ReceiptPage(self._outbox, name, after, self._drive, may_recount=self._may_recount)

    def _drive(self) -> Page:
        page = UsbJobPage("THE DRIVE", self._outbox, UsbJobKind.VISIT)
        page.hint, page.patience = "FIRE: SKIP THE DRIVE", COUNTING_SECONDS
        return page
