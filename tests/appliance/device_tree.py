"""Read from a compiled device tree what it does with the header."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from image_builder.host import run

HEADER = range(28)
KEY_POWER = 116


class _Node(NamedTuple):
    path: str
    cells: dict[str, list[int]]


class Tree:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._nodes = list(self._walk("/"))
        self._by_handle = {
            node.cells["phandle"][0]: node for node in self._nodes if "phandle" in node.cells
        }

    def text(self, node: str, name: str) -> str:
        return run("fdtget", "--default", "", self._file, node, name).strip()

    def is_on(self, node: str) -> bool:
        above = node.rpartition("/")[0]
        return self.text(node, "status") in ("", "okay") and (not above or self.is_on(above))

    def takers(self, *bound: str) -> dict[int, set[str]]:
        """Returns the enabled devices that have each pin of the header, by their nodes' names.

        No driver matches a node of ours, so it counts only if its "compatible" is in `bound`.
        """
        found: dict[int, set[str]] = {}
        for node in self._nodes:
            for pin in self._pins_of(node):
                kind = self.text(node.path, "compatible")
                has_driver = kind in bound or not kind.startswith("cabinet,")
                if pin in HEADER and has_driver and self.is_on(node.path):
                    found.setdefault(pin, set()).add(node.path.strip("/").partition("/")[0])
        return found

    def power_keys(self) -> list[tuple[int, bool]]:
        """Returns each power key's pin, and whether it is pressed when low."""
        keys = (node for node in self._nodes if node.cells.get("linux,code") == [KEY_POWER])
        return [(key.cells["gpios"][1], bool(key.cells["gpios"][2] & 1)) for key in keys]

    def _pins_of(self, node: _Node) -> Iterator[int]:
        chip = self.text("/__symbols__", "gpio") if node.cells else ""
        for name, cells in node.cells.items():
            if name.startswith("pinctrl-"):
                groups = tuple(self._by_handle[handle].path + "/" for handle in cells)
                for part in self._nodes:
                    if (part.path + "/").startswith(groups):
                        yield from part.cells.get("brcm,pins", ())
                        names = self.text(part.path, "pins").split()
                        yield from (int(each.removeprefix("gpio")) for each in names)
            elif name.endswith("gpios") and self._by_handle[cells[0]].path == chip:
                yield cells[1]

    def _walk(self, path: str) -> Iterator[_Node]:
        names = [
            name
            for name in run("fdtget", "--properties", self._file, path).split()
            if name in ("phandle", "brcm,pins", "linux,code", "pinctrl-0", "pinctrl-1", "gpios")
            or name.endswith("-gpios")
        ]
        values = (run("fdtget", "--type", "u", self._file, path, name) for name in names)
        yield _Node(
            path, {n: list(map(int, v.split())) for n, v in zip(names, values, strict=True)}
        )
        for child in run("fdtget", "--list", self._file, path).split():
            if child != "__symbols__":
                yield from self._walk(f"{path.rstrip('/')}/{child}")
