"""The end of a run, in its seat: the verdict, the initials, and then the list."""

from cabinet.blackjack.rules.rulesets import BANK
from cabinet.blackjack.table.best_runs import KEPT
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.art.palette import BLACK, DEEP, FIRE, GILT, ICE, MINT, SKY
from cabinet.blackjack.views.columns import Column
from cabinet.blackjack.views.hands import Room
from cabinet.blackjack.views.looks import FinishLook, SigningLook
from cabinet.graphics import font
from cabinet.graphics.lettering import Shades, headline
from cabinet.graphics.scene import CENTRE, LINE, RIGHT, Scene
from cabinet.graphics.sprites import GOLD, SALMON, WHITE, Colour

_HEADLINE = 19
_INITIALS = 25


def fate(finish: FinishLook, chips: int) -> str:
    if not 0 < chips < BANK:
        return "BROKE THE BANK" if chips else "OUT OF CHIPS"
    return "MATCH OVER" if finish.is_match else "STOOD UP"


def finish_view(scene: Scene, column: Column, finish: FinishLook, chips: int) -> None:
    body = column.body
    scene.box(*body, BLACK, DEEP)
    y, foot = body.top + 3, body.top + body.height
    # In a narrow seat, the list with its lit entry has first call on the room.
    is_brief = finish.place is not None and not finish.signing and not column.is_wide
    if not is_brief:
        scene.put_centred(headline(*_verdict(finish, chips)), body.middle, y)
        y += _HEADLINE
    for text, colour in _summary(finish, body.width - 2):
        scene.text(text, body.middle, y, colour, CENTRE)
        y += LINE
    if finish.signing:
        if foot - y >= _INITIALS + LINE:
            y += (foot - y - _INITIALS - LINE) // 2
            scene.text("YOUR INITIALS", body.middle, y, MINT, CENTRE)
            y += LINE
        _initials(scene, body.middle, y, finish.signing)
    else:
        _list(scene, Room(body.middle - 41, y + 1, 82, foot - y - 1), finish)


def _best_friend(finish: FinishLook) -> tuple[int, int] | None:
    """Returns the best other seat and its score, once all who played along have finished."""
    scores = {seat: score for seat, score in finish.friends if score is not None}
    if scores and len(scores) == len(finish.friends):
        return max(scores.items(), key=lambda friend: friend[1])
    return None


def _verdict(finish: FinishLook, chips: int) -> tuple[str, Shades]:
    if not chips:
        return "BROKE", FIRE
    if (friend := _best_friend(finish)) and finish.score > friend[1]:
        return "WINNER!", GILT
    if chips >= BANK:
        return "BANK!", GILT
    return ("BEST!", GILT) if finish.place == 0 else ("FINISH", ICE)


def _summary(finish: FinishLook, width: int) -> list[tuple[str, Colour]]:
    lines = []
    if finish.signing or finish.place is None:
        lines.append((f"{'SCORE' if finish.is_match else 'TOP STACK'} {finish.score}", WHITE))
    if friend := _best_friend(finish):
        seat, lead = friend[0], finish.score - friend[1]
        if lead > 0:
            lines.append((f"YOU WIN BY {lead}", GOLD))
        else:
            lines.append((f"SEAT {seat} WINS" if lead else f"DRAW WITH {seat}", WHITE))
    elif playing := [seat for seat, score in finish.friends if score is None]:
        lines.append((f"SEAT {playing[0]} PLAYS ON", MINT))
    if finish.graded:
        right = f"{finish.graded_best * 100 // finish.graded}%"
        count = f"{finish.graded_best} OF {finish.graded}"
        text = wording.fitting(width, f"BEST PLAY {count}: {right}", f"BEST PLAY {right}")
        lines.append((text, SKY))
    if not finish.is_ranked:
        lines += [("RULES CHANGED:", SALMON), ("NOT RANKED", SALMON)]
    elif finish.place is None and len(finish.runs) == KEPT:
        lines.append((f"NOT IN TOP {KEPT}", MINT))
    return lines


def _initials(scene: Scene, middle: int, y: int, signing: SigningLook) -> None:
    for index, letter in enumerate(signing.initials):
        x, is_current = middle + (index - 1) * 22, index == signing.cursor
        scene.text(letter, x, y, GOLD if is_current else WHITE, CENTRE, 3)
        if is_current:
            scene.box(x - 7, y + _INITIALS - 3, font.width("A", 3), 2, GOLD)


def _list(scene: Scene, room: Room, finish: FinishLook) -> None:
    """Draws as many of the best runs as fit, with the seat's own among them."""
    rows = room.height // LINE if finish.is_ranked else 0
    first = max((finish.place or 0) + 1 - rows, 0)
    for row, (initials, chips) in enumerate(finish.runs[first : first + rows]):
        y, is_own = room.top + row * LINE, first + row == finish.place
        if is_own:
            scene.box(room.left, y - 1, room.width, LINE, GOLD)
        colour = BLACK if is_own else WHITE
        scene.text(f"{first + row + 1}  {initials}", room.left + 3, y, colour)
        scene.text(str(chips), room.left + room.width - 3, y, colour, RIGHT)
