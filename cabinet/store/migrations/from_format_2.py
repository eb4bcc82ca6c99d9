"""Format 2: books by the day, in stints that began only at a restore or on another card.

Each stint becomes a shift. Its collections and its uncollected money were not tied to days, so
they become segments that sum up. Exports of that time have the same stints and collections.
"""

import contextlib
import os
import re
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cabinet.coins.books import Count, Counts, takings, unspent
from cabinet.frame.bookkeeping import LogEntry, Stamp
from cabinet.frame.events import COINS
from cabinet.frame.log_lines import LineKind, LogLine
from cabinet.store import audit_log
from cabinet.store.books import archive
from cabinet.store.books.shifts import (
    COLLECTED,
    EARLIER,
    IN_THE_BOX,
    BookSegment,
    BookSet,
    Closing,
    Shift,
    added,
    higher,
    less,
)
from cabinet.store.clock import wall_clock
from cabinet.store.clock.system_clock import BATTERY, SYSTEM, SystemClock
from cabinet.store.clock.wall_clock import ClockState
from cabinet.store.disk import layout
from cabinet.store.disk.contents import Contents
from cabinet.store.disk.layout import BOOKS, CLOCK, LAST_ROUND, LIFETIME, PERIOD

_IDENTITY, _STINT, _COLLECTION = "identity", "stint", "collection/"
_QUOTED_PIN = re.compile(r"(operator\.pin must .*?), not .*?(?= \(running on|$)")
_KEY_WITH_A_PIN = re.compile(r"(unknown key (?:operator|\S*pin\b|\S*pin\d)\S*?)\d{3,}")


def migrate(contents: Contents, came_from: Path) -> list[str]:
    lost: list[str] = []
    days = _true_days(contents, lost)
    if BOOKS + PERIOD not in contents.rows:
        lost.append("the period's books")
    stints = {name: contents.get(f"{_STINT}/{name}") for name in contents.names(f"{_STINT}/")}
    cabinet = contents.get(_IDENTITY) or next(iter(stints), None) or _identity_of(came_from)
    present = contents.get(_STINT, {}).get("id") or (_identity_of(came_from) if stints else cabinet)
    frozen = list(stints.values())
    stints[present] = {
        "total": less(added(days.values()), added(each["total"] for each in frozen)),
        "days": {
            day: less(counts, added(each["days"].get(day, {}) for each in frozen))
            for day, counts in days.items()
            if day != EARLIER
        },
    }
    numbers = sorted(map(int, contents.names(_COLLECTION)))
    collections = [contents.get(f"{_COLLECTION}{n}") | {"number": n} for n in numbers]
    period = layout.totals(contents, PERIOD)
    books = books_from(cabinet, stints, collections, period, contents.serial)
    for name in list(contents.rows):
        is_a_day = name.startswith(BOOKS) and name not in (BOOKS + LIFETIME, BOOKS + PERIOD)
        if is_a_day or name.startswith((_IDENTITY, _STINT, _COLLECTION)):
            contents.remove(name)
    archive.write(contents, books, present, [])
    archive.recount(contents)
    audit_log.revise(contents, _without_pin)
    if LAST_ROUND not in contents.rows:
        contents.put(LAST_ROUND, max(layout.round_numbers(contents), default=0))
    _migrate_clock(contents)
    return lost


def books_from(
    cabinet: str,
    stints: Mapping[str, Any],
    collections: list[dict[str, Any]],
    period: Counts,
    serial: int,
) -> BookSet:
    """Returns the books of a store or an export. Its present stint is the last."""
    shifts: dict[str, Shift] = {}
    parent, units, so_far = "", 0, added(())
    for number, (name, stint) in enumerate(stints.items(), 1):
        segments = {
            day: BookSegment(day, counts) for day, counts in stint["days"].items() if counts
        }
        so_far = added((so_far, stint["total"]))
        if less(stint["total"], added(stint["days"].values())):
            segments[EARLIER] = BookSegment(EARLIER, so_far)
        shift = Shift(name, cabinet, number, parent, units, "", segments, is_new_card=number > 1)
        shifts[name], parent, units = shift, name, shift.units()
    for saved in collections:
        closed, opened = Stamp(*saved["closed"]), saved["opened"] and Stamp(*saved["opened"])
        money = (saved["currency"], _unit_value(saved["counts"], saved["currency"]))
        closing = Closing(serial, saved["number"], closed, *money, saved["counted"], opened)
        key = f"collection {closing.number}"
        shifts[parent].segments[key] = BookSegment(COLLECTED, saved["counts"], 0, closing)
    shifts[parent].segments[IN_THE_BOX] = BookSegment(IN_THE_BOX, period, len(collections))
    return BookSet(shifts)


