"""`systemd/install`: install the cabinet, or bring an installed one up to this checkout."""

from collections.abc import Sequence
from dataclasses import replace

from cabinet.commands.load_settings import load
from cabinet.errors import CabinetError
from cabinet.settings.harness.connectors import uart_fault
from cabinet.settings.settings import Settings
from installer import CHECKOUT, account, config_txt, program, state_partition
from installer.boot_files import BOOT_FILES, CONFIG
from installer.command import carry_out, parser_for
from installer.needs import Needs
from installer.places import BOOT, COPIES, LINKS, SETTINGS, STATE, UNIT, UNIT_NAME
from installer.system import System


def main(argv: Sequence[str], system: System | None = None) -> int:
    parser = parser_for("install", "Install or upgrade the cabinet. Settings and books are kept.")
    parser.add_argument(
        "--state-partition",
        metavar="DEVICE",
        help="move the books to this spare ext4 partition, ready for a read-only root",
    )
    args = parser.parse_args(argv)
    target = system or System()
    target.dry_run = args.dry_run
    return carry_out(parser.prog, target, lambda: _install(target, args.state_partition))


def _install(system: System, partition: str | None) -> str:
    # Bad input is refused here, before the first change.
    has_settings = system.path(SETTINGS).exists()
    layers = load(system.path(SETTINGS) if has_settings else None, system.path(STATE))
    settings = layers.settings()
    needs = replace(
        Needs.of(settings),
        model=system.read("/proc/device-tree/model") or "",
        include=lambda name: system.read(f"{BOOT}/{name}"),
    )
    for file in BOOT_FILES:
        file.edited(system, needs)
    _check_uart(system, settings, needs)
    mount_unit = state_partition.check(system, partition) if partition else None

    reboot = not system.path(UNIT).exists()
    program.install(system)
    account.install(system)
    if not has_settings:
        system.write(SETTINGS, _shipped("cabinet.toml"))
    for name, source in COPIES.items():
        reboot |= system.write(name, _shipped(source)) and name != UNIT
    for name, target in LINKS.items():
        system.link(name, target)
    for file in BOOT_FILES:
        reboot |= file.install(system, needs)
    if system.changes:
        system.run("systemctl", "daemon-reload")
        # Not `restart`: starting the game would end a login on tty1, and this command with it.
        system.run("systemctl", "try-restart", "--no-block", UNIT_NAME)
    if partition and mount_unit:
        state_partition.install(system, partition, mount_unit)
    if system.changes:
        system.run("sync")

    for warning in config_txt.warnings(CONFIG.unedited(system), needs):
        print(f"Warning: {warning}.")
    return "Installed. Run `sudo reboot` to finish." if reboot else "The cabinet is up to date."


def _check_uart(system: System, settings: Settings, needs: Needs) -> None:
    fault = uart_fault(
        settings.serial_ports(),
        settings.coins.acceptor,
        needs.model,
        needs.pins | needs.grounded,
        uarts_swapped=config_txt.swaps_uarts(CONFIG.unedited(system)),
    )
    if fault:
        raise CabinetError(f"{SETTINGS}: {fault}")


def _shipped(name: str) -> str:
    return (CHECKOUT / "systemd" / name).read_text(encoding="utf-8")
