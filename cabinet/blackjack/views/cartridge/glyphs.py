"""Our own letters and cards for the cartridge look, in its colours.

A pixel of the cartridge is two of the stage's wide and one high. Each row of a letter is two high.
"""

import unicodedata
from functools import lru_cache

from cabinet.graphics.sprites import Collage, Colour, Sprite, box, in_colours, on_top_of

TABLE = (110, 156, 66)
WHITE = (214, 214, 214)
INK = (20, 60, 0)
RED = (198, 108, 58)

WIDE = 2  # stage pixels to one of the cartridge's, across
PITCH, LETTER_HEIGHT = 4, 10
CARD_WIDTH, CARD_HEIGHT = 8, 16
TILE_WIDTH, TILE_HEIGHT = 5, 11

_LETTERS = {
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": "### #.. #.. #.. ###",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".## #.. #.# #.# .##",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# ###",
    "K": "#.# #.# ##. #.# #.#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#.# ### ### #.# #.#",
    "N": "### #.# #.# #.# #.#",
    "O": ".#. #.# #.# #.# .#.",
    "P": "### #.# ### #.. #..",
    "Q": ".#. #.# #.# ##. .##",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "V": "#.# #.# #.# #.# .#.",
    "W": "#.# #.# ### ### #.#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    " ": "... ... ... ... ...",
    ".": "... ... ... ... .#.",
    ",": "... ... ... .#. #..",
    ":": "... .#. ... .#. ...",
    ";": "... .#. ... .#. #..",
    "!": ".#. .#. .#. ... .#.",
    "?": "### ..# .#. ... .#.",
    "¡": ".#. ... .#. .#. .#.",
    "¿": ".#. ... .#. #.. ###",
    "º": "### #.# ### ... ...",
    "'": ".#. .#. ... ... ...",
    "`": "#.. .#. ... ... ...",
    '"': "#.# #.# ... ... ...",
    "-": "... ... ### ... ...",
    "_": "... ... ... ... ###",
    "+": "... .#. ### .#. ...",
    "=": "... ### ... ### ...",
    "*": "#.# .#. #.# ... ...",
    "/": "..# ..# .#. #.. #..",
    "\\": "#.. #.. .#. ..# ..#",
    "(": ".#. #.. #.. #.. .#.",
    ")": ".#. ..# ..# ..# .#.",
    "[": "##. #.. #.. #.. ##.",
    "]": ".## ..# ..# ..# .##",
    "<": "..# .#. #.. .#. ..#",
    ">": "#.. .#. ..# .#. #..",
    "%": "#.# ..# .#. #.. #.#",
    "$": ".## ##. ### .## ##.",
    "¢": ".#. ### #.. ### .#.",
    "£": ".## .#. ### .#. ###",
    "€": ".## #.. ### #.. .##",
    "¥": "#.# .#. ### .#. .#.",
    "₩": "#.# ### #.# ### #.#",
    "₹": "### ..# ### .#. ..#",
    "↑": ".#. ### .#. .#. .#.",
    "↓": ".#. .#. .#. ### .#.",
    "←": "..# .## ### .## ..#",
    "→": "#.. ##. ### ##. #..",
}
UNKNOWN = "### ### ### ### ###"
# These are in rows of one pixel, and take three of a letter's ten.
_ACCENTS = {
    "\N{COMBINING ACUTE ACCENT}": "..# .#. ... {}",
    "\N{COMBINING GRAVE ACCENT}": "#.. .#. ... {}",
    "\N{COMBINING CIRCUMFLEX ACCENT}": ".#. #.# ... {}",
    "\N{COMBINING TILDE}": ".## ##. ... {}",
    "\N{COMBINING DIAERESIS}": "#.# #.# ... {}",
    "\N{COMBINING CEDILLA}": "{} .#. .#. ##.",
}
_UNDER_AN_ACCENT = (0, 1, 1, 2, 3, 3, 4)
_RANKS = {
    "A": "..##.. .#..#. #....# ###### #....# #....#",
    "2": "#####. .....# ..###. .#.... #..... ######",
    "3": "#####. .....# ..###. .....# .....# #####.",
    "4": "#...#. #...#. #...#. ###### ....#. ....#.",
    "5": "###### #..... #####. .....# .....# #####.",
    "6": ".####. #..... #####. #....# #....# .####.",
    "7": "###### .....# ....#. ...#.. ..#... ..#...",
    "8": ".####. #....# .####. #....# #....# .####.",
    "9": ".####. #....# #....# .##### .....# .####.",
    "10": "#.#### #.#..# #.#..# #.#..# #.#..# #.####",
    "J": "...### ....#. ....#. ....#. #...#. .###..",
    "Q": ".####. #....# #....# #..#.# #...#. .###.#",
    "K": "#...#. #..#.. ###... #..#.. #...#. #....#",
}


def shape(letter: str) -> str:
    """Returns a letter's rows, without its accent. One that is not here is a solid block."""
    plain = unicodedata.normalize("NFKD", letter).upper()[0]
    return _LETTERS.get(letter) or _LETTERS.get(plain, UNKNOWN)


@lru_cache(maxsize=512)
def _letter(letter: str, colour: Colour, scale: int) -> Sprite:
    if not (accent := _ACCENTS.get(unicodedata.normalize("NFD", letter)[-1])):
        return _inked(shape(letter), colour, scale)
    rows = accent.format(" ".join(shape(letter).split()[row] for row in _UNDER_AN_ACCENT))
    wide = ["".join(mark * WIDE for mark in row) for row in rows.split()]
    return in_colours(wide, {"#": colour}, scale)


@lru_cache(maxsize=512)
def _inked(rows: str, colour: Colour, scale: int = 1) -> Sprite:
    return in_colours(rows.split(), {"#": colour}, WIDE * scale)


@lru_cache(maxsize=512)
def lettering(text: str, colour: Colour, scale: int = 1) -> Sprite:
    step = PITCH * WIDE * scale
    letters = [(_letter(each, colour, scale), n * step, 0) for n, each in enumerate(text)]
    return Collage(len(text) * step - WIDE * scale, LETTER_HEIGHT * scale, letters)


@lru_cache(maxsize=32)
def card(rank: str, *, is_red: bool) -> Sprite:
    """Returns a card, which has no suit. One with no rank is face down."""
    blank = box(CARD_WIDTH * WIDE, CARD_HEIGHT, WHITE)
    return (
        on_top_of(blank, (_inked(_RANKS[rank], RED if is_red else INK), WIDE, 2)) if rank else blank
    )


@lru_cache(maxsize=32)
def tile(rank: str, *, is_red: bool) -> Sprite:
    """Returns a small card, for a hand far longer than any that the cartridge dealt."""
    letter = _inked(shape("T" if rank == "10" else rank), RED if is_red else INK)
    return on_top_of(box((TILE_WIDTH - 1) * WIDE + 1, TILE_HEIGHT - 1, WHITE), (letter, 1, 0))
