"""The wrapping that exports and backups share, which tells an intact file from any other.

A file has three parts. The first line names its kind and format. The second is a CRC-32 and a
small head in JSON, so that thousands of files can be sorted without unpacking them. The rest is
the body, as gzipped JSON, whose length and SHA-256 are in the head.
"""

import contextlib
import gzip
import hashlib
import io
import json
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from cabinet.errors import CabinetError, brief
from cabinet.saved_form import require

FORMAT = 2  # 1 wrapped the books of a store of format 2
MOST_BYTES = 4 * 1024 * 1024
MOST_UNPACKED = 16 * 1024 * 1024
_MOST_VALUES = 1_000_000  # each costs a Pi many times its bytes in memory
_MOST_HEAD = 4096
_FIRST_LINE = re.compile(rb"cabinet-([a-z]+) (\d{1,6})\n")
# What comes of reading a document of the wrong shape as if it had the right one.
_NONSENSE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)
_NOT_GZIP = (gzip.BadGzipFile, EOFError, zlib.error)
NEWER = "it is from a later version of this program; upgrade this one"


class BadFileError(CabinetError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.path, self.cause = path, cause

    def briefly(self) -> str:
        return f"{brief(self.path.name)}: {self.cause}"


def left_out(files: Sequence[BadFileError]) -> str:
    """Returns one sentence on these files, however many there are."""
    if not files:
        return ""
    more = f" (and {len(files) - 1} more)" if len(files) > 1 else ""
    return f"Left out {files[0].briefly()}{more}"


def pack(kind: str, head: dict[str, Any], body: Any) -> bytes:
    text = json.dumps(body, separators=(",", ":")).encode()
    packed = gzip.compress(text, compresslevel=6, mtime=0)
    head = head | {"format": FORMAT, "bytes": len(packed), "sha256": _digest(packed)}
    line = json.dumps(head).encode()
    data = b"cabinet-%b %d\n%08x %b\n%b" % (kind.encode(), FORMAT, zlib.crc32(line), line, packed)
    if _is_too_much(text) or len(data) > MOST_BYTES:
        raise CabinetError(f"the books are too big for one {kind}")
    return data


@contextlib.contextmanager
def making_sense_of(path: Path) -> Iterator[None]:
    try:
        yield
    except (*_NONSENSE, *_NOT_GZIP):
        raise BadFileError(path, "it is damaged") from None
    except OSError as error:
        raise BadFileError(path, f"it cannot be read ({error.strerror})") from None


def read_head(path: Path, kind: str) -> dict[str, Any]:
    with making_sense_of(path), _opened(path) as file:
        return _head(file, path, kind)


def read(path: Path, kind: str) -> tuple[dict[str, Any], Any]:
    with making_sense_of(path), _opened(path) as file:
        head, packed = _head(file, path, kind), file.read(MOST_BYTES)
        require(_digest(packed) == head["sha256"], "checksum")
        text = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(MOST_UNPACKED + 1)
        if _is_too_much(text):
            limit = f"{MOST_UNPACKED >> 20} MiB and {_MOST_VALUES:,} values"
            raise BadFileError(path, f"it is too big; unpacked, the limit is {limit}")
        return head, json.loads(text)


def as_json(document: Any) -> Any:
    """Returns a document as it would be read back from a file."""
    return json.loads(json.dumps(document))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _is_too_much(text: bytes) -> bool:
    return len(text) > MOST_UNPACKED or sum(map(text.count, (b",", b"[", b"{"))) > _MOST_VALUES


def _opened(path: Path) -> BinaryIO:
    if path.stat().st_size > MOST_BYTES:
        raise BadFileError(path, f"it is too big; the limit is {MOST_BYTES >> 20} MiB")
    if not path.is_file():  # a pipe would be waited on for ever
        raise BadFileError(path, "it is not a file")
    return path.open("rb")


def _head(file: BinaryIO, path: Path, kind: str) -> dict[str, Any]:
    first = file.readline(_MOST_HEAD)
    found = _FIRST_LINE.fullmatch(first)
    if not found or found[1] != kind.encode():
        require(found or (first and not first.startswith(b"cabinet-")), "first line")
        raise BadFileError(path, f"it is not a cabinet's {kind}")
    if int(found[2]) > FORMAT:
        raise BadFileError(path, NEWER)
    checksum, _, line = file.readline(_MOST_HEAD).removesuffix(b"\n").partition(b" ")
    require(checksum == b"%08x" % zlib.crc32(line), "head")
    head: dict[str, Any] = {"format": 1} | json.loads(line)
    require(found[2] == b"%d" % head["format"], "format")
    require(file.tell() + head["bytes"] == os.fstat(file.fileno()).st_size, "length")
    return head
