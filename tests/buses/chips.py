"""The chips, by their data sheets. An I2C chip is told of each write, and asked for each read."""

import calendar
import time
from random import Random

SUPPLY = 3.3


def pot_volts(angle, random):
    """A megohm pot, least at the right, above a megohm to ground. It is 1% noisy."""
    return min(SUPPLY / (2 - angle) * random.uniform(0.99, 1.01), SUPPLY)


class Ads7828:
    """TI's SBAS181. It has no registers: a command byte is SD C2 C1 C0 PD1 PD0 X X."""

    # Its table of channels, for C2 C1 C0 from 000 to 111.
    SINGLE_ENDED = (0, 2, 4, 6, 1, 3, 5, 7)
    DIFFERENTIAL = ((0, 1), (2, 3), (4, 5), (6, 7), (1, 0), (3, 2), (5, 4), (7, 6))

    def __init__(self):
        self.angles = {}  # of the paddles that are plugged in, by channel
        self.volts = {}  # that something else holds a channel at
        self._result, self._random = 0, Random(1)

    def _volts(self, channel):
        if (angle := self.angles.get(channel)) is not None:
            return pot_volts(angle, self._random)
        return self.volts.get(channel, self._random.uniform(0, 0.01))

    def write(self, data):
        command = data[0]
        select = command >> 4 & 7
        if command & 0x80:
            volts = self._volts(self.SINGLE_ENDED[select])
        else:
            plus, minus = self.DIFFERENTIAL[select]
            volts = self._volts(plus) - self._volts(minus)
        reference = 2.5 if command & 0x08 else SUPPLY
        self._result = min(max(int(volts / reference * 4096), 0), 4095)

    def read(self, count):
        """Four zeros and twelve bits. After those it lets the line go."""
        return (self._result.to_bytes(2, "big") + b"\xff" * count)[:count]


class Mcp23008:
    """Microchip's DS21919. Its address pointer moves on after each byte unless SEQOP is set."""

    IODIR, IPOL, GPINTEN, DEFVAL, INTCON, IOCON, GPPU, INTF, INTCAP, GPIO, OLAT = range(11)
    SEQOP = 0x20

    def __init__(self):
        self.grounded = set()  # pins that a switch has closed
        self.ever_high = set()
        self._random = Random(2)
        self.power_on()

    def power_on(self):
        self.registers, self._pointer = [0xFF] + [0] * 10, 0

    @property
    def high_outputs(self):
        driven = self.registers[self.OLAT] & ~self.registers[self.IODIR]
        return {pin for pin in range(8) if driven >> pin & 1}

    def _level(self, pin):
        def bit(register):
            return self.registers[register] >> pin & 1

        if not bit(self.IODIR):
            return bit(self.OLAT)
        # With no pull-up an open pin floats. The board has its own, but none is counted on here.
        level = 0 if pin in self.grounded else bit(self.GPPU) or self._random.getrandbits(1)
        return level ^ bit(self.IPOL)

    def _move_on(self):
        if not self.registers[self.IOCON] & self.SEQOP:
            self._pointer = (self._pointer + 1) % 11

    def write(self, data):
        self._pointer = data[0]
        for byte in data[1:]:
            register = self.OLAT if self._pointer == self.GPIO else self._pointer
            if register not in (self.INTF, self.INTCAP):
                self.registers[register] = byte & 0x3E if register == self.IOCON else byte
            self.ever_high |= self.high_outputs
            self._move_on()

    def read(self, count):
        self.registers[self.GPIO] = sum(self._level(pin) << pin for pin in range(8))
        found = []
        for _ in range(count):
            found.append(self.registers[self._pointer])
            self._move_on()
        return bytes(found)


class Ds3231:
    """Maxim's 19-5170. The time is in BCD, and its oscillator's stop flag is set at power-on."""

    STATUS, STOPPED = 0x0F, 0x80

    def __init__(self):
        self.registers = [0, 0, 0, 1, 1, 1, 0, *[0] * 7, 0x1C, 0x88, 0, 25, 0]
        self._pointer = 0

    @property
    def seconds(self):
        second, minute, hour, _, day, month, year = (int(f"{b:x}") for b in self.registers[:7])
        return calendar.timegm((2000 + year, month, day, hour, minute, second))

    def set(self, seconds):
        at = time.gmtime(seconds)
        fields = (at.tm_sec, at.tm_min, at.tm_hour, at.tm_wday + 1, at.tm_mday, at.tm_mon)
        self.write(bytes([0, *(int(str(each), 16) for each in (*fields, at.tm_year - 2000))]))
        self.registers[self.STATUS] &= ~self.STOPPED

    def write(self, data):
        self._pointer = data[0]
        for byte in data[1:]:
            self.registers[self._pointer] = byte
            self._pointer = (self._pointer + 1) % len(self.registers)

    def read(self, count):
        found = bytes((self.registers * 2)[self._pointer : self._pointer + count])
        self._pointer = (self._pointer + count) % len(self.registers)
        return found


class Mcp3008:
    """Microchip's DS21295. It waits for a start bit, and then hears the mode and the channel.

    After a clock to sample by, it sends a null bit, ten bits from the top, and those again from
    the bottom. Until then its output floats, which reads here as ones.
    """

    def __init__(self):
        self.angles = {0: 0.5, 1: 0.5, 2: 0.5}  # of the paddles that are plugged in
        self._random = Random(3)

    def answer(self, mode_and_channel):
        is_single_ended, *select = mode_and_channel
        assert is_single_ended, "a paddle is single-ended"
        angle = self.angles.get(select[0] * 4 + select[1] * 2 + select[2])
        volts = 0 if angle is None else pot_volts(angle, self._random)
        bits = [int(bit) for bit in f"{min(int(volts / SUPPLY * 1024), 1023):010b}"]
        return [1, 0, *bits, *bits[-2::-1]]

    def exchange(self, data, hertz):
        assert 10_000 <= hertz <= 1_350_000, "it works only between these, at 2.7 V"
        heard = [byte >> bit & 1 for byte in data for bit in range(7, -1, -1)]
        start = heard.index(1) + 1
        sent = [1] * (start + 4) + self.answer(heard[start : start + 4]) + [0] * len(heard)
        return int("".join(map(str, sent[: len(heard)])), 2).to_bytes(len(data), "big")
