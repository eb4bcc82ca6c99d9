"""The operator's screens, as machines that are showing them."""

from dataclasses import replace

from cabinet.blackjack.events import Tally
from cabinet.coins.books import columns
from cabinet.devices.video import qr_code
from cabinet.frame.bookkeeping import Collection, LogEntry, Stamp, Topic
from cabinet.frame.controls import Control, Move, stick
from cabinet.frame.events import MACHINE
from cabinet.frame.inputs import (
    Bounce,
    FrameTiming,
    Inputs,
    Knob,
    Notice,
    Signal,
)
from cabinet.frame.log_lines import LogLine
from cabinet.frame.requests import Answer
from cabinet.frame.sources import Source
from cabinet.frame.usb_drive import ListedBackup, UsbAnswer, UsbRequest
from cabinet.service.books.clock_page import ClockReading, ClockRequest
from cabinet.service.books.collection_page import QrCodeRequest
from cabinet.service.books.totals_pages import Books, BooksRequest
from cabinet.service.hardware_tests.doctor_page import FindingsRequest
from cabinet.service.setup.first_start_steps import PriceStep
from cabinet.settings.controllers import GPIO, USB
from cabinet.settings.kinds import Pin
from cabinet.store.clock.wall_clock import zone_names
from tests.coin_door import pick
from tests.games import (
    COIN_OP,
    go_to_menu_item,
    machine,
    open_menu_item,
    seen,
)

FAULT = "cabinet.toml: line 12: unknown key coins.fre_play; did you mean coins.free_play?"


