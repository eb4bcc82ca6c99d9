"""The two presses that show the wiring wizard how far a paddle or a spinner turns."""

from cabinet.service.setup.paddle_finder import is_a_spinner
from cabinet.settings.kinds import ENDS, TRAVEL


class PaddleLesson:
    def __init__(self, place: str) -> None:
        self.place, self.is_spinner = place, is_a_spinner(place)
        self.noun = "spinner" if self.is_spinner else "paddle"
        self._left: int | None = None

    @property
    def question(self) -> str:
        if self.is_spinner:
            return "STOP THE SPINNER" if self._left is None else "GIVE IT ONE TURN RIGHT"
        return f"TURN IT FULLY {'LEFT' if self._left is None else 'RIGHT'}"

    def take(self, reading: int) -> tuple[int, int] | None:
        """Notes the reading at a press. At every second one, returns the left and the right."""
        left, self._left = self._left, reading if self._left is None else None
        return None if left is None else (left, reading)

    def is_far_enough(self, left: int, right: int) -> bool:
        return bool(TRAVEL.tidy(right - left) if self.is_spinner else ENDS.tidy((left, right)))
