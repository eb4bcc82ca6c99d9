"""The label by which an export or a backup says whose it is, without being unpacked."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from cabinet.frame.bookkeeping import Stamp
from cabinet.route.folders import plain_name
from cabinet.saved_form import Fields
from cabinet.store.books.packing import checked_identity, checked_name, read_stamp


class Label(NamedTuple):
    identity: str  # the card's, which a copy of it has too
    known_as: str  # the same, unless it has parted from such a copy and is now another cabinet
    name: str
    stamp: Stamp
    serial: int  # higher than that of any file of this identity that was in the folder

    @property
    def short_id(self) -> str:
        return self.known_as[:8]

    @property
    def title(self) -> str:
        return f"{self.name} ({self.short_id})" if self.name else f"cabinet {self.short_id}"

    def place(self, folder: Path, suffix: str) -> Path:
        """Returns a path for people to go by. Any name and place will do for reading it."""
        day = re.sub(r"\D", "-", self.stamp.day) if self.stamp.is_sure else "undated"
        own = folder / f"{plain_name(self.name)}-{self.short_id}"
        return own / f"{self.serial:08}-{day}{suffix}"

    @classmethod
    def read(cls, head: dict[str, Any]) -> "Label":
        saved, identity = Fields(head), checked_identity(head["identity"])
        known_as = checked_identity(head.get("known_as", identity))
        name, stamp = checked_name(saved.get("name", str)), read_stamp(head["stamp"])
        return cls(identity, known_as, name, stamp, saved.whole("serial", high=10**14))
