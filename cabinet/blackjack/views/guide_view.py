"""Draws the guide to what a seat's controls do just now."""

from typing import NamedTuple

from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.rulesets import MAX_BET, MIN_BET
from cabinet.blackjack.table.controls.seat_controls import ACTIONS, BET_STEPS
from cabinet.blackjack.table.questions import PUSHES, Question, QuestionKind
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.art import joystick
from cabinet.blackjack.views.art.palette import BLACK, MINT, SKY
from cabinet.blackjack.views.columns import Column
from cabinet.blackjack.views.hands import Room
from cabinet.blackjack.views.looks import FinishLook, SeatLook, Turn
from cabinet.frame.controls import Move
from cabinet.graphics import font
from cabinet.graphics.scene import CENTRE, LINE, Scene
from cabinet.graphics.sprites import GOLD, WHITE, Colour

Line = tuple[str, Colour]
_BY_KNOB = ("TURN, THEN FIRE", WHITE)
_ROOMY = 40  # pixels of height, from which there is room for a title and a drawing of the stick


class StickGuide(NamedTuple):
    """The labels around a picture of the stick, one for each way that it can be pushed."""

    title: str
    labels: tuple[tuple[Move, str], ...]
    lit: Move | None = None
    hinted: Move | None = None
    middle: str = ""  # in place of a small stick
    above: str = ""  # in place of a label for up
    below: str = ""
    aside: str = ""  # only where there is room


def draw_guide(scene: Scene, column: Column, seat: SeatLook) -> None:
    room = column.guide
    if seat.finish:
        draw_lines(scene, room, *_at_the_finish(seat.finish, seat))
    elif seat.question:
        _question(scene, room, seat.question, seat)
    elif seat.turn:
        _turn(scene, room, seat.turn, seat)
    elif seat.away:
        how = "FIRE TO PLAY" if seat.has_knob else "PUSH TO PLAY"
        draw_lines(scene, room, ("SITTING OUT", MINT), (how, WHITE))
    elif seat.ask is Ask.BET and seat.has_knob:
        draw_lines(scene, room, ("YOUR BET", GOLD), (f"{MIN_BET} ... {MAX_BET}", MINT), _BY_KNOB)
    elif seat.ask is Ask.BET:
        scene.show(_bet_view, room, seat.hand == seat.hands > 0)
    elif seat.placed or not seat.player:
        draw_lines(scene, room, ("BET PLACED" if seat.placed else "IN NEXT ROUND", MINT))


def _bet_view(scene: Scene, room: Room, is_last: bool) -> None:
    labels = tuple((move, f"{step:+}") for move, step in BET_STEPS.items())
    title = "LAST HAND" if is_last else "SET YOUR BET"
    _stick_guide_view(scene, room, StickGuide(title, labels, middle="BET", aside="HOLD ←: MORE"))


def _at_the_finish(finish: FinishLook, seat: SeatLook) -> tuple[Line, ...]:
    if not finish.is_shown and (finish.signing or finish.is_match):
        return ()
    if seat.asks_for_a_pause:
        title = "GET READY" if finish.signing else "ANOTHER GO?"
        return (title, GOLD), (seat.asks_for_a_pause, WHITE)
    if finish.signing:
        how = "TURN: LETTER" if seat.has_knob else "↑↓ LETTER"
        return (how, WHITE), ("FIRE: NEXT", WHITE), (str(finish.signing.seconds), MINT)
    return ("ANOTHER GO?", GOLD), (seat.invitation.replace("JOIN", "PLAY"), WHITE)


