"""What the game tells the log, and what it counts in the books."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from cabinet.frame.events import Report


class Ask(StrEnum):
    """What a prompt asks a seat for."""

    BET = "bet"
    INSURANCE = "insurance"
    ACTION = "action"


class Tally(StrEnum):
    ROUNDS = "rounds"
    BANKS_BROKEN = "banks_broken"


@dataclass(frozen=True)
class Prompt(Report):
    NAME = "prompt"
    seat: int
    ask: Ask
    cards: tuple[str, ...] = ()
    dealer: tuple[str, ...] = ()

    def details(self) -> dict[str, Any]:
        hand = {"cards": self.cards, "dealer": self.dealer} if self.cards else {}
        return {"seat": self.seat, "ask": self.ask, **hand}


@dataclass(frozen=True)
class RoundPlayed(Report):
    NAME = "round"
    record: dict[str, Any]

    def details(self) -> dict[str, Any]:
        return self.record
