"""What KiCad reads in the schematic: its names for the nets, and each symbol's identity."""

from dataclasses import dataclass

from wiring.pcb.circuit import Circuit
from wiring.pcb.sexpr import child, children, parse


@dataclass(frozen=True)
class Netlist:
    nets: dict[tuple[str, int], str]  # by reference and pin
    paths: dict[str, str]  # by reference

    @classmethod
    def read(cls, text: str) -> "Netlist":
        root = parse(text)
        return cls(
            {
                (child(node, "ref")[1], int(child(node, "pin")[1])): child(net, "name")[1]
                for net in child(root, "nets")[1:]
                for node in children(net, "node")
            },
            {
                child(part, "ref")[1]: (
                    child(child(part, "sheetpath"), "tstamps")[1] + child(part, "tstamps")[1]
                )
                for part in child(root, "components")[1:]
            },
        )

    def names(self, circuit: Circuit) -> dict[str, str]:
        """Returns KiCad's name for each net of the circuit, which the drawing must match."""
        names = {}
        for net, pins in circuit.pins_by_net().items():
            names[net] = self.nets[min(pins)]
            drawn = {pin for pin, name in self.nets.items() if name == names[net]}
            if drawn != pins:
                raise ValueError(f"The schematic draws {net} wrongly, at {sorted(drawn ^ pins)}")
        return names
