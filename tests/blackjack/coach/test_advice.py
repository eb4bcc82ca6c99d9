"""The advice as shipped, against the exact odds. test_odds.py says where the figures are from."""

from dataclasses import replace
from random import Random

import pytest

from cabinet.blackjack.coach.advice import best_action, should_insure
from cabinet.blackjack.coach.chart import key_of
from cabinet.blackjack.coach.charts import CHARTS, FINGERPRINT
from cabinet.blackjack.coach.maker.charting import entries, offered_rules, turns
from cabinet.blackjack.coach.maker.fingerprint import fingerprint
from cabinet.blackjack.coach.maker.odds import CARDS, player_return
from cabinet.blackjack.rules.cards import DECK, parse_card
from cabinet.blackjack.rules.hand import Action, Hand, Outcome, choices
from cabinet.blackjack.rules.round import Player, Round, Step
from cabinet.blackjack.rules.rulesets import CASINO, MAX_BET, MIN_BET, PRIVATE, STANDARD

ONE_CARD = replace(STANDARD, split_aces_one_card=True)
SURRENDER = replace(STANDARD, surrender=True)
STALE = "the charts are stale: run `python -m cabinet.blackjack.coach.maker`"
ACE, SIX, TEN = 0, 5, 9


def without_splitting(rules, hand, up_card, allowed):
    return best_action(rules, hand, up_card, [a for a in allowed if a is not Action.SPLIT])


# The coach counts the card that a hand was split from, so its exact return is the one published
# for play that is optimised again after a split.
@pytest.mark.parametrize(
    "rules, advise, published, exactly",
    [
        (CASINO, best_action, -0.802278, -0.802278),
        (PRIVATE, best_action, -8.875515, -8.875515),
        (STANDARD, without_splitting, -0.333492, -0.333492),
        (ONE_CARD, best_action, 0.024274, 0.024791),
        (replace(ONE_CARD, double_after_split=True), best_action, 0.153120, 0.154063),
    ],
)
def test_the_advice_returns_the_published_figure(rules, advise, published, exactly):
    measured = player_return(rules, advise)
    assert measured == pytest.approx(published, abs=0.05)
    assert measured == pytest.approx(exactly, abs=5e-7)


def test_advice_meant_for_other_rules_misses_the_figure():
    assert player_return(PRIVATE, lambda _, *turn: best_action(STANDARD, *turn)) < -8.875515 - 0.05


def test_the_charts_are_of_todays_rules():
    assert set(CHARTS) == set(map(key_of, offered_rules())), STALE
    assert fingerprint(CHARTS) == FINGERPRINT, STALE


def test_a_chart_is_what_the_generator_writes_today():
    lines = "".join(CHARTS[key_of(PRIVATE)]).splitlines()
    shipped = {entry for line in lines for entry in ([line] if ":" in line else line.split())}
    assert shipped == entries(PRIVATE), STALE


def mistakes(rules, ups):
    """Yields each turn at which another action returns more, with chips to spare and without."""
    for hand, up_card, returns in turns(rules, ups):
        for bet in range(MIN_BET, MAX_BET + 1) if Action.SURRENDER in returns else [hand.bet]:
            held = replace(hand, bet=bet)
            worth = returns | {
                Action.SURRENDER: Hand(bet, outcome=Outcome.SURRENDER).winnings / bet
            }
            for allowed in {choices(rules, held, spare_chips) for spare_chips in (0, bet)}:
                advice = best_action(rules, held, up_card, allowed)
                if advice not in allowed or worth[advice] < max(map(worth.get, allowed)) - 1e-12:
                    yield held, up_card, allowed, advice


@pytest.mark.parametrize(
    "rules, ups",
    [
        (SURRENDER, [ACE, SIX, TEN]),
        (replace(SURRENDER, decks=2, split_aces_one_card=True), [ACE]),
        (replace(SURRENDER, decks=8, double_after_split=True), [TEN]),
    ],
)
def test_no_other_action_returns_more(rules, ups):
    assert next(mistakes(rules, ups), None) is None


def advice(rules, cards, up, bet=10, spare_chips=100, from_split=False):
    hand = Hand(bet, [parse_card(card) for card in cards.split()], from_split)
    return best_action(rules, hand, parse_card(up), choices(rules, hand, spare_chips))


def test_the_cards_count_and_not_just_their_total():
    assert advice(STANDARD, "K 2", "4") is Action.HIT
    assert advice(STANDARD, "8 4", "4") is Action.STAY


def test_private_goes_for_the_fourth_hit():
    assert advice(PRIVATE, "A 2 2 3 3", "6") is Action.HIT
    assert advice(CASINO, "A 2 2 3 3", "6") is Action.STAY


@pytest.mark.parametrize(
    "cards, up, with_chips, without",
    [("6 5", "6", "DBLE", "HIT"), ("A 7", "6", "DBLE", "STAY"), ("8 8", "6", "SPLIT", "STAY")],
)
def test_a_seat_short_of_chips_gets_the_best_of_the_rest(cards, up, with_chips, without):
    assert advice(STANDARD, cards, up) == with_chips
    assert advice(STANDARD, cards, up, spare_chips=9) == without


@pytest.mark.parametrize(
    "bet, expected", [(1, "HIT"), (2, "SURRENDER"), (3, "HIT"), (24, "SURRENDER"), (25, "HIT")]
)
def test_an_odd_bet_loses_more_by_a_surrender(bet, expected):
    assert advice(SURRENDER, "K 6", "Q", bet) == expected


def test_a_recorded_hand_that_no_deck_holds_is_played_by_its_total():
    assert advice(STANDARD, "2 2 2 2 2 2 2", "2") is Action.STAY


def test_two_cards_never_make_insurance_pay():
    for decks in range(1, 9):
        rules = replace(STANDARD, insurance=True, decks=decks)
        hands = [Hand(10, [first, second]) for first in CARDS for second in CARDS]
        assert not any(should_insure(rules, hand, CARDS[ACE]) for hand in hands)


def test_the_coach_plays_real_rounds_under_every_choice_of_rules():
    random, taken = Random(1), set()
    for rules in offered_rules():
        for _ in range(20):
            players = [Player(seat, random.choice((10, 20, 200)), 10) for seat in (1, 2, 3)]
            round_ = Round(rules, random.sample(DECK * rules.decks, len(DECK)), players)
            while round_.advance() is not Step.SETTLED:
                for seat in list(round_.offered_insurance):
                    hand = round_.player(seat).hands[0]
                    round_.insure(seat, takes_it=should_insure(rules, hand, round_.dealer[0]))
                if round_.choices:
                    round_.act(best_action(rules, round_.turn[1], round_.dealer[0], round_.choices))
            taken.update(action for player in players for action in player.actions)
    assert taken == set(Action) - {Action.INSURE}
