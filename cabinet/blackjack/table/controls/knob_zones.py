"""Divides a paddle's travel into zones."""

_OVERLAP = 0.012  # of the whole travel
SMALLEST_TURN = 0.06  # by which a knob that was left somewhere is taken to be choosing


def zone(position: float, count: int, current: int) -> int:
    """Returns the zone under the knob. The current one reaches a little into its neighbours."""
    if abs(position - (current + 0.5) / count) <= 0.5 / count + _OVERLAP:
        return current
    return min(int(position * count), count - 1)
