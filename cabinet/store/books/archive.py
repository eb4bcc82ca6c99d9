"""Keeps the books among the store's rows.

The segment being counted has a small row of its own, and finished ones are gathered in pages. So
a save rewrites little, and a start reads none of the past. The lifetime's and the period's totals
are kept beside them, as a check and for the menu.
"""

from collections.abc import Callable, Iterator, Mapping

from cabinet.coins.books import IDLE_COLUMNS, Count, Counts, Use
from cabinet.store.books import accounts
from cabinet.store.books.accounts import Account
from cabinet.store.books.packing import pack, unpack
from cabinet.store.books.shifts import (
    UNDATED,
    BookSegment,
    BookSet,
    Closing,
    Place,
    Position,
    Shift,
    added,
    merged,
    new_name,
)
from cabinet.store.disk import layout
from cabinet.store.disk.contents import Contents
from cabinet.store.disk.layout import LIFETIME, PERIOD, SHIFT

_PAGE, _PAGES = "archive/", "archive_pages"
_TWINS = "twin_shifts"  # those with this card's identity that are known to be another cabinet's
_LAST_COLLECTION = "last_collection"
_IN_A_PAGE = 16  # segments, so that a page fits in one of SQLite's and can be salvaged alone
_DAY_SECONDS = 86400


class _Open:
    """The present shift, without the segments that are already in pages."""

    def __init__(self, shift: Shift, key: int = 0, units: int = 0) -> None:
        self.shift = shift
        self.key = key  # of the segment being counted
        self.units = units  # in the whole shift

    @classmethod
    def of(cls, contents: Contents) -> "_Open":
        row = contents.get(SHIFT)
        (shift,) = unpack(row["books"]).shifts.values()
        return cls(shift, row["key"], row["units"])

    @property
    def segment(self) -> BookSegment | None:
        return self.shift.segments.get(str(self.key))

    def set(self, segment: BookSegment) -> None:
        self.shift.segments[str(self.key)] = segment

    def finish_segment(self, contents: Contents) -> None:
        _add_to_pages(contents, self.shift)
        self.shift, self.key = self.shift._replace(segments={}), self.key + 1

    def put(self, contents: Contents) -> None:
        books = pack(BookSet({self.shift.name: self.shift}))
        contents.put(SHIFT, {"books": books, "key": self.key, "units": self.units})


def is_its_row(name: str) -> bool:
    return name == SHIFT or name.startswith((_PAGE, _PAGES))


def has_shift(contents: Contents) -> bool:
    return contents.get(SHIFT) is not None


def present(contents: Contents) -> Shift:
    """Returns the present shift, with only the segment that is being counted."""
    return _Open.of(contents).shift


def next_segment(contents: Contents) -> tuple[int, int]:
    """Returns the present shift's number, and that of its segment being counted."""
    row = _Open.of(contents)
    return row.shift.number, row.key


def read(contents: Contents) -> BookSet:
    rows = [contents.get(name) for name in _page_names(contents)]
    if has_shift(contents):
        rows.append(contents.get(SHIFT)["books"])
    return merged(*map(unpack, rows))


def position(contents: Contents, books: BookSet) -> Position:
    return books.shifts[present(contents).name].position()


def twin_shifts(contents: Contents) -> list[str]:
    return list(contents.get(_TWINS, []))


def account(contents: Contents) -> Account:
    """Returns the account of the cabinet that this card is."""
    books = read(contents)
    if not has_shift(contents):
        return Account(books, "", [], {})
    return accounts.of_the_card(books, position(contents, books), twin_shifts(contents))


def write(contents: Contents, books: BookSet, shift: str, twins: list[str]) -> None:
    """Writes these books in place of any, with one of their shifts as the present one."""
    for name in _page_names(contents):
        contents.remove(name)
    contents.put(_PAGES, 0)
    for page in _in_pages(books):
        _add_page(contents, page)
    now = books.shifts[shift]
    _Open(now._replace(segments={}), len(now.segments), now.units()).put(contents)
    contents.put(_TWINS, twins)


def recount(contents: Contents) -> None:
    """Works out the totals again from the shifts."""
    found = account(contents)
    layout.put_totals(contents, LIFETIME, found.total())
    layout.put_totals(contents, PERIOD, found.period())
    made = (*found.collections, *found.taken_back)
    contents.put(_LAST_COLLECTION, max((each.number for each in made), default=0))


def begin_shift(contents: Contents, computer: str, *, keeps_crashing: bool = False) -> None:
    if not has_shift(contents):
        _Open(Shift(new_name(), new_name(16), 1, "", 0, computer, {})).put(contents)
        return
    last = _Open.of(contents)
    shift, counts = last.shift, last.segment.counts if last.segment else {}
    # An idle one is taken over, so that a start every few seconds cannot fill the books.
    is_idle = not last.key and counts.keys() <= IDLE_COLUMNS
    if keeps_crashing and is_idle and shift.computer and not shift.is_new_card:
        _Open(shift._replace(name=new_name(), computer=computer)).put(contents)
        return
    _add_to_pages(contents, shift)
    after = Shift(new_name(), shift.cabinet, shift.number + 1, shift.name, last.units, computer, {})
    _Open(after).put(contents)


