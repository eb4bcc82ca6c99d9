"""What the screens before the table have in common."""

from cabinet.blackjack.views import price_words
from cabinet.blackjack.views.attract_motion import is_blink_on
from cabinet.blackjack.views.keys import Keys, press_fire
from cabinet.blackjack.views.modern.art.palette import BLACK, GILT
from cabinet.graphics import font
from cabinet.graphics.lettering import headline
from cabinet.graphics.scene import HEIGHT, LINE, MIN_WIDTH, RIGHT, Scene
from cabinet.graphics.sprites import GOLD, WHITE
from cabinet.machine.game import Signs

PRICE_LETTERS = (MIN_WIDTH - 8) // font.ADVANCE


def spread(scene: Scene, y: int) -> int:
    """Returns where a y of the wide layout falls on this stage, which may be taller."""
    return y * scene.height // HEIGHT


def prompt_top(scene: Scene) -> int:
    return spread(scene, 206) - 8


def draw_prompt(
    scene: Scene,
    signs: Signs,
    keys: Keys | None,
    y: int,
    *,
    is_free: bool = False,
    waiting: str = "",
) -> None:
    """Draws what to do next, in turn with any line about waiting stacks."""
    if waiting and int(signs.now) % 4 >= 2:
        scene.show(waiting_view, waiting, y + 5)
    elif is_blink_on(signs.now):
        coin = "" if is_free else price_words.needs_coin(scene.tr, signs.offer)
        scene.show(_prompt_view, coin or press_fire(scene.tr, keys), y)


def waiting_view(scene: Scene, line: str, y: int) -> None:
    width = font.width(line) + 6
    scene.box(scene.middle - width // 2, y - 1, width, LINE, GOLD)
    scene.centred(line, y, BLACK)


def heading_view(scene: Scene, title: str, credits: str) -> None:
    scene.put(headline(title, GILT), 6, 2)
    scene.text(credits, scene.width - 6, 7, WHITE, RIGHT)


def _prompt_view(scene: Scene, text: str, y: int) -> None:
    scene.put_centred(headline(text, GILT), scene.middle, y)
