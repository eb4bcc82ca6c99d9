"""The page on which a name is entered."""

from string import ascii_uppercase, digits

from cabinet.service.widgets.digit_entry import DigitEntry, Wheel
from cabinet.service.widgets.page import Page
from cabinet.settings.kinds import NAME_LENGTH
from cabinet.settings.live import LiveSettings

_LETTERS = f" {ascii_uppercase}{digits}.,'&-#()/!"


def name_page(settings: LiveSettings) -> Page:
    """Returns the name's page. A letter that no wheel has stays until its wheel is turned."""
    name = settings.now.operator.name.ljust(NAME_LENGTH)
    wheels = [Wheel(_faces_with(letter), letter) for letter in name]

    def accept(text: str) -> None:
        if text != name:
            settings.change({"operator.name": text.strip(" ")})

    return DigitEntry("NAME", "WHAT COLLECTIONS AND REPORTS CALL THIS CABINET.", wheels, accept)


def _faces_with(letter: str) -> str:
    if letter.isascii() and letter.upper() in _LETTERS:
        return _LETTERS.replace(letter.upper(), letter)
    return _LETTERS + letter
