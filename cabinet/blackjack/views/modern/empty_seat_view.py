"""The strip that stands for an empty seat or a waiting stack, and invites a player to it."""

from cabinet.blackjack.views.modern.art import chips as chip_art
from cabinet.blackjack.views.modern.art.palette import DEEP, FELTS, MINT, SEAT_COLOURS
from cabinet.blackjack.views.modern.columns import Column
from cabinet.graphics.scene import CENTRE, LINE, Scene, wrap
from cabinet.graphics.sprites import GOLD, WHITE

_HEIGHT = 138


def empty_seat_view(
    scene: Scene, column: Column, invitation: str, chips: int, is_waiting: bool
) -> None:
    room = column.whole
    middle, top = room.middle, room.top + (room.height - _HEIGHT) // 2
    scene.box(*room, FELTS[0], GOLD if is_waiting else DEEP)
    scene.text(scene.tr.term("label", "SEAT"), middle, top + 6, MINT, CENTRE)
    scene.text(str(column.seat), middle, top + 16, MINT, CENTRE, 3)
    for row, line in enumerate(wrap(invitation, room.width - 2)):
        scene.text(line, middle, top + 50 + row * LINE, GOLD, CENTRE)
    scene.put_centred(chip_art.pile(5, SEAT_COLOURS[column.seat]), middle, top + 92)
    scene.text(str(chips), middle, top + 116, GOLD if is_waiting else WHITE, CENTRE)
    scene.text(scene.tr.term("label", "CHIPS"), middle, top + 116 + LINE, MINT, CENTRE)
