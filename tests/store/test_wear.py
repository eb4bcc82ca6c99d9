"""How much reaches the card, by the kernel's count of the bytes that the store writes."""

from pathlib import Path

import pytest

from cabinet.blackjack.autoplay import SensiblePlan
from cabinet.frame.controls import Control as C
from cabinet.frame.events import Save
from cabinet.frame.inputs import Change
from cabinet.store.store import Store
from tests import games
from tests.sweeps import sized

IO = Path("/proc/self/io")
pytestmark = pytest.mark.skipif(not IO.exists(), reason="needs Linux")


def bytes_written():
    return int(IO.read_text().partition("wchar:")[2].split()[0])


def on_a_store(folder, settings, frame_seconds):
    """A bare machine, for speed, whose saves go to a real store."""
    driver, messages = games.machine(settings, frame_seconds=frame_seconds, has_store=True), []
    store, step = Store(folder, messages.append), driver.step
    store.start({})

    def step_and_store(*changes):
        events = step(*changes, messages=[messages.pop(0) for _ in range(len(messages))])
        for save in (event for event in events if isinstance(event, Save)):
            save.documents = driver.machine.save()
            store.submit(save)
            store.work()
        driver.events.clear()
        return events

    driver.step = step_and_store
    return driver, store


def test_a_three_seat_round_writes_at_most_146_kb(tmp_path):
    driver, store = on_a_store(tmp_path, {}, 0.1)
    driver.sit(1, 2, 3)
    before = bytes_written()
    for _ in range(100):
        assert len(driver.play_round(SensiblePlan())["seats"]) == 3
        for seat in driver.table.seats:
            seat.chips = 200
    each = (bytes_written() - before) / 100
    store.close()
    print(f"{each / 1000:.0f} KB a round")
    assert 0 < each <= 146_000


@pytest.mark.sweep
@pytest.mark.parametrize(
    "control, period",
    [
        (C.P1_FIRE, 1),
        (C.COIN, 1),
        (C.COIN, 20),
        (C.SELECT, 2),
        (C.SELECT, 25),
        (C.RESET, 2),
        (C.LEFT_DIFFICULTY, 2),
    ],
)
def test_a_day_of_a_switch_that_passes_for_a_player_writes_under_50_mb(tmp_path, control, period):
    settings = {"coins.free_play": control is not C.COIN, "coins.meter": True, "timeouts.table": 0}
    driver, store = on_a_store(tmp_path, settings, 1.0)
    driver.tap(C.P1_FIRE)
    driver.tap(C.P1_FIRE)
    by_hour, hours_reported = [], 0
    while len(by_hour) < 24 and hours_reported < sized(short=2, long=24):
        before = bytes_written()
        for second in range(3600):
            edges = {0: True, period - 1: False}.items() if period > 1 else ((0, True), (0, False))
            driver.step(*(Change(control, closed) for at, closed in edges if at == second % period))
        by_hour.append(bytes_written() - before)
        hours_reported += bool(driver.machine.notices.for_players(driver.machine.now))
    # The short form ends a full hour after the switch is reported, and the rest would be like it.
    hours = len(by_hour)
    written = sum(by_hour) + (24 - hours) * by_hour[-1]
    assert "may be faulty" in driver.machine.notices.for_players(driver.machine.now)[0]
    driver.tap(C.P2_UP)
    driver.wait(2)
    store.close()
    print(f"{written / 1e6:.0f} MB in the day")
    assert written < 50e6 and not driver.machine.notices.for_players(driver.machine.now)
    coins = hours * 3600 // period if control is C.COIN else 0
    assert driver.machine.cashier.shown_credits == coins
