"""The title, how to play and the best runs, in the cartridge's letters."""

from cabinet.blackjack.attract import Attract, AttractPage
from cabinet.blackjack.how_to_play import OpenChoices
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.rulesets import MAX_BET
from cabinet.blackjack.table.controls.stick_moves import ACTIONS
from cabinet.blackjack.table.scores.listings import Listing
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import price_words, rule_words, wording
from cabinet.blackjack.views.attract_motion import drift, is_blink_on
from cabinet.blackjack.views.cartridge import glyphs
from cabinet.blackjack.views.cartridge.glyphs import INK, TABLE, WHITE
from cabinet.blackjack.views.cartridge.screen import (
    FOOT_Y,
    LEFT_EDGE,
    LETTERS,
    LINE,
    MIDDLE,
    RIGHT_EDGE,
    put,
    wrapped,
    write,
)
from cabinet.blackjack.views.cartridge.seat_lines import cartridge_word
from cabinet.blackjack.views.cartridge.table_view import draw_table, message_view, notice_line
from cabinet.blackjack.views.keys import Keys, press_fire, seat_keys
from cabinet.blackjack.views.snapshots import RulesSnapshot, rules_snapshot
from cabinet.graphics.scene import CENTRE, RIGHT, Scene
from cabinet.graphics.sprites import Colour
from cabinet.language.languages import Language
from cabinet.machine.game import Signs

# A console that is left alone changes its colours, and so do these pages.
_TITLE, _LISTS = (84, 138, 160), (162, 134, 56)
_CLOSE_LINE = 11

Row = tuple[str, Colour]


def draw_attract(
    scene: Scene, attract: Attract, table: Table, signs: Signs, keys: Keys | None
) -> None:
    tr = scene.tr
    if demo := attract.demo:
        words = _waiting(tr, table, signs) or price_words.demo_corner(tr, signs.offer, signs.now)
        as_demo = signs._replace(offer=demo.machine.cashier.offer)
        draw_table(scene, demo.table, as_demo, None, notice_line(signs) or words)
        return
    drift(scene, signs.now)
    if attract.page is AttractPage.RULES:
        draw_rules(scene, table, None, signs, keys)
        return
    if attract.page is AttractPage.TITLE:
        scene.background = _TITLE
        price = price_words.price_lines(
            tr, signs.offer.price, table.seats.hands, signs.now, LETTERS
        )
        scene.show(_title_view, price, signs.footnote)
        if notice := notice_line(signs):
            scene.show(message_view, notice, 82, WHITE)
    else:
        scene.background = _LISTS
        scene.show(_best_runs_view, attract.listing)
    _draw_prompt(scene, _waiting(tr, table, signs), signs, keys)


def draw_rules(
    scene: Scene, table: Table, choosing: OpenChoices | None, signs: Signs, keys: Keys | None
) -> None:
    scene.background, tr = TABLE, scene.tr
    price = price_words.price_lines(tr, signs.offer.price, table.seats.hands, signs.now, LETTERS)
    last = "  ".join(f"{seat}:{seat_keys(keys, seat)}" for seat in (1, 2)) if keys else ""
    scene.show(_rules_view, rules_snapshot(table), choosing, last or price[0])
    if choosing and choosing.party:
        _draw_prompt(scene, wording.party_line(tr, choosing.party, choosing.starts_in), signs, keys)
    elif choosing and choosing.goes_back:
        _draw_prompt(scene, "", signs, keys, is_free=True)
    else:
        _draw_prompt(scene, _waiting(tr, table, signs), signs, keys)


def _waiting(tr: Language, table: Table, signs: Signs) -> str:
    """Returns the line about waiting stacks, for half of the time."""
    seats = wording.seat_numbers(table.waiting.seats)
    is_due = seats and int(signs.now) % 4 >= 2
    return tr("FIRE TO CARRY ON AT SEAT {seat}", seat=seats) if is_due else ""


