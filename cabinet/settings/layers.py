"""The settings in force: the file, then what was changed on the cabinet's own screen.

The later change wins. A menu change lapses when the file gains a line for its key, or gives that
key another value.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cabinet.errors import CabinetError, brief, without_pin
from cabinet.files import read_text
from cabinet.settings import broken_file, menu_file
from cabinet.settings.controllers import is_wiring
from cabinet.settings.file import MAX_BYTES, given_in
from cabinet.settings.menu_file import BACKUP, MenuChange
from cabinet.settings.schema import Schema
from cabinet.settings.sections import PRICE_KEYS, SERIAL_KEYS, vanished_notice
from cabinet.settings.settings import FREE_PLAY, PIN_KEY, SettingError, Settings

MENU_FILE = "menu-settings.json"
LAST_GOOD_FILE = "last-good-settings.toml"
_FORGET_WIRING = "controls.forget_wiring"


@dataclass(frozen=True)
class Kept:
    """What the state folder remembers of the settings."""

    files: Mapping[str, str] = field(default_factory=dict)

    def menu(self) -> dict[str, Any] | None:
        """Returns the menu's document, or None if it is damaged."""
        return menu_file.parse(self.files.get(MENU_FILE))

    @property
    def ran_as_appliance(self) -> bool:
        return (self.menu() or {}).get("appliance") is not False


@dataclass
class Layers:
    schema: Schema
    text: str  # of the file in force
    given: dict[str, object]
    menu: dict[str, MenuChange] = field(default_factory=dict)
    mistakes: list[str] = field(default_factory=list)
    vanished: list[str] = field(default_factory=list)  # price keys that hold their last value
    forced: dict[str, object] = field(default_factory=dict)
    menu_is_damaged: bool = False
    last_run: Settings | None = None  # if the file has been edited since
    _wiring_forgotten: object = 0  # the last forget_wiring that was acted on

    @property
    def warnings(self) -> list[str]:
        return [*self.mistakes, *map(vanished_notice, self.vanished)]

    def settings(self) -> Settings:
        changes = {key: change.value for key, change in self.menu.items()}
        return self.schema.settings_from(self.given | changes | self.forced)

    def without_menu(self) -> Settings:
        return self.schema.settings_from(self.given | self.forced)

    def change(self, changes: Mapping[str, object]) -> None:
        from_file = self._file_values()
        for key, value in _as_json(changes).items():
            self.forced.pop(key, None)
            if value == from_file[key]:
                self.menu.pop(key, None)
            else:
                self.menu[key] = MenuChange(value, from_file[key])

    def assume_coin_op(self) -> None:
        """Charges unless the file says otherwise, for when the menu's changes are lost."""
        if FREE_PLAY not in self.given:
            self.change({FREE_PLAY: False})

    def files(self, *, appliance: bool) -> dict[str, str]:
        """Returns what the state folder is to remember."""
        menu = menu_file.to_text(
            self.menu, appliance=appliance, wiring_forgotten=self._wiring_forgotten
        )
        return {MENU_FILE: menu, LAST_GOOD_FILE: self.text}

    def add_menu(
        self,
        kept: Kept,
        before: "Layers | None" = None,
        *,
        file_is_current: bool = True,
        guards_price: bool = False,
    ) -> "Layers":
        """Adds the changes that still hold. `before` is the last run, if the file has changed."""
        saved = kept.menu()
        if saved is None:
            self.menu_is_damaged = True
            self.assume_coin_op()
        else:
            self._add_changes(saved, (before or self).given, file_is_current)
        if before and guards_price:
            self._hold_vanished_price(before)
        if saved is not None:
            self._forget_wiring_once(saved.get("wiring_forgotten", 0))
            restored = menu_file.pending_restore(self.schema, saved)
            self.change({key: value for key, value in restored.items() if key in self.schema.keys})
        self._drop_menu_clashes()
        coins = self.settings().coins
        for key in [key for key, change in self.menu.items() if change.has_vanished]:
            if key in SERIAL_KEYS and not coins.is_serial:
                del self.menu[key]
            else:
                self.vanished.append(key)
        return self

    def _file_values(self) -> dict[str, object]:
        return _as_json(self.schema.settings_from(self.given).values)

    def _add_changes(
        self, saved: Mapping[str, Any], given_before: Mapping[str, object], file_is_current: bool
    ) -> None:
        from_file = self._file_values()
        for key, document in saved["changes"].items():
            change = MenuChange.read(document)
            if change is None or key not in from_file:
                shown = brief(without_pin(key))
                self.mistakes.append(f"A menu change is not understood, and is dropped: {shown}")
                continue
            if saved.get("format") != menu_file.FORMAT and key not in given_before:
                change = change.from_format_1(self.schema, key)
            has_new_line = key in self.given and key not in given_before
            if not file_is_current or (change.file == from_file[key] and not has_new_line):
                self.menu[key] = change

    def _hold_vanished_price(self, before: "Layers") -> None:
        """Keeps a price key that has gone, since an emptied or cut-off file is valid TOML."""
        last, from_file = _as_json(before.settings().values), self._file_values()
        for key in PRICE_KEYS:
            if key in before.given and key not in self.given and last[key] != from_file[key]:
                self.menu[key] = MenuChange(last[key], from_file[key], key not in before.menu)

    def _forget_wiring_once(self, last_acted_on: object) -> None:
        self._wiring_forgotten = self.given.get(_FORGET_WIRING, last_acted_on)
        if self._wiring_forgotten != last_acted_on:
            self.menu = {key: each for key, each in self.menu.items() if not is_wiring(key)}

    def _drop_menu_clashes(self) -> None:
        while True:
            try:
                self.settings()
                return
            except SettingError as error:
                sections = {key.partition(".")[0] for key in error.keys}
                clashing = [key for key in error.keys if key in self.menu][:1] or [
                    key
                    for key in self.menu
                    if key.partition(".")[0] in sections and key != FREE_PLAY
                ]
                # With no key to blame, all but coin-op goes.
                for key in clashing or set(self.menu) - {FREE_PLAY}:
                    del self.menu[key]
                self.mistakes.append(f"The settings file overrules a menu change: {error}")


