"""A running cabinet, from its first frame until it is closed."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from typing import Generic

from cabinet.app.frame import FrameWork
from cabinet.app.startup import Options, Parts
from cabinet.devices.buses import binder
from cabinet.frame.controls import MONEY_LINES
from cabinet.machine.machine import AnyGame
from cabinet.service.usb_drive.backup_pages import RESTORE
from cabinet.service.usb_drive.job_page import OutcomePage
from cabinet.settings.layers import Layers
from cabinet.store.salvage.recovery import Recovered
from cabinet.timing.loop import FrameLoop

Stored = tuple[
    Layers, Recovered | None
]  # the settings, and the state folder that was read for them


class Cabinet(Generic[AnyGame]):
    def __init__(
        self, game: type[AnyGame], options: Options, stored: Stored, reload: Callable[[], Stored]
    ) -> None:
        self._game, self._reload = game, reload
        # Before the books open, so that the board's clock has set the time that they will use.
        binder.bind_missing(options.kernel, binder.wanted_by(stored[0].settings()))
        self._build(options, stored)

    def frame(self) -> None:
        self._loop.frame()
        if self.parts.usb.wants_restart:
            self._restore()

    def close(self) -> None:
        """Closes every part, the books first, even after an exception in a frame."""
        self._open.close()

    def _build(self, options: Options, stored: Stored) -> None:
        self.parts = parts = Parts(self._game, options, *stored)
        self.work = FrameWork(parts)
        self._loop = FrameLoop(self.work, options.clock, parts.pacer)
        self._open, self._open_books = contextlib.ExitStack(), contextlib.ExitStack()
        for part in (parts.display, parts.speaker, parts.log, parts.controllers):
            self._open.callback(part.close)
        self._open_books.callback(parts.store.close)
        self._open_books.callback(self.work.finish)
        self._open.push(self._open_books)
        self._open.callback(parts.notifier.close)

    def _restore(self) -> None:
        """Makes a restore. That replaces the wiring too, so every part is then built afresh."""
        options = self.parts.options
        self.parts.notifier.prepare_restart()
        self._open_books.close()
        # The pins are listened to meanwhile, so that a coin which gets in is not lost.
        page = OutcomePage(RESTORE, self.parts.usb.restore(options.state_dir))
        stored = self._reload()
        self.work.poll(0.0)
        pressed = (each.control for each in self.work.inputs.changes if each.pressed)
        paid = [self.parts.machine.pulse_on(line) for line in pressed if line in MONEY_LINES]
        self.close()
        self._build(replace(options, resume=True), stored)
        for money in paid:
            self.parts.latch.post(money)
        machine = self.parts.machine
        page.next, machine.service = machine.service or machine.new_pin_page(), page
        self.parts.notifier.after_restart()
