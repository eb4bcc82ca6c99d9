"""Follows the saved board's nets as someone with a meter would, by places and printed words."""

from tests.wiring.facts import HEADER_PIN, OP_AMPS, RAILS

# The wire of a ribbon that a crimped-on DB9 puts on each of its pins, from pin 1.
RIBBON_WIRE = (1, 3, 5, 7, 9, 2, 4, 6, 8)
# The pairs of pins that a signal passes between, by the part's value. Resistors pass one too.
_PASSES = {
    "S1G": [(1, 2)],
    "LTV-356T": [(2, 4), (1, 3)],
    "ZXMS6004": [(1, 3)],
    "MCP6004": [(plus, out) for plus, _, out in OP_AMPS],
}
_CHIP_PINS = {
    "ADS7828": {**{each + 1: f"CH{each}" for each in range(8)}, 14: "SCL", 15: "SDA"},
    "MCP23008": {**{each + 10: f"GP{each}" for each in range(8)}, 1: "SCL", 2: "SDA"},
    "DS3231": {15: "SDA", 16: "SCL"},
    "24C32": {5: "SDA", 6: "SCL"},
}


class Probe:
    def __init__(self, board):
        self.board = board
        self.header = self._header()
        self.supply, self.ground = self.header[1], self.header[6]
        five, zero, twelve = self.pins_of("78L05").values()
        self.rails = {self.supply, self.ground, five, zero, twelve}

    def with_value(self, value):
        return [each for each in self.board.footprints.values() if each.value == value]

    def pins_of(self, value):
        (part,) = self.with_value(value)
        return dict(sorted((pad.number, pad.net) for pad in part.pads))

    def _header(self):
        """Returns the net over each of the Pi's pins, going by its mounting holes alone."""
        holes = [each.at for each in self.with_value("M2.5")]
        (corner,) = (
            at
            for at in holes
            if all(any(abs(at + to - hole) < 0.01 for hole in holes) for to in (58, 49j, 58 + 49j))
        )
        (socket,) = self.with_value("Pi header")
        assert socket.underside
        nets = {}
        for pin in range(1, 41):
            # The header is midway between two holes, with its odd pins away from the edge.
            at = corner + 29 + ((pin - 1) // 2 - 9.5) * 2.54 + (1.27j if pin % 2 else -1.27j)
            (nets[pin],) = (pad.net for pad in socket.pads if abs(pad.at - at) < 0.01)
        return nets

    def _named(self, at):
        return min(self.board.legends, key=lambda legend: abs(legend[1] - at))[0]

    def terminals(self):
        """Returns each screw terminal's net, with the name that is printed in line with it."""
        found = []
        for part in self.board.footprints.values():
            for pad in part.pads if "TerminalBlock" in part.name else ():
                offsets = [(words, (at - pad.at) / part.turn) for words, at in self.board.legends]
                (name,) = (words for words, to in offsets if abs(to.real) < 0.1 and abs(to) < 9)
                found.append((name, pad.net))
        return found

    def db9(self, port):
        (part,) = (
            each
            for each in self.with_value("DB9 ribbon")
            if self._named(each.body.middle) == f"PORT {port}"
        )
        assert not part.underside
        wires = {pad.number: pad.net for pad in part.pads}
        return {pin: wires[wire] for pin, wire in enumerate(RIBBON_WIRE, start=1)}

    def reaches(self, net):
        """Returns the pins of the Pi and the chips that a signal on this net gets to."""
        links = []
        for reference, part in self.board.footprints.items():
            nets = {pad.number: pad.net for pad in part.pads}
            pairs = [(1, 2)] if reference.startswith("R") else _PASSES.get(part.value, [])
            links += [{nets[one], nets[other]} - self.rails for one, other in pairs]
        found = {net}
        while more := {each for link in links if link & found for each in link} - found:
            found |= more
        return {
            *(f"GPIO {gpio}" for gpio, pin in enumerate(HEADER_PIN) if self.header[pin] in found),
            *(
                f"{chip} {name}"
                for chip, names in _CHIP_PINS.items()
                for pin, name in names.items()
                if self.pins_of(chip)[pin] in found
            ),
        }

    def on_rail(self, rail):
        return {self.header[pin] for pin in RAILS[rail]}

    def parts_on(self, net):
        """Returns the value of each part on a net, with the net at its other end if it has two."""
        return {
            (part.value, *({pad.net for pad in part.pads} - {net} if len(part.pads) == 2 else ()))
            for part in self.board.footprints.values()
            if any(pad.net == net for pad in part.pads)
        }
