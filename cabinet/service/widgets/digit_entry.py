"""Entering a number or a text by joystick, as on a combination lock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import digits

from cabinet.frame.controls import Move
from cabinet.frame.gestures import Push
from cabinet.graphics.scene import Scene
from cabinet.service.widgets.page import LEFT_OR_RIGHT, UP_OR_DOWN, Page, Remark
from cabinet.service.widgets.views import wheels_view


@dataclass
class Wheel:
    faces: Sequence[str]
    face: str

    def turn(self, steps: int) -> None:
        self.face = self.faces[(self.faces.index(self.face) + steps) % len(self.faces)]


def digit_wheels(figures: str) -> list[Wheel | str]:
    """Returns a wheel for each digit, with any other character left as it is."""
    return [Wheel(digits, each) if each in digits else each for each in figures]


class DigitEntry(Page):
    hint = "↑↓: CHANGE   ←→: MOVE   FIRE: DONE"

    def __init__(
        self,
        title: str,
        question: str,
        cells: Sequence[Wheel | str],
        accept: Callable[[str], str | None],
        explain: Callable[[str], str] = lambda text: "",
    ) -> None:
        """Shows wheels. Both functions get their text; `accept` returns why not, if it refuses."""
        self.title, self._question = title, question
        self._cells, self._accept, self._explain = cells, accept, explain
        self.wheels = [cell for cell in cells if isinstance(cell, Wheel)]
        self.place = 0  # one past the last wheel is CANCEL
        self._refusal: str | None = None

    @property
    def text(self) -> str:
        return "".join(self._faces())

    def remark(self) -> Remark:
        return Remark(self._refusal or self._explain(self.text), bool(self._refusal))

    def push(self, push: Push) -> None:
        self._refusal = None
        if push.move in LEFT_OR_RIGHT:
            self.place = (self.place + LEFT_OR_RIGHT[push.move]) % (len(self.wheels) + 1)
        elif self.place == len(self.wheels):
            self.done = push.move is Move.FIRE
        elif push.move is Move.FIRE:
            self._refusal = self._accept(self.text)
            self.done = self._refusal is None
        else:
            self.wheels[self.place].turn(UP_OR_DOWN[push.move] * (1 if push.is_turned else -1))

    def draw(self, scene: Scene) -> None:
        places = [index for index, cell in enumerate(self._cells) if isinstance(cell, Wheel)]
        lit = [*places, None][self.place]
        self.draw_title(scene, "←→: MOVE   FIRE: CANCEL" if lit is None else "")
        scene.show(wheels_view, self._question, self._shown(), lit, *self.remark())

    def _faces(self) -> tuple[str, ...]:
        return tuple(cell.face if isinstance(cell, Wheel) else cell for cell in self._cells)

    def _shown(self) -> tuple[str, ...]:
        return self._faces()
