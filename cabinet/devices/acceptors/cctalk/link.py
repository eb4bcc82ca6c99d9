"""Polls the acceptor, passes on its coins and faults, and tells it when to take none."""

import contextlib
import time

from serial import Serial

from cabinet.devices.acceptors.cctalk.bus import Bus, NoAnswer, ProbeFailure, Stopped
from cabinet.devices.acceptors.cctalk.channels import Channels
from cabinet.devices.acceptors.cctalk.events import REPLY_LENGTH, describe, new_events
from cabinet.devices.acceptors.cctalk.frames import Header, Peer
from cabinet.devices.acceptors.cctalk.search import Search
from cabinet.devices.acceptors.cctalk.values import CHANNELS, ValueSettings
from cabinet.devices.input.latch import Latch
from cabinet.devices.serial.link import PORT_ERRORS, SerialLink
from cabinet.frame.inputs import Money, Notice
from cabinet.language.notices import BAD_ACCEPTOR, UNCOUNTED
from cabinet.settings.sections import Coins

_POLL_SECONDS = 0.2
_POLLS_BETWEEN_REPEATS = 10
_FAILURES_BEFORE_REOPENING = 4
_FAULT_SHOWN_SECONDS = 20.0
_LOSS_SHOWN_SECONDS = 60.0


