"""Where the sound goes, on card lists as Pis give them. SDL's dummy driver stands in for ALSA."""

import os
import shutil

import pygame
import pytest

from cabinet.commands.doctor.devices import check_sound
from cabinet.devices.audio.speaker import Speaker
from cabinet.frame.controls import Control as C
from tests.games import go_to_menu_item

DRIVERS = {
    "Headphones": "bcm2835_headpho - bcm2835 Headphones",
    "vc4hdmi": "vc4-hdmi - vc4-hdmi",
    "vc4hdmi0": "vc4-hdmi - vc4-hdmi-0",
    "vc4hdmi1": "vc4-hdmi - vc4-hdmi-1",
    "Device": "USB-Audio - USB Audio Device",
    "Mic": "USB-Audio - USB Microphone",
    "sndrpihifiberry": "RPi-simple - snd_rpi_hifiberry_dac",
    "Intel": "HDA-Intel - HDA Intel",
}
PI_4 = "Headphones vc4hdmi0 vc4hdmi1"


class Pi:
    def __init__(self, root, monkeypatch):
        self.root, self.opened, self.refuses = root, [], set()
        init = pygame.mixer.init

        def watched_init(*args, **more):
            card = os.environ.get("AUDIODEV", "default").removeprefix("sysdefault:CARD=")
            if card in self.refuses:
                raise pygame.error("ALSA: Couldn't open audio device: Unknown error 524")
            self.opened.append(card)
            init(*args, **more)

        monkeypatch.setattr(pygame.mixer, "init", watched_init)
        monkeypatch.setattr("cabinet.app.startup.Speaker", lambda post: Speaker(post, root))
        monkeypatch.setenv("HOME", str(root))
        monkeypatch.delenv("AUDIODEV", raising=False)

    def has(self, cards, screen):
        shutil.rmtree(self.root, ignore_errors=True)
        listing = ""
        for number, card in enumerate(cards.split()):
            listing += f"{number:2} [{card:15}]: {DRIVERS[card]}\n{'':22}{DRIVERS[card]}\n"
            (self.root / f"proc/asound/card{number}/pcm0{'c' if card == 'Mic' else 'p'}").mkdir(
                parents=True
            )
        (self.root / "proc/asound/cards").write_text(listing)
        for name in {"HDMI-A-1", "HDMI-A-2", screen}:
            (self.root / f"sys/class/drm/card1-{name}").mkdir(parents=True)
            status = "connected\n" if name == screen else "disconnected\n"
            (self.root / f"sys/class/drm/card1-{name}/status").write_text(status)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    return Pi(tmp_path / "root", monkeypatch)


@pytest.mark.parametrize(
    "cards, screen, card",
    [
        pytest.param("vc4hdmi", "HDMI-A-1", "vc4hdmi", id="Zero 2 W"),
        pytest.param("Device vc4hdmi", "HDMI-A-1", "vc4hdmi", id="Zero 2 W, USB card first"),
        pytest.param("Headphones vc4hdmi", "HDMI-A-1", "vc4hdmi", id="3"),
        pytest.param(PI_4, "HDMI-A-1", "vc4hdmi0", id="4, first port"),
        pytest.param(PI_4, "HDMI-A-2", "vc4hdmi1", id="4, second port"),
        pytest.param("vc4hdmi0 vc4hdmi1 Headphones", "HDMI-A-2", "vc4hdmi1", id="4, jack last"),
        pytest.param("vc4hdmi0 vc4hdmi1", "HDMI-A-1", "vc4hdmi0", id="5, first port"),
        pytest.param("vc4hdmi0 vc4hdmi1", "HDMI-A-2", "vc4hdmi1", id="5, second port"),
        pytest.param("Mic vc4hdmi Headphones", "Composite-1", "Headphones", id="3, a tube"),
        pytest.param("Intel", "HDMI-A-1", "default", id="not a Pi"),
    ],
)
def test_sound_follows_the_picture(pi, rig, cards, screen, card):
    pi.has(cards, screen)
    assert rig().machine.notices.for_operator() == [] and pi.opened == [card]


def test_it_follows_a_replug_to_the_other_port(pi, rig):
    pi.has(PI_4, "HDMI-A-1")
    game = rig()
    game.display.unplugged = True
    game.wait(2)
    pi.has(PI_4, "HDMI-A-2")
    game.display.unplugged = False
    game.wait(5)
    assert pi.opened == ["vc4hdmi0", "vc4hdmi1"]


@pytest.mark.parametrize(
    "name, card",
    [("Jack", "Headphones"), ("usb", "Device"), ("sndrpiHiFiBerry", "sndrpihifiberry")],
)
def test_a_setting_picks_a_card_by_name_and_doctor_says_so(pi, rig, name, card):
    pi.has(f"Mic sndrpihifiberry Device {PI_4}", "HDMI-A-1")
    rig(f'[sound]\ndevice = "{name}"').stop()
    (finding,) = check_sound(name.lower(), False, pi.root)
    assert pi.opened == [card, card] and name.lower() in finding.text.partition(".")[0].lower()


def test_the_menu_picks_a_card_which_is_waited_for_when_it_is_missing(pi, rig):
    pi.has("vc4hdmi Device", "HDMI-A-1")
    game = rig()
    game.tap(C.SERVICE)
    go_to_menu_item(game, "SOUND GOES TO")
    game.tap(C.P1_LEFT)
    pi.has("vc4hdmi", "HDMI-A-1")
    game = rig()
    assert "no sound card named device" in game.machine.notices.for_operator()[0]
    pi.has("Device vc4hdmi", "HDMI-A-1")
    game.wait(1.1)
    assert pi.opened == ["vc4hdmi", "Device", "vc4hdmi", "Device"]
    assert game.machine.notices.for_operator() == []


def test_hdmi_that_has_no_sound_yet_gives_way_to_the_jack_and_is_tried_again(pi, rig):
    pi.has(PI_4, "HDMI-A-1")
    pi.refuses = {"vc4hdmi0"}
    game = rig(hertz=30)
    assert "goes to the jack" in game.machine.notices.for_operator()[0]
    pi.refuses = set()
    game.wait(65)
    assert pi.opened == ["Headphones", "vc4hdmi0"]


def test_a_default_that_the_builder_has_chosen_stands(pi, rig):
    pi.has(PI_4, "HDMI-A-1")
    (pi.root / "etc").mkdir()
    (pi.root / "etc/asound.conf").touch()
    rig()
    assert pi.opened == ["default"]
