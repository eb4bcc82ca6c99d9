"""What a look is made of, and the two that there are."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cabinet.blackjack.attract import Attract
from cabinet.blackjack.how_to_play import OpenChoices
from cabinet.blackjack.settings import LookName
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views.cartridge import front_screens as cartridge_screens
from cabinet.blackjack.views.cartridge import table_view as cartridge_table
from cabinet.blackjack.views.cartridge import tunes as cartridge_tunes
from cabinet.blackjack.views.keys import Keys
from cabinet.blackjack.views.modern import table_view, tunes, warm_up
from cabinet.blackjack.views.modern.front_screens import attract_view, rules_view
from cabinet.frame.sounds import Tunes
from cabinet.graphics.scene import Scene
from cabinet.graphics.sprites import Sprite
from cabinet.language.languages import Language
from cabinet.machine.game import Signs


class Look(NamedTuple):
    draw_table: Callable[[Scene, Table, Signs, Keys | None], None]
    draw_attract: Callable[[Scene, Attract, Table, Signs, Keys | None], None]
    draw_rules: Callable[[Scene, Table, OpenChoices | None, Signs, Keys | None], None]
    tunes: Callable[[int], Tunes]  # at a speed of play
    art: Callable[[Language], Iterable[Sprite]]


LOOKS: dict[str, Look] = {
    LookName.MODERN: Look(
        table_view.draw_table,
        attract_view.draw_attract,
        rules_view.draw_rules,
        tunes.tunes,
        warm_up.table_art,
    ),
    LookName.CARTRIDGE: Look(
        cartridge_table.draw_table,
        cartridge_screens.draw_attract,
        cartridge_screens.draw_rules,
        cartridge_tunes.tunes,
        cartridge_table.art,
    ),
}