def _turn(scene: Scene, room: Room, turn: Turn, seat: SeatLook) -> None:
    words = {action: wording.word(seat.rules, action) for action in turn.allowed}
    if seat.has_knob:
        ends = f"{words[turn.allowed[0]]} ... {words[turn.allowed[-1]]}"
        draw_lines(scene, room, (wording.word(seat.rules, turn.lit), GOLD), (ends, MINT), _BY_KNOB)
        return
    moves = {action: move for move, action in ACTIONS.items() if action in words}
    guide = StickGuide(
        "YOUR TURN",
        tuple((move, words[action]) for action, move in moves.items()),
        moves.get(turn.lit),
        next((move for action, move in moves.items() if action is seat.hint), None),
        aside="HOLD ←: GIVE UP" if Action.SURRENDER in words else "",
    )
    scene.show(_stick_guide_view, room, guide)


def _question(scene: Scene, room: Room, question: Question, seat: SeatLook) -> None:
    half = seat.bet // 2
    title, detail = {
        QuestionKind.MORE: ("MORE", ""),
        QuestionKind.STAND_UP: ("STAND UP?", "ENDS YOUR RUN"),
        QuestionKind.SURRENDER: ("SURRENDER?", f"GET {half} BACK"),
        QuestionKind.INSURANCE: (f"INSURE FOR {half}?", "PAYS 2 TO 1"),
    }[question.topic]
    if seat.has_knob:
        draw_lines(scene, room, (title, MINT), (f"{question.lit}", GOLD), _BY_KNOB)
        return
    guide = StickGuide(
        "",
        tuple((PUSHES[option], str(option)) for option in question.options),
        PUSHES[question.lit] if question.lit else None,
        next((PUSHES[option] for option in question.options if option is seat.hint), None),
        above=title,
        below=detail,
    )
    scene.show(_stick_guide_view, room, guide)


def draw_lines(scene: Scene, room: Room, *lines: Line) -> None:
    pitch = LINE + 3 if room.height > _ROOMY else LINE
    top = room.top + (room.height - len(lines) * pitch + pitch - font.HEIGHT) // 2
    for row, (text, colour) in enumerate(lines):
        scene.text(text, room.middle, top + row * pitch, colour, CENTRE)


def _stick_guide_view(scene: Scene, room: Room, guide: StickGuide) -> None:
    is_roomy = room.height > _ROOMY
    x, y = room.middle, room.top + (room.height - font.HEIGHT) // 2 - (4 if is_roomy else 0)
    rise, gap = (20, 10) if is_roomy else (LINE, 13 if guide.middle else 7)
    widest = max(font.width(label) for _, label in guide.labels)
    has_room_between = widest + font.ADVANCE + gap <= room.width // 2
    if is_roomy:
        scene.text(guide.title, x, room.top + 8, GOLD, CENTRE)
        scene.text("THEN FIRE", x, y + 36, WHITE, CENTRE)
        scene.text(guide.aside, x, room.top + room.height - 10, MINT, CENTRE)
    if guide.middle and not is_roomy:
        scene.text(guide.middle, x, y, GOLD, CENTRE)
    elif has_room_between:
        stick = joystick.from_above(guide.lit, is_large=is_roomy)
        scene.put_centred(stick, x + 1, y + (font.HEIGHT - stick.height) // 2)
    scene.text(guide.above, x, y - rise, GOLD, CENTRE)
    scene.text(guide.below, x, y + rise, MINT, CENTRE)
    for move, label in guide.labels:
        mark = "*" if move is guide.hinted else wording.ARROWS[move]
        space = " " if guide.middle else ""  # or an arrow runs into a minus sign
        text = label + space + mark if move is Move.RIGHT else mark + space + label
        width = font.width(text)
        left, top = {
            Move.UP: (x - width // 2, y - rise),
            Move.DOWN: (x - width // 2, y + rise),
            Move.LEFT: (max(x - gap - width + 1, room.left + 1), y),
            Move.RIGHT: (x + gap + 1, y),
        }[move]
        colour = SKY if move is guide.hinted else WHITE
        if move is guide.lit:
            scene.box(left - 1, top - 1, width + 2, LINE, GOLD)
        scene.text(text, left, top, BLACK if move is guide.lit else colour)
