"""The exports and backups in a folder, by their labels."""

from collections import defaultdict
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from cabinet.frame.bookkeeping import Stamp
from cabinet.route import folders
from cabinet.route.formats import checked_file
from cabinet.route.formats.checked_file import BadFileError
from cabinet.route.formats.label import Label

EXPORT, BACKUP = "export", "backup"  # kinds of file, and the ends of their names


class ListedFile(NamedTuple):
    path: Path
    label: Label
    head: dict[str, Any]


class Listing(NamedTuple):
    by_identity: defaultdict[str, list[ListedFile]]
    left_out: list[BadFileError]

    def add(self, path: Path, kind: str) -> None:
        try:
            head = checked_file.read_head(path, kind)
            with checked_file.making_sense_of(path):
                label = Label.read(head)
        except BadFileError as error:
            self.left_out.append(error)
        else:
            self.by_identity[label.identity].append(ListedFile(path, label, head))


class Catalogue:
    def __init__(self, folder: Path) -> None:
        """Raises OSError if the folder itself cannot be listed."""
        self.folder = folder
        self._paths, self._unlisted = folders.find(folder, (f".{EXPORT}", f".{BACKUP}"))

    @cached_property
    def exports(self) -> Listing:
        return self._listing(EXPORT)

    @cached_property
    def backups(self) -> Listing:
        return self._listing(BACKUP)

    def next_serial(self, identity: str) -> int:
        """Returns a number that puts a new file after all of that identity's."""
        listings = (self.exports, self.backups)
        files = (each for listing in listings for each in listing.by_identity.get(identity, ()))
        return max((each.label.serial for each in files), default=0) + 1

    def latest_dates(self) -> tuple[Stamp, ...]:
        """Returns when each cabinet was last exported, where that is known."""
        files = self.exports.by_identity.values()
        labels = sorted((each.label for own in files for each in own), key=attrgetter("serial"))
        latest = {label.known_as: label.stamp for label in labels}
        return tuple(stamp for stamp in latest.values() if stamp.is_sure)

    def _listing(self, kind: str) -> Listing:
        unlisted = [
            BadFileError(path, f"it cannot be read ({why})") for path, why in self._unlisted
        ]
        listing = Listing(defaultdict(list), unlisted)
        for path in self._paths:
            if path.suffix.lower() == f".{kind}":
                listing.add(path, kind)
        return listing
