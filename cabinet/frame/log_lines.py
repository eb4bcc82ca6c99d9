"""What an entry of the audit log says: a kind and its values. It is worded only when it is read."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

Value = str | int | None
_VALUE_TYPES = (str, int, bool, type(None))


class LineKind(StrEnum):
    """The cabinet's own kinds, which are stored by their names. `log_wording` has their values."""

    SENTENCE = auto()  # all that formats 1 and 2 stored
    PAYMENT = auto()
    GAME_STARTED = auto()
    CREDITS_GIVEN = auto()
    CREDITS_CLEARED = auto()
    CREDITS_FROM_NEW_PRICE = auto()
    FAULT = auto()
    STARTED = auto()
    FIRST_START_OVER = auto()
    MENU_OPENED = auto()
    VISIT_OPENED = auto()
    WRONG_PIN = auto()
    SETTING_CHANGED = auto()
    SECRET_CHANGED = auto()
    WIRING_CHANGED = auto()
    PRICE_CHANGED = auto()
    CLOCK_SET = auto()
    COLLECTED = auto()
    COUNTED_LATER = auto()
    COLLECTION_TAKEN_BACK = auto()
    REFUNDED = auto()
    REFUND_TAKEN_BACK = auto()
    USB_JOB = auto()
    SETTINGS_COPIED = auto()
    RESTORED = auto()


class LogLine(NamedTuple):
    kind: str  # a LineKind, or one of the game's
    values: tuple[Value, ...]

    @classmethod
    def of(cls, kind: str, *values: Value) -> "LogLine":
        return cls(kind, values)

    @classmethod
    def read(cls, stored: Any) -> "LogLine":
        """Returns a stored line. Raises ValueError or TypeError for anything else."""
        if isinstance(stored, str):
            return cls.of(LineKind.SENTENCE, stored)
        kind, *values = stored
        if not (isinstance(kind, str) and all(type(each) in _VALUE_TYPES for each in values)):
            raise ValueError("bad line")
        return cls.of(kind, *values)

    def stored(self) -> Value | list[Value]:
        return self.values[0] if self.kind == LineKind.SENTENCE else [self.kind, *self.values]
