"""Ways of working the operator's pages: a stick whose pushes are counted, and a paddle."""

from cabinet.frame.controls import Control as C
from cabinet.frame.inputs import Knob
from tests.coin_door import page


class Counted:
    """Stands for a rig or a driver, and counts the pushes that go through it."""

    def __init__(self, game):
        self._game, self.pushes = game, 0

    def __getattr__(self, name):
        return getattr(self._game, name)

    def tap(self, *controls):
        for control in controls:
            self.pushes += 1
            self._game.tap(control)


class Paddle:
    """The first seat's knob and button, on a driver. It has no stick."""

    def __init__(self, driver):
        self._driver, self.machine, self._angle = driver, driver.machine, 0.5
        self._turn(0)

    def tap(self, control):
        assert control in (C.P1_FIRE, C.SERVICE)
        self._driver.press(control)
        self._driver.release(control)

    def turn_to(self, cursor, place):
        """A little at a time, leaving it at a stop to repeat. `cursor` says what is lit."""
        # A knob that was at a stop when fire was pressed must come off it to repeat again.
        self._turn(min(max(self._angle, 0.18), 0.82) - self._angle)
        for _ in range(3000):
            if cursor() == place:
                return
            self._turn(0.02 if cursor() < place else -0.02)
        raise AssertionError(f"the knob never reached {place}")

    def open(self, label):
        """From the top menu."""
        menu = self.machine.service
        entry = next(each for each in menu.entries if each.label == label)
        if entry.heading.is_group:
            self.take_row(entry.heading)
        self.take_row(label)

    def take_row(self, label):
        menu = self.machine.service
        self.turn_to(lambda: menu.cursor, [row.label for row in menu.listed].index(label))
        self.tap(C.P1_FIRE)

    def pick(self, cell):
        grid = page(self).grid
        self.turn_to(lambda: grid.cursor, grid.cells.index(cell))
        self.tap(C.P1_FIRE)

    def _turn(self, by):
        self._angle = min(max(self._angle + by, 0), 1)
        self._driver.step(messages=[Knob(1, self._angle, round(self._angle * 1023))])
