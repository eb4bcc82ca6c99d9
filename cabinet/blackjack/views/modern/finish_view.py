"""The end of a run, in its seat: the verdict, the initials, and then the list."""

from cabinet.blackjack.views import finish_words, wording
from cabinet.blackjack.views.finish_words import Verdict
from cabinet.blackjack.views.modern.art.palette import BLACK, DEEP, FIRE, GILT, ICE, MINT, SKY
from cabinet.blackjack.views.modern.columns import Column
from cabinet.blackjack.views.modern.hands import Room
from cabinet.blackjack.views.snapshots import FinishSnapshot, SigningSnapshot
from cabinet.graphics import font
from cabinet.graphics.lettering import headline
from cabinet.graphics.scene import CENTRE, LINE, RIGHT, Scene
from cabinet.graphics.sprites import GOLD, SALMON, WHITE, Colour, Sprite
from cabinet.language.languages import Language

_HEADLINE = 19
_INITIALS = 25
_SHADES = {Verdict.BROKE: FIRE, Verdict.FINISH: ICE}
_FOR_AIR = 130  # pixels of height, from which the lines are spread out


def verdict_art(tr: Language, verdict: Verdict) -> Sprite:
    return headline(finish_words.headline(tr, verdict), _SHADES.get(verdict, GILT))


def finish_view(scene: Scene, column: Column, finish: FinishSnapshot, chips: int) -> None:
    body, tr = column.body, scene.tr
    scene.box(*body, BLACK, DEEP)
    air = 5 if body.height >= _FOR_AIR else 0
    y, foot = body.top + 3 + 2 * air, body.top + body.height
    scene.put_centred(verdict_art(tr, finish_words.verdict(finish, chips)), body.middle, y)
    y += _HEADLINE + air
    # The initials, or the run's own row of its list, have first call on the room.
    kept = _INITIALS if finish.signing else LINE + 1 if finish.place is not None else 0
    lines, rows = _summary(tr, finish, body.width - 2), (foot - y - kept) // (LINE + air)
    if finish.is_match and finish.signing and len(lines) < rows:
        lines.insert(0, (tr("SCORE {score}", score=finish.score), WHITE))
    for text, colour in lines[:rows]:
        scene.text(text, body.middle, y, colour, CENTRE)
        y += LINE + air
    if finish.signing:
        if foot - y >= _INITIALS + LINE:
            y += min((foot - y - _INITIALS - LINE) // 2, LINE * 2)
            scene.text(tr("YOUR INITIALS"), body.middle, y, MINT, CENTRE)
            y += LINE
        _initials(scene, body.middle, y, finish.signing)
    elif finish.is_ranked:
        _list(scene, Room(body.middle - 41, y + 1, 82, foot - y - 1), finish)


def _summary(tr: Language, finish: FinishSnapshot, width: int) -> list[tuple[str, Colour]]:
    """Returns the lines under the verdict, the most wanted first."""
    lines = [] if finish.is_match else [(tr("TOP STACK {chips}", chips=finish.score), WHITE)]
    if not finish.is_ranked:
        lines += [(tr("RULES CHANGED:"), SALMON), (tr("NOT RANKED"), SALMON)]
    if friend := finish_words.best_friend(finish):
        seat, lead = friend[0], finish.score - friend[1]
        if lead > 0:
            lines.append((tr("YOU WIN BY {chips}", chips=lead), GOLD))
        elif lead:
            lines.append((tr("SEAT {seat} WINS", seat=seat), WHITE))
        else:
            lines.append((tr("DRAW WITH {seat}", seat=seat), WHITE))
    elif playing := [seat for seat, score in finish.friends if score is None]:
        lines.append((tr("SEAT {seat} PLAYS ON", seat=playing[0]), MINT))
    lines.append((wording.fitting(width, *finish_words.how_near(tr, finish)), SALMON))
    if finish.graded:
        best, made = finish.graded_best, finish.graded
        share = best * 100 // made
        in_full = tr("BEST PLAY {best} OF {made}: {share}%", best=best, made=made, share=share)
        lines.append((wording.fitting(width, in_full, tr("BEST PLAY {share}%", share=share)), SKY))
    if finish.is_ranked and finish.runs and finish.place is None:
        lines.append((tr("TONIGHT'S BEST"), GOLD))
    return [line for line in lines if line[0]]


def _initials(scene: Scene, middle: int, y: int, signing: SigningSnapshot) -> None:
    for index, letter in enumerate(signing.initials):
        x, is_current = middle + (index - 1) * 22, index == signing.cursor
        scene.text(letter, x, y, GOLD if is_current else WHITE, CENTRE, 3)
        if is_current:
            scene.box(x - 7, y + _INITIALS - 3, font.width("A", 3), 2, GOLD)


def _list(scene: Scene, room: Room, finish: FinishSnapshot) -> None:
    """Draws as many of the best runs as fit, with the seat's own among them."""
    rows = room.height // LINE
    first = max((finish.place or 0) + 1 - rows, 0)
    for row, (initials, chips) in enumerate(finish.runs[first : first + rows]):
        y, is_own = room.top + row * LINE, first + row == finish.place
        if is_own:
            scene.box(room.left, y - 1, room.width, LINE, GOLD)
        colour = BLACK if is_own else WHITE
        scene.text(f"{first + row + 1}  {initials}", room.left + 3, y, colour)
        scene.text(str(chips), room.left + room.width - 3, y, colour, RIGHT)
