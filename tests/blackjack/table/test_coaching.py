"""The coach at the table."""

import pytest

from cabinet.blackjack.autoplay import SensiblePlan
from cabinet.blackjack.table.scores.best_runs import OPEN_ENDED, Contest
from cabinet.frame.controls import Control as C
from tests.games import Plays, at_table, deal_next, follow_until, words


def asked(hand, dealer, draws="", **game):
    driver = at_table(1, **game)
    deal_next(driver.table, dealer, hand, draws=draws)
    follow_until(driver, Plays(), lambda: driver.table.dealer.asked_seat)
    driver.step()
    return driver


@pytest.mark.parametrize(
    "rules, hand, mark",
    [
        ("casino", "5 6", "*→"),
        ("casino", "8 8", "↓STAY*"),
        ("standard", "8 8", "←*"),
        ("standard", "2 3", "↑HIT*"),
    ],
)
def test_a_hint_marks_the_best_choice_beside_its_arrow_and_lights_nothing(rules, hand, mark):
    driver = asked(hand, "5 K", rules=rules, coach="hint")
    assert [text for text in words(driver) if "*" in text] == [mark]
    assert driver.table.dealer.lit == "STAY"


@pytest.mark.parametrize("coach", ["off", "grade"])
def test_nothing_is_given_away_beforehand(coach):
    assert words(asked("5 6", "5 K", coach=coach)) == words(asked("5 6", "5 K"))
    assert not any("*" in text or "COACH" in text for text in words(asked("5 6", "5 K")))


def test_neither_the_hole_card_nor_the_shoe_sways_it():
    hints = {
        asked("K 5", f"10 {hole}", draws=draws, coach="hint").table.seats[1].hint
        for hole in ("2", "6", "K")
        for draws in ("6 6 6", "K K K")
    }
    assert hints == {"HIT"}


def test_a_grade_comes_after_each_choice_and_adds_up_at_the_finish():
    driver = asked("5 6", "5 K", "K", coach="grade", hands=3)
    driver.tap(C.P1_FIRE)
    assert "BEST WAS DOUBLE" in words(driver)
    driver.play_round(Plays())
    for _ in range(2):
        deal_next(driver.table, "10 8", "K Q")
        driver.play_round(Plays())
        assert "WELL PLAYED" in words(driver)
    driver.wait(3)
    assert "BEST PLAY 2 OF 3: 66%" in words(driver)


def test_a_hinted_run_is_ranked_apart():
    driver = asked("K Q", "10 8", coach="hint")
    driver.table.seats[1].chips = driver.table.dealer.round.players[0].chips = 995
    driver.play_round(SensiblePlan())
    rankings = driver.table.seats.rankings
    assert rankings[Contest(hinted=True)] and not rankings[OPEN_ENDED]
