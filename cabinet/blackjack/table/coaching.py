"""Gives the coach's advice as a hint before a choice, or as a grade after it."""

from cabinet.blackjack.coach.advice import best_action, should_insure
from cabinet.blackjack.rules.round import Round
from cabinet.blackjack.settings import Coach
from cabinet.blackjack.table.questions import Option
from cabinet.blackjack.table.seat import Choice, Grade, Seat


def best_choice(round_: Round, seat: int) -> Choice:
    """Returns the coach's choice for a seat that is being asked, from its hand and the up card."""
    up_card, player = round_.dealer[0], round_.player(seat)
    if round_.turn:
        return best_action(round_.rules, round_.turn[1], up_card, round_.choices)
    assert player
    return Option.YES if should_insure(round_.rules, player.hands[0], up_card) else Option.NO


def give_hint(coach: str, round_: Round, seat: Seat) -> None:
    if coach == Coach.HINT:
        seat.hint, seat.hinted = best_choice(round_, seat.number), True


def give_grade(coach: str, round_: Round, seat: Seat, chosen: Choice) -> None:
    if coach == Coach.GRADE:
        best = best_choice(round_, seat.number)
        seat.grade = Grade(best, chosen is best)
        seat.graded += 1
        seat.graded_best += chosen is best
