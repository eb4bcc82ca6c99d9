"""Draws the how-to-play screen: the aim, the controls and the rules in force."""

from cabinet.blackjack.how_to_play import OpenChoices
from cabinet.blackjack.rules.rulesets import MAX_BET
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import wording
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
from cabinet.blackjack.views.wording import Keys
from cabinet.frame.controls import SEATS, Control
from cabinet.graphics.scene import LINE, Scene
from cabinet.graphics.sprites import GOLD, GREY
from cabinet.machine.game import Signs

_CONSOLE_KEYS = (
    {each: each.name for each in (Control.SELECT, Control.RESET, Control.COIN, Control.SERVICE)},
    {Control.LEFT_DIFFICULTY: "SHUFFLE SWITCH", Control.RIGHT_DIFFICULTY: "RULES SWITCH"},
)


def draw_rules(
    scene: Scene, table: Table, choosing: OpenChoices | None, signs: Signs, keys: Keys | None
) -> None:
    scene.use_whole_height()
    scene.background = FELTS[0]
    price = wording.price_lines(signs.offer.price, table.seats.hands, signs.now, PRICE_LETTERS)
    scene.show(_rules_view, rules_snapshot(table), choosing, keys, price)
    scene.show(heading_view, "HOW TO PLAY", wording.credit_line(signs.offer))
    goes_back = bool(choosing and choosing.goes_back)
    waiting = "" if goes_back else wording.waiting_line(table.waiting.seats)
    if choosing and choosing.party:
        party = wording.party_line(choosing.party, choosing.starts_in)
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
    y = spread(scene, 22)
    for line in ("GET NEARER TO 21 THAN THE DEALER, NEVER OVER.", wording.CARD_VALUES):
        scene.centred(line, y)
        y += pitch
    scene.centred(wording.aim(game.hands), y)
    y = _controls(scene, game, y + pitch + gap - 1) + gap
    lines = wording.rule_lines(game.rules, by_paddle=game.by_paddle)
    height = (len(lines) + 1) * pitch + 4
    scene.box(scene.middle - 138, y, 276, height, BLACK, GOLD if choosing else BRASS)
    name, top = f"{game.rules.name} RULES", y + 3 + (pitch - LINE) // 2
    if choosing and choosing.rules:
        name = f"{name} (HOLD FIRE TO CHANGE)" if game.by_paddle else f"← {name} →"
    scene.centred(name, top, GOLD)
    for row, line in enumerate(lines, 1):
        scene.centred(line, top + row * pitch, GREY)
    y += height + gap
    if choosing and choosing.players:
        scene.centred(wording.players_line(choosing.players, by_paddle=game.by_paddle), y, GOLD)
        y += pitch
    for row, line in enumerate(_key_lines(keys) if keys else price):
        scene.centred(line, y + row * pitch)


def _controls(scene: Scene, game: RulesSnapshot, top: int) -> int:
    """Draws the box that explains the controls. Returns the y at which it ends."""
    by_paddle, pitch = game.by_paddle, spread(scene, LINE)
    how = "TURN TO BET OR CHOOSE, THEN FIRE" if by_paddle else "↑↓ BY 1   ←→ IN FIVES   THEN FIRE"
    rows = [
        (f"BET 1-{MAX_BET}", how),
        ("↑ HIT", "TAKE A CARD"),
        (f"↓ {game.rules.stay_word}", "KEEP WHAT YOU HAVE"),
        ("→ DOUBLE", "TWICE THE BET, ONE LAST CARD"),
    ]
    if game.rules.splits:
        rows.append(("← SPLIT", "PLAY A PAIR AS TWO HANDS"))
    if by_paddle:
        rows = [(push.strip("↑↓←→ "), meaning) for push, meaning in rows]
    more = "AT A BET: THESE RULES" if game.hands else "AT A BET: THESE RULES, OR STAND UP"
    rows.append(("HOLD FIRE" if by_paddle else "HOLD ←", more))
    left, height = scene.middle - 138, len(rows) * pitch + 4
    scene.box(left, top, 276, height, DEEP, DEEP)
    for row, (push, meaning) in enumerate(rows):
        y = top + 3 + (pitch - LINE) // 2 + row * pitch
        scene.text(push, left + 6, y, GOLD)
        scene.text(meaning, left + 66, y, MINT if row == len(rows) - 1 else GREY)
    return top + height


def _key_lines(keys: Keys) -> list[str]:
    lines = ["  ".join(f"P{seat} {wording.seat_keys(keys, seat)}" for seat in SEATS)]
    for row in _CONSOLE_KEYS:
        lines.append("  ".join(f"{wording.key(keys, each)}:{name}" for each, name in row.items()))
    return lines
