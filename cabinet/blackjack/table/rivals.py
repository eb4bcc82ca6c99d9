"""Who is playing against whom, who won, and how many matches each has won.

Matches that start at about the same time make a heat, which has one winner. A match is in one
heat only, and a seat has one match in it, so a rematch is never set against the match before.
Each of its seats lists all the others under `friends`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from cabinet.blackjack.table.seat import Seat

_GONE_SECONDS = 180.0  # with no match in play, after which the friends are taken to have left


class Rivals:
    def __init__(self, seats: Iterable[Seat]) -> None:
        self._seats = seats
        self.wins: Counter[int] = Counter()  # by seat
        self._last_played = 0.0

    def tick(self, now: float) -> None:
        if now - self._last_played >= _GONE_SECONDS:
            self.wins.clear()
        if any(seat.in_play and seat.hands for seat in self._seats):
            self._last_played = now

    def meet(self, in_round: Sequence[Seat]) -> None:
        """Puts each match that has no rival yet in the nearest heat that will have it."""
        for seat in in_round:
            hosts = [other for other in in_round if _may_join(seat, other)]
            if hosts:
                host = min(hosts, key=lambda other: abs(other.rounds - seat.rounds))
                for member in (host, *self._rivals_of(host)):
                    member.friends[seat.number] = None
                seat.friends = {**host.friends, host.number: None}
                del seat.friends[seat.number]

    def finish(self, seat: Seat) -> None:
        """Tells the seat's heat its score."""
        for other in self._rivals_of(seat):
            other.friends[seat.number] = seat.score
        self._count_win({**seat.friends, seat.number: seat.score})

    def leave(self, seat: Seat) -> None:
        """Takes an unfinished match out of its heat, which is then decided without it."""
        if seat.has_stack:
            for other in self._rivals_of(seat):
                del other.friends[seat.number]
            self._count_win(seat.friends)
            seat.friends = {}

    def drop_the_absent(self) -> None:
        """Lets no heat wait for a player who has walked off with hands still to play."""
        for seat in self._seats:
            is_holding_up = any(score is not None for score in seat.friends.values())
            if is_holding_up and seat.away and not seat.is_on_last_hand:
                self.leave(seat)

    def _rivals_of(self, seat: Seat) -> list[Seat]:
        """Returns the seats that are waiting for this one's score."""
        return [other for other in self._seats if other.friends.get(seat.number, 0) is None]

    def _count_win(self, heat: dict[int, int | None]) -> None:
        scores = {seat: score for seat, score in heat.items() if score is not None}
        if len(scores) < max(len(heat), 2):
            return
        # Whoever takes a seat that sat this one out starts from nothing.
        self.wins = Counter({seat: self.wins[seat] for seat in scores})
        best, second = sorted(scores.values(), reverse=True)[:2]
        if best > second:
            self.wins[max(scores, key=scores.__getitem__)] += 1


def _may_join(seat: Seat, host: Seat) -> bool:
    is_alike = host is not seat and host.hands == seat.hands > 0
    is_free = None not in seat.friends.values() and seat.friends.items() <= host.friends.items()
    is_near = 2 * abs(host.rounds - seat.rounds) <= seat.hands
    return is_alike and is_free and is_near and seat.number not in host.friends
