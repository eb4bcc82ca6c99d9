"""The service menu: entries under their headings, worked by any joystick."""

from collections.abc import Sequence

from cabinet.frame.bookkeeping import Topic
from cabinet.frame.controls import Control
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Beep
from cabinet.graphics.scene import Scene
from cabinet.service.settings.passcode import GATE_SECONDS, PinGate
from cabinet.service.setup.wizard import Wizard
from cabinet.service.widgets.page import UP_OR_DOWN, Entry, Page, Remark, on_fire
from cabinet.service.widgets.parent_page import ParentPage
from cabinet.service.widgets.views import MenuRow, menu_view
from cabinet.settings.declare import Heading

_HINT = "↑↓: CHOOSE   ←→: CHANGE   FIRE: OPEN"


class Menu(ParentPage):
    title = "SERVICE"
    hint = _HINT

    def __init__(
        self, entries: Sequence[Entry], outbox: Outbox, gate: PinGate | None = None
    ) -> None:
        """Opens the menu. With a gate, nothing else is shown or done until that is passed."""
        super().__init__()
        self._outbox = outbox
        way_out = Entry(Heading.LEAVE, "BACK TO THE GAME", on_fire(self._leave))
        self.entries = sorted([*entries, way_out], key=lambda e: list(Heading).index(e.heading))
        self.opened = gate
        self._gate = gate
        self._idle = 0.0
        if not gate:
            outbox.note(Topic.MENU, "Menu opened")

    def update(self, frame: Frame) -> None:
        # Customers' coins must not hold it open.
        # Nor must a paddle that was left at its stop.
        pushes = (push for push in frame.pushes if not (push.is_turned and push.repeat))
        is_in_use = Control.SERVICE in frame.gestures or any(pushes)
        self._idle = 0.0 if is_in_use else self._idle + frame.inputs.elapsed
        page = self.opened or self
        is_dismissed = Control.SERVICE in frame.gestures and not page.hears_service_button
        if is_dismissed or self._idle >= (GATE_SECONDS if self._gate else page.patience):
            self.done = True
        else:
            super().update(frame)

    def push(self, push: Push) -> None:
        self._outbox.emit(Beep.MOVE)
        self.hint = _HINT
        if push.move in UP_OR_DOWN:
            self.cursor = (self.cursor + UP_OR_DOWN[push.move]) % len(self.entries)
            return
        result = self.entries[self.cursor].act(push)
        if isinstance(result, Remark):
            self.hint = result.text
        elif isinstance(result, Wizard):
            # It listens to every control, the service button too, so it takes the menu's place.
            self.done, self.next = True, result
        else:
            self.opened = result

    def draw_own(self, scene: Scene) -> None:
        self.draw_title(scene)
        rows = tuple(MenuRow(each.heading, each.label, each.value()) for each in self.entries)
        scene.show(menu_view, rows, self.cursor)

    def on_closed(self, page: Page) -> None:
        self.hint = page.last_word or _HINT
        if self._gate:
            self.done, self._gate = not self._gate.is_passed, None

    def _leave(self) -> None:
        self.done = True
