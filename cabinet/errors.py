"""The one error that reaches users as a message, and help in wording it."""

import difflib
from collections.abc import Iterable
from typing import NamedTuple


class CabinetError(Exception):
    """Bad usage, a bad file or missing equipment. The text names the cause."""


class Fault(NamedTuple):
    """Something wrong with the equipment."""

    text: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.text}. {self.remedy}" if self.remedy else self.text


class FaultError(CabinetError):
    def __init__(self, text: str, remedy: str = "") -> None:
        self.fault = Fault(text, remedy)
        super().__init__(str(self.fault))


def nearest(word: str, known: Iterable[str]) -> str | None:
    matches = difflib.get_close_matches(word[:80], list(known), n=1)
    return matches[0] if matches else None


def without_pin(text: str) -> str:
    """Returns users' text with its digits hidden, if there are enough of them to be a PIN."""
    if sum(letter.isdigit() for letter in text) < 3:
        return text
    return "".join("#" if letter.isdigit() else letter for letter in text)


def brief(text: str) -> str:
    """Returns users' text, cut to fit in a one-line message."""
    line = "".join(letter if letter.isprintable() else "?" for letter in text[:60])
    return line + "..." if len(text) > 60 else line
