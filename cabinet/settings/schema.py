"""Every key that there is: turns dotted keys and values into settings, or says what is wrong."""

import json
from collections.abc import Mapping
from typing import Any

from cabinet.errors import brief, nearest, without_pin
from cabinet.frame.controls import Control
from cabinet.settings import controllers, sections
from cabinet.settings.check import check_together
from cabinet.settings.controllers import CONTROL_MAPS
from cabinet.settings.declare import Setting, settings_in
from cabinet.settings.harness.presets import DEFAULT_KEYS, PRESETS
from cabinet.settings.kinds import AUTO, DEFAULT_KEY, NONE, PIN_LENGTH
from cabinet.settings.settings import COIN_KEYS, SettingError, Settings


class Schema:
    def __init__(self, game_sections: Mapping[str, type]) -> None:
        """Takes the game's sections by name. One may add keys to a section of the cabinet's."""
        own = {**sections.SECTIONS, **controllers.SECTIONS}
        self.sections = {
            name: [shapes[name] for shapes in (own, game_sections) if name in shapes]
            for name in (*(name for name in game_sections if name not in own), *own)
        }
        self.game_keys = [
            f"{section}.{name}"
            for section, shape in game_sections.items()
            for name in settings_in(shape)
        ]
        self._defaults_by_preset: dict[str, dict[str, Any]] = {}
        self.keys = {
            f"{section}.{name}": each
            for section, shapes in self.sections.items()
            for shape in shapes
            for name, each in settings_in(shape).items()
        } | {
            f"{section}.{name}": Setting(NONE, controls.kind, controls.about)
            for section, controls in CONTROL_MAPS.items()
            for name in controls.names
        }
        self.secrets = frozenset(key for key, each in self.keys.items() if each.is_secret)

    def settings_from(self, given: Mapping[str, object]) -> Settings:
        tidied = {key: self._tidy(key, value) for key, value in given.items()}
        preset = str(tidied.get("controls.preset", "default"))
        if preset not in self._defaults_by_preset:
            self._defaults_by_preset[preset] = self._defaults(preset)
        settings = Settings(self.sections, self._defaults_by_preset[preset] | tidied)
        check_together(settings)
        return settings

    def changed(self, settings: Settings, changes: Mapping[str, object]) -> Settings:
        return self.settings_from({**settings.values, **changes})

    def from_format_2(self, values: Mapping[str, object]) -> Settings:
        """Returns the settings of a backup of release 1.1."""
        return self.settings_from({key: self.unset_if_default(key, v) for key, v in values.items()})

    def unset_if_default(self, key: str, value: object) -> object:
        """Returns a value that release 1.1 stored, which wrote out what was not set."""
        automatic = self.keys[key].automatic if key in self.keys else None
        if automatic and value == automatic.on_free_play:
            return AUTO
        defaults = DEFAULT_KEYS[Control.COIN]
        if key == COIN_KEYS and isinstance(value, list | tuple):
            # Its wizard put what it learned in front of them.
            learned, rest = value[: -len(defaults)], value[-len(defaults) :]
            if tuple(rest) == defaults:
                return [*learned, *(DEFAULT_KEY + name for name in rest)]
        return value

    def _defaults(self, preset_name: str) -> dict[str, Any]:
        preset = PRESETS[preset_name]
        values = {key: each.default for key, each in self.keys.items()}
        values["controls.sticks"] = preset.sticks
        for seat, channel in enumerate(preset.paddle_channels, 1):
            values[f"paddles.p{seat}"] = f"{controllers.CONVERTER.name} {channel}"
        for section, controls in CONTROL_MAPS.items():
            for name in controls.names:
                values[f"{section}.{name}"] = controls.default(preset, name)
        return values

    def _tidy(self, key: str, value: object) -> object:
        if key not in self.keys:
            shown = brief(without_pin(key))
            raise SettingError(f"unknown key {shown}; {self._suggestion(key)}", key)
        kind = self.keys[key].kind
        tidied = kind.tidy(value)
        if tidied is None:
            text = json.dumps(value, default=str, ensure_ascii=False)
            found = "" if self._may_be_secret(key, text) else f", not {brief(text)}"
            raise SettingError(f"{key} must be {kind.allowed}{found}", key)
        return tidied

    def _may_be_secret(self, key: str, text: str) -> bool:
        """Returns whether a value could hold a secret, even one that is on the wrong line."""
        for secret in self.secrets:
            section, _, name = secret.partition(".")
            if key.startswith(f"{section}.") or name in text.lower():
                return True
        return sum(letter.isdigit() for letter in text) >= PIN_LENGTH

    def _suggestion(self, key: str) -> str:
        name = key.rpartition(".")[2]
        misplaced = [known for known in self.keys if known.endswith(f".{name}")]
        guess = nearest(key, misplaced or self.keys) or next(iter(misplaced), None)
        if guess:
            section, _, name = guess.partition(".")
            return f"did you mean {guess} ({name} under [{section}])?"
        return "cabinet config prints every key that is allowed"
