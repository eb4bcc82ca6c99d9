"""The screen between the title and the table, where the rules are chosen.

It can also be opened from the table, which stands still until fire is pressed.
"""

from typing import NamedTuple

from cabinet.blackjack.table.controls.knob_zones import SMALLEST_TURN, zone
from cabinet.blackjack.table.table import Table
from cabinet.coins.cashier import Till
from cabinet.frame.controls import SEATS, Move
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.inputs import Knob
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Beep

_IDLE_SECONDS = 60.0


class OpenChoices(NamedTuple):
    rules: bool
    players: int | None  # how many so far, where they are asked
    goes_back: bool  # to a table that is open


class HowToPlay:
    """The screen's logic. With `has_asked`, the player has already declined the waiting stacks."""

    def __init__(
        self, table: Table, till: Till, outbox: Outbox, opened_in: int, *, has_asked: bool
    ) -> None:
        self._has_asked = has_asked
        self._table, self._till, self._outbox = table, till, outbox
        self._in_force = table.in_force
        self._opened_in = opened_in
        self._idle = 0.0
        self.players = 1
        # A knob chooses nothing until it has been turned.
        self._resting = {s: k.position for s, k in table.knobs.items() if k.position is not None}
        self._turned: set[int] = set()

    @property
    def asks_how_many(self) -> bool:
        """Whether players are counted here, as seats that share a stick cannot join by fire."""
        return self._table.seats.sticks < len(SEATS) and not self._table.is_open

    @property
    def choosing(self) -> OpenChoices:
        players = self.players if self.asks_how_many else None
        return OpenChoices(self._table.may_change_rules, players, self._table.is_open)

    def update(self, frame: Frame) -> bool:
        """Returns whether the screen stays up."""
        self._idle = 0.0 if frame.inputs.changes else self._idle + frame.inputs.elapsed
        for message in frame.inputs.messages:
            if isinstance(message, Knob) and message.position is not None:
                self._turn(message.seat, message.position)
        for push in frame.pushes:
            if push.move is not Move.FIRE:
                self._choose(push)
            elif not (push.early and self._opened_in == frame.number - 1):
                if self._table.is_open or self._table.open(self._seats(push.stick)):
                    return False
                self._outbox.emit(Beep.REFUSED)
        if self._idle >= _IDLE_SECONDS and not self._table.is_open:
            self._in_force.standard_chosen = False
        return self._idle < _IDLE_SECONDS

    def _seats(self, stick: int) -> list[int]:
        """Returns the seats to fill, preferring an empty seat to a waiting one of the stick."""
        seats = self._table.seats
        waiting = seats.waiting_for(stick)
        if self.players > 1:
            wanted = list(SEATS[: self.players])
        elif waiting and not self._has_asked:
            return [waiting.number]
        else:
            is_first_seat = self._till.free_play and not (waiting or seats[SEATS[0]].waiting)
            wanted = [SEATS[0] if is_first_seat else stick]
        for place, number in enumerate(wanted):
            if seats[number].waiting:
                empty = (s.number for s in seats.sharing_with(seats[number]) if not s.waiting)
                wanted[place] = next((each for each in empty if each not in wanted), number)
        return wanted

    def _turn(self, seat: int, position: float) -> None:
        """Chooses by knob: its travel is split by number of players, and each part by rules."""
        if abs(position - self._resting.setdefault(seat, position)) >= SMALLEST_TURN:
            self._turned.add(seat)
        if seat not in self._turned:
            return
        rules, standard = 2 if self._table.may_change_rules else 1, self._in_force.standard_chosen
        before = (self.players - 1) * rules + (1 if standard and rules > 1 else 0)
        chosen = zone(position, rules * (len(SEATS) if self.asks_how_many else 1), before)
        if chosen != before:
            self.players, self._idle = chosen // rules + 1, 0.0
            self._in_force.standard_chosen = bool(chosen % rules) if rules > 1 else standard
            self._outbox.emit(Beep.MOVE)

    def _choose(self, push: Push) -> None:
        if push.repeat:
            return
        if push.move in (Move.LEFT, Move.RIGHT) and self._table.may_change_rules:
            self._in_force.standard_chosen = not self._in_force.standard_chosen
        elif push.move in (Move.UP, Move.DOWN) and self.asks_how_many:
            step = 1 if push.move is Move.UP else -1
            self.players = max(1, min(self.players + step, len(SEATS)))
        else:
            return
        self._outbox.emit(Beep.MOVE)
