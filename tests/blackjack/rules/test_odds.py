"""The figures are from possibly-wrong/blackjack 7.6, but for `private`, a separate calculation."""

from dataclasses import replace

import pytest

from cabinet.blackjack.coach.maker.odds import dealer_table, player_return
from cabinet.blackjack.rules.rulesets import CASINO, PRIVATE, STANDARD

ENDINGS = (17, 18, 19, 20, 21, "Black Jack", "bust")
STAYS = "14.582966 13.806318 13.482021 17.580648 7.362961 4.826546 28.358540"
HITS = "13.444132 13.969432 13.675654 17.778284 7.557450 4.826546 28.748502"


@pytest.mark.parametrize("rules, figures", [(STANDARD, STAYS), (PRIVATE, STAYS), (CASINO, HITS)])
def test_the_dealers_final_totals(rules, figures):
    table = dealer_table(rules)
    assert " ".join(f"{table[end]:.6f}" for end in ENDINGS) == figures


@pytest.mark.parametrize(
    "rules, figure", [(CASINO, "-0.802278"), (PRIVATE, "-8.875515"), (STANDARD, "-0.333492")]
)
def test_the_players_return_without_splitting(rules, figure):
    assert f"{player_return(replace(rules, splits=False)):.6f}" == figure
