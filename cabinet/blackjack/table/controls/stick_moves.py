"""What each way of the stick means, at a bet and in a turn."""

from cabinet.blackjack.rules.hand import Action
from cabinet.frame.controls import DIRECTIONS, Control, Move, stick

ACTIONS = {
    Move.UP: Action.HIT,
    Move.DOWN: Action.STAY,
    Move.RIGHT: Action.DBLE,
    Move.LEFT: Action.SPLIT,
}
_STRIDE = 5


def bet_after(bet: int, move: Move) -> int:
    """Returns the bet one higher or lower, or the next five either way, whatever the limits."""
    return {
        Move.UP: bet + 1,
        Move.DOWN: bet - 1,
        Move.RIGHT: (bet // _STRIDE + 1) * _STRIDE,
        Move.LEFT: (bet - 1) // _STRIDE * _STRIDE,
    }[move]


def held_toward(number: int, held: frozenset[Control]) -> Move | None:
    """Returns the way that a stick is held, or None if it is at rest or on a diagonal."""
    moves = [move for move in DIRECTIONS if stick(number, move) in held]
    return moves[0] if len(moves) == 1 else None
