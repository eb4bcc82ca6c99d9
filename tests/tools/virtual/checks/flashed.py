"""The card image on QEMU's `virt`: one card from its first start to its replacement."""

from functools import partial

from image_builder.host import run

from cabinet.language.languages import CATALOGUES
from cabinet.store.clock.system_clock import BATTERY
from tests.tools.virtual import pages, player
from tests.tools.virtual.cabinet import Cabinet, eventually, expect, throughout, within
from tests.tools.virtual.checks import playing, usb_drives
from tests.tools.virtual.checks.power_cuts import cut_again_and_again
from tests.tools.virtual.image_card import ImageCard
from tests.tools.virtual.warm_start import WarmStart

CUTS = 50
_COLD_START_EVERY = 25
_FIRE = "p1.fire"
_SPARE_PIN = 14  # no control has it, so only the wizard listens there
_FIRST_START = "FIRST START"
_PYTHON = "/opt/cabinet/venv/bin/python"
_STATE = "/var/lib/cabinet"
_IDENTITY = f"""
from pathlib import Path
from cabinet.store.books import archive
from cabinet.store.salvage import reading
print(archive.present(reading.read(Path("{_STATE}")).contents).cabinet)
"""


def card_in(cabinet: Cabinet) -> ImageCard:
    assert isinstance(cabinet.card, ImageCard)
    return cabinet.card


def _identity(cabinet: Cabinet) -> str:
    return cabinet.shell(f"{_PYTHON} - <<'END'{_IDENTITY}END")


def _go_to_the_table(cabinet: Cabinet) -> None:
    def seen(name: str) -> bool:
        return any(event["event"] == name for event in cabinet.events())

    if not cabinet.is_on:
        cabinet.power_on()
    eventually(lambda: seen("ready"), "the game")
    if not within(10, lambda: seen("prompt")):
        player.sit_down(cabinet)


def first_start(cabinet: Cabinet) -> str:
    def open_step(row: str, title: str) -> None:
        pages.choose(cabinet, row, then=title)
        cabinet.screenshot(f"first-start-{row.split()[-1].lower()}")

    def turn(row: str, way: str) -> None:
        pages.light(cabinet, row)
        player.press(cabinet, way)

    cabinet.power_on()
    cabinet.wait_for("ready")
    pages.wait_for(cabinet, _FIRST_START)
    cabinet.screenshot("first-start-list")
    open_step("LEARN THE CONTROLS", "WIRING WIZARD")
    taught = ("p1.up", "p1.down", "p1.left", "p1.right", _FIRE, "service")
    answers = {control: partial(cabinet.tap, control) for control in taught}
    pages.answer_the_wizard(cabinet, answers | {"reset": partial(cabinet.tap, _SPARE_PIN)})
    pages.wait_for(cabinet, _FIRST_START)

    pages.light(cabinet, "FIT THE PICTURE")
    player.press(cabinet, _FIRE)  # its page has no title, but this row
    turn("MARGIN", "p1.right")
    cabinet.screenshot("first-start-picture")
    pages.fire(cabinet, then=_FIRST_START)
    open_step("HEAR THE SOUND", "HEAR THE SOUND")
    turn("VOLUME", "p1.left")
    pages.fire(cabinet, then=_FIRST_START)
    open_step("SET UP THE GAME", "SET UP THE GAME")
    pages.fire(cabinet, then=_FIRST_START)

    open_step("SET A PRICE", "CURRENCY")
    pages.choose(cabinet, "USD", then="A COIN IS WORTH")
    pages.fire(cabinet, then="A GAME COSTS")
    pages.fire(cabinet, then="SET A PRICE")
    cabinet.screenshot("first-start-charging")
    turn("HANDS IN A MATCH", "p1.right")  # the power cuts take more hands than a match has
    pages.choose(cabinet, "START CHARGING", then="")
    player.see_game(cabinet, "title")
    wanted = {f"reset = {_SPARE_PIN}", "margin = 1", "volume = 65", "free_play = false"}
    wanted |= {'currency = "USD"', "unit_value = 25", "hands = 0"}
    missing = wanted - set(cabinet.shell("cabinet config").splitlines())
    expect(not missing, f"these were not kept: {missing}")
    return "it learned a stick and a new pin, and took a margin, a volume and a price"


def coin_and_round(cabinet: Cabinet) -> str:
    return playing.play_a_first_round(cabinet)


def languages(cabinet: Cabinet) -> str:
    found = cabinet.shell("find /opt/cabinet/venv -path '*/cabinet/*.mo' -printf '%f\\n'").split()
    wanted = sorted(path.name for path in CATALOGUES.glob("*.mo"))
    expect(sorted(found) == wanted, f"the card has the catalogues {found}")
    cabinet.shell("""printf '[game]\\nlanguage = "de"' >/run/de.toml""")
    cabinet.shell("""cabinet config --config /run/de.toml | grep -x 'language = "de"'""")
    return f"the card has {', '.join(wanted)}, and the settings can choose one"


