"""Draws the how-to-play screen: the aim, the controls and the rules in force."""

from cabinet.blackjack.how_to_play import OpenChoices
from cabinet.blackjack.rules.rulesets import BANK, MAX_BET, STACK, Rules
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.art.palette import BLACK, BRASS, DEEP, FELTS, MINT
from cabinet.blackjack.views.art.scenery import lamplight
from cabinet.blackjack.views.front_screens.common import PROMPT_Y, draw_prompt, heading_view
from cabinet.blackjack.views.table_view import FELT_HEIGHT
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
    scene.background = FELTS[0]
    # A stack under way keeps the length that it was sold with.
    hands = next((seat.hands for seat in table.seats if seat.in_play), table.seats.hands)
    price = wording.price_lines(signs.offer.price, table.seats.hands, signs.now)
    by_paddle = table.controls.has_knob(1)
    scene.show(_rules_view, table.in_force.rules, hands, choosing, keys, price, by_paddle)
    scene.show(heading_view, "HOW TO PLAY", wording.credit_line(signs.offer))
    goes_back = bool(choosing and choosing.goes_back)
    waiting = "" if goes_back else wording.waiting_line(table.waiting.seats)
    draw_prompt(scene, signs, keys, PROMPT_Y, is_free=goes_back, waiting=waiting)


def _rules_view(
    scene: Scene,
    rules: Rules,
    hands: int,
    choosing: OpenChoices | None,
    keys: Keys | None,
    price: tuple[str, ...],
    by_paddle: bool,
) -> None:
    scene.scenery(lamplight(FELT_HEIGHT), LINE)
    aim = f"TURN {STACK} CHIPS INTO {BANK} TO BREAK THE BANK."
    if hands:
        aim = f"YOUR CHIPS AFTER {hands} HANDS ARE YOUR SCORE."
    scene.centred("GET NEARER TO 21 THAN THE DEALER, NEVER OVER.", 22)
    scene.centred("PICTURE CARDS COUNT 10. AN ACE IS 1 OR 11.", 22 + LINE)
    scene.centred(aim, 22 + 2 * LINE)
    y = _controls(scene, rules, hands, by_paddle, 50) + 2
    lines = wording.rule_lines(rules, by_paddle=by_paddle)
    height = (len(lines) + 1) * LINE + 4
    scene.box(scene.middle - 138, y, 276, height, BLACK, GOLD if choosing else BRASS)
    name = f"{rules.name} RULES"
    if choosing and choosing.rules:
        name = f"{name} (TURN TO CHANGE)" if by_paddle else f"← {name} →"
    scene.centred(name, y + 3, GOLD)
    for row, line in enumerate(lines, 1):
        scene.centred(line, y + 3 + row * LINE, GREY)
    y += height + 2
    if choosing and choosing.players:
        scene.centred(f"{'TURN FOR' if by_paddle else '↑↓'} PLAYERS: {choosing.players}", y, GOLD)
        y += LINE
    for row, line in enumerate(_key_lines(keys) if keys else price):
        scene.centred(line, y + row * LINE)


def _controls(scene: Scene, rules: Rules, hands: int, by_paddle: bool, top: int) -> int:
    """Draws the box that explains the controls. Returns the y at which it ends."""
    how = "TURN TO BET OR CHOOSE, THEN FIRE" if by_paddle else "↑↓ BY 1   ←→ BY 5   THEN FIRE"
    rows = [
        (f"BET 1-{MAX_BET}", how),
        ("↑ HIT", "TAKE A CARD"),
        (f"↓ {rules.stay_word}", "KEEP WHAT YOU HAVE"),
        ("→ DBLE", "TWICE THE BET, ONE LAST CARD"),
    ]
    if rules.splits:
        rows.append(("← SPLIT", "PLAY A PAIR AS TWO HANDS"))
    if by_paddle:
        rows = [(push.strip("↑↓←→ "), meaning) for push, meaning in rows]
    more = "AT A BET: THESE RULES" if hands else "AT A BET: THESE RULES, OR STAND UP"
    rows.append(("HOLD FIRE" if by_paddle else "HOLD ←", more))
    left, height = scene.middle - 138, len(rows) * LINE + 4
    scene.box(left, top, 276, height, DEEP, DEEP)
    for row, (push, meaning) in enumerate(rows):
        scene.text(push, left + 6, top + 3 + row * LINE, GOLD)
        scene.text(meaning, left + 66, top + 3 + row * LINE, MINT if row == len(rows) - 1 else GREY)
    return top + height


def _key_lines(keys: Keys) -> list[str]:
    lines = ["  ".join(f"P{seat} {wording.seat_keys(keys, seat)}" for seat in SEATS)]
    for row in _CONSOLE_KEYS:
        lines.append("  ".join(f"{wording.key(keys, each)}:{name}" for each, name in row.items()))
    return lines
