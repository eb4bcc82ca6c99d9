"""Describes the computer and the software, for a builder's report."""

import platform
from functools import cache

import pygame

from cabinet.pin_usage.this_pi import board_model
from cabinet.version import version


def pygame_build() -> str:
    return f"{'pygame-ce' if getattr(pygame, 'IS_CE', False) else 'pygame'} {pygame.version.ver}"


@cache
def about_this_computer() -> tuple[str, str]:
    board = board_model() or f"{platform.system()} {platform.machine()}"
    return board, f"cabinet {version()}, {pygame_build()}"
