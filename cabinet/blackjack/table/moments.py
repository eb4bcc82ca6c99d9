"""Spots and times the moments that get an animation, such as a bust. Play never waits for one."""

from dataclasses import dataclass
from enum import Enum, auto

from cabinet.blackjack.rules.cards import total
from cabinet.blackjack.rules.hand import Hand, Outcome
from cabinet.blackjack.rules.round import Player, Round, Step
from cabinet.blackjack.rules.rulesets import BANK
from cabinet.blackjack.sounds import Cue
from cabinet.blackjack.table.seat import Seat
from cabinet.blackjack.table.seats import LOOK_AT_THE_BANK, Seats
from cabinet.frame.outbox import Outbox

SHORTEST_STREAK = 3
_AFTER_THE_DEALER = 0.45  # seconds, so that two tunes do not start together


class MomentKind(Enum):
    CHIPS = auto()
    BLACK_JACK = auto()
    BUST = auto()
    DOUBLE_WIN = auto()
    STREAK = auto()
    DEALER_BUST = auto()
    DEALER_BLACK_JACK = auto()
    BANK = auto()
    FINISH = auto()


SECONDS = dict.fromkeys(MomentKind, 1.3) | {
    MomentKind.CHIPS: 0.6,
    MomentKind.BANK: LOOK_AT_THE_BANK,
}
# The sounds of a Black Jack and a bust are the dealer's to play.
_CUES = {
    MomentKind.DOUBLE_WIN: Cue.DOUBLE_WIN,
    MomentKind.STREAK: Cue.STREAK,
    MomentKind.DEALER_BUST: Cue.DEALER_BUST,
    MomentKind.BANK: Cue.BANK,
    MomentKind.FINISH: Cue.FINISH,
}
_FANFARES = (MomentKind.DOUBLE_WIN, MomentKind.STREAK, MomentKind.BANK)
_BY_OUTCOME = {Outcome.BJ: MomentKind.BLACK_JACK, Outcome.BUST: MomentKind.BUST}


@dataclass(eq=False)
class Moment:
    """One animation, from when it is due until it ends."""

    kind: MomentKind
    seat: int = 0  # 0 is the dealer
    hand: int = 0
    number: int = 0  # the chips won or lost, or the length of a streak
    wait: float = 0.0  # seconds until it begins
    age: float | None = None  # once it has


class Moments:
    def __init__(self, seats: Seats, outbox: Outbox) -> None:
        self._seats, self._outbox = seats, outbox
        self.all: list[Moment] = []
        self._decided: set[Hand] = set()
        self._chips: dict[int, int] = {}

    def clear(self) -> None:
        self.all, self._decided, self._chips = [], set(), {}

    def cheered(self) -> set[int]:
        """Returns the seats whose win has a fanfare of its own."""
        return {moment.seat for moment in self.all if moment.kind in _FANFARES}

    def is_bank_in_sight(self, round_: Round | None) -> bool:
        """Returns whether the bank's moment is on, or the dealer's next card could bring it."""
        if round_ and round_.hole_up and round_.step is not Step.SETTLED:
            return any(player.chips + 2 * player.staked >= BANK for player in round_.players)
        return any(moment.kind is MomentKind.BANK for moment in self.all)

    def watch(self, round_: Round) -> None:
        """Adds the moments of the round's latest step. Call it after the seats have been paid."""
        if round_.step is Step.CARD:
            return
        is_settled, wait = round_.step is Step.SETTLED, 0.0
        if round_.step is Step.DEALER_BLACK_JACK:
            self.all.append(Moment(MomentKind.DEALER_BLACK_JACK))
        elif is_settled and total(round_.dealer) > 21:
            self.all.append(Moment(MomentKind.DEALER_BUST))
            wait = _AFTER_THE_DEALER
        for player in round_.players:
            self._watch_hands(player, wait)
            if is_settled:
                self._watch_run(self._seats[player.seat], player, wait)

    def tick(self, elapsed: float) -> None:
        cues = set()
        for moment in tuple(self.all):
            if moment.age is None:
                moment.wait -= elapsed
                if moment.wait <= 0:
                    moment.age = 0.0
                    cues.add(_CUES.get(moment.kind))
                continue
            moment.age += elapsed
            if moment.age >= SECONDS[moment.kind]:
                self.all.remove(moment)
        for cue in _CUES.values():
            if cue in cues:
                self._outbox.emit(cue)

    def _watch_hands(self, player: Player, wait: float) -> None:
        if gain := player.chips_after - self._chips.get(player.seat, player.chips):
            self._chips[player.seat] = player.chips_after
            self.all.append(Moment(MomentKind.CHIPS, player.seat, number=gain))
        for index, hand in enumerate(player.hands):
            if hand.outcome and hand not in self._decided:
                self._decided.add(hand)
                if kind := _BY_OUTCOME.get(hand.outcome):
                    self.all.append(Moment(kind, player.seat, index))
                elif hand.doubled and hand.outcome is Outcome.WIN:
                    self.all.append(Moment(MomentKind.DOUBLE_WIN, player.seat, index, wait=wait))

    def _watch_run(self, seat: Seat, player: Player, wait: float) -> None:
        if seat.chips >= BANK:
            self.all = [each for each in self.all if each.kind is not MomentKind.DEALER_BUST]
            self.all.append(Moment(MomentKind.BANK, seat.number))
        elif seat.finished:
            if seat.hands and seat.chips:
                self.all.append(Moment(MomentKind.FINISH, seat.number, wait=seat.lingers))
        elif seat.streak >= SHORTEST_STREAK and player.chips_after > player.chips:
            ends = [
                each.wait + SECONDS[each.kind] - (each.age or 0.0)
                for each in self.all
                if each.seat == seat.number and each.kind is not MomentKind.CHIPS
            ]
            wait = max([wait, *ends])
            self.all.append(Moment(MomentKind.STREAK, seat.number, number=seat.streak, wait=wait))
