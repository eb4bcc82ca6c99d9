"""Whether a card has still to be set up. One row says so, from its first boot until it is."""

from cabinet.coins.books import IDLE_COLUMNS
from cabinet.store.disk import layout
from cabinet.store.disk.contents import Contents
from cabinet.store.disk.layout import FIRST_START, LIFETIME, REPAIRS


def is_due(contents: Contents) -> bool:
    """Returns whether the first start is to come: never with books, or books that were lost."""
    has_books = layout.totals(contents, LIFETIME).keys() - IDLE_COLUMNS
    return FIRST_START in contents.rows and not (has_books or contents.get(REPAIRS))
