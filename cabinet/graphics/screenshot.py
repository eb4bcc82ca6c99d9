"""A picture without a display."""

from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import Surface

from cabinet.errors import CabinetError
from cabinet.graphics.geometry import fit
from cabinet.graphics.painter import Painter
from cabinet.graphics.scene import Scene
from cabinet.settings.sections import DisplaySettings


def picture_of(
    draw: Callable[[Scene], None], size: tuple[int, int], display: DisplaySettings
) -> Surface:
    geometry = fit(size, display)
    surface = Surface(geometry.surface, 0, 32)
    painter = Painter(surface, geometry)
    scene = painter.new_scene()
    draw(scene)
    painter.paint(scene)
    scale = pygame.transform.smoothscale if geometry.is_blended else pygame.transform.scale
    return scale(surface, geometry.covers)


def save_screenshot(draw: Callable[[Scene], None], path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            pygame.image.save(picture_of(draw, (640, 480), DisplaySettings()), file, "png")
    except OSError as error:
        raise CabinetError(f"{path}: cannot be written: {error.strerror}") from None
