"""Tells one push that a pad reports in several ways from wires that are crossed."""

from collections.abc import Collection

from cabinet.frame.sources import Source
from cabinet.settings.controllers import USB
from cabinet.settings.harness import usb_names

_BEST_FIRST = ("hat", "button", "axis")  # a light press does not take an axis far enough


def as_one_push(moved: Collection[Source]) -> Source | None:
    """Returns the input that stands for all those that moved, or None if they are not one push.

    A d-pad may be a hat, a button and an axis at once, and a pressure button is an axis too.
    """
    if len(moved) == 1:
        return next(iter(moved))
    devices, parts = zip(*(usb_names.split(source.name) for source in moved), strict=True)
    if len({*devices}) > 1 or any(source.device is not USB for source in moved):
        return None
    by_kind = {part.partition(" ")[0]: part for part in parts}
    ways = [way for part in parts for way in usb_names.spellings(part)[1:]]
    if len(by_kind) < len(parts) or len({*ways}) > 1:
        return None
    best = next((by_kind[kind] for kind in _BEST_FIRST if kind in by_kind), parts[0])
    return Source(USB, f"{devices[0]} {ways[0] if len(ways) > 1 else best}")
