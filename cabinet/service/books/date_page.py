"""Entering a date and time: the month, the day, the hour and the minute, each from a grid."""

import calendar
import re
from collections.abc import Callable

from cabinet.frame.bookkeeping import Stamp
from cabinet.service.widgets.grid import Command, Grid, GridPage
from cabinet.service.widgets.page import Remark

_FIRST_YEAR, _LAST_YEAR = 2025, 2099
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_YEAR_STEPS = {Command.EARLIER: -1, Command.LATER: 1}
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
        self._values = [year * 12 + month - 1, *rest]  # a month counts from the year 0
        self._keep, self._step = keep, _MONTH
        # A clock that has stopped is behind, so the second year on show is the next.
        self._first_year = min(year, _LAST_YEAR - 1)
        self._show()

    def answer(self) -> str:
        cells = [_label(step, self._values[step]) for step in range(self._step)]
        cells.append("--" if isinstance(self.grid.lit, Command) else self.grid.lit)
        month, day, hour, minute = cells + ["--"] * (_MINUTE - self._step)
        return f"{day} {month}   {hour}:{minute}"

    def remark(self) -> Remark:
        return Remark(_QUESTIONS[self._step])

    def take(self, cell: str) -> None:
        if isinstance(cell, Command) and cell in _YEAR_STEPS:
            year = self._first_year + _YEAR_STEPS[cell]
            self._first_year = min(max(year, _FIRST_YEAR), _LAST_YEAR - 1)
            self._show(cell)
            return
        if cell is not Command.BACK:
            self._values[self._step] = self._span()[self.grid.cursor]
        step = self._step + (-1 if cell is Command.BACK else 1)
        if step > _MINUTE:
            day, hour, minute = self._values[_DAY:]
            self._keep((*self._month(), day, hour, minute))
        if _MONTH <= step <= _MINUTE:
            self._step = step
            self._show()
        else:
            self.done = True

    def _month(self) -> tuple[int, int]:
        year, month = divmod(self._values[_MONTH], 12)
        return year, month + 1

    def _span(self) -> range:
        """Returns the values that this step offers."""
        months = range(self._first_year * 12, (self._first_year + 2) * 12)
        days = range(1, calendar.monthrange(*self._month())[1] + 1)
        return (months, days, range(24), range(60))[self._step]

    def _show(self, lit: Command | None = None) -> None:
        step, span = self._step, self._span()
        cells = [*(_label(step, value) for value in span), *(_YEAR_STEPS if step == _MONTH else ())]
        present = min(self._values[step], span[-1])  # the 31st, in a shorter month
        self.grid = Grid([*cells, Command.BACK], _COLUMNS[step], lit or _label(step, present))


def _label(step: int, value: int) -> str:
    return f"{_MONTHS[value % 12]} {value // 12}" if step == _MONTH else f"{value:02}"
