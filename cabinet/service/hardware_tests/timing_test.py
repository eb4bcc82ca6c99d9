"""Measures the real display for some seconds, and says in plain words what it found."""

from collections.abc import Sequence

from cabinet.frame.controls import Move
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.inputs import FrameTiming
from cabinet.graphics.scene import Scene
from cabinet.service.widgets.page import Page, Remark
from cabinet.service.widgets.views import Row, sweep_view, verdict_view

_SECONDS = 10.0
_MOST_MISSED = 0.005
_SLOWEST_HERTZ = 49


class TimingTest(Page):
    title = "TIMING TEST"
    hint = "→: AGAIN   FIRE: BACK"

    def __init__(self) -> None:
        self._frames: list[FrameTiming] = []
        self._age = 0.0

    @property
    def wants_timing(self) -> bool:
        return self._age < _SECONDS

    def update(self, frame: Frame) -> None:
        if self.wants_timing:
            self._frames += (
                message for message in frame.inputs.messages if isinstance(message, FrameTiming)
            )
            self._age += frame.inputs.elapsed if self._frames else 0.0
        super().update(frame)

    def push(self, push: Push) -> None:
        super().push(push)
        if push.move is Move.RIGHT and not push.repeat:
            self._frames, self._age = [], 0.0

    def rows(self) -> Sequence[Row]:
        if self.wants_timing:
            return [("MEASURING. THE BAR SHOULD GLIDE.", f"{_SECONDS - self._age:.0f}")]
        last, (missed, frames) = self._frames[-1], self._missed()
        return [
            *((line,) for line in last.setup),
            ("",),
            ("REFRESH", f"{1 / last.period:.2f} HZ, {'' if last.has_vsync else 'NO '}VSYNC"),
            ("MISSED FRAMES", f"{missed} OF {frames}"),
            ("STEP AND DRAW", _milliseconds([each.cost for each in self._frames])),
            ("RESERVE", _milliseconds([each.reserve for each in self._frames])),
            # On average, a press comes half a frame before the poll that finds it.
            ("PRESS TO PICTURE", _milliseconds([t.period / 2 + t.lead for t in self._frames])),
            ("THESE ARE MEANS. THE TV ADDS ITS OWN LAG.",),
        ]

    def verdict(self) -> Remark:
        last, (missed, frames) = self._frames[-1], self._missed()
        if not last.has_vsync:
            text = "NO VSYNC: THE PICTURE MAY TEAR. CONFIG.TXT NEEDS DTOVERLAY=VC4-KMS-V3D."
        elif 1 / last.period < _SLOWEST_HERTZ:
            text = "SLOW REFRESH: SET THE SCREEN TO 60 HZ, OR TO A SMALLER SIZE."
        elif missed > frames * _MOST_MISSED:
            text = "IT STUTTERS: TRY AGAIN, THEN CHECK THE POWER SUPPLY AND TRY A SMALLER SIZE."
        elif last.reserve > last.period * 0.6:
            text = "STEADY BUT LATE: A SMALLER SIZE, WITH RESERVE ON AUTO, WOULD ANSWER SOONER."
        else:
            return Remark("GOOD: STEADY AND QUICK.")
        return Remark(text, is_trouble=True)

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        if self.wants_timing:
            sweep_view(scene, self._age % 2 / 2)
        else:
            scene.show(verdict_view, *self.verdict())

    def _missed(self) -> tuple[int, int]:
        missed = self._frames[-1].missed - self._frames[0].missed
        return missed, len(self._frames) + missed


def _milliseconds(seconds: list[float]) -> str:
    return f"{sum(seconds) / len(seconds) * 1000:.1f} MS"
