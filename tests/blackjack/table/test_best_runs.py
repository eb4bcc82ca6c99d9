"""How runs are ranked, and that a saved run stays in its own contest."""

import pytest

from cabinet.blackjack.saved.seat import read_seat, seat_document
from cabinet.blackjack.table.scores.best_runs import OPEN_ENDED, BestRuns, Contest, Run
from cabinet.blackjack.table.seat import Seat


def ranked(contest):
    best = BestRuns()
    for chips, rounds in ((900, 3), (1040, 19), (1000, 12)):
        best.enter(contest, Run(chips, rounds))
    return [run.chips for run in best[contest]]


def test_matches_are_ranked_by_score_even_if_they_break_the_bank():
    assert ranked(Contest(20, "casino")) == [1040, 1000, 900]


def test_open_ended_runs_that_break_the_bank_are_ranked_by_speed():
    assert ranked(OPEN_ENDED) == [1000, 1040, 900]


@pytest.mark.parametrize("hinted", [True, False])
def test_a_saved_run_remembers_whether_it_was_hinted(hinted):
    seat = Seat(1, hands=20, rules="casino", hinted=hinted)
    restored = read_seat(1, seat_document(seat, BestRuns()), BestRuns())
    assert restored.contest == Contest(20, "casino", hinted)
