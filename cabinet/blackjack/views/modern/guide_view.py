"""Draws the guide to what a seat's controls do just now."""

from typing import NamedTuple

from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.rulesets import MAX_BET, MIN_BET
from cabinet.blackjack.table.controls.stick_moves import ACTIONS, bet_after
from cabinet.blackjack.table.questions import PUSHES, Question, QuestionKind
from cabinet.blackjack.views import wording
from cabinet.blackjack.views.modern.art import joystick
from cabinet.blackjack.views.modern.art.palette import BLACK, MINT, SKY
from cabinet.blackjack.views.modern.columns import Column
from cabinet.blackjack.views.modern.hands import Room
from cabinet.blackjack.views.snapshots import FinishSnapshot, SeatSnapshot, Turn
from cabinet.frame.controls import Move
from cabinet.graphics import font
from cabinet.graphics.scene import CENTRE, LEFT, LINE, RIGHT, Scene
from cabinet.graphics.sprites import GOLD, WHITE, Colour
from cabinet.language.languages import Language

Line = tuple[str, Colour]
_SIDEWAYS = (Move.LEFT, Move.RIGHT)
_BETWEEN_ZONES = 5
_BETWEEN_FIGURES = 30  # pixels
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


class Zone(NamedTuple):
    """A part of a knob's travel."""

    label: str
    is_lit: bool
    is_hinted: bool


def draw_guide(scene: Scene, column: Column, seat: SeatSnapshot) -> None:
    room, tr = column.guide, scene.tr
    if seat.question:
        _question(scene, room, seat.question, seat)
    elif seat.finish:
        draw_lines(scene, room, *_at_the_finish(tr, seat.finish, seat))
    elif seat.turn:
        _turn(scene, room, seat.turn, seat)
    elif seat.away:
        how = tr.term("invitation", "FIRE TO PLAY") if seat.has_knob else tr("PUSH TO PLAY")
        draw_lines(scene, room, (tr("SITTING OUT"), MINT), (how, WHITE))
    elif seat.ask is Ask.BET and seat.has_knob:
        span, how = f"{MIN_BET} ... {MAX_BET}", tr("TURN, THEN FIRE")
        draw_lines(scene, room, (tr("YOUR BET"), GOLD), (span, MINT), (how, WHITE))
    elif seat.ask is Ask.BET:
        scene.show(_bet_view, room, seat.bet, min(seat.chips, MAX_BET), seat.hand == seat.hands > 0)
    elif seat.placed or not seat.player:
        draw_lines(scene, room, (tr("BET PLACED") if seat.placed else tr("IN NEXT ROUND"), MINT))


def _bet_view(scene: Scene, room: Room, bet: int, most: int, is_last: bool) -> None:
    labels = [(Move.UP, "+1"), (Move.DOWN, "-1")]
    labels += [(move, str(max(MIN_BET, min(bet_after(bet, move), most)))) for move in _SIDEWAYS]
    tr = scene.tr
    title = tr("LAST HAND") if is_last else tr("SET YOUR BET")
    _stick_guide_view(
        scene,
        room,
        StickGuide(
            title,
            tuple(labels),
            middle=wording.fitting(_BETWEEN_FIGURES, tr.term("label", "BET"), ""),
        ),
    )


def _at_the_finish(tr: Language, finish: FinishSnapshot, seat: SeatSnapshot) -> tuple[Line, ...]:
    if not finish.is_shown and (finish.signing or finish.is_match):
        return ()
    if seat.asks_for_a_pause:
        title = tr("GET READY") if finish.signing else tr("ANOTHER GO?")
        return (title, GOLD), (seat.asks_for_a_pause, WHITE)
    if finish.signing:
        how = tr("TURN: LETTER") if seat.has_knob else tr("↑↓ LETTER")
        return (how, WHITE), (tr("FIRE: NEXT"), WHITE), (str(finish.signing.seconds), MINT)
    return (tr("ANOTHER GO?"), GOLD), (seat.invitation, WHITE)


def _turn(scene: Scene, room: Room, turn: Turn, seat: SeatSnapshot) -> None:
    tr = scene.tr
    words = {action: wording.choice(tr, seat.rules, action) for action in turn.allowed}
    if seat.has_knob:
        zones = tuple(Zone(words[each], each is turn.lit, each is seat.hint) for each in words)
        scene.show(_zones_view, room, tr("YOUR TURN") if room.height > _ROOMY else "", zones)
        return
    moves = {action: move for move, action in ACTIONS.items() if action in words}
    guide = StickGuide(
        tr("YOUR TURN"),
        tuple((move, words[action]) for action, move in moves.items()),
        moves.get(turn.lit),
        next((move for action, move in moves.items() if action is seat.hint), None),
        aside=tr("HOLD ←: GIVE UP") if Action.SURRENDER in words else "",
    )
    scene.show(_stick_guide_view, room, guide)


