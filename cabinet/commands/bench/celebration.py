"""The most that the screen ever shows at once: three seats double, and all break the bank."""

from array import array
from typing import Any

from cabinet.blackjack.autoplay import Plan, next_control
from cabinet.blackjack.rules.cards import parse_card
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.round import Round
from cabinet.blackjack.rules.rulesets import BANK, MAX_BET
from cabinet.blackjack.rules.shoe import StackedShoe
from cabinet.blackjack.table.moments import SECONDS, MomentKind
from cabinet.blackjack.table.seat import Seat
from cabinet.commands.bench.rig import MeasuredDisplay, SeatedCabinet
from cabinet.commands.bench.taps import milliseconds, missed_frames

_CARDS = "6S 6H 6D KC 5S 5H 5D 6C KS KH KD QC"


class _Doubles(Plan):
    def bet(self, seat: Seat) -> int:
        return MAX_BET

    def action(self, round_: Round) -> Action:
        return Action.DBLE


def celebrate(cabinet: SeatedCabinet, display: MeasuredDisplay) -> dict[str, Any]:
    """Measures from the frame that settles the round to the last of the falling chips."""
    table, draws, vblanks = cabinet.machine.game.table, array("d"), array("d")
    table.dealer.shoe = StackedShoe([parse_card(card) for card in _CARDS.split()])
    for seat in table.seats:
        seat.chips = seat.shown_chips = BANK - 1
    while not any(seat.finished for seat in table.seats):
        if control := next_control(table, _Doubles()):
            cabinet.tap_key(control)
        vblanks[:] = array("d", [display.vblank])
        cabinet.loop.frame()
    while vblanks[-1] - vblanks[0] < SECONDS[MomentKind.BANK]:
        draws.append(cabinet.work.step_and_draw)
        vblanks.append(display.vblank)
        cabinet.loop.frame()
    return {
        "banks_broken": sum(seat.chips >= BANK for seat in table.seats),
        "step_and_draw_ms": milliseconds(draws) | {"worst": max(draws) * 1000},
        **missed_frames(vblanks),
    }
