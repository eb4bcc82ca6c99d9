"""The card image on QEMU's Pi 3, with its own device tree, card slot and GPIO driver."""

import re
import socket
import tempfile
import threading

from tests.tools.virtual import boards, player
from tests.tools.virtual.cabinet import PINS, Cabinet, eventually, expect
from tests.tools.virtual.checks.flashed import card_in

_GPSET0 = 0x3F20001C
_HEADER = (1 << 28) - 1


def _pull_up(listener: socket.socket) -> None:
    """Sets every pin high. QEMU's have no pull-ups, so every switch would read as closed."""
    with listener.accept()[0] as test_port:
        test_port.sendall(f"writel {_GPSET0:#x} {_HEADER:#x}\n".encode())
        test_port.recv(64)


def pi_3(cabinet: Cabinet) -> str:
    card = card_in(cabinet)
    card.board = boards.PI_3
    # A cabinet that charges has no first start, which these pins could not answer.
    card.write("cabinet.toml", player.COIN_OP)
    card.write("config.txt", card.read("config.txt").replace("#dtoverlay=", "dtoverlay="))
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{folder}/test")
        listener.listen()
        threading.Thread(target=_pull_up, args=[listener], daemon=True).start()
        cabinet.power_on(options=["-qtest", f"unix:{folder}/test", "-qtest-log", "none"])
    eventually(cabinet.events, "the game", 1800)
    cabinet.wait_for("ready")
    player.see_game(cabinet, "pi-3-title")

    chips = cabinet.shell("cat /sys/kernel/debug/gpio").split("\n\n")
    (header,) = [chip for chip in chips if "pinctrl-bcm2835" in chip]
    first = int(re.findall(r"GPIOs (\d+)", header)[0])
    rows = re.findall(r"gpio-(\d+) +\([^|\n]*\|([^)]*)\)", header)
    holders = {int(line) - first: name.strip() for line, name in rows if int(line) - first < 28}
    wanted = dict.fromkeys(PINS.values(), "lg") | {0: "sda", 1: "scl", 3: "power button"}
    expect(holders == wanted, f"the header's pins are held by {holders}")
    cabinet.shell("test -s /sys/block/mmcblk0/device/cid && findmnt /dev/mmcblk0p3")
    expect(cabinet.unit("NRestarts") == "0", "the game needed a restart")
    return (
        f"at the title, with {len(PINS)} pins held by lgpio through pinctrl-bcm2835,"
        " and the power button's and the battery clock's by the kernel"
    )