def load(schema: Schema, config: Path | None, kept: Kept, *, guards_price: bool) -> Layers:
    """Returns the layers, or raises for a broken file. `guards_price` holds a vanished price."""
    text = read_text(config, MAX_BYTES) if config else ""
    layers = Layers(schema, text, given_in(schema, text, str(config)))
    is_edited = text != kept.files.get(LAST_GOOD_FILE)
    if last_good := _last_good(schema, kept) if is_edited else None:
        layers.last_run = last_good.settings()
    return layers.add_menu(kept, last_good, guards_price=guards_price)


def load_or_last_good(schema: Schema, config: Path | None, kept: Kept) -> Layers:
    """Returns settings to start on whatever the file says, since nobody will read an error."""
    try:
        return load(schema, config, kept, guards_price=True)
    except CabinetError as error:
        assert config
        last_good = _last_good(schema, kept)
        layers = last_good or Layers(schema, "", {}).add_menu(kept, file_is_current=False)
        fallback = "the last good settings" if last_good else "the defaults"
        cause = str(error).removeprefix(f"{config.parent}/")
        layers.mistakes.insert(0, f"{cause} (running on {fallback})")
        if broken_file.may_ask_for_coins(config):
            layers.forced[FREE_PLAY] = False
        if not layers.settings().operator.has_pin and (pin := broken_file.pin_asked_for(config)):
            layers.forced[PIN_KEY] = pin
        return layers


def as_last_run(schema: Schema, kept: Kept) -> Layers:
    return _last_good(schema, kept) or load(schema, None, kept, guards_price=False)


def restored_menu(values: Mapping[str, object], present_menu: str | None) -> str:
    """Returns the menu's file after a restore. A key that is not in `values` stays as it is.

    What the settings file will say is not known, so the next start turns whichever of the values
    differ from it into ordinary changes.
    """
    saved = menu_file.parse(present_menu)
    if saved is None:
        # What is lost may have included coin-op.
        saved = json.loads(menu_file.to_text({FREE_PLAY: MenuChange(False, True)}))
    restored = {key: value for key, value in values.items() if key != _FORGET_WIRING}
    return json.dumps(saved | {BACKUP: menu_file.block(saved, BACKUP) | restored}, indent=1)


def _last_good(schema: Schema, kept: Kept) -> Layers | None:
    try:
        text = kept.files[LAST_GOOD_FILE]
        layers = Layers(schema, text, given_in(schema, text, LAST_GOOD_FILE))
    except (KeyError, CabinetError):
        return None
    return layers.add_menu(kept)


def _as_json(values: Mapping[str, object]) -> dict[str, object]:
    """Returns the values as they come back from the menu's file, with lists for tuples."""
    plain: dict[str, object] = json.loads(json.dumps(values))
    return plain
