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

_TOP_DOWN = (Option.CARRY_ON, Option.NEW_GAME, Option.LEAVE, Option.NO, Option.YES)
_LONGEST_OPTION = "↑ CARRY ON"


def resume_view(scene: Scene, column: Column, stack: ResumeSnapshot) -> None:
    room, body = column.whole, column.body
    scene.show(panel_view, column, stack.has_stick)
    scene.text("CHIPS", room.left + 2, room.top + SUBHEAD_Y, MINT)
    scene.box(*body, BLACK, DEEP)
    facts = _facts(stack)
    options = stack.question.options
    scale = 2 if column.is_roomy and font.width(_LONGEST_OPTION, 2) + 8 <= body.width else 1
    pitch = font.HEIGHT * scale + 4
    y = body.top + (body.height - len(facts) * LINE - len(options) * pitch) // 2
    for text, colour in facts:
        scene.text(text, body.middle, y, colour, CENTRE)
        y += LINE
    width = font.width(_LONGEST_OPTION, scale)
    left = body.middle - width // 2
    # A knob passes through them in order, and a stick has carrying on at the top.
    for option in options if stack.has_knob else sorted(options, key=_TOP_DOWN.index):
        is_lit = option is stack.question.lit
        if is_lit:
            scene.box(left - 2, y + 2, width + 4, pitch, GOLD)
        label = str(option) if stack.has_knob else f"{wording.ARROWS[PUSHES[option]]} {option}"
        scene.text(label, left, y + 4, BLACK if is_lit else WHITE, scale=scale)
        y += pitch
    draw_lines(scene, column.guide, *_guide(stack))


def _facts(stack: ResumeSnapshot) -> tuple[Line, ...]:
    if stack.question.topic is QuestionKind.NEW_GAME:
        return (("NEW GAME?", GOLD), *_costs(stack))
    left = stack.hands_left
    length = "OPEN-ENDED" if left is None else f"{wording.plural(left, 'HAND')} LEFT"
    facts = ((length, WHITE), (f"{stack.rules} RULES", MINT))
    if stack.loses_its_rank:
        return (*facts, ("RULES DIFFER:", SALMON), ("NOT RANKED", SALMON))
    return facts


def _costs(stack: ResumeSnapshot) -> tuple[Line, ...]:
    """Returns what a new game would do."""
    seat = stack.new_game_seat
    place = (f"IN SEAT {seat}", MINT) if seat else ("ENDS THIS STACK", SALMON)
    return (("USES A CREDIT", MINT), place) if stack.uses_a_credit else (place,)


def _guide(stack: ResumeSnapshot) -> tuple[Line, ...]:
    how = "TURN, THEN FIRE" if stack.has_knob else "PUSH, THEN FIRE"
    last = (stack.asks_for_a_pause or how, WHITE)
    if stack.question.lit in (Option.NEW_GAME, Option.YES):
        return (*_costs(stack), last)
    return ("FREE" if stack.question.lit is Option.CARRY_ON else "KEEPS THE STACK", MINT), last