def enter(contents: Contents, counts: Mapping[str, int], day: str) -> None:
    """Adds counts to the books, under a day or UNDATED."""
    if not (new := {str(column): amount for column, amount in counts.items() if amount}):
        return
    now = _Open.of(contents)
    if segment := now.segment:
        is_long = day == UNDATED and segment.counts.get(Use.SECONDS_ON, 0) >= _DAY_SECONDS
        if is_long or segment.day != day:
            now.finish_segment(contents)
    segment = now.segment or BookSegment(day, {})
    now.set(segment._replace(counts=added((segment.counts, new))))
    now.units += new.get(Count.COIN_UNITS, 0)
    now.put(contents)
    for scope in (LIFETIME, PERIOD):
        layout.put_totals(contents, scope, added((layout.totals(contents, scope), new)))


def end_segment(contents: Contents) -> None:
    now = _Open.of(contents)
    if now.segment:
        now.finish_segment(contents)
        now.put(contents)


def last_collection(contents: Contents) -> int:
    """Returns its number, or 0."""
    return int(contents.get(_LAST_COLLECTION, 0))


def collect(contents: Contents, closing: Closing) -> Counts:
    """Ends the period with this collection, and returns the period's counts."""
    now, period = _Open.of(contents), layout.totals(contents, PERIOD)
    day = closing.stamp.day if closing.stamp.is_sure else UNDATED
    if now.segment and now.segment.day != day:
        now.finish_segment(contents)
    now.set((now.segment or BookSegment(day, {}))._replace(closing=closing))
    now.finish_segment(contents)
    now.put(contents)
    layout.put_totals(contents, PERIOD, {})
    contents.put(_LAST_COLLECTION, closing.number)
    return period


def enter_cash(contents: Contents, place: Place, amount: int) -> None:
    """Enters a collection's count, and keeps any that was there before as a wrong one."""

    def counted(closing: Closing) -> Closing:
        earlier = () if closing.counted is None else (closing.counted,)
        return closing._replace(counted=amount, wrong_counts=closing.wrong_counts + earlier)

    _revise_closing(contents, place, counted)


def take_back(contents: Contents, place: Place) -> None:
    """Marks a collection as a mistake, so that its period goes on."""
    _revise_closing(contents, place, lambda closing: closing._replace(is_taken_back=True))
    recount(contents)


def _revise_closing(contents: Contents, place: Place, change: Callable[[Closing], Closing]) -> None:
    def changed(shift: Shift, key: str, segment: BookSegment) -> BookSegment:
        if (shift.name, key) != place or not (closing := segment.closing):
            return segment
        return segment._replace(closing=change(closing)._replace(revision=closing.revision + 1))

    revise(contents, changed)


def revise(contents: Contents, change: Callable[[Shift, str, BookSegment], BookSegment]) -> None:
    """Puts what `change` returns in the place of each finished segment."""
    for name in _page_names(contents):
        page, is_changed = unpack(contents.get(name)), False
        for shift in page.shifts.values():
            for key, segment in shift.segments.items():
                shift.segments[key] = change(shift, key, segment)
                is_changed |= shift.segments[key] != segment
        if is_changed:
            contents.put(name, pack(page))


def _page_names(contents: Contents) -> list[str]:
    return [f"{_PAGE}{number}" for number in sorted(map(int, contents.names(_PAGE)))]


def _add_to_pages(contents: Contents, shift: Shift) -> None:
    name, addition = f"{_PAGE}{contents.get(_PAGES, 0)}", BookSet({shift.name: shift})
    saved = contents.get(name)
    if saved and max(len(saved["keys"]), len(saved["shifts"])) < _IN_A_PAGE:
        contents.put(name, pack(merged(unpack(saved), addition)))
    else:
        _add_page(contents, addition)


def _add_page(contents: Contents, page: BookSet) -> None:
    number = contents.get(_PAGES, 0) + 1
    while f"{_PAGE}{number}" in contents.rows:  # if damage has set the count back
        number += 1
    contents.put(f"{_PAGE}{number}", pack(page))
    contents.put(_PAGES, number)


def _in_pages(books: BookSet) -> Iterator[BookSet]:
    for seen in sorted(books.seen):
        shift = books.shifts[seen.position.shift]
        yield BookSet({shift.name: shift._replace(segments={})}, frozenset({seen}))
    page: dict[str, Shift] = {}
    size = 0
    for shift in books.shifts.values():
        for part in [{key: each} for key, each in shift.segments.items()] or [{}]:
            if size == _IN_A_PAGE:
                yield BookSet(page)
                page, size = {}, 0
            page.setdefault(shift.name, shift._replace(segments={})).segments.update(part)
            size += 1
    yield BookSet(page)
