"""The line between the dealer and the seats, which says whatever matters most."""

from cabinet.blackjack.rules.rulesets import Rules
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import messages, rule_words, wording
from cabinet.blackjack.views.messages import TableMessage, Tone
from cabinet.blackjack.views.modern.art.palette import BLACK, MINT
from cabinet.blackjack.views.modern.columns import message_top
from cabinet.graphics.notice_view import notices_view
from cabinet.graphics.scene import LINE, Scene
from cabinet.graphics.sprites import GOLD, SALMON, WHITE, Colour
from cabinet.machine.game import Signs

_COLOURS = {Tone.PLAIN: WHITE, Tone.NEWS: GOLD, Tone.URGENT: SALMON}


def draw_message(scene: Scene, table: Table, rules: Rules, signs: Signs) -> None:
    if warning := messages.warning(scene.tr, table):
        scene.show(_message_view, warning)
    elif signs.notices:
        scene.show(notices_view, signs.notices, int(signs.now), message_top(scene.height), 1)
    elif advice := messages.advice(scene.tr, table):
        scene.show(_message_view, advice)
    else:
        scene.show(_house_rules_view, rules)


def _message_view(scene: Scene, message: TableMessage) -> None:
    _line(scene, wording.fitting(scene.width - 4, *message.wordings), _COLOURS[message.tone])


def _house_rules_view(scene: Scene, rules: Rules) -> None:
    dealer, ties = rule_words.dealer_rule(scene.tr, rules), rule_words.tie_rule(scene.tr, rules)
    _line(scene, f"{dealer} ● {ties}", MINT)


def _line(scene: Scene, text: str, colour: Colour) -> None:
    y = message_top(scene.height)
    scene.band(y - 1, LINE, BLACK)
    scene.centred(text, y, colour)
