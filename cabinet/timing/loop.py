"""One frame after another: sleep, poll, step, draw, flip, and only then everything else.

Most of a cabinet's life is spent waiting for a press. Once nothing has happened for a while, the
loop dozes: it still polls and flips every frame, but steps and draws only every few, or at once
when the poll finds something. The machine and the game know nothing of this.
"""

import gc
from typing import Protocol

from cabinet.timing.clock import Clock
from cabinet.timing.pacer import Pacer

_DARK_FRAME_SECONDS = 0.02  # with no picture, so that coins are still heard
_CHORES_SECONDS = 1.0
_LIVELY_SECONDS = 0.35  # after something happens, something else probably will
_DOZE_AFTER_SECONDS = 2.0  # longer than any pause in a round
_DOZE_STEP_SECONDS = 0.08
_YOUNG_OBJECTS = 2000  # collected once this many have piled up
_FULL_COLLECTION_SECONDS = 60.0


class Work(Protocol):
    """What is done in a frame. The loop decides only when."""

    has_picture: bool
    wants_chores: bool  # sooner than they are due

    @property
    def wants_whole_frame(self) -> bool:
        """Whether the next frame may be very costly, and no press is waited for."""

    def chores(self) -> None:
        """Does whatever is too slow for every frame."""

    def poll(self, elapsed: float) -> bool:
        """Reads the inputs, `elapsed` after the last step, and returns whether there are any."""

    def step(self) -> bool:
        """Returns whether there were any events."""

    def draw(self) -> bool:
        """Returns whether the picture changed."""

    def flip(self) -> None: ...

    def dispatch(self) -> None:
        """Passes on what the step brought about."""


class FrameLoop:
    def __init__(self, work: Work, clock: Clock, pacer: Pacer) -> None:
        self._work, self._clock, self._pacer = work, clock, pacer
        self._still_for = 0.0
        self._had_changed = False
        self._unstepped = 0.0
        self._chores_due = 0.0
        self._collection_due = clock.now() + _FULL_COLLECTION_SECONDS

    def frame(self) -> None:
        work, pacer = self._work, self._pacer
        if (now := self._clock.now()) >= self._chores_due or work.wants_chores:
            self._chores_due = now + _CHORES_SECONDS
            work.chores()
        if not work.has_picture:
            self._dark_frame()
            return
        is_lively = self._still_for < _LIVELY_SECONDS
        self._unstepped += pacer.wait(is_lively=is_lively, is_early=work.wants_whole_frame)
        has_input = work.poll(self._unstepped)
        is_dozing = self._still_for >= _DOZE_AFTER_SECONDS and not (has_input or self._had_changed)
        is_stepped = not is_dozing or self._unstepped >= _DOZE_STEP_SECONDS
        if is_stepped:
            has_events, has_changed = work.step(), work.draw()
            # One change by itself, such as a blink, is no reason to stay awake.
            is_still = not (has_input or has_events or (has_changed and self._had_changed))
            self._still_for = self._still_for + self._unstepped if is_still else 0.0
            self._unstepped, self._had_changed = 0.0, has_changed
        pacer.drawn()
        work.flip()
        pacer.shown()
        if is_stepped:
            # All else waits until the picture is up, where it is furthest from the next deadline.
            self._tidy_up()

    def _dark_frame(self) -> None:
        self._clock.sleep_until(self._clock.now() + _DARK_FRAME_SECONDS)
        self._work.poll(_DARK_FRAME_SECONDS)
        self._work.step()
        self._tidy_up()

    def _tidy_up(self) -> None:
        self._work.dispatch()
        if (now := self._clock.now()) >= self._collection_due:
            self._collection_due = now + _FULL_COLLECTION_SECONDS
            gc.collect()
        elif gc.get_count()[0] > _YOUNG_OBJECTS:
            gc.collect(1)
