"""The board's circuit: each component, and the net on each of its pins."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from cabinet.frame.controls import SEATS, Control, stick
from cabinet.frame.outputs import Output
from cabinet.settings.harness import board, connectors
from wiring import values
from wiring.pcb import catalogue
from wiring.pcb.catalogue import Kind, capacitor, resistor

SUPPLY, GROUND = "+3V3", "GND"
# The isolated side's rails.
TWELVE, FIVE, ZERO = "+12V", "+5V_ISO", "0V"
RAILS = (SUPPLY, GROUND, TWELVE, FIVE, ZERO)

# The DB9 pin on each wire of a ribbon, as a crimped-on DB9 takes them.
RIBBON = (1, 6, 2, 7, 3, 8, 4, 9, 5)
POWER = "power"
SWITCHES = (
    *(POWER, Control.SERVICE, Control.LEFT_DIFFICULTY, Control.RIGHT_DIFFICULTY),
    *(Control.SELECT, Control.RESET, Control.COIN),
)
LAMP_BITS = {f"turn {seat}": bit for seat, bit in board.TURN_LAMP_BITS.items()} | {
    f"{line} ok": bit for line, bit in board.WELCOME_LAMP_BITS.items()
}
OUTPUTS = (*Output, *LAMP_BITS)
HOLES = 6
# The +, − and output pins of each op-amp in a package.
OP_AMPS = ((3, 2, 1), (5, 6, 7), (10, 9, 8), (12, 13, 14))
CLAMP_PINS = (1, 3, 4, 5, 6)

_LED_DRIVE = 330
# Limits the current if GPIO 14 starts as the UART's output while a chip holds the line low.
_BUS_SERIES = 330
# Limits the current if a driver turns the converter's own 2.5 V reference on.
_REFERENCE_SERIES = 220
_ID_PULL_UP = 3_900  # as the HAT specification asks


@dataclass(frozen=True)
class Component:
    reference: str
    sheet: str
    kind: Kind
    nets: dict[int, str]  # by pin. A pin that is left out is not connected.


def net_of(name: str) -> str:
    return name.upper().replace(" ", "_").replace(".", "_")


def port_lines(port: int) -> dict[int, str]:
    """Returns the name of the line on each DB9 pin but the ground."""
    return {
        **{pin: str(stick(port, move)) for move, pin in connectors.DB9_PINS.items()},
        connectors.DB9_PADDLE_SUPPLY: f"p{port} supply",
        **{pin: f"p{port} pot {side}" for side, pin in connectors.DB9_PADDLE_POTS.items()},
    }


class Circuit(Mapping[str, Component]):
    """The components for a pin map, by names that say what each is for."""

    def __init__(self, pins: Mapping[str, int]) -> None:
        self._components: dict[str, Component] = {}
        self._counts: Counter[str] = Counter()
        gpios = {**pins, POWER: connectors.POWER_BUTTON_PIN, **board.BUS_PINS}
        self._gpios = gpios | {"id sda": 0, "id scl": 1}

        self._sheet = "Header"
        self._header()
        for port in SEATS:
            self._sheet = f"Port {port}"
            self._port(port)
        for sheet, add in (
            ("Switches", self._switches),
            ("Paddles", self._paddles),
            ("Chips", self._chips),
            ("Money", self._money),
            ("Outputs", self._outputs),
        ):
            self._sheet = sheet
            add()

    def __getitem__(self, name: str) -> Component:
        return self._components[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._components)

    def __len__(self) -> int:
        return len(self._components)

    def pins_by_net(self) -> dict[str, set[tuple[str, int]]]:
        """Returns the reference and number of every pin on each net."""
        nets: dict[str, set[tuple[str, int]]] = {}
        for component in self.values():
            for pin, net in component.nets.items():
                nets.setdefault(net, set()).add((component.reference, pin))
        return nets

    def isolated_nets(self) -> set[str]:
        """Returns the nets that reach the 12 V supply other than through an optocoupler."""
        groups: list[set[str]] = []
        for component in self.values():
            nets = component.nets
            if component.kind is catalogue.OPTOCOUPLER:
                groups += [{nets[1], nets[2]}, {nets[3], nets[4]}]
            else:
                groups.append(set(nets.values()))
        found = {ZERO}
        while more := {net for group in groups if group & found for net in group} - found:
            found |= more
        return found

    def _add(self, name: str, kind: Kind, *in_order: str, at: Mapping[int, str] = {}) -> None:
        """Adds a component, with its nets from pin 1 onward or by pin."""
        self._counts[kind.prefix] += 1
        reference = f"{kind.prefix}{self._counts[kind.prefix]}"
        nets = {**dict(enumerate(in_order, start=1)), **at}
        self._components[name] = Component(reference, self._sheet, kind, nets)

    def _pin_of(self, name: str) -> str:
        """Returns the net of the Pi's or the expander's pin that has this job."""
        if name in self._gpios:
            return f"GPIO{self._gpios[name]}"
        bits = {str(switch): bit for switch, bit in board.SWITCH_BITS.items()} | LAMP_BITS
        return f"GP{bits[name]}"

    def _header(self) -> None:
        used: dict[int | str, str] = {gpio: f"GPIO{gpio}" for gpio in self._gpios.values()}
        used |= {"3.3 V": SUPPLY, "GND": GROUND}
        pins = enumerate(connectors.HEADER, start=1)
        self._add("socket", catalogue.SOCKET, at={pin: used[on] for pin, on in pins if on in used})
        self._add("socket bypass", capacitor(values.DECOUPLING), SUPPLY, GROUND)
        for index in range(HOLES):
            self._add(f"hole {index}", catalogue.HOLE)

    def _guards(self, owner: str, lines: Sequence[str]) -> None:
        """Adds what takes static at a connector: a clamp and a capacitor on each line."""
        for index, first in enumerate(range(0, len(lines), len(CLAMP_PINS))):
            nets = dict(zip(CLAMP_PINS, map(net_of, lines[first:]), strict=False))
            self._add(f"{owner} clamp {index}", catalogue.STATIC_CLAMP, at=nets | {2: GROUND})
        for line in lines:
            self._add(f"{line} filter", capacitor(values.FILTER), net_of(line), GROUND)

    def _input(self, name: str) -> None:
        line, pin = net_of(name), self._pin_of(name)
        if name in self._gpios and connectors.has_fixed_pull_up(self._gpios[name]):
            self._add(f"{name} series", resistor(values.SERIES_AGAINST_FIXED_PULL_UP), line, pin)
            self._add(f"{name} rail clamp", catalogue.RAIL_CLAMP, GROUND, SUPPLY, pin)
        else:
            self._add(f"{name} pull", resistor(values.PULL), line, SUPPLY)
            self._add(f"{name} series", resistor(values.INPUT_SERIES), line, pin)

    def _port(self, port: int) -> None:
        lines = port_lines(port)
        nets = {pin: net_of(line) for pin, line in lines.items()} | {connectors.DB9_GROUND: GROUND}
        self._add(f"port {port}", catalogue.RIBBON_HEADER, *(nets[pin] for pin in RIBBON))
        self._guards(f"port {port}", list(lines.values()))
        for pin in connectors.DB9_PINS.values():
            self._input(lines[pin])
        pin = connectors.DB9_PADDLE_SUPPLY
        self._add(f"{lines[pin]} series", resistor(values.SUPPLY_LIMIT, "1206"), nets[pin], SUPPLY)
        # A Sega pad takes its supply on pot A's pin.
        pad_supply = nets[connectors.DB9_PADDLE_POTS["a"]]
        self._add(f"port {port} jumper", catalogue.JUMPER, nets[pin], pad_supply)
        for pin in connectors.DB9_PADDLE_POTS.values():
            pot, net = lines[pin], nets[pin]
            self._add(f"{pot} pull", resistor(values.DIVIDER), net, GROUND)
            self._add(f"{pot} series", resistor(values.INPUT_SERIES), net, f"{net}_IN")

    def _switches(self) -> None:
        nets = (GROUND, *map(net_of, SWITCHES))
        self._add("switch terminals", catalogue.terminals(len(nets)), *nets)
        self._guards("switch", SWITCHES)
        for name in SWITCHES:
            self._input(name)

    def _bypassed(self, name: str, kind: Kind, nets: Mapping[int, str]) -> None:
        self._add(name, kind, at=nets)
        self._add(f"{name} bypass", capacitor(values.BYPASS), SUPPLY, GROUND)

    def _paddles(self) -> None:
        pots = {
            channel: net_of(f"p{port} pot {side} in")
            for (port, side), channel in board.POT_CHANNELS.items()
        }
        for package in range(2):
            nets = {4: SUPPLY, 11: GROUND}
            for channel, (plus, minus, out) in enumerate(OP_AMPS, start=package * len(OP_AMPS)):
                # A spare op-amp follows the ground, so that it cannot oscillate.
                output = f"CH{channel}" if channel in pots else f"SPARE{channel}"
                nets |= {plus: pots.get(channel, GROUND), minus: output, out: output}
            self._bypassed(f"buffers {package}", catalogue.BUFFERS, nets)
        nets = {each + 1: f"CH{each}" if each in pots else GROUND for each in range(8)}
        nets |= {9: GROUND, 10: "REF", 11: GROUND, 14: "SCL", 15: "SDA", 16: SUPPLY}
        self._bypassed(
            "converter", catalogue.CONVERTER, nets | _strapped(board.CONVERTER_ADDRESS, 12, 13)
        )
        self._add("reference series", resistor(_REFERENCE_SERIES), "REF", SUPPLY)
        self._add("reference bypass", capacitor(values.DECOUPLING), "REF", GROUND)

    def _chips(self) -> None:
        for line in board.BUS_PINS:
            self._add(f"{line} series", resistor(_BUS_SERIES), self._pin_of(line), net_of(line))
            self._add(f"{line} pull", resistor(values.PULL), net_of(line), SUPPLY)
        nets = {1: "SCL", 2: "SDA", 6: SUPPLY, 9: GROUND, 18: SUPPLY}
        nets |= {10 + bit: f"GP{bit}" for bit in range(8)}
        self._bypassed(
            "expander", catalogue.EXPANDER, nets | _strapped(board.EXPANDER_ADDRESS, 5, 4, 3)
        )

        nets = dict.fromkeys(range(5, 14), GROUND) | {2: SUPPLY, 14: "CELL", 15: "SDA", 16: "SCL"}
        self._bypassed("clock", catalogue.CLOCK, nets)
        self._add("cell", catalogue.CELL, "CELL", GROUND)

        nets = {5: self._pin_of("id sda"), 6: self._pin_of("id scl"), 7: "PROTECT", 8: SUPPLY}
        self._bypassed("eeprom", catalogue.EEPROM, dict.fromkeys(range(1, 5), GROUND) | nets)
        for pin, line in ((5, "id sda"), (6, "id scl"), (7, "protect")):
            self._add(f"{line} pull", resistor(_ID_PULL_UP), nets[pin], SUPPLY)
        self._add("write jumper", catalogue.JUMPER, "PROTECT", GROUND)

    def _money(self) -> None:
        self._add("supply terminals", catalogue.terminals(2), "SUPPLY_IN", ZERO)
        self._add("fuse", catalogue.FUSE, "SUPPLY_IN", "FUSED")
        self._add("supply diode", catalogue.SUPPLY_DIODE, TWELVE, "FUSED")
        self._add("surge clamp", catalogue.SURGE_CLAMP, TWELVE, ZERO)
        self._add("regulator", catalogue.REGULATOR, FIVE, ZERO, TWELVE)
        self._add("12 V bypass", capacitor(values.DECOUPLING), TWELVE, ZERO)
        self._add("5 V bypass", capacitor(values.BYPASS), FIVE, ZERO)
        self._add("5 V test point", catalogue.TEST_POINT, FIVE)

        pulses = [net_of(f"{line} pulse") for line in board.PULSE_PINS]
        self._add("pulse terminals", catalogue.terminals(len(pulses) + 1), ZERO, *pulses)
        for line, pulse in zip(board.PULSE_PINS, pulses, strict=True):
            anode, cathode = net_of(f"{line} anode"), net_of(f"{line} cathode")
            self._add(f"{line} pulse filter", capacitor(values.FILTER), pulse, ZERO)
            self._add(f"{line} diode", catalogue.DIODE, pulse, cathode)
            self._add(f"{line} limit", resistor(values.LED_LIMIT), anode, FIVE)
            self._add(f"{line} opto", catalogue.OPTOCOUPLER, anode, cathode, GROUND, net_of(line))
            if line not in SWITCHES:
                self._input(line)

    def _outputs(self) -> None:
        nets = (TWELVE, *map(net_of, Output), TWELVE, *map(net_of, LAMP_BITS))
        self._add("output terminals", catalogue.terminals(len(nets)), *nets)
        for name in OUTPUTS:
            load, pin = net_of(name), self._pin_of(name)
            anode, gate = f"{load}_ANODE", f"{load}_GATE"
            self._add(f"{name} limit", resistor(_LED_DRIVE), pin, anode)
            self._add(f"{name} opto", catalogue.OPTOCOUPLER, anode, GROUND, gate, FIVE)
            self._add(f"{name} gate", resistor(values.GATE), gate, ZERO)
            self._add(f"{name} switch", catalogue.SWITCH, gate, ZERO, load)
            if name not in LAMP_BITS:
                self._add(f"{name} pull", resistor(values.PULL), pin, GROUND)
                self._add(f"{name} flyback", catalogue.DIODE, TWELVE, load)


def _strapped(address: int, *pins: int) -> dict[int, str]:
    """Returns the rail for each of a chip's address pins, which are given from A0 upward."""
    return {pin: SUPPLY if address >> bit & 1 else GROUND for bit, pin in enumerate(pins)}
