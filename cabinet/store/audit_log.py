"""The audit log, which the menu calls the record. Only its latest entries are kept.

Money, faults and all else each have a shelf of their own, so that a flood of one cannot push out
the others. A shelf is a ring of rows that each hold a few entries. Adding one rewrites a single
small row, however full the record is.
"""

from collections.abc import Callable

from cabinet.frame.bookkeeping import MONEY_TOPICS, LogEntry, Stamp, Topic
from cabinet.frame.log_lines import LogLine, Value
from cabinet.store.disk.contents import Contents
from cabinet.store.disk.layout import RECORDED

KEPT = {"money": 3000, "faults": 500, "other": 500}  # at least
_RECORD = "record/"
_IN_A_ROW = 10
_MOST_BYTES = 240  # of a value, in UTF-8


def add(
    contents: Contents, stamp: Stamp, topic: str, line: LogLine, *, amends: bool = False
) -> None:
    """Adds an entry. With `amends`, it rewords the one before, if that has the same topic."""
    shelf = "money" if topic in MONEY_TOPICS else "faults" if topic == Topic.FAULT else "other"
    stored = LogLine.of(line.kind, *map(_cut, line.values)).stored()
    totals = contents.get(RECORDED) or {}
    count = totals.get(shelf, 0)
    if amends and (row := contents.get(_row_name(shelf, count - 1))) and row[-1][3] == topic:
        row[-1][4] = stored
        contents.put(_row_name(shelf, count - 1), row)
        return
    row = contents.get(_row_name(shelf, count), []) if count % _IN_A_ROW else []
    contents.put(
        _row_name(shelf, count), [*row, [last_number(contents) + 1, *stamp, topic, stored]]
    )
    contents.put(RECORDED, totals | {shelf: count + 1})


def read(contents: Contents) -> list[LogEntry]:
    """Returns the entries, oldest first."""
    entries = (each for name in contents.names(_RECORD) for each in _entries_in(contents, name))
    return sorted(entries, key=lambda entry: entry.number)


def last_number(contents: Contents) -> int:
    return int(sum((contents.get(RECORDED) or {}).values()))


def revise(contents: Contents, change: Callable[[LogEntry], LogEntry]) -> None:
    """Puts what `change` returns in the place of each entry."""
    for name in contents.names(_RECORD):
        entries = map(change, _entries_in(contents, name))
        contents.put(
            _RECORD + name, [[n, *stamp, topic, line.stored()] for n, stamp, topic, line in entries]
        )


def _cut(value: Value) -> Value:
    if isinstance(value, str):
        return value.encode(errors="replace")[:_MOST_BYTES].decode(errors="ignore")
    return value


def _entries_in(contents: Contents, name: str) -> list[LogEntry]:
    return [
        LogEntry(number, Stamp(time, is_sure), topic, LogLine.read(stored))
        for number, time, is_sure, topic, stored in contents.get(_RECORD + name)
    ]


def _row_name(shelf: str, place: int) -> str:
    return f"{_RECORD}{shelf}/{place // _IN_A_ROW % (KEPT[shelf] // _IN_A_ROW + 1)}"
