"""What is in the service menu. Each page is handed only what it works on."""

from collections.abc import Callable, Sequence

from cabinet.coins.cashier import Cashier
from cabinet.coins.wording import price_phrases
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Sound
from cabinet.service.books.audit_log_page import AuditLogPage
from cabinet.service.books.clock_page import ClockPage
from cabinet.service.books.collection_page import CollectionPage, ask_to_collect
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
from cabinet.service.settings.bonus_page import BonusPage
from cabinet.service.settings.passcode import change_pin_page
from cabinet.service.settings.setting_rows import name_page, setting_entries
from cabinet.service.setup.paddle_ends import PaddleEnds
from cabinet.service.usb_drive.backup_pages import usb_drive_entries
from cabinet.service.widgets.confirm import Confirm
from cabinet.service.widgets.page import STORE_IS_FAILING, Entry, Page, Remark, on_fire
from cabinet.settings.controllers import is_wiring
from cabinet.settings.declare import Heading
from cabinet.settings.live import LiveSettings

_ROOM = 31  # letters, for a value beside a short label
_UNDO_WIRING = (
    "THIS FORGETS ALL THAT THE WIZARD HAS LEARNED. THE SETTINGS FILE'S WIRING COMES BACK."
)
_UNDO_ALL = (
    "THIS PUTS EVERY SETTING BACK AS THE SETTINGS FILE HAS IT: THE WIRING, THE PRICE, FREE PLAY,"
    " THE NAME AND THE PIN TOO. THE BOOKS AND CREDITS STAY."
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
) -> list[Entry]:
    """Returns the entries, in their order under each heading."""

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
        return ask_to_collect(outbox, name(), cashier.price, is_time_sure=is_time_sure())

    def price() -> str:
        return _cut(
            "FREE PLAY" if cashier.price.free_play else ", ".join(price_phrases(cashier.price))
        )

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
        Entry(tests, "INPUT TEST", on_fire(InputTest)),
        Entry(tests, "TEST PATTERN", on_fire(TestPattern)),
        Entry(tests, "SOUND TEST", on_fire(lambda: SoundTest(sounds, outbox))),
        Entry(tests, "OUTPUT TEST", on_fire(output_test)),
        Entry(tests, "TIMING TEST", on_fire(TimingTest)),
        Entry(tests, "FAULTS", on_fire(lambda: FaultsPage(faults)), lambda: str(len(faults()))),
        Entry(tests, "DOCTOR", on_fire(lambda: DoctorPage(outbox))),
        Entry(books, "COLLECT", on_fire(collect)),
        Entry(books, "PAST COLLECTIONS", on_fire(lambda: CollectionPage(outbox, name()))),
        Entry(books, "BOOKS", on_fire(lambda: BooksPage(outbox, columns, lambda: cashier.offer))),
        Entry(books, "RECORD", on_fire(lambda: AuditLogPage(outbox))),
        *(entry for entry in games_own if entry.heading is books),
        Entry(
            books,
            "SERVICE CREDIT",
            on_fire(give_credit),
            lambda: f"{cashier.shown_credits} IN HAND",
        ),
        *usb_drive_entries(settings, outbox),
        *setting_entries(settings),
        *(entry for entry in games_own if entry.heading is not books),
        Entry(
            Heading.PRICE,
            "BONUSES",
            on_fire(lambda: BonusPage(settings)),
            lambda: str(len(cashier.price.bonus) or "NONE"),
        ),
        Entry(Heading.PRICE, "PLAYERS READ", lambda push: None, price),
        Entry(own, "NAME", on_fire(lambda: name_page(settings)), lambda: _cut(name())),
        Entry(
            own,
            "CLOCK",
            on_fire(lambda: ClockPage(outbox)),
            lambda: "" if is_time_sure() else "UNSURE",
        ),
        Entry(
            own,
            "PIN",
            on_fire(lambda: change_pin_page(settings)),
            lambda: "ON" if settings.now.operator.has_pin else "OFF",
        ),
        Entry(own, "VERSION", on_fire(lambda: AboutPage(outbox, name()))),
        Entry(controls, "WIRING WIZARD", on_fire(new_wizard)),
        Entry(controls, "CALIBRATE PADDLES", on_fire(lambda: PaddleEnds(settings))),
        ask_to_undo("UNDO THE WIZARD", _UNDO_WIRING, is_wiring),
        ask_to_undo("UNDO EVERY CHANGE", _UNDO_ALL, lambda key: True),
    ]


def _cut(text: str) -> str:
    return text if len(text) <= _ROOM else text[: _ROOM - 3] + "..."
