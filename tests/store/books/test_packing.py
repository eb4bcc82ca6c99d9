"""The stored form of the books: its keys, and that no unsound value is read from it."""

import json

import pytest

from cabinet.frame.bookkeeping import NO_TIME, Site, Stamp
from cabinet.saved_form import DamagedError
from cabinet.store.books.packing import checked_counts, checked_name, pack, repacked, unpack
from cabinet.store.books.shifts import (
    BookSegment,
    BookSet,
    Closing,
    LastSeen,
    Position,
    Shift,
    Sighting,
)

IDENTITY, TIME = "0123456789abcdef", "2031-05-01T12:00:00"
NOON, AT = Stamp(TIME, True), Position("a", 3, 9)
CLOSING = Closing(2, 7, NOON, "USD", 25, 75, None, Site("Den", "Ship", 40), (7,), True)
FIRST = {"0": BookSegment("2031-05-01", {"coin_units": 3}, 1, CLOSING)}
SECOND = {
    "0": BookSegment("2032-05-01?", {"money_USD": 5}, 0, Closing(0, 8, NO_TIME, "", 0, None, NOON))
}
BOOKS = BookSet(
    {
        "a": Shift("a", IDENTITY, 1, "", 0, "pi", FIRST),
        "b": Shift("b", IDENTITY, 2, "a", 3, "pi", SECOND, sightings=(Sighting(AT, AT),)),
        "c": Shift("c", IDENTITY, 5, "a", 2, "pi", {}, is_new_card=True, brought=(("x", "0"),)),
    },
    frozenset({LastSeen(AT, 4, "Den", "USD", NOON, ((NOON, "Coin jam"),), True)}),
)
STORED = {
    "shifts": ["a", "b", "c"],
    "cabinets": [IDENTITY] * 3,
    "steps": [1, 1, 3],
    "links": [["", 0], None, ["a", 2]],
    "computers": ["pi"] * 3,
    "lengths": [1, 1, 0],
    "keys": ["0", "0"],
    "days": ["2031-05-01", "2032-05-01?"],
    "revisions": [1, 0],
    "columns": ["coin_units", "money_USD"],
    "counts": [[3, 0], [0, 5]],
    "closings": [
        [0, 2, 7, [TIME, True], "USD", 25, 75, None, ["Den", "Ship", 40], [7], True],
        [1, 0, 8, ["", False], "", 0, None, [TIME, True], None, [], False],
    ],
    "new_cards": {"c": [["x", "0"]]},
    "sightings": {"b": [[["a", 3, 9], ["a", 3, 9]]]},
    "seen": [[["a", 3, 9], 4, "Den", "USD", [TIME, True], [[[TIME, True], "Coin jam"]], True]],
}


def test_the_stored_form_is_written_and_read_as_it_always_was():
    assert json.loads(json.dumps(pack(BOOKS))) == STORED
    assert unpack(STORED) == repacked(BOOKS) == BOOKS


@pytest.mark.parametrize(
    "path, value",
    [
        (("counts", 0, 0), -1),
        (("counts", 0, 0), 10**15),
        (("counts", 0, 0), 1.5),
        (("counts", 0), [3]),
        (("counts",), [[3, 0]]),
        (("columns", 1), "money_usd"),
        (("lengths", 1), 0),
        (("lengths",), [1, 1]),
        (("keys",), ["0"]),
        (("revisions",), [1, 0, 0]),
        (("shifts", 1), 7),
        (("cabinets", 0), "Den"),
        (("steps", 0), 1.5),
        (("links", 2, 1), -1),
        (("days", 0), "2031-02-30"),
        (("days", 0), "20310501"),
        (("closings", 0, 4), "usd"),
        (("closings", 0, 6), -1),
        (("closings", 0, 8, 2), 101),
        (("closings", 0, 8, 1), "n" * 41),
        (("closings", 0, 9), [-1]),
        (("closings", 0, 10), 1),
        (("closings", 0, 3), ["", True]),
        (("closings", 0, 3), [TIME, 1]),
        (("closings", 0, 3), ["2031-05-01T25:00", False]),
        (("seen", 0, 0, 0), "unknown"),
        (("seen", 0, 2), "n" * 41),
        (("seen", 0, 6), 1),
    ],
    ids=str,
)
def test_an_unsound_value_is_refused(path, value):
    damaged = part = json.loads(json.dumps(STORED))
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises((DamagedError, ValueError)):
        unpack(damaged)


@pytest.mark.parametrize("counts", [{"money_": 1}, {"coins": -1}])
def test_counts_from_an_older_format_are_checked_too(counts):
    assert checked_counts({"coins": 0, "money_USD": 1}) == {"coins": 0, "money_USD": 1}
    with pytest.raises(DamagedError):
        checked_counts(counts)


def test_a_name_cannot_work_a_terminal():
    assert checked_name("\x1b[2JX\ud800" + "é" * 34) == "?[2JX?" + "é" * 34
