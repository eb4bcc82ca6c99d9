"""The cartridge's sounds, at its pitches and lengths."""

from cabinet.blackjack.sounds import Cue
from cabinet.frame.sounds import Note, Tune, Tunes

_BLIP = 981  # hertz


def tunes(speed: int) -> Tunes:
    def paced(*notes: Note) -> Tune:
        """Scales a tune to the pace, so that it lasts as long as the pause that it fills."""
        return tuple((hertz, frames / speed) for hertz, frames in notes)

    def warble(frames: int) -> Tune:
        return tuple(((349, 523)[n // 16 % 2], min(16, frames - n)) for n in range(0, frames, 16))

    return {
        Cue.CARD: ((63, 1),),
        Cue.CHIP: ((_BLIP, 0.6),),
        Cue.SHUFFLE: paced(*(note for n in range(15) for note in ((46 + n * 81 / 14, 2), (0, 2)))),
        Cue.BLACK_JACK: paced(*warble(108)),
        Cue.BUST: paced((84, 77), (21, 31)),
        # The cartridge has none of these, so they are made of its own notes.
        Cue.COUNTDOWN: ((_BLIP, 3), (0, 3), (_BLIP, 3)),
        Cue.FINISH: warble(64),
        Cue.BANK: warble(192),
        Cue.ATTRACT: warble(108),
    }
