"""Works out a cabinet's takings and collections from its shifts.

Each segment belongs to the next collection in its cabinet's order. So money that a dead card left
in the box is due at its replacement's first count, and money that two cards both knew of is
collected once. A restore that makes a card another cabinet takes its uncollected segments along.
"""

from collections.abc import Collection as Names
from collections.abc import Iterable, Mapping, Sequence

from cabinet.coins.books import Counts
from cabinet.frame.bookkeeping import Collection, Stamp
from cabinet.store.books import twins
from cabinet.store.books.family import Family
from cabinet.store.books.shifts import (
    EARLIER,
    IN_THE_BOX,
    SUMMARIES,
    UNDATED,
    BookSegment,
    BookSet,
    Closing,
    LastSeen,
    Place,
    Position,
    Shift,
    added,
    is_dated,
    less,
    number_of,
)


class Account:
    def __init__(
        self, books: BookSet, identity: str, shifts: list[Shift], carriers: Mapping[Place, str]
    ) -> None:
        """Goes through the shifts. `carriers` says which shift took each segment along."""
        self.identity, self.shifts = identity, shifts
        self.seen: Sequence[LastSeen] = ()  # the card in use, and then those that it replaced
        self.takings: list[BookSegment] = []  # in order; they add up to the lifetime
        self.collections: list[Collection] = []  # oldest first
        self.taken_back: list[Collection] = []  # empty ones that were made by mistake
        self.box: dict[Place, Counts] = {}  # what is uncollected
        self.handed_on: Counts = {}  # its takings that went into another cabinet's box
        self.stayed: set[Place] = set()  # collected here, though a copy of the card took them along
        self._books, self._carriers = books, carriers
        self._own = {shift.name for shift in shifts}
        self._arrived: set[str] = set()
        self._old_collections: dict[tuple[int, Stamp], int] = {}
        for shift in shifts:
            if shift.is_new_card:
                self._change_card(shift)
            # A shift's own segments come by their numbers, and then those that sum up.
            for key, segment in sorted(shift.segments.items(), key=_order_in_a_shift):
                self._enter(shift, (shift.name, key), segment)
        self._let_go(self._carried())

    def total(self) -> Counts:
        return added(each.counts for each in self.takings)

    def period(self) -> Counts:
        return added(self.box.values())

    def brought(self) -> Counts:
        """Returns the part of the period that was taken on another cabinet's card."""
        return added(counts for (name, _), counts in self.box.items() if name not in self._own)

    def days(self) -> dict[str, Counts]:
        """Returns the takings by day, and under UNDATED and EARLIER, in the order first taken."""
        days: dict[str, Counts] = {}
        for day, counts, _, _ in self.takings:
            scope = day if is_dated(day) or day == EARLIER else UNDATED
            if counts:
                days[scope] = added((days[scope], counts)) if scope in days else counts
        return days

    def _enter(self, shift: Shift, place: Place, segment: BookSegment) -> None:
        if segment.day not in SUMMARIES:
            self.takings.append(segment)
            if shift.computer:  # format 2 sums up its own box and collections
                self.box[place] = segment.counts
            if segment.closing and segment.closing.is_taken_back:
                self.taken_back.append(self._collection(place, segment.closing, {}, {}))
            elif segment.closing:
                self._collect(place, segment.closing, shift.computer)
        elif segment.day == EARLIER:
            self.takings.append(BookSegment(EARLIER, less(segment.counts, self.total())))
        elif segment.day == IN_THE_BOX:
            self.box = {place: segment.counts}
        elif segment.closing:
            self._add_old_collection(place, segment.closing, segment.counts)

    def _collect(self, place: Place, closing: Closing, computer: str) -> None:
        # What a copy of the card took in another computer was never in this box.
        self._let_go(at for at, (was, now) in self._carried().items() if was == now != computer)
        self.collections.append(self._collection(place, closing, self.period(), self.brought()))
        carried = self.box.keys() & self._carriers.keys()
        self.stayed |= {each for each in carried if self._carriers[each] not in self._own}
        self.box = {}

    def _add_old_collection(self, place: Place, closing: Closing, counts: Counts) -> None:
        """Adds a collection of format 2, which every card that went on from it has too."""
        made = self._collection(place, closing, counts, {})
        at = self._old_collections.setdefault((made.number, made.closed), len(self.collections))
        if at == len(self.collections):
            self.collections.append(made)
        elif made.counted is not None:
            self.collections[at] = self.collections[at]._replace(
                counted=made.counted, wrong_counts=made.wrong_counts, place=place
            )

    def _collection(
        self, place: Place, closing: Closing, counts: Counts, brought: Counts
    ) -> Collection:
        opened = self.collections[-1].closed if self.collections else closing.opened
        money = (closing.currency, closing.counted, closing.unit_value)
        made = Collection(closing.number, opened, closing.stamp, counts, *money, brought, place)
        return made._replace(site=closing.site, wrong_counts=closing.wrong_counts)

    def _change_card(self, shift: Shift) -> None:
        # What a failed card took in this computer stays here, wherever that card is used next.
        here = shift.computer
        self._let_go(at for at, (was, now) in self._carried().items() if not was == here != now)
        self._arrived.add(shift.name)
        for name, key in shift.brought:
            if self._carriers.get((name, key)) == shift.name:
                self.box[name, key] = self._books.shifts[name].segments[key].counts

    def _carried(self) -> dict[Place, tuple[str, str]]:
        """Returns what in the box a restore has since taken along, with two computers for each.

        They are the one in which it was taken, and the one in which the card was restored.
        """
        shifts = self._books.shifts
        return {
            place: (shifts[place[0]].computer, shifts[carrier].computer)
            for place in self.box.keys() & self._carriers.keys()
            if (carrier := self._carriers[place]) not in self._arrived
        }

    def _let_go(self, places: Iterable[Place]) -> None:
        """Takes these out of the box, since they are due in another."""
        for place in places:
            counts = self.box.pop(place)
            if self._carriers[place] not in self._own:
                self.handed_on = added((self.handed_on, counts))


