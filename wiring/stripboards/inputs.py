"""The main board: a strip for each input, with the parts that its circuit gives it."""

from collections.abc import Sequence
from itertools import pairwise

from cabinet.frame.controls import SEATS
from wiring.circuits.pi import PI
from wiring.circuits.switches import COIN_RETURN, COIN_SIGNAL, COMMON, SWITCH
from wiring.nets import Circuit
from wiring.stripboards.board import Board

# A block is a 3.3 V strip, a ground strip, two more to make room for the parts, and its lines.
_FIRST_LINE = 4
_FIRST_COLUMN, _COLUMNS_A_LINE = 3, 4
_SUPPLY_COLUMN, _GROUND_COLUMN, _SERIES_COLUMN, _CLAMP_COLUMN = 30, 32, 35, 43


def lay_out(circuit: Circuit) -> Board:
    ground = circuit.ends[COMMON]

    def lines_of(owner: str) -> list[str]:
        return [end for end, net in circuit.ends.items() if end.startswith(owner) and net != ground]

    blocks = {circuit.end_on(ground, f"Port {seat}"): lines_of(f"Port {seat}") for seat in SEATS}
    blocks[COMMON] = [COIN_SIGNAL, *lines_of(SWITCH)]
    board = Board(
        "The main board",
        strips=sum(_FIRST_LINE + len(lines) for lines in blocks.values()),
        columns=_CLAMP_COLUMN + 5,
        notes=(
            "Each Zener diode's band is at the bottom. The BAT85s' bands take turns, top first.",
            "The coin's two wires go to a coin switch's NO and COM tags, or to the pulse board.",
        ),
    )
    tops = [1]
    for return_wire, lines in blocks.items():
        board.from_left(tops[-1] + 1, return_wire)
        _block(board, circuit, tops[-1], lines)
        tops.append(tops[-1] + _FIRST_LINE + len(lines))
    tops.pop()

    for index, (upper, lower) in enumerate(pairwise(tops)):
        board.link(_SUPPLY_COLUMN + index % 2, upper, lower)
        board.link(_GROUND_COLUMN + index % 2, upper + 1, lower + 1)
    board.link(_SERIES_COLUMN, tops[-1] + 1, tops[-1] + 2)
    board.from_left(tops[-1] + 2, COIN_RETURN)
    board.from_right(1, _supply(circuit))
    board.from_right(2, circuit.end_on(ground, PI))
    return board


def _supply(circuit: Circuit) -> str:
    return next(end for end in circuit.ends if end.startswith(f"{PI}: 3.3 V"))


def _block(board: Board, circuit: Circuit, top: int, lines: Sequence[str]) -> None:
    rails = {circuit.ends[_supply(circuit)]: top, circuit.ends[COMMON]: top + 1}
    clamp_column = _CLAMP_COLUMN
    for index, line in enumerate(lines):
        strip, column = top + _FIRST_LINE + index, _FIRST_COLUMN + _COLUMNS_A_LINE * index
        board.from_left(strip, line)
        for part, net in circuit.across(circuit.ends[line]):
            if net in rails:
                board.place(part, (rails[net], column), (strip, column))
                column += 1
                continue
            board.in_line(part, strip, _SERIES_COLUMN)
            board.from_right(strip, circuit.end_on(net, PI))
            for clamp, rail in circuit.across(net):
                if rail in rails:
                    upward = (strip, clamp_column), (rails[rail], clamp_column)
                    # A clamp's band is toward the higher voltage.
                    board.place(clamp, *(upward if rails[rail] == top else upward[::-1]))
                    clamp_column += 1
