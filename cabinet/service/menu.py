"""The service menu: a top menu and its groups, none longer than a screen."""

from collections.abc import Sequence
from functools import partial

from cabinet.frame.bookkeeping import Topic
from cabinet.frame.controls import Control
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.inputs import Typed
from cabinet.frame.log_lines import LineKind, LogLine
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Beep
from cabinet.graphics.scene import Scene
from cabinet.service.settings.passcode import GATE_SECONDS, PinGate, Role
from cabinet.service.setup.wizard import Wizard
from cabinet.service.widgets.idle_timer import IdleTimer
from cabinet.service.widgets.page import UP_OR_DOWN, Entry, Page, Remark, on_fire
from cabinet.service.widgets.parent_page import ParentPage
from cabinet.service.widgets.views import MenuRow, menu_view
from cabinet.settings.declare import Heading

_TOP_HINT = "↑↓: CHOOSE   FIRE: OPEN"
_GROUP_HINT = "↑↓: CHOOSE   ←→: CHANGE   FIRE: OPEN"
_TOP_TITLE = "SERVICE"


class Menu(ParentPage):
    title = _TOP_TITLE
    hint = _TOP_HINT

    def __init__(
        self,
        entries: Sequence[Entry],
        outbox: Outbox,
        gate: PinGate | None = None,
        for_collector: Sequence[Entry] = (),
    ) -> None:
        """Opens the menu. With a gate, nothing else is shown or done until that is passed."""
        super().__init__()
        self._outbox, self._for_collector = outbox, for_collector
        self.group: Heading | None = None
        self._offer(entries)
        self.opened = gate
        self._gate = gate
        self._idle = IdleTimer()
        if not gate:
            outbox.note(Topic.MENU, LogLine.of(LineKind.MENU_OPENED, False))

    def update(self, frame: Frame) -> None:
        is_typing = any(isinstance(message, Typed) for message in frame.inputs.messages)
        is_service = Control.SERVICE in frame.gestures
        self._idle.update(frame, is_in_use=is_service or (is_typing and self.wants_typing))
        page = self.opened or self
        is_dismissed = is_service and not page.hears_service_button
        if is_dismissed or self._idle.seconds >= (GATE_SECONDS if self._gate else page.patience):
            self.done = True
        else:
            super().update(frame)

    def push(self, push: Push) -> None:
        self._outbox.emit(Beep.MOVE)
        self.hint = self._usual_hint()
        if push.move in UP_OR_DOWN:
            self.cursor = (self.cursor + UP_OR_DOWN[push.move]) % len(self.listed)
            return
        result = self.listed[self.cursor].act(push)
        if isinstance(result, Remark):
            self.hint = result.text
        elif isinstance(result, Wizard):
            # It listens to every control, the service button too, so it takes the menu's place.
            self.done, self.next = True, result
        else:
            self.opened = result

    def draw_own(self, scene: Scene) -> None:
        self.draw_title(scene)
        rows = tuple(MenuRow(row.heading.is_group, row.label, row.value()) for row in self.listed)
        scene.show(menu_view, rows, self.cursor)

    def on_closed(self, page: Page) -> None:
        self.hint = page.last_word or self._usual_hint()
        if self._gate:
            if self._gate.admitted is Role.COLLECTOR:
                self._offer(self._for_collector)
            self.done, self._gate = not self._gate.admitted, None

    def _offer(self, entries: Sequence[Entry]) -> None:
        way_out = Entry(Heading.LEAVE, "BACK TO THE GAME", on_fire(self._leave))
        self.entries = sorted([*entries, way_out], key=lambda e: list(Heading).index(e.heading))
        self.listed = self._top_rows()  # the rows on the screen, which the cursor counts

    def _usual_hint(self) -> str:
        return _GROUP_HINT if self.group else _TOP_HINT

    def _top_rows(self) -> list[Entry]:
        rows = []
        for heading in Heading:
            if (under := self._under(heading)) and heading.is_group:
                enter = on_fire(partial(self._enter, heading))
                rows.append(Entry(heading, heading.value, enter, lambda: ">"))
            else:
                rows += under
        return rows

    def _under(self, heading: Heading) -> list[Entry]:
        return [entry for entry in self.entries if entry.heading is heading]

    def _enter(self, group: Heading) -> None:
        """Lists a group. BACK is one push up from its first row, as the top menu's way out is."""
        back = Entry(Heading.LEAVE, "< BACK", on_fire(self._go_up))
        self.group, self.listed, self.cursor = group, [back, *self._under(group)], 1
        self.title, self.hint = group.value, _GROUP_HINT

    def _go_up(self) -> None:
        self.listed = self._top_rows()
        self.cursor = [row.heading for row in self.listed].index(self.group or Heading.LEAVE)
        self.group, self.title, self.hint = None, _TOP_TITLE, _TOP_HINT

    def _leave(self) -> None:
        self.done = True
