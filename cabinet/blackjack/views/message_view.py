"""The line between the dealer and the seats, which says whatever matters most."""

import math

from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.rulesets import Rules
from cabinet.blackjack.table.seat import Seat
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.table.timeouts import COUNTDOWN
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.art.palette import BLACK, MINT
from cabinet.graphics.notice_view import notices_view
from cabinet.graphics.scene import LINE, Scene
from cabinet.graphics.sprites import GOLD, SALMON, WHITE, Colour
from cabinet.machine.game import Signs

_Y = 60
_TIMEOUT_CHOICES = {
    Ask.BET: "BET OR SIT OUT",
    Ask.ACTION: "PLAY OR STAY",
    Ask.INSURANCE: "INSURE OR PASS",
}

TableMessage = tuple[str, Colour]


def draw_message(
    scene: Scene, table: Table, rules: Rules, signs: Signs, countdown: int | None
) -> None:
    asked = [seat for seat in table.seats if seat.prompted_in is not None and not seat.away]
    if warning := _warning(table, asked, countdown):
        scene.show(_message_view, *warning)
    elif signs.notices:
        scene.show(notices_view, signs.notices, int(signs.now), _Y, 1)
    elif advice := _advice(table, asked):
        scene.show(_message_view, *advice)
    else:
        scene.show(_house_rules_view, rules)


def _warning(table: Table, asked: list[Seat], countdown: int | None) -> TableMessage | None:
    """Returns any countdown or waiting switch, which matters more to players than a fault."""
    if countdown is not None and asked:
        seats = " AND ".join(str(seat.number) for seat in asked)
        return f"SEAT {seats}: {_TIMEOUT_CHOICES[table.dealer.ask]} IN {countdown}", SALMON
    to_close = table.timeouts.seconds_to_close()
    if to_close <= COUNTDOWN and not table.dealer.is_dealing:
        return f"STILL THERE? THE TABLE CLOSES IN {max(math.ceil(to_close), 0)}", SALMON
    if table.selects_waiting or table.reset_waiting:
        switches = {"SELECT": table.selects_waiting, "RESET": table.reset_waiting}
        waiting = " AND ".join(name for name, is_waiting in switches.items() if is_waiting)
        return f"{waiting} WILL ACT AFTER THIS ROUND", GOLD
    return None


def _advice(table: Table, asked: list[Seat]) -> TableMessage | None:
    has_knob = table.controls.has_knob
    if number := table.dealer.asked_seat:
        if has_knob(number):
            return f"SEAT {number}: TURN TO CHOOSE, THEN FIRE", WHITE
        if Action.SURRENDER in table.dealer.choices:
            return f"SEAT {number}: PUSH, THEN FIRE. HOLD ← TO SURRENDER", WHITE
        return f"SEAT {number}: PUSH TO CHOOSE, THEN FIRE", WHITE
    if not asked and any(seat.resume_prompt for seat in table.seats):
        return "A STACK IS WAITING. IT IS FREE TO CARRY ON", WHITE
    if not asked:
        is_empty = not any(seat.in_play or seat.signing or seat.lingers for seat in table.seats)
        return (f"HOLD {_hold(table, 1)} TO SEE HOW TO PLAY", WHITE) if is_empty else None
    if table.dealer.is_dealing:
        return "INSURE AGAINST A BLACK JACK? CHOOSE, THEN FIRE", WHITE
    if any(seat.is_on_last_hand for seat in asked):
        return "LAST HAND! SET YOUR BET, THEN FIRE", GOLD
    return f"SET YOUR BET, THEN FIRE. HOLD {_hold(table, asked[0].number)} FOR MORE", WHITE


def _hold(table: Table, seat: int) -> str:
    return "FIRE" if table.controls.has_knob(seat) else "←"


def _message_view(scene: Scene, text: str, colour: Colour) -> None:
    scene.band(_Y - 1, LINE, BLACK)
    scene.centred(text, _Y, colour)


def _house_rules_view(scene: Scene, rules: Rules) -> None:
    _message_view(scene, f"{wording.dealer_rule(rules)} ● {wording.tie_rule(rules)}", MINT)
