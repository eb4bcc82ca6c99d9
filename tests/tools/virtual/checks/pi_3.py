"""The card image on QEMU's Pi 3, with its own device tree, card slot and GPIO driver."""

import re
import shlex
import socket
import tempfile
import threading

from tests.tools.virtual import boards, player
from tests.tools.virtual.cabinet import PINS, SETTINGS, Cabinet, eventually, expect
from tests.tools.virtual.checks.flashed import card_in

_GPSET0 = 0x3F20001C
_HEADER = (1 << 28) - 1
_KERNELS_PINS = {0: "sda", 1: "scl", 3: "power button"}
_ASK = """
import socket, sys
with socket.socket(socket.AF_UNIX) as link:
    link.connect("/run/cabinet-bus.socket")
    link.sendall(sys.argv[1].encode() + b"\\n")
    print(link.makefile().readline())
"""


def _pull_up(listener: socket.socket) -> None:
    """Sets every pin high. QEMU's have no pull-ups, so every switch would read as closed."""
    with listener.accept()[0] as test_port:
        test_port.sendall(f"writel {_GPSET0:#x} {_HEADER:#x}\n".encode())
        test_port.recv(64)


def _holders(cabinet: Cabinet) -> dict[int, str]:
    chips = cabinet.shell("cat /run/debug/gpio").split("\n\n")
    (header,) = [chip for chip in chips if "pinctrl-bcm2835" in chip]
    first = int(re.findall(r"GPIOs (\d+)", header)[0])
    rows = re.findall(r"gpio-(\d+) +\([^|\n]*\|([^)]*)\)", header)
    return {int(line) - first: name.strip() for line, name in rows if int(line) - first < 28}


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
        # The kernel's own driver for the picture is not one that SDL can draw on.
        options = ["-qtest", f"unix:{folder}/test", "-qtest-log", "none"]
        cabinet.power_on("initcall_blacklist=simplefb_driver_init", options=options)
    eventually(cabinet.events, "the game", 1800)
    cabinet.wait_for("ready")
    player.see_game(cabinet, "pi-3-title")

    cabinet.shell("mount -o X-mount.mkdir -t debugfs none /run/debug")
    holders, wanted = _holders(cabinet), dict.fromkeys(PINS.values(), "lg") | _KERNELS_PINS
    expect(holders == wanted, f"the header's pins are held by {holders}")
    cabinet.shell("test -s /sys/block/mmcblk0/device/cid && findmnt /dev/mmcblk0p3")
    expect(cabinet.unit("NRestarts") == "0", "the game needed a restart")
    return (
        f"at the title, with {len(PINS)} pins held by lgpio through pinctrl-bcm2835,"
        " and the power button's and the battery clock's by the kernel"
    )


def buses(cabinet: Cabinet) -> str:
    def ask(request: str) -> None:
        said = cabinet.shell(
            f"runuser -u cabinet -- python3 -IS -c {shlex.quote(_ASK)} '{request}'"
        )
        expect(said == "done", f"to `{request}` the binder says: {said}")

    def expect_released(bus: str, device: str) -> None:
        cabinet.shell("systemctl stop cabinet")
        ask(f"release {bus}")
        cabinet.shell(f"test ! -e {device}")
        expect(_holders(cabinet) == _KERNELS_PINS, f"{bus} has left {_holders(cabinet)}")

    # QEMU's SPI controller can be given its driver, but moves no data.
    cabinet.shell("systemctl stop cabinet")
    ask("bind spi")
    cabinet.shell("runuser -u cabinet -- test -w /dev/spidev0.0")
    expect(set(_holders(cabinet)) == {*_KERNELS_PINS, 8}, f"SPI holds {_holders(cabinet)}")
    expect_released("spi", "/dev/spidev0.0")

    settings = shlex.quote(f'{player.COIN_OP}[controls]\npreset = "board"\n')
    cabinet.shell(f"printf %s {settings} >/run/board.toml && mount -B /run/board.toml {SETTINGS}")
    cabinet.new_events()
    player.start(cabinet)
    open_files = f"ls -l /proc/{cabinet.unit('MainPID')}/fd"
    eventually(lambda: "/dev/i2c-30" in cabinet.shell(open_files), "it to open the bus", every=1)
    holders = _holders(cabinet)
    expect((holders[14], holders[15]) == ("sda", "scl"), f"the pins are held by {holders}")
    player.see_game(cabinet, "board-with-no-chips")
    expect_released("i2c", "/dev/i2c-30")
    return "SPI and the circuit board's bus are bound and released, and the game opens the second"


def no_system(cabinet: Cabinet) -> str:
    """Boots with the firmware's picture as the only screen, and a root that is on no disk."""

    def colours() -> set[bytes]:
        return set(re.findall(rb"(?s)...", cabinet.picture()[1])) - {bytes(3)}

    def is_only(shade: bytes) -> bool:
        return colours() == {shade}

    cabinet.cut_power()
    cabinet.power_on("root=PARTUUID=00000000-02", waits=False)
    eventually(lambda: is_only(b"\xf8\xfc\x50"), "the game's name", every=1)
    cabinet.screenshot("pi-3-starting")
    eventually(lambda: is_only(b"\xa8\xa8\xa8"), "word of the fault", 1800, every=1)
    cabinet.screenshot("pi-3-no-system")
    return "the initrd shows the game's name on the firmware's picture, and then what is wrong"
