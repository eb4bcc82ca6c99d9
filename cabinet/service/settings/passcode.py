"""The PIN that may guard the service menu: asking for it, and setting it."""

import math
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import Any

from cabinet.frame.bookkeeping import Topic
from cabinet.frame.controls import Control
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.inputs import Notice
from cabinet.frame.log_lines import LineKind, LogLine
from cabinet.frame.outbox import Outbox
from cabinet.service.widgets.chooser import Chooser
from cabinet.service.widgets.digit_entry import DigitEntry, digit_wheels
from cabinet.service.widgets.idle_timer import IdleTimer
from cabinet.service.widgets.page import Entry, Page, Remark, on_fire
from cabinet.service.widgets.views import Row
from cabinet.settings.declare import Heading
from cabinet.settings.kinds import NONE, PIN_LENGTH, Pin, is_whole
from cabinet.settings.live import LiveSettings
from cabinet.settings.settings import PIN_KEY, SettingError

GATE_SECONDS = 90.0  # that a page in front of the menu may keep the game waiting
_FREE_TRIES = 3
_WAIT_SECONDS = 60.0  # after each wrong try from then on
_CHANGE, _REMOVE, _KEEP = "CHANGE THE PIN", "REMOVE THE PIN", "KEEP IT AS IT IS"
_COLLECTOR_KEY = "operator.collector_pin"
_WRITE_THEM_DOWN = "THE MENU WILL ASK FOR THESE DIGITS. WRITE THEM DOWN."
_IF_LOST = "IF YOU LOSE THEM, CHANGE PIN UNDER [OPERATOR] IN THE SETTINGS FILE."
_AFTER_RESTORE = "THE RESTORED CABINET HAD A PIN, BUT NO BACKUP HOLDS ONE. SET A NEW ONE."
_WANTS_PIN = "The backup that was restored had a PIN, and this card has none. Set one under PIN"


class Role(Enum):
    OPERATOR = auto()
    COLLECTOR = auto()  # who may make the visit, and nothing else


class PinGuard:
    """Counts wrong tries, and knows if a new PIN is wanted. Both outlast a power cut."""

    def __init__(
        self,
        settings: LiveSettings,
        outbox: Outbox,
        tell: Callable[[Notice], None],
        now: Callable[[], float],
    ) -> None:
        self._settings, self._outbox, self._tell, self._now = settings, outbox, tell, now
        self.wants_pin = False
        self._wrong_tries = 0
        self._shut_until: float | None = None

    @property
    def wait(self) -> int:
        if self._shut_until is None:
            return 0
        return max(math.ceil(self._shut_until - self._now()), 0)

    def tick(self) -> None:
        if self._shut_until is not None and not self.wait:
            self._shut_until = None
            self._outbox.save()
        if self.wants_pin and self._settings.now.operator.has_pin:
            self._stop_wanting_pin()

    def document(self) -> dict[str, Any]:
        return {
            "wrong_pins": self._wrong_tries,
            "pin_wait": self._shut_until is not None,
            "wants_pin": self.wants_pin,
        }

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Takes up whatever makes sense. No clock timed the power cut, so a wait begins again."""
        if is_whole(tries := saved.get("wrong_pins"), 0, _FREE_TRIES):
            self._wrong_tries = tries
        if saved.get("pin_wait") is True:
            self._shut_until = self._now() + _WAIT_SECONDS
        self.wants_pin = saved.get("wants_pin") is True
        if self.wants_pin and not self._settings.now.operator.has_pin:
            self._tell(Notice("new pin", _WANTS_PIN, 0.0, is_audited=False))

    def gate(self) -> "PinGate | None":
        return PinGate(self) if self._settings.now.operator.has_pin else None

    def locked_page(self) -> Page | None:
        """Returns the page that stands in for the menu while the file's PIN cannot be read."""
        return _Locked() if self._settings.now.operator.pin is Pin.UNREADABLE else None

    def page_after_restore(self, then: Callable[[], Page | None]) -> Page | None:
        """Returns the page that asks for a new PIN, if one is wanted. `then` follows an answer."""
        if not self.wants_pin or self._settings.now.operator.has_pin:
            return None

        def answered() -> Page | None:
            self._stop_wanting_pin()
            return then()

        return _NewPinAfterRestore(self._settings, answered)

    def admits(self, entered: str) -> Role | None:
        """Returns whose PIN this is, or None if it is wrong."""
        operator = self._settings.now.operator
        if entered == operator.collector_pin:
            # The wrong tries stand, or a collector could try for the operator's without end.
            self._outbox.note(Topic.MENU, LogLine.of(LineKind.VISIT_OPENED))
            return Role.COLLECTOR
        is_right = entered == operator.pin
        self._wrong_tries = 0 if is_right else min(self._wrong_tries + 1, _FREE_TRIES)
        if self._wrong_tries == _FREE_TRIES:
            self._shut_until = self._now() + _WAIT_SECONDS
        line = (
            LogLine.of(LineKind.MENU_OPENED, True) if is_right else LogLine.of(LineKind.WRONG_PIN)
        )
        self._outbox.note(Topic.MENU, line)
        return Role.OPERATOR if is_right else None

    def _stop_wanting_pin(self) -> None:
        self.wants_pin = False
        self._tell(Notice("new pin"))
        self._outbox.save()


