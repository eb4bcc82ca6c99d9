"""What can be read from the card image without booting it."""

import hashlib

from image_builder.host import run

from cabinet.settings.harness.connectors import POWER_BUTTON_PIN
from tests.appliance.device_tree import Tree
from tests.tools.virtual.cabinet import Cabinet, expect
from tests.tools.virtual.checks.flashed import card_in
from tests.tools.virtual.image_card import ImageCard

_LARGEST_DOWNLOAD = 400e6
_SMALLEST_2_GB_CARD = 1.9e9
_SLOT_OF_BOARD = {
    "bcm2837-rpi-zero-2-w": "/soc/mmc@7e202000",
    "bcm2837-rpi-3-a-plus": "/soc/mmc@7e202000",
    "bcm2837-rpi-3-b": "/soc/mmc@7e202000",
    "bcm2837-rpi-3-b-plus": "/soc/mmc@7e202000",
    "bcm2711-rpi-4-b": "/emmc2bus/mmc@7e340000",
    "bcm2711-rpi-400": "/emmc2bus/mmc@7e340000",
}


def as_it_comes(cabinet: Cabinet) -> str:
    card = ImageCard(cabinet.card.folder / "unused", card_in(cabinet).image)
    card.flash()
    size, end = card.image.stat().st_size, card.place_of("books").stop
    expect(size < _LARGEST_DOWNLOAD and end < _SMALLEST_2_GB_CARD, f"{size} bytes hold {end}")
    stated = card.image.with_name(f"{card.image.name}.sha256").read_text().split()
    found = [hashlib.sha256(card.image.read_bytes()).hexdigest(), card.image.name]
    expect(stated == found, f"the checksum is {found}, and not {stated}")
    expect("[coins]" in card.read("cabinet.toml"), "there are no settings")
    expect("cabinet.toml" in card.read("README.txt"), "there is no read-me")
    listing = run("debugfs", "-R", "ls -p", card.file_system("books"))
    names = {row.split("/")[5] for row in listing.split()}
    expect(names == {".", "..", "lost+found"}, f"the books' partition has {names}")
    expect(
        not run("debugfs", "-R", "cat /etc/machine-id", card.file_system("root")), "it has an id"
    )
    card.disk.unlink()
    return f"{size / 1e6:.0f} MB, for a card of {end / 1e6:.0f} MB, with no books or identity"


def device_trees(cabinet: Cabinet) -> str:
    card = card_in(cabinet)
    file, clock = card.folder / "board.dtb", card.folder / "clock.dtbo"
    card.fetch("overlays/battery-clock.dtbo", clock)
    wanted = {POWER_BUTTON_PIN: {"power-button"}}
    for board, slot in _SLOT_OF_BOARD.items():
        card.fetch(f"{board}.dtb", file)
        tree = Tree(file)
        expect(tree.takers() == wanted, f"{board} gives pins to {tree.takers()}")
        expect(tree.power_keys() == [(POWER_BUTTON_PIN, True)], f"{board} has no power button")
        expect(tree.text("/aliases", "mmc0") == slot and tree.is_on(slot), f"{board}'s mmc0")
        run("fdtoverlay", "--input", file, "--output", file, clock)
        takers = Tree(file).takers()
        with_clock = wanted | {0: {"battery-clock"}, 1: {"battery-clock"}}
        expect(takers == with_clock, f"with the clock, {board} gives pins to {takers}")
    return f"in each of {len(_SLOT_OF_BOARD)} trees, only the power button has a pin of the header"
