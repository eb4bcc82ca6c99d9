"""The record stores a kind and its values, and words them when it is read."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.blackjack.game import Blackjack
from cabinet.blackjack.log_lines import GameLine
from cabinet.frame.log_lines import LineKind, LogLine
from cabinet.store import audit_log
from cabinet.store.salvage import reading
from tests.rig import DOLLARS, pulses

VALUES = st.lists(st.none() | st.booleans() | st.integers() | st.sampled_from(["", "USD", "x"]))


def test_a_coin_is_stored_as_figures_and_read_as_a_sentence(rig):
    game = rig(DOLLARS)
    pulses(game, 2)
    line = audit_log.read(reading.read(game.state).contents)[-1].line
    assert line.stored() == ["payment", 50, 0, 0, 2, 0, "USD", 2, 0]
    assert Blackjack.in_words(line) == "0.50 USD in, bought 2. In hand: 2 credits"


def test_an_older_sentence_is_read_and_stored_again_as_it_was():
    line = LogLine.read("1 unit in")
    assert (Blackjack.in_words(line), line.stored()) == ("1 unit in", "1 unit in")


@given(st.sampled_from([*LineKind, *GameLine, "unknown"]), VALUES)
def test_no_values_make_the_wording_fail(kind, values):
    assert isinstance(Blackjack.in_words(LogLine.of(kind, *values)), str | None)


@pytest.mark.parametrize("stored", [None, 5, [], [5], ["payment", 1.5], ["fault", ["text"]]])
def test_what_is_no_line_is_refused(stored):
    with pytest.raises((TypeError, ValueError)):
        LogLine.read(stored)


@pytest.mark.parametrize("stored", [["refunded", "USD", "5"], ["refunded", "USD"], ["unknown"]])
def test_a_line_with_the_wrong_values_has_no_words(stored):
    assert Blackjack.in_words(LogLine.read(stored)) is None
