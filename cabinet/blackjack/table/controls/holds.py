"""Times the two holds that open something: the stick to the left, and a paddle's button."""

from collections.abc import Iterator
from dataclasses import dataclass

from cabinet.frame.controls import Move, stick
from cabinet.frame.gestures import Push
from cabinet.frame.inputs import Inputs

FIRE_HOLD_SECONDS = 1.5
_REPEATS_IN_A_HOLD = 9  # about a second


@dataclass
class LeftHold:
    """One stick's push to the left, for as long as it lasts."""

    bet: int | None = None  # before the push lowered it
    repeats: int = 0  # in which it could go no further

    @property
    def is_long(self) -> bool:
        return self.repeats >= _REPEATS_IN_A_HOLD


class LeftHolds:
    def __init__(self) -> None:
        self._holds: dict[int, LeftHold] = {}  # by stick

    def follow(self, push: Push) -> LeftHold | None:
        """Returns the hold that a push begins or belongs to, or None if it is not to the left."""
        if not push.repeat or push.move is not Move.LEFT:
            self._holds.pop(push.stick, None)
        return self._holds.setdefault(push.stick, LeftHold()) if push.move is Move.LEFT else None


class FireHolds:
    def __init__(self) -> None:
        self._seconds: dict[int, float] = {}  # by stick

    def __bool__(self) -> bool:
        return bool(self._seconds)

    def begin(self, number: int) -> None:
        self._seconds[number] = 0.0

    def ended(self, inputs: Inputs) -> Iterator[tuple[int, bool]]:
        """Yields each stick whose hold is over, and whether it was a long one."""
        for number in tuple(self._seconds):
            self._seconds[number] += inputs.elapsed
            is_held = stick(number, Move.FIRE) in inputs.held
            if not is_held or self._seconds[number] >= FIRE_HOLD_SECONDS:
                del self._seconds[number]
                yield number, is_held
