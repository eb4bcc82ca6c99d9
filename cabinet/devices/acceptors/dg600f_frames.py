"""Finds coins in a DG600F's bursts: the bytes between two silences."""

from typing import NamedTuple

_START = 0xAA
_MAX_VALUE = 100  # so a value never looks like a start or a check byte
_MOST_COINS_AT_ONCE = 8
_QUIET_SECONDS = 1.0
_STRAY_BYTES_ALLOWED = 16
_STRAY_BYTES_REMEMBERED = 48
_SECONDS_TO_FORGET_A_BYTE = 10.0


class Decoded(NamedTuple):
    coins: list[int]
    noisy: bool


class AnyFrames:
    """Takes every kind of frame, but one with no check byte only if its whole burst makes sense."""

    def __init__(self) -> None:
        self._unfinished = b""
        self._late_check: int | None = None

    def burst(self, data: bytes, now: float) -> Decoded:
        if not data:
            return Decoded([], False)
        data = self._unfinished + data.removeprefix(bytes(filter(None, [self._late_check])))
        self._unfinished, self._late_check = b"", None
        coins: list[tuple[int, bool]] = []
        noisy = False
        while data:
            framed = data[0] == _START
            value, check = (data[1:2], data[2:3]) if framed else (data[:1], b"")
            if not value:
                self._unfinished = data
                break
            if not 1 <= value[0] <= _MAX_VALUE:
                noisy, data = True, data[1:]
                continue
            checked = check == bytes([_START ^ value[0]])
            coins.append((value[0], checked))
            data = data[1 + framed + checked :]
            if framed and not (checked or data):
                self._late_check = _START ^ value[0]
        noisy = noisy or sum(not checked for _, checked in coins) > _MOST_COINS_AT_ONCE
        return Decoded([value for value, checked in coins if checked or not noisy], noisy)


class CheckedFrames:
    """Takes only three-byte frames, and the more noise there has been, the more it asks of them.

    Random bytes spell a good frame once in 170,000, which at full speed is nine times an hour. A
    few stray bytes are no such risk, and must not cost a coin. After more than a few, a frame
    counts only if its burst holds nothing else and no noise follows it for a second.
    """

    def __init__(self) -> None:
        self._unfinished = b""
        self._heard_at = 0.0
        self._strays = 0.0
        self._held: list[int] = []
        self._held_until = 0.0

    def burst(self, data: bytes, now: float) -> Decoded:
        """Decodes a burst. It needs an empty one now and then, to know that the line is quiet."""
        quiet_for, strays = now - self._heard_at, 0
        if quiet_for >= _QUIET_SECONDS:
            strays, self._unfinished = len(self._unfinished), b""
        coins: list[int] = []
        if data:
            self._strays = max(self._strays - quiet_for / _SECONDS_TO_FORGET_A_BYTE, 0)
            self._heard_at = now
            # A start byte begins afresh, so the stump before it is not this burst's noise.
            if data[0] == _START and self._unfinished:
                self._strays += len(self._unfinished)
                self._unfinished, self._held = b"", []
            coins, more = self._split(self._unfinished + data)
            strays += more
        self._strays = min(self._strays + strays, _STRAY_BYTES_REMEMBERED)
        if self._strays > _STRAY_BYTES_ALLOWED:
            if not self._held:
                self._held_until = now + _QUIET_SECONDS
            self._held, coins = [] if strays else self._held + coins, []
        if now >= self._held_until and not self._unfinished:
            self._held, coins = [], self._held + coins
        return Decoded(coins, strays > 0)

    def _split(self, data: bytes) -> tuple[list[int], int]:
        """Returns the coins, and the number of bytes that belong to no frame."""
        coins: list[int] = []
        strays = at = 0
        self._unfinished = b""
        while (start := data.find(_START, at)) >= 0:
            strays += start - at
            frame = data[start : start + 3]
            has_value = len(frame) > 1 and 1 <= frame[1] <= _MAX_VALUE
            if len(frame) == 1 or (len(frame) == 2 and has_value):
                self._unfinished = frame
                return coins, strays
            if has_value and frame[2] == _START ^ frame[1]:
                coins.append(frame[1])
                at = start + 3
            else:
                strays, at = strays + 1, start + 1
        return coins, strays + len(data) - at
