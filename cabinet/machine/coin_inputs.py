"""Which inputs are money, and the fault of a cabinet that charges with none.

An I-PAC as it comes sends the coin key 5 for start 1 with button 1, which any player can press.
So on an appliance the default coin keys are money only until coins are known to come another way.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cabinet.frame.controls import EXTRA_LINES, MONEY_LINES, Control
from cabinet.frame.inputs import Notice, Signal
from cabinet.frame.outbox import Outbox
from cabinet.frame.sources import Source
from cabinet.language.notices import NO_COINS
from cabinet.settings.controllers import KEYBOARD
from cabinet.settings.harness.presets import DEFAULT_KEYS
from cabinet.settings.settings import Settings

_NO_INPUT = (
    "No coins, please: no coin input is set."
    " Learn it with the wiring wizard, or set coin under [pins] or [keys]"
)
_IGNORED = (
    "Coin key {} was pressed and ignored, since coins come another way."
    " If it is a real coin slot, learn it with the wiring wizard, or set coin under [keys]"
)


class CoinInputs:
    def __init__(
        self, outbox: Outbox, tell: Callable[[Notice], None], settings: Settings, *, appliance: bool
    ) -> None:
        self._outbox, self._tell, self._appliance = outbox, tell, appliance
        self._came_by_pin = self._came_by_default_key = False
        self._pressed: set[str] = set()  # ignored keys, for the faults page
        self._unseen: set[str] = set()  # those of them that are kept for the operator's next visit
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        self._settings = settings
        keys = frozenset(Source(KEYBOARD, name) for name in settings.default_coin_keys)
        has_another_way = settings.coins.is_serial or self._came_by_pin
        self.ignored = keys if self._appliance and has_another_way else frozenset()
        self._default_keys = keys - self.ignored
        # Every cabinet has the default keys, so they are no sign of a coin slot until one is used.
        has_input = settings.names_a_coin_input() or (
            self._came_by_default_key and bool(self._default_keys)
        )
        self.is_missing = not (has_input or settings.coins.free_play)
        self._has_news = True

    def slot_keys(self) -> dict[Source, Control]:
        """Returns the keys that a real slot is known to be on, each with its line."""
        names = self._settings.keys
        keys = {Source(KEYBOARD, name): line for line in MONEY_LINES for name in names[line]}
        unproven = frozenset() if self._came_by_default_key else self._default_keys
        return {key: line for key, line in keys.items() if key not in self.ignored | unproven}

    def hear(self, signals: Sequence[Signal]) -> None:
        """Notes where coins come from, and brings the notices up to date."""
        for source, closed, control in signals:
            if not closed:
                continue
            if source in self.ignored:
                self._note_ignored(str(source.name))
            elif control is Control.COIN:
                self._note_coin(source)
            elif control in EXTRA_LINES and not self._came_by_default_key:
                # A note by wire must not shut a slot that is known to be on a default key.
                self._note_coin(source)
        if self._has_news:
            self._has_news = False
            self._tell(
                Notice("no coin input", _NO_INPUT if self.is_missing else None, gist=NO_COINS)
            )
            for name in DEFAULT_KEYS[Control.COIN]:
                self._tell_of_key(name, is_audited=False)

    def operator_came(self) -> None:
        """Lets the ignored keys go from the faults page at the next start."""
        self._unseen.clear()

    def document(self) -> dict[str, Any]:
        return {
            "coin_came_by_pin": self._came_by_pin,
            "coin_came_by_default_key": self._came_by_default_key,
            "ignored_coin_keys": sorted(self._unseen),
        }

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Takes up whatever makes sense in the machine's document."""
        self._came_by_pin = saved.get("coin_came_by_pin") is True
        self._came_by_default_key = saved.get("coin_came_by_default_key") is True
        if isinstance(names := saved.get("ignored_coin_keys"), list):
            self._unseen = {name for name in DEFAULT_KEYS[Control.COIN] if name in names}
            self._pressed = set(self._unseen)
        self.configure(self._settings)

    def _note_coin(self, source: Source) -> None:
        """Remembers how a coin came. The coin's own save takes that to the disk."""
        if source.device.has_wires and not self._came_by_pin:
            self._came_by_pin = True
            self.configure(self._settings)
        elif source in self._default_keys and not self._came_by_default_key:
            self._came_by_default_key = True
            self.configure(self._settings)

    def _note_ignored(self, name: str) -> None:
        if name not in self._unseen:
            self._unseen.add(name)
            self._pressed.add(name)
            self._outbox.save()
            self._tell_of_key(name, is_audited=True)

    def _tell_of_key(self, name: str, *, is_audited: bool) -> None:
        is_fault = name in self._pressed and Source(KEYBOARD, name) in self.ignored
        text = _IGNORED.format(name) if is_fault else None
        self._tell(Notice(f"coin key {name}", text, 0.0, is_audited))
