"""The prompt at a waiting stack: what is left of it, and what can be done with it."""

from typing import NamedTuple

from cabinet.blackjack.rules.rulesets import parse_rules
from cabinet.blackjack.table.questions import PUSHES, Option, Question, QuestionKind, ResumePrompt
from cabinet.blackjack.table.seat import Seat
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.art.palette import BLACK, DEEP, MINT
from cabinet.blackjack.views.columns import Column
from cabinet.blackjack.views.guide_view import Line, draw_lines
from cabinet.blackjack.views.seat_view import SUBHEAD_Y, panel_view
from cabinet.graphics import font
from cabinet.graphics.scene import CENTRE, LINE, Scene
from cabinet.graphics.sprites import GOLD, SALMON, WHITE

_TOP_DOWN = (Option.CARRY_ON, Option.NEW_GAME, Option.LEAVE, Option.NO, Option.YES)
_LONGEST_OPTION = "↑ CARRY ON"


class ResumeLook(NamedTuple):
    facts: tuple[Line, ...]
    question: Question
    guide: tuple[Line, ...]
    has_stick: bool
    has_knob: bool


def resume_look(table: Table, seat: Seat, prompt: ResumePrompt) -> ResumeLook:
    controls, has_knob = table.controls.resume, table.controls.has_knob(seat.number)
    question = controls.question(prompt)
    how = "TURN, THEN FIRE" if has_knob else "PUSH, THEN FIRE"
    if controls.ignores_fire(seat, prompt):
        how = wording.pause(was_pressed=table.seats.guard(seat).was_pressed)
    facts = _facts(table, seat)
    if question.topic is QuestionKind.NEW_GAME:
        facts = (("NEW GAME?", GOLD), *_costs(table, seat))
    if question.lit in (Option.NEW_GAME, Option.YES):
        meaning = _costs(table, seat)
    else:
        meaning = (("FREE" if question.lit is Option.CARRY_ON else "KEEPS THE STACK", MINT),)
    guide = (*meaning, (how, WHITE))
    return ResumeLook(facts, question, guide, table.controls.has_stick(seat), has_knob)


def _facts(table: Table, seat: Seat) -> tuple[Line, ...]:
    left = f"{wording.plural(seat.hands - seat.rounds, 'HAND')} LEFT"
    own, rules = parse_rules(seat.rules), table.in_force.rules
    if own and not table.seats.is_anyone_playing:
        rules = own
    facts = ((left if seat.hands else "OPEN-ENDED", WHITE), (f"{rules.name} RULES", MINT))
    if seat.hands and seat.rounds and own and own.in_full != rules.in_full:
        return (*facts, ("RULES DIFFER:", SALMON), ("NOT RANKED", SALMON))
    return facts


def _costs(table: Table, seat: Seat) -> tuple[Line, ...]:
    """Returns what a new game would do."""
    new = table.seats.seat_for_new_game(seat)
    place = ("ENDS THIS STACK", SALMON) if new is seat else (f"IN SEAT {new.number}", MINT)
    return (("USES A CREDIT", MINT), place) if table.seats.has_credit else (place,)


def resume_view(scene: Scene, column: Column, look: ResumeLook) -> None:
    room, body = column.whole, column.body
    scene.show(panel_view, column, look.has_stick)
    label = wording.fitting(room.width - 4, f"CHIPS AT SEAT {column.seat}", "CHIPS")
    scene.text(label, room.left + 2, room.top + SUBHEAD_Y, MINT)
    scene.box(*body, BLACK, DEEP)
    options = look.question.options
    scale = 2 if column.is_wide and font.width(_LONGEST_OPTION, 2) + 8 <= body.width else 1
    pitch = font.HEIGHT * scale + 4
    y = body.top + (body.height - len(look.facts) * LINE - len(options) * pitch) // 2
    for text, colour in look.facts:
        scene.text(text, body.middle, y, colour, CENTRE)
        y += LINE
    width = font.width(_LONGEST_OPTION, scale)
    left = body.middle - width // 2
    # A knob passes through them in order, and a stick has carrying on at the top.
    for option in options if look.has_knob else sorted(options, key=_TOP_DOWN.index):
        is_lit = option is look.question.lit
        if is_lit:
            scene.box(left - 2, y + 2, width + 4, pitch, GOLD)
        label = str(option) if look.has_knob else f"{wording.ARROWS[PUSHES[option]]} {option}"
        scene.text(label, left, y + 4, BLACK if is_lit else WHITE, scale=scale)
        y += pitch
    draw_lines(scene, column.guide, *look.guide)
