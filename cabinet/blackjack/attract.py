"""What an empty cabinet shows: the title, a game against itself, the rules and the best runs."""

from collections.abc import Callable, Sequence
from enum import Enum, auto

from cabinet.blackjack.autoplay import Autoplayer, SensiblePlan
from cabinet.blackjack.table.scores.listings import Listing
from cabinet.frame.controls import SEATS, Move
from cabinet.frame.gestures import Frame


class AttractPage(Enum):
    TITLE = auto()
    DEMO = auto()
    RULES = auto()
    BEST_RUNS = auto()


_SECONDS = {
    AttractPage.TITLE: 12.0,
    AttractPage.DEMO: 30.0,
    AttractPage.RULES: 10.0,
    AttractPage.BEST_RUNS: 8.0,
}
_MOST_LISTS = 4  # in one lap
_LAPS_BETWEEN_TUNES = 5  # of the pages, a minute each
_PRESS_SECONDS = 0.3  # seconds between the demo's presses


class Attract:
    """Cycles through the pages until fire is pressed. `new_demo` makes a demo from a seed."""

    def __init__(
        self,
        new_demo: Callable[[int], Autoplayer],
        play_tune: Callable[[], None],
        listings: Callable[[], Sequence[Listing]],
    ) -> None:
        self._new_demo, self._play_tune, self._listings = new_demo, play_tune, listings
        self._lists_shown = 0
        self._laps = 0
        self.page = AttractPage.TITLE
        self.age = 0.0
        self.demo: Autoplayer | None = None
        self._since_press = 0.0

    @property
    def listing(self) -> Listing:
        """The list of best runs whose turn it is."""
        listings = self._listings()
        return listings[self._lists_shown % len(listings)]

    def show_title(self) -> None:
        self.page, self.age, self.demo = AttractPage.TITLE, 0.0, None

    def update(self, frame: Frame) -> bool:
        """Returns whether the screen stays up."""
        if any(push.move is Move.FIRE for push in frame.pushes):
            return False
        if frame.inputs.changes and self.page is not AttractPage.TITLE:
            self.show_title()
        self.age += frame.inputs.elapsed
        if self.age >= _SECONDS[self.page]:
            self._turn_page(frame.number)
        if self.demo:
            self._play(self.demo, frame.inputs.elapsed)
        return True

    def _turn_page(self, frame_number: int) -> None:
        pages = list(AttractPage)
        if self.page is AttractPage.BEST_RUNS:
            self._lists_shown += 1
            if self._lists_shown % min(len(self._listings()), _MOST_LISTS):
                self.age = 0.0
                return
        self.page = pages[(pages.index(self.page) + 1) % len(pages)]
        self.age, self.demo = 0.0, None
        if self.page is AttractPage.TITLE:
            self._laps += 1
            if self._laps % _LAPS_BETWEEN_TUNES == 0:
                self._play_tune()
        elif self.page is AttractPage.DEMO:
            # Seeded apart, so that watching the demo tells nothing of the real shoe.
            self.demo = self._new_demo(frame_number)
            self.demo.sit(*SEATS)

    def _play(self, demo: Autoplayer, elapsed: float) -> None:
        demo.frame_seconds = elapsed
        self._since_press += elapsed
        if self._since_press >= _PRESS_SECONDS:
            self._since_press = 0.0
            demo.follow(SensiblePlan())
        else:
            demo.step()
        demo.events.clear()  # a demo makes no sound and keeps no books
