"""Read a compiled device tree: what it does with the header, and what each device depends on."""

import struct
from collections.abc import Iterator
from pathlib import Path

HEADER = range(28)
KEY_POWER = 116

_BEGIN_NODE, _END_NODE, _PROPERTY, _END = 1, 2, 3, 9
# A property that lists suppliers -> the one in which each says how many cells follow its handle.
_CELLS_OF = {
    "clocks": "#clock-cells",
    "dmas": "#dma-cells",
    "mboxes": "#mbox-cells",
    "phys": "#phy-cells",
    "power-domains": "#power-domain-cells",
    "resets": "#reset-cells",
    "gpio": "#gpio-cells",
    "gpios": "#gpio-cells",
}
_BARE_HANDLES = ("ddc", "firmware", "interrupt-parent", "mmc-pwrseq", "pinctrl-0", "supply")


class Tree:
    def __init__(self, file: Path) -> None:
        self._nodes = _nodes_in(file.read_bytes())
        self._by_handle = {
            handle: path for path in self._nodes for handle in self.cells(path, "phandle")
        }

    def text(self, node: str, name: str) -> str:
        return " ".join(self._nodes.get(node, {}).get(name, b"").decode().split("\0")).strip()

    def cells(self, node: str, name: str) -> list[int]:
        return [cell for (cell,) in struct.iter_unpack(">I", self._nodes[node].get(name, b""))]

    def labelled(self, label: str) -> str:
        path = self.text("/__symbols__", label)
        assert path, f"no node is labelled {label}"
        return path

    def named(self, *kinds: str) -> list[str]:
        """Returns the enabled nodes that have one of these names, whatever their address."""
        paths = (path for path in self._nodes if path.split("/")[-1].split("@")[0] in kinds)
        return list(filter(self.is_on, paths))

    def is_on(self, node: str) -> bool:
        above = node.rpartition("/")[0]
        return self.text(node, "status") in ("", "okay") and (not above or self.is_on(above))

    def takers(self, *bound: str) -> dict[int, set[str]]:
        """Returns the enabled devices that have each pin of the header, by their nodes' names.

        No driver matches a node of ours, so it counts only if its "compatible" is in `bound`.
        """
        found: dict[int, set[str]] = {}
        for node in filter(self.is_on, self._devices()):
            kind = self.text(node, "compatible")
            if kind in bound or not kind.startswith("cabinet,"):
                for pin in set(self.pins_of(node)) & set(HEADER):
                    found.setdefault(pin, set()).add(node.strip("/").partition("/")[0])
        return found

    def power_keys(self) -> list[tuple[int, bool]]:
        """Returns each power key's pin, and whether it is pressed when low."""
        keys = (node for node in self._nodes if self.cells(node, "linux,code") == [KEY_POWER])
        lines = (self.cells(key, "gpios") for key in keys)
        return [(pin, bool(flags & 1)) for _, pin, flags in lines]

    def pins_of(self, node: str) -> Iterator[int]:
        for name in self._nodes[node]:
            if name in ("pinctrl-0", "pinctrl-1"):
                groups = tuple(self._by_handle[handle] + "/" for handle in self.cells(node, name))
                for part in self._nodes:
                    if (part + "/").startswith(groups):
                        yield from self.cells(part, "brcm,pins")
                        names = self.text(part, "pins").split()
                        yield from (int(each.removeprefix("gpio")) for each in names)
            elif name.endswith("gpios"):
                chip, pin, *_ = self.cells(node, name)
                if self._by_handle[chip] == self.labelled("gpio"):
                    yield pin

    def with_suppliers(self, *nodes: str) -> set[str]:
        """Returns these devices, and every enabled one that must have a driver before they work."""
        found, waiting = set(), list(nodes)
        while waiting:
            if (node := waiting.pop()) and node not in found and self.is_on(node):
                found.add(node)
                waiting += [node.rpartition("/")[0], *self._suppliers(node)]
        return {node for node in found if self.text(node, "compatible")}

    def _devices(self) -> list[str]:
        return [node for node in self._nodes if node not in ("/__symbols__", "/aliases")]

    def _suppliers(self, node: str) -> Iterator[str]:
        for name in self._nodes[node]:
            kind = name.rpartition("-")[2] if name.endswith(("-gpios", "-supply")) else name
            cells = self.cells(node, name) if kind in (*_CELLS_OF, *_BARE_HANDLES) else []
            while cells:
                yield (supplier := self._by_handle[cells.pop(0)])
                if kind in _CELLS_OF:
                    del cells[: self.cells(supplier, _CELLS_OF[kind])[0]]


def _nodes_in(blob: bytes) -> dict[str, dict[str, bytes]]:
    """Returns each node's properties, by its path."""
    at, names_at = struct.unpack_from(">II", blob, 8)
    nodes: dict[str, dict[str, bytes]] = {}
    path: list[str] = []

    def text_at(start: int) -> str:
        return blob[start : blob.index(0, start)].decode()

    while (token := struct.unpack_from(">I", blob, at)[0]) != _END:
        at += 4
        if token == _BEGIN_NODE:
            path.append(text_at(at))
            nodes["/".join(path) or "/"] = {}
            at += len(path[-1]) + 1
        elif token == _END_NODE:
            path.pop()
        elif token == _PROPERTY:
            size, name = struct.unpack_from(">II", blob, at)
            nodes["/".join(path) or "/"][text_at(names_at + name)] = blob[at + 8 : at + 8 + size]
            at += 8 + size
        at += -at % 4
    return nodes
