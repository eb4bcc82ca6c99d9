"""Edit the firmware's config.txt: one block at the end, and clashing lines commented out."""

import re

from cabinet.errors import CabinetError
from cabinet.pin_usage.account import POWER_BUTTON, PinUsage
from cabinet.pin_usage.boot_config import account_of, bare
from cabinet.settings.harness.connectors import POWER_BUTTON_PIN
from installer.needs import Needs

_BEGIN = "# BEGIN cabinet (systemd/install rewrites this block)"
_END = "# END cabinet"
_DISABLED = "#cabinet needs these pins# "
_BOM = "\ufeff"
_BLOCK = re.compile(rf"(?ms)^{re.escape(_BEGIN)}.*?^{_END}[ \t]*(?:\r?\n|\Z)")
_ON = r"(=(on|true|yes|y|1))?"

# Bus -> the parameter that turns it off, and the lines that do nothing but turn it on.
_BUSES = {
    "I2C": ("i2c_arm", rf"dtparam=i2c(_arm|1)?{_ON}|dtoverlay=i2c1(-pi5)?([,:].*)?"),
    "SPI": ("spi", rf"dtparam=spi{_ON}|dtoverlay=spi0-.*"),
    "I2S": ("i2s", rf"dtparam=i2s{_ON}"),
}
_UART_ON = rf"enable_uart=1|dtparam=uart0(_console)?{_ON}|dtoverlay=uart0(-pi5)?"


def edit(text: str, needs: Needs) -> str:
    """Returns an unedited config.txt with the cabinet's edits."""
    is_taken = POWER_BUTTON_PIN in needs.grounded or _account(text, needs).on_the_power_button
    has_button = is_taken or _has_overlay(text, "gpio-shutdown")
    return _with_block(text, needs, _wanted(text, needs) + ([] if has_button else [POWER_BUTTON]))


def _with_block(text: str, needs: Needs, wanted: list[str]) -> str:
    clashing = [on for bus, (_, on) in _BUSES.items() if needs.takes_pins_of(bus)]
    if needs.takes_pins_of("UART"):
        clashing.append(_UART_ON)
    bom = _BOM if text.startswith(_BOM) else ""
    lines = [
        _DISABLED + line if any(re.fullmatch(on, bare(line)) for on in clashing) else line
        for line in text.removeprefix(_BOM).splitlines(keepends=True)
    ]
    newline = _newline_of(text)
    if lines and not lines[-1].endswith("\n"):
        lines.append(newline)
    return bom + "".join(lines) + newline.join([_BEGIN, "[all]", *wanted, _END]) + newline


def _account(text: str, needs: Needs) -> PinUsage:
    """Returns who will have each pin once the buses are set."""
    return account_of(_with_block(text, needs, _wanted(text, needs)), needs.model, needs.include)


def undo(text: str, backup: str | None) -> str:
    """Returns the text without the edits, but with whatever else has been changed since."""
    bom = _BOM if text.startswith(_BOM) else ""
    body = text.removeprefix(_BOM)
    if block := _BLOCK.search(body):
        before, after = body[: block.start()], body[block.end() :]
        # Lines added below the block relied on its [all].
        if after.strip() and not bare(after.lstrip()).startswith("[") and _is_filtered(before):
            before += "[all]" + _newline_of(text)
        body = before + after
    if _BEGIN in body or _END in body:
        raise CabinetError(
            f'config.txt must have one "{_BEGIN}" line with one "{_END}" after it, or neither.'
            " Delete what is left of that block"
        )
    restored = bom + body.replace(_DISABLED, "")
    only_gained_a_newline = backup is not None and restored == backup + _newline_of(backup)
    return backup if backup and only_gained_a_newline else restored


def warnings(text: str, needs: Needs) -> list[str]:
    account = _account(text, needs)
    found = list(map(str, account.clashes(needs.fitted, needs.converter).values()))
    if account.doubt:
        found.append(f"{account.doubt}. Compare its manual with `cabinet wiring`")
    if holder := account.on_the_power_button:
        found.append(f"{holder} takes GPIO {POWER_BUTTON_PIN}, so no power button is set up")
    return found


def swaps_uarts(text: str) -> bool:
    """Returns whether the builder has already given the header Bluetooth's UART."""
    return _has_overlay(text, "disable-bt") or _has_overlay(text, "miniuart-bt")


def _wanted(text: str, needs: Needs) -> list[str]:
    # Later lines win, which also covers included files and lines with several parameters.
    lines = ["disable_splash=1", "dtparam=watchdog=on"]
    # Full speed from power-on, until the kernel takes over.
    lines.append("initial_turbo=60")
    # Without this, the kernel leaves a killed game's lockout and meter driven.
    lines.append("dtparam=strict_gpiod")
    lines += [
        f"dtparam={name}=off" for bus, (name, _) in _BUSES.items() if needs.takes_pins_of(bus)
    ]
    if needs.converter and not needs.takes_pins_of("SPI"):
        lines.append("dtparam=spi=on")
    if needs.uart:
        lines += ["enable_uart=1", "[pi5]", "dtparam=uart0=on", "[all]"]
    elif needs.takes_pins_of("UART"):
        lines.append("enable_uart=0")
    if needs.full_uart and not swaps_uarts(text):
        # On these boards Bluetooth has the full UART.
        for board in ("pi3", "pi4", "pi0w"):
            lines += [f"[{board}]", "dtoverlay=disable-bt"]
        lines.append("[all]")
    return lines


def _has_overlay(text: str, name: str) -> bool:
    """Returns whether every board loads this overlay."""
    lines = text.splitlines()
    return any(
        bare(line).startswith(f"dtoverlay={name}") and not _is_filtered("\n".join(lines[:number]))
        for number, line in enumerate(lines)
    )


def _is_filtered(text: str) -> bool:
    """Returns whether a line after `text` would apply to only some boards."""
    sections = [line for line in map(bare, text.splitlines()) if line.startswith("[")]
    return bool(sections) and sections[-1] != "[all]"


def _newline_of(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
