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
        strips=16,
        columns=26,
        notes=(
            "Each diode's band is at the bottom. The PC817's dot is at its top left.",
            "The 78L05's flat face is to the left: O is its output, G its ground and I its input.",
            "The two wires on the right go to the holes with the same names on the main board.",
        ),
    )
    # An empty strip between the two, so that stray solder does not short the supply.
    for strip, supply, acceptor in ((1, _PLUS, "Acceptor: +12 V"), (4, _ZERO, "Acceptor: GND")):
        board.from_left(strip, supply)
        board.from_left(strip + 1, acceptor)
        board.link(3, strip, strip + 1)
    board.place(parts.DIODE, (2, 5), (9, 5))
    board.link(7, 5, 8)
    board.place(parts.DECOUPLING, (5, 9), (9, 9))
    board.place(parts.REGULATOR, (7, 13), (8, 13), (9, 13))
    board.place(parts.BYPASS, (4, 16), (7, 16))
    board.place(parts.LED_LIMIT, (7, 18), (12, 18))
    board.place(parts.OPTOCOUPLER, (12, 21), (13, 21), (13, 24), (12, 24))
    board.cuts += [Hole(strip, column) for strip in (12, 13) for column in (22, 23)]
    board.place(parts.DIODE, (13, 7), (16, 7))
    board.place(parts.FILTER, (8, 3), (16, 3))
    board.from_left(16, "Acceptor: COIN")
    board.from_right(12, COIN_SIGNAL)
    board.from_right(13, COIN_RETURN)
    return board


def driver_board(pins: dict[str, int]) -> Board:
    board = Board(
        "The driver board",
        strips=20,
        columns=26,
        notes=(
            "The 1N5819's band is at the bottom, and each 1N4004's is at the top.",
            "Each transistor's printed face is to the left. Bend its S leg out by one strip.",
            "The cut to the left of each D keeps 12 V away from the Pi's wire.",
        ),
    )
    board.place(parts.SUPPLY_DIODE, (1, 3), (4, 3))
    for top, output in zip((4, 13), Output, strict=True):
        fused, gate, drain, ground = top + 2, top + 4, top + 5, top + 7
        board.from_left(gate, pi.gpio_end(pins[output]))
        board.place(parts.PULL, (gate, 3), (ground, 3))
        board.in_line(parts.GATE, gate, 5)
        # Uncut, the drain's strip would carry 12 V along the side of the GPIO's.
        board.cuts.append(Hole(drain, 10))
        board.place(parts.TRANSISTOR, (gate, 14), (drain, 14), (ground, 14))
        board.place(parts.FUSE, (top, 18), (fused, 18))
        board.place(parts.DIODE, (drain, 20), (fused, 20))
        low, high = drivers.coil_ends(output)
        board.from_right(fused, high)
        board.from_right(drain, low)
    board.link(22, 4, 13)
    board.link(24, 11, 20)
    board.from_left(1, _PLUS)
    board.from_left(11, _ZERO)
    board.from_left(20, pi.rail_end(drivers.GROUND_PIN))
    return board
