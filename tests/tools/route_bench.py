"""Times the report on long and large routes, and weighs a full store.

`python -m tests.tools.route_bench [DIR]` leaves the exports in DIR, if that is given.
"""

import datetime
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from cabinet.blackjack.game import SCHEMA
from cabinet.coins.books import entries_for
from cabinet.frame.bookkeeping import NO_TIME, Site, Stamp, Topic
from cabinet.frame.log_lines import LineKind, LogLine
from cabinet.route import backing_up, exporting
from cabinet.route.cabinet_state import CabinetState
from cabinet.route.formats.catalogue import Catalogue
from cabinet.store import audit_log, migrations
from cabinet.store.books import archive
from cabinet.store.books.shifts import UNDATED, Closing
from cabinet.store.disk import layout
from cabinet.store.disk.copies import MAIN, Copy
from tests.tools.screens.game import three_splits

FIRST_DAY = datetime.date(2031, 1, 6)
DAYS_BETWEEN_EXPORTS = 91


def lives_for(number, days):
    """Yields a busy cabinet at each export. It is started every day, and collected weekly.

    One in three has no battery. The others are still on after midnight.
    """
    currency, has_battery = "EUR" if number % 5 == 4 else "USD", number % 3 != 1
    given = {"coins.currency": currency, "coins.unit_value": 25, "operator.name": f"Bar {number}"}
    settings, random = SCHEMA.settings_from(given), Random(number)
    contents = layout.blank(migrations.FORMAT)
    for age in range(days):
        today, tomorrow = (str(FIRST_DAY + datetime.timedelta(age + more)) for more in (0, 1))
        now = Stamp(f"{tomorrow}T01:00:00+00:00", has_battery)
        archive.begin_shift(contents, "0" * 8)
        has_dropped = number % 7 == 2 and age > days - 9
        for day, share in ((today, 1), (tomorrow, 8)):
            games = random.randrange(5, 60 + 10 * (number % 4)) // (1 + 3 * has_dropped) // share
            counts = dict.fromkeys(("credits_bought", "credits_spent", "games"), games)
            counts |= {"coins": 2 * games, "rounds": 10 * games, "game_seconds": 95 * games}
            counts |= {"seconds_on": random.randrange(40_000, 50_000) // share}
            counts |= entries_for(2 * games, settings.coins.price())
            archive.enter(contents, counts, day if has_battery else UNDATED)
        if age % 45 == 3:
            archive.enter(contents, {"faults": 1}, tomorrow if has_battery else UNDATED)
            audit_log.add(
                contents,
                now,
                Topic.FAULT,
                LogLine.of(LineKind.FAULT, "The coin acceptor is not answering"),
            )
        if age % 7 == 6:
            due = layout.totals(contents, layout.PERIOD)[f"money_{currency}"]
            counted, closed = due - 25 * (random.random() < 0.1), now if has_battery else NO_TIME
            site = Site(settings.operator.name, f"Venue {number // 2}", 40)
            closing = Closing(1, age // 7 + 1, closed, currency, 25, counted, site=site)
            archive.collect(contents, closing)
        if (days - 1 - age) % DAYS_BETWEEN_EXPORTS == 0:
            contents.seal(is_open=False)
            yield CabinetState(contents, settings, now)


def newest_export(folder):
    return max(folder.rglob("*.export"), key=lambda path: path.name)


def seconds_to_report(folder):
    began = time.monotonic()
    subprocess.run(
        [sys.executable, "-m", "cabinet", "report", folder], capture_output=True, check=True
    )
    return time.monotonic() - began


def export_five_years(folder, number):
    own = folder / ("ten" if number < 10 else "ninety") / str(number)
    own.mkdir(parents=True)
    for source in lives_for(number, 5 * 365):
        exporting.add(source, Catalogue(own))


def time_reports(folder):
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(export_five_years, folder), range(100)))
    last = newest_export(folder / "ten/0")
    turns = [(seconds_to_report(folder / "ten"), seconds_to_report(folder)) for _ in range(5)]
    ten, hundred = map(median, zip(*turns, strict=True))
    print(f"Five years of 10 cabinets: {ten:.2f} s. Of 100: {hundred:.2f} s, {hundred / ten:.1f} x")
    print(f"An export of five years: {last.stat().st_size / 1000:.0f} KB")


def weigh_a_full_store(folder):
    *_, source = lives_for(0, 20 * 365)
    contents, record = source.contents, three_splits().table.dealer.round.record()
    for number in range(10_000):
        layout.add_round(contents, source.now.on_round(record | {"id": str(number)}))
        for topic in (Topic.COIN, Topic.FAULT, Topic.SETTING):
            audit_log.add(contents, source.now, topic, LogLine.of(LineKind.FAULT, f"{number:80}"))
    contents.seal(is_open=False)
    (copy := Copy(folder / MAIN)).write_afresh(contents)
    copy.close()
    backing_up.write(source, SCHEMA, folder / "backup")
    exporting.add(source, Catalogue(folder))
    paths = (folder / MAIN, folder / "backup", newest_export(folder))
    text = "After twenty years, each copy of the store: {:.1f} MB. A backup: {:.2f} MB."
    print(f"{text} An export: {{:.2f}} MB".format(*(path.stat().st_size / 1e6 for path in paths)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scrap:
        weigh_a_full_store(Path(scrap))
    with tempfile.TemporaryDirectory() as scrap:
        time_reports(Path(sys.argv[1] if sys.argv[1:] else scrap))