class CcTalk(SerialLink):
    gist = BAD_ACCEPTOR
    name = "coin acceptor"
    closing_seconds = 2.0  # for an exchange to end, and the inhibits to be sent

    def __init__(self, coins: Coins, latch: Latch, counter: int | None) -> None:
        super().__init__(coins.port, latch)
        self._coins = coins
        self.terms = ValueSettings.of(coins)  # which the menu may change
        self._counter = counter
        self._welcome = False
        self._saved_counter = counter
        self._new_baseline: int | None = None
        self._peer: Peer | None = None
        self._channels: Channels | None = None
        self._told: dict[str, str | None] = {}

    def allow(self, welcome: bool, saved_counter: int | None) -> None:
        self._welcome, self._saved_counter = welcome, saved_counter

    def _talk(self, port: Serial) -> None:
        bus = Bus(port, self._read, self._stopping, self._report_noise)
        self._channels, is_silent = None, False
        try:
            if peer := self._find(bus):
                self._peer = peer
                self._poll(bus, peer)
        except NoAnswer:
            is_silent = not self._stopping.is_set()
            if is_silent:
                self._report("is not answering. Check its power and cable")
        except Stopped:
            pass
        finally:
            # One that has gone silent refuses coins by itself, a second after its last poll.
            if self._peer and not is_silent:
                self._leave(bus, self._peer)

    def _find(self, bus: Bus) -> Peer | None:
        search = Search(bus, self._coins)
        peer, reader = search.run(self._peer), search.note_reader
        text = f"The note reader at address {reader.address} is not supported" if reader else None
        self._tell_operator("note reader", text)
        if peer:
            return peer
        if bus.heard_other_checksum and self._coins.cctalk_checksum != "auto":
            self._peer = None
            self._report('answers with the other checksum. Set coins.cctalk_checksum to "auto"')
            return None
        if not search.found_others:
            raise NoAnswer
        self._peer = None  # what is at its address now must not be sent its inhibits
        other = "a note reader, which is not supported" if reader else "another kind of device"
        self._report(f"was not found, only {other}")
        return None

    def _poll(self, bus: Bus, peer: Peer) -> None:
        channels = self._read_channels(bus, peer)
        mask_set: int | None = None
        polls = failures = 0
        while True:
            next_poll = time.monotonic() + _POLL_SECONDS
            reply = bus.ask(peer, Header.READ_EVENTS, lengths=(REPLY_LENGTH,))
            failures = 0 if reply else failures + 1
            if failures == _FAILURES_BEFORE_REOPENING:
                raise NoAnswer
            if reply:
                was_reset = reply[0] == 0 and self._counter != 0
                self._count(reply, channels)
                if was_reset and polls:
                    # It may have been taught, or switched to other coins.
                    channels, mask_set = self._read_channels(bus, peer), None
                channels.follow(self.terms)  # only now, as those coins got in on the old ones
                self._show(channels)
                polls += 1
                # Said again now and then: a reset restores the inhibits, and may pass unseen.
                repeats = polls % _POLLS_BETWEEN_REPEATS == 0
                is_open = self._welcome and self._new_baseline is None
                mask = channels.values.mask if is_open else 0
                if mask != mask_set or repeats:
                    mask_set = mask if _set_inhibits(bus, peer, mask) else None
                channels.retry_one(even_if_tried=repeats)
            self._stopping.wait(next_poll - time.monotonic())

    def _read_channels(self, bus: Bus, peer: Peer) -> Channels:
        self._channels = None
        self._channels = Channels(bus, peer, self.terms)
        return self._channels

    def _leave(self, bus: Bus, peer: Peer) -> None:
        """Inhibits the acceptor, then reads it once more: a power cut would lose its last coin."""
        bus.is_leaving = True
        with contextlib.suppress(NoAnswer, *PORT_ERRORS):
            if _set_inhibits(bus, peer, 0) and self._channels:
                reply = bus.ask(peer, Header.READ_EVENTS, lengths=(REPLY_LENGTH,))
                if reply:
                    self._count(reply, self._channels)

    def _count(self, reply: bytes, channels: Channels) -> None:
        counter, before = reply[0], self._counter
        if counter != before:
            codes, faults, lost = new_events(reply, before)
            # If this is cut short the counter stays, and the coins are read again.
            channels.confirm_values(codes)
            worth = channels.values.by_code
            coins = tuple(worth[code] for code in codes if code in worth)
            unknown = len(codes) - len(coins)
            self._latch.post(Money(coins, counter, lost + unknown, len(faults)))
            self._tell_players(faults, lost, unknown)
            if before is None or counter == 0 or self._new_baseline is not None:
                # Take no coin until this is on disk, or a restart could not tell it was new.
                self._new_baseline = counter
            self._counter = counter
        if self._new_baseline == self._saved_counter:
            self._new_baseline = None

    def _tell_players(self, faults: list[int], lost: int, unknown: int) -> None:
        for fault in faults:
            text = f"The {self.name} reports {describe(fault)}"
            self._latch.post(
                Notice(f"{self.name} error {fault}", text, _FAULT_SHOWN_SECONDS, gist=self.gist)
            )
        if lost:
            text = f"The {self.name} lost count of {lost} events. Please tell the staff"
            self._latch.post(Notice("lost coins", text, _LOSS_SHOWN_SECONDS, gist=UNCOUNTED))
        if unknown:
            text = f"The {self.name} took a coin of unknown value. Please tell the staff"
            self._latch.post(Notice("unknown coin", text, _LOSS_SHOWN_SECONDS, gist=UNCOUNTED))

    def _show(self, channels: Channels) -> None:
        values = channels.values
        self._report(None if values.mask else "knows no coins. Set coins.cctalk_values")
        for channel in CHANNELS:
            self._tell_operator(f"coin channel {channel}", values.refusals.get(channel))

    def _tell_operator(self, topic: str, text: str | None) -> None:
        if text != self._told.get(topic):
            self._told[topic] = text
            self._latch.post(Notice(topic, text, 0.0, is_audited=False))


def _set_inhibits(bus: Bus, peer: Peer, mask: int) -> bool:
    """Sets which channels take coins. Returns whether the mask took: not all have a master."""
    is_set = bus.ask(peer, Header.SET_MASK, mask.to_bytes(2, "little"), tries=2) is not None
    for _ in range(2):
        if not isinstance(
            bus.probe(peer, Header.SET_MASTER_INHIBIT, bytes([mask != 0])), ProbeFailure
        ):
            break
    return is_set
