"""A Pi's files in a folder, with a pty for its console and a stand-in for systemctl."""

import os
import re
import termios
import tty

from cabinet.commands.diagnosis import note_failure
from cabinet.commands.diagnosis.places import NOTES
from cabinet.commands.diagnosis.watch import Watch

# As systemctl does, it gives a block for each unit, and each unit only the properties of its type.
_SYSTEMCTL = """#!/bin/sh
cd "$(dirname "$0")"
test "$1" = show && exec cat shown
echo "$@" >>asked
"""
_NEVER_RUN = {
    **{"Result": "success", "StatusText": "", "ExecMainCode": 0, "ExecMainStatus": 0},
    **{"ExecMainStartTimestampMonotonic": 0, "ExecMainExitTimestampMonotonic": 0},
    **{"Id": "cabinet.service", "LoadState": "loaded", "ActiveState": "inactive"},
    **{"SubState": "dead", "ActiveEnterTimestampMonotonic": 0},
}
PI_4 = {
    "proc/device-tree/model": "Raspberry Pi 4 Model B Rev 1.4\0",
    "proc/cpuinfo": "CPU revision\t: 3\n\nRevision\t: c03114\nSerial\t\t: 10000000feedface\n",
    "proc/meminfo": "MemTotal:  3884376 kB\nMemAvailable:  3500000 kB\nCmaTotal:  262144 kB\n"
    "CmaFree:  204800 kB\n",
    "proc/uptime": "41.27 120.01\n",
    "proc/vmstat": "pgfault 5\noom_kill 0\n",
    "proc/cmdline": "root=/dev/mmcblk0p2 video=HDMI-A-1:D quiet\n",
    "proc/asound/cards": " 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0\n            vc4-hdmi-0\n",
    "proc/bus/input/devices": 'I: Bus=0003\nN: Name="DragonRise Joystick"\nU: Uniq=feedface\n',
    "etc/os-release": 'PRETTY_NAME="Debian GNU/Linux 13 (trixie)"\nNAME="Debian"\n',
    "var/lib/dpkg/status": "Package: systemd-sysv\nVersion: 1\n\n"
    "Package: systemd\nStatus: install ok installed\nVersion: 257.13-1\n",
    "sys/class/drm/card1-HDMI-A-1/status": "connected\n",
    "sys/class/drm/card1-HDMI-A-1/modes": "1920x1080\n1920x1080\n1280x720\n",
    "sys/bus/usb/devices/1-1.2/idVendor": "0079\n",
    "sys/bus/usb/devices/1-1.2/idProduct": "0006\n",
    "sys/bus/usb/devices/1-1.2/product": "Generic\nUSB \033[2JJoystick\n",
    "sys/bus/usb/devices/1-1.2/serial": "feedface\n",
    "dev/gpiochip0": "",
}


def put(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


class Console:
    """Follows the few console_codes(4) that are used, and fails on any other."""

    def __init__(self, columns=80, rows=30):
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.name, self.bytes = os.ttyname(self._slave), b""
        self.resize(columns, rows)

    def resize(self, columns, rows):
        termios.tcsetwinsize(self._slave, (rows, columns))
        self.cells, self._row, self._column = [[" "] * columns for _ in range(rows)], 0, 0

    def lines(self):
        for code, letter in re.findall(r"(?s)\033\[([?\d;]*[a-zA-Z])|(.)", self._read()):
            if code:
                self._obey(code)
            elif letter in "\r\n":
                self._row, self._column = self._row + (letter == "\n"), 0
            else:
                self.cells[self._row][self._column] = letter  # or raises, where a console scrolls
                self._column += 1
        return ["".join(row) for row in self.cells]

    def text(self):
        return " ".join(" ".join(self.lines()).split())

    def close(self):
        os.close(self._master)
        os.close(self._slave)

    def _read(self):
        data = b""
        while True:
            try:
                data += os.read(self._master, 65536)
            except BlockingIOError:
                self.bytes += data
                return data.decode("ascii")

    def _obey(self, code):
        if code[-1] == "H":
            self._row, self._column = int(code[:-1] or 1) - 1, 0
        elif code[-1] == "G":
            self._column = int(code[:-1]) - 1
        elif code in ("2K", "2J"):
            for row in self.cells if code == "2J" else [self.cells[self._row]]:
                row[:] = " " * len(row)
        else:
            assert code[-1] == "m" or code == "?25l"


class Card:
    def __init__(self, root, monkeypatch):
        self.root, self.console = root, Console()
        put(root, PI_4 | {"bin/systemctl": _SYSTEMCTL, "bin/asked": ""})
        (root / "bin/systemctl").chmod(0o755)
        monkeypatch.setenv("PATH", f"{root / 'bin'}:{os.environ['PATH']}")
        for name in ("tty", "tty1"):
            (root / "dev" / name).symlink_to(self.console.name)
        for folder in (NOTES, "run/cabinet", "var/lib/cabinet"):
            (root / folder).mkdir(parents=True)
        self.watch, self.pauses, self._now, self._disks = Watch(root), [], 5.0, 0
        self.books, self.login = ("not-found", "inactive"), "inactive"
        self._game = {}
        self.set(**_NEVER_RUN)

    def set(self, **properties):
        self._game |= properties
        blocks = (
            self._game,
            {"Result": "success", "LoadState": self.books[0], "ActiveState": self.books[1]},
            _NEVER_RUN | {"Id": "getty@tty1.service", "ActiveState": self.login},
        )
        text = "\n".join("".join(f"{k}={v}\n" for k, v in each.items()) for each in blocks)
        put(self.root, {"bin/shown.new": text})
        (self.root / "bin/shown.new").replace(self.root / "bin/shown")

    def start(self):
        ready = self._game["ActiveEnterTimestampMonotonic"]
        self.set(**_NEVER_RUN | {"ActiveState": "activating", "SubState": "start"})
        self.set(
            ExecMainStartTimestampMonotonic=self._after(2), ActiveEnterTimestampMonotonic=ready
        )

    def get_ready(self):
        self.set(ActiveState="active", SubState="running", StatusText="Playing")
        self.set(ActiveEnterTimestampMonotonic=self._after(3))

    def end(self, result="exit-code", *, status=1, signal=0, said=None, after=1):
        self.set(Result=result, ExecMainCode=2 if signal else 1, ExecMainStatus=signal or status)
        self.set(ActiveState="activating", SubState="auto-restart")
        self.set(ExecMainExitTimestampMonotonic=self._after(after))
        if said:
            self.set(StatusText=said)

    def note(self):
        note_failure.note(self.root, self.pauses.append)

    def fail(self, *result, **how):
        self.start()
        self.end(*result, **how)
        self.note()

    @property
    def watch_was_started(self):
        return "start --no-block cabinet-watch.service" in (self.root / "bin/asked").read_text()

    def screen(self):
        """Returns what is there once the watch has had time to see to any drive."""
        for _ in range(4):
            self.goes_on = self.watch.look()
            self.watch.drive.finish()
            self.console.lines()
        if not self.goes_on:
            self.watch.close()
        return self.console.text()

    def plug_in(self, files, name="sda1"):
        self._disks += 1
        put(self.root, {f"sys/class/block/{name[:3]}/diskseq": f"{self._disks}\n"})
        (drive := self.root / "run/cabinet-sticks" / name).mkdir(parents=True, exist_ok=True)
        for file, data in files.items():
            (drive / file).write_bytes(data)
        return drive

    def _after(self, seconds):
        self._now += seconds
        return int(self._now * 1e6)
