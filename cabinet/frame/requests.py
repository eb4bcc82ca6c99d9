"""How a service page asks the outside for something, and finds the answer in a later frame."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

_T = TypeVar("_T")


@dataclass(frozen=True)
class Request(Generic[_T]):
    """A page defines its own kind, with the type of its answer."""

    def answer_in(self, messages: Iterable[object]) -> _T | None:
        answers = [each for each in messages if isinstance(each, Answer) and each.to == self]
        return answers[-1].value if answers else None


@dataclass(frozen=True)
class Answer:
    to: Request[Any]
    value: Any