def _draw_prompt(
    scene: Scene, message: str, signs: Signs, keys: Keys | None, *, is_free: bool = False
) -> None:
    if message:
        scene.show(message_view, message, FOOT_Y - 1, INK)
        return
    coin = "" if is_free else price_words.needs_coin(scene.tr, signs.offer)
    prompt = (coin or press_fire(scene.tr, keys)) if is_blink_on(signs.now) else ""
    scene.show(_prompt_view, prompt, price_words.credit_line(scene.tr, signs.offer))


def _prompt_view(scene: Scene, prompt: str, credits: str) -> None:
    write(scene, prompt, LEFT_EDGE + 2, FOOT_Y - 1, WHITE)
    write(scene, credits, RIGHT_EDGE - 2, FOOT_Y - 1, INK, RIGHT)


def _draw_rows(scene: Scene, rows: list[Row], top: int, pitch: int = LINE) -> None:
    lines = [(line, colour) for text, colour in rows for line in wrapped(text) or [""]]
    for row, (line, colour) in enumerate(lines):
        write(scene, line, MIDDLE, top + row * pitch, colour, CENTRE)


def _title_view(scene: Scene, price: tuple[str, ...], footnote: str) -> None:
    write(scene, "BLACK JACK", MIDDLE, 14, WHITE, CENTRE, 3)
    put(scene, glyphs.card("A", is_red=False), MIDDLE - 12, 58)
    put(scene, glyphs.card("J", is_red=True), MIDDLE + 4, 58)
    _draw_rows(scene, [(line, WHITE) for line in price], 102)
    _draw_rows(scene, [(footnote, INK)], 148)
    _draw_rows(scene, [(scene.tr("NOT AFFILIATED WITH ATARI"), INK)], 180)


def _rules_view(scene: Scene, game: RulesSnapshot, choosing: OpenChoices | None, last: str) -> None:
    rules, by_paddle, tr = game.rules, game.by_paddle, scene.tr
    rows: list[Row] = [
        (tr("GET NEARER TO 21 THAN THE DEALER."), WHITE),
        (rule_words.aim(tr, game.hands), WHITE),
    ]
    if by_paddle:
        rows.append((tr("TURN TO BET 1-{most} OR TO CHOOSE", most=MAX_BET), INK))
        rows.append((tr("THEN FIRE. HOLD IT FOR THIS PAGE"), INK))
    else:
        pushes = (
            f"{wording.ARROWS[move]} {cartridge_word(tr, action)}"
            for move, action in ACTIONS.items()
            if action is not Action.SPLIT or rules.splits
        )
        rows.append((tr("BET 1-{most}: ↑↓ BY 1, ←→ IN FIVES", most=MAX_BET), INK))
        rows += [("  ".join(pushes), INK), (tr("THEN FIRE. HOLD ← FOR THIS PAGE"), INK)]
    name = tr.translate(rules.title)
    if choosing and choosing.rules:
        name = tr("{rules}: HOLD FIRE TO CHANGE", rules=name) if by_paddle else f"← {name} →"
    lines = rule_words.sentences(tr, rules, by_paddle=by_paddle)
    rows += [(name, WHITE), *((line, INK) for line in lines)]
    if choosing and choosing.players:
        rows.append((wording.players_line(tr, choosing.players, by_paddle=by_paddle), WHITE))
    rows.append((last, WHITE))
    count = sum(len(wrapped(text)) for text, _ in rows)
    _draw_rows(scene, rows, 3, max(min((FOOT_Y - 6) // count, LINE + 3), _CLOSE_LINE))


def _best_runs_view(scene: Scene, listing: Listing) -> None:
    tr = scene.tr
    write(scene, wording.listing_title(tr, listing), MIDDLE, 4, WHITE, CENTRE, 2)
    _draw_rows(scene, [(rule_words.contest_name(tr, listing.contest), INK)], 32)
    if not listing.runs:
        _draw_rows(scene, [(tr("NONE YET"), WHITE)], 100)
    for row, (initials, chips, rounds_to_bank) in enumerate(listing.runs):
        y, colour = 62 + row * 16, INK if row else WHITE
        write(scene, f"{row + 1}  {initials} {chips:5}", 38, y, colour)
        if rounds_to_bank is not None:
            write(scene, wording.rounds(tr, rounds_to_bank), 94, y, colour)
