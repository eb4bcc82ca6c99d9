"""Reads and writes the nested lists that KiCad's files are made of."""

import re
from typing import Any

Node = list[Any]

_TOKEN = re.compile(r'"((?:[^"\\]|\\.)*)"|([()])|([^\s()]+)')
_LONGEST_LINE = 100


class Word(str):
    """A keyword or a number, which is written without quotes. Other text keeps its escapes."""


def parse(text: str) -> Node:
    stack: list[Node] = [[]]
    for quoted, bracket, word in _TOKEN.findall(text):
        if bracket == "(":
            stack.append([])
        elif bracket:
            finished = stack.pop()
            stack[-1].append(finished)
        else:
            stack[-1].append(Word(word) if word else quoted)
    root: Node = stack[0][0]
    return root


def children(node: Node, name: str) -> list[Node]:
    return [each for each in node if isinstance(each, list) and each[0] == name]


def child(node: Node, name: str) -> Node:
    """Returns the first child of that name, or just the name if there is none."""
    return next(iter(children(node, name)), [name])


def numbers(node: Node, name: str) -> tuple[float, ...]:
    return tuple(float(each) for each in child(node, name)[1:])


def properties(node: Node) -> dict[str, str]:
    return {each[1]: each[2] for each in children(node, "property")}


def written(node: Node, depth: int = 0) -> str:
    """Returns a list as text, on one line if that is short."""
    atoms = [_atom(each) for each in node if not isinstance(each, list)]
    lists = [written(each, depth + 1) for each in node if isinstance(each, list)]
    line = " ".join((*atoms, *lists))
    if len(line) <= _LONGEST_LINE:
        return f"({line})"
    return "(" + ("\n" + "\t" * (depth + 1)).join((" ".join(atoms), *lists)) + ")"


def _atom(atom: str) -> str:
    return atom if isinstance(atom, Word) else f'"{atom}"'
