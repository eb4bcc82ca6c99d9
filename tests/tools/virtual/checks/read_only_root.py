"""Debian's overlayroot, turned on as raspi-config does it."""

from tests.tools.virtual import player
from tests.tools.virtual.cabinet import Cabinet, expect
from tests.tools.virtual.checks.installing import INSTALL

_OVERLAY = "overlayroot=tmpfs"


def read_only_root(cabinet: Cabinet) -> str:
    player.start_afresh(cabinet)
    player.pay(cabinet)
    cabinet.reboot(_OVERLAY)
    cabinet.wait_for("ready")
    warning = cabinet.notice("reboot")
    player.see_game(cabinet, "overlay-warning")
    status, said = cabinet.try_shell(INSTALL)
    expect(status == 2 and "overlay" in said, f"under the overlay the installer said: {said}")

    cabinet.reboot()
    cabinet.shell(f"mkfs.ext4 -q /dev/vdd && {INSTALL} --state-partition /dev/vdd")
    for credits in (2, 3):
        cabinet.reboot(_OVERLAY)
        cabinet.wait_for("ready")
        cabinet.shell("findmnt -t overlay / && test ! -e /etc/trace && touch /etc/trace && sync")
        expect(player.pay(cabinet)["credits"] == credits, "a credit was lost under the overlay")
        expect(not any(warning == each.get("text") for each in cabinet.events()), "it still warns")
        cabinet.cut_power()
    cabinet.power_on()
    return f"credits outlast a cut on a state partition. Without one it shows: {warning}"
