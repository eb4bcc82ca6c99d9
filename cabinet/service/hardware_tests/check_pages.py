"""The pages for checking the hardware, and the list of its faults."""

from collections.abc import Callable, Sequence

from cabinet.coins.meter import Meter
from cabinet.coins.price import Price
from cabinet.coins.wording import amount_phrase
from cabinet.frame.controls import SEATS, Control, Move, stick
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.inputs import Bounce
from cabinet.frame.outbox import Outbox
from cabinet.frame.outputs import Lamp, Output
from cabinet.frame.sounds import Sound
from cabinet.frame.sources import Source
from cabinet.graphics.scene import Scene
from cabinet.service.hardware_tests.input_notes_view import input_notes_view
from cabinet.service.widgets.page import LEFT_OR_RIGHT, UP_OR_DOWN, Page
from cabinet.service.widgets.parent_page import ParentPage
from cabinet.service.widgets.views import (
    BLACK,
    Row,
    switch_view,
    test_advice_view,
    test_card_view,
)

_HOLD_TO_LEAVE = 2.0


class TestPattern(Page):
    def draw(self, scene: Scene) -> None:
        scene.background = BLACK
        scene.show(test_card_view)
        scene.show(test_advice_view)


class InputTest(Page):
    title = "INPUT TEST"
    hint = "HOLD FIRE: BACK.  COINS HERE GIVE NO CREDIT"
    hears_service_button = True

    def __init__(self, price: Price) -> None:
        self._price, self.test_units = price, 0
        self._sources: dict[Control, Source] = {}  # the last one seen for each control
        self._presses: dict[Control, int] = {}
        self._bounce: dict[Source, float] = {}  # the longest seen
        self._unmapped = ""
        self._held: frozenset[Control] = frozenset()
        self._paddles: tuple[tuple[int, int], ...] = ()
        self._fire_held = 0.0

    def outputs_on(self) -> set[Output]:
        return {Output.LOCKOUT}

    def takes_as_test(self, coins: Sequence[int]) -> bool:
        self.test_units += sum(coins)
        return True

    def bounce_of(self, control: Control) -> float | None:
        return self._bounce.get(self._sources[control]) if control in self._sources else None

    def update(self, frame: Frame) -> None:
        for source, closed, control in frame.inputs.signals:
            if control:
                self._sources[control] = source
                self._presses[control] = self._presses.get(control, 0) + closed
            elif closed:
                self._unmapped = str(source)
        for message in frame.inputs.messages:
            if isinstance(message, Bounce):
                self._bounce[message.source] = max(
                    self._bounce.get(message.source, 0.0), message.seconds
                )
        self._held = frame.inputs.held
        self._paddles = tuple((seat, knob.reading) for seat, knob in sorted(frame.knobs.items()))
        is_held = any(stick(seat, Move.FIRE) in self._held for seat in SEATS)
        self._fire_held = self._fire_held + frame.inputs.elapsed if is_held else 0.0
        self.done = self._fire_held >= _HOLD_TO_LEAVE

    def draw(self, scene: Scene) -> None:
        self.draw_title(scene)
        for control in Control:
            presses, bounce = self._presses.get(control), self.bounce_of(control)
            scene.show(switch_view, control, control in self._held, presses, bounce)
        paid = amount_phrase(self._price, self.test_units)
        scene.show(input_notes_view, paid, self._paddles, self._unmapped)


class SoundTest(Page):
    title = "SOUND TEST"
    hint = "↑↓: NEXT   →: AGAIN   FIRE: BACK"
    cursor: int = 0

    def __init__(self, sounds: Sequence[Sound], outbox: Outbox) -> None:
        self._sounds, self._outbox = sounds, outbox

    def rows(self) -> Sequence[Row]:
        return [(sound.name.replace("_", " "),) for sound in self._sounds]

    def push(self, push: Push) -> None:
        super().push(push)
        if not (self.done or push.repeat):
            self.cursor = (self.cursor + UP_OR_DOWN.get(push.move, 0)) % len(self._sounds)
            self._outbox.emit(self._sounds[self.cursor])


class OutputTest(Page):
    title = "OUTPUT TEST"
    hint = "↑↓: CHOOSE   →: TRY   FIRE: BACK"
    cursor: int = 0

    def __init__(self, fitted: set[Output], meter: Meter, *, has_lamps: bool = False) -> None:
        self._fitted, self._meter = fitted, meter
        self._lamps = list(Lamp) if has_lamps else []
        self._switched_on: set[Output] = set()
        self.lit: set[Lamp] = set()

    def outputs_on(self) -> set[Output]:
        return self._switched_on

    def rows(self) -> Sequence[Row]:
        on = self._switched_on | ({Output.METER} if self._meter.is_on else set())
        states = {output: "ON" if output in on else "OFF" for output in self._fitted}
        return [
            *((output, states.get(output, "OFF IN THE SETTINGS")) for output in Output),
            *((lamp, "ON" if lamp in self.lit else "OFF") for lamp in self._lamps),
            ("",),
            ("A TEST CLICK MOVES THE METER, NOT THE BOOKS.",),
            ("THE LOCKOUT LETS COINS IN WHILE IT IS ON.",),
        ]

    def push(self, push: Push) -> None:
        super().push(push)
        if push.repeat:
            return
        listed: list[Output | Lamp] = [*Output, *self._lamps]
        self.cursor = (self.cursor + UP_OR_DOWN.get(push.move, 0)) % len(listed)
        if push.move is not Move.RIGHT:
            return
        chosen = listed[self.cursor]
        if isinstance(chosen, Lamp):
            self.lit ^= {chosen}
        elif chosen is Output.METER:
            self._meter.test()  # its coil is not made to stay on
        else:
            self._switched_on ^= {chosen}


def lamps_under_test(page: Page) -> set[Lamp]:
    """Returns the lamps that OUTPUT TEST has lit, if it is this page or is open under it."""
    if isinstance(page, ParentPage) and page.opened:
        return lamps_under_test(page.opened)
    return page.lit if isinstance(page, OutputTest) else set()


class FaultsPage(Page):
    title = "FAULTS"
    hint = "←→: OTHERS   FIRE: BACK"

    def __init__(self, faults: Callable[[], list[str]]) -> None:
        self._faults = faults
        self._index = 0

    def rows(self) -> Sequence[Row]:
        faults = self._faults()
        if not faults:
            return [("NONE.",)]
        index = self._index % len(faults)
        return [(f"{index + 1} OF {len(faults)}",), ("",), (faults[index],)]

    def push(self, push: Push) -> None:
        super().push(push)
        self._index += LEFT_OR_RIGHT.get(push.move, 0)
