import pytest
from installer.cmdline_txt import edit, undo
from installer.needs import Needs

from cabinet.errors import CabinetError
from tests.appliance import BOOT_SAMPLES

STOCK = (BOOT_SAMPLES / "cmdline.txt").read_text().strip()
SHAPES = {
    "stock": f"{STOCK}\n",
    "no line end": STOCK,
    "crlf": f"{STOCK}\r\n",
    "notepad": f"\ufeff{STOCK}  \r\n\r\n",
    "already quiet": f"quiet {STOCK} splash\n",
    "other values": f"{STOCK} consoleblank=600  loglevel=7 cpufreq.default_governor=powersave\n",
    "quoted": f'{STOCK} dyndbg="file  a.c quiet +p"\n',
}
every_shape = pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES.keys())
NO_UART = Needs(frozenset({4}))
ON_UART_PINS = Needs(frozenset({15}))
USES_UART = Needs(frozenset(), uart=True)


@every_shape
def test_the_boot_is_quiet_and_the_line_stays_one_line(text: str) -> None:
    first, *rest = edit(text, NO_UART).splitlines()
    words = first.removeprefix("\ufeff").split()
    assert not any(rest)
    assert set(STOCK.split()) | {"quiet", "logo.nologo", "systemd.show_status=false"} <= set(words)
    assert [word for word in words if word.startswith("consoleblank")] == ["consoleblank=0"]


@every_shape
def test_the_processor_stays_at_speed_through_the_boot(text: str) -> None:
    governors = [word for word in edit(text, NO_UART).split() if word.startswith("cpufreq.")]
    assert governors == ["cpufreq.default_governor=performance"]


@every_shape
@pytest.mark.parametrize("needs", [NO_UART, USES_UART])
def test_undoing_gives_back_the_same_text(text: str, needs: Needs) -> None:
    assert undo(edit(text, needs), backup=text) == text


def test_marks_line_ends_and_quotes_are_kept() -> None:
    edited = edit(SHAPES["notepad"], USES_UART)
    assert edited.startswith("\ufeffconsole=tty1 ") and edited.endswith("=performance\r\n\r\n")
    assert ' dyndbg="file  a.c quiet +p" quiet ' in edit(SHAPES["quoted"], NO_UART)


@pytest.mark.parametrize("needs", [ON_UART_PINS, USES_UART])
def test_the_serial_console_gives_way(needs: Needs) -> None:
    consoles = [word for word in edit(STOCK, needs).split() if word.startswith("console=")]
    assert consoles == ["console=tty1"]


def test_undoing_keeps_later_changes() -> None:
    later = edit(STOCK, USES_UART).replace("5c3a91de", "77777777") + " video=HDMI-A-1:1280x720"
    assert undo(later, STOCK) == STOCK.replace("5c3a91de", "77777777") + " video=HDMI-A-1:1280x720"


def test_an_empty_file_is_refused() -> None:
    with pytest.raises(CabinetError, match="empty"):
        edit("\r\n", NO_UART)
