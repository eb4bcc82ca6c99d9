"""Which of ALSA's cards the sound goes to. They are told apart by name, as their order varies."""

import re
from pathlib import Path
from typing import NamedTuple

from cabinet.devices.video.direct_display import connected_screens

AUTO = "auto"
_JACK = "Headphones"
_HDMI_CARDS = {"HDMI-A-1": "vc4hdmi0", "HDMI-A-2": "vc4hdmi1"}


class SoundCard(NamedTuple):
    id: str
    is_usb: bool = False

    @property
    def name(self) -> str:
        """Its name in the settings and the menu."""
        return "jack" if self.id == _JACK else self.id.lower()

    @property
    def device(self) -> str:
        # Not hw:, which on HDMI takes no format that SDL offers.
        return f"sysdefault:CARD={self.id}"

    def __str__(self) -> str:
        hdmi = self.id.removeprefix("vc4hdmi")
        kind = f"HDMI {hdmi}".strip() if hdmi != self.id else "USB" if self.is_usb else ""
        return "the jack" if self.id == _JACK else f"{kind} ({self.name})" if kind else self.name


class SoundRoute(NamedTuple):
    cards: tuple[SoundCard | None, ...]  # to be tried in turn; None is the system's default
    missing: str = ""  # the card that the settings ask for, if it is not there


def cards_present(root: Path) -> list[SoundCard]:
    """Returns the cards that can play, which leaves out microphones."""
    try:
        listing = (root / "proc/asound/cards").read_text(errors="replace")
    except OSError:
        return []
    return [
        SoundCard(id_, driver.startswith("USB-Audio"))
        for number, id_, driver in re.findall(r"(?m)^ *(\d+) \[(\S+) *\]: (.*)", listing)
        if any((root / f"proc/asound/card{number}").glob("pcm*p"))
    ]


def route(
    wanted: str, cards: list[SoundCard], root: Path, *, default_is_chosen: bool
) -> SoundRoute:
    """Returns the cards to try. With `default_is_chosen`, ALSA's default comes before guesses."""
    named = [
        card
        for card in cards
        if wanted in (card.name, card.id.lower()) or (wanted == "usb" and card.is_usb)
    ]
    automatic = [] if default_is_chosen else _following_the_picture(cards, root)
    in_turn = dict.fromkeys([*named[:1], *automatic, None])
    return SoundRoute(tuple(in_turn), "" if named or wanted == AUTO else wanted)


def _following_the_picture(cards: list[SoundCard], root: Path) -> list[SoundCard]:
    hdmi = [card for card in cards if card.id.startswith("vc4hdmi")]
    screen = next(iter(connected_screens(root)), "")
    if screen not in _HDMI_CARDS:
        hdmi = []
    elif len(hdmi) > 1:
        hdmi = [card for card in hdmi if card.id == _HDMI_CARDS[screen]]
    # A monitor with no speakers, or a tube, has its sound some other way.
    others = [card for card in cards if not card.id.startswith("vc4hdmi")]
    is_a_pi = len(others) < len(cards)
    return [*hdmi, *sorted(others, key=lambda card: card.id == _JACK)] if is_a_pi else []
