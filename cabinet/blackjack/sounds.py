"""The game's sounds. Those that the cartridge has are at its pitches."""

from enum import auto

from cabinet.frame.sounds import Note, Sound, Tune, Tunes


class Cue(Sound):
    CARD = auto()
    CHIP = auto()
    BLACK_JACK = auto()
    BUST = auto()
    SHUFFLE = auto()
    BANK = auto()
    DOUBLE_WIN = auto()
    DEALER_BUST = auto()
    STREAK = auto()
    LAST_HAND = auto()
    FINISH = auto()
    ATTRACT = auto()


_PITCHES = {"C": 262, "D": 294, "E": 330, "F": 349, "G": 392, "A": 440, "B": 466}  # F major


def _melody(notes: str, frames: float) -> Tune:
    """Parses a tune: a small letter is an octave up, a dash adds a beat, and a dot is a rest."""
    tune: list[Note] = []
    for note in notes.split():
        hertz = _PITCHES.get(note[0].upper(), 0) * (2 if note[0].islower() else 1)
        tune += [(hertz, frames * len(note) - 0.5), (0, 0.5)]
    return tuple(tune)


def tunes(speed: int) -> Tunes:
    def paced(*notes: Note) -> Tune:
        """Scales a tune to the pace, so that it lasts as long as the pause that it fills."""
        return tuple((hertz, frames / speed) for hertz, frames in notes)

    return {
        Cue.CARD: ((63, 1),),
        Cue.CHIP: ((981, 0.6),),
        Cue.BLACK_JACK: paced(*(((349, 523)[n % 2], min(16, 108 - 16 * n)) for n in range(7))),
        Cue.BUST: paced((84, 77), (21, 31)),
        Cue.SHUFFLE: paced(*(note for n in range(15) for note in ((46 + n * 81 / 14, 2), (0, 2)))),
        Cue.BANK: _melody("F A c f- c f-- . G B d g- d g-- . A c f a-- g- a- f-----", 5),
        Cue.DOUBLE_WIN: _melody("c f- . c f a--", 4),
        Cue.DEALER_BUST: _melody("c B A G F . f-", 3),
        Cue.STREAK: _melody("F G A c d f g a-", 3),
        Cue.LAST_HAND: _melody("a- . a- . a--", 3),
        Cue.FINISH: _melody("c c c f-- e f a----", 6),
        Cue.ATTRACT: _melody("F- A c- A d- c A-- . G- A B- d c- E F---", 7),
    }
