"""Celebrations. They lie over the lower part of the cards, and leave the prompts clear.

Each is drawn in steps, and a step is a cached view, so most frames of one cost nothing.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import cos, pi, sin

from cabinet.blackjack.table.moments import SECONDS, Moment, MomentKind
from cabinet.blackjack.views.modern.art import chips as chip_art
from cabinet.blackjack.views.modern.art import palette
from cabinet.blackjack.views.modern.art.cards import BIG, HUGE
from cabinet.blackjack.views.modern.columns import Column, footer_top
from cabinet.blackjack.views.modern.dealer_view import TRAY, dealer_room
from cabinet.blackjack.views.modern.hands import Room
from cabinet.graphics import font
from cabinet.graphics.lettering import headline
from cabinet.graphics.scene import HEIGHT, LINE, Scene
from cabinet.graphics.sprites import GOLD, WHITE, Sprite, box, on_top_of
from cabinet.language.languages import Language
from cabinet.language.phrase import term

_STEPS_A_SECOND = 20
_WORDS = {
    MomentKind.BLACK_JACK: term("plaque", "BLACK\nJACK!"),
    MomentKind.BUST: term("plaque", "BUST!"),
    MomentKind.DOUBLE_WIN: term("plaque", "DOUBLE\nWIN!"),
    MomentKind.STREAK: term("plaque", "{wins} IN\nA ROW!"),
    MomentKind.DEALER_BUST: term("plaque", "DEALER\nBUSTS!"),
    MomentKind.DEALER_BLACK_JACK: term("plaque", "BLACK\nJACK"),
    MomentKind.BANK: term("plaque", "BANK\nBROKEN!"),
}
_LOSSES = (MomentKind.BUST, MomentKind.DEALER_BLACK_JACK)
_COLOURS = dict.fromkeys(_LOSSES, (palette.FIRE, palette.BLACK, palette.CRIMSON)) | {
    MomentKind.STREAK: (palette.ICE, palette.NAVY, palette.SKY),
    MomentKind.BANK: (palette.GILT, palette.WINE, GOLD),
}
_SHAPES = ((3, False), (3, True), (2, False), (2, True), (1, False))  # a scale, and on two lines
_SPARK_COLOURS = (GOLD, WHITE, palette.SKY)
_DROP_COLOURS = (*palette.SEAT_COLOURS.values(), palette.BRASS)
_RANKS = 24  # pixels at the top of a card
_BOUNCE = (-7, -3, 0, -2, 0)  # a win drops in, and a loss shudders
_SHUDDER = (3, -3, 2, -2, 1, 0)
_SPARKS, _SPARK_STEPS = 10, 14
_RAINDROPS = 60
_FALL_STEPS = 30  # for the slowest drop to reach the rail


def draw_moment(scene: Scene, moment: Moment, column: Column | None, hands: int) -> None:
    """Draws a moment's animation over a seat's column, or over the dealer if that is None."""
    kind, step = moment.kind, _step(moment)
    if column is None or kind is MomentKind.BANK:
        room = dealer_room(scene)
    elif kind is MomentKind.CHIPS:
        count = min(abs(moment.number) // 4 + 1, 5)
        scene.show(_flight_view, column, count, moment.number > 0, step)
        return
    else:
        room = column.body if kind is MomentKind.FINISH else column.hand_room(moment.hand, hands)
    if kind not in _LOSSES and step < _SPARK_STEPS:
        scene.show(_sparks_view, room, step)
    if kind in _WORDS:
        scene.show(_plaque_view, kind, moment.number, room, min(step, len(_SHUDDER) - 1))


def draw_rain(scene: Scene, moment: Moment, sheltered: tuple[Room, ...]) -> None:
    """Draws the rain of chips for a broken bank, clear of the `sheltered` seats."""
    scene.show(_rain_view, _step(moment), sheltered)


def _step(moment: Moment) -> int:
    return int((moment.age or 0.0) * _STEPS_A_SECOND)


def moment_art(tr: Language) -> Iterator[Sprite]:
    for kind, (scale, is_stacked) in product(_WORDS, _SHAPES):
        yield _plaque(tr, kind, 0, scale, is_stacked)
    yield from (chip_art.spark(age, colour) for age in range(3) for colour in _SPARK_COLOURS)
    yield from map(chip_art.chip, _DROP_COLOURS)


@lru_cache(maxsize=64)
def _plaque(tr: Language, kind: MomentKind, number: int, scale: int, is_stacked: bool) -> Sprite:
    shades, ground, edge = _COLOURS.get(kind, (palette.GILT, palette.NAVY, GOLD))
    words = tr.translate(_WORDS[kind], wins=number).splitlines()
    if scale == 1:
        text = font.render(" ".join(words), shades[1])
        return on_top_of(box(text.width + 6, font.HEIGHT + 4, ground, edge), (text, 3, 2))
    lines = [headline(text, shades, scale) for text in (words if is_stacked else [" ".join(words)])]
    across, pitch = max(each.width for each in lines) + 4, font.HEIGHT * scale + 2
    parts = [(each, (across - each.width) // 2, 2 + n * pitch) for n, each in enumerate(lines)]
    return on_top_of(box(across, len(lines) * pitch + 4, ground, edge), *parts)


def _plaque_view(scene: Scene, kind: MomentKind, number: int, room: Room, step: int) -> None:
    height = BIG.height - 2 if BIG.height <= room.height < HUGE.height else room.height
    # The largest that leaves the ranks on show, or else the smallest.
    for shape in _SHAPES:
        sprite = _plaque(scene.tr, kind, number if kind is MomentKind.STREAK else 0, *shape)
        if sprite.width <= room.width and sprite.height <= height - _RANKS:
            break
    x, y = room.middle, room.top + height - sprite.height - 1
    if kind in _LOSSES:
        x += _SHUDDER[step]
    else:
        y += _BOUNCE[min(step, len(_BOUNCE) - 1)]
    scene.put_centred(sprite, x, y)


def _sparks_view(scene: Scene, room: Room, step: int) -> None:
    reach = 1 - 0.6 * (1 - step / _SPARK_STEPS) ** 2
    for index in range(_SPARKS):
        angle = (index + 0.25) * 2 * pi / _SPARKS
        spark = chip_art.spark(step * 3 // _SPARK_STEPS, _SPARK_COLOURS[index % 3])
        x = room.middle + cos(angle) * reach * (room.width / 2 - 4)
        y = room.top + room.height / 2 + sin(angle) * reach * (room.height / 2 - 4)
        scene.put_centred(spark, round(x), round(y) - spark.height // 2)


def _flight_view(scene: Scene, column: Column, count: int, is_won: bool, step: int) -> None:
    """Draws chips that fly in a line between the dealer's tray and the seat."""
    steps = SECONDS[MomentKind.CHIPS] * _STEPS_A_SECOND - 4
    seat = (column.whole.middle, column.whole.top + 4)
    (from_x, from_y), (to_x, to_y) = (TRAY, seat) if is_won else (seat, TRAY)
    chip = chip_art.chip(palette.SEAT_COLOURS[column.seat])
    for index in range(count):
        if 0 <= (done := (step - index) / steps) <= 1:
            x = from_x + (to_x - from_x) * done
            y = from_y + (to_y - from_y) * done - 12 * sin(pi * done)
            scene.put_centred(chip, round(x), round(y))


def _rain_view(scene: Scene, step: int, sheltered: tuple[Room, ...]) -> None:
    drops = list(map(chip_art.chip, _DROP_COLOURS))
    side, last_start = drops[0].width, SECONDS[MomentKind.BANK] * _STEPS_A_SECOND - _FALL_STEPS
    for index in range(_RAINDROPS):
        # Multiples of primes scatter them well enough, and the same way every time.
        x, speed = index * 89 % (scene.width - side), 7 + index * 7 % 4
        y = LINE + round((step - index * last_start / _RAINDROPS) * speed * scene.height / HEIGHT)
        roofs = [room.top - LINE for room in sheltered if -side < x - room.left < room.width]
        if LINE <= y <= min(roofs, default=footer_top(scene.height)) - side:
            scene.put(drops[index % len(drops)], x, y)
