"""Answers what the service pages ask of the outside, never on the frame's thread."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from cabinet.app.startup import Parts
from cabinet.devices.video import qr_code
from cabinet.frame.bookkeeping import Stamp
from cabinet.frame.requests import Answer, Request
from cabinet.frame.usb_drive import RestoreRequest, UsbJobKind, UsbRequest
from cabinet.service.books.clock_page import ClockReading, ClockRequest
from cabinet.service.books.collection_page import QrCodeRequest
from cabinet.service.books.totals_pages import Books, BooksRequest
from cabinet.service.hardware_tests.doctor_page import FindingsRequest
from cabinet.store import audit_log
from cabinet.store.bookkeeper import day_to_book
from cabinet.store.books import archive
from cabinet.store.clock.wall_clock import zone_names
from cabinet.store.disk import layout
from cabinet.store.disk.contents import Contents
from cabinet.version import version

_ROUNDS_ON_SHOW = 10


def answer(request: Request[Any] | UsbRequest | RestoreRequest, parts: Parts[Any]) -> None:
    if isinstance(request, UsbRequest) and request.job is UsbJobKind.BUG_REPORT:
        timing, card = parts.pacer.timing((parts.display.description,)), _sound_card(parts)
        parts.usb.write_bug_report(request, partial(parts.options.bug_report, timing, card))
        return
    if not isinstance(request, Request):
        parts.usb.ask(request)
        return
    clock = parts.store.clock

    def post(value: object) -> None:
        parts.latch.post(Answer(request, value))

    def on_a_thread(work: Callable[[], object]) -> None:
        threading.Thread(target=lambda: post(work()), name="request", daemon=True).start()

    def from_the_store(read: Callable[[Contents, Stamp], object]) -> None:
        parts.store.lend(lambda rows: post(read(rows, clock.stamp(rows))) if rows else None)

    match request:
        case BooksRequest():
            from_the_store(_books)
        case ClockRequest():
            from_the_store(
                lambda rows, now: ClockReading(
                    now, rows.get(layout.ZONE, ""), clock.keeper(), zone_names()
                )
            )
        case QrCodeRequest(text):
            on_a_thread(lambda: qr_code.encode(text))
        case FindingsRequest():
            on_a_thread(parts.options.doctor)


def _sound_card(parts: Parts[Any]) -> str:
    speaker = parts.speaker
    if not speaker.works:
        return "none would open"
    card = str(speaker.goes_to or "the system's default")
    return card if speaker.is_on_first_choice else f"{card}, as the first choice would not open"


def _books(contents: Contents, now: Stamp) -> Books:
    account = archive.account(contents)
    return Books(
        account.total(),
        account.period(),
        account.days().get(day_to_book(now), {}),
        layout.rounds(contents, _ROUNDS_ON_SHOW),
        account.collections,
        audit_log.read(contents),
        now.is_sure,
        account.identity,
        version(),
        now,
        contents.get(layout.ZONE, ""),
    )
