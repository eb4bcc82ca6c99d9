"""Keeps a picture and sound going, on a TV and on sound cards that may come and go."""

from collections.abc import Callable
from dataclasses import replace

from cabinet.devices.audio.speaker import Speaker
from cabinet.devices.video.display import Display
from cabinet.errors import CabinetError
from cabinet.frame.sounds import Tunes
from cabinet.settings import sections
from cabinet.settings.settings import Settings

_SOUND_RETRY_SECONDS = 30.0


class PictureAndSound:
    """Reopens both as needed. `report` is told why the picture has gone, or None if it is back."""

    def __init__(
        self, title: str, display: Display, speaker: Speaker, report: Callable[[str | None], None]
    ) -> None:
        self._display = display
        display.title = title
        self._speaker = speaker
        self._report = report
        self._shape: sections.DisplaySettings | None = None  # None until there has been a picture
        self._dark_because: str | None = ""  # None while there is one
        self._sound_due = 0.0
        self._tunes: Tunes = {}
        self._tuned_for: Settings | None = None

    def check(
        self, settings: Settings, tunes: Callable[[], Tunes], now: float, *, is_unwatched: bool
    ) -> None:
        has_new_signal = self._check_picture(replace(settings.display, overlay=False))
        if self._dark_because is not None:
            return
        speaker = self._speaker
        speaker.set_volume(settings.sound.volume)
        # Opening a device stalls the loop, so a failure is tried again only if nobody is playing.
        is_retry_due = is_unwatched and not speaker.is_on_first_choice and now >= self._sound_due
        # HDMI's sound comes and goes with its picture, and is timed for the mode it is opened in.
        has_moved = speaker.reroute(settings.sound.device) or has_new_signal
        wanted = self._tunes if settings is self._tuned_for else tunes()
        has_new_tunes, self._tunes, self._tuned_for = wanted != self._tunes, wanted, settings
        if has_moved or has_new_tunes or is_retry_due:
            speaker.open(wanted)
            self._sound_due = now + _SOUND_RETRY_SECONDS

    def _check_picture(self, shape: sections.DisplaySettings) -> bool:
        """Returns whether the picture has come back, or its mode may have been set anew."""
        display, was_dark = self._display, self._dark_because is not None
        if display.is_unplugged():
            self._go_dark("the TV is off")
        elif was_dark or shape != self._shape or display.has_moved():
            trouble = display.open(shape)
            if trouble and not (trouble.will_pass or self._shape):
                raise CabinetError(f"no picture: {trouble.fault}")
            if trouble:
                display.listen_without_a_picture()
                self._go_dark(str(trouble.fault))
            else:
                self._shape, self._dark_because = shape, None
                self._report(None)
                return was_dark or display.is_direct
        return False

    def _go_dark(self, cause: str) -> None:
        if cause != self._dark_because:
            self._dark_because = cause
            self._report(cause)
