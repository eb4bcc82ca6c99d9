"""What the table has to say to everybody, when there is something."""

import math
from enum import Enum, auto
from typing import NamedTuple

from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.table.seat import Seat
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.table.timeouts import COUNTDOWN
from cabinet.blackjack.views import wording

_TIMEOUT_CHOICES = {
    Ask.BET: "BET OR SIT OUT",
    Ask.ACTION: "PLAY OR STAY",
    Ask.INSURANCE: "INSURE OR PASS",
}


class Tone(Enum):
    PLAIN = auto()
    NEWS = auto()
    URGENT = auto()


class TableMessage(NamedTuple):
    wordings: tuple[str, ...]  # from the longest to the shortest
    tone: Tone = Tone.PLAIN


def countdown(table: Table) -> int | None:
    """Returns the seconds left to answer in, once they are few enough to show."""
    seconds = table.timeouts.seconds_to_answer()
    return max(math.ceil(seconds), 0) if seconds <= COUNTDOWN else None


def warning(table: Table) -> TableMessage | None:
    """Returns a countdown or the answer to a switch, which matter more to players than a fault."""
    if (left := countdown(table)) is not None and (asked := _asked(table)):
        choice = f"{_TIMEOUT_CHOICES[table.dealer.ask]} IN {left}"
        seats = "+".join(str(seat.number) for seat in asked)
        return TableMessage((f"SEAT {seats}: {choice}", choice), Tone.URGENT)
    to_close = table.timeouts.seconds_to_close()
    if to_close <= COUNTDOWN and not table.dealer.is_dealing:
        left = max(math.ceil(to_close), 0)
        if not table.seats.is_anyone_playing:
            return TableMessage((f"ANOTHER GO? {left}",), Tone.NEWS)
        return TableMessage((f"STILL THERE? THE TABLE CLOSES IN {left}",), Tone.URGENT)
    if table.selects_waiting or table.reset_waiting:
        switches = {"SELECT": table.selects_waiting, "RESET": table.reset_waiting}
        names = "+".join(name for name, is_waiting in switches.items() if is_waiting)
        wordings = f"{names} WILL ACT AFTER THIS ROUND", f"{names} AFTER THIS ROUND"
        return TableMessage(wordings, Tone.NEWS)
    if table.says_rules_are_kept:
        return TableMessage((f"THE MATCH KEEPS {table.in_force.rules.name} RULES",), Tone.NEWS)
    if table.seats.expects_friends and table.seats.placed():
        return TableMessage(("ANYONE ELSE? THE DEAL IS COMING",), Tone.NEWS)
    return None


def advice(table: Table) -> TableMessage | None:
    """Returns what to do next, for a newcomer."""
    asked = _asked(table)
    if number := table.dealer.asked_seat:
        if table.controls.paddles.leads(number):
            return TableMessage((f"SEAT {number}: TURN TO CHOOSE, THEN FIRE",))
        if Action.SURRENDER in table.dealer.choices:
            return TableMessage((f"SEAT {number}: PUSH, THEN FIRE. HOLD ← TO SURRENDER",))
        return TableMessage((f"SEAT {number}: PUSH TO CHOOSE, THEN FIRE",))
    if not asked:
        return _at_a_quiet_table(table)
    if table.dealer.is_dealing:
        return TableMessage(("INSURE AGAINST A BLACK JACK? CHOOSE, THEN FIRE",))
    if any(seat.is_on_last_hand for seat in asked):
        return TableMessage(("LAST HAND! SET YOUR BET, THEN FIRE",), Tone.NEWS)
    by_paddle = table.controls.paddles.leads(asked[0].number)
    hold = wording.hold_for(table.controls.more_options(asked[0]), by_paddle=by_paddle)
    return TableMessage((f"SET YOUR BET, THEN FIRE. {hold}", f"BET, THEN FIRE. {hold}", hold))


def _asked(table: Table) -> list[Seat]:
    return [seat for seat in table.seats.all if seat.prompted_in is not None and not seat.away]


def _at_a_quiet_table(table: Table) -> TableMessage | None:
    seats = table.seats
    if any(seat.resume_prompt for seat in seats):
        return TableMessage(("A STACK IS WAITING. IT IS FREE TO CARRY ON",))
    if any(seat.in_play or seat.signing or seat.lingers for seat in seats):
        return None
    if not table.controls.paddles.leads(1):
        return TableMessage(("HOLD ← TO SEE HOW TO PLAY",))
    # With a game to be had, a paddle's button would start it.
    return None if seats.may_start_a_game else TableMessage(("HOLD FIRE TO SEE HOW TO PLAY",))
