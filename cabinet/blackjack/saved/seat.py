"""A seat as the store keeps it. These keys are the stored format, whatever the code's names."""

from typing import Any

from cabinet.blackjack.rules.rulesets import BANK, MAX_BET, MIN_BET
from cabinet.blackjack.table.best_runs import UNSIGNED, BestRuns
from cabinet.blackjack.table.seat import Seat
from cabinet.blackjack.table.signing import Signing
from cabinet.frame.controls import SEATS
from cabinet.saved_form import Fields, require


def with_defaults(document: Any, **defaults: Any) -> Fields:
    """For the keys that format 1 did not have."""
    return Fields(defaults | document if isinstance(document, dict) else document)


def seat_document(seat: Seat, rankings: BestRuns) -> dict[str, Any]:
    place = rankings.place(seat.contest, seat.run)
    signing = seat.signing if seat.signing and not seat.signing.finished else None
    return {
        "in_play": seat.in_play,
        "chips": seat.chips,
        "bet": seat.bet,
        "placed": seat.placed,
        "away": seat.away,
        "paid": seat.paid,
        "rounds": seat.rounds,
        "peak": seat.peak,
        "finished": seat.finished,
        "run": {
            "hands": seat.hands,
            "seconds": int(seat.seconds),
            "streak": seat.streak,
            "rules": seat.rules,
            "rules_changed": seat.rules_changed,
            "hinted": seat.hinted,
            "graded": seat.graded,
            "graded_best": seat.graded_best,
            "friends": {str(number): score for number, score in seat.friends.items()},
            "place": place,
            "signing": signing.cursor if signing and place is not None else None,
        },
    }


def read_seat(number: int, document: Any, rankings: BestRuns) -> Seat:
    saved = with_defaults(document, run=None)
    seat = Seat(
        number,
        in_play=saved.flag("in_play"),
        chips=saved.whole("chips"),
        shown_chips=saved.whole("chips"),
        bet=saved.whole("bet", MIN_BET, MAX_BET),
        placed=saved.flag("placed"),
        away=saved.flag("away"),
        paid=saved.flag("paid"),
        rounds=saved.whole("rounds"),
        peak=saved.whole("peak"),
        finished=saved.flag("finished"),
    )
    require(seat.bet <= seat.chips < BANK if seat.in_play else not seat.placed, "stack")
    if not saved.is_null("run"):
        _read_run(seat, Fields(saved.get("run", dict)), rankings)
    return seat


def _read_run(seat: Seat, saved: Fields, rankings: BestRuns) -> None:
    seat.hands = saved.whole("hands")
    require(not (seat.hands and seat.has_stack) or seat.rounds < seat.hands, "match")
    seat.seconds, seat.streak = saved.whole("seconds"), saved.whole("streak")
    seat.rules, seat.rules_changed = saved.get("rules", str), saved.flag("rules_changed")
    seat.hinted, seat.graded = saved.flag("hinted"), saved.whole("graded")
    seat.graded_best = saved.whole("graded_best", high=seat.graded)
    friends = saved.get("friends", dict)
    scores = Fields(friends)
    seat.friends = {int(key): None if scores.is_null(key) else scores.whole(key) for key in friends}
    require(set(seat.friends) <= set(SEATS), "friends")
    runs = rankings[seat.contest]
    # The lists are restored apart, and may have been lost.
    if seat.finished and not saved.is_null("place") and saved.whole("place") < len(runs):
        seat.run = runs[saved.whole("place")]
        if not saved.is_null("signing"):
            seat.signing = Signing(seat.run, saved.whole("signing", high=len(UNSIGNED) - 1))
