"""Draws the how-to-play screen: the aim, the controls and the rules in force."""

from cabinet.blackjack.how_to_play import OpenChoices
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.rulesets import MAX_BET
from cabinet.blackjack.table.controls.stick_moves import ACTIONS
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import price_words, rule_words, wording
from cabinet.blackjack.views.keys import Keys, key, seat_keys
from cabinet.blackjack.views.modern.art.palette import BLACK, BRASS, DEEP, FELTS, MINT
from cabinet.blackjack.views.modern.front_screens.common import (
    PRICE_LETTERS,
    draw_prompt,
    heading_view,
    prompt_top,
    spread,
    waiting_view,
)
from cabinet.blackjack.views.modern.table_view import felt
from cabinet.blackjack.views.snapshots import RulesSnapshot, rules_snapshot
from cabinet.frame.controls import SEATS, Control
from cabinet.graphics import font
from cabinet.graphics.scene import LINE, Scene
from cabinet.graphics.sprites import GOLD, GREY
from cabinet.language.languages import Language
from cabinet.language.phrase import term
from cabinet.machine.game import Signs

_CONSOLE_KEYS = (
    {
        Control.SELECT: term("switch", "SELECT"),
        Control.RESET: term("switch", "RESET"),
        Control.COIN: term("switch", "COIN"),
        Control.SERVICE: term("switch", "SERVICE"),
    },
    {
        Control.LEFT_DIFFICULTY: term("switch", "SHUFFLE SWITCH"),
        Control.RIGHT_DIFFICULTY: term("switch", "RULES SWITCH"),
    },
)
_BOX_WIDTH = 276


def draw_rules(
    scene: Scene, table: Table, choosing: OpenChoices | None, signs: Signs, keys: Keys | None
) -> None:
    scene.use_whole_height()
    scene.background = FELTS[0]
    tr, offer = scene.tr, signs.offer
    price = price_words.price_lines(tr, offer.price, table.seats.hands, signs.now, PRICE_LETTERS)
    scene.show(_rules_view, rules_snapshot(table), choosing, keys, price)
    scene.show(heading_view, tr.term("heading", "HOW TO PLAY"), price_words.credit_line(tr, offer))
    goes_back = bool(choosing and choosing.goes_back)
    waiting = "" if goes_back else wording.waiting_line(tr, table.waiting.seats)
    if choosing and choosing.party:
        party = wording.party_line(tr, choosing.party, choosing.starts_in)
        scene.show(waiting_view, party, prompt_top(scene) + 5)
    else:
        draw_prompt(scene, signs, keys, prompt_top(scene), is_free=goes_back, waiting=waiting)


def _rules_view(
    scene: Scene,
    game: RulesSnapshot,
    choosing: OpenChoices | None,
    keys: Keys | None,
    price: tuple[str, ...],
) -> None:
    scene.scenery(felt(scene.height), LINE)
    pitch, gap = spread(scene, LINE), spread(scene, 2)
    y, tr = spread(scene, 22), scene.tr
    for line in (
        tr("GET NEARER TO 21 THAN THE DEALER, NEVER OVER."),
        tr("PICTURE CARDS COUNT 10. AN ACE IS 1 OR 11."),
        rule_words.aim(tr, game.hands),
    ):
        scene.centred(line, y)
        y += pitch
    y = _controls(scene, game, y + gap - 1) + gap
    lines = _in_lines(rule_words.sentences(tr, game.rules, by_paddle=game.by_paddle))
    height = (len(lines) + 1) * pitch + 4
    scene.box(
        scene.middle - _BOX_WIDTH // 2, y, _BOX_WIDTH, height, BLACK, GOLD if choosing else BRASS
    )
    name, top = tr.translate(game.rules.title), y + 3 + (pitch - LINE) // 2
    if choosing and choosing.rules:
        name = tr("{rules} (HOLD FIRE TO CHANGE)", rules=name) if game.by_paddle else f"← {name} →"
    scene.centred(name, top, GOLD)
    for row, line in enumerate(lines, 1):
        scene.centred(line, top + row * pitch, GREY)
    y += height + gap
    if choosing and choosing.players:
        scene.centred(wording.players_line(tr, choosing.players, by_paddle=game.by_paddle), y, GOLD)
        y += pitch
    for row, line in enumerate(_key_lines(tr, keys) if keys else price):
        scene.centred(line, y + row * pitch)


def _in_lines(sentences: list[str]) -> list[str]:
    """Returns the sentences, as many to a line as fit the box."""
    lines = sentences[:1]
    for sentence in sentences[1:]:
        if font.width(both := f"{lines[-1]}. {sentence}") <= _BOX_WIDTH - 6:
            lines[-1] = both
        else:
            lines.append(sentence)
    return lines


def _controls(scene: Scene, game: RulesSnapshot, top: int) -> int:
    """Draws the box that explains the controls. Returns the y at which it ends."""
    rows, pitch = _control_rows(scene.tr, game), spread(scene, LINE)
    left, height = scene.middle - _BOX_WIDTH // 2, len(rows) * pitch + 4
    indent = max(font.width(push) for push, _ in rows) + 2 * font.ADVANCE
    scene.box(left, top, _BOX_WIDTH, height, DEEP, DEEP)
    for row, (push, meaning) in enumerate(rows):
        y = top + 3 + (pitch - LINE) // 2 + row * pitch
        scene.text(push, left + 4, y, GOLD)
        scene.text(meaning, left + indent, y, MINT if row == len(rows) - 1 else GREY)
    return top + height


def _control_rows(tr: Language, game: RulesSnapshot) -> list[tuple[str, str]]:
    """Returns each thing to do with the stick or paddle, and what it means."""
    meanings = {
        Action.HIT: tr("TAKE A CARD"),
        Action.STAY: tr("KEEP WHAT YOU HAVE"),
        Action.DBLE: tr("TWICE THE BET, ONE LAST CARD"),
        Action.SPLIT: tr("PLAY A PAIR AS TWO HANDS"),
    }
    bet, how, hold = (
        tr("BET 1-{most}", most=MAX_BET),
        tr("↑↓ BY 1   ←→ IN FIVES   THEN FIRE"),
        tr("HOLD ←"),
    )
    if game.by_paddle:
        how, hold = tr("TURN TO BET OR CHOOSE, THEN FIRE"), tr("HOLD FIRE")
    rows = [(bet, how)]
    for move, action in ACTIONS.items():
        if action is not Action.SPLIT or game.rules.splits:
            arrow = "" if game.by_paddle else f"{wording.ARROWS[move]} "
            rows.append((arrow + wording.choice(tr, game.rules, action), meanings[action]))
    more = tr("AT A BET: THESE RULES") if game.hands else tr("AT A BET: THESE RULES, OR STAND UP")
    return [*rows, (hold, more)]


def _key_lines(tr: Language, keys: Keys) -> list[str]:
    lines = [
        "  ".join(tr("P{seat} {keys}", seat=seat, keys=seat_keys(keys, seat)) for seat in SEATS)
    ]
    for row in _CONSOLE_KEYS:
        lines.append("  ".join(f"{key(keys, each)}:{tr.translate(row[each])}" for each in row))
    return lines
