"""Collects a frame's events, and knows which saves have reached the disk."""

from collections.abc import Mapping
from typing import Any

from cabinet.frame.bookkeeping import Topic
from cabinet.frame.events import Event, Noted, Order, Save
from cabinet.frame.log_lines import LogLine

_STALL_SECONDS = 1.5  # even a healthy SD card can take a second over a write


class Outbox:
    def __init__(self, *, has_store: bool) -> None:
        self.store_is_failing = False
        self.last_note: Noted | None = None
        self._has_store = has_store
        self._events: list[Event] = []
        self._save: Save | None = None
        self._sent = 0
        self._on_disk = 0
        self._unanswered_for = 0.0

    def emit(self, event: Event) -> None:
        self._events.append(event)

    def save(self, counts: Mapping[Any, int] | None = None) -> Save:
        """Has everything saved at the end of this frame, with these added to the books."""
        self._save = self._save or Save(self._sent + 1)
        self._save.add(counts or {})
        return self._save

    def note(self, topic: Topic, line: LogLine, *, amends: bool = False) -> Noted:
        """Adds an entry to the audit log, and saves."""
        self.last_note = Noted(topic, line, amends)
        if self._has_store:
            self._events.append(self.last_note)
        self.save()
        return self.last_note

    def order(self, order: Order) -> int:
        """Returns the serial of the save that carries it out."""
        self.last_note = None  # the store notes an order, so no earlier note may be amended
        save = self.save()
        save.orders.append(order)
        return save.serial

    def is_on_disk(self, serial: int) -> bool:
        return serial <= self._on_disk or not self._has_store

    def confirm(self, serial: int) -> None:
        self._on_disk = max(serial, self._on_disk)
        self._unanswered_for = 0.0
        self.store_is_failing = False

    def has_just_stalled(self, elapsed: float) -> bool:
        """Lets time pass, and returns whether the store has now gone too long without answering."""
        if self._sent <= self._on_disk or self.store_is_failing:
            return False
        self._unanswered_for += elapsed
        self.store_is_failing = self._unanswered_for >= _STALL_SECONDS
        return self.store_is_failing

    def send_save(self) -> bool:
        """Returns whether there was one. Until it is sent, it gathers all later ones."""
        save, self._save = self._save, None
        if save is None or not self._has_store:
            return False
        self._sent = save.serial
        self._events.append(save)
        return True

    def take(self) -> list[Event]:
        events, self._events = self._events, []
        return events
