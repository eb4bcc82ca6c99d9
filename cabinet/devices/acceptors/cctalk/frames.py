"""Frames and their two checksums.

Simple:  destination, length, source,   header, data, what makes the sum 0
CRC:     destination, length, CRC low,  header, data, CRC high
"""

from binascii import crc_hqx
from collections.abc import Iterator
from enum import Enum, IntEnum
from typing import NamedTuple

BROADCAST, HOST = 0, 1
ACK, NAK, BUSY = 0, 5, 6  # the headers of replies
BYTES_BESIDE_DATA = 5


class Header(IntEnum):
    SIMPLE_POLL = 254
    ADDRESS_POLL = 253
    CATEGORY = 245
    SET_MASK = 231
    READ_EVENTS = 229
    SET_MASTER_INHIBIT = 228
    OPTION_FLAGS = 213
    COIN_ID = 184


class Checksum(Enum):
    SIMPLE = "simple"
    CRC = "crc"


class Peer(NamedTuple):
    """A device on the bus."""

    address: int
    checksum: Checksum

    def with_other_checksum(self) -> "Peer":
        other = Checksum.CRC if self.checksum is Checksum.SIMPLE else Checksum.SIMPLE
        return Peer(self.address, other)


class Reply(NamedTuple):
    header: int
    data: bytes


def request(peer: Peer, header: int, data: bytes = b"") -> bytes:
    return _frame(peer.checksum, peer.address, HOST, header, data)


def replies(peer: Peer, stream: bytes) -> Iterator[Reply]:
    """Yields the valid replies in a stream, skipping our own echo and any noise."""
    at = 0
    while 0 <= (at := stream.find(HOST, at)) <= len(stream) - BYTES_BESIDE_DATA:
        frame = stream[at : at + stream[at + 1] + BYTES_BESIDE_DATA]
        reply = Reply(frame[3], frame[4:-1])
        is_good = reply.header in (ACK, NAK, BUSY) and frame == _frame(
            peer.checksum, HOST, peer.address, *reply
        )
        if is_good:
            yield reply
        at += len(frame) if is_good else 1


def _frame(checksum: Checksum, destination: int, source: int, header: int, data: bytes) -> bytes:
    if checksum is Checksum.CRC:
        high, low = divmod(crc_hqx(bytes([destination, len(data), header, *data]), 0), 256)
        return bytes([destination, len(data), low, header, *data, high])
    body = bytes([destination, len(data), source, header, *data])
    return body + bytes([-sum(body) % 256])
