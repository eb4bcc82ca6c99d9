"""The first start's pages for the picture, the sound, the game and the price."""

from collections.abc import Callable, Sequence

from cabinet.frame.controls import Control, Move
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Beep
from cabinet.graphics.scene import Scene
from cabinet.service.settings.price_entries import amount_entries
from cabinet.service.settings.price_outcome import what_players_read
from cabinet.service.settings.price_questions import PriceQuestions
from cabinet.service.settings.setting_rows import setting_entries
from cabinet.service.widgets.knob_as_stick import in_paddle_words
from cabinet.service.widgets.page import LEFT_OR_RIGHT, UP_OR_DOWN, Entry, Page, on_fire
from cabinet.service.widgets.views import BLACK, Row, fitting_view, test_card_view
from cabinet.settings.declare import Heading
from cabinet.settings.live import LiveSettings
from cabinet.settings.settings import FREE_PLAY

_CHIME_SECONDS = 1.2


class _Step(Page):
    """A few of the menu's rows."""

    hint = "↑↓: CHOOSE   ←→: CHANGE   FIRE: DONE"
    cursor: int = 0

    def __init__(self, settings: LiveSettings, heading: Heading) -> None:
        entries = setting_entries(settings, asked_first_under=heading)
        self._entries = sorted(entries, key=lambda entry: entry.heading is not heading)

    def rows(self) -> Sequence[Row]:
        return [(entry.label, entry.value()) for entry in self._entries]

    def push(self, push: Push) -> None:
        if push.move is Move.FIRE or not self._entries:
            self.done = True
        elif push.move in LEFT_OR_RIGHT:
            self._entries[self.cursor].act(push)
        else:
            self.cursor = (self.cursor + UP_OR_DOWN[push.move]) % len(self._entries)


class PictureStep(_Step):
    def __init__(self, settings: LiveSettings) -> None:
        super().__init__(settings, Heading.PICTURE)

    def draw(self, scene: Scene) -> None:
        scene.background = BLACK
        scene.show(test_card_view)
        hint = in_paddle_words(self.hint) if self.by_paddle else self.hint
        scene.show(fitting_view, tuple(self.rows()), self.cursor, hint)


class SoundStep(_Step):
    title = "HEAR THE SOUND"

    def __init__(self, settings: LiveSettings, outbox: Outbox) -> None:
        super().__init__(settings, Heading.SOUND)
        self._outbox, self._chime_in = outbox, 0.0

    def rows(self) -> Sequence[Row]:
        advice = "A CHIME IS PLAYING. IF YOU HEAR NONE, TURN THE TV UP, OR SEND IT ELSEWHERE."
        return [*super().rows(), ("",), (advice,)]

    def update(self, frame: Frame) -> None:
        super().update(frame)
        self._chime_in -= frame.inputs.elapsed
        if self._chime_in <= 0:
            self._chime_in = _CHIME_SECONDS
            self._outbox.emit(Beep.COIN)


class GameStep(_Step):
    title = "SET UP THE GAME"

    def __init__(self, settings: LiveSettings) -> None:
        super().__init__(settings, Heading.GAME)

    def rows(self) -> Sequence[Row]:
        about = [(entry.about,) for entry in self._entries[self.cursor :][:1]]
        return [*super().rows(), ("",), *about]


class PriceStep(Page):
    """The answers to the questions about the price, and what players will read."""

    title = "SET A PRICE"
    hint = "↑↓: CHOOSE   ←→: CHANGE   FIRE: OPEN"
    cursor: int = 0

    def __init__(self, settings: LiveSettings) -> None:
        self._settings = settings

    def rows(self) -> Sequence[Row]:
        entries = self._entries()
        return [
            *((entry.label, entry.value()) for entry in entries),
            ("",),
            (what_players_read(self._settings.now.coins.price()),),
            ("",),
            (entries[self.cursor].about,),
        ]

    def push(self, push: Push) -> None:
        entries = self._entries()
        if push.move in UP_OR_DOWN:
            self.cursor = (self.cursor + UP_OR_DOWN[push.move]) % len(entries)
        elif isinstance(page := entries[self.cursor].act(push), Page):
            self.opens = page

    def _entries(self) -> list[Entry]:
        return [
            *amount_entries(self._settings),
            *setting_entries(self._settings, asked_first_under=Heading.PRICE),
            Entry(Heading.PRICE, "START CHARGING", on_fire(self._start_charging)),
            Entry(Heading.PRICE, "BACK", on_fire(self._leave)),
        ]

    def _start_charging(self) -> None:
        self._settings.change({FREE_PLAY: False})
        self.done = True

    def _leave(self) -> None:
        self.done = True


def price_step(settings: LiveSettings) -> Page:
    """Returns the first of the questions, which are the only way to START CHARGING."""
    return PriceQuestions(settings, is_first=True, then=PriceStep(settings)).ask_currency()


class ServiceCheck(Page):
    """Stands before each step that may start charging."""

    def __init__(self, title: str, then: Callable[[], Page]) -> None:
        self.title, self._then = title, then

    def rows(self) -> Sequence[Row]:
        return [
            ("PRESS THE SERVICE BUTTON.",),
            ("",),
            ("ON A CABINET THAT CHARGES, IT IS THE ONLY WAY TO THE BOOKS AND THE SETTINGS.",),
            ("",),
            ("IF IT DOES NOTHING, GO BACK AND LEARN THE CONTROLS.",),
        ]

    def update(self, frame: Frame) -> None:
        if Control.SERVICE in frame.gestures:
            self.done, self.next = True, self._then()
        else:
            super().update(frame)
