"""The screen between the title and the table, where friends gather and the rules are chosen.

It can also be opened from the table, which stands still until fire is pressed.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cabinet.blackjack.table.controls.holds import FireHolds
from cabinet.blackjack.table.controls.knob_zones import SMALLEST_TURN, zone
from cabinet.blackjack.table.table import Table
from cabinet.coins.cashier import Till
from cabinet.frame.controls import SEATS, Control, Move
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.inputs import Knob
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Beep

_IDLE_SECONDS = 60.0
_TOGETHER = 1.5  # seconds within which presses on two sticks are friends starting one game
_READING_SECONDS = 6.0  # that friends get before it starts by itself


class OpenChoices(NamedTuple):
    rules: bool
    players: int | None  # how many so far, where they are asked
    goes_back: bool  # to a table that is open
    party: tuple[int, ...]  # the seats that are in, if there are several
    starts_in: int | None  # seconds


class HowToPlay:
    """The screen's logic. With `has_asked`, the player has already declined the waiting stacks."""

    def __init__(
        self, table: Table, till: Till, outbox: Outbox, opening: Frame, *, has_asked: bool
    ) -> None:
        self._has_asked = has_asked
        self._table, self._till, self._outbox = table, till, outbox
        self._in_force, self._paddles = table.in_force, table.controls.paddles
        self._opened_in = opening.number
        self._idle = self._since_fire = 0.0
        self.players = 1
        self._party: list[int] = []  # the sticks that have pressed fire with a game to be had
        self._starts_in = math.inf
        self._holds = FireHolds()
        self._resting = {s: k.position for s, k in table.knobs.items() if k.position is not None}
        self._turned: set[int] = set()
        for push in () if has_asked else opening.pushes:
            if push.move is Move.FIRE:
                self._count_in(push.stick)

    @property
    def asks_how_many(self) -> bool:
        """Whether players are counted here, as seats that share a stick cannot join by fire."""
        is_shared = self._table.seats.sticks < len(SEATS) and not self._table.is_open
        # A knob that is only being fiddled with must not spend credits.
        return is_shared and (self._till.free_play or not self._paddles.leads(SEATS[0]))

    @property
    def choosing(self) -> OpenChoices:
        return OpenChoices(
            self._table.may_change_rules,
            self.players if self.asks_how_many else None,
            self._table.is_open,
            tuple(sorted(self._party)) if len(self._party) > 1 else (),
            math.ceil(self._starts_in) if self._starts_in < math.inf else None,
        )

    def update(self, frame: Frame) -> bool:
        """Returns whether the screen stays up."""
        inputs = frame.inputs
        self._idle = 0.0 if inputs.changes else self._idle + inputs.elapsed
        self._since_fire += inputs.elapsed
        self._starts_in -= inputs.elapsed
        for message in inputs.messages:
            if isinstance(message, Knob) and message.position is not None:
                self._turn(message.seat, message.position)
        is_switched = any(each.control is Control.RIGHT_DIFFICULTY for each in inputs.changes)
        if is_switched and self._table.may_change_rules:
            self._in_force.standard_chosen = False
        if any(map(self._fire, self._presses(frame))):
            return False
        if self._starts_in <= 0 and self.start(self._party[0]):
            return False
        if self._idle >= _IDLE_SECONDS and not self._table.is_open:
            self._in_force.standard_chosen = False
        return self._idle < _IDLE_SECONDS

    def start(self, stick: int) -> bool:
        """Opens the table for all who are in, or else for this stick. Returns whether it could."""
        self._starts_in, sticks = math.inf, self._party or [stick]
        wanted = [seat for each in sticks for seat in self._seats(each, is_alone=len(sticks) == 1)]
        friends = [each for each in sticks if each != stick and len(sticks) > 1]
        return self._table.open(list(dict.fromkeys(wanted)), friends)

    def _presses(self, frame: Frame) -> Sequence[int]:
        """Makes the frame's choices, and returns the sticks that have pressed fire to go on.

        A paddle has no left or right, so a hold of its button changes the rules. Its press
        therefore counts when it is let go.
        """
        sticks = []
        for push in frame.pushes:
            if push.move is not Move.FIRE:
                self._choose(push)
            elif push.early and self._opened_in == frame.number - 1:
                continue
            elif self._paddles.leads(push.stick) and self._table.may_change_rules:
                self._holds.begin(push.stick)
            else:
                sticks.append(push.stick)
        for stick, is_long in self._holds.ended(frame.inputs):
            if is_long:
                self._choose(Push(stick, Move.RIGHT))
            else:
                sticks.append(stick)
        return sticks

    def _fire(self, stick: int) -> bool:
        """Returns whether the press has led to the table."""
        if self._table.is_open:
            return True
        is_another = bool(self._party) and stick not in self._party
        is_friend = is_another and self._since_fire < _TOGETHER
        is_in, self._since_fire = self._count_in(stick), 0.0
        if not is_friend and self.start(stick):
            return True
        self._outbox.emit(Beep.CONFIRM if is_friend and is_in else Beep.REFUSED)
        return False

    def _count_in(self, stick: int) -> bool:
        """Adds a stick to the party, if there is a game for it. Returns whether it is in."""
        party = {*self._party, stick}
        buying = sum(not self._table.seats.waiting_for(each) for each in party)
        if stick not in self._party and (self._till.free_play or buying <= self._till.credits):
            self._party.append(stick)
            if len(party) > 1:
                self._starts_in = _READING_SECONDS
        return stick in self._party

    def _seats(self, stick: int, *, is_alone: bool) -> list[int]:
        """Returns the seats to fill, preferring an empty seat to a waiting one of the stick."""
        seats = self._table.seats
        waiting = seats.waiting_for(stick)
        if self.players > 1 and self.asks_how_many:
            wanted = list(SEATS[: self.players])
        elif waiting and not self._has_asked:
            return [waiting.number]
        else:
            is_free = is_alone and self._till.free_play
            wanted = [SEATS[0] if is_free and not (waiting or seats[SEATS[0]].waiting) else stick]
        for place, number in enumerate(wanted):
            if seats[number].waiting:
                empty = (s.number for s in seats.sharing_with(seats[number]) if not s.waiting)
                wanted[place] = next((each for each in empty if each not in wanted), number)
        return wanted

    def _turn(self, seat: int, position: float) -> None:
        """Chooses the number of players by a knob, once it has been turned."""
        if abs(position - self._resting.setdefault(seat, position)) >= SMALLEST_TURN:
            self._turned.add(seat)
        players = zone(position, len(SEATS), self.players - 1) + 1
        if seat in self._turned and self.asks_how_many and players != self.players:
            self.players, self._idle = players, 0.0
            self._outbox.emit(Beep.MOVE)

    def _choose(self, push: Push) -> None:
        if push.repeat:
            return
        self._starts_in = math.inf  # they are still making up their minds
        if push.move in (Move.LEFT, Move.RIGHT) and self._table.may_change_rules:
            self._in_force.standard_chosen = not self._in_force.standard_chosen
        elif push.move in (Move.UP, Move.DOWN) and self.asks_how_many:
            step = 1 if push.move is Move.UP else -1
            self.players = max(1, min(self.players + step, len(SEATS)))
        else:
            return
        self._outbox.emit(Beep.MOVE)
