"""The second slot, the note acceptor and the card reader, whose pulses each have a worth."""

from typing import NamedTuple

from cabinet.settings.kinds import NONE
from cabinet.settings.settings import Settings


class PulseInput(NamedTuple):
    control: str
    label: str
    device: str

    @property
    def key(self) -> str:
        return f"coins.units_per_{self.control}_pulse"


PULSE_INPUTS = (
    PulseInput("coin2", "A SLOT 2 PULSE IS WORTH", "the second coin slot"),
    PulseInput("note", "A NOTE PULSE IS WORTH", "the note acceptor"),
    PulseInput("card", "A CARD PULSE IS WORTH", "the card reader"),
)


def inputs_in_use(settings: Settings) -> list[PulseInput]:
    """Returns those that are wired, or that somebody has given a worth."""
    return [
        each
        for each in PULSE_INPUTS
        if _is_wired(settings, each.control) or settings.values[each.key] != 1
    ]


def _is_wired(settings: Settings, control: str) -> bool:
    values = settings.values.items()
    return any(value not in (NONE, ()) for key, value in values if key.endswith(f".{control}"))
