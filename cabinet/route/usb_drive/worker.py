"""Runs the menu's requests of a USB drive one at a time, each on a thread of its own."""

import threading
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cabinet.errors import CabinetError
from cabinet.frame.inputs import Message
from cabinet.frame.usb_drive import RestoreRequest, UsbAnswer, UsbJobKind, UsbRequest
from cabinet.route.usb_drive import mount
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
            self._start(request, None, None)
        else:
            settings = self._layers.settings()
            self._store.lend(lambda contents: self._start(request, contents, settings))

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

    def _start(
        self, request: UsbRequest, contents: Contents | None, settings: Settings | None
    ) -> None:
        if self._busy.acquire(blocking=False):
            arguments = (request, contents, settings)
            threading.Thread(target=self._run, args=arguments, name="usb", daemon=True).start()
        else:
            self._post(UsbAnswer(request, has_drive=False, trouble=_BUSY, is_safe=False))

    def _run(
        self, request: UsbRequest, contents: Contents | None, settings: Settings | None
    ) -> None:
        try:
            answer = self._answer(request, contents, settings)
        except CabinetError as error:
            answer = UsbAnswer(request, has_drive=False, trouble=str(error))
        except Exception as error:
            # A thread that died would stop the game, and no drive is worth that.
            traceback.print_exc()
            answer = UsbAnswer(request, trouble=f"That went wrong ({type(error).__name__})")
        self._busy.release()
        self._post(answer)

    def _answer(
        self, request: UsbRequest, contents: Contents | None, settings: Settings | None
    ) -> UsbAnswer:
        drive = mount.find(self._drives)
        if not settings:
            return UsbAnswer(request, has_drive=drive is not None)
        if not drive:
            raise CabinetError(f"{mount.PULLED}. {mount.NO_HARM}")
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
