"""Plays a recorded round through a whole machine, by its joysticks."""

from collections.abc import Callable
from random import Random
from typing import Any

from cabinet.blackjack.autoplay import Autoplayer
from cabinet.blackjack.game import SCHEMA, Blackjack
from cabinet.blackjack.rules.cards import spell
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.recorded import Recorded
from cabinet.blackjack.rules.round import OutOfCardsError, Round
from cabinet.blackjack.rules.rulesets import (
    BANK,
    HOUSE_OPTIONS,
    MAX_BET,
    MIN_BET,
    PRIVATE,
    STANDARD,
)
from cabinet.blackjack.rules.shoe import StackedShoe
from cabinet.blackjack.table.seat import Seat
from cabinet.frame.controls import SEATS, Control
from cabinet.machine.machine import Machine
from cabinet.settings.settings import SettingError

_FRAME_SECONDS = 0.1  # nobody is watching, so long frames get through the pauses sooner


class UnplayableError(Exception):
    """The round cannot be played as written."""


class Script:
    """A plan that makes the recorded bets and presses."""

    def __init__(self, recorded: Recorded) -> None:
        self._stakes = {stake.seat: stake for stake in recorded.stakes}

    def bet(self, seat: Seat) -> int:
        return self._stakes[seat.number].bet

    def action(self, round_: Round) -> Action:
        assert round_.turn
        player, hand = round_.turn
        to_come = self._stakes[player.seat].actions[len(player.actions) :]
        if to_come and to_come[0] in round_.choices:
            return to_come[0]
        fault = f"the rules refuse {to_come[0]}" if to_come else "an action is missing"
        raise UnplayableError(
            f"seat {player.seat}: {fault} on {' '.join(spell(hand.cards))};"
            f" allowed: {', '.join(round_.choices)}"
        )

    def insures(self, round_: Round, seat: int) -> bool:
        return self._stakes[seat].actions[:1] == (Action.INSURE,)


def seated_for(recorded: Recorded) -> Autoplayer:
    """Returns a machine at the bet prompt, with the round's rules, seats, chips and deck."""
    _check_stakes(recorded)
    for name in recorded.options:
        if name not in HOUSE_OPTIONS:
            raise UnplayableError(f"options may only be {', '.join(HOUSE_OPTIONS)}")
    try:
        settings = SCHEMA.settings_from({f"game.{name}": v for name, v in recorded.options.items()})
    except SettingError as error:
        raise UnplayableError(str(error).replace("game.", "option ", 1)) from None
    if not recorded.rules.has_house_options and STANDARD.with_options(recorded.options).options():
        raise UnplayableError(f"the {recorded.rules.name} rules have no house options")
    driver = Autoplayer(Machine(Blackjack, settings, Random(0)), _FRAME_SECONDS)
    table = driver.table
    if recorded.rules is PRIVATE:
        driver.press(Control.RIGHT_DIFFICULTY)
    table.in_force.standard_chosen = recorded.rules is STANDARD
    table.dealer.shoe = StackedShoe(recorded.cards)
    driver.sit(*(stake.seat for stake in recorded.stakes))
    for stake in recorded.stakes:
        table.seats[stake.seat].chips = table.seats[stake.seat].shown_chips = stake.chips
    return driver


def replay(
    recorded: Recorded, at_end: Callable[[Machine[Blackjack]], None] | None = None
) -> dict[str, Any]:
    """Plays the round and returns its result, with the seats in the order given."""
    driver = seated_for(recorded)
    try:
        record = driver.play_round(Script(recorded))
    except OutOfCardsError:
        raise UnplayableError(f"too few cards: it needs more than {len(recorded.cards)}") from None
    played = {seat["seat"]: len(seat["actions"]) for seat in record["seats"]}
    for stake in recorded.stakes:
        if left_over := stake.actions[played[stake.seat] :]:
            raise UnplayableError(f"seat {stake.seat}: actions left over, from {left_over[0]}")
    if at_end:
        driver.wait(1.0)
        at_end(driver.machine)
    seats = {seat["seat"]: seat for seat in record["result"]["seats"]}
    return {**record["result"], "seats": [seats[stake.seat] for stake in recorded.stakes]}


def _check_stakes(recorded: Recorded) -> None:
    numbers = [stake.seat for stake in recorded.stakes]
    if not numbers or len(set(numbers)) < len(numbers) or not set(numbers) <= set(SEATS):
        raise UnplayableError("seats must be some of 1, 2 and 3, each at most once")
    for seat, chips, bet, _ in recorded.stakes:
        if not 0 < chips < BANK:
            raise UnplayableError(f"seat {seat}: chips must be 1 to {BANK - 1}")
        if not MIN_BET <= bet <= min(MAX_BET, chips):
            raise UnplayableError(f"seat {seat}: the bet must be 1 to {min(MAX_BET, chips)}")
