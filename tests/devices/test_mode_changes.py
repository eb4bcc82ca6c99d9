"""A TV with no desktop: which mode it is given, and that its sound is opened in that mode.

SDL's dummy driver does the drawing. What kmsdrm and the Pi's HDMI add is simulated from their
sources: a mode that is asked for is only set at the next flip, closing the window puts back the
console's mode, and the sound's clock is worked out once, from the mode in which it is opened.
"""

import pygame
import pytest

from cabinet.devices import sdl
from cabinet.devices.sdl import VideoMode
from cabinet.devices.video.display import Display
from cabinet.frame.controls import Control
from tests.games import go_to_menu_item

UHD, FULL_HD = VideoMode(3840, 2160, 30), VideoMode(1920, 1080, 60)
HD, NTSC = VideoMode(1280, 720, 60), VideoMode(720, 480, 60)
FULL_HD_TV = [FULL_HD, VideoMode(1920, 1080, 50), VideoMode(1920, 1080, 24), HD, NTSC]
UHD_TV = [UHD, *FULL_HD_TV]


class Tv:
    def __init__(self, root, monkeypatch):
        self.root, self.steps = root, []
        self.offers, self.console, self.asked_for = [], None, None
        self.mode = self.sound_is_for = None
        self._put("dev/dri/card0", "")
        self._put("sys/class/drm/card0-Composite-1/status", "unknown\n")
        self.boot_with("")
        self.switch_off()
        for name in ("DISPLAY", "WAYLAND_DISPLAY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setattr(pygame.display, "get_driver", self._driver)
        monkeypatch.setattr(sdl, "video_drivers", lambda: ["kmsdrm"])
        monkeypatch.setattr(sdl, "desktop_mode", lambda: self.console)
        monkeypatch.setattr(sdl, "modes", lambda: self.offers)
        monkeypatch.setattr(sdl, "switch_mode", self._switch)
        for module, name, then in (
            (pygame.display, "flip", self._flip),
            (pygame.display, "quit", self._close),
            (pygame.mixer, "init", self._open_sound),
        ):
            monkeypatch.setattr(module, name, _followed_by(getattr(module, name), then))

    def boot_with(self, words):
        self._put("proc/cmdline", f"console=tty1 {words} rootwait\n")

    def switch_on(self, offers, console=None):
        """The first mode that it offers is its own."""
        self.offers, self.console = offers, console or offers[0]
        self.mode = self.console
        self._put("sys/class/drm/card0-HDMI-A-1/status", "connected\n")
        listed = "".join(f"{mode.width}x{mode.height}\n" for mode in offers)
        self._put("sys/class/drm/card0-HDMI-A-1/modes", listed)

    def switch_off(self):
        self.offers, self.sound_is_for = [], None
        self._put("sys/class/drm/card0-HDMI-A-1/status", "disconnected\n")
        self._put("sys/class/drm/card0-HDMI-A-1/modes", "")

    def take_steps(self):
        steps, self.steps = self.steps, []
        return steps

    def fit(self, game):
        game.display = display = Display(root=self.root)
        display.flip = _followed_by(display.flip, lambda: game.clock.wait_for_vblank(30))

    def _put(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def _driver(self):
        if not self.offers:
            raise pygame.error("kmsdrm not available")
        return "KMSDRM"

    def _switch(self, mode):
        self.asked_for = mode
        self.steps.append("switch")

    def _flip(self):
        if self.asked_for:
            self.mode, self.asked_for = self.asked_for, None
            self.steps.append("flip")

    def _close(self):
        if self.mode != self.console:
            self.mode, self.sound_is_for = self.console, None
        self.asked_for = None

    def _open_sound(self):
        self.sound_is_for = self.mode
        self.steps.append("speaker")


def _followed_by(call, then):
    def both(*arguments, **options):
        call(*arguments, **options)
        then()

    return both


@pytest.fixture
def tv(tmp_path, monkeypatch):
    return Tv(tmp_path / "pi", monkeypatch)


def assert_sound_came_last(tv):
    assert tv.take_steps() == ["switch", "flip", "speaker"]
    assert tv.mode == tv.sound_is_for == FULL_HD


def test_a_4k_tv_has_its_mode_switched_and_flipped_before_the_speaker_is_opened(rig, tv):
    tv.switch_on(UHD_TV)
    game = rig(before=tv.fit)
    game.wait(3)
    assert_sound_came_last(tv)


def test_the_order_holds_when_the_tv_comes_late_and_each_time_that_it_comes_back(rig, tv):
    game = rig(before=tv.fit)
    for _ in range(2):
        game.wait(3)
        assert tv.steps == [] and not game.cabinet.work.has_picture
        tv.switch_on(UHD_TV)
        game.wait(1.1)
        assert_sound_came_last(tv)
        tv.switch_off()


@pytest.mark.parametrize("row", ["SHAPE", "MARGIN", "ROTATION"])
def test_the_order_holds_when_the_picture_is_changed_in_the_menu(rig, tv, row):
    tv.switch_on(UHD_TV)
    game = rig(before=tv.fit)
    game.tap(Control.SERVICE)
    go_to_menu_item(game, row)
    tv.take_steps()
    game.tap(Control.P1_RIGHT)
    game.wait(1.1)
    assert_sound_came_last(tv)


@pytest.mark.parametrize("offers", [FULL_HD_TV, UHD_TV], ids=["1080p", "4K"])
def test_a_late_tv_gets_its_own_mode_though_the_console_holds_it_to_480_lines(rig, tv, offers):
    game = rig(before=tv.fit)
    tv.switch_on(offers, console=NTSC)
    game.wait(1.1)
    assert_sound_came_last(tv)
    assert game.display.painter._geometry.covers == FULL_HD[:2]


@pytest.mark.parametrize(
    "words, mode",
    [
        ("video=HDMI-A-1:1280x720@60", HD),
        ("video=1280x720M@60D", HD),
        ("video=HDMI-A-1:D", FULL_HD),
        ("video=HDMI-A-2:1280x720@60", FULL_HD),
    ],
)
def test_a_mode_that_the_kernels_command_line_asks_for_is_kept(rig, tv, words, mode):
    tv.boot_with(words)
    tv.switch_on(FULL_HD_TV, console=HD)
    rig(before=tv.fit)
    assert tv.mode == tv.sound_is_for == mode


def test_a_tv_that_is_in_its_own_mode_is_left_in_it(rig, tv):
    tv.switch_on(FULL_HD_TV, console=FULL_HD_TV[1])
    rig(before=tv.fit)
    assert tv.take_steps() == ["speaker"]


def test_a_missing_tv_is_not_blamed_on_the_composite_output(rig, tv, capfd):
    game = rig(before=tv.fit)
    game.stop()
    said = capfd.readouterr().err
    assert "the TV is off" in said and "Composite" not in said
