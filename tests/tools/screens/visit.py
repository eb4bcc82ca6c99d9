"""The screens of the visit, and of putting slips right."""

from cabinet.coins.books import Tender, entries_for, refund_entries
from cabinet.devices.video import qr_code
from cabinet.frame.bookkeeping import Collection, LogEntry, Site, Stamp, Topic
from cabinet.frame.controls import Control
from cabinet.frame.log_lines import LineKind, LogLine
from cabinet.frame.requests import Answer
from cabinet.frame.usb_drive import UsbAnswer, UsbRequest
from cabinet.service.books.collection_page import QrCodeRequest
from cabinet.service.books.totals_pages import Books, BooksRequest
from cabinet.store.books.shifts import added
from tests.games import COIN_OP, machine, open_menu_item, seen, taps

_JAM = "Coin jam. Please tell the staff. The coin switch (GPIO 16) is stuck closed"
_FIRE = Control.P1_FIRE


def _books(price):
    paid = (entries_for(412, price), entries_for(100, price, Tender.CARD))
    others = (entries_for(2, price, as_test=True), refund_entries(150, "USD"))
    counts = added((*paid, *others, {"games": 281, "seconds_on": 252000, "faults": 1}))
    dates = (Stamp(f"2031-05-0{day}T10:30:00+01:00", True) for day in (1, 8))
    made = Collection(12, *dates, counts, "USD", 10150, 25, site=Site("Den", "Red Lion", 40))
    now = Stamp("2026-01-01T00:00:00+00:00", False)
    record = [LogEntry(1, now, Topic.FAULT, LogLine.of(LineKind.FAULT, _JAM))]
    return Books(counts, counts, counts, [], [made], record, False, "0123456789abcdef", now=now)


def visit_screens():
    driver = machine(COIN_OP | {"coins.currency": "USD", "coins.unit_value": 25})
    books = Answer(BooksRequest(), _books(driver.machine.cashier.price))
    taps(driver, Control.SERVICE, _FIRE)
    driver.step(messages=[books])
    yield "visit-what-is-wrong", driver.machine
    driver.tap(_FIRE)
    driver.step(messages=[UsbAnswer(seen(driver, UsbRequest)[-1])])
    yield "visit-a-guess-at-the-date", driver.machine
    driver.tap(_FIRE)
    yield "visit-is-that-the-date", driver.machine
    driver.tap(Control.P1_RIGHT)
    driver.step()
    yield "visit-count", driver.machine
    driver.tap(_FIRE)
    yield "visit-nothing-counted", driver.machine
    driver.tap(_FIRE)
    for messages in ([], [], [books]):
        driver.step(messages=messages)
    wanted = seen(driver, QrCodeRequest)[-1]
    driver.step(messages=[Answer(wanted, qr_code.encode(wanted.text))])
    yield "visit-receipt", driver.machine
    driver.tap(_FIRE)
    driver.step(messages=[UsbAnswer(seen(driver, UsbRequest)[-1], has_drive=False)])
    yield "visit-no-drive", driver.machine
    for label in ("CASH REFUND", "TAKE BACK A COLLECTION"):
        taps(driver, Control.SERVICE, Control.SERVICE)
        open_menu_item(driver, label)
        driver.step(messages=[books])
        yield f"service-{label.lower().replace(' ', '-')}", driver.machine
