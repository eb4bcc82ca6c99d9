"""Square waves, made at start-up and played through pygame."""

import contextlib
import ctypes
import os
from array import array
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import pygame

from cabinet.devices import sdl
from cabinet.devices.audio import sound_cards
from cabinet.devices.audio.sound_cards import AUTO, SoundCard, SoundRoute
from cabinet.frame.inputs import Choices, Message, Notice
from cabinet.frame.sounds import Sound, Tune, Tunes
from cabinet.language.notices import NO_SOUND

RATE = 44100
_LOUDNESS = 9000
_SHOWN_SECONDS = 20.0


def synthesise(tune: Tune) -> bytes:
    """Returns the tune as signed 16-bit mono samples."""
    samples = array("h")
    for hertz, frames in tune:
        count = round(frames * RATE / 60)
        period = round(RATE / hertz) if hertz else 1
        level = _LOUDNESS if hertz else 0
        cycle = array("h", [level]) * (period // 2) + array("h", [-level]) * (period - period // 2)
        samples += (cycle * (count // period + 1))[:count]
    return samples.tobytes()


@contextlib.contextmanager
def _alsa_silenced() -> Iterator[None]:
    """Hides standard error, where ALSA prints a page of its own if there is no card."""
    with Path(os.devnull).open("wb") as nowhere:
        standard_error = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(standard_error, 2)
            os.close(standard_error)


@cache
def _alsa() -> Any:
    """Loads ALSA for good. SDL would unload it at each closing, and leak its configuration."""
    try:
        return ctypes.CDLL("libasound.so.2")
    except OSError:
        return None


class Speaker:
    def __init__(self, post: Callable[[Message], None], root: Path = Path("/")) -> None:
        self._post, self._root = post, root
        self._sounds: dict[Sound, tuple[pygame.mixer.Channel, pygame.mixer.Sound]] = {}
        self._volume = 0
        self._complaint: str | None = None
        set_ups = (root / "etc/asound.conf", Path(os.environ.get("HOME", "/"), ".asoundrc"))
        self._default_is_chosen = "AUDIODEV" in os.environ or any(map(os.path.exists, set_ups))
        self.cards: list[SoundCard] = []
        self.route = SoundRoute((None,))
        self.goes_to: SoundCard | None = None  # None is the system's default
        self.refusal = ""  # why its first choice would not open

    @property
    def works(self) -> bool:
        return bool(self._sounds)

    @property
    def is_on_first_choice(self) -> bool:
        return self.works and not self.refusal

    def reroute(self, wanted: str) -> bool:
        """Returns whether the sound now belongs somewhere else, and so needs opening again."""
        cards, before = sound_cards.cards_present(self._root), self.route
        if cards != self.cards:
            self.cards = cards
            self._post(Choices("sound.device", (AUTO, *(card.name for card in cards))))
        chosen = self._default_is_chosen
        self.route = sound_cards.route(wanted, cards, self._root, default_is_chosen=chosen)
        return self.route != before

    def open(self, tunes: Tunes) -> None:
        self.close()
        self.refusal = ""
        for card in self.route.cards:
            try:
                self._open_mixer(card)
            except (pygame.error, NotImplementedError) as error:
                self.refusal = self.refusal or str(error)
            else:
                self.goes_to = card
                self._load(tunes)
                break
        # Said once, and not again at each retry.
        if (complaint := self.complaint()) != self._complaint:
            self._complaint = complaint
            self._post(
                Notice("sound", complaint, 0.0 if self.works else _SHOWN_SECONDS, gist=NO_SOUND)
            )

    def complaint(self) -> str | None:
        instead = f"so the sound goes to {self.goes_to or 'the default card'}"
        if not self.works:
            return f"No sound: {self.refusal if self.cards else 'no sound card was found'}"
        if self.route.missing:
            return f"There is no sound card named {self.route.missing}, {instead}"
        return f"Sound will not open on {self.route.cards[0]}, {instead}" if self.refusal else None

    def _open_mixer(self, card: SoundCard | None) -> None:
        if alsa := _alsa():
            alsa.snd_config_update_free_global()  # so that it learns of cards that are new
        # SDL reads the variable at each opening.
        with sdl.variable("AUDIODEV", card and card.device), _alsa_silenced():
            pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)

    def _load(self, tunes: Tunes) -> None:
        # A channel for each, so that a run of blips cannot crowd out a tune.
        pygame.mixer.set_num_channels(len(tunes))
        self._sounds = {
            sound: (pygame.mixer.Channel(index), pygame.mixer.Sound(buffer=synthesise(tune)))
            for index, (sound, tune) in enumerate(tunes.items())
        }
        self.set_volume(self._volume)

    def set_volume(self, percent: int) -> None:
        self._volume = percent
        for _, samples in self._sounds.values():
            samples.set_volume(percent / 100)

    def play(self, sound: Sound) -> None:
        if sound in self._sounds and self._volume:
            channel, samples = self._sounds[sound]
            channel.play(samples)

    def close(self) -> None:
        if self._sounds:
            self._sounds = {}
            pygame.mixer.quit()
