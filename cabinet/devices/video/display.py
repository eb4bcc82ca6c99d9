"""The window or the whole screen. SDL's renderer does the scaling."""

import contextlib
import os
import warnings
from dataclasses import replace
from pathlib import Path

import pygame

from cabinet.devices import sdl
from cabinet.devices.video import direct_display
from cabinet.devices.video.direct_display import DisplayFault
from cabinet.errors import Fault
from cabinet.graphics.geometry import fit
from cabinet.graphics.painter import Painter
from cabinet.settings import sections

_HEADLESS_DRIVERS = ("offscreen", "dummy", "evdev")
_WINDOW = (640, 480)
_HINTS = {
    # Without it, kmsdrm's flip returns a frame before its picture is up.
    "SDL_VIDEO_DOUBLE_BUFFER": "1",
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",
    # A spinner's counts must not depend on the size of the picture.
    "SDL_MOUSE_RELATIVE_SCALING": "0",
    # The loop handles SIGTERM itself, since there may be no event queue to hear it in.
    "SDL_NO_SIGNAL_HANDLERS": "1",
}


class Display:
    def __init__(self, window: tuple[int, int] | None = None, root: Path = Path("/")) -> None:
        """Opens nothing yet. `window` forces a window of exactly that size."""
        for name, value in _HINTS.items():
            os.environ.setdefault(name, value)
        self._window, self._root = window, root
        self.painter: Painter | None = None
        self._obstacle: DisplayFault | None = None
        self._screen: list[str] = []  # the connector being drawn on, or none if not known
        self.title = ""
        self.description = ""
        self.hertz = 0
        self.is_direct = False  # drawing without a desktop

    def open(self, settings: sections.DisplaySettings) -> DisplayFault | None:
        # Starting SDL again is deaf for a moment, so it is not tried while it is sure to fail.
        if self._obstacle and self._obstacle == self._diagnose():
            return self._obstacle
        self._free_renderer()
        self.close()
        try:
            pygame.display.init()
            driver = pygame.display.get_driver().lower()
            if driver in _HEADLESS_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
                raise pygame.error("no video driver works")
            self.is_direct = driver == "kmsdrm"
            self._screen = self._connected()[:1] if self.is_direct else []
            self._set_mode(settings)
        except pygame.error as error:
            self.close()
            if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
                return DisplayFault(Fault(f"the desktop will not open a window: {error}"))
            remedy = "Stop any other program that has the screen, or try another cable or TV"
            busy = Fault(f"the display will not start ({error})", remedy)
            self._obstacle = self._diagnose()
            return self._obstacle or DisplayFault(busy, will_pass=True)
        return None

    def listen_without_a_picture(self) -> None:
        """Starts a driver with no picture: without one, SDL hears no USB encoder or its coins."""
        for driver in ("evdev", "dummy"):  # only the first hears keyboards
            with sdl.variable("SDL_VIDEODRIVER", driver), contextlib.suppress(pygame.error):
                pygame.display.init()  # does nothing once one has worked

    def is_unplugged(self) -> bool:
        return self.is_direct and not self._connected()

    def has_moved(self) -> bool:
        """Returns whether the screen has moved to another port, without being seen unplugged."""
        return bool(self._screen) and self._screen[0] not in self._connected()

    def flip(self) -> None:
        pygame.display.flip()

    def close(self) -> None:
        self.painter, self._obstacle = None, None
        pygame.display.quit()

    def _connected(self) -> list[str]:
        return direct_display.connected_screens(self._root)

    def _diagnose(self) -> DisplayFault | None:
        return direct_display.diagnose(sdl.video_drivers(), self._root)

    def _mode_wanted(self, current: sdl.VideoMode) -> sdl.VideoMode:
        if not self.is_direct:
            return current
        own = direct_display.own_size(self._screen[0], self._root) if self._screen else None
        return direct_display.mode_for(current, sdl.modes(), own)

    def _free_renderer(self) -> None:
        """Frees a SCALED display's renderer by a change of mode, since pygame's quit leaks it."""
        if self.painter and pygame.display.get_surface():
            with contextlib.suppress(pygame.error), warnings.catch_warnings(action="ignore"):
                pygame.display.set_mode(pygame.display.get_window_size(), pygame.HIDDEN)

    def _set_mode(self, settings: sections.DisplaySettings) -> None:
        fullscreen = (settings.fullscreen or self.is_direct) and not self._window
        current = sdl.desktop_mode()
        mode = self._mode_wanted(current)
        window = self._window or (_WINDOW[::-1] if settings.rotation % 180 else _WINDOW)
        size, shape = (mode[:2], settings.shape) if fullscreen else (window, "auto")
        geometry = fit(size, replace(settings, shape=shape))
        flags = pygame.SCALED | (pygame.FULLSCREEN if fullscreen else pygame.RESIZABLE)
        pygame.display.set_caption(self.title)
        quality = "linear" if geometry.is_blended else "nearest"
        with (
            warnings.catch_warnings(action="ignore"),
            sdl.variable("SDL_RENDER_SCALE_QUALITY", quality),
        ):
            try:
                surface = pygame.display.set_mode(geometry.surface, flags, vsync=1)
            except pygame.error:
                surface = pygame.display.set_mode(geometry.surface, flags)
            sdl.allow_any_size()
            if self._window:
                sdl.resize_window(self._window)
            elif mode != current:
                sdl.switch_mode(mode)
            elif fullscreen and pygame.display.get_driver() == "x11":
                sdl.cover_screen(mode[:2])
            is_whole = not geometry.is_stretched
            sdl.set_scaling(by_whole_numbers=is_whole, keeps_shape=is_whole or not fullscreen)
        if self.is_direct:
            # kmsdrm sets a mode only at a flip, and the sound must be opened after that.
            pygame.display.flip()
            direct_display.keep_graphics_libraries_loaded()
        pygame.mouse.set_visible(not fullscreen)
        self.hertz = mode.hertz
        width, height = pygame.display.get_window_size()
        words = (f"{width}x{height}", *self._screen, pygame.display.get_driver())
        self.description = " ".join(words)
        self.painter = Painter(surface, geometry)
