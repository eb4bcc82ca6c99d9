"""How a setting is declared: its default, its kind, a line of help and its row in the menu."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from cabinet.settings.kinds import AUTO, Kind, either, one_of

_T = TypeVar("_T")


class Heading(StrEnum):
    """What the top of the service menu lists, in its order. Most are groups of rows."""

    VISIT = "VISIT"
    CLOCK = "CLOCK"
    FAULTS = "FAULTS"
    BOOKS = "BOOKS AND CREDITS"
    SLIPS = "REFUNDS AND SLIPS"
    USB_DRIVE = "USB DRIVE"
    PRICE = "PRICE"
    GAME = "GAME"
    RULES = "STANDARD RULES"
    SOUND = "SOUND"
    PICTURE = "PICTURE"
    CABINET = "THIS CABINET"
    CONTROLS = "CONTROLS"
    TESTS = "TESTS"
    UNDO = "UNDO SETTINGS"
    LEAVE = ""

    @property
    def is_group(self) -> bool:
        """Whether its rows are in a menu of their own, and not in the top one."""
        return self not in (Heading.VISIT, Heading.CLOCK, Heading.FAULTS, Heading.LEAVE)


class InMenu(NamedTuple):
    heading: Heading
    label: str
    step: int = 1  # for a number
    asked_first_under: Heading | None = None  # at the card image's first start
    brings: Callable[[object], dict[str, object]] | None = None  # what else a new value sets


class Automatic(NamedTuple):
    """The values that a setting takes while it is not set."""

    on_free_play: Any
    on_coin_op: Any


@dataclass(frozen=True)
class Setting:
    default: Any
    kind: Kind
    about: str
    menu: InMenu | None = None
    automatic: Automatic | None = None
    is_secret: bool = False  # so no message, record or file for outside may show its value

    def in_force(self, value: object, *, free_play: bool) -> Any:
        """Returns the value, or what it stands for if it is not set."""
        if self.automatic is None or value != AUTO:
            return value
        return self.automatic.on_free_play if free_play else self.automatic.on_coin_op


def setting(
    default: _T,
    kind: Kind,
    about: str,
    menu: InMenu | None = None,
    *,
    on_coin_op: _T | None = None,
    is_secret: bool = False,
) -> _T:
    """Declares a field of a section, which is a frozen dataclass.

    With `on_coin_op`, the setting is "auto" until it is set, and `default` is for free play only.
    """
    if on_coin_op is None:
        declared = Setting(default, kind, about, menu, is_secret=is_secret)
    else:
        automatic = Automatic(default, on_coin_op)
        declared = Setting(AUTO, either(kind, one_of(AUTO)), about, menu, automatic, is_secret)
    return field(default=default, metadata={Setting: declared})


def settings_in(section: Any) -> dict[str, Setting]:
    return {each.name: each.metadata[Setting] for each in fields(section)}
