"""Displays and sound as they come, and what systemd is told."""

import socket

import pygame
import pytest

from cabinet.blackjack.sounds import Cue
from cabinet.devices.sdl import VideoMode
from cabinet.devices.video import direct_display
from cabinet.devices.video.direct_display import DisplayFault
from cabinet.errors import CabinetError, Fault
from cabinet.frame.controls import Control
from tests.games import go_to_menu_item
from tests.rig import COIN_OP, credits, pulses


@pytest.fixture
def systemd(tmp_path, monkeypatch):
    """Gives what has been said on a real notify socket since it was last asked."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        monkeypatch.chdir(tmp_path)
        listener.bind("notify")
        listener.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", "notify")
        monkeypatch.setenv("WATCHDOG_USEC", "2000000")

        def heard():
            try:
                return listener.recv(4096).decode().split("\n") + heard()
            except BlockingIOError:
                return []

        yield heard


def test_only_the_frame_loop_feeds_the_watchdog(rig, systemd):
    game = rig()
    assert systemd().count("READY=1") == 1
    game.clock.advance(10)
    assert systemd() == []
    game.wait(2)
    assert systemd() == ["WATCHDOG=1"] * 4


def test_a_tv_that_comes_on_late_is_waited_for(rig, systemd):
    def no_tv(game):
        game.display.open = lambda settings: DisplayFault(Fault("the TV is off"), will_pass=True)

    game = rig(COIN_OP + "lockout = true", before=no_tv)
    pulses(game, 1)
    said = systemd()
    assert "READY=1" not in said and "STATUS=Waiting for a display: the TV is off" in said
    assert any(line.startswith("EXTEND_TIMEOUT_USEC") for line in said)
    assert "WATCHDOG=1" not in said
    assert (game.logged("ready"), credits(game), game.pin("lockout").state) == ([], 1, False)
    del game.display.open
    game.wait(1.1)
    assert "READY=1" in systemd() and game.logged("ready") and game.pin("lockout").state


def test_a_tv_switched_off_and_on_during_play(rig):
    game = rig("[timeouts]\ntable = 10")
    game.sit()
    game.tap("p1.fire")
    game.wait(2)
    painter, game.display.unplugged = game.display.painter, True
    game.wait(30)
    game.display.unplugged = False
    game.wait(1.1)
    assert game.display.painter not in (None, painter) and not game.logged("round")
    assert game.play_round()


def test_a_display_that_can_never_work_is_an_error(rig):
    with pytest.raises(CabinetError, match="no picture: wrong build"):
        rig(
            before=lambda game: setattr(
                game.display, "open", lambda _: DisplayFault(Fault("wrong build"))
            )
        )


def test_sdls_one_complaint_is_told_apart(tmp_path, monkeypatch):
    assert "python3-pygame" in direct_display.diagnose(["x11"], tmp_path).fault.remedy
    assert direct_display.diagnose(["kmsdrm"], tmp_path).will_pass
    (tmp_path / "dev/dri").mkdir(parents=True)
    (tmp_path / "dev/dri/card1").touch()
    for name, status in (("HDMI-A-1", "disconnected"), ("Writeback-1", "unknown")):
        (tmp_path / f"sys/class/drm/card1-{name}").mkdir(parents=True)
        (tmp_path / f"sys/class/drm/card1-{name}/status").write_text(status + "\n")
    fault, will_pass = direct_display.diagnose(["kmsdrm"], tmp_path)
    assert "the TV is off" in fault.text and "video=HDMI-A-1:D " in fault.remedy and will_pass
    (tmp_path / "sys/class/drm/card1-Composite-1").mkdir()
    (tmp_path / "sys/class/drm/card1-Composite-1/status").write_text("unknown\n")
    assert direct_display.diagnose(["kmsdrm"], tmp_path).fault == fault
    (tmp_path / "sys/class/drm/card1-HDMI-A-1/status").unlink()
    remedy = direct_display.diagnose(["kmsdrm"], tmp_path).fault.remedy
    assert "video=Composite-1:720x480@60ie" in remedy and "HDMI" not in remedy
    (tmp_path / "sys/class/drm/card1-HDMI-A-1/status").write_text("connected\n")
    assert direct_display.diagnose(["kmsdrm"], tmp_path) is None
    monkeypatch.setattr("os.access", lambda *_: False)
    assert "video" in direct_display.diagnose(["kmsdrm"], tmp_path).fault.remedy


def test_a_4k_tv_at_30_hz_gets_a_60_hz_mode():
    full_hd = VideoMode(1920, 1080, 60)
    offered = [
        VideoMode(3840, 2160, 30),
        VideoMode(1920, 1200, 60),
        VideoMode(1920, 1080, 30),
        full_hd,
    ]
    assert direct_display.better_mode(offered[0], [*offered, VideoMode(1280, 720, 60)]) == full_hd
    assert direct_display.better_mode(VideoMode(720, 576, 50), offered) is None
    assert direct_display.better_mode(offered[0], offered[:1]) is None


def test_with_no_sound_device_the_game_says_why_and_plays_on(rig, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    game = rig()
    assert game.notices().startswith("No sound: ")
    game.sit()
    assert game.play_round()


def test_sound_that_comes_late_is_taken_up(rig, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    game = rig(hertz=30)
    game.wait(35)
    assert game.notices() == "" and not game.parts.speaker.works
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    game.wait(30)
    assert game.parts.speaker.works and game.machine.notices.for_operator() == []


@pytest.mark.parametrize("volume", [0, 50])
def test_sounds_are_played_at_the_volume_set(rig, volume):
    game = rig(f"[sound]\nvolume = {volume}")
    game.parts.speaker.play(Cue.BANK)
    sound = pygame.mixer.Channel(list(game.machine.tunes()).index(Cue.BANK)).get_sound()
    assert (sound.get_volume() if sound else 0) == volume / 100


def test_a_new_look_brings_its_sounds_at_once(rig):
    game = rig()
    game.tap(Control.SERVICE)
    go_to_menu_item(game, "LOOK AND PACE")
    game.tap(Control.P1_RIGHT)
    game.parts.speaker.play(Cue.WIN)  # which the cartridge does not have
    game.parts.speaker.play(Cue.BUST)
    sound = pygame.mixer.Channel(list(game.machine.tunes()).index(Cue.BUST)).get_sound()
    assert sound.get_length() == pytest.approx(108 / 60, abs=0.01)
