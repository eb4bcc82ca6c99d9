"""Hardware that the unit's sandbox must let through, and hardware that misbehaves."""

import re
import socket
import tempfile
import time
from functools import partial

from tests.tools.virtual import pages, player
from tests.tools.virtual.cabinet import PINS, Cabinet, Event, eventually, expect, within
from tests.tools.virtual.places import BUILD

_PROBE = "cd /tmp && /opt/cabinet/venv/bin/python /checkout/tests/tools/virtual/guest/probe.py"
_TYPING_PACE = 0.3  # seconds from one key to the next


def _type(cabinet: Cabinet, *chords: str) -> None:
    for chord in chords:
        keys = [{"type": "qcode", "data": key} for key in chord.split("-")]
        cabinet.qemu.monitor("send-key", keys=keys)
        time.sleep(_TYPING_PACE)


def _key_is_heard(cabinet: Cabinet) -> bool:
    _type(cabinet, "r")
    return any(event.get("control") == "p2.up" for event in cabinet.new_events())


def _console_text(cabinet: Cabinet) -> str:
    return cabinet.shell("cat /dev/vcs1")


def keyboard(cabinet: Cabinet) -> str:
    player.start_afresh(cabinet)
    pid = cabinet.unit("MainPID")
    cabinet.qemu.monitor("device_add", driver="usb-kbd", id="keyboard")

    eventually(lambda: _key_is_heard(cabinet), "a key of a keyboard plugged in late", 60)
    _type(cabinet, *"zqzq", "esc", "ctrl-c", "ctrl-z", "ctrl-alt-delete", "alt-f2", "5")
    cabinet.wait_for("coin")
    expect("zqzq" not in _console_text(cabinet), "keys reached the console")
    expect(cabinet.shell("cat /sys/class/tty/tty0/active") == "tty1", "keys switched consoles")
    expect(cabinet.unit("MainPID") == pid, "keys stopped the game")

    # The same keys do show once the game has gone.
    cabinet.shell("systemctl start getty@tty1")
    eventually(lambda: "login:" in _console_text(cabinet), "a login prompt", 60)
    _type(cabinet, *"zqzq")
    eventually(lambda: "zqzq" in _console_text(cabinet), "keys at the login prompt", 20)
    cabinet.qemu.monitor("device_del", id="keyboard")
    return "plugged in late, its keys reach the game and not the console"


def encoder_before_the_tv(cabinet: Cabinet) -> str:
    player.clear(cabinet)
    cabinet.reboot("virtual.tv=off")
    eventually(lambda: "display" in cabinet.unit("StatusText"), "word that it is waiting")
    cabinet.qemu.monitor("device_add", driver="usb-kbd", id="encoder")

    eventually(lambda: _key_is_heard(cabinet), "a key with no picture", 60)
    _type(cabinet, "5")
    cabinet.wait_for("coin", credits=1)
    cabinet.tv(on=True)
    cabinet.wait_for("ready")
    eventually(lambda: _key_is_heard(cabinet), "a key once there is a picture", 60)
    _type(cabinet, "5")
    cabinet.wait_for("coin", credits=2)
    player.see_game(cabinet, "encoder-before-the-tv")
    cabinet.qemu.monitor("device_del", id="encoder")
    return "a keyboard encoder's coin counted before the TV came on, and another after"


def _plug_in(cabinet: Cabinet, *ports: str) -> None:
    cabinet.shell("modprobe uinput")
    for port in ports:
        unit = f"-u stick-{port} -p Type=notify -p NotifyAccess=all"
        cabinet.shell(f"systemd-run {unit} sh -c '{_PROBE} joystick {port}' && udevadm settle")


def _click(cabinet: Cabinet, port: str, *buttons: int) -> None:
    for button in buttons:
        cabinet.shell(f"echo {button} >/run/stick-{port}; sleep 1.2")


def joystick(cabinet: Cabinet) -> str:
    player.start_afresh(cabinet)

    def is_heard() -> bool:
        _click(cabinet, "a", 0)
        return any(event.get("control") == "p1.fire" for event in cabinet.new_events())

    try:
        _plug_in(cabinet, "a")
        eventually(is_heard, "its button", 60)
    finally:
        cabinet.try_shell("systemctl stop 'stick-*'")
    return "the button of a uinput joystick made after the start is fire"


