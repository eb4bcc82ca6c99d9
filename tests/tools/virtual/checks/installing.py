"""The real installer and uninstaller, with the guest's own apt, pip and systemd."""

from tests.tools.virtual import player
from tests.tools.virtual.cabinet import SETTINGS, Cabinet, expect

INSTALL = "/checkout/systemd/install"
# Apart from apt's packages, these are all the places that the installer touches.
_PLACES = "/boot/firmware /etc/systemd /etc/udev /etc/passwd /etc/group /usr/local/bin /opt"


def _listing(cabinet: Cabinet, *, times: bool = False) -> set[str]:
    stamp = " %T@" if times else ""
    command = f"find {_PLACES} ! -type d -printf '%p %m %l{stamp}\\n'"
    command += f"; find {_PLACES} -type f -exec md5sum {{}} +"
    return set(cabinet.shell(command).splitlines())


def _expect_same(before: set[str], after: set[str], action: str) -> None:
    expect(before == after, f"{action} left differences: {sorted(before ^ after)[:10]}")


def install_twice(cabinet: Cabinet) -> str:
    """Installs on a fresh card, and then again. It must be the first check."""
    cabinet.power_on()
    fresh = _listing(cabinet)
    (cabinet.card.folder / "fresh-listing").write_text("\n".join(fresh))
    cabinet.shell(f"{INSTALL} --dry-run")
    _expect_same(fresh, _listing(cabinet), "the dry run")
    cabinet.install()
    installed = _listing(cabinet, times=True)
    said = cabinet.shell(INSTALL)
    expect(said == "Nothing to change.", f"the second run said: {said}")
    _expect_same(installed, _listing(cabinet, times=True), "the second run")
    find = "import importlib.util as u; print(u.find_spec('pygame').origin)"
    pygame = cabinet.shell(f'/opt/cabinet/venv/bin/python -c "{find}"')
    expect(pygame.startswith("/usr/lib/python3/"), f"pygame is {pygame}")
    player.write_settings(cabinet, player.COIN_OP)
    cabinet.reboot()
    return "the dry run and the second run changed nothing; pygame is the system's"


def upgrade(cabinet: Cabinet) -> str:
    player.start_afresh(cabinet)
    player.pay(cabinet)
    cabinet.shell("cp -r /checkout /tmp/newer && touch /tmp/newer/cabinet/_novelty.py")
    cabinet.shell("/tmp/newer/systemd/install")
    cabinet.wait_for("ready")
    cabinet.shell("/opt/cabinet/venv/bin/python -c 'import cabinet._novelty'")
    expect(cabinet.shell(f"cat {SETTINGS}") == player.COIN_OP.strip(), "the settings changed")
    expect(player.pay(cabinet)["credits"] == 2, "the credit was lost")
    return "the game restarted on the new code with its settings and its credit"


def uninstall(cabinet: Cabinet) -> str:
    """Uninstalls, and compares with the fresh card. It must be the last check."""
    player.start_afresh(cabinet)
    player.pay(cabinet)
    on_partition = cabinet.try_shell("mountpoint /var/lib/cabinet")[0] == 0
    cabinet.shell(f"cp /checkout/systemd/cabinet.toml {SETTINGS}")
    cabinet.shell("/checkout/systemd/uninstall && rm -r /etc/systemd/system/cabinet.service.d")
    fresh = set((cabinet.card.folder / "fresh-listing").read_text().splitlines())
    _expect_same(fresh, _listing(cabinet), "uninstalling")
    if on_partition:
        cabinet.shell("mount /dev/vdd /var/lib/cabinet")
    books = cabinet.shell("cd /checkout && python3 -m cabinet audit --json")
    expect('"coin_units": 1' in books, f"the books were not kept: {books}")
    cabinet.reboot()
    cabinet.shell("systemctl is-system-running --wait && systemctl is-active getty@tty1")
    return f"{len(fresh)} listed facts about files are as before; the books stay; tty1 has a login"
