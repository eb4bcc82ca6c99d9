"""What can be read from the card image without booting it."""

import hashlib

from image_builder.host import run

from cabinet.settings.harness.connectors import POWER_BUTTON_PIN
from tests.appliance.board_facts import BOARDS, faults_in_tree, missing_from_config
from tests.appliance.device_tree import Tree
from tests.tools.virtual.cabinet import Cabinet, expect
from tests.tools.virtual.checks.flashed import card_in
from tests.tools.virtual.image_card import ImageCard

_LARGEST_DOWNLOAD = 225e6
_SMALLEST_2_GB_CARD = 1.9e9
_KERNEL_WORDS = {
    *("quiet", "logo.nologo", "vt.global_cursor_default=0", "systemd.show_status=false"),
    *("cpufreq.default_governor=performance", "usbcore.autosuspend=-1", "panic=10"),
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


def boot_files(cabinet: Cabinet) -> str:
    card = card_in(cabinet)
    missing = missing_from_config(card.read("config.txt"))
    expect(not missing, f"config.txt lacks {missing}")
    (line,) = card.read("cmdline.txt").splitlines()
    missing = _KERNEL_WORDS - set(line.split())
    expect(not missing, f"cmdline.txt lacks {missing}")
    # It would win over the trees' size for video memory.
    expect("cma=" not in line, f"cmdline.txt is {line}")
    return f"config.txt asks for no border and full speed, and cmdline.txt is: {line}"


def device_trees(cabinet: Cabinet) -> str:
    card = card_in(cabinet)
    file, clock = card.folder / "board.dtb", card.folder / "clock.dtbo"
    card.fetch("overlays/battery-clock.dtbo", clock)
    wanted = {POWER_BUTTON_PIN: {"power-button"}}
    for board, facts in BOARDS.items():
        card.fetch(board, file)
        tree = Tree(file)
        expect(tree.takers() == wanted, f"{board} gives pins to {tree.takers()}")
        expect(tree.power_keys() == [(POWER_BUTTON_PIN, True)], f"{board} has no power button")
        faults = list(faults_in_tree(tree, facts))
        expect(not faults, f"in {board}, {'; '.join(faults)}")
        run("fdtoverlay", "--input", file, "--output", file, clock)
        takers = Tree(file).takers()
        with_clock = wanted | {0: {"battery-clock"}, 1: {"battery-clock"}}
        expect(takers == with_clock, f"with the clock, {board} gives pins to {takers}")
    return f"each of {len(BOARDS)} trees is set up, and gives only the power button a pin"
