"""Everything that is stored, as named rows that each carry their own checksum.

A row is one line of ASCII: a CRC-32, then `[serial, name, value]` as JSON. The serial is that of
the transaction that wrote it. One row, the seal, holds the sum of all the others' checksums, so a
row that is missing or out of date shows as surely as one that is garbled.
"""

import json
import re
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

SEAL = "seal"
_LINE = re.compile(rb'([0-9a-f]{8})(\[(\d{1,15}),"([^"\\]+)",[ -~]*\])\n')
_LINE_START = re.compile(rb'[0-9a-f]{8}\[\d{1,15},"')


class Row:
    __slots__ = ("checksum", "line", "name", "serial")

    def __init__(self, match: re.Match[bytes]) -> None:
        self.line = match[0]
        self.checksum = int(match[1], 16)
        self.serial = int(match[3])
        self.name = match[4].decode("ascii")

    @classmethod
    def of(cls, serial: int, name: str, value: Any) -> "Row":
        body = json.dumps([serial, name, value], separators=(",", ":")).encode()
        match = _LINE.match(b"%08x%b\n" % (zlib.crc32(body), body))
        assert match, name
        return cls(match)

    @classmethod
    def at(cls, data: bytes, start: int = 0) -> "Row | None":
        """Returns the row that starts there, if it is intact."""
        match = _LINE.match(data, start)
        return cls(match) if match and zlib.crc32(match[2]) == int(match[1], 16) else None

    def value(self) -> Any:
        return json.loads(self.line[8:])[2]


def rows_in(data: bytes) -> Iterator[Row]:
    """Yields every intact row in a file, however broken the rest of it is."""
    return filter(None, (Row.at(data, found.start()) for found in _LINE_START.finditer(data)))


class Contents:
    def __init__(self, format_: int, rows: Iterable[Row] = ()) -> None:
        """Holds these rows. Of two with one name, the later written is taken."""
        self.rows: dict[str, Row] = {}
        for row in rows:
            if row.name not in self.rows or row.serial > self.rows[row.name].serial:
                self.rows[row.name] = row
        self.serial = max((row.serial for row in self.rows.values()), default=0)
        self.format: int = self.get(SEAL, {}).get("format", format_)
        self.changed: dict[str, None] = {}  # the names to be written, in order
        self._sum = sum(row.checksum for row in self.rows.values() if row.name != SEAL)

    @property
    def is_whole(self) -> bool:
        return bool(self.get(SEAL, {}).get("sum") == self._sum)

    @property
    def was_left_open(self) -> bool:
        """Whether the last write was by a game that is still running, or that lost its power."""
        return bool(self.get(SEAL, {}).get("open"))

    def get(self, name: str, default: Any = None) -> Any:
        return self.rows[name].value() if name in self.rows else default

    def written_in(self, name: str) -> int:
        return self.rows[name].serial if name in self.rows else 0

    def names(self, prefix: str) -> list[str]:
        """Returns the names with a prefix, less that prefix, in the order first written."""
        return [name.removeprefix(prefix) for name in self.rows if name.startswith(prefix)]

    def put(self, name: str, value: Any) -> None:
        row, old = Row.of(self.serial + 1, name, value), self.rows.get(name)
        if old is None or old.line.partition(b",")[2] != row.line.partition(b",")[2]:
            self._sum += row.checksum - (old.checksum if old else 0)
            self.rows[name], self.changed[name] = row, None

    def remove(self, name: str) -> None:
        if old := self.rows.pop(name, None):
            self._sum -= old.checksum
            self.changed[name] = None

    def seal(self, *, is_open: bool) -> None:
        """Ends a transaction."""
        self.serial += 1
        seal = {"format": self.format, "sum": self._sum, "open": is_open}
        self.rows[SEAL], self.changed[SEAL] = Row.of(self.serial, SEAL, seal), None
