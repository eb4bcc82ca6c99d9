"""Asks an acceptor what its channels hold, and asks again wherever an answer may have been lost."""

from collections import deque
from collections.abc import Collection

from cabinet.devices.acceptors.cctalk.bus import ANY_DATA, Bus, NoAnswer, ProbeFailure
from cabinet.devices.acceptors.cctalk.coin_ids import is_empty
from cabinet.devices.acceptors.cctalk.frames import Header, Peer
from cabinet.devices.acceptors.cctalk.values import CHANNELS, ValueSettings, channel_values

_ID_TRIES = 3
_SILENCES_THAT_MEAN_NO_FLAGS = 8


class Channels:
    def __init__(self, bus: Bus, peer: Peer, terms: ValueSettings) -> None:
        self._bus = bus
        self._peer = peer
        self._terms = terms
        self._ids: dict[int, bytes] = {}
        self._silent = deque(CHANNELS)
        self._codes_are_values: bool | None = None  # None if it has not said
        self._ask_for_flags()
        # One try each, so that an acceptor with six channels starts soon.
        for channel in CHANNELS:
            self._ask_for_id(channel)
        self._early_retries = _ID_TRIES * len(self._silent)
        self._update_values()

    def follow(self, terms: ValueSettings) -> None:
        if terms != self._terms:
            self._terms = terms
            self._update_values()

    def retry_one(self, *, even_if_tried: bool) -> None:
        """Asks one silent channel for its id again, so that a lost reply is not final."""
        if self._silent and (self._early_retries > 0 or even_if_tried):
            self._early_retries -= 1
            self._silent.rotate(-1)
            if self._ask_for_id(self._silent[-1]):
                self._update_values()

    def confirm_values(self, codes: Collection[int]) -> None:
        """Asks again for whatever could change these coins' worth, before they are counted."""
        if self._codes_are_values is None and any(map(self._could_be_a_value, codes)):
            self._ask_for_flags()
            self._update_values()
        if unknown := set(codes) - self.values.by_code.keys():
            suspects = [each for each in self._silent if self._codes_are_values or each in unknown]
            for channel in suspects:
                for _ in range(_ID_TRIES):
                    if self._ask_for_id(channel):
                        break
            self._update_values()

    def _could_be_a_value(self, code: int) -> bool:
        has_gaps = any(channel < max(self._ids, default=0) for channel in self._silent)
        as_values = channel_values(self._ids, self._terms, codes_are_values=True).by_code
        return has_gaps or code in as_values or code not in self.values.by_code

    def _update_values(self) -> None:
        self.values = channel_values(self._ids, self._terms, bool(self._codes_are_values))

    def _ask_for_flags(self) -> None:
        """Asks whether credit codes are values. Only clean silence shows that it cannot say."""
        misses = set()
        for _ in range(_SILENCES_THAT_MEAN_NO_FLAGS):
            flags = self._bus.probe(self._peer, Header.OPTION_FLAGS, lengths=(1,))
            if isinstance(flags, bytes):
                self._codes_are_values = bool(flags[0] & 1)
                return
            misses.add(flags)
        if ProbeFailure.UNCLEAR in misses:
            raise NoAnswer

    def _ask_for_id(self, channel: int) -> bool:
        """Asks for a channel's id. An id does not name its channel, so it must come twice."""
        last = None
        for _ in range(_ID_TRIES):
            coin_id = self._bus.probe(self._peer, Header.COIN_ID, bytes([channel]), ANY_DATA)
            if isinstance(coin_id, ProbeFailure):
                break
            if coin_id == last or is_empty(coin_id):
                self._ids[channel] = coin_id
                self._silent.remove(channel)
                return True
            last = coin_id
        return False
