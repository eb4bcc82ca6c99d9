"""The board's name, and where its files are."""

from pathlib import Path

NAME = "cabinet"
TITLE = "Black Jack cabinet board"
REVISION = 1

PROJECT = Path(__file__).parent.parent / "board"
SCHEMATIC = PROJECT / f"{NAME}.kicad_sch"
BOARD = PROJECT / f"{NAME}.kicad_pcb"
PICTURE = PROJECT / "top.png"
