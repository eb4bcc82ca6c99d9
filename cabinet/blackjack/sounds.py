"""The game's sounds, by name. Each look has its own tunes for them, and may leave some silent."""

from enum import auto

from cabinet.frame.sounds import Sound


class Cue(Sound):
    CHOICE = auto()
    CARD = auto()
    CHIP = auto()
    SHUFFLE = auto()
    TURN = auto()
    COUNTDOWN = auto()
    WIN = auto()
    LOSS = auto()
    TIE = auto()
    BLACK_JACK = auto()
    BUST = auto()
    BANK = auto()
    DOUBLE_WIN = auto()
    DEALER_BUST = auto()
    STREAK = auto()
    LAST_HAND = auto()
    FINISH = auto()
    ATTRACT = auto()
