"""Time two card images from the kernel's start to the title, side by side."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from tests.tools.virtual import player
from tests.tools.virtual.cabinet import Cabinet, eventually
from tests.tools.virtual.image_card import ImageCard
from tests.tools.virtual.places import BUILD

_BOOTS = 3


def compare(ours: Path, other: Path) -> None:
    cards = [ImageCard(BUILD / f"timed-{n}", image) for n, image in enumerate((ours, other))]
    for card in cards:
        card.flash()
        card.write("cabinet.toml", player.COIN_OP)  # and so it has no first start
    cabinets, shares = list(map(Cabinet, cards)), []
    for boot in range(1, _BOOTS + 1):
        try:
            for cabinet in cabinets:
                # Paused, and without the rig's agent, whose start would be counted.
                cabinet.power_on("systemd.mask=agent.service", options=["-S"], waits=False)
            with ThreadPoolExecutor() as pool:
                this, that = pool.map(_seconds_to_title, cabinets)
        finally:
            for cabinet in cabinets:
                cabinet.cut_power()
        shares.append(this / that)
        print(f"boot {boot}: {this:.1f} s against {that:.1f} s, or {shares[-1]:.2f}", flush=True)
    print(f"This image takes {median(shares):.2f} of the other's time, as the median of {_BOOTS}.")


def _seconds_to_title(cabinet: Cabinet) -> float:
    began = time.monotonic()
    cabinet.qemu.monitor("cont")
    eventually(cabinet.events, "the game", 1800, every=0.1)
    cabinet.wait_for("ready")
    eventually(lambda: player.is_green(cabinet), "the title", every=0.1)
    seconds = time.monotonic() - began
    cabinet.screenshot("title")
    return seconds
