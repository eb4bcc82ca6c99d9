"""Runs in the guest, to stand in for other programs and devices."""

import fcntl
import os
import queue
import signal
import struct
import subprocess
import sys
import time
from pathlib import Path

from agent import switch, wait_until

# From linux/gpio.h, linux/uinput.h and linux/input-event-codes.h.
GPIO_V2_GET_LINE = 0xC250B407
UI_DEV_CREATE, UI_SET_EVBIT, UI_SET_KEYBIT, UI_SET_ABSBIT = (
    0x5501,
    0x40045564,
    0x40045565,
    0x40045567,
)
UI_SET_PHYS = 0x4008556C
EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
BTN_TRIGGER = 0x120


def hold(pin: str) -> None:
    """Claims a pin under the name "squatter", until stopped."""
    request = bytearray(struct.pack("I252x32s272xI28x", int(pin), b"squatter", 1))
    with Path("/dev/gpiochip0").open("rb") as chip:
        fcntl.ioctl(chip, GPIO_V2_GET_LINE, request)
    subprocess.run(["systemd-notify", "--ready"], check=True)
    signal.pause()


def edge(pin: str) -> None:
    """Prints the time before an edge, lgpio's stamp on it, and the time after."""
    import lgpio

    stamps: queue.Queue[int] = queue.Queue()
    chip = lgpio.gpiochip_open(0)
    lgpio.gpio_claim_alert(chip, int(pin), lgpio.BOTH_EDGES, lgpio.SET_PULL_UP)
    lgpio.callback(chip, int(pin), lgpio.FALLING_EDGE, lambda *call: stamps.put(call[3]))
    wait_until(lambda: lgpio.gpio_read(chip, int(pin)), "the pull-up")
    before = time.monotonic_ns()
    switch(int(pin), True)
    print(before, stamps.get(timeout=10), time.monotonic_ns())
    switch(int(pin), False)


def joystick(port: str) -> None:
    """Plugs in a joystick with eight buttons, and taps those that are written to a pipe."""
    with Path("/dev/uinput").open("wb", buffering=0) as device:
        for request, values in (
            (UI_SET_EVBIT, (EV_KEY, EV_ABS)),
            (UI_SET_KEYBIT, range(BTN_TRIGGER, BTN_TRIGGER + 8)),
            (UI_SET_ABSBIT, (0, 1)),
        ):
            for value in values:
                fcntl.ioctl(device, request, value)
        fcntl.ioctl(device, UI_SET_PHYS, f"usb-virtual-{port}/input0\0".encode())
        name_and_ids = struct.pack("80s4HI", b"Test stick", 3, 1, 1, 1, 0)
        device.write(name_and_ids + struct.pack("128i512x", *[127] * 64, *[-127] * 64))
        fcntl.ioctl(device, UI_DEV_CREATE)
        (pipe := Path(f"/run/stick-{port}")).unlink(missing_ok=True)
        os.mkfifo(pipe)
        subprocess.run(["systemd-notify", "--ready"], check=True)
        for line in os.fdopen(os.open(pipe, os.O_RDWR)):
            for value in (1, 0):
                for event in ((EV_KEY, BTN_TRIGGER + int(line), value), (EV_SYN, 0, 0)):
                    device.write(struct.pack("16xHHi", *event))
                time.sleep(0.4)


if __name__ == "__main__":
    {"hold": hold, "edge": edge, "joystick": joystick}[sys.argv[1]](*sys.argv[2:])