def of_every_cabinet(books: BookSet) -> list[Account]:
    """Returns an account for each cabinet that has been seen."""
    cabinets = []
    for identity in {shift.cabinet: None for shift in books.shifts.values()}:
        family = Family(books, identity)
        for branch in twins.branches(family):
            if branch.ends:
                cabinets.append((branch, family.in_order(branch.shifts, branch.ends[0].position)))
    carriers = _carriers(books)
    accounts = [Account(books, each.identity, shifts, carriers) for each, shifts in cabinets]
    if stayed := {place for account in accounts for place in account.stayed}:
        carriers = {place: shift for place, shift in carriers.items() if place not in stayed}
        accounts = [Account(books, each.identity, shifts, carriers) for each, shifts in cabinets]
    for account, (branch, _) in zip(accounts, cabinets, strict=True):
        account.seen = branch.ends
    return accounts


def of_the_card(books: BookSet, at: Position, without: Names[str] = ()) -> Account:
    """Returns the account of a card that is at this position. `without` are a twin's shifts."""
    family = Family(books, books.shifts[at.shift].cabinet)
    shifts = family.in_order(family.shifts.keys() - set(without), at)
    return Account(books, family.cabinet, shifts, _carriers(books))


def _carriers(books: BookSet) -> dict[Place, str]:
    bringing = (shift for shift in books.shifts.values() if shift.brought)
    return {
        (name, key): shift.name
        for shift in sorted(bringing, key=lambda each: (each.number, each.name))
        for name, key in shift.brought
        if name in books.shifts and key in books.shifts[name].segments
    }


def _order_in_a_shift(item: tuple[str, BookSegment]) -> tuple[bool, int]:
    return item[1].day in SUMMARIES, number_of(item[0])
