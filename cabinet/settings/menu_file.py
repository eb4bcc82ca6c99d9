"""The stored form of the changes that were made on the cabinet's own screen."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from cabinet.settings.schema import Schema
from cabinet.settings.settings import COIN_KEYS

FORMAT = 2
BACKUP = "backup"  # the values of a restore, until the next start turns them into changes
_BACKUP_IN_FORMAT_1 = "restored"


class MenuChange(NamedTuple):
    value: object
    file: object  # what the settings file gave at the time, or else the default
    has_vanished: bool = False  # not the menu's work: a price that the file no longer has

    @classmethod
    def read(cls, saved: object) -> "MenuChange | None":
        if not (isinstance(saved, dict) and {"value", "file"} <= saved.keys()):
            return None
        return cls(saved["value"], saved["file"], saved.get("vanished") is True)

    def document(self) -> dict[str, object]:
        saved = {"value": self.value, "file": self.file}
        return saved | {"vanished": True} if self.has_vanished else saved

    def from_format_1(self, schema: Schema, key: str) -> "MenuChange":
        """Returns the same change, for a key that the settings file did not set."""
        # A 0 that was chosen in the menu stays 0, but the wizard never chose the default keys.
        value = schema.unset_if_default(key, self.value) if key == COIN_KEYS else self.value
        return MenuChange(value, schema.unset_if_default(key, self.file))


def parse(text: str | None) -> dict[str, Any] | None:
    """Returns the file's document, a blank one if there is no file, or None if it is damaged."""
    if text is None:
        return {"format": FORMAT, "changes": {}}
    try:
        saved = json.loads(text)
        return saved if isinstance(saved["changes"], dict) else None
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


def to_text(changes: Mapping[str, MenuChange], **more: object) -> str:
    documents = {key: change.document() for key, change in changes.items()}
    return json.dumps({"format": FORMAT, "changes": documents, **more}, indent=1)


def block(saved: Mapping[str, Any], name: str) -> dict[str, object]:
    found = saved.get(name)
    return found if isinstance(found, dict) else {}


def pending_restore(schema: Schema, saved: Mapping[str, Any]) -> dict[str, object]:
    """Returns the values that a restore has left for the next start."""
    older = block(saved, _BACKUP_IN_FORMAT_1).items()
    return {key: schema.unset_if_default(key, value) for key, value in older} | block(saved, BACKUP)
