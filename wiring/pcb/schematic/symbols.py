"""Schematic symbols, from KiCad's libraries or from a sheet that already has them."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from wiring.pcb.sexpr import Node, child, children, parse

Symbols = Callable[[str], Node]  # by "library:name"


def from_libraries(folder: Path) -> Symbols:
    @cache
    def library(name: str) -> dict[str, Node]:
        text = (folder / f"{name}.kicad_sym").read_text(encoding="utf-8")
        return {symbol[1]: symbol for symbol in children(parse(text), "symbol")}

    def find(identity: str) -> Node:
        nickname, name = identity.split(":")
        symbol = _flattened(library(nickname), name)
        return [symbol[0], identity, *symbol[2:]]

    return find


def from_sheets(folder: Path) -> Symbols:
    """Returns the copies that saved sheets carry, which need no KiCad."""
    sheets = (parse(path.read_text(encoding="utf-8")) for path in folder.glob("*.kicad_sch"))
    found = {each[1]: each for sheet in sheets for each in child(sheet, "lib_symbols")[1:]}
    return found.__getitem__


def _flattened(library: dict[str, Node], name: str) -> Node:
    """Returns a symbol with the drawing and pins of the one that it extends."""
    symbol = library[name]
    if not children(symbol, "extends"):
        return symbol
    parent = _flattened(library, child(symbol, "extends")[1])
    settings = [each for each in parent[2:] if each[0] not in ("property", "symbol")]
    units = [
        [unit[0], name + unit[1].removeprefix(parent[1]), *unit[2:]]
        for unit in children(parent, "symbol")
    ]
    fields = {each[1]: each for owner in (parent, symbol) for each in children(owner, "property")}
    return [*symbol[:2], *settings, *fields.values(), *units]


def pins_of(symbol: Node, unit: int) -> list[Node]:
    """Returns the pins of one unit, with those that all units share."""
    return [
        pin
        for each in children(symbol, "symbol")
        if int(each[1].split("_")[-2]) in (0, unit)
        for pin in children(each, "pin")
    ]
