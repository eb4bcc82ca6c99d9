"""Sets of books merge safely in any order and any number of times, and survive being packed."""

import json

from hypothesis import given
from hypothesis import strategies as st

from cabinet.frame.bookkeeping import Site, Stamp
from cabinet.store.books.packing import pack, unpack
from cabinet.store.books.shifts import (
    IN_THE_BOX,
    BookSegment,
    BookSet,
    Closing,
    Position,
    Shift,
    Sighting,
    merged,
)

_SMALL = st.integers(0, 2)
_COUNTS = st.dictionaries(st.sampled_from(["coin_units", "money_USD"]), st.integers(1, 9))
_STAMP = st.just(Stamp("2031-05-01T12:00:00", True))
_CLOSING = st.builds(
    Closing,
    *(_SMALL, _SMALL, _STAMP, st.just("USD"), _SMALL, st.none() | _SMALL, st.none()),
    st.none() | st.builds(Site, st.just("Den"), st.sampled_from(["", "Ship"]), _SMALL),
    st.lists(_SMALL, max_size=2).map(tuple),
    st.booleans(),
)
_DAYS = st.sampled_from(["undated", "2031-05-01", "2032-05-01", "2032-05-01?"])
_SEGMENTS = st.fixed_dictionaries(
    {},
    optional={
        "0": st.builds(BookSegment, _DAYS, _COUNTS, _SMALL, st.none() | _CLOSING),
        "1": st.builds(BookSegment, _DAYS, _COUNTS, _SMALL, st.none()),
        IN_THE_BOX: st.builds(BookSegment, st.just(IN_THE_BOX), _COUNTS, _SMALL, st.none()),
    },
)
_POSITION = st.builds(Position, st.sampled_from("ab"), _SMALL, _SMALL)
_SIGHTINGS = st.sets(st.builds(Sighting, _POSITION, _POSITION), max_size=2)


@st.composite
def book_sets(draw):
    shifts = {}
    for number, name, parent in ((1, "a", ""), (2, "b", "a"), (2, "c", "a")):
        if draw(st.booleans()):
            shift = Shift(name, "0" * 16, number, parent, 3, "computer", draw(_SEGMENTS))
            shifts[name] = shift._replace(sightings=tuple(sorted(draw(_SIGHTINGS))))
    return BookSet(shifts)


@given(book_sets(), book_sets(), book_sets())
def test_the_order_of_merging_makes_no_difference(one, two, three):
    every = merged(one, two, three)
    assert every == merged(three, merged(two, one)) == merged(merged(one, three), two)
    assert merged(every, two, one, every) == every


@given(book_sets(), book_sets())
def test_no_merge_takes_back_a_count_or_a_collection(one, other):
    both = merged(one, other)
    for name, shift in one.shifts.items():
        for key, segment in shift.segments.items():
            after = both.shifts[name].segments[key]
            assert after.closing or not segment.closing
            if key != IN_THE_BOX:
                assert all(after.counts[column] >= n for column, n in segment.counts.items())


@given(book_sets())
def test_books_come_back_from_their_packing(books):
    assert unpack(json.loads(json.dumps(pack(books)))) == books
