"""Outlines on the board. A place is x + yj in mm from the top left corner, seen from above."""

from dataclasses import dataclass
from math import hypot

TOP, BOTTOM = 0, 1
BOTH = (TOP, BOTTOM)


@dataclass(frozen=True)
class Box:
    """An upright rectangle, grown all round by a radius. With no size it is a disc."""

    left: float
    top: float
    right: float
    bottom: float
    radius: float = 0.0

    @classmethod
    def around(cls, *points: complex, radius: float = 0.0) -> "Box":
        xs, ys = [each.real for each in points], [each.imag for each in points]
        return cls(min(xs), min(ys), max(xs), max(ys), radius)

    @property
    def middle(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def corners(self) -> list[complex]:
        return [
            *(complex(self.left, self.top), complex(self.right, self.top)),
            *(complex(self.right, self.bottom), complex(self.left, self.bottom)),
        ]

    def distance(self, point: complex) -> float:
        across = max(self.left - point.real, point.real - self.right, 0)
        down = max(self.top - point.imag, point.imag - self.bottom, 0)
        return hypot(across, down) - self.radius

    def gap(self, other: "Box") -> float:
        """Returns the distance between two boxes, which is 0 or less if they meet."""
        across = max(self.left - other.right, other.left - self.right, 0)
        down = max(self.top - other.bottom, other.top - self.bottom, 0)
        return hypot(across, down) - self.radius - other.radius


@dataclass(frozen=True)
class Track:
    net: str
    layer: int
    start: complex
    end: complex
    width: float


@dataclass(frozen=True)
class Via:
    net: str
    at: complex
