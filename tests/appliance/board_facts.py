"""What each board's tree and the boot files must say, whether they are samples or the image's."""

from collections.abc import Iterator
from typing import NamedTuple

from tests.appliance.device_tree import Tree


class Board(NamedTuple):
    slot: str  # the controller of the card's
    is_2711: bool
    has_jack: bool


_SDHOST, _EMMC2 = "/soc/mmc@7e202000", "/emmc2bus/mmc@7e340000"
BOARDS = {
    "bcm2837-rpi-zero-2-w.dtb": Board(_SDHOST, is_2711=False, has_jack=False),
    "bcm2837-rpi-3-a-plus.dtb": Board(_SDHOST, is_2711=False, has_jack=True),
    "bcm2837-rpi-3-b.dtb": Board(_SDHOST, is_2711=False, has_jack=True),
    "bcm2837-rpi-3-b-plus.dtb": Board(_SDHOST, is_2711=False, has_jack=True),
    "bcm2711-rpi-4-b.dtb": Board(_EMMC2, is_2711=True, has_jack=True),
    "bcm2711-rpi-400.dtb": Board(_EMMC2, is_2711=True, has_jack=False),
}
_CONFIG = (
    *("disable_overscan=1", "disable_fw_kms_setup=1", "max_framebuffers=2", "disable_splash=1"),
    *("initial_turbo=60", "arm_boost=1", "arm_64bit=1", "enable_uart=0"),
)


def missing_from_config(text: str) -> set[str]:
    """Returns the lines that config.txt should give every board, and does not."""
    return set(_CONFIG) - set(text.partition("\n[")[0].splitlines())


def faults_in_tree(tree: Tree, board: Board) -> Iterator[str]:
    label = tree.labelled
    usb, line_to_firmware = label("usb"), label("vchiq")
    jack_pins = sorted(tree.pins_of(line_to_firmware)) if tree.is_on(line_to_firmware) else "off"
    facts = {
        "video memory in MiB": (
            [size >> 20 for size in tree.cells(label("cma"), "size")],
            [256 if board.is_2711 else 128],
        ),
        "composite output": (tree.named("vec"), []),
        "chip's own USB": (
            tree.text(usb, "dr_mode") if tree.is_on(usb) else "off",
            "off" if board.is_2711 else "host",
        ),
        "jack": (jack_pins, [40, 41] if board.has_jack else "off"),
        "kernel's PWM": (tree.named("pwm"), []),
        "shutdown temperature": (
            tree.cells(f"{label('cpu_thermal')}/trips/cpu-crit", "temperature"),
            [110_000],
        ),
        "list of card controllers": (tree.named("mmc"), [board.slot]),
        "mmc0": (tree.text("/aliases", "mmc0"), board.slot),
    }
    for name, (found, wanted) in facts.items():
        if found != wanted:
            yield f"the {name} is {found}, and not {wanted}"
