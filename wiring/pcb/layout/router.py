"""Finds tracks between pads on two layers, by negotiated congestion (PathFinder).

Tracks run between the nodes of a grid, straight or at 45 degrees. The grid is just coarse enough
for a track to pass a track or a via on the next node, so two nets clash only where they use the
same cell. Cells are the nodes and the points midway between them: crossing diagonals share the
cell in the middle of their square, and a via takes the four such cells around it.

Each net takes its cheapest way, and may share cells with others at a price. The price rises with
each round, and a cell that was fought over stays dear, until every net has cells of its own.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import ceil, floor, hypot, inf

from wiring.pcb.layout.shapes import BOTH, BOTTOM, TOP, Box, Track, Via
from wiring.pcb.rules import TRACK, VIA

Cell = tuple[int, int, int]  # x and y in half steps, so a node's are even, and the layer
Path = list[Cell]

_HALF_STEP = 0.3175
_GAP = 0.2  # more than the rule asks, as a step is measured at only five points
_STEPS = [(x, y) for x, y in product((-2, 0, 2), repeat=2) if x or y]
_NOBODY = ""
_ROUNDS = 200
_VIA_COST, _CORNER_COST, _BEND_COST, _BOTTOM_COST = 9.0, 5.0, 0.6, 1.25


def _place(cell: Cell) -> complex:
    return complex(cell[0], cell[1]) * _HALF_STEP


class Router:
    def __init__(self, area: Box) -> None:
        self._nodes = {cell for cell in _cells_near(area, BOTH, 0) if _is_node(cell)}
        self._owners: dict[Cell, str] = {}
        self._no_vias: set[Cell] = set()
        self._ends: dict[str, list[dict[Cell, complex | None]]] = defaultdict(list)
        self._users: Counter[Cell] = Counter()
        self._history: dict[Cell, float] = defaultdict(float)
        self._price = 0.5

    def reserve(self, box: Box, layers: Sequence[int], net: str = _NOBODY) -> None:
        """Keeps every via, and the tracks of every other net, away from a shape."""
        for cell in _cells_near(box, layers, 1.0):
            if min(map(box.distance, _samples(cell))) < _GAP + TRACK / 2:
                self._owners[cell] = net if self._owners.get(cell, net) == net else _NOBODY
            if box.distance(_place(cell)) < _GAP + VIA / 2:
                self._no_vias.add((cell[0], cell[1], TOP))

    def join(self, box: Box, layers: Sequence[int], net: str) -> None:
        """Adds a pad or other copper that its net must reach."""
        self.reserve(box, layers, net)
        # A track that ends on the very edge goes on to the middle.
        self._ends[net].append(
            {
                cell: box.middle if distance > 0 else None
                for cell in _cells_near(box, layers, 0.1)
                if _is_node(cell) and (distance := box.distance(_place(cell))) < 0.05
            }
        )

    def route(self) -> tuple[list[Track], list[Via]]:
        paths: dict[str, list[Path]] = {}
        taken: dict[str, set[Cell]] = defaultdict(set)
        waiting = sorted(self._ends, key=lambda net: (len(self._ends[net]), net))
        for _ in range(_ROUNDS):
            for net in waiting:
                self._users.subtract(taken[net])
                paths[net] = self._tree(net)
                taken[net] = {cell for path in paths[net] for cell in _cells_of(path)}
                self._users.update(taken[net])
            shared = {cell for cell, users in self._users.items() if users > 1}
            if not shared:
                return self._copper(paths)
            for cell in shared:
                self._history[cell] += 0.5
            self._price *= 1.4
            waiting = [net for net in paths if taken[net] & shared]
        raise RuntimeError(f"No room for {', '.join(waiting)}, near {_place(min(shared)):.1f}")

    def _tree(self, net: str) -> list[Path]:
        """Joins a net's ends one by one, each time the nearest to those that are joined."""
        first, *others = ([*end] for end in self._ends[net])
        reached, last, paths = set(first), first, []
        distances = dict.fromkeys(range(len(others)), inf)
        while distances:
            for index in distances:
                apart = abs(_place(others[index][0]) - _place(last[0]))
                distances[index] = min(distances[index], apart)
            nearest = min(distances, key=distances.__getitem__)
            del distances[nearest]
            last = others[nearest]
            paths.append(self._cheapest(net, last, reached))
            reached.update(last, paths[-1])
        return paths

    def _cheapest(self, net: str, starts: list[Cell], goals: set[Cell]) -> Path:
        """Searches by A*, aiming at the goal that is nearest as the crow flies."""
        x0, y0, _ = starts[0]
        aim_x, aim_y, _ = min(goals, key=lambda goal: (hypot(goal[0] - x0, goal[1] - y0), goal))
        costs = {cell: self._toll(cell) for cell in starts if self._owners.get(cell, net) == net}
        before: dict[Cell, Cell] = {}
        queue = sorted(
            (cost + hypot(cell[0] - aim_x, cell[1] - aim_y) / 2, cost, cell)
            for cell, cost in costs.items()
        )
        while queue:
            _, cost, cell = heapq.heappop(queue)
            if cell in goals:
                path = [cell]
                while path[-1] in before:
                    path.append(before[path[-1]])
                return path
            if cost > costs[cell]:
                continue
            for onward, more in self._moves(net, cell, before.get(cell)):
                if cost + more < costs.get(onward, inf):
                    costs[onward], before[onward] = cost + more, cell
                    left = hypot(onward[0] - aim_x, onward[1] - aim_y) / 2
                    heapq.heappush(queue, (cost + more + left, cost + more, onward))
        raise RuntimeError(f"{net} is walled in at {_place(starts[0]):.1f}")

    def _moves(self, net: str, cell: Cell, last: Cell | None) -> Iterator[tuple[Cell, float]]:
        x, y, layer = cell
        came = (x - last[0], y - last[1]) if last and last[2] == layer else None
        for across, down in _STEPS:
            if came and came[0] * across + came[1] * down < 0:
                continue  # no turn sharper than a right angle
            middle, onward = (x + across // 2, y + down // 2, layer), (x + across, y + down, layer)
            if onward in self._nodes and self._owners.get(middle, net) == net:
                cost = hypot(across, down) / 2 * (_BOTTOM_COST if layer == BOTTOM else 1)
                if came and came != (across, down):
                    cost += _BEND_COST if came[0] * across + came[1] * down else _CORNER_COST
                yield onward, cost + self._toll(middle) + self._toll(onward)
        if (x, y, TOP) not in self._no_vias:
            onward = (x, y, 1 - layer)
            yield onward, _VIA_COST + sum(map(self._toll, (onward, *_around_via(cell))))

    def _toll(self, cell: Cell) -> float:
        history = self._history.get(cell, 0)
        return history + (1 + history) * self._price * self._users.get(cell, 0)

    def _copper(self, paths: dict[str, list[Path]]) -> tuple[list[Track], list[Via]]:
        tracks, vias = [], []
        for net, tree in paths.items():
            tree = [path for path in tree if len(path) > 1]
            tips = {tip for path in tree for tip in (path[0], path[-1])}
            for path in tree:
                for start, end in pairwise(_corners(path, tips)):
                    if start[2] == end[2]:
                        tracks.append(Track(net, start[2], _place(start), _place(end), TRACK))
                    else:
                        vias.append(Via(net, _place(start)))
            tracks += [
                Track(net, cell[2], _place(cell), middle, TRACK)
                for end in self._ends[net]
                for cell, middle in end.items()
                if cell in tips and middle is not None
            ]
        return tracks, vias


def _is_node(cell: Cell) -> bool:
    return cell[0] % 2 == cell[1] % 2 == 0


def _cells_near(box: Box, layers: Sequence[int], margin: float) -> Iterator[Cell]:
    reach = box.radius + margin

    def between(low: float, high: float) -> range:
        return range(ceil((low - reach) / _HALF_STEP), floor((high + reach) / _HALF_STEP) + 1)

    return product(between(box.left, box.right), between(box.top, box.bottom), layers)


def _samples(cell: Cell) -> list[complex]:
    """Returns points along each step that has this cell as its middle."""
    half = complex(cell[0] % 2, cell[1] % 2) * _HALF_STEP
    shares = (-1, -0.5, 0, 0.5, 1)
    return [_place(cell) + way * share for way in (half, half.conjugate()) for share in shares]


def _around_via(cell: Cell) -> list[Cell]:
    x, y, _ = cell
    return list(product((x - 1, x + 1), (y - 1, y + 1), BOTH))


def _cells_of(path: Path) -> Iterator[Cell]:
    for one, other in pairwise(path):
        yield from (one, other)
        if one[2] == other[2]:
            yield (one[0] + other[0]) // 2, (one[1] + other[1]) // 2, one[2]
        else:
            yield from _around_via(one)


def _corners(path: Path, tips: set[Cell]) -> Path:
    """Returns the nodes at which a path ends, turns, changes layer or is met by another."""
    inner = [
        cell
        for last, cell, onward in zip(path, path[1:], path[2:], strict=False)
        if cell in tips or any(a + c != 2 * b for a, b, c in zip(last, cell, onward, strict=True))
    ]
    return [path[0], *inner, path[-1]]
