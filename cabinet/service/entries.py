"""What is in the service menu. Each page is handed only what it works on."""

from collections.abc import Callable, Sequence

from cabinet.coins.cashier import Cashier
from cabinet.frame.log_lines import LogLine
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Sound
from cabinet.service.books.audit_log_page import AuditLogPage
from cabinet.service.books.clock_page import ClockPage
from cabinet.service.books.collection_page import CollectionPage
from cabinet.service.books.slip_pages import slip_entries
from cabinet.service.books.totals_pages import AboutPage, BooksPage
from cabinet.service.hardware_tests.check_pages import (
    FaultsPage,
    InputTest,
    OutputTest,
    SoundTest,
    TestPattern,
)
from cabinet.service.hardware_tests.doctor_page import DoctorPage
from cabinet.service.hardware_tests.timing_test import TimingTest
from cabinet.service.settings.name_page import name_entries
from cabinet.service.settings.passcode import pin_entries
from cabinet.service.settings.price_entries import price_entries
from cabinet.service.settings.setting_rows import setting_entries
from cabinet.service.setup.paddle_ends import PaddleEnds
from cabinet.service.usb_drive.backup_pages import usb_drive_entries
from cabinet.service.visit.visit import visit_entry
from cabinet.service.widgets.confirm import Confirm
from cabinet.service.widgets.page import Entry, Page, on_fire
from cabinet.settings.controllers import is_wiring
from cabinet.settings.declare import Heading
from cabinet.settings.live import LiveSettings

_UNDO_WIRING = (
    "THIS FORGETS ALL THAT THE WIZARD HAS LEARNED. THE SETTINGS FILE'S WIRING COMES BACK."
)
_UNDO_ALL = (
    "THIS PUTS EVERY SETTING BACK AS THE SETTINGS FILE HAS IT: THE WIRING, THE PRICE, FREE PLAY,"
    " THE NAMES AND THE PIN TOO. THE BOOKS AND CREDITS STAY."
)


def menu_entries(
    settings: LiveSettings,
    cashier: Cashier,
    outbox: Outbox,
    *,
    faults: Callable[[], list[str]],
    is_time_sure: Callable[[], bool],
    new_wizard: Callable[[], Page],
    sounds: Sequence[Sound],
    columns: Sequence[str],
    games_own: Sequence[Entry],
    in_words: Callable[[LogLine], str | None],
) -> list[Entry]:
    """Returns the entries, in their order under each heading."""

    def name() -> str:
        return settings.now.operator.name

    def ask_to_undo(title: str, warning: str, applies_to: Callable[[str], bool]) -> Entry:
        def changes() -> dict[str, object]:
            return {key: old for key, old in settings.differences().items() if applies_to(key)}

        def undo() -> str:
            settings.change(changes())
            return "THE SETTINGS FILE IS IN FORCE AGAIN"

        ask = on_fire(lambda: Confirm(title, warning, "UNDO", undo))
        return Entry(Heading.UNDO, title, ask, lambda: f"{len(changes())} CHANGED")

    def output_test() -> OutputTest:
        return OutputTest(set(settings.now.output_pins()), cashier.meter)

    tests, books, controls = Heading.TESTS, Heading.BOOKS, Heading.CONTROLS
    own = Heading.CABINET
    return [
        visit_entry(settings, outbox, faults, may_recount=True),
        Entry(
            Heading.CLOCK,
            "CLOCK",
            on_fire(lambda: ClockPage(outbox)),
            lambda: "" if is_time_sure() else "UNSURE",
        ),
        Entry(
            Heading.FAULTS,
            "FAULTS",
            on_fire(lambda: FaultsPage(faults)),
            lambda: str(len(faults()) or "NONE"),
        ),
        Entry(tests, "INPUT TEST", on_fire(lambda: InputTest(cashier.price))),
        Entry(tests, "TEST PATTERN", on_fire(TestPattern)),
        Entry(tests, "SOUND TEST", on_fire(lambda: SoundTest(sounds, outbox))),
        Entry(tests, "OUTPUT TEST", on_fire(output_test)),
        Entry(tests, "TIMING TEST", on_fire(TimingTest)),
        Entry(tests, "DOCTOR", on_fire(lambda: DoctorPage(outbox))),
        Entry(books, "PAST COLLECTIONS", on_fire(lambda: CollectionPage(outbox, name()))),
        Entry(books, "BOOKS", on_fire(lambda: BooksPage(outbox, columns, lambda: cashier.offer))),
        Entry(books, "RECORD", on_fire(lambda: AuditLogPage(outbox, in_words))),
        *slip_entries(cashier, outbox),
        *(entry for entry in games_own if entry.heading is books),
        *usb_drive_entries(settings, outbox),
        *name_entries(settings),
        *setting_entries(settings),
        *(entry for entry in games_own if entry.heading is not books),
        *price_entries(settings),
        *pin_entries(settings),
        Entry(own, "VERSION", on_fire(lambda: AboutPage(outbox, name()))),
        Entry(controls, "WIRING WIZARD", on_fire(new_wizard)),
        Entry(controls, "CALIBRATE PADDLES", on_fire(lambda: PaddleEnds(settings))),
        ask_to_undo("UNDO THE WIZARD", _UNDO_WIRING, is_wiring),
        ask_to_undo("UNDO EVERY CHANGE", _UNDO_ALL, lambda key: True),
    ]
