"""Simulated serial devices on ptys, written from their protocols and not from our adapters."""

import os
import select
import threading
import time
import tty
from collections import deque


class PtyDevice:
    """`path` is a lasting name, like those in /dev/serial/by-id."""

    def __init__(self, path):
        self.path = path
        self._thread = None
        self.ticks = 0  # of its own loop
        self.plug()

    def plug(self):
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.path.symlink_to(os.ttyname(self._slave))
        self._plugged = True
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def unplug(self):
        if self._plugged:
            self._plugged = False
            self._thread.join(30)
            self.path.unlink()
            os.close(self._master)
            os.close(self._slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()

    def send(self, data):
        try:
            os.write(self._master, bytes(data))
        except BlockingIOError:
            return  # nobody is listening

    def hear(self, data):
        pass

    def idle(self):
        pass

    def _run(self):
        while self._plugged:
            if select.select([self._master], [], [], 0.019)[0]:
                self.hear(os.read(self._master, 256))
            self.idle()
            self.ticks += 1


def crc16(data):
    """Polynomial 0x1021, starting from 0."""
    crc = 0
    for byte in data:
        crc ^= byte << 8
        for _ in range(8):
            crc = (crc << 1 ^ (0x1021 if crc & 0x8000 else 0)) & 0xFFFF
    return crc


class CcTalkDevice:
    """Anything on a ccTalk bus. It ignores a bad checksum and a header that it does not know.

    One that `hears_both` takes a request with either checksum, and answers with its own.
    """

    def __init__(self, category, address, crc=False, hears_both=False):
        self.category, self.address, self.crc = category, address, crc
        self._heeds = (False, True) if hears_both else (crc,)
        self.headers = []  # of the requests that were meant for it
        self.deaf_until = 0.0

    def frame(self, destination, source, header, data=b"", crc=None):
        if self.crc if crc is None else crc:
            high, low = divmod(crc16([destination, len(data), header, *data]), 256)
            return bytes([destination, len(data), low, header, *data, high])
        body = [destination, len(data), source, header, *data]
        return bytes([*body, -sum(body) % 256])

    def respond(self, frame):
        """Gives (seconds from now, bytes) pairs."""
        destination, header, data = frame[0], frame[3], frame[4:-1]
        is_good = any(frame == self.frame(destination, 1, header, data, crc) for crc in self._heeds)
        if not is_good or destination not in (0, self.address):
            return []
        if time.monotonic() < self.deaf_until:
            return []
        self.headers.append(header)
        if header == 253:
            self.deaf_until = time.monotonic() + 1.2
            return [(0.004 * self.address, bytes([self.address]))]
        return self.answer(header, data)

    def answer(self, header, data):
        reply = self.obey(header, data)
        return [] if reply is None else [(0, self.frame(1, self.address, 0, reply))]

    def obey(self, header, data):
        return {254: b"", 245: self.category}.get(header)


class CcTalkBus(PtyDevice):
    def __init__(self, path, *devices, echoes=True):
        self.devices, self._echoes = devices, echoes
        self._heard, self._heard_at = b"", 0.0
        self._due = deque()  # in order: a late reply holds up those behind it
        super().__init__(path)

    def hear(self, data):
        now = time.monotonic()
        for byte in data if self._echoes else ():
            self.send([byte])  # the bus is one wire, and a read may end anywhere
        # A pause of 50 ms abandons a frame.
        self._heard = (self._heard if now - self._heard_at < 0.05 else b"") + data
        self._heard_at = now
        while len(self._heard) >= 5 and len(self._heard) >= self._heard[1] + 5:
            size = self._heard[1] + 5
            frame, self._heard = self._heard[:size], self._heard[size:]
            pieces = [piece for device in self.devices for piece in device.respond(frame)]
            self._due += sorted((now + delay, piece) for delay, piece in pieces)

    def idle(self):
        while self._due and self._due[0][0] <= time.monotonic():
            self.send(self._due.popleft()[1])


class CcTalkAcceptor(CcTalkDevice, CcTalkBus):
    """A coin acceptor and its bus. A channel whose id is None says nothing when asked for it."""

    COINS = {1: b"US025A", 2: b"US100A", 3: b"US005A"}

    def __init__(
        self,
        path,
        counter=0,
        *,
        coins=None,
        channels=16,
        value_codes=None,  # by channel, for an acceptor whose credit codes are values
        lacks=(),
        naks=(),
        address=2,
        crc=False,
        hears_both=False,
        beside=(),
        echoes=True,
        mishaps=None,
    ):
        CcTalkDevice.__init__(self, b"Coin Acceptor", address, crc, hears_both)
        self.coins, self._channels = dict(coins or self.COINS), channels
        self._value_codes, self._lacks, self._naks = value_codes, lacks, naks
        self._lock = threading.RLock()
        self.polls = 0
        self.faults = deque()  # what to do to the next replies to a poll
        # The same for any request, by its header and data: {(184, 5): ["lose"]}.
        self.mishaps = {key: deque(each) for key, each in (mishaps or {}).items()}
        self.mishaps[229,] = self.faults
        self.power_cycle()
        self.counter = counter
        CcTalkBus.__init__(self, path, self, *beside, echoes=echoes)

    def power_cycle(self):
        with self._lock:
            self.counter, self.events = 0, deque([(0, 0)] * 5, maxlen=5)
            self.mask, self.master_enabled, self._polled_at = 0, 228 in self._lacks, 0.0

    @property
    def accepting(self):
        return bool(self.mask) and self.master_enabled and time.monotonic() - self._polled_at < 1

    def insert(self, channel):
        """Returns whether the coin was taken."""
        with self._lock:
            taken = self.accepting and bool(self.mask >> channel - 1 & 1)
            code = self._value_codes[channel] if self._value_codes else channel
            # A coin that its own inhibit stops has a code to itself.
            self.record((code, 1) if taken else (0, 127 + channel if self.accepting else 2))
        return taken

    def record(self, *events):
        with self._lock:
            for event in events:
                self.events.appendleft(event)
                self.counter = self.counter % 255 + 1

    def obey(self, header, data):
        if header == 229:
            self._polled_at, self.polls = time.monotonic(), self.polls + 1
            return bytes([self.counter, *(byte for event in self.events for byte in event)])
        if header == 184:
            return self.coins.get(data[0], b"......") if data[0] <= self._channels else None
        if header == 213:
            return bytes([bool(self._value_codes)])
        if header == 231:
            self.mask = int.from_bytes(data, "little")
            return b""
        if header == 228:
            self.master_enabled = bool(data[0] & 1)
            return b""
        return super().obey(header, data)

    def answer(self, header, data):
        waiting = self.mishaps.get((header, *data))
        mishap = waiting.popleft() if waiting else None
        if header in self._naks or mishap == "busy":
            return [(0, self.frame(1, self.address, 6 if mishap else 5))]
        if header in self._lacks or mishap == "unheard":
            return []
        with self._lock:
            replies = super().answer(header, data)
        if not (replies and mishap):
            return replies
        frame = replies[0][1]
        return {
            "lose": [],
            "late": [(0.35, frame)],
            "cut": [(0, frame[:7])],
            "garble": [(0, frame[:4] + bytes([frame[4] ^ 0x04]) + frame[5:])],
            "noise": [(0, b"\x01\x0b\x02\x00\xff\x55" + frame)],
            "split": [(0, frame[:3]), (0.02, frame[3:9]), (0.04, frame[9:])],
        }[mishap]


class Arduino(PtyDevice):
    """StandardFirmata. It says nothing from a reset until `boot`, but keeps what it is sent.

    A pin with no pull-up reads low, as it starts as an output that is driven so.
    """

    def plug(self):
        self._lock = threading.RLock()
        self.closed, self.analogue = set(), {}
        self.noise = lambda: 0
        self.reset()
        super().plug()

    def reset(self):
        with self._lock:
            self.awake, self.heard_while_booting = False, b""
            self._heard, self.pull_ups, self._channels = b"", set(), set()
            self._ports = {}  # those that report, and what each last said

    def boot(self, *, says_so=True):
        with self._lock:
            self.awake = True
            name = [byte for letter in b"StandardFirmata.ino" for byte in (letter, 0)]
            if says_so:
                self.send([0xF9, 2, 5, 0xF0, 0x79, 2, 5, *name, 0xF7])
            self.hear(self.heard_while_booting[:63])  # all that its buffer holds

    def set(self, pin, closed):
        with self._lock:
            self.closed = self.closed | {pin} if closed else self.closed - {pin}
            self._report_changes()

    def hear(self, data):
        with self._lock:
            if not self.awake:
                self.heard_while_booting += data
                return
            self._heard += data
            while self._heard:
                command = self._heard[0]
                size = 1 if command < 0x80 else {0xF4: 3, 0xF9: 1}.get(command, 2)
                if len(self._heard) < size:
                    return
                message, self._heard = self._heard[:size], self._heard[size:]
                self._obey(*message)
                self._report_changes()  # its loop is quicker than the serial line

    def idle(self):
        with self._lock:
            for channel in self._channels:
                value = round(self.analogue.get(channel, 0) * (1 + self.noise()))
                value = max(0, min(value, 1023))
                self.send([0xE0 | channel, value & 127, value >> 7])

    def _obey(self, command, *data):
        if command == 0xF9:
            self.send([0xF9, 2, 5])
        elif command == 0xF4 and data[1] < 0x80:
            assert data[1] == 0x0B, "only pull-up inputs are safe"
            self.pull_ups.add(data[0])
        elif command & 0xF0 == 0xD0:
            self._ports[command & 15] = None
        elif command & 0xF0 == 0xC0:
            self._channels.add(command & 15)

    def _report_changes(self):
        for port, before in self._ports.items():
            bits = sum(1 << pin % 8 for pin in self.pull_ups - self.closed if pin // 8 == port)
            if bits != before:
                self._ports[port] = bits
                self.send([0x90 | port, bits & 127, bits >> 7])
