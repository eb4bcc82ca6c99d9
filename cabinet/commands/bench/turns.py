"""Sums up a trial that was run in several short turns, so that a noisy spell sways only a few."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import Any

_COUNTS = ("taps", "lost", "doubled", "rounds", "frames", "missed")


def summed_up(turns: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Returns the counts' sums and the other figures' medians, with their range under `spread`."""
    counts = {name: sum(turn[name] for turn in turns) for name in _COUNTS if name in turns[0]}
    figures = [{k: v for k, v in turn.items() if k not in (*counts, "sound")} for turn in turns]
    return {
        **turns[0],
        **_each(figures, median),
        **counts,
        "missed_percent": counts["missed"] / counts["frames"] * 100,
        "turns": len(turns),
        "spread": _each(figures, lambda values: [min(values), max(values)]),
    }


def _each(turns: Sequence[Any], combine: Callable[[Sequence[float]], Any]) -> Any:
    if isinstance(turns[0], dict):
        return {name: _each([turn[name] for turn in turns], combine) for name in turns[0]}
    return combine(turns)
