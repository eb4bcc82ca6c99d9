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
from cabinet.language.languages import Language
from cabinet.language.phrase import Phrase

_TIMEOUT_CHOICES = {
    Ask.BET: Phrase("BET OR SIT OUT IN {seconds}"),
    Ask.ACTION: Phrase("PLAY OR STAY IN {seconds}"),
    Ask.INSURANCE: Phrase("INSURE OR PASS IN {seconds}"),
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


def warning(tr: Language, table: Table) -> TableMessage | None:
    """Returns a countdown or the answer to a switch, which matter more to players than a fault."""
    if (left := countdown(table)) is not None and (asked := _asked(table)):
        choice = tr.translate(_TIMEOUT_CHOICES[table.dealer.ask], seconds=left)
        return TableMessage((_to(tr, wording.seat_numbers(asked), choice), choice), Tone.URGENT)
    to_close = table.timeouts.seconds_to_close()
    if to_close <= COUNTDOWN and not table.dealer.is_dealing:
        left = max(math.ceil(to_close), 0)
        if not table.seats.is_anyone_playing:
            return TableMessage((tr("ANOTHER GO? {seconds}", seconds=left),), Tone.NEWS)
        text = tr("STILL THERE? THE TABLE CLOSES IN {seconds}", seconds=left)
        return TableMessage((text,), Tone.URGENT)
    if table.selects_waiting or table.reset_waiting:
        names = [tr.term("switch", "SELECT")] if table.selects_waiting else []
        names += [tr.term("switch", "RESET")] if table.reset_waiting else []
        switch = "+".join(names)
        in_full = tr("{switch} WILL ACT AFTER THIS ROUND", switch=switch)
        return TableMessage((in_full, tr("{switch} AFTER THIS ROUND", switch=switch)), Tone.NEWS)
    if table.says_rules_are_kept:
        rules = tr.translate(table.in_force.rules.title)
        return TableMessage((tr("THE MATCH KEEPS {rules}", rules=rules),), Tone.NEWS)
    if table.seats.expects_friends and table.seats.placed():
        return TableMessage((tr("ANYONE ELSE? THE DEAL IS COMING"),), Tone.NEWS)
    return None


def advice(tr: Language, table: Table) -> TableMessage | None:
    """Returns what to do next, for a newcomer."""
    asked = _asked(table)
    if number := table.dealer.asked_seat:
        how = tr("PUSH TO CHOOSE, THEN FIRE")
        if table.controls.paddles.leads(number):
            how = tr("TURN TO CHOOSE, THEN FIRE")
        elif Action.SURRENDER in table.dealer.choices:
            how = tr("PUSH, THEN FIRE. HOLD ← TO SURRENDER")
        return TableMessage((_to(tr, str(number), how), how))
    if not asked:
        return _at_a_quiet_table(tr, table)
    if table.dealer.is_dealing:
        return TableMessage((tr("INSURE AGAINST A BLACK JACK? CHOOSE, THEN FIRE"),))
    if any(seat.is_on_last_hand for seat in asked):
        return TableMessage((tr("LAST HAND! SET YOUR BET, THEN FIRE"),), Tone.NEWS)
    return _at_a_bet(tr, table, asked[0])


def _to(tr: Language, seats: str, message: str) -> str:
    return tr("SEAT {seat}: {message}", seat=seats, message=message)


def _asked(table: Table) -> list[Seat]:
    return [seat for seat in table.seats.all if seat.prompted_in is not None and not seat.away]


def _at_a_bet(tr: Language, table: Table, seat: Seat) -> TableMessage:
    options = ", ".join(wording.option(tr, each) for each in table.controls.more_options(seat))
    hold = tr("HOLD ←: {options}", options=options)
    if table.controls.paddles.leads(seat.number):
        hold = tr("HOLD FIRE: {options}", options=options)
    leads = tr("SET YOUR BET, THEN FIRE."), tr("BET, THEN FIRE.")
    return TableMessage((*(f"{lead} {hold}" for lead in leads), hold))


def _at_a_quiet_table(tr: Language, table: Table) -> TableMessage | None:
    seats = table.seats
    if any(seat.resume_prompt for seat in seats):
        return TableMessage((tr("A STACK IS WAITING. IT IS FREE TO CARRY ON"),))
    if any(seat.in_play or seat.signing or seat.lingers for seat in seats):
        return None
    if not table.controls.paddles.leads(1):
        return TableMessage((tr("HOLD ← TO SEE HOW TO PLAY"),))
    # With a game to be had, a paddle's button would start it.
    return None if seats.may_start_a_game else TableMessage((tr("HOLD FIRE TO SEE HOW TO PLAY"),))