def service_screens(record):
    """`record` is a round for the page that lists them."""
    driver = machine(COIN_OP | {"coins.meter": True})
    driver.step(messages=[Notice("settings", FAULT), Knob(2, 0.5, 512)])
    driver.tap(Control.SERVICE)
    yield "service", driver.machine
    for entry in {each.heading: each for each in driver.machine.service.entries}.values():
        if entry.heading.is_group:
            go_to_menu_item(driver, entry.label)
            yield "service-group-" + entry.heading.name.lower().replace("_", "-"), driver.machine
    totals = dict.fromkeys(columns(Tally), 1234567)
    for label in (
        *("TEST PATTERN", "SOUND TEST", "OUTPUT TEST", "FAULTS", "BOOKS", "LAST TEN ROUNDS"),
        *("DOCTOR", "UNDO EVERY CHANGE", "CALIBRATE PADDLES", "TIMING TEST", "INPUT TEST"),
    ):
        open_menu_item(driver, label)
        driver.step(
            messages=[
                Answer(
                    BooksRequest(),
                    Books(totals, totals, dict.fromkeys(columns(Tally), 56), [record]),
                )
            ]
        )
        driver.step(
            messages=[
                Answer(FindingsRequest(), (f"FAULT settings: {FAULT}", *["ok clock: kept"] * 20))
            ]
        )
        if label == "TIMING TEST":
            setup = ("Raspberry Pi 4 Model B Rev 1.4", "cabinet 1.0.0, pygame 2.6.1", "1920x1080")
            for frame in range(620):
                driver.step(
                    messages=[FrameTiming(True, 1 / 60, 0.002, 0.005, 0.005, frame // 99, setup)]
                )
                if frame == 200:
                    yield "service-timing-test-running", driver.machine
        if label == "INPUT TEST":
            up = stick(2, Move.UP)
            signals = (Signal(Source(GPIO, 27), True, up), Signal(Source(USB, "1 button 7"), True))
            signals += (Signal(Source(GPIO, 11), True, Control.RIGHT_DIFFICULTY),)
            messages = (Bounce(Source(GPIO, 27), 0.0012), Bounce(Source(GPIO, 11), 0.011))
            driver.machine.step(Inputs(0.01, (), frozenset({up}), signals, messages=messages))
        yield "service-" + label.lower().replace(" ", "-"), driver.machine
        driver.tap(Control.SERVICE)
        driver.tap(Control.SERVICE)
    driver.press(Control.P1_FIRE)
    driver.wait(2.1)
    driver.release(Control.P1_FIRE)
    yield from _route_screens(by_paddle=False)
    yield from ((f"{name}-by-paddle", shown) for name, shown in _route_screens(by_paddle=True))
    open_menu_item(driver, "WIRING WIZARD")
    crossed = [Signal(Source(GPIO, pin), closed) for closed in (True, False) for pin in (4, 7)]
    driver.machine.step(Inputs(0.01, signals=tuple(crossed), closed=frozenset({Source(GPIO, 22)})))
    yield "wizard", driver.machine
    yield from _first_start_screens()
    yield from _fault_screens()
    yield from _clock_screens()


def _clock_screens():
    driver = machine()
    driver.tap(Control.SERVICE)
    open_menu_item(driver, "CLOCK")
    reading = ClockReading(Stamp("2031-05-08T21:30:00+01:00", False), "", "", zone_names())
    for steps in (
        {"region": "America", "letter": "M", "city": "Managua"},
        {"month": "SEP 2031", "day": "17", "hour": "19", "minute": "42"},
    ):
        driver.step(messages=[Answer(ClockRequest(), reading)])
        driver.tap(Control.P1_FIRE)
        for name, cell in steps.items():
            yield f"service-clock-{name}", driver.machine
            pick(driver, cell)


def _first_start_screens():
    driver = machine()
    driver.machine.begin_first_start()
    yield "first-start", driver.machine
    driver.tap(Control.P1_DOWN)
    for name in ("picture", "sound", "game"):
        driver.tap(Control.P1_FIRE)
        yield f"first-start-{name}", driver.machine
        driver.machine.service.opened.by_paddle = True
        yield f"first-start-{name}-by-paddle", driver.machine
        driver.tap(Control.P1_FIRE)
    driver.tap(Control.P1_DOWN)
    driver.step(messages=[Notice("settings", FAULT)])
    yield "first-start-with-a-fault", driver.machine
    for name, *controls in (
        ("service-check", Control.P1_FIRE),
        ("currency", Control.SERVICE, Control.P1_DOWN),
        ("coin", Control.P1_FIRE),
        ("cost", Control.P1_FIRE),
        ("cost-refused", Control.P1_UP, Control.P1_FIRE),
        ("price", Control.P1_DOWN, Control.P1_FIRE, *[Control.P1_DOWN] * 3),
    ):
        for control in controls:
            driver.tap(control)
        yield f"first-start-{name}", driver.machine
    assert isinstance(driver.machine.service.opened, PriceStep), "these presses have lost their way"


def _fault_screens():
    driver = machine(COIN_OP | {"operator.pin": Pin.UNREADABLE, "pins.coin": "none"})
    driver.step()
    yield "title-no-coin-input", driver.machine
    driver.tap(Control.SERVICE)
    yield "service-locked", driver.machine
    driver = machine(COIN_OP)
    driver.machine.restore(driver.machine.save() | {MACHINE: {"wants_pin": True}})
    driver.tap(Control.SERVICE)
    yield "service-new-pin-after-a-restore", driver.machine
    driver.tap(Control.P1_FIRE)
    open_menu_item(driver, "CURRENCY")
    for control in (*[Control.P1_RIGHT] * 4, Control.P1_FIRE):
        driver.tap(control)
    yield "service-coin-worth", driver.machine


def _route_screens(by_paddle):
    price = {"coins.currency": "USD", "coins.unit_value": 25, "coins.units_per_credit": 2}
    own = {"coins.bonus": [[4, 3]], "operator.name": "Café by the harbour, in the back room no"}
    driver = machine(COIN_OP | price | own)
    yield "title-money", driver.machine
    now = Stamp("2031-05-08T21:30:00+01:00", False)
    counts = {"coin_units": 512, "valued_units": 512, "money_USD": 12800, "games": 281}
    made = Collection(12, now, now, counts | {"seconds_on": 302400}, "USD", 12750)
    texts = ((Topic.COIN, "1.00 USD in, bought 3. In hand: 3 credits"), (Topic.FAULT, FAULT))
    record = [
        LogEntry(n, now, topic, LogLine.read(text)) for n, (topic, text) in enumerate(texts * 15)
    ]
    books = Books(counts, counts, counts, [], [made], record, True, "0123456789abcdef", "1.0.0")
    backup = ListedBackup(
        "a", own["operator.name"], "01234567", now.day, "1234.50 USD", 12, False, True
    )
    for label in (
        *("PAST COLLECTIONS", "RECORD", "VERSION", "NAME", "PIN", "CLOCK", "BONUSES", "CURRENCY"),
        *("A COIN IS WORTH", "REMOVE A BEST RUN", "EXPORT THE BOOKS", "RESTORE A BACKUP"),
    ):
        driver.tap(Control.SERVICE)
        open_menu_item(driver, label)
        driver.step(
            messages=[
                Answer(BooksRequest(), books),
                Answer(ClockRequest(), ClockReading(now, "America/North_Dakota/New_Salem", "", ())),
            ]
        )
        for wanted in seen(driver, QrCodeRequest)[-1:]:
            driver.step(messages=[Answer(wanted, qr_code.encode(wanted.text))])
        for _ in range(2 * bool(seen(driver, UsbRequest))):
            answer = UsbAnswer(seen(driver, UsbRequest)[-1], True, "The books are exported")
            driver.step(
                messages=[
                    replace(answer, backups=(backup, *[backup._replace(is_newest=False)] * 2))
                ]
            )
        if by_paddle:
            driver.machine.service.opened.by_paddle = True
        yield "service-" + label.lower().replace(" ", "-"), driver.machine
        if label == "RESTORE A BACKUP":
            driver.tap(Control.P1_FIRE)
            yield "service-ask-to-restore", driver.machine
            driver.tap(Control.P1_RIGHT)
            ready = {"is_ready_to_restore": True, "would_turn_free_play_on": True}
            driver.step(messages=[UsbAnswer(seen(driver, UsbRequest)[-1], **ready)])
            yield "service-ask-about-free-play", driver.machine
        driver.tap(Control.SERVICE)
