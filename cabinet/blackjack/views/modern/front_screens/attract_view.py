"""Draws whichever page attract mode is on."""

from cabinet.blackjack.attract import Attract, AttractPage
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import price_words, wording
from cabinet.blackjack.views.attract_motion import drift
from cabinet.blackjack.views.keys import Keys
from cabinet.blackjack.views.modern.columns import footer_top
from cabinet.blackjack.views.modern.front_screens.best_runs_view import draw_best_runs
from cabinet.blackjack.views.modern.front_screens.common import waiting_view
from cabinet.blackjack.views.modern.front_screens.rules_view import draw_rules
from cabinet.blackjack.views.modern.front_screens.title_view import draw_title
from cabinet.blackjack.views.modern.table_view import draw_table
from cabinet.graphics.scene import Scene
from cabinet.machine.game import Signs


def draw_attract(
    scene: Scene, attract: Attract, table: Table, signs: Signs, keys: Keys | None
) -> None:
    waiting = wording.waiting_line(scene.tr, table.waiting.seats)
    scene.use_whole_height()
    if demo := attract.demo:
        corner = price_words.demo_corner(scene.tr, signs.offer, signs.now)
        draw_table(
            scene, demo.table, signs._replace(offer=demo.machine.cashier.offer), None, corner
        )
        if waiting:
            scene.show(waiting_view, waiting, footer_top(scene.height))
        return
    drift(scene, signs.now)
    if attract.page is AttractPage.TITLE:
        draw_title(scene, table.seats.hands, waiting, signs, keys)
    elif attract.page is AttractPage.RULES:
        draw_rules(scene, table, None, signs, keys)
    else:
        draw_best_runs(scene, attract.listing, waiting, signs, keys)
