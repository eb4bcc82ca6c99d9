"""Attract mode's list of the best runs."""

from cabinet.blackjack.table.scores.listings import Listing
from cabinet.blackjack.views import price_words, rule_words, wording
from cabinet.blackjack.views.keys import Keys
from cabinet.blackjack.views.modern.art.palette import NAVY, SKY
from cabinet.blackjack.views.modern.front_screens.common import (
    draw_prompt,
    heading_view,
    prompt_top,
    spread,
)
from cabinet.graphics.scene import RIGHT, Scene
from cabinet.graphics.sprites import GOLD, WHITE
from cabinet.machine.game import Signs

_STRIPE = (28, 40, 112)


def draw_best_runs(
    scene: Scene, listing: Listing, waiting: str, signs: Signs, keys: Keys | None
) -> None:
    scene.background = NAVY
    title = wording.listing_title(scene.tr, listing)
    scene.show(heading_view, title, price_words.credit_line(scene.tr, signs.offer))
    scene.show(_best_runs_view, listing)
    draw_prompt(scene, signs, keys, prompt_top(scene), waiting=waiting)


def _best_runs_view(scene: Scene, listing: Listing) -> None:
    left, runs, pitch = scene.middle - 132, listing.runs, spread(scene, 18)
    top, tr = spread(scene, 49), scene.tr
    scene.centred(rule_words.contest_name(tr, listing.contest), spread(scene, 24), SKY)
    if not runs:
        scene.centred(tr("NONE YET"), spread(scene, 76), WHITE, 2)
        scene.centred(tr("BUILD A TALL STACK AND SIGN YOUR NAME HERE"), spread(scene, 102), SKY)
    else:
        scene.text(tr.term("label", "CHIPS"), left + 140, top - 11, SKY, RIGHT)
    if any(rounds_to_bank for *_, rounds_to_bank in runs):
        scene.text(tr("BROKE THE BANK IN"), left + 264, top - 11, SKY, RIGHT)
    for row, (initials, chips, rounds_to_bank) in enumerate(runs):
        y, colour = (
            top + row * pitch + (pitch - 18) // 2,
            GOLD if rounds_to_bank or not row else WHITE,
        )
        if row % 2 == 0:
            scene.box(left - 4, top + row * pitch - 2, 272, pitch, _STRIPE)
        scene.text(f"{row + 1} {initials}", left, y, colour, scale=2)
        scene.text(str(chips), left + 140, y, colour, RIGHT, 2)
        if rounds_to_bank is not None:
            scene.text(wording.rounds(tr, rounds_to_bank), left + 264, y + 4, colour, RIGHT)
