"""A line of figures along the foot of any screen."""

from cabinet.graphics.scene import LINE, Scene
from cabinet.graphics.sprites import NIGHT


def overlay_view(scene: Scene, text: str) -> None:
    scene.box(0, scene.height - LINE, scene.width, LINE, NIGHT)
    scene.centred(text, scene.height - LINE + 1)
