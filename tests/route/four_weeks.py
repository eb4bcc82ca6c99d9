"""Four weeks of four cabinets with no battery, which are switched off every night.

In the last week the Laundry takes nothing, and the Harbour is mostly unplugged.
"""

from random import Random

from tests.coin_door import leave, set_clock, use_drive
from tests.rig import DOLLARS, Computer, pulses
from tests.visits import collect

COINS_A_NIGHT = {"Diner": 6, "Harbour": 9, "Laundry": 4, "Lion": 12}


def play(switch_on, *, sets_the_clock=False, nights_a_week=7):
    """Returns the coins in each cabinet's collections."""
    random, taken = Random(1), {name: [] for name in COINS_A_NIGHT}
    for week in range(4):
        for name, usual in COINS_A_NIGHT.items():
            taken[name].append(0)
            for _ in range(nights_a_week // (3 if (name, week) == ("Harbour", 3) else 1)):
                computer = Computer("2026-01-01T13:59", kept_by=None, serial=name)
                game = switch_on(name, f'{DOLLARS}[operator]\nname = "{name}"', computer=computer)
                coins = 0 if (name, week) == ("Laundry", 3) else usual + random.randint(-3, 3)
                game.clock.advance(random.randint(10, 13) * 3600)
                pulses(game, coins)
                taken[name][-1] += coins
            if sets_the_clock:
                set_clock(game, f"2031 05 {5 + 7 * week:02} 22 00")
            collect(
                game, counted=25 * taken[name][-1] - (50 if name == "Diner" and week > 1 else 0)
            )
            use_drive(game, "EXPORT THE BOOKS")
            leave(game)
    return taken
