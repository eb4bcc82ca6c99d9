"""One sheet of a KiCad schematic. A place is x + yj in tenths of an inch, with y running down."""

import uuid
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from wiring.pcb import circuit as nets
from wiring.pcb.circuit import Circuit
from wiring.pcb.files import NAME, REVISION, TITLE
from wiring.pcb.schematic.symbols import Symbols, pins_of
from wiring.pcb.sexpr import child, children, numbers, parse, written

RIGHT, UP, LEFT, DOWN = 1 + 0j, -1j, -1 + 0j, 1j
ROOT = "Header"

_STEP = 2.54
_ANGLES = {RIGHT: 0, UP: 90, LEFT: 180, DOWN: 270}
_HEADINGS = {angle: heading for heading, angle in _ANGLES.items()}
# Each rail's symbol, and the way that it points.
_RAILS = {
    nets.SUPPLY: ("power:+3V3", UP),
    nets.GROUND: ("power:GND", DOWN),
    nets.TWELVE: ("power:+12V", UP),
    nets.FIVE: ("power:+5VA", UP),
    nets.ZERO: ("power:GNDPWR", DOWN),
}


def file_of(sheet: str) -> str:
    return f"{NAME if sheet == ROOT else sheet.lower().replace(' ', '-')}.kicad_sch"


def _identity(name: str) -> uuid.UUID:
    """Returns the same identity each time, so that an unchanged sheet is an unchanged file."""
    return uuid.uuid5(uuid.NAMESPACE_OID, f"{NAME} {name}")


def _mm(at: complex) -> str:
    return f"{round(at.real * _STEP, 3):g} {round(at.imag * _STEP, 3):g}"


def _font(size: float = 1.27, more: str = "") -> str:
    return f"(effects (font (size {size} {size})) {more})"


