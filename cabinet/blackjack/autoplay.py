"""Plays the game by its joysticks, to a plan: for attract mode, replay, the bench and tests."""

from typing import Any, Protocol

from cabinet.blackjack.events import Ask, RoundPlayed
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.round import Round
from cabinet.blackjack.table.coaching import best_choice
from cabinet.blackjack.table.controls.stick_moves import ACTIONS
from cabinet.blackjack.table.questions import PUSHES, Option
from cabinet.blackjack.table.seat import Seat
from cabinet.blackjack.table.table import Table
from cabinet.frame.controls import Control, Move, stick
from cabinet.frame.events import Event
from cabinet.machine.driver import Driver
from cabinet.machine.machine import Machine

_MOVES = {action: move for move, action in ACTIONS.items()}


class Plan(Protocol):
    def bet(self, seat: Seat) -> int: ...

    def action(self, round_: Round) -> Action:
        """Returns one of the round's choices."""

    def insures(self, round_: Round, seat: int) -> bool:
        return False


class SensiblePlan(Plan):
    """Plays as the coach says."""

    def bet(self, seat: Seat) -> int:
        return min(seat.chips, 5 * (1 + (seat.number + seat.rounds) % 3))

    def action(self, round_: Round) -> Action:
        assert round_.turn
        choice = best_choice(round_, round_.turn[0].seat)
        assert isinstance(choice, Action)
        return choice

    def insures(self, round_: Round, seat: int) -> bool:
        return best_choice(round_, seat) is Option.YES


def next_control(table: Table, plan: Plan) -> Control | None:
    """Returns the plan's next press, or None if no seat is being asked."""
    for seat in table.seats:
        if ask := table.asked(seat):
            return stick(seat.number, _next_move(table, plan, seat, ask))
    return None


def _next_move(table: Table, plan: Plan, seat: Seat, ask: Ask) -> Move:
    round_, question = table.dealer.round, seat.question
    if ask is Ask.BET or not round_:
        short = plan.bet(seat) - seat.bet
        up, down = (Move.RIGHT, Move.LEFT) if abs(short) >= 5 else (Move.UP, Move.DOWN)
        return up if short > 0 else down if short < 0 else Move.FIRE
    if question:
        if ask is Ask.INSURANCE:
            agrees = plan.insures(round_, seat.number)
        else:
            agrees = plan.action(round_) is Action.SURRENDER
        answer = Option.YES if agrees else Option.NO
        return Move.FIRE if answer is question.lit else PUSHES[answer]
    action = plan.action(round_)
    return Move.FIRE if action is table.dealer.lit else _MOVES.get(action, Move.LEFT)


def needs_a_hold(table: Table, plan: Plan) -> bool:
    """Returns whether the next control has to be held, as it does for a surrender."""
    round_ = table.dealer.round
    if not (round_ and round_.turn and Action.SURRENDER in round_.choices):
        return False
    seat = table.seats[round_.turn[0].seat]
    return not seat.question and plan.action(round_) is Action.SURRENDER


class Autoplayer(Driver):
    def __init__(self, machine: Machine[Any], frame_seconds: float = 1 / 60) -> None:
        super().__init__(machine, frame_seconds)
        self.table: Table = machine.game.table
        self._holding: Control | None = None

    def sit(self, *seats: int) -> None:
        self.tap(Control.P1_FIRE)
        self.tap(Control.P1_FIRE)
        while self.table.seats.setup != tuple(sorted(seats)):
            self.tap(Control.SELECT)

    def follow(self, plan: Plan) -> list[Event]:
        """Runs one frame, with the plan's next press if there is one."""
        control = next_control(self.table, plan)
        if control and needs_a_hold(self.table, plan):
            is_new, self._holding = not self._holding, self._holding or control
            return self.press(control) if is_new else self.step()
        if held := self._holding:
            self._holding = None
            return self.release(held)
        return self.tap(control) if control else self.step()

    def play_round(self, plan: Plan) -> dict[str, Any]:
        while any(seat.in_play for seat in self.table.seats):
            for event in self.follow(plan):
                if isinstance(event, RoundPlayed):
                    return event.record
        raise ValueError("nobody is seated")
