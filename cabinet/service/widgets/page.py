"""What the operator's screens have in common, and how one is listed in the menu."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cabinet.frame.controls import Move
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.outputs import Output
from cabinet.graphics.scene import Scene
from cabinet.graphics.sprites import NIGHT
from cabinet.service.widgets.knob_as_stick import in_paddle_words
from cabinet.service.widgets.views import Row, listing_view, title_view
from cabinet.settings.declare import Heading

UP_OR_DOWN = {Move.UP: -1, Move.DOWN: 1}
LEFT_OR_RIGHT = {Move.LEFT: -1, Move.RIGHT: 1}

STORE_IS_FAILING = "THE BOOKS CANNOT BE WRITTEN: SEE FAULTS"


class Page:
    """A service screen. Unless a subclass does more, it lists its rows until fire is pressed."""

    title = ""
    hint = "FIRE: BACK"
    cursor: int | None = None  # the row that is lit, and kept in sight
    done = False
    next: "Page | None" = None  # takes the screen when this one is done
    opens: "Page | None" = None  # takes the screen now, and gives it back when it is done
    last_word = ""  # for the menu to show when this one is done
    hears_service_button = False  # which would otherwise close the menu
    patience = 180.0  # idle seconds, since a menu left open would take no money all night
    by_paddle = False  # so its hints are in a paddle's words

    @property
    def wants_timing(self) -> bool:
        return False

    @property
    def is_rewiring(self) -> bool:
        return False

    @property
    def wants_typing(self) -> bool:
        return False

    def rows(self) -> Sequence[Row]:
        return ()

    def update(self, frame: Frame) -> None:
        for push in frame.pushes:
            if not (self.done or self.opens):
                self.push(push)

    def push(self, push: Push) -> None:
        self.done = push.move is Move.FIRE

    def come_back(self) -> None:
        """Takes the screen back from the page that it opened."""

    def draw(self, scene: Scene) -> None:
        self.draw_title(scene)
        scene.show(listing_view, tuple(self.rows()), self.cursor)

    def draw_title(self, scene: Scene, hint: str = "") -> None:
        scene.background = NIGHT
        hint = hint or self.hint
        scene.show(title_view, self.title, in_paddle_words(hint) if self.by_paddle else hint)

    def outputs_on(self) -> set[Output]:
        return set()

    def takes_as_test(self, coins: Sequence[int]) -> bool:
        return False


class Remark(NamedTuple):
    text: str
    is_trouble: bool = False


class Entry(NamedTuple):
    """A row of the menu. Its label is only for reading."""

    heading: Heading
    label: str
    act: Callable[[Push], Page | Remark | None]  # on fire, left or right
    value: Callable[[], str] = str
    about: str = ""


def on_fire(action: Callable[[], Page | Remark | None]) -> Callable[[Push], Page | Remark | None]:
    return lambda push: action() if push.move is Move.FIRE else None
