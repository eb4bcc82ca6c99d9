"""Runs in the guest: does what the host asks, one line of JSON each way."""

import fcntl
import json
import os
import subprocess
import time
import tty
from collections.abc import Callable
from pathlib import Path

ON_A_PI = "virtual.board=pi" in Path("/proc/cmdline").read_text()
PORT = Path("/dev/ttyS1" if ON_A_PI else "/dev/virtio-ports/agent")
CHIP = Path("/sys/devices/platform/gpio-sim.0")
RNDRESEEDCRNG = 0x5207  # from linux/random.h


def shell(command: str) -> tuple[int, str]:
    done = subprocess.run(
        command,
        shell=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    return done.returncode, done.stdout.decode(errors="replace")


def switch(pin: int, closed: bool) -> None:
    (pull,) = CHIP.glob(f"gpiochip*/sim_gpio{pin}/pull")
    pull.write_text("pull-down" if closed else "pull-up")


def pulse(pin: int, seconds: float) -> None:
    for closed in (True, False):
        switch(pin, closed)
        time.sleep(seconds)


def reseed(noise: str) -> None:
    """Reseeds the kernel, or a guest run from a saved state would shuffle as it did before."""
    with Path("/dev/urandom").open("wb", buffering=0) as pool:
        pool.write(noise.encode())
        fcntl.ioctl(pool, RNDRESEEDCRNG)


def wait_until(holds: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 120
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.1)


def serve() -> None:
    wait_until(PORT.exists, "the port to the host")
    verbs = {"shell": shell, "switch": switch, "pulse": pulse, "reseed": reseed}
    with os.fdopen(os.open(PORT, os.O_RDWR | os.O_NOCTTY), "r+b", buffering=0) as port:
        if port.isatty():
            tty.setraw(port)
        port.write(b'"listening"\n')
        for line in port:
            verb, *arguments = json.loads(line)
            reply = json.dumps(verbs[verb](*arguments)).encode() + b"\n"
            while reply:
                reply = reply[port.write(reply) :]


if __name__ == "__main__":
    serve()
