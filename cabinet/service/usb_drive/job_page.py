"""One job on a drive, as the operator sees it: plug it in, wait, and pull it out."""

from collections.abc import Callable

from cabinet.frame.controls import Control
from cabinet.frame.gestures import Frame, Push
from cabinet.frame.outbox import Outbox
from cabinet.frame.usb_drive import RestoreRequest, UsbAnswer, UsbJobKind, UsbRequest
from cabinet.graphics.scene import Scene
from cabinet.graphics.sprites import GOLD, INK, SALMON, WHITE
from cabinet.service.widgets.page import Page

SAFE, NOT_SAFE = "IT IS SAFE TO PULL THE DRIVE", "DO NOT PULL THE DRIVE"
_STILL_IN_USE = "THE DRIVE IS STILL IN USE"
_PLUG_IN = "PLUG IN A USB DRIVE. IT MUST BE FORMATTED AS FAT OR EXFAT."
_SLOW = "THE DRIVE IS VERY SLOW. IF YOU LEAVE THIS PAGE, THE JOB GOES ON."
_SLOW_RESTORE = "THE DRIVE IS VERY SLOW. IF YOU LEAVE THIS PAGE, NOTHING IS RESTORED."
_LOOK_SECONDS = 0.5
_SLOW_SECONDS = 60.0
_LINGER_SECONDS = 180.0


def usb_job_view(scene: Scene, said: str, trouble: str, verdict: str) -> None:
    scene.paragraph(said, 40, WHITE, most=5)
    scene.paragraph(trouble, 100 if said else 40, SALMON, most=6)
    if verdict:
        colour = GOLD if verdict == SAFE else SALMON
        scene.box(scene.middle - 100, 172, 200, 21, INK, colour)
        scene.centred(verdict, 179, colour)


class _Message(Page):
    said = trouble = verdict = ""

    def draw(self, scene: Scene) -> None:
        self.draw_title(scene)
        scene.show(usb_job_view, self.said, self.trouble, self.verdict)


class OutcomePage(_Message):
    """The page on how a job went. It also closes by itself, since a restore leaves no menu."""

    def __init__(self, title: str, answer: UsbAnswer) -> None:
        self.title = title
        self.said, self.trouble = (
            f"{each}." if each else "" for each in (answer.done, answer.trouble)
        )
        self.verdict = SAFE if answer.is_safe else _STILL_IN_USE
        self._shown_for = 0.0

    def update(self, frame: Frame) -> None:
        super().update(frame)
        self._shown_for += frame.inputs.elapsed
        self.done |= self._shown_for >= _LINGER_SECONDS or Control.SERVICE in frame.gestures


class RestoringPage(_Message):
    """The page that asks for the restore to be made, and is up meanwhile."""

    said = "RESTORING..."

    def __init__(self, title: str, outbox: Outbox, request: RestoreRequest) -> None:
        self.title, self.hint = title, ""
        outbox.emit(request)


class UsbJobPage(_Message):
    def __init__(
        self,
        title: str,
        outbox: Outbox,
        job: UsbJobKind,
        then: Callable[[UsbAnswer], Page | None] = lambda answer: None,
        file: str = "",
    ) -> None:
        """Starts a job. `then` gets its answer, and may return a page in the outcome's place."""
        self.title, self._outbox, self._then = title, outbox, then
        self._job, self._file = job, file
        self._asked: UsbRequest | None = None
        self._waited = 0.0
        # The file was chosen from this drive, so another is not waited for.
        self._ask(job if file else UsbJobKind.LOOK)

    def update(self, frame: Frame) -> None:
        self._waited += frame.inputs.elapsed
        for message in frame.inputs.messages:
            if isinstance(message, UsbAnswer) and message.to is self._asked:
                self._hear(message)
        if not (self._asked or self.done) and self._waited >= _LOOK_SECONDS:
            self._ask(UsbJobKind.LOOK)
        if self.hears_service_button and self._waited >= _SLOW_SECONDS:
            self.trouble = _SLOW_RESTORE if self._job is UsbJobKind.PREPARE_RESTORE else _SLOW
            self.hint, self.hears_service_button = Page.hint, False
        super().update(frame)

    def push(self, push: Push) -> None:
        if not self.hears_service_button:
            super().push(push)

    def _ask(self, job: UsbJobKind) -> None:
        self._asked, self._waited = UsbRequest(job, self._file), 0.0
        self._outbox.emit(self._asked)
        if job is not UsbJobKind.LOOK:
            # It cannot be left, or nothing would say when the drive is safe.
            self.hears_service_button = True
            self.said, self.trouble, self.verdict, self.hint = "WORKING...", "", NOT_SAFE, ""

    def _hear(self, answer: UsbAnswer) -> None:
        self._asked, self._waited = None, 0.0
        if answer.to.job is not UsbJobKind.LOOK:
            self.done, self.next = True, self._then(answer) or OutcomePage(self.title, answer)
        elif answer.has_drive:
            self._ask(self._job)
        else:
            self.said, self.trouble = "" if answer.trouble else _PLUG_IN, answer.trouble
