"""What the card image shows between power and the game, and the other ways that a boot can go."""

from tests.tools.virtual import boards, player
from tests.tools.virtual.cabinet import Cabinet, eventually, expect
from tests.tools.virtual.checks.flashed import card_in

_BLACK, _YELLOW = b"\0\0\0", b"\xff\xff\x55"


def _colours(cabinet: Cabinet) -> set[bytes]:
    pixels = cabinet.picture()[1]
    return {pixels[at : at + 3] for at in range(0, len(pixels), 3)}


def quiet_boot(cabinet: Cabinet) -> str:
    cabinet.cut_power()
    cabinet.power_on(waits=False)
    eventually(lambda: _colours(cabinet) == {_BLACK, _YELLOW}, "the game's name", 600)
    cabinet.screenshot("starting")
    words = "".join(filter(str.isascii, cabinet.shell("cat /dev/vcs1"))).split()
    expect(words == ["STARTING"], f"besides the game's name, the console has {words}")
    seen = []

    def has_started() -> bool:
        seen.append(_colours(cabinet))
        return player.is_green(cabinet)

    eventually(has_started, "the game", 600, every=1)
    # The last may be the game already. The console's own text is grey.
    others = [each for each in seen[:-1] if not each <= {_BLACK, _YELLOW}]
    expect(not others, f"{len(others)} pictures before the game had something else in them")
    named = sum(_YELLOW in each for each in seen)
    return f"{named} of {len(seen)} pictures before the game had its name, and none other text"


def root_on_usb(cabinet: Cabinet) -> str:
    card = card_in(cabinet)
    cabinet.cut_power()
    card.board = boards.VIRT_FROM_USB
    try:
        cabinet.power_on()
    finally:
        card.board = boards.VIRT
    cabinet.wait_for("ready")
    cabinet.shell("findmnt /dev/sda2 && findmnt /dev/sda3")
    delay = cabinet.shell("cat /sys/module/usbcore/parameters/autosuspend")
    expect(delay == "-1", f"USB hubs are suspended after {delay} s")
    cabinet.reboot()
    return "written to a USB disk, it starts with its books, and suspends no hub"
