"""What a freshly flashed card asks before its first game. Fire alone walks through it."""

from collections.abc import Callable, Sequence
from enum import Enum

from cabinet.frame.controls import Control, Move
from cabinet.frame.events import EndFirstStart
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Beep
from cabinet.graphics.scene import CENTRE, RIGHT, Scene
from cabinet.graphics.sprites import GOLD, GREY, INK, NIGHT, PALE, PANEL, SALMON, WHITE
from cabinet.service.setup.first_start_steps import (
    GameStep,
    PictureStep,
    ServiceCheck,
    SoundStep,
    price_step,
)
from cabinet.service.setup.wizard import Wizard
from cabinet.service.setup.wizard_shortcut import HINT, WizardShortcut
from cabinet.service.usb_drive.backup_pages import copy_page, restore_page
from cabinet.service.widgets.page import UP_OR_DOWN, Page
from cabinet.service.widgets.parent_page import ParentPage
from cabinet.settings.live import LiveSettings


class SetupStep(Enum):
    CONTROLS = "LEARN THE CONTROLS", "NO NEED, IF THEY ALL WORK ALREADY."
    PICTURE = "FIT THE PICTURE", "FOR A TUBE, OR A SCREEN ON ITS SIDE."
    SOUND = "HEAR THE SOUND", "SETS THE VOLUME, AND WHERE IT GOES."
    GAME = "SET UP THE GAME", "CHOOSES HOW IT LOOKS."
    FREE_PLAY = "START ON FREE PLAY", "NO COINS ARE NEEDED."
    PRICE = "SET A PRICE", "THIS NEEDS A SERVICE BUTTON."
    COPY = "COPY SETTINGS", "ANOTHER CABINET'S PRICE AND RULES, BY USB."
    RESTORE = "RESTORE A BACKUP", "FROM A USB DRIVE, FOR A NEW CARD."
    SKIP = "SKIP ALL THIS", "IT IS ALL IN THE SERVICE MENU TOO."


_STEPS = list(SetupStep)


class FirstStart(ParentPage):
    title = "FIRST START"
    hint = "↑↓: CHOOSE   FIRE: GO ON"

    def __init__(
        self,
        settings: LiveSettings,
        outbox: Outbox,
        new_wizard: Callable[[], Wizard],
        notices: Callable[[], Sequence[str]],
    ) -> None:
        super().__init__()
        self._settings, self._outbox = settings, outbox
        self._new_wizard, self._notices = new_wizard, notices
        self._shortcut = WizardShortcut()
        self._finished: frozenset[SetupStep] = frozenset()
        self._service_works = False

    def update(self, frame: Frame) -> None:
        self._service_works |= Control.SERVICE in frame.gestures and not self.is_rewiring
        if not self.opened and self._wants_to_learn(frame):
            self.cursor, self.opened = 0, self._new_wizard()
        else:
            super().update(frame)

    def push(self, push: Push) -> None:
        self._outbox.emit(Beep.MOVE)
        self.cursor = (self.cursor + UP_OR_DOWN.get(push.move, 0)) % len(SetupStep)
        if push.move is not Move.FIRE:
            return
        match _STEPS[self.cursor]:
            case SetupStep.CONTROLS:
                self.opened = self._new_wizard()
            case SetupStep.PICTURE:
                self.opened = PictureStep(self._settings)
            case SetupStep.SOUND:
                self.opened = SoundStep(self._settings, self._outbox)
            case SetupStep.GAME:
                self.opened = GameStep(self._settings)
            case SetupStep.PRICE:
                self._open_if_service_works(lambda: price_step(self._settings))
            case SetupStep.COPY:
                self._open_if_service_works(lambda: copy_page(self._settings, self._outbox))
            case SetupStep.RESTORE:
                self.opened = restore_page(self._outbox)
            case SetupStep.FREE_PLAY | SetupStep.SKIP:
                self._end()

    def on_closed(self, page: Page) -> None:
        if not (self._settings.now.coins.free_play or self.opened):
            self._end()
        elif isinstance(page, Wizard) and page.is_saved:
            # The button that was pressed before may have been given another job.
            self._service_works = Control.SERVICE in page.learned
            self._go_on()
        elif isinstance(page, PictureStep | SoundStep | GameStep):
            self._go_on()

    def draw_own(self, scene: Scene) -> None:
        self.draw_title(scene)
        trouble = next(iter(self._notices()), "")
        scene.show(first_start_view, self.cursor, self._finished, trouble)

    def _wants_to_learn(self, frame: Frame) -> bool:
        """Returns whether a control with no job has moved, or one with any job is being held."""
        is_unknown = any(closed and not control for _, closed, control in frame.inputs.signals)
        is_held = self._shortcut.is_taken(frame, self._settings.now)
        return is_held or (is_unknown and SetupStep.CONTROLS not in self._finished)

    def _open_if_service_works(self, step: Callable[[], Page]) -> None:
        title = _STEPS[self.cursor].value[0]
        self.opened = step() if self._service_works else ServiceCheck(title, step)

    def _go_on(self) -> None:
        self._finished |= {_STEPS[self.cursor]}
        self.cursor += 1

    def _end(self) -> None:
        self._outbox.order(EndFirstStart())
        self.done = True


def first_start_view(
    scene: Scene, cursor: int, finished: frozenset[SetupStep], trouble: str
) -> None:
    for index, step in enumerate(SetupStep):
        gaps = sum(index >= first for first in (4, 7))  # between the groups of steps
        y, is_lit = 21 + index * 14 + 3 * gaps, index == cursor
        scene.box(scene.middle - 90, y, 180, 13, GOLD if is_lit else INK, PANEL)
        scene.text(step.value[0], scene.middle - 84, y + 3, NIGHT if is_lit else WHITE)
        if step in finished:
            scene.text("DONE", scene.middle + 84, y + 3, NIGHT if is_lit else PALE, RIGHT)
    scene.text(_STEPS[cursor].value[1], scene.middle, 156, WHITE, CENTRE)
    scene.paragraph(
        trouble or str(HINT), 167 if trouble else 180, SALMON if trouble else GREY, most=3
    )
