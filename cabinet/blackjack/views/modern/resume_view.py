"""The prompt at a waiting stack: what is left of it, and what can be done with it."""

from cabinet.blackjack.table.questions import PUSHES, Option, QuestionKind
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.modern.art.palette import BLACK, DEEP, MINT
from cabinet.blackjack.views.modern.columns import Column
from cabinet.blackjack.views.modern.guide_view import Line, draw_lines
from cabinet.blackjack.views.modern.header_view import SUBHEAD_Y, panel_view
from cabinet.blackjack.views.snapshots import ResumeSnapshot
from cabinet.graphics import font
from cabinet.graphics.scene import CENTRE, LINE, Scene
from cabinet.graphics.sprites import GOLD, SALMON, WHITE
from cabinet.language.languages import Language

_TOP_DOWN = (Option.CARRY_ON, Option.NEW_GAME, Option.LEAVE, Option.NO, Option.YES)


def resume_view(scene: Scene, column: Column, stack: ResumeSnapshot) -> None:
    room, body, tr = column.whole, column.body, scene.tr
    scene.show(panel_view, column, stack.has_stick)
    scene.text(tr.term("label", "CHIPS"), room.left + 2, room.top + SUBHEAD_Y, MINT)
    scene.box(*body, BLACK, DEEP)
    facts = _facts(tr, stack)
    options = stack.question.options
    longest = "↑ " + max((wording.option(tr, option) for option in _TOP_DOWN), key=len)
    scale = 2 if column.is_roomy and font.width(longest, 2) + 8 <= body.width else 1
    pitch = font.HEIGHT * scale + 4
    y = body.top + (body.height - len(facts) * LINE - len(options) * pitch) // 2
    for text, colour in facts:
        scene.text(text, body.middle, y, colour, CENTRE)
        y += LINE
    width = font.width(longest, scale)
    left = body.middle - width // 2
    # A knob passes through them in order, and a stick has carrying on at the top.
    for option in options if stack.has_knob else sorted(options, key=_TOP_DOWN.index):
        is_lit = option is stack.question.lit
        if is_lit:
            scene.box(left - 2, y + 2, width + 4, pitch, GOLD)
        arrow = "" if stack.has_knob else f"{wording.ARROWS[PUSHES[option]]} "
        label = arrow + wording.option(tr, option)
        scene.text(label, left, y + 4, BLACK if is_lit else WHITE, scale=scale)
        y += pitch
    draw_lines(scene, column.guide, *_guide(tr, stack))


def _facts(tr: Language, stack: ResumeSnapshot) -> tuple[Line, ...]:
    if stack.question.topic is QuestionKind.NEW_GAME:
        return ((tr("NEW GAME?"), GOLD), *_costs(tr, stack))
    length = tr("OPEN-ENDED")
    if stack.hands_left is not None:
        length = tr.counted("{count} HAND LEFT", "{count} HANDS LEFT", stack.hands_left)
    facts = ((length, WHITE), (tr.translate(stack.rules.title), MINT))
    if stack.loses_its_rank:
        return (*facts, (tr("RULES DIFFER:"), SALMON), (tr("NOT RANKED"), SALMON))
    return facts


def _costs(tr: Language, stack: ResumeSnapshot) -> tuple[Line, ...]:
    """Returns what a new game would do."""
    seat = stack.new_game_seat
    place = (tr("IN SEAT {seat}", seat=seat), MINT) if seat else (tr("ENDS THIS STACK"), SALMON)
    return ((tr("USES A CREDIT"), MINT), place) if stack.uses_a_credit else (place,)


def _guide(tr: Language, stack: ResumeSnapshot) -> tuple[Line, ...]:
    how = tr("TURN, THEN FIRE") if stack.has_knob else tr("PUSH, THEN FIRE")
    last = (stack.asks_for_a_pause or how, WHITE)
    if stack.question.lit in (Option.NEW_GAME, Option.YES):
        return (*_costs(tr, stack), last)
    if stack.question.lit is Option.CARRY_ON:
        return (tr.term("cost", "FREE"), MINT), last
    return (tr("KEEPS THE STACK"), MINT), last
