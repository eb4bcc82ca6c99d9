"""Says by sound how a round came out, whose turn it is, and that time is running out."""

import math
from collections import deque

from cabinet.blackjack.rules.cards import total
from cabinet.blackjack.rules.hand import Hand, Outcome
from cabinet.blackjack.rules.round import Player, Round
from cabinet.blackjack.sounds import Cue
from cabinet.frame.outbox import Outbox

TICKING_SECONDS = 5
_GAP = 0.45  # seconds from one sound to the next, so that they can be told apart


class Announcer:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._queue: deque[Cue] = deque()
        self._quiet_in = 0.0
        self._turn: Hand | None = None
        self._second: int | None = None

    def say(self, cue: Cue) -> None:
        """Plays the sound as soon as those before it are over."""
        if cue not in self._queue:
            self._queue.append(cue)

    def results(self, round_: Round, cheered: set[int]) -> None:
        """Says each kind of result once, from the left, but for seats that have had a fanfare."""
        if total(round_.dealer) > 21:
            self._quiet_in = _GAP  # the dealer's bust has its own tune
        for player in reversed(round_.players):
            if player.seat not in cheered and (cue := _result(player)):
                self.say(cue)

    def turn(self, hand: Hand) -> None:
        """Calls a player to a hand, once however many cards it takes."""
        if hand is not self._turn:
            self._turn = hand
            self._outbox.emit(Cue.TURN)

    def tick(self, elapsed: float, seconds_left: float) -> None:
        second = math.ceil(seconds_left) if 0 < seconds_left <= TICKING_SECONDS else None
        if second and second != self._second:
            self._outbox.emit(Cue.COUNTDOWN)
        self._second = second
        self._quiet_in = max(self._quiet_in - elapsed, 0.0)
        if self._queue and not self._quiet_in:
            self._quiet_in = _GAP
            self._outbox.emit(self._queue.popleft())


def _result(player: Player) -> Cue | None:
    """Returns the sound of what the seat has gained, unless its cards have already said so."""
    outcomes = {hand.outcome for hand in player.hands}
    if outcomes in ({Outcome.BJ}, {Outcome.BUST}):
        return None
    gain = player.chips_after - player.chips
    return Cue.WIN if gain > 0 else Cue.LOSS if gain < 0 else Cue.TIE
