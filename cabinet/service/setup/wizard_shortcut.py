"""The way into the wiring wizard that needs no control to be known: hold anything."""

from cabinet.frame.controls import DIFFICULTY_SWITCHES, MONEY_LINES
from cabinet.frame.gestures import Frame
from cabinet.language.phrase import Phrase
from cabinet.settings.settings import Settings

_HOLD_SECONDS = 5.0
HINT = Phrase("TO LEARN YOUR WIRING, HOLD A CONTROL FOR {seconds} S").filled(
    seconds=round(_HOLD_SECONDS)
)


class WizardShortcut:
    def __init__(self) -> None:
        self._held_for: float | None = None
        self._last_frame = 0

    def is_taken(self, frame: Frame, settings: Settings) -> bool:
        """Returns whether a control has been held long enough, and watched all that time."""
        if self._held_for is not None:
            is_unbroken = frame.number == self._last_frame + 1
            self._held_for = self._held_for + frame.inputs.elapsed if is_unbroken else None
        self._last_frame = frame.number
        for _, closed, control in frame.inputs.signals:
            if control in MONEY_LINES:
                continue  # a coin can rest on its switch
            stays_put = control in DIFFICULTY_SWITCHES or control in settings.latching()
            self._held_for = 0.0 if closed and not stays_put else None
        return self._held_for is not None and self._held_for >= _HOLD_SECONDS
