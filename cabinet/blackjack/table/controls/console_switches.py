"""What Select and Reset do to the seats, between rounds."""

from cabinet.blackjack.log_lines import Ending
from cabinet.blackjack.table.seats import SETUPS, Seats
from cabinet.frame.controls import SEATS


def select(seats: Seats, *, free_play: bool) -> None:
    """Fills a shared stick's next seat, or else in free play steps to the next setup."""
    for seat in seats:
        seat.placed = False
        if seat.finished and (free_play or not seat.signing):
            seats.empty(seat)
    asked = [seat for seat in seats.shared if seat.resume_prompt]
    if vacant := seats.next_to_join():
        if seats.join(vacant):
            for seat in asked:
                seat.resume_prompt = None
    elif free_play and not asked:
        _step_setup(seats)


def reset(seats: Seats) -> None:
    """Gives the setup's seats new stacks, and ends those that wait. It is for free play only."""
    for seat in seats:
        is_in = seat.number in seats.setup
        if seat.waiting or (is_in and seat.paid):
            seats.end_stack(seat, Ending.RESET)
        if is_in:
            seats.give_stack(seat, paid=False)
            seat.in_play = True


def _step_setup(seats: Seats) -> None:
    step = SETUPS.index(seats.setup) + 1 if seats.sticks == len(SEATS) else 0
    seats.setup = SETUPS[step % len(SETUPS)]
    for seat in seats:
        is_in = seat.number in seats.setup
        if is_in and not seat.has_stack:
            seats.give_stack(seat, paid=False)
        seat.in_play, seat.away, seat.resume_prompt = is_in and not seat.waiting, False, None
        if is_in and seat.waiting:
            seats.ask_to_resume(seat)
