"""The second slot, the note acceptor and the card reader, whose pulses each have a worth."""

from typing import NamedTuple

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
    keys = settings.coins.pulse_keys_in_use(settings.values)
    return [each for each in PULSE_INPUTS if each.key in keys]