def without_pin(text: str) -> str:
    """Returns a fault's text without the mistyped PIN that it may have quoted."""
    return _KEY_WITH_A_PIN.sub(r"\1...", _QUOTED_PIN.sub(r"\1", text))


def _unit_value(counts: Counts, currency: str) -> int:
    """Returns what a unit was worth, if all that were valued say the same. Otherwise 0."""
    valued, taken = counts.get("valued_units", 0), takings(counts)
    money = taken.get(currency, 0)
    is_plain = currency and valued and taken.keys() <= {currency, ""} and not money % valued
    return money // valued if is_plain else 0


def _true_days(contents: Contents, lost: list[str]) -> dict[str, Counts]:
    """Returns the days, made to add up to the lifetime. If they did not, the credits decide."""
    scopes = (scope for scope in contents.names(BOOKS) if scope not in (LIFETIME, PERIOD))
    days = {day: layout.totals(contents, day) for day in scopes}
    lifetime, by_days = layout.totals(contents, LIFETIME), less(added(days.values()), {})
    if by_days == lifetime and BOOKS + LIFETIME in contents.rows:
        return days
    credits = contents.get(COINS, {}).get("credits")
    agreeing = [each for each in (lifetime, by_days) if unspent(each) == credits]
    true = agreeing[0] if len(agreeing) == 1 else higher(lifetime, by_days)
    lost.append(
        "the books of some days" if true == lifetime else "the lifetime totals (now the days')"
    )
    days[EARLIER] = added((days.get(EARLIER, {}), less(true, by_days)))
    excess = less(by_days, true)
    for day in sorted(days, key=lambda each: -days[each].get(Count.COIN_UNITS, 0)):
        days[day], excess = less(days[day], excess), less(excess, days[day])
    return days


def _migrate_clock(contents: Contents) -> None:
    """Keeps the clock's setting. A battery clock that nobody ever set is no longer believed."""
    old = contents.get(CLOCK) or {"keeper": "", "offset": 0, "reached": 0}
    keeper, is_set_by_hand = old["keeper"], old["offset"] != 0
    if keeper == BATTERY and SystemClock().keeper() == SYSTEM:
        keeper = SYSTEM
    elif keeper == BATTERY and not is_set_by_hand:
        keeper = ""
    ClockState(keeper, "", old["offset"], old["reached"], is_set_by_hand).put(contents)
    wall_clock.begin_time_line(contents)


def _identity_of(state_dir: Path) -> str:
    """Returns the identity under which books that had none may already have been exported."""

    def read(name: str) -> bytes:
        with contextlib.suppress(OSError):
            return Path(name).read_bytes()
        return b""

    board = read("/sys/firmware/devicetree/base/serial-number")
    computer = board + read("/sys/block/mmcblk0/device/cid") or read("/etc/machine-id")
    folder = os.fsencode(state_dir.resolve())
    with contextlib.suppress(OSError):
        folder += b" %d" % state_dir.stat().st_ino
    return f"{zlib.crc32(folder + computer):08x}{zlib.crc32(computer):08x}"


def _without_pin(entry: LogEntry) -> LogEntry:
    (text,) = entry.line.values
    if not isinstance(text, str):
        raise TypeError("bad line")
    return entry._replace(line=LogLine.of(LineKind.SENTENCE, without_pin(text)))
