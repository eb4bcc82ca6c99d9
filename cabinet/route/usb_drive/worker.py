"""Runs the menu's requests of a USB drive one at a time, each on a thread of its own."""

import threading
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from cabinet.errors import CabinetError
from cabinet.frame.inputs import Message
from cabinet.frame.usb_drive import RestoreRequest, UsbAnswer, UsbJobKind, UsbRequest
from cabinet.route.usb_drive import bug_report, mount
from cabinet.settings.layers import Layers
from cabinet.settings.settings import Settings
from cabinet.store.disk.contents import Contents
from cabinet.store.store import Store

if TYPE_CHECKING:
    from cabinet.route.formats.backups import SavedGames
    from cabinet.route.restoring import Restore

_BUSY = "The drive is still busy with the last job. Wait, or pull it out and plug it in again"
_NO_BOOKS = "The books cannot be read: see FAULTS"


class UsbWorker:
    def __init__(
        self,
        drives: Path,
        store: Store,
        layers: Layers,
        game: "SavedGames",
        post: Callable[[Message], None],
    ) -> None:
        self._drives, self._store, self._layers = drives, store, layers
        self._game, self._post = game, post
        self._busy = threading.Lock()
        self._prepared: Restore | None = None
        self._request: RestoreRequest | None = None

    @property
    def wants_restart(self) -> bool:
        """Whether the operator is waiting for a restore, which needs the store to be closed."""
        return self._request is not None

    def ask(self, request: UsbRequest | RestoreRequest) -> None:
        """Takes a request from the frame's thread, which it never holds up."""
        if isinstance(request, RestoreRequest):
            self._request = request
        elif request.job is UsbJobKind.LOOK:
            self._start(request, partial(self._look, request))
        else:
            job = partial(self._work_on_the_books, request, self._layers.settings())
            self._store.lend(lambda contents: self._start(request, partial(job, contents)))

    def write_bug_report(self, request: UsbRequest, make_text: Callable[[], str]) -> None:
        """Takes that request, which needs no books: it is most wanted when they are at fault."""
        self._start(request, partial(self._write_bug_report, request, make_text))

    def restore(self, state_dir: Path) -> UsbAnswer:
        """Makes the restore that was asked for, and returns how it went."""
        from cabinet.route import restoring

        assert self._prepared and self._request
        plan = self._prepared._replace(keeps_price=self._request.keeps_price)
        answer = self._request.answer
        try:
            done = restoring.restore(plan, state_dir, self._store.system, replace=True)
        except CabinetError as error:
            return replace(answer, trouble=f"Nothing was restored. {error}")
        return replace(answer, done=done)

    def _start(self, request: UsbRequest, job: Callable[[], UsbAnswer]) -> None:
        if self._busy.acquire(blocking=False):
            threading.Thread(target=self._run, args=(request, job), name="usb", daemon=True).start()
        else:
            self._post(UsbAnswer(request, has_drive=False, trouble=_BUSY, is_safe=False))

    def _run(self, request: UsbRequest, job: Callable[[], UsbAnswer]) -> None:
        try:
            answer = job()
        except CabinetError as error:
            answer = UsbAnswer(request, has_drive=False, trouble=str(error))
        except Exception as error:
            # A thread that died would stop the game, and no drive is worth that.
            traceback.print_exc()
            answer = UsbAnswer(request, trouble=f"That went wrong ({type(error).__name__})")
        self._busy.release()
        self._post(answer)

    def _look(self, request: UsbRequest) -> UsbAnswer:
        return UsbAnswer(request, has_drive=mount.find(self._drives) is not None)

    def _drive(self) -> Path:
        if not (drive := mount.find(self._drives)):
            raise CabinetError(f"{mount.PULLED}. {mount.NO_HARM}")
        return drive

    def _write_bug_report(self, request: UsbRequest, make_text: Callable[[], str]) -> UsbAnswer:
        text, drive = make_text(), self._drive()
        done = trouble = ""
        try:
            done = f"The report is in {bug_report.add(drive, text)}. It has no PIN or takings"
        except OSError as error:
            trouble = f"{mount.trouble_with(drive, error)}. {mount.NO_HARM}"
        return UsbAnswer(request, done=done, trouble=trouble, is_safe=mount.is_let_go(drive))

    def _work_on_the_books(
        self, request: UsbRequest, settings: Settings, contents: Contents | None
    ) -> UsbAnswer:
        drive = self._drive()
        if not contents:
            raise CabinetError(_NO_BOOKS)
        # Only now, so that a cabinet starts no later for them.
        from cabinet.route.cabinet_state import CabinetState
        from cabinet.route.usb_drive.jobs import UsbJob

        source = CabinetState(contents, settings, self._store.clock.stamp(contents))
        job = UsbJob(request, source, self._layers.schema, self._game, drive)
        answer = job.run()
        self._prepared = job.restore
        return answer
