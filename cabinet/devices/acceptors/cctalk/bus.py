"""Sends requests and reads replies on ccTalk's one wire.

A reply does not say which request it answers, and a device says nothing to a request that it does
not know. So silence may mean a missing feature, a lost reply or a late one, and a late one could
pass for the answer to the next request. `Bus.probe` follows silence with a simple poll: once that
is answered the device is known to be there, with nothing more to say of the earlier request.
"""

import threading
import time
from collections.abc import Callable, Container
from enum import Enum, auto

from serial import Serial

from cabinet.devices.acceptors.cctalk import frames
from cabinet.devices.acceptors.cctalk.frames import (
    ACK,
    BUSY,
    Checksum,
    Header,
    Peer,
    Reply,
    replies,
)

NO_DATA, ANY_DATA = (0,), range(1, 256)  # lengths of a reply
_REPLY_SECONDS = 0.3
_SHORTEST_PROBE_SECONDS = 0.05
_POLLS_AFTER_SILENCE = 3
_ADDRESS_POLL_SECONDS = 1.5  # devices answer within 1.2 s, and are deaf until then
_MOST_DEVICES = 8
_MOST_BYTES = 512


class NoAnswer(Exception):
    """The device has gone, or cannot be understood."""


class Stopped(Exception):
    """The program is ending."""


class ProbeFailure(Enum):
    UNSUPPORTED = auto()  # a refusal, or clean silence from a device that is there
    UNCLEAR = auto()  # a damaged reply, or a busy device


class Bus:
    def __init__(
        self,
        port: Serial,
        read: Callable[[Serial], bytes],
        stopping: threading.Event,
        on_noise: Callable[[], None],
    ) -> None:
        self._port = port
        self._read = read
        self._stopping = stopping
        self._on_noise = on_noise
        self._probe_seconds = _SHORTEST_PROBE_SECONDS
        self.heard_other_checksum = False
        self.is_leaving = False  # lets the last requests through after `stopping` is set

    def ask(
        self,
        peer: Peer,
        header: Header,
        data: bytes = b"",
        lengths: Container[int] = NO_DATA,
        tries: int = 1,
    ) -> bytes | None:
        """Sends a request that every acceptor answers. Returns the reply's data, if any came."""
        for _ in range(tries):
            heard = self._exchange(peer, header, data, lengths, _REPLY_SECONDS)
            if (answer := _answer(peer, heard, lengths)) is not None:
                return answer
            if heard and not any(replies(peer, heard)):
                # Some devices understand either checksum, but answer only with their own.
                if any(replies(peer.with_other_checksum(), heard)):
                    self.heard_other_checksum = True
                else:
                    self._on_noise()
        return None

    def probe(
        self, peer: Peer, header: Header, data: bytes = b"", lengths: Container[int] = NO_DATA
    ) -> bytes | ProbeFailure:
        """Sends a request that may be unsupported. Raises NoAnswer if the device has gone."""
        heard = self._exchange(peer, header, data, lengths, self._probe_seconds)
        if (answer := _answer(peer, heard, lengths)) is not None:
            return answer
        for _ in range(_POLLS_AFTER_SILENCE):
            more = self._exchange(
                peer, Header.SIMPLE_POLL, b"", NO_DATA, _REPLY_SECONDS, afresh=False
            )
            heard += more
            if _answer(peer, more, NO_DATA) is not None:
                break
        else:
            raise NoAnswer
        if 0 not in lengths and (answer := _answer(peer, heard, lengths)) is not None:
            return answer
        said = list(replies(peer, heard))
        is_clean = (
            len(heard) == frames.BYTES_BESIDE_DATA * len(said) and Reply(BUSY, b"") not in said
        )
        return ProbeFailure.UNSUPPORTED if is_clean else ProbeFailure.UNCLEAR

    def addresses(self, checksum: Checksum) -> list[int]:
        """Returns the addresses of the devices that use this checksum. Each sends one bare byte."""
        everyone = Peer(frames.BROADCAST, checksum)
        frame = self._send(everyone, Header.ADDRESS_POLL, b"", afresh=True)
        if self._stopping.wait(_ADDRESS_POLL_SECONDS):
            raise Stopped
        heard = self._read(self._port).replace(frame, b"", 1)
        found = sorted(set(heard) - {frames.BROADCAST, frames.HOST})
        if len(found) > _MOST_DEVICES:
            self._on_noise()
            return []
        return found

    def _send(self, peer: Peer, header: Header, data: bytes, afresh: bool) -> bytes:
        if self._stopping.is_set() and not self.is_leaving:
            raise Stopped
        if afresh:
            self._port.reset_input_buffer()
        frame = frames.request(peer, header, data)
        self._port.write(frame)
        return frame

    def _exchange(
        self,
        peer: Peer,
        header: Header,
        data: bytes,
        lengths: Container[int],
        seconds: float,
        afresh: bool = True,
    ) -> bytes:
        """Sends a request, and returns all but its echo once any reply has ended."""
        frame = self._send(peer, header, data, afresh)
        started, stream, heard = time.monotonic(), b"", b""
        # A reply that has begun is given its full time.
        while time.monotonic() - started < (_REPLY_SECONDS if heard else seconds):
            stream = (stream + self._read(self._port))[-_MOST_BYTES:]
            heard = stream.replace(frame, b"", 1)
            if _answer(peer, heard, lengths) is not None:
                # A slow device must not be talked over.
                twice = min(2 * (time.monotonic() - started), _REPLY_SECONDS)
                self._probe_seconds = max(twice, _SHORTEST_PROBE_SECONDS)
                break
            if any(reply.header != ACK for reply in replies(peer, heard)):
                break
        return heard


def _answer(peer: Peer, heard: bytes, lengths: Container[int]) -> bytes | None:
    fitting = (data for header, data in replies(peer, heard) if header == ACK)
    return next((data for data in fitting if len(data) in lengths), None)
