"""Writes and reads a saved seat. Its keys are the stored format, whatever the code's names."""

from typing import Any

from cabinet.blackjack.rules.rulesets import BANK, MAX_BET, MIN_BET
from cabinet.blackjack.table.scores.best_runs import UNSIGNED, BestRuns
from cabinet.blackjack.table.scores.signing import Signing
from cabinet.blackjack.table.seat import Seat
from cabinet.frame.controls import SEATS
from cabinet.saved_form import Fields, require

# Far above any real figure, and low enough to be added to and drawn.
MOST = 10**12
LONGEST_TEXT = 200


def with_defaults(document: Any, **defaults: Any) -> Fields:
    return Fields(defaults | document if isinstance(document, dict) else document)


def seat_document(seat: Seat, rankings: BestRuns) -> dict[str, Any]:
    place = rankings.place(seat.contest, seat.run)
    signing = seat.signing if seat.signing and not seat.signing.finished else None
    document = {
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
    if seat.waiting:
        document["waited"] = int(seat.waited)
    return document


def read_seat(number: int, document: Any, rankings: BestRuns) -> Seat:
    saved = with_defaults(document, run=None, waited=None)
    seat = Seat(
        number,
        in_play=saved.flag("in_play"),
        chips=saved.whole("chips", high=MOST),
        shown_chips=saved.whole("chips"),
        bet=saved.whole("bet", MIN_BET, MAX_BET),
        placed=saved.flag("placed"),
        away=saved.flag("away"),
        paid=saved.flag("paid"),
        rounds=saved.whole("rounds", high=MOST),
        peak=saved.whole("peak", high=MOST),
        finished=saved.flag("finished"),
    )
    require(seat.has_stack if seat.in_play else not seat.placed, "seat")
    require(not seat.has_stack or seat.bet <= seat.chips < BANK, "stack")
    if not saved.is_null("waited"):
        require(seat.has_stack and not seat.in_play, "waiting stack")
        seat.waiting, seat.waited = True, saved.whole("waited", high=MOST)
    if not saved.is_null("run"):
        _read_run(seat, Fields(saved.get("run", dict)), rankings)
    return seat


def _read_run(seat: Seat, saved: Fields, rankings: BestRuns) -> None:
    seat.hands = saved.whole("hands", high=MOST)
    require(not (seat.hands and seat.has_stack) or seat.rounds < seat.hands, "match")
    seat.seconds, seat.streak = saved.whole("seconds", high=MOST), saved.whole("streak", high=MOST)
    seat.rules, seat.rules_changed = saved.get("rules", str), saved.flag("rules_changed")
    require(len(seat.rules) <= LONGEST_TEXT, "rules")
    seat.hinted, seat.graded = saved.flag("hinted"), saved.whole("graded", high=MOST)
    seat.graded_best = saved.whole("graded_best", high=seat.graded)
    friends = saved.get("friends", dict)
    scores = Fields(friends)
    seat.friends = {
        int(key): None if scores.is_null(key) else scores.whole(key, high=MOST) for key in friends
    }
    require(set(seat.friends) <= set(SEATS), "friends")
    runs = rankings[seat.contest]
    # The lists are restored apart, and may have been lost.
    if seat.finished and not saved.is_null("place") and saved.whole("place") < len(runs):
        seat.run = runs[saved.whole("place")]
        if not saved.is_null("signing"):
            seat.signing = Signing(seat.run, saved.whole("signing", high=len(UNSIGNED) - 1))
