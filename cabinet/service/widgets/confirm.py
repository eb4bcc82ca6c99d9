"""Asks before doing what cannot be taken back. A second press of fire does not agree to it."""

from collections.abc import Callable, Sequence

from cabinet.frame.controls import Move
from cabinet.frame.gestures import Push
from cabinet.service.widgets.page import Page
from cabinet.service.widgets.views import Row


class Confirm(Page):
    def __init__(self, title: str, warning: str, verb: str, action: Callable[[], str]) -> None:
        """Asks the question. `action` does the deed, and returns what to say afterwards."""
        self.title, self.hint = title, f"→: {verb}   FIRE: BACK"
        self._warning, self._action = warning, action

    def rows(self) -> Sequence[Row]:
        return [(self._warning,)]

    def push(self, push: Push) -> None:
        super().push(push)
        if push.move is Move.RIGHT and not push.repeat:
            self.last_word, self.done = self._action(), True
