"""Entering a date and time: the month, the day, the hour and the minute, each from a grid."""

import calendar
import re
from collections.abc import Callable

from cabinet.frame.bookkeeping import Stamp
from cabinet.service.widgets.grid import BACK, Grid, GridPage
from cabinet.service.widgets.page import Remark

_FIRST_YEAR, _LAST_YEAR = 2025, 2099
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_YEAR_STEPS = {"EARLIER": -1, "LATER": 1}
_MONTH, _DAY, _HOUR, _MINUTE = range(4)
_COLUMNS = (4, 7, 6, 10)
_QUESTIONS = (
    "WHICH MONTH IS IT?",
    "WHICH DAY OF THE MONTH?",
    "WHICH HOUR, ON THE 24-HOUR CLOCK?",
    "HOW MANY MINUTES PAST? THIS SETS THE CLOCK.",
)


class DatePage(GridPage):
    title = "DATE AND TIME"

    def __init__(self, now: Stamp, keep: Callable[[tuple[int, int, int, int, int]], None]) -> None:
        """Starts from `now`. `keep` is given the year, month, day, hour and minute."""
        year, month, *rest = map(int, re.findall(r"\d+", now.time)[:5])
        year = min(max(year, _FIRST_YEAR), _LAST_YEAR)
        self._cells = [f"{_MONTHS[month - 1]} {year}", *(f"{each:02}" for each in rest)]
        self._keep, self._step = keep, _MONTH
        # A clock that has stopped is behind, so the second year on show is the next.
        self._first_year = min(year, _LAST_YEAR - 1)
        self._show()

    def answer(self) -> str:
        cells = self._cells[: self._step] + ["--"] * (len(self._cells) - self._step)
        if self.grid.lit not in (BACK, *_YEAR_STEPS):
            cells[self._step] = self.grid.lit
        month, day, hour, minute = cells
        return f"{day} {month}   {hour}:{minute}"

    def remark(self) -> Remark:
        return Remark(_QUESTIONS[self._step])

    def take(self, cell: str) -> None:
        if cell in _YEAR_STEPS:
            year = self._first_year + _YEAR_STEPS[cell]
            self._first_year = min(max(year, _FIRST_YEAR), _LAST_YEAR - 1)
            self._show(cell)
            return
        if cell != BACK:
            self._cells[self._step] = cell
        step = self._step + (-1 if cell == BACK else 1)
        if step > _MINUTE:
            day, hour, minute = map(int, self._cells[_DAY:])
            self._keep((*self._month(), day, hour, minute))
        if _MONTH <= step <= _MINUTE:
            self._step = step
            self._show()
        else:
            self.done = True

    def _month(self) -> tuple[int, int]:
        name, year = self._cells[_MONTH].split()
        return int(year), _MONTHS.index(name) + 1

    def _show(self, lit: str = "") -> None:
        lit = lit or self._cells[self._step]
        if self._step == _MONTH:
            years = (self._first_year, self._first_year + 1)
            cells = [*(f"{name} {year}" for year in years for name in _MONTHS), *_YEAR_STEPS]
        else:
            days = calendar.monthrange(*self._month())[1]
            spans = {_DAY: range(1, days + 1), _HOUR: range(24), _MINUTE: range(60)}
            cells = [f"{each:02}" for each in spans[self._step]]
            lit = min(lit, cells[-1])  # the 31st, in a shorter month
        self.grid = Grid([*cells, BACK], _COLUMNS[self._step], lit)
