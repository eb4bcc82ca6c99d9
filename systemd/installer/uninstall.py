"""`systemd/uninstall`: undo the installer."""

from collections.abc import Sequence

from installer import CHECKOUT, account, state_partition
from installer.boot_files import BOOT_FILES
from installer.command import carry_out, parser_for
from installer.places import (
    BUS_SOCKET,
    COPIES,
    DIAGNOSIS_UNITS,
    HOME,
    LINKS,
    SETTINGS,
    STATE,
    UNIT,
    UNIT_NAME,
)
from installer.system import System


def main(argv: Sequence[str], system: System | None = None) -> int:
    parser = parser_for("uninstall", "Undo the installer. The books and edited settings are kept.")
    parser.add_argument(
        "--delete-books",
        action="store_true",
        help="also delete the books, the scores and the saved game, for good",
    )
    args = parser.parse_args(argv)
    target = system or System()
    target.dry_run = args.dry_run
    return carry_out(parser.prog, target, lambda: _uninstall(target, args.delete_books))


def _uninstall(system: System, delete_books: bool) -> str:
    # A damaged boot file is refused here, before the first change.
    for file in BOOT_FILES:
        file.unedited(system)

    if system.path(UNIT).exists():
        system.run("systemctl", "stop", UNIT_NAME, "cabinet-stick@*.service")
    for name in (BUS_SOCKET, *DIAGNOSIS_UNITS):
        if system.path(f"/etc/systemd/system/{name}").exists():
            system.run("systemctl", "stop", name)
    for name, target in LINKS.items():
        if system.links_to(name, target):
            system.remove(name)
    for name in COPIES:
        system.remove(name)
    for file in BOOT_FILES:
        file.uninstall(system)
    if system.read(SETTINGS) == (CHECKOUT / "systemd/cabinet.toml").read_text(encoding="utf-8"):
        system.remove(SETTINGS)
    account.uninstall(system)
    system.remove(HOME)

    books = "on their partition" if state_partition.is_used(system) else f"in {STATE}"
    if delete_books:
        state_partition.delete_books(system)
    else:
        state_partition.uninstall(system)
    if system.changes:
        system.run("systemctl", "daemon-reload")
        system.run("sync")
    fate = "are deleted" if delete_books else f"are kept {books}"
    return f"Uninstalled. The books {fate}. Run `sudo reboot` to finish."
