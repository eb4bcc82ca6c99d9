"""The line between the dealer and the seats, which says whatever matters most."""

from cabinet.blackjack.rules.rulesets import Rules
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import messages, wording
from cabinet.blackjack.views.messages import TableMessage, Tone
from cabinet.blackjack.views.modern.art.palette import BLACK, MINT
from cabinet.blackjack.views.modern.columns import message_top
from cabinet.graphics.notice_view import notices_view
from cabinet.graphics.scene import LINE, Scene
from cabinet.graphics.sprites import GOLD, SALMON, WHITE, Colour
from cabinet.machine.game import Signs

_COLOURS = {Tone.PLAIN: WHITE, Tone.NEWS: GOLD, Tone.URGENT: SALMON}


def draw_message(scene: Scene, table: Table, rules: Rules, signs: Signs) -> None:
    if warning := messages.warning(table):
        scene.show(_message_view, warning)
    elif signs.notices:
        scene.show(notices_view, signs.notices, int(signs.now), message_top(scene.height), 1)
    elif advice := messages.advice(table):
        scene.show(_message_view, advice)
    else:
        scene.show(_house_rules_view, rules)


def _message_view(scene: Scene, message: TableMessage) -> None:
    _line(scene, wording.fitting(scene.width - 4, *message.wordings), _COLOURS[message.tone])


def _house_rules_view(scene: Scene, rules: Rules) -> None:
    _line(scene, f"{wording.dealer_rule(rules)} ● {wording.tie_rule(rules)}", MINT)


def _line(scene: Scene, text: str, colour: Colour) -> None:
    y = message_top(scene.height)
    scene.band(y - 1, LINE, BLACK)
    scene.centred(text, y, colour)
