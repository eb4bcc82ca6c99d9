"""Draws whichever page attract mode is on."""

from cabinet.blackjack.attract import Attract, AttractPage
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.front_screens.best_runs_view import draw_best_runs
from cabinet.blackjack.views.front_screens.common import waiting_view
from cabinet.blackjack.views.front_screens.rules_view import draw_rules
from cabinet.blackjack.views.front_screens.title_view import draw_title
from cabinet.blackjack.views.table_view import draw_table
from cabinet.blackjack.views.wording import Keys
from cabinet.graphics.scene import FOOTER_Y, Scene
from cabinet.machine.game import Signs

_DRIFT = (0, 1, 2, 3, 2, 1, 0, -1, -2, -3, -2, -1)


def draw_attract(
    scene: Scene, attract: Attract, table: Table, signs: Signs, keys: Keys | None
) -> None:
    waiting = wording.waiting_line(table.waiting.seats)
    if demo := attract.demo:
        invitation = wording.needs_coin(signs.offer) or "PRESS FIRE"
        credits = wording.credit_line(signs.offer)
        corner = f"DEMO - {invitation}" if int(signs.now) % 4 < 2 else f"DEMO - {credits}"
        draw_table(scene, demo.table, signs, corner, demo.machine.cashier.offer, None)
        if waiting:
            scene.show(waiting_view, waiting, FOOTER_Y)
        return
    # The pages wander, and each has its own background, so that nothing burns in.
    scene.left += _DRIFT[int(signs.now) // 2 % len(_DRIFT)]
    scene.top += _DRIFT[int(signs.now) // 7 % len(_DRIFT)]
    if attract.page is AttractPage.TITLE:
        draw_title(scene, table.seats.hands, waiting, signs, keys)
    elif attract.page is AttractPage.RULES:
        draw_rules(scene, table, None, signs, keys)
    else:
        draw_best_runs(scene, table, signs, keys)
