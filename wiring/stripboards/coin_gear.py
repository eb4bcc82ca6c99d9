"""The two small boards that carry 12 V, which is kept off the main one."""

from cabinet.frame.outputs import Output
from wiring import parts as parts
from wiring.circuits import drivers, pi
from wiring.circuits.switches import COIN_RETURN, COIN_SIGNAL
from wiring.stripboards.board import Board, Hole

_PLUS, _ZERO = "Supply: +12 V", "Supply: 0 V"


def pulse_board() -> Board:
    board = Board(
        "The pulse board",
        strips=10,
        columns=16,
        notes=(
            "The Zener diode's band is at the top. The PC817's dot is at its top left.",
            "The two wires on the right go to the holes with the same names on the main board.",
        ),
    )
    # An empty strip between the two, so that stray solder does not short the supply.
    for strip, supply, acceptor in ((1, _PLUS, "Acceptor: +12 V"), (4, _ZERO, "Acceptor: GND")):
        board.from_left(strip, supply)
        board.from_left(strip + 1, acceptor)
        board.link(3, strip, strip + 1)
    board.place(parts.LED_LIMIT, (2, 5), (6, 5))
    board.place(parts.ZENER, (9, 7), (6, 7))
    board.place(parts.OPTOCOUPLER, (9, 10), (10, 10), (10, 13), (9, 13))
    board.cuts += [Hole(strip, column) for strip in (9, 10) for column in (11, 12)]
    board.from_left(10, "Acceptor: COIN")
    board.from_right(9, COIN_SIGNAL)
    board.from_right(10, COIN_RETURN)
    return board


def driver_board(pins: dict[str, int]) -> Board:
    board = Board(
        "The driver board",
        strips=17,
        columns=23,
        notes=(
            "Each diode's band is at the top. Each transistor's flat face is to the left.",
            "The cut to the left of each C keeps 12 V away from the Pi's wire.",
            "Check the order of C, B and E in your transistor's data sheet.",
        ),
    )
    for top, output in zip((1, 10), Output, strict=True):
        collector, base, emitter, ground = top + 3, top + 4, top + 5, top + 7
        board.from_left(base, pi.gpio_end(pins[output]))
        board.place(parts.PULL, (base, 3), (ground, 3))
        board.in_line(parts.BASE, base, 5)
        # Uncut, the collector's strip would carry 12 V along the side of the GPIO's.
        board.cuts.append(Hole(collector, 10))
        board.place(parts.TRANSISTOR, (collector, 14), (base, 14), (emitter, 14))
        board.place(parts.FLYBACK, (collector, 17), (top, 17))
        board.link(17, emitter, ground)
        low, high = drivers.coil_ends(output)
        board.from_right(top, high)
        board.from_right(collector, low)
    board.link(19, 1, 10)
    board.link(21, 8, 17)
    board.from_left(1, _PLUS)
    board.from_left(8, _ZERO)
    board.from_left(17, pi.rail_end(drivers.GROUND_PIN))
    return board
