"""Hand the cabinet to a developer: its screen by VNC, and its pins and plugs at a prompt."""

import cmd

from cabinet.errors import nearest
from tests.tools.virtual.cabinet import PINS, Cabinet, expect
from tests.tools.virtual.installer_card import InstallerCard
from tests.tools.virtual.places import VirtualError

_FIRST_VNC_PORT = 5900


def options(vnc_port: int) -> list[str]:
    return ["-vnc", f"127.0.0.1:{vnc_port - _FIRST_VNC_PORT}", "-device", "usb-kbd"]


def run(cabinet: Cabinet, vnc_port: int) -> int:
    print(f"The screen and keyboard are on VNC at 127.0.0.1:{vnc_port}. Starting.", flush=True)
    cabinet.power_on()
    if isinstance(cabinet.card, InstallerCard):
        cabinet.install()
        cabinet.reboot()
    cabinet.wait_for("ready")
    _Console(cabinet).cmdloop("The game is up. Type help for the commands.")
    return 0


def _control(name: str) -> str:
    expect(name in PINS, f"'{name}' is no control. Try {nearest(name, PINS) or ', '.join(PINS)}")
    return name


class _Console(cmd.Cmd):
    prompt = "cabinet> "

    def __init__(self, cabinet: Cabinet) -> None:
        super().__init__()
        self._cabinet = cabinet

    def onecmd(self, line: str) -> bool:
        try:
            return line == "EOF" or super().onecmd(line)
        except VirtualError as error:
            print(error)
            return False

    def emptyline(self) -> bool:
        return False

    def do_tap(self, controls: str) -> None:
        """tap CONTROL...: close and open each pin in turn, as in `tap coin p1.fire`."""
        for control in [_control(name) for name in controls.split() or [""]]:
            self._cabinet.tap(control)

    def do_close(self, control: str) -> None:
        """close CONTROL: hold a pin to ground."""
        self._cabinet.hold(_control(control), True)

    def do_open(self, control: str) -> None:
        """open CONTROL: let a pin go."""
        self._cabinet.hold(_control(control), False)

    def do_tv(self, state: str) -> None:
        """tv on, tv off: connect or disconnect the display."""
        expect(state in ("on", "off"), "say tv on or tv off")
        self._cabinet.tv(state == "on")

    def do_cut(self, _: str) -> None:
        """cut: cut the power, and boot again."""
        self._cabinet.cut_power()
        self._cabinet.power_on()
        self._cabinet.wait_for("ready")

    def do_update(self, _: str) -> None:
        """update: copy the work tree in again, and run the installer."""
        card = self._cabinet.card
        if not isinstance(card, InstallerCard):
            raise VirtualError("the image is read-only. Quit and start again to build a new one")
        self._cabinet.shell("sync")
        self._cabinet.cut_power()
        card.copy_work_tree()
        self._cabinet.power_on()
        print(self._cabinet.install())

    def do_shot(self, _: str) -> None:
        """shot: save a picture of the screen."""
        print(self._cabinet.screenshot("shot"))

    def do_log(self, _: str) -> None:
        """log: print the game's events since the last look."""
        for event in self._cabinet.new_events():
            print(event)

    def do_sh(self, command: str) -> None:
        """sh COMMAND: run a command in the guest, as root."""
        print(self._cabinet.try_shell(command)[1])

    def do_quit(self, _: str) -> bool:
        """quit: switch off."""
        return True