class PinGate(DigitEntry):
    def __init__(self, guard: PinGuard) -> None:
        super().__init__("SERVICE", "ENTER THE PIN.", digit_wheels("0" * PIN_LENGTH), self._try)
        self._guard = guard
        self.admitted: Role | None = None

    def remark(self) -> Remark:
        if seconds := self._guard.wait:
            return Remark(f"TOO MANY WRONG TRIES. WAIT {seconds} S.", is_trouble=True)
        return super().remark()

    def _try(self, entered: str) -> str | None:
        if self._guard.wait:
            return ""
        self.admitted = self._guard.admits(entered)
        return None if self.admitted else "THAT IS NOT THE PIN."

    def _shown(self) -> tuple[str, ...]:
        """Hides all but the digit being turned, since a bar has onlookers."""
        return tuple(each if at == self.place else "●" for at, each in enumerate(self._faces()))


class _Leavable(Page):
    """A page with no menu around it, which the service button or a wait closes."""

    @cached_property
    def _idle(self) -> IdleTimer:
        return IdleTimer()

    def update(self, frame: Frame) -> None:
        self._idle.update(frame)
        if Control.SERVICE in frame.gestures or self._idle.seconds >= GATE_SECONDS:
            self.done = True
        else:
            super().update(frame)


class _Locked(_Leavable):
    title = "SERVICE"

    def rows(self) -> Sequence[Row]:
        return [
            ("THE MENU IS LOCKED: THE SETTINGS FILE ASKS FOR A PIN THAT CANNOT BE READ.",),
            ("",),
            ('IN CABINET.TOML, SET PIN UNDER [OPERATOR] TO FOUR DIGITS IN QUOTES, OR TO "NONE".',),
            ("",),
            ("MEANWHILE THE GAME GOES ON, AND EVERY COIN IS COUNTED.",),
        ]


class _NewPin(DigitEntry):
    def __init__(
        self, settings: LiveSettings, question: str = _WRITE_THEM_DOWN, key: str = PIN_KEY
    ) -> None:
        def accept(pin: str) -> str | None:
            try:
                settings.change({key: pin})
            except SettingError:
                return "THE COLLECTOR'S PIN AND YOURS MUST DIFFER."
            return None

        advice = _IF_LOST if key == PIN_KEY else ""
        wheels = digit_wheels("0" * PIN_LENGTH)
        super().__init__("NEW PIN", question, wheels, accept, lambda pin: advice)
        # A second press of fire must not lock the operator out with 0000.
        self.place = PIN_LENGTH


class _NewPinAfterRestore(_Leavable, _NewPin):
    def __init__(self, settings: LiveSettings, answered: Callable[[], Page | None]) -> None:
        super().__init__(settings, f"{_AFTER_RESTORE} {_WRITE_THEM_DOWN}")
        self._answered = answered

    def push(self, push: Push) -> None:
        super().push(push)
        if self.done:
            self.next = self._answered() or self.next


def pin_entries(settings: LiveSettings) -> list[Entry]:
    def own() -> Page:
        return _change_pin(settings, _NewPin(settings), (PIN_KEY, _COLLECTOR_KEY))

    def collectors() -> Page | Remark:
        if not settings.now.operator.has_pin:
            return Remark("SET YOUR OWN PIN FIRST")
        new_pin = _NewPin(settings, "THESE DIGITS OPEN ONLY THE VISIT.", _COLLECTOR_KEY)
        return _change_pin(settings, new_pin, (_COLLECTOR_KEY,))

    def row(label: str, key: str, page: Callable[[], Page | Remark]) -> Entry:
        return Entry(
            Heading.CABINET, label, on_fire(page), lambda: "ON" if _is_set(settings, key) else "OFF"
        )

    return [row("PIN", PIN_KEY, own), row("COLLECTOR'S PIN", _COLLECTOR_KEY, collectors)]


def _is_set(settings: LiveSettings, key: str) -> bool:
    return settings.now.values[key] not in ("", NONE)


def _change_pin(settings: LiveSettings, new_pin: Page, keys: Sequence[str]) -> Page:
    """Returns the page for the PIN of the first key. If that is removed, so are the others."""
    if not _is_set(settings, keys[0]):
        return new_pin

    def take(choice: str) -> None:
        if choice == _REMOVE:
            settings.change({key: "" for key in keys if _is_set(settings, key)})
        chooser.next = new_pin if choice == _CHANGE else None

    chooser = Chooser("PIN", (_KEEP, _CHANGE, _REMOVE), _KEEP, take)
    chooser.hint = "↑↓: CHOOSE   FIRE: DO IT"
    return chooser