def closed_up(cabinet: Cabinet) -> str:
    state = cabinet.try_shell("systemctl is-system-running --wait; systemctl --failed")[1]
    expect(state.startswith("running"), f"the system is {state}")
    for place in ("/", "/boot/firmware"):
        expect(cabinet.try_shell(f"touch {place}/trace")[0], f"{place} can be written")
    expect(cabinet.try_shell("mount -o remount,rw /")[0], "the root can be made writable")
    cabinet.shell("journalctl -b -u 'systemd-fsck@*' | grep 'books: [0-9]*/[0-9]* files (.*contig'")

    hashes = cabinet.shell("cut -d: -f2 /etc/shadow").split("\n")
    expect(all(each and not each.strip("!*") for each in hashes), f"/etc/shadow has {hashes}")
    ways_in = "grep -lE 'getty|login$|sshd' /proc/[0-9]*/comm; command -v sshd"
    ways_in += "; find /etc/ssh /root/.ssh /home -type f ! -name '*.conf'"
    found = cabinet.try_shell(f"({ways_in}) 2>/dev/null")[1]
    expect(not found, f"there is a way in: {found}")
    keys = cabinet.try_shell("grep -rl 'PRIVATE KEY' /etc /root /var /boot/firmware/*.*t")[1]
    expect(not keys, f"there are keys: {keys}")
    sockets = cabinet.shell("tail -qn +2 /proc/net/tcp* /proc/net/udp*")
    expect(not sockets, f"there are network sockets: {sockets}")

    cabinet.shell("runuser -u cabinet cabinet doctor")
    score = cabinet.expect_sandbox()
    return f"read-only, the books checked, no failed unit, password, login, key or socket. {score}"


def power_cuts(cabinet: Cabinet) -> str:
    card, warm_start = card_in(cabinet), WarmStart(cabinet)
    _go_to_the_table(cabinet)
    identity = _identity(cabinet)

    def power_on(cuts: int) -> None:
        (warm_start if cuts % _COLD_START_EVERY else cabinet.power_on)()

    seen = cut_again_and_again(cabinet, CUTS, power_on)
    expect(_identity(cabinet) == identity, "the cabinet has taken another identity")
    cabinet.shell("sync")
    now = card.digests()
    changed = [name for name in now if now[name] != card.digests_as_flashed[name]]
    expect(changed == ["books"], f"since it was flashed, these have changed: {changed}")
    return f"{seen}; the partition table, boot and root are byte for byte as flashed"


def power_button(cabinet: Cabinet) -> str:
    """Presses the board's power button, which is a key on a GPIO line as the header's is."""
    _go_to_the_table(cabinet)
    card = card_in(cabinet)
    cabinet.qemu.monitor("system_powerdown")
    eventually(lambda: not cabinet.qemu.is_running, "the power to go off", 120)
    cabinet.cut_power()
    books = run("dumpe2fs", "-h", card.file_system("books"))
    expect("needs_recovery" not in books, "the books' partition was left mounted")
    return "it shuts down, and leaves the books' partition clean"


def new_battery_clock(cabinet: Cabinet) -> str:
    """Starts with the board's own clock at the date that a new DS3231 wakes with."""
    cabinet.cut_power()
    cabinet.power_on(options=["-rtc", "base=2000-01-01"])
    _go_to_the_table(cabinet)
    ask = "from cabinet.store.clock.system_clock import SystemClock; print(SystemClock().keeper())"
    keeper = cabinet.shell(f"{_PYTHON} -c '{ask}'")
    expect(keeper == BATTERY, f"the game does not trust it: {cabinet.shell('hwclock; date')}")
    return "a clock that says 2000 is set going, and the game takes it for a battery"


def upgrade_by_card(cabinet: Cabinet) -> str:
    _go_to_the_table(cabinet)
    credits = player.pay(cabinet)["credits"]
    before, old_name = cabinet.audit(), _identity(cabinet)
    drive = usb_drives.blank(cabinet, "backup", "vfat")
    usb_drives.go_to(cabinet, "BACK UP")
    with usb_drives.plugged_in(cabinet, drive):
        usb_drives.export(cabinet, "backed-up")

    cabinet.cut_power()
    cabinet.card.flash()
    cabinet.power_on()
    cabinet.wait_for("ready")
    expect(cabinet.audit()["coin_units"] == 0, "the fresh card has books")
    expect(_identity(cabinet) != old_name, "two fresh cards have the same identity")
    with usb_drives.plugged_in(cabinet, drive):
        pages.wait_for(cabinet, _FIRST_START)
        pages.light(cabinet, usb_drives.RESTORE, by="p1.up")
        usb_drives.restore(cabinet)
    after = cabinet.audit()
    for column in ("coin_units", "credits", "rounds"):
        expect(after[column] == before[column], f"the books were {before}, and are {after}")
    expect(_identity(cabinet) == old_name, "the cabinet's identity did not come back")
    expect(player.pay(cabinet)["credits"] == credits + 1, "the price did not come back")
    return f"a fresh card took over {after['coin_units']} units and {after['rounds']} rounds"


def books_will_not_mount(cabinet: Cabinet) -> str:
    card = card_in(cabinet)
    place = card.place_of("books")

    def beyond_repair() -> None:
        run("debugfs", "-w", "-R", "clri <2>", card.file_system("books"))

    def blank() -> None:
        run("fallocate", "-p", "-o", str(place.start), "-l", str(len(place)), card.disk)

    cabinet.cut_power()
    card.flash()
    for damage in (beyond_repair, blank):
        cabinet.cut_power()
        damage()
        cabinet.power_on()
        cabinet.wait_for("ready")
        notice = cabinet.notice("partition")
        player.see_game(cabinet, f"books-{damage.__name__}")
        expect(cabinet.try_shell(f"mountpoint {_STATE}")[0], "the partition was mounted")
        cabinet.tap("coin")
        throughout(
            10,
            lambda: all(event["event"] != "coin" for event in cabinet.events()),
            "a coin was taken",
        )
        expect(cabinet.unit("NRestarts") == "0", "the game keeps stopping")
    return f"damaged or blank, it takes no coin and shows: {notice}"
