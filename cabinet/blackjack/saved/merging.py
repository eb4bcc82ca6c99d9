"""Works out the game that a card has after a backup is restored to it."""

from copy import deepcopy
from dataclasses import astuple, replace
from typing import Any

from cabinet.blackjack.saved.game import document, read_detached
from cabinet.blackjack.table.seat import Seat
from cabinet.blackjack.table.table import Table


def merged(on_card: Any, in_backup: Any, *, takes_games: bool) -> Any:
    """Returns the best runs of both, the card's stacks, and with `takes_games` the backup's."""
    if in_backup is None:
        return on_card
    card, backup = read_detached(on_card).table, read_detached(in_backup).table
    _finish_signing(backup, card)
    if takes_games and not any(seat.has_stack for seat in card.seats):
        kept, other = backup, card
    else:
        kept, other = card, backup
        if takes_games:
            _seat_paid_stacks(card, backup)
    kept.seats.rankings.merge(other.seats.rankings)
    kept.rounds = max(card.rounds, backup.rounds)
    result = document(kept)
    if kept.dealer.is_dealing:
        # As it was saved, since reading it has dealt on to the next question.
        source = on_card if kept is card else in_backup
        result["table"]["round"] = deepcopy(source["table"]["round"])
    return result


def _finish_signing(backup: Table, card: Table) -> None:
    """Gives a run that was being signed in the backup the initials that it got afterwards."""
    for seat in backup.seats:
        if not seat.signing:
            continue
        run = seat.signing.run
        known = [astuple(each) for each in backup.seats.rankings[seat.contest]]
        for later in card.seats.rankings[seat.contest]:
            is_same_run = (later.chips, later.rounds) == (run.chips, run.rounds)
            if is_same_run and astuple(later) not in known:
                run.initials, seat.signing = later.initials, None
                break


def _seat_paid_stacks(card: Table, backup: Table) -> None:
    """Puts the backup's paid stacks to wait at the card's free seats, while there are any."""
    on_card = [_stack_key(seat) for seat in card.seats if seat.has_paid_stack]
    stacks = []
    for seat in backup.seats:
        if seat.has_paid_stack and _stack_key(seat) in on_card:
            on_card.remove(_stack_key(seat))  # it is the same stack
        elif seat.has_paid_stack:
            stacks.append(seat)
    # Those whose own seat is free go first, so that no other takes it.
    for stack in sorted(stacks, key=lambda seat: card.seats[seat.number].has_stack):
        free = [seat for seat in card.seats if not seat.has_stack]
        if not free:
            return
        number = min(free, key=lambda seat: (seat.number != stack.number, seat.finished)).number
        card.seats.all[number - 1] = replace(stack, number=number, friends={})
        card.seats[number].start_waiting()


def _stack_key(seat: Seat) -> tuple[object, ...]:
    return seat.chips, seat.peak, seat.hands, seat.rounds, seat.seconds, seat.rules
