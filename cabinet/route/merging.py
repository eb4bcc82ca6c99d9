"""Works out what a card holds after a restore: its own books, merged with the backup's.

Takings and collections are all kept. So are the card's credits and paid games. The backup's are
added only if nothing that is known of its cabinet is later, since they may have been played since.
"""

import json
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from cabinet.coins.books import IDLE_COLUMNS, Counts, adjustment
from cabinet.coins.saved_coins import SavedCoins
from cabinet.frame.events import COINS, GAME
from cabinet.route.cabinet_state import CabinetState
from cabinet.route.formats.backups import Backup, SavedGames
from cabinet.store import audit_log
from cabinet.store.bookkeeper import day_to_book
from cabinet.store.books import archive, twins
from cabinet.store.books.family import Family, is_in
from cabinet.store.books.shifts import BookSet, Position, Shift, merged, new_name
from cabinet.store.disk import layout
from cabinet.store.disk.contents import Contents
from cabinet.store.disk.layout import LIFETIME, PERIOD_SINCE

_T = TypeVar("_T")


class _Known(NamedTuple):
    """What the card, the backup and the drive know between them."""

    books: BookSet
    own: set[str]  # the shifts of the backup's cabinet
    on_card: BookSet
    card_at: Position | None  # if the card is that cabinet already
    has_later: bool  # than the backup


def merge(
    backup: Backup,
    on_drive: BookSet,
    card: CabinetState,
    into: Contents,
    game: SavedGames,
    computer: str,
) -> str:
    """Fills a blank store. Returns what became of the backup's credits, if it had any."""
    known = _survey(backup, on_drive, card.contents)
    shift = _first_shift(backup, known, card.contents, computer)
    seen = known.books.seen
    if not known.card_at and known.on_card.shifts:
        seen |= {card.last_seen(known.on_card, card.contents.serial)._replace(is_retired=True)}
    books = BookSet(known.books.shifts | {shift.name: shift}, seen)
    same_identity = (each for each in known.books.shifts.values() if each.cabinet == shift.cabinet)
    archive.write(
        into, books, shift.name, [s.name for s in same_identity if s.name not in known.own]
    )
    archive.recount(into)
    said = _merge_credits(backup, known, card.contents, into, game)
    credits = SavedCoins.read(into.get(COINS)).credits
    archive.enter(into, adjustment(layout.totals(into, LIFETIME), credits), day_to_book(card.now))
    _merge_history(backup, card.contents, into)
    return said


def _survey(backup: Backup, on_drive: BookSet, card: Contents) -> _Known:
    on_card = archive.read(card)
    at = archive.position(card, on_card) if on_card.shifts else None
    cabinet, backup_at = backup.label.identity, backup.books.shifts[backup.shift].position()
    is_of_the_family = at and on_card.shifts[at.shift].cabinet == cabinet
    if not (is_of_the_family or any(map(_activity, on_card.shifts.values()))):
        on_card, at = BookSet({}), None  # a new card, with nothing but a few minutes on it
    books = merged(on_card, backup.books, on_drive)
    family = Family(books, cabinet)
    own = twins.branch_with(family, backup.shift).shifts - set(backup.twin_shifts)
    card_at = None
    if at and is_of_the_family and (at.shift in own or is_in(backup_at, family.past(at))):
        card_at = at
        own = twins.branch_with(family, at.shift).shifts - set(archive.twin_shifts(card))
    # What only the drive knows of a twin stays there, even of the shift that was copied.
    books = merged(on_card, backup.books, _without(on_drive, family.shifts.keys() - own))
    own |= family.past(card_at or backup_at).keys()
    # A card that was exported before the backup was made, and never again, had died by then.
    dead = (each for each in family.ends() if each.serial < backup.label.serial)
    earlier = {name for each in dead for name in family.past(each.position)}
    earlier -= {backup.shift, *(family.past(card_at) if card_at else ())}
    has_later = any(_goes_beyond(books.shifts[name], backup.books) for name in own - earlier)
    return _Known(books, own, on_card, card_at, has_later)


def _without(books: BookSet, names: set[str]) -> BookSet:
    shifts = {name: shift for name, shift in books.shifts.items() if name not in names}
    return BookSet(shifts, frozenset(each for each in books.seen if each.position.shift in shifts))


def _activity(shift: Shift) -> Counts:
    """Returns a shift's counts of money and play."""
    return {name: n for name, n in shift.total().items() if name not in IDLE_COLUMNS}


def _goes_beyond(shift: Shift, books: BookSet) -> bool:
    if known := books.shifts.get(shift.name):
        return _activity(shift) != _activity(known)
    return shift.is_new_card or bool(_activity(shift))


def _first_shift(backup: Backup, known: _Known, card: Contents, computer: str) -> Shift:
    number = max(each.number for each in known.books.shifts.values()) + 1
    parent, units, _ = known.card_at or backup.books.shifts[backup.shift].position()
    shift = Shift(new_name(), backup.label.identity, number, parent, units, computer, {})
    if known.card_at:
        return shift
    in_the_box = archive.account(card).box if known.on_card.shifts else ()
    return shift._replace(is_new_card=True, brought=tuple(in_the_box))


def _merge_credits(
    backup: Backup, known: _Known, card: Contents, into: Contents, game: SavedGames
) -> str:
    mine, theirs = SavedCoins.read(card.get(COINS)), backup.coins
    # A card with some of that cabinet's past may hold the very credits that the backup has.
    may_overlap = not known.own.isdisjoint(known.on_card.shifts)

    def together(on_card: int, in_backup: int) -> int:
        if known.has_later:
            return on_card
        return max(on_card, in_backup) if may_overlap else on_card + in_backup

    takes_games = not (known.has_later or (may_overlap and mine.paid_games))
    document = game.merged(card.get(GAME), backup.game, takes_games=takes_games)
    paid_games = game.paid_games_in(document)
    unseated = max(together(mine.paid_games, theirs.paid_games) - paid_games, 0)
    coins = mine._replace(credits=together(mine.credits, theirs.credits) + unseated)
    if (spare := together(mine.spare_units, theirs.spare_units)) != mine.spare_units:
        coins = coins._replace(spare_units=spare, streak_units=spare, streak_credits=0)
    into.put(GAME, document)
    into.put(COINS, coins._replace(paid_games=paid_games).document())
    if known.has_later and not known.card_at and (theirs.credits or theirs.paid_games):
        return "Its credits and paid games are left out, since the cabinet went on after it"
    return ""


def _merge_history(backup: Backup, card: Contents, into: Contents) -> None:
    entries = [(each.stamp, each.topic, each.line) for each in audit_log.read(card)]
    for stamp, topic, line in _joined(backup.log, entries, lambda e: (e[0].time[10:], *e[1:])):
        audit_log.add(into, stamp, topic, line)
    for record in _joined(backup.rounds, layout.rounds(card), _round_without_its_day):
        layout.add_round(into, record)
    into.put(PERIOD_SINCE, backup.period_since)


def _joined(older: list[_T], newer: list[_T], key: Callable[[_T], Hashable]) -> list[_T]:
    """Returns one list after the other. What is in both comes once, as the newer has it."""
    in_older, in_newer = set(map(key, older)), {key(each): each for each in newer}
    first = [in_newer.get(key(each), each) for each in older]
    return first + [each for each in newer if key(each) not in in_older]


def _round_without_its_day(record: dict[str, object]) -> str:
    """Returns a key for a round that stays the same if its date is corrected."""
    return json.dumps(record | {"time": str(record.get("time"))[10:]}, sort_keys=True)
