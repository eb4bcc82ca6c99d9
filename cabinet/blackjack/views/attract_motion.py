"""What moves on attract mode's still pages."""

from cabinet.graphics.scene import Scene

_DRIFT = (0, 1, 2, 3, 2, 1, 0, -1, -2, -3, -2, -1)


def drift(scene: Scene, now: float) -> None:
    """Lets a page wander. Each has its own background too, so that nothing burns in."""
    scene.left += _DRIFT[int(now) // 2 % len(_DRIFT)]
    # Pages have text at their very top and foot, so up and down only as far as there is room.
    scene.top += max(-scene.top, min(_DRIFT[int(now) // 7 % len(_DRIFT)], scene.top))


def is_blink_on(now: float) -> bool:
    return now % 1.0 < 0.75
