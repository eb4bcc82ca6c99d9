"""The input test's notes, under its right-hand column of switches."""

from cabinet.frame.controls import STICK_MOVES, Control
from cabinet.graphics.scene import LINE, Scene
from cabinet.graphics.sprites import GREY

_TOP = 38 + 10 * (len(Control) - len(STICK_MOVES))


def input_notes_view(
    scene: Scene, test_money: str, paddles: tuple[tuple[int, int], ...], unmapped: str
) -> None:
    notes = [f"TEST MONEY: {test_money}"]
    notes += [f"PADDLE {seat}: {reading}" for seat, reading in paddles]
    notes += ["PRESSED BUT UNMAPPED:", unmapped[:22]] if unmapped else []
    notes += ["OVER 6 MS IS WORN"]
    for row, note in enumerate(notes):
        scene.text(note, scene.middle + 6, _TOP + row * LINE, GREY)
