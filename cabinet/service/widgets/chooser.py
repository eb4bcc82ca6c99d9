"""Picking one from a list that is too long to step through in the menu."""

from collections.abc import Callable, Sequence

from cabinet.frame.controls import Move
from cabinet.frame.gestures import Push
from cabinet.service.widgets.page import LEFT_OR_RIGHT, UP_OR_DOWN, Page
from cabinet.service.widgets.views import Row

_LEAP = 15


class Chooser(Page):
    hint = "↑↓: CHOOSE   ←→: LEAP   FIRE: TAKE"
    cursor: int = 0

    def __init__(
        self, title: str, choices: Sequence[str], chosen: str, take: Callable[[str], object]
    ) -> None:
        self.title, self.choices, self._take = title, choices, take
        self.cursor = choices.index(chosen) if chosen in choices else 0

    def rows(self) -> Sequence[Row]:
        return [(choice, "") for choice in self.choices]

    def push(self, push: Push) -> None:
        super().push(push)
        steps = UP_OR_DOWN.get(push.move, 0) + _LEAP * LEFT_OR_RIGHT.get(push.move, 0)
        self.cursor = (self.cursor + steps) % len(self.choices)
        if push.move is Move.FIRE:
            self._take(self.choices[self.cursor])
