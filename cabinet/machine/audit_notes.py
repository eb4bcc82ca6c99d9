"""Notes faults and changed settings in the audit log, and keeps their repeats from flooding it."""

import json
from collections.abc import Collection
from itertools import chain

from cabinet.frame.bookkeeping import Topic
from cabinet.frame.events import Noted
from cabinet.frame.log_lines import LineKind, LogLine
from cabinet.frame.outbox import Outbox
from cabinet.service.settings.setting_words import price_changes
from cabinet.settings.controllers import is_wiring
from cabinet.settings.kinds import NONE
from cabinet.settings.sections import PRICE_KEYS, SERIAL_KEYS
from cabinet.settings.settings import Settings

_REPEATS = 5  # of one fault, in an hour
_HOUR = 3600.0
_PRICE = "price"  # in the place of a key, for all of these
_IN_MONEY = frozenset(PRICE_KEYS) - {"coins.acceptor", *SERIAL_KEYS}


class AuditNotes:
    def __init__(self, outbox: Outbox, secrets: Collection[str]) -> None:
        self._outbox, self._secrets = outbox, secrets
        self._faults: list[tuple[float, str]] = []  # those of the last hour
        # The last note on a setting, its key, and the settings that it started from.
        self._stepping: tuple[Noted, str, Settings] | None = None

    def fault(self, text: str, now: float) -> None:
        self._faults = [(at, said) for at, said in self._faults if now - at < _HOUR]
        if sum(said == text for _, said in self._faults) < _REPEATS:
            self._faults.append((now, text))
            self._outbox.note(Topic.FAULT, LogLine.of(LineKind.FAULT, text))

    def settings_changed(self, before: Settings, now: Settings, *, in_file: bool = False) -> None:
        """Notes each change. Steps of one setting, one after another, make a single entry."""
        keys = [key for key, value in now.values.items() if value != before.values[key]]
        if wiring := list(filter(is_wiring, keys)):
            self._outbox.note(
                Topic.SETTING, LogLine.of(LineKind.WIRING_CHANGED, in_file, len(wiring))
            )
        others = (_PRICE if key in _IN_MONEY else key for key in keys if key not in wiring)
        for key in dict.fromkeys(others):
            if key in self._secrets:
                is_set = now.values[key] not in ("", NONE)
                line = LogLine.of(LineKind.SECRET_CHANGED, in_file, key, is_set)
                self._outbox.note(Topic.SETTING, line)
                continue
            start, last = before, self._stepping
            if last and last[0] is self._outbox.last_note and last[1] == key:
                start = last[2]
            line = _change(key, start, now, in_file)
            note = self._outbox.note(Topic.SETTING, line, amends=start is not before)
            self._stepping = (note, key, start)


def _change(key: str, before: Settings, now: Settings, in_file: bool) -> LogLine:
    if key == _PRICE:
        changes = price_changes(before, now)
        parts = ((label, ", ".join(old), ", ".join(new)) for label, old, new in changes)
        return LogLine.of(LineKind.PRICE_CHANGED, in_file, *chain.from_iterable(parts))
    old, new = (json.dumps(each.values[key], ensure_ascii=False) for each in (before, now))
    return LogLine.of(LineKind.SETTING_CHANGED, in_file, key, old, new)
