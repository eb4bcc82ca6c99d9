"""The steps of a visit, by the joystick or a paddle."""

from cabinet.frame.controls import Control as C
from cabinet.frame.inputs import Knob
from cabinet.service.books.collection_page import ReceiptPage
from cabinet.service.books.count_page import CountPage
from cabinet.service.visit.date_pages import TodayPage
from tests.coin_door import dial, outcome, page, visit


def reach(game, *kinds):
    game.until(lambda: isinstance(page(game), kinds))
    return page(game)


def begin(game):
    """From the visit's first page to the date or the count of a new collection."""
    game.until(lambda: page(game).books)
    game.tap(C.P1_RIGHT if page(game).offers_to_finish else C.P1_FIRE)
    return reach(game, TodayPage, CountPage)


def count(game, amount):
    """Enters the count, or with None skips it, and returns the collection on the receipt."""
    if amount:
        dial(game, str(amount).zfill(len(page(game).wheels)))
    else:
        game.tap(C.P1_FIRE, *[C.P1_DOWN] * (amount == 0), C.P1_FIRE)
    return receipt(game)


def receipt(game):
    game.until(lambda: isinstance(page(game), ReceiptPage) and page(game).collection)
    game.until(lambda: page(game).has_code)
    return page(game).collection


def collect(game, counted=None):
    """Makes a collection, with no date if the cabinet has none, and stops at its receipt."""
    visit(game, "VISIT")
    if isinstance(begin(game), TodayPage):
        game.tap(*[C.P1_LEFT] * 3, C.P1_FIRE)
    return count(game, counted)


def finish(game):
    """Goes on from the receipt, and returns what is said of the drive."""
    game.tap(C.P1_FIRE)
    return outcome(game)


def knob_of(game):
    """Fits a paddle to the first seat, and returns a function that turns it by some steps."""
    angle = 0.3

    def turn(steps, *, held=False):
        nonlocal angle
        game.set(C.P1_FIRE, held)
        angle += 0.101 * steps
        game.parts.latch.post(Knob(1, angle, round(angle * 1023)))
        game.wait(0.1)
        game.set(C.P1_FIRE, False)

    turn(0)
    return turn
