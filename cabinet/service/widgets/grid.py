"""Picking from cells in rows and columns, which takes far fewer pushes than a list or a wheel."""

from collections.abc import Sequence
from enum import StrEnum

from cabinet.frame.controls import Move
from cabinet.frame.gestures import Push
from cabinet.graphics.scene import Scene
from cabinet.service.widgets.page import LEFT_OR_RIGHT, UP_OR_DOWN, Page, Remark
from cabinet.service.widgets.views import grid_answer_view, grid_view

_PADDLE_HINT = "TURN: CHOOSE  HOLD+TURN: ROW  FIRE: TAKE"


class Command(StrEnum):
    """A cell that does something, where the others are taken as an answer."""

    BACK = "BACK"
    EARLIER = "EARLIER"
    LATER = "LATER"
    SPACE = "SPACE"
    DELETE = "DELETE"
    ACCENT = "ACCENT"
    CANCEL = "CANCEL"
    CLEAR = "CLEAR"
    DONE = "DONE"


class Grid:
    """Cells, of which one is lit. The edges wrap, and the last row may be short."""

    def __init__(self, cells: Sequence[str], columns: int, lit: str = "") -> None:
        self.cells, self.columns = tuple(cells), columns
        self._row, self._column = divmod(cells.index(lit) if lit in cells else 0, columns)

    @property
    def cursor(self) -> int:
        # The column is remembered across a short row.
        return min(self._row * self.columns + self._column, len(self.cells) - 1)

    @property
    def lit(self) -> str:
        return self.cells[self.cursor]

    def move(self, push: Push) -> None:
        """Moves the light. A knob runs through the cells as they are read, or by rows if held."""
        down, across = UP_OR_DOWN.get(push.move, 0), LEFT_OR_RIGHT.get(push.move, 0)
        if push.is_turned and down:
            self._row, self._column = divmod((self.cursor + down) % len(self.cells), self.columns)
        elif push.is_turned or down:
            rows = (len(self.cells) - 1) // self.columns + 1
            self._row = (self._row + down + across) % rows
        else:
            length = min(self.columns, len(self.cells) - self._row * self.columns)
            self._column = (self.cursor % self.columns + across) % length


class GridPage(Page):
    """A grid, under the answer so far. Fire takes the cell that is lit."""

    hint = "STICK: CHOOSE   FIRE: TAKE"
    grid: Grid

    def take(self, cell: str) -> None:
        raise NotImplementedError

    def answer(self) -> str:
        raise NotImplementedError

    def remark(self) -> Remark:
        raise NotImplementedError

    def push(self, push: Push) -> None:
        if push.move is Move.FIRE:
            self.take(self.grid.lit)
        else:
            self.grid.move(push)

    def draw(self, scene: Scene) -> None:
        self.draw_title(scene, _PADDLE_HINT if self.by_paddle else "")
        scene.show(grid_answer_view, self.answer(), *self.remark())
        scene.show(grid_view, self.grid.cells, self.grid.columns, self.grid.cursor)
