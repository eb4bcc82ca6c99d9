"""Attract mode's list of the best runs, for the game that is on offer."""

from cabinet.blackjack.table.best_runs import Contest
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.art.palette import NAVY, SKY
from cabinet.blackjack.views.front_screens.common import PROMPT_Y, draw_prompt, heading_view
from cabinet.blackjack.views.wording import Keys
from cabinet.graphics.scene import RIGHT, Scene
from cabinet.graphics.sprites import GOLD, WHITE
from cabinet.machine.game import Signs

_STRIPE = (28, 40, 112)


def draw_best_runs(scene: Scene, table: Table, signs: Signs, keys: Keys | None) -> None:
    scene.background = NAVY
    contest = table.contest
    rows = tuple(
        (run.initials, run.chips, run.rounds if run.broke_the_bank else None)
        for run in table.seats.rankings[contest]
    )
    scene.show(heading_view, "BEST RUNS", wording.credit_line(signs.offer))
    scene.show(_best_runs_view, contest, rows)
    draw_prompt(scene, signs, keys, PROMPT_Y, waiting=wording.waiting_line(table.waiting.seats))


def _best_runs_view(
    scene: Scene, contest: Contest, runs: tuple[tuple[str, int, int | None], ...]
) -> None:
    left = scene.middle - 132
    scene.centred(wording.contest_name(contest), 24, SKY)
    if not runs:
        scene.centred("NONE YET", 76, WHITE, 2)
        scene.centred("BUILD A TALL STACK AND SIGN YOUR NAME HERE", 102, SKY)
    else:
        scene.text("CHIPS", left + 140, 38, SKY, RIGHT)
    if any(rounds_to_bank for *_, rounds_to_bank in runs):
        scene.text("BROKE THE BANK IN", left + 264, 38, SKY, RIGHT)
    for row, (initials, chips, rounds_to_bank) in enumerate(runs):
        y, colour = 49 + row * 18, GOLD if rounds_to_bank or not row else WHITE
        if row % 2 == 0:
            scene.box(left - 4, y - 2, 272, 18, _STRIPE)
        scene.text(f"{row + 1} {initials}", left, y, colour, scale=2)
        scene.text(str(chips), left + 140, y, colour, RIGHT, 2)
        if rounds_to_bank is not None:
            scene.text(wording.plural(rounds_to_bank, "ROUND"), left + 264, y + 4, colour, RIGHT)
