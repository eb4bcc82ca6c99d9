"""The shifts of one identity as a tree, which forks wherever a card was copied or replaced."""

from collections.abc import Collection

from cabinet.store.books.shifts import BookSet, LastSeen, Position, Shift

Past = dict[str, int]  # the shifts that led to a position, newest first, and the units of each


def is_in(position: Position, past: Past) -> bool:
    return position.units <= past.get(position.shift, -1)


class Family:
    def __init__(self, books: BookSet, cabinet: str) -> None:
        self.cabinet = cabinet
        self.shifts: dict[str, Shift] = {}  # each after its parent
        self._cards: dict[str, str] = {}
        own = (each for each in books.shifts.values() if each.cabinet == cabinet)
        for shift in sorted(own, key=lambda each: (each.number, each.name)):
            if shift.parent and shift.parent not in self.shifts:
                # Damage has taken its parent, so it goes on from the nearest that is left.
                shift = shift._replace(parent=next(reversed(self.shifts), ""))
                if shift.parent:
                    shift = shift._replace(parent_units=self.shifts[shift.parent].units())
            self.shifts[shift.name] = shift
            self._cards[shift.name] = (
                shift.name if shift.is_new_card else self.card_of(shift.parent)
            )
        self._seen = [each for each in books.seen if each.position.shift in self.shifts]

    def card_of(self, shift: str) -> str:
        """Returns a name that is the same for all the shifts between two changes of card."""
        return self._cards.get(shift, "")

    def past(self, position: Position) -> Past:
        past: Past = {}
        name, units = position.shift, position.units
        while shift := self.shifts.get(name):
            past[name] = units
            name, units = shift.parent, shift.parent_units
        return past

    def ends(self) -> list[LastSeen]:
        """Returns where each branch was last seen, the latest first."""
        ends: list[tuple[LastSeen, Past]] = []
        for seen in sorted(self._seen, key=self._furthest, reverse=True):
            if not any(is_in(seen.position, past) for _, past in ends):
                ends.append((seen, self.past(seen.position)))
        return sorted((seen for seen, _ in ends), key=self._latest, reverse=True)

    def in_order(self, names: Collection[str], latest: Position) -> list[Shift]:
        """Returns these shifts as they happened, if `latest` is where the cabinet now is.

        Any other branch is a card that died or was written over. Those come first, in the order in
        which they were last exported.
        """
        now = self.past(latest)
        turns = dict.fromkeys(now, 0)
        for turn, end in enumerate(self.ends(), 1):
            if end.position.shift in names and end.position.shift not in now:
                turns |= dict.fromkeys(self.past(end.position), -turn)
        places: dict[str, tuple[int, int, bool]] = {"": (-len(self._seen) - 1, 0, False)}
        for name, shift in self.shifts.items():
            if name in turns:
                places[name] = (turns[name], shift.number, False)
            else:  # known only from a backup, so it goes straight after its fork
                places[name] = (*places[shift.parent][:2], True)
        wanted = (name for name in self.shifts if name in names)
        return [self.shifts[name] for name in sorted(wanted, key=places.__getitem__)]

    def _furthest(self, seen: LastSeen) -> tuple[object, ...]:
        number = self.shifts[seen.position.shift].number
        return (number, seen.position.units, seen.is_retired, *self._latest(seen))

    def _latest(self, seen: LastSeen) -> tuple[object, ...]:
        return (seen.serial, seen.position.seconds, seen)
