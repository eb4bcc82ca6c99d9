"""The demo that warms up the code leaves the real game alone."""

from hypothesis import given, settings

from cabinet.blackjack.stand_in import StandIn
from cabinet.frame.controls import Control
from tests.blackjack.test_any_presses import GAMES, SEEDS, mash
from tests.games import COIN_OP, machine

CONTROLS = [control for control in Control if control is not Control.SERVICE]


@settings(max_examples=10)
@given(GAMES, SEEDS)
def test_the_same_presses_and_coins_give_the_same_game_with_it_or_without(game, seed):
    plain, warmed = (machine(game | COIN_OP, seed, frame_seconds=0.25) for _ in range(2))
    assert list(warmed.machine.game.art())
    games = (mash(each, seed, CONTROLS, 300) for each in (plain, warmed))
    for events, warmed_events in zip(*games, strict=True):
        assert events == warmed_events
        warmed.machine.game.rehearse()
    assert plain.machine.save() == warmed.machine.save()


def test_it_plays_a_round_and_then_stands_still_and_gathers_nothing():
    demo = machine()
    stand_in = StandIn(demo)
    assert list(stand_in.play_a_round()) and demo.table.rounds
    before = demo.machine.now, demo.table.dealer.round.record()
    for _ in range(1000):
        stand_in.step()
    assert (demo.machine.now, demo.table.dealer.round.record()) == before and not demo.events
