"""Names the page that has the screen, for the log."""

from typing import NamedTuple

from cabinet.service.menu import Menu
from cabinet.service.setup.first_start import FirstStart, SetupStep
from cabinet.service.setup.wizard import Wizard
from cabinet.service.widgets.page import Page
from cabinet.service.widgets.parent_page import ParentPage


class InSight(NamedTuple):
    """A title and the lit row's label. It has no value, so a PIN's digits are never in it."""

    title: str = ""
    row: str = ""


def in_sight(page: Page | None) -> InSight:
    """Returns what is up. Both are empty while the game has the screen."""
    while isinstance(page, ParentPage) and page.opened:
        page = page.opened
    match page:
        case None:
            return InSight()
        case Menu():
            return InSight(page.title, page.listed[page.cursor].label)
        case FirstStart():
            return InSight(page.title, list(SetupStep)[page.cursor].value[0])
        case Wizard():
            return InSight(page.title, page.asking or "")
    lit = () if page.cursor is None else page.rows()[page.cursor : page.cursor + 1]
    # A row with no columns is a sentence, which may quote a setting.
    return InSight(page.title, "".join(row[0] for row in lit if len(row) > 1))
