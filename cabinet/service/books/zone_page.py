"""Choosing a time zone by its region and city, and in a large region by the city's first letter."""

from collections.abc import Callable, Sequence

from cabinet.service.widgets.grid import Command, Grid, GridPage
from cabinet.service.widgets.page import Remark

OWN_ZONE = "COMPUTER'S OWN"
_MIDDLE_REGION = "Asia"  # which is one push from both America and Europe
_FEW_CITIES = 20
_NAME_COLUMNS, _LETTER_COLUMNS = 3, 5
_ASK_REGION = "WHICH PART OF THE WORLD?"
_ASK_LETTER = "THE FIRST LETTER OF A LARGE CITY THAT KEEPS THE SAME TIME AS HERE."
_ASK_CITY = "WHICH CITY KEEPS THE SAME TIME AS HERE?"

_Path = tuple[str, ...]  # the cells that lead to a zone


class ZonePage(GridPage):
    title = "ZONE"

    def __init__(self, zones: Sequence[str], zone: str, choose: Callable[[str], None]) -> None:
        """Starts on the way to the present zone. An empty one is the computer's own."""
        self._zones, self._choose = _by_path(zones) | {(OWN_ZONE,): ""}, choose
        ways = (path for path, each in self._zones.items() if zone and each == zone)
        self._present = next(ways, (_MIDDLE_REGION,))
        self._taken: _Path = ()
        self._show()

    def answer(self) -> str:
        path = (*self._taken, self.grid.lit)
        return self._zones.get(path) or " / ".join(
            self._taken if path[-1] is Command.BACK else path
        )

    def remark(self) -> Remark:
        if not self._taken:
            return Remark(_ASK_REGION)
        return Remark(_ASK_LETTER if self.grid.columns == _LETTER_COLUMNS else _ASK_CITY)

    def take(self, cell: str) -> None:
        path = (*self._taken, cell)
        if path in self._zones:
            self._choose(self._zones[path])
            self.done = True
        elif cell is not Command.BACK:
            self._taken = path
            self._show()
        elif self._taken:
            self._present, self._taken = self._taken, self._taken[:-1]
            self._show()
        else:
            self.done = True

    def _show(self) -> None:
        depth = len(self._taken)
        cells = sorted({path[depth] for path in self._zones if path[:depth] == self._taken})
        cells.sort(key=lambda cell: self._zones.get((cell,)) == "")
        columns = _LETTER_COLUMNS if all(len(cell) == 1 for cell in cells) else _NAME_COLUMNS
        is_on_the_way = self._present[:depth] == self._taken and depth < len(self._present)
        self.grid = Grid(
            [*cells, Command.BACK], columns, self._present[depth] if is_on_the_way else ""
        )


def _by_path(zones: Sequence[str]) -> dict[_Path, str]:
    regions: dict[str, list[str]] = {}
    for zone in zones:
        regions.setdefault(zone.partition("/")[0], []).append(zone)
    paths: dict[_Path, str] = {}
    for region, members in regions.items():
        for zone in members:
            city = zone.rpartition("/")[2].replace("_", " ")
            letter = (city[0],) if len(members) > _FEW_CITIES else ()
            paths[(region,) if zone == region else (region, *letter, city)] = zone
    return paths
