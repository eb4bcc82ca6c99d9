"""Finds the readings at each paddle's stops."""

from collections.abc import Sequence

from cabinet.frame.controls import Move
from cabinet.frame.gestures import Frame, Push
from cabinet.service.widgets.page import Page
from cabinet.service.widgets.views import Row
from cabinet.settings.harness.presets import PRESETS
from cabinet.settings.live import LiveSettings
from cabinet.settings.settings import SettingError


class PaddleEnds(Page):
    title = "CALIBRATE PADDLES"
    hint = "FIRE: NEXT"

    def __init__(self, settings: LiveSettings) -> None:
        self._settings = settings
        self._readings: dict[int, int] = {}
        self._left: dict[int, int] | None = None
        self._result: list[Row] = []
        self._has_spinner = False

    def rows(self) -> Sequence[Row]:
        if self._result:
            return self._result
        readings = self._readings
        if self._has_spinner and not readings:
            return [("A SPINNER HAS NO ENDS TO FIND.",), ("THE WIRING WIZARD MEASURES IT.",)]
        if not readings:
            is_board = PRESETS[self._settings.now.controls.preset].is_board
            how = "IN A PORT OF THE BOARD" if is_board else "CONNECTED AND NAMED IN THE SETTINGS"
            return [(f"NO PADDLE IS {how}.",)]
        side = "LEFT" if self._left is None else "RIGHT"
        return [
            (f"TURN EACH PADDLE FULLY {side}, THEN FIRE.",),
            ("",),
            *((f"SEAT {seat}", str(reading)) for seat, reading in readings.items()),
        ]

    def update(self, frame: Frame) -> None:
        knobs = sorted((seat, knob) for seat, knob in frame.knobs.items() if knob.spun is None)
        self._has_spinner = len(knobs) < len(frame.knobs)
        self._readings = {seat: knob.reading for seat, knob in knobs if knob.position is not None}
        super().update(frame)

    def push(self, push: Push) -> None:
        if push.move is not Move.FIRE:
            return
        readings = self._readings
        if self._result or not readings:
            self.done = True
        elif self._left is None:
            self._left = readings
        else:
            for seat, right in readings.items():
                self._result.append((f"SEAT {seat}", self._keep(seat, self._left.get(seat), right)))

    def _keep(self, seat: int, left: int | None, right: int) -> str:
        try:
            self._settings.change({f"paddles.p{seat}_ends": [left, right]})
        except SettingError:
            return "HARDLY MOVED, SO UNCHANGED"
        return "SAVED"