def twin_encoders(cabinet: Cabinet) -> str:
    player.clear(cabinet)
    try:
        _plug_in(cabinet, "a", "b")
        player.start(cabinet)
        pages.go_to(cabinet, "CONTROLS", "WIRING WIZARD")
        pages.fire(cabinet, then="WIRING WIZARD")
        answers = {"coin": partial(_click, cabinet, "a", 7)}
        for seat, port in ((1, "a"), (2, "b")):
            for button, move in enumerate(("up", "down", "left", "right", "fire")):
                answers[f"p{seat}.{move}"] = partial(_click, cabinet, port, button)
        pages.answer_the_wizard(cabinet, answers)
        taught = eventually(
            lambda: cabinet.try_shell("cabinet config | grep '^coin.*@'")[1], "it to save", 30
        )
        cabinet.shell("systemctl stop cabinet 'stick-*'")
        _plug_in(cabinet, "b", "a")
        player.start(cabinet)
        cabinet.new_events()
        for port in "ba":
            _click(cabinet, port, 7, 0)
        pressed = [cabinet.wait_for("press")["control"] for _ in range(3)]
        expect(pressed == ["p2.up", "coin", "p1.up"], f"with the order reversed: {pressed}")
    finally:
        cabinet.try_shell("systemctl stop 'stick-*'")
    return f"found in the other order, each keeps its seat, and only one has the {taught.strip()}"


def usb_acceptor(cabinet: Cabinet) -> str:
    player.clear(
        cabinet, '[coins]\nfree_play = false\nacceptor = "dg600f"\nport = "/dev/ttyUSB0"\n'
    )
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as wire:
        line = f"socket,id=wire,path={folder}/wire,server=on,wait=off"
        cabinet.reboot(options=["-chardev", line])
        cabinet.wait_for("ready")
        wire.connect(f"{folder}/wire")
        cabinet.qemu.monitor("device_add", driver="usb-serial", chardev="wire")

        def logged_coin() -> Event | None:
            return next((each for each in cabinet.new_events() if each["event"] == "coin"), None)

        def coin() -> Event | None:
            # A frame sent before the game has opened the port is lost.
            wire.sendall(bytes([0xAA, 5, 0xAA ^ 5]))
            return within(3, logged_coin)

        counted = eventually(coin, "a coin from a serial adapter plugged in late", 90)
    expect(counted["units"] == 5, f"a coin of 5 was counted as {counted}")
    return "a DG600F frame is counted through a USB serial adapter plugged in late"


def sound(cabinet: Cabinet) -> str:
    recording = BUILD / "sound.wav"
    player.clear(cabinet)
    cabinet.reboot(
        options=[
            *("-audiodev", f"wav,id=speaker,path={recording}"),
            # With no mixer, since the guest has nothing to unmute one.
            *("-device", "intel-hda", "-device", "hda-output,audiodev=speaker,mixer=off"),
        ]
    )
    cabinet.wait_for("ready")

    def is_audible() -> bool:
        return len(set(recording.read_bytes()[44:])) > 2

    expect(not is_audible(), "the title is not silent")
    player.pay(cabinet)
    eventually(is_audible, "the coin's sound", 30)
    cabinet.reboot()
    cabinet.wait_for("ready")
    return f"a coin sounds through ALSA. With no card it plays on: {cabinet.notice('sound')}"


def held_pin(cabinet: Cabinet) -> str:
    pin = PINS["p2.fire"]
    player.clear(cabinet)
    cabinet.shell(
        f"systemd-run -u squatter -p Type=notify -p NotifyAccess=all sh -c '{_PROBE} hold {pin}'"
    )
    try:
        player.start(cabinet)
        notice = cabinet.notice(f"GPIO {pin}")
        player.see_game(cabinet, "held-pin")
        expect("squatter" in notice and "p2.fire" in notice, f"it says only: {notice}")
        player.pay(cabinet)
        status, said = cabinet.try_shell("runuser -u cabinet cabinet doctor")
        expect(status == 1 and "squatter" in said, f"the doctor says:\n{said}")
    finally:
        cabinet.shell("systemctl stop squatter")
    return notice


def edge_clock(cabinet: Cabinet) -> str:
    player.clear(cabinet)
    before, edge, after = map(int, cabinet.shell(f"{_PROBE} edge {PINS['coin']}").split())
    expect(before <= edge <= after, f"an edge between {before} and {after} ns is stamped {edge}")
    return f"lgpio stamped an edge {(edge - before) / 1e6:.1f} ms after time.monotonic() was read"


def _mode(cabinet: Cabinet) -> tuple[str, int]:
    state = cabinet.shell("cat /run/debug/dri/0/state")
    size, hertz = re.findall(r'mode: "(\S*)": (\d+)', state)[0]
    return size, int(hertz)


def console_at_30_hz(cabinet: Cabinet) -> str:
    player.clear(cabinet)
    cabinet.reboot("video=Virtual-1:640x480M@30")
    cabinet.wait_for("ready")
    cabinet.shell("mount -o X-mount.mkdir -t debugfs none /run/debug")
    player.see_game(cabinet, "from-30-hz")
    game = _mode(cabinet)
    cabinet.shell("systemctl start getty@tty1")
    console = _mode(cabinet)
    cabinet.reboot()
    expect(console[1] <= 30 and game[1] == 60, f"the console had {console} and the game {game}")
    return f"the console had {console} and the game {game}"
