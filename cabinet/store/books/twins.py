"""Tells apart the cabinets that run on copies of one card.

Cards from one past are one cabinet, as a dead card and its replacement are, until there is
evidence that both are in use. That evidence is made at each export: a card that finds another
branch's export in the folder notes a sighting. Two cards have parted when each has taken money
since it sighted the other, or when they have been running in different computers at once. Each
then has what it took after the fork, and one of them also has the past that they share.
"""

import hashlib
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cabinet.coins.books import Use
from cabinet.store.books.family import Family, Past, is_in
from cabinet.store.books.shifts import BookSet, LastSeen, Position, Sighting, is_dated

_DAYS_AT_ONCE = 3  # a card and its replacement have the odd day in common


class Branch(NamedTuple):
    """The part of a family that is one cabinet."""

    identity: str
    ends: list[LastSeen]  # the card in use, and then those that it replaced
    shifts: set[str]


class _End(NamedTuple):
    seen: LastSeen
    past: Past


def with_export(books: BookSet, export: LastSeen) -> BookSet:
    """Returns the books with this export as its card's latest, and with what that card sighted."""
    shift = books.shifts[export.position.shift]
    family = Family(books, shift.cabinet)
    own, ends = _End(export, family.past(export.position)), family.ends()
    before = [each for each in ends if is_in(each.position, own.past)]
    others = [each for each in ends if each not in before]
    sightings = set(shift.sightings)
    for other in (_End(each, family.past(each.position)) for each in others):
        cards = [family.card_of(each.seen.position.shift) for each in (own, other)]
        known = (
            [family.card_of(at.shift) for at in each] for each in _sightings(family, own, other)
        )
        if is_in(export.position, other.past) or cards in known:
            continue
        since = export.position
        # Copies that export in turn are both in use. A card that a backup has replaced may only be
        # handing in its last coins, so for that one the next visit must show more.
        if before and cards[0] == cards[1] and not is_in(before[0].position, other.past):
            since = before[0].position
        sightings.add(Sighting(since, other.seen.position))
    foreign = {each for each in books.seen if each.position.shift not in family.shifts}
    shifts = books.shifts | {shift.name: shift._replace(sightings=tuple(sorted(sightings)))}
    return BookSet(shifts, frozenset({*foreign, *others, export}))


def branches(family: Family) -> list[Branch]:
    """Returns the cabinets in a family. The first has its identity, and the shared past."""
    ends = [_End(each, family.past(each.position)) for each in family.ends()]
    if len(ends) < 2:
        return [Branch(family.cabinet, [each.seen for each in ends], set(family.shifts))]
    groups = _groups(family, ends)
    groups.sort(key=lambda group: _claim_to_the_past(family, group[0].past))
    owners: dict[str, int] = {}
    for members in (slice(1), slice(1, None)):
        for index, group in enumerate(groups):
            for end in group[members]:
                owners = dict.fromkeys(end.past, index) | owners
    for name, shift in family.shifts.items():
        owners.setdefault(name, owners.get(shift.parent, 0))
    found = []
    for index, group in enumerate(groups):
        names = [name for name in family.shifts if owners[name] == index]
        first = next((name for name in reversed(group[0].past) if owners[name] == index), "")
        identity = hashlib.sha256(f"{family.cabinet} {first}".encode()).hexdigest()[:16]
        seen = [end.seen for end in group]
        found.append(Branch(identity if index else family.cabinet, seen, set(names)))
    return found


def branch_with(family: Family, shift: str) -> Branch:
    return next(each for each in branches(family) if shift in each.shifts)


def _groups(family: Family, ends: list[_End]) -> list[list[_End]]:
    """Returns the ends by cabinet, each cabinet's latest first.

    Those that have parted from another are placed first. Each of the rest, such as a dead card,
    then joins the cabinet with which it shares the longest past, or else the one that has the
    past of them all.
    """
    parted: dict[LastSeen, set[LastSeen]] = {end.seen: set() for end in ends}
    for index, one in enumerate(ends):
        for other in ends[:index]:
            if _have_parted(family, one, other):
                parted[one.seen].add(other.seen)
                parted[other.seen].add(one.seen)
    groups: list[list[_End]] = []
    for end in sorted(ends, key=lambda each: not parted[each.seen]):
        possible = [each for each in groups if not any(m.seen in parted[end.seen] for m in each)]
        if possible:
            possible.sort(key=lambda group: _claim_to_the_past(family, group[0].past))
            shared = [max(_shared(end.past, member.past) for member in each) for each in possible]
            possible[shared.index(max(shared))].append(end)
        else:
            groups.append([end])
    return [sorted(group, key=ends.index) for group in groups]


def _shared(one: Past, other: Past) -> tuple[int, int]:
    common = one.keys() & other.keys()
    return len(common), sum(min(one[name], other[name]) for name in common)


def _have_parted(family: Family, one: _End, other: _End) -> bool:
    for mine in _sightings(family, one, other):
        for theirs in _sightings(family, other, one):
            cards = [family.card_of(at.shift) for at in (*mine, *theirs)]
            if cards[:2] != cards[:1:-1]:
                continue  # one of them saw a card that was there before the other
            gains = [_gain(family, one, mine.since), _gain(family, other, theirs.since)]
            units, seconds = map(min, zip(*gains, strict=True))
            computers = {family.shifts[each.since.shift].computer for each in (mine, theirs)}
            if units > 0 or (seconds > 0 and len(computers - {""}) == 2):
                return True
    days = _days_alone(family, one, other), _days_alone(family, other, one)
    both = days[0].keys() & days[1].keys()
    return sum(days[0][day] != days[1][day] for day in both) >= _DAYS_AT_ONCE


def _sightings(family: Family, by: _End, of: _End) -> Iterator[Sighting]:
    for name in by.past:
        for each in family.shifts[name].sightings:
            is_of_other = is_in(each.other, of.past) and not is_in(each.other, by.past)
            if is_of_other and is_in(each.since, by.past):
                yield each


def _gain(family: Family, end: _End, since: Position) -> tuple[int, int]:
    """Returns the units and the seconds that one card has counted since a position."""
    units, seconds = -since.units, -since.seconds
    for name, taken in end.past.items():
        if family.card_of(name) == family.card_of(since.shift):
            units += taken
            seconds += family.shifts[name].total().get(Use.SECONDS_ON, 0)
        if name == since.shift:
            break
    return units, seconds


def _days_alone(family: Family, end: _End, other: _End) -> dict[str, str]:
    """Returns the days of a branch since the fork, each with the computer that it ran in."""
    shifts = (family.shifts[name] for name in end.past.keys() - other.past.keys())
    return {
        segment.day: shift.computer
        for shift in sorted(shifts, key=lambda each: each.number)
        for segment in shift.segments.values()
        if shift.computer and is_dated(segment.day)
    }


def _claim_to_the_past(family: Family, past: Past) -> list[tuple[int, bool, bool, str]]:
    """Returns a key by which the card that most plainly carried on sorts first."""
    shifts = [family.shifts[name] for name in reversed(past)]
    steps = [
        (-past[shift.name], after.is_new_card, after.computer != shift.computer, after.name)
        for shift, after in pairwise(shifts)
    ]
    return [*steps, (-past[shifts[-1].name], False, False, "")]
