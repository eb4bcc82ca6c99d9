"""A cabinet with every pulse input, and customers who pay on several at once."""

from cabinet.frame.controls import Control as C
from tests.rig import DOLLARS

WORTHS = "units_per_coin2_pulse = 2\nunits_per_note_pulse = 4\nunits_per_card_pulse = 8\n"
PINS = "[pins]\ncoin2 = 0\nnote = 14\ncard = 15\n"
ALL_LINES = DOLLARS + WORTHS + PINS


def start_paying(game, **counts):
    """Sends each line its pulses, 50 ms closed and 100 open. Returns how long that takes."""
    for index, (line, count) in enumerate(counts.items()):
        pin = game.pin(C(line))
        for number in range(count):
            moment = game.clock.time + 0.01 + 0.013 * index + 0.15 * number
            game.clock.at(moment, pin.drive_low)
            game.clock.at(moment + 0.05, pin.drive_high)
    return 0.15 * max(counts.values())


def pay(game, **counts):
    game.wait(start_paying(game, **counts) + 0.8)
    return game
