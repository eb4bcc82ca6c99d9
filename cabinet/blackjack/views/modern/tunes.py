"""The modern look's sounds. Whatever tells a player something is above 250 Hz, for small speakers.

Every win rises and every loss falls. A tie stays level, a turn goes up and comes back, and a
countdown dips.
"""

from cabinet.blackjack.sounds import Cue
from cabinet.blackjack.views.cartridge import tunes as cartridge
from cabinet.frame.sounds import BEEPS, Beep, Note, Tune, Tunes

_PITCHES = {"C": 262, "D": 294, "E": 330, "F": 349, "G": 392, "A": 440, "B": 466}  # F major


def _melody(notes: str, frames: float) -> Tune:
    """Parses a tune: a small letter is an octave up, a dash adds a beat, and a dot is a rest."""
    tune: list[Note] = []
    for note in notes.split():
        hertz = _PITCHES.get(note[0].upper(), 0) * (2 if note[0].islower() else 1)
        tune += [(hertz, frames * len(note) - 0.5), (0, 0.5)]
    return tuple(tune)


def tunes(speed: int) -> Tunes:
    clicks = cartridge.tunes(speed)
    return {
        Cue.CHOICE: BEEPS[Beep.MOVE],
        **{cue: clicks[cue] for cue in (Cue.CARD, Cue.CHIP, Cue.SHUFFLE)},
        Cue.TURN: _melody("c a- c", 4),
        Cue.COUNTDOWN: _melody("b E b", 3),
        Cue.WIN: _melody("F A c f--", 4),
        Cue.LOSS: _melody("B- G- E--", 3.5),
        Cue.TIE: _melody("c- . c-", 4),
        Cue.BLACK_JACK: _melody("F c F c f- g a---", 3.5),
        Cue.BUST: _melody("d c B G E- D- C---", 3),
        Cue.BANK: _melody("F A c f- c f-- . G B d g- d g-- . A c f a-- g- a- f-----", 5),
        Cue.DOUBLE_WIN: _melody("c f- . c f a--", 4),
        Cue.DEALER_BUST: _melody("C D E F G . c-", 3),
        Cue.STREAK: _melody("F G A c d f g a-", 3),
        Cue.LAST_HAND: _melody("a f a f a f a-", 3),
        Cue.FINISH: _melody("c c c f-- e f a----", 6),
        Cue.ATTRACT: _melody("F- A c- A d- c A-- . G- A B- d c- E F---", 7),
    }
