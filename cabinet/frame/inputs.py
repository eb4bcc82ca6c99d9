"""The one record a frame through which the world reaches the machine."""

from dataclasses import dataclass
from typing import NamedTuple

from cabinet.frame.controls import Control
from cabinet.frame.requests import Answer
from cabinet.frame.sources import Source
from cabinet.frame.usb_drive import UsbAnswer
from cabinet.language.notices import ANY_FAULT
from cabinet.language.phrase import Phrase

PIN_DOUBT = "pin doubt"  # the topic of a notice that the wiring wizard shows too


class Change(NamedTuple):
    control: Control
    pressed: bool
    early: bool = False  # made before the previous frame's picture was up
    is_twitch: bool = False  # undoes the last change, sooner than a hand could have


class Signal(NamedTuple):
    """A debounced change on a wire, key or button, whether or not it has a control."""

    source: Source
    closed: bool
    control: Control | None = None


@dataclass(frozen=True)
class Money:
    """Coins or pulses, in units. A serial acceptor's event counter is saved together with them."""

    coins: tuple[int, ...]
    counter: int | None = None
    lost_events: int = 0
    faults: int = 0  # that the acceptor reported, such as a coin on a string
    line: Control = Control.COIN  # which a serial acceptor counts as
    may_be_typed: bool = False  # a slot's key, while somebody could be typing it


@dataclass(frozen=True)
class Knob:
    seat: int
    position: float | None  # 0 to 1 from left to right; None once unplugged
    reading: int = 0  # 0 to 1000, before calibration
    spun: float | None = None  # for a spinner, which has no stops: how far in all, in travels


@dataclass(frozen=True)
class Reading:
    """The level of any line that a paddle could be on. Only the wiring wizard is sent these."""

    place: str  # as the settings would name it
    value: int  # 0 to 1000, or a spinner's running count
    home: int | None = None  # 0 or 1000, for a USB axis that rests at that end


@dataclass(frozen=True)
class Bounce:
    source: Source
    seconds: float


@dataclass(frozen=True)
class Notice:
    """A fault to show, or with no text the end of one."""

    topic: str
    text: str | None = None
    seconds: float | None = None  # how long players see it; None is while it lasts, 0 never
    is_audited: bool = True  # not a reminder, which every start would repeat
    gist: Phrase = ANY_FAULT  # for players who read another language


@dataclass(frozen=True)
class Saved:
    serial: int


@dataclass(frozen=True)
class StoreFailed:
    pass


@dataclass(frozen=True)
class Picture:
    visible: bool


@dataclass(frozen=True)
class Typed:
    """What was typed on a real keyboard, while a page wants typing. Backspace is "\\b"."""

    text: str


@dataclass(frozen=True)
class Choices:
    """What there is to choose from for a setting, where that depends on what is plugged in."""

    key: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class FrameTiming:
    """The last frame's times, in seconds. They are sent only while a service page wants them."""

    has_vsync: bool
    period: float
    cost: float
    reserve: float
    lead: float  # from its poll to its picture
    missed: int  # since the start
    setup: tuple[str, ...]  # what is being measured, in a few lines


_FromDevices = Money | Knob | Reading | Bounce | Picture | Choices | Typed
Message = _FromDevices | Notice | Saved | StoreFailed | FrameTiming | Answer | UsbAnswer


class Inputs(NamedTuple):
    elapsed: float  # seconds of game time since the last record
    changes: tuple[Change, ...] = ()
    held: frozenset[Control] = frozenset()
    signals: tuple[Signal, ...] = ()
    closed: frozenset[Source] = frozenset()  # stuck ones included
    messages: tuple[Message, ...] = ()
