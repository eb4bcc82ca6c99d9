"""A demo that nobody sees, which warms up the code for the real game.

A step cannot be rehearsed at the real table, since it would move the game on. This one is in a
machine of its own, with no store, no coins and its own shuffle.
"""

from collections.abc import Iterator

from cabinet.blackjack.autoplay import Autoplayer
from cabinet.frame.controls import SEATS, Control, Move, stick
from cabinet.graphics.scene import MAX_WIDTH, Scene
from cabinet.graphics.sprites import Sprite

_PRESSES = 12  # by each seat: enough for a round
_SECONDS_A_PRESS = 1.0


class StandIn:
    def __init__(self, demo: Autoplayer) -> None:
        self._demo = demo
        demo.sit(*SEATS)

    def play_a_round(self) -> Iterator[Sprite]:
        """Gives each sprite that would have been on the screen."""
        for seat in SEATS * _PRESSES:
            self._tap(stick(seat, Move.FIRE), _SECONDS_A_PRESS)
            scene = Scene(0, 0, MAX_WIDTH)
            self._demo.machine.draw(scene)
            yield from (sprite for sprite, _ in scene.items)

    def step(self) -> None:
        """No time passes and nothing is answered, so each takes as long as the last."""
        self._tap(Control.P1_UP, 0.0)

    def _tap(self, control: Control, seconds: float) -> None:
        self._demo.frame_seconds = seconds
        self._demo.tap(control)
        self._demo.events.clear()