class Sheet:
    """A pin that no wire reaches gets its rail's symbol, its net's label or a no-connect mark."""

    def __init__(self, name: str, circuit: Circuit, symbols: Symbols, paper: str = "A4") -> None:
        self.name, self.circuit = name, circuit
        self._symbols, self._paper = symbols, paper
        self._path = f"/{_identity(ROOT)}" + ("" if name == ROOT else f"/{_identity(name)}")
        self._items: list[str] = []
        self._used: set[str] = set()
        self._wires: list[tuple[complex, complex]] = []
        self._pins: list[tuple[complex, complex, str | None]] = []  # place, way out and net
        self._marks = 0

    def place(
        self, name: str, at: complex, turn: complex = RIGHT, mirrored: bool = False, unit: int = 1
    ) -> dict[int, complex]:
        """Places a component, and returns where its pins are."""
        component = self.circuit[name]
        kind = component.kind
        pins = self._pins_of(kind.symbol, unit, turn, mirrored)
        self._pins += {
            at + offset: (at + offset, way, component.nets.get(pin))
            for pin, (offset, way) in pins.items()
        }.values()
        first, second = _captions(list(pins.values()), len(kind.value))
        fields = {
            "Reference": (component.reference, at + first),
            "Value": (kind.value, at + second),
            "Footprint": (kind.footprint, None),
            "Maker": (kind.maker, None),
            "MPN": (kind.number, None),
        }
        options = f"{'(mirror y)' if mirrored else ''} (in_bom {'yes' if kind.number else 'no'})"
        self._symbol(kind.symbol, at, turn, fields, unit, options)
        return {pin: at + offset for pin, (offset, _) in pins.items()}

    def lay(self, name: str, start: complex, heading: complex, pin: int = 1) -> complex:
        """Lays a part with two pins, one of which is at the start. Returns its other end."""
        offset, way = self._pins_of(self.circuit[name].kind.symbol, 1, RIGHT, False)[pin]
        turn = heading / -way
        return self.place(name, start - offset * turn, turn)[3 - pin]

    def wire(self, *points: complex) -> None:
        self._wires += [(start, end) for start, end in pairwise(points) if start != end]

    def fan(self, pins: Sequence[complex], ends: Sequence[complex], way: complex) -> None:
        """Wires a column of pins to a taller column of ends, with no two wires crossing."""
        for index, (pin, end) in enumerate(zip(pins, ends, strict=True)):
            turns_after = index if end.imag < pin.imag else len(pins) - 1 - index
            bend = pin + way * (5 + turns_after)
            self.wire(pin, bend, complex(bend.real, end.imag), end)

    def mark(self, at: complex, way: complex, net: str) -> None:
        """Puts a rail's symbol or a net's label at a place."""
        if net in _RAILS:
            symbol, points = _RAILS[net]
            reach = 1.6 if way.imag else 1.3 + len(net) / 4
            self._power(symbol, at, way / points, net, at + way * reach)
            return
        sheets = {each.sheet for each in self.circuit.values() if net in each.nets.values()}
        side = "left" if way in (RIGHT, UP) else "right"
        place = f"(at {_mm(at)} {_ANGLES[way]})"
        if len(sheets) > 1:
            font = _font(more=f"(justify {side})")
            self._add(f'global_label "{net}" (shape passive) {place} {font}')
        else:
            self._add(f'label "{net}" {place} {_font(more=f"(justify {side} bottom)")}')

    def flag(self, at: complex) -> None:
        """Tells KiCad's checks that power comes in here."""
        self._power("power:PWR_FLAG", at, RIGHT, "PWR_FLAG", None)
        self._pins.append((at, DOWN, None))

    def text(self, at: complex, *lines: str, size: float = 1.27) -> None:
        words = r"\n".join(lines)
        self._add(f'text "{words}" (at {_mm(at)} 0) {_font(size, "(justify left top)")}')

    def block(self, corner: complex, far_corner: complex, title: str, *notes: str) -> None:
        outline = "(stroke (width 0) (type dash)) (fill (type none))"
        self._add(f"rectangle (start {_mm(corner)}) (end {_mm(far_corner)}) {outline}")
        self.text(corner + 0.6 + 0.5j, title, size=2)
        if notes:
            self.text(corner + 0.6 + 1.8j, *notes)

    def subsheet(self, name: str, at: complex, page: int) -> None:
        font = _font(more="(justify left)")
        self._add(
            f"""sheet (at {_mm(at)}) (size {_mm(40 + 3j)})
            (property "Sheetname" "{name}" (at {_mm(at - 0.5j)} 0) {font})
            (property "Sheetfile" "{file_of(name)}" (at {_mm(at + 3.5j)} 0) {font})
            (instances (project "{NAME}" (path "{self._path}" (page "{page}"))))""",
            name,
        )

    def finish(self) -> str:
        """Marks the loose pins, dots the junctions, and returns the file's text."""
        self._mark_loose_pins()
        meeting = Counter(at for at, _, _ in self._pins)
        points = {*meeting, *(point for wire in self._wires for point in wire)}
        for start, end in self._wires:
            on_it = [point for point in points if _lies_on(point, start, end)]
            on_it.sort(key=lambda point: (point.real, point.imag))
            for one, other in pairwise(on_it):
                self._add(f"wire (pts (xy {_mm(one)}) (xy {_mm(other)}))")
                meeting.update((one, other))
        for at, count in meeting.items():
            if count > 2:
                self._add(f"junction (at {_mm(at)})")
        if self.name == ROOT:
            self._items.append('(sheet_instances (path "/" (page "1")))')
        root = parse(
            f"""(kicad_sch (version 20250114) (generator "wiring")
            (uuid "{_identity(file_of(self.name) if self.name != ROOT else ROOT)}")
            (paper "{self._paper}") (title_block (title "{TITLE}: {self.name}") (rev "{REVISION}"))
            (lib_symbols) {" ".join(self._items)})"""
        )
        child(root, "lib_symbols").extend(map(self._symbols, sorted(self._used)))
        return written(root) + "\n"

    def _mark_loose_pins(self) -> None:
        meeting = Counter(at for at, _, _ in self._pins)
        for at, way, net in self._pins:
            if meeting[at] > 1 or any(_lies_on(at, *wire) for wire in self._wires):
                continue
            if net is None:
                self._add(f"no_connect (at {_mm(at)})")
            else:
                self.mark(at, way, net)

    def _pins_of(
        self, symbol: str, unit: int, turn: complex, mirrored: bool
    ) -> dict[int, tuple[complex, complex]]:
        """Returns each pin's place from the symbol's middle, and the way out from it."""

        def moved(point: complex) -> complex:
            return -(point * turn).conjugate() if mirrored else point * turn

        found = {}
        for pin in pins_of(self._symbols(symbol), unit):
            if pin[1] != "no_connect":
                x, y, angle = numbers(pin, "at")
                offset = complex(round(x / _STEP, 2), round(-y / _STEP, 2))
                found[int(child(pin, "number")[1])] = moved(offset), moved(-_HEADINGS[int(angle)])
        return found

    def _power(
        self, symbol: str, at: complex, turn: complex, value: str, caption: complex | None
    ) -> None:
        self._marks += 1
        sheets = list(dict.fromkeys(each.sheet for each in self.circuit.values()))
        reference = f"#PWR{sheets.index(self.name) + 1}{self._marks:03}"
        self._symbol(symbol, at, turn, {"Reference": (reference, None), "Value": (value, caption)})

    def _symbol(
        self,
        symbol: str,
        at: complex,
        turn: complex,
        fields: dict[str, tuple[str, complex | None]],
        unit: int = 1,
        options: str = "",
    ) -> None:
        self._used.add(symbol)
        reference = fields["Reference"][0]
        # A field turns with its symbol, so this turns it back.
        level = 90 if turn.imag else 0
        texts = " ".join(
            f'(property "{name}" "{words}" (at {_mm(at if place is None else place)} {level})'
            f" {_font(more='(hide yes)' if place is None else '')})"
            for name, (words, place) in fields.items()
        )
        pins = " ".join(
            f'(pin "{number}" (uuid "{_identity(f"{reference} {unit} {number}")}"))'
            for each in children(self._symbols(symbol), "symbol")
            for number in (child(pin, "number")[1] for pin in children(each, "pin"))
        )
        self._add(
            f"""symbol (lib_id "{symbol}") (at {_mm(at)} {_ANGLES[turn]}) (unit {unit}) {options}
            (on_board yes) {texts} {pins} (instances (project "{NAME}"
            (path "{self._path}" (reference "{reference}") (unit {unit}))))""",
            f"{reference} {unit}",
        )

    def _add(self, item: str, name: str = "") -> None:
        self._items.append(f'({item} (uuid "{_identity(name or self.name + item)}"))')


def _lies_on(point: complex, start: complex, end: complex) -> bool:
    return abs(point - start) + abs(end - point) - abs(end - start) < 1e-9


def _captions(pins: list[tuple[complex, complex]], letters: int) -> tuple[complex, complex]:
    """Returns where a symbol's reference and value are clear of its wires."""
    ways = {way for _, way in pins}
    top = min((offset.imag for offset, _ in pins), default=0)
    aside = max(letters, 4) / 4
    if len(pins) == 2 and ways == {LEFT, RIGHT}:
        return -1.1j, 1.1j
    if ways == {UP, DOWN}:
        right = max(offset.real for offset, _ in pins) + 0.9 + aside
        return right - 0.4j, right + 0.4j
    if len(pins) == 3 and ways == {LEFT, UP, DOWN}:
        return 2.3 + aside - 0.4j, 2.3 + aside + 0.4j
    if UP in ways:
        return complex(1.5 + aside, top - 0.5), complex(1.5 + aside, top + 0.3)
    return complex(0, top - 2.7), complex(0, top - 1.9)
