"""A whole game that is not Black Jack: a credit buys a few rolls of a die."""

from dataclasses import dataclass

from cabinet.frame.controls import Move
from cabinet.machine.game import Game
from cabinet.saved_form import DamagedError, Fields
from cabinet.settings.declare import Heading, InMenu, setting
from cabinet.settings.kinds import whole


@dataclass(frozen=True)
class DiceSettings:
    rolls: int = setting(3, whole(1, 9), "Rolls for a credit.", InMenu(Heading.GAME, "ROLLS"))


class Dice(Game):
    TITLE = "Dice"
    SETTINGS = {"dice": DiceSettings}
    TALLIES = ("rolls",)

    def __init__(self, settings, till, outbox, random):
        self.till, self.outbox, self.random = till, outbox, random
        self.rolls_left = self.score = 0
        self.configure(settings)

    is_idle = property(lambda self: not self.rolls_left)
    is_new = property(lambda self: not self.score)
    paid_games = property(lambda self: int(self.rolls_left > 0))

    @classmethod
    def paid_games_in(cls, document):
        return int(bool(document and document["rolls_left"]))

    def configure(self, settings):
        self.settings = settings.section(DiceSettings)

    def step(self, frame):
        if not any(push.move is Move.FIRE for push in frame.pushes):
            return
        if self.rolls_left:
            self.rolls_left -= 1
            self.score += self.random.randint(1, 6)
            self.outbox.save({"rolls": 1})
        elif self.till.spend():
            self.rolls_left = self.settings.rolls

    def draw(self, scene, signs):
        scene.centred(f"SCORE {self.score}, CREDITS {signs.offer.credits}", 100)

    def save(self):
        return {"rolls_left": self.rolls_left, "score": self.score}

    def restore(self, document, *, afresh):
        try:
            saved = Fields(document)
            self.rolls_left, self.score = saved.whole("rolls_left"), saved.whole("score")
        except DamagedError:
            return ["dice"]
        return []