def _question(scene: Scene, room: Room, question: Question, seat: SeatSnapshot) -> None:
    title, detail = _title_and_detail(scene.tr, question.topic, seat.bet // 2)
    words = {option: wording.option(scene.tr, option) for option in question.options}
    if seat.has_knob:
        zones = (Zone(words[each], each is question.lit, each is seat.hint) for each in words)
        scene.show(_zones_view, room, title, tuple(zones))
        return
    guide = StickGuide(
        "",
        tuple((PUSHES[option], word) for option, word in words.items()),
        PUSHES[question.lit] if question.lit else None,
        next((PUSHES[option] for option in question.options if option is seat.hint), None),
        above=title,
        below=detail,
    )
    scene.show(_stick_guide_view, room, guide)


def _title_and_detail(tr: Language, topic: QuestionKind, half_bet: int) -> tuple[str, str]:
    return {
        QuestionKind.STAND_UP: (tr("STAND UP?"), tr("ENDS YOUR RUN")),
        QuestionKind.SURRENDER: (tr("SURRENDER?"), tr("GET {chips} BACK", chips=half_bet)),
        QuestionKind.INSURANCE: (tr("INSURE FOR {chips}?", chips=half_bet), tr("PAYS 2 TO 1")),
        QuestionKind.REMATCH: (tr("ANOTHER GO?"), ""),
    }.get(topic, ("", ""))


def draw_lines(scene: Scene, room: Room, *lines: Line) -> int:
    """Draws lines in the middle of a room, and returns the y of the first."""
    pitch = LINE + 3 if room.height > _ROOMY else LINE
    top = room.top + (room.height - len(lines) * pitch + pitch - font.HEIGHT) // 2
    for row, (text, colour) in enumerate(lines):
        scene.text(text, room.middle, top + row * pitch, colour, CENTRE)
    return top


def _zones_view(scene: Scene, room: Room, title: str, zones: tuple[Zone, ...]) -> None:
    """Draws every zone in the order that a knob passes through them, in as few rows as fit."""
    rows: list[list[Zone]] = []
    for zone in zones:
        zone = zone._replace(label=f"*{zone.label}" if zone.is_hinted else zone.label)
        if room.height > _ROOMY or not rows or _row_width([*rows[-1], zone]) > room.width - 2:
            rows.append([])
        rows[-1].append(zone)
    pitch = LINE + 3 if room.height > _ROOMY else LINE
    spare = (room.height + 2) // pitch - len(rows)
    titles = [(title, GOLD)] if title and spare > 0 else []
    hints = [(scene.tr("TURN, THEN FIRE"), WHITE)] if spare > len(titles) else []
    top = draw_lines(scene, room, *titles, *[("", WHITE)] * len(rows), *hints)
    for number, row in enumerate(rows, len(titles)):
        x, y = room.middle - _row_width(row) // 2, top + number * pitch
        for label, is_lit, is_hinted in row:
            _label(scene, label, x, y, is_lit=is_lit, is_hinted=is_hinted)
            x += font.width(label) + _BETWEEN_ZONES


def _row_width(row: list[Zone]) -> int:
    return sum(font.width(zone.label) + _BETWEEN_ZONES for zone in row) - _BETWEEN_ZONES


def _label(scene: Scene, text: str, x: int, y: int, *, is_lit: bool, is_hinted: bool) -> None:
    if is_lit:
        scene.box(x - 1, y - 1, font.width(text) + 2, LINE, GOLD)
    scene.text(text, x, y, BLACK if is_lit else SKY if is_hinted else WHITE)


def _marked(guide: StickGuide, move: Move, label: str) -> str:
    """Returns a label with its arrow on the outer side, and the coach's star on the other."""
    arrow, star = wording.ARROWS[move], "*" if move is guide.hinted else ""
    space = " " if label.lstrip("+-")[:1].isdigit() else ""  # or it passes for a sign
    return star + label + space + arrow if move is Move.RIGHT else arrow + space + label + star


def _stick_guide_view(scene: Scene, room: Room, guide: StickGuide) -> None:
    is_roomy = room.height > _ROOMY
    x, y = room.middle, room.top + (room.height - font.HEIGHT) // 2 - (4 if is_roomy else 0)
    rise, gap = (20, 10) if is_roomy else (LINE, max(font.width(guide.middle) // 2 + 5, 7))
    texts: dict[Move, tuple[str, ...]] = {
        move: (_marked(guide, move, label),) for move, label in guide.labels
    }
    across = sum(font.width(texts[move][0]) + 2 for move in _SIDEWAYS if move in texts)
    for move, label in guide.labels:
        is_long = is_roomy and font.width(texts[move][0]) + gap >= room.width // 2
        if move in _SIDEWAYS and (is_long or across >= room.width):
            texts[move] = (label, _marked(guide, move, ""))  # the arrow goes under its word
    beside = [font.width(texts[move][0]) for move in _SIDEWAYS if move in texts]
    has_room_between = max(beside, default=0) + gap < room.width // 2
    if is_roomy:
        scene.text(guide.title, x, room.top + 8, GOLD, CENTRE)
        scene.text(scene.tr("THEN FIRE"), x, y + 36, WHITE, CENTRE)
        scene.text(guide.aside, x, room.top + room.height - 10, MINT, CENTRE)
    if guide.middle and not is_roomy:
        scene.text(guide.middle, x, y, GOLD, CENTRE)
    elif has_room_between:
        stick = joystick.from_above(guide.lit, is_large=is_roomy)
        scene.put_centred(stick, x + 1, y + (font.HEIGHT - stick.height) // 2)
    scene.text(guide.above, x, y - rise, GOLD, CENTRE)
    scene.text(guide.below, x, y + rise, MINT, CENTRE)
    for move, (text, *under) in texts.items():
        width = font.width(text)
        left, top = {
            Move.UP: (x - width // 2, y - rise),
            Move.DOWN: (x - width // 2, y + rise),
            Move.LEFT: (max(x - gap - width + 1, room.left + 1), y),
            Move.RIGHT: (min(x + gap + 1, room.left + room.width - width - 1), y),
        }[move]
        _label(scene, text, left, top, is_lit=move is guide.lit, is_hinted=move is guide.hinted)
        for marks in under:
            colour = SKY if move is guide.hinted else WHITE
            align = CENTRE if is_roomy else LEFT if move is Move.LEFT else RIGHT
            scene.text(marks, left + width * align // 2, top + LINE, colour, align)
