"""Builds the parts from the settings, and hands them to each other."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, Generic

from cabinet.devices.audio.speaker import Speaker
from cabinet.devices.buses.kernel import Kernel
from cabinet.devices.controllers import Controllers
from cabinet.devices.input.latch import Latch
from cabinet.devices.notify import Notifier
from cabinet.devices.video.display import Display
from cabinet.frame.inputs import FrameTiming, Notice
from cabinet.graphics import pixels
from cabinet.language.notices import BAD_SETTINGS
from cabinet.machine.machine import AnyGame, Machine
from cabinet.pin_usage import card_image, this_pi
from cabinet.route.usb_drive.mount import DRIVES
from cabinet.route.usb_drive.worker import UsbWorker
from cabinet.settings.layers import MENU_FILE, Layers
from cabinet.settings.sections import vanished_notice, vanished_topic
from cabinet.store.background import BackgroundStore
from cabinet.store.disk.durability import volatile_file_system
from cabinet.store.event_log import EventLog
from cabinet.store.salvage.recovery import Recovered
from cabinet.store.store import Store
from cabinet.timing.clock import Clock
from cabinet.timing.pacer import Pacer


@dataclass(frozen=True)
class Options:
    """What a cabinet is built on, and how it was asked to run."""

    state_dir: Path
    clock: Clock
    display: Display
    open_pins: Callable[[], Any]
    open_store: Callable[..., Store] = BackgroundStore
    flags: dict[str, object] = field(default_factory=dict)  # settings from the command line
    seed: int | None = None
    log: Path | None = None
    appliance: bool = False
    resume: bool = True
    drives: Path = DRIVES
    root: Path = Path("/")  # where the computer is looked at
    kernel: Kernel = field(default_factory=Kernel)  # for its I2C and SPI buses
    doctor: Callable[[], tuple[str, ...]] = lambda: ("There is no doctor here",)
    # Given the last frame's timing and the sound card in use, it returns the report's text.
    bug_report: Callable[[FrameTiming, str], str] = lambda *_: "There is no doctor here\n"


class Parts(Generic[AnyGame]):
    def __init__(
        self, game: type[AnyGame], options: Options, layers: Layers, found: Recovered | None = None
    ) -> None:
        """Builds them all. `found` is the state folder as it was read for the settings."""
        self.options, self.layers, self.display = options, layers, options.display
        self.latch = Latch(options.clock.now)
        post = self.latch.post
        self.log = EventLog(options.log, post)
        is_image = options.appliance and card_image.is_at(options.root)
        is_mounted = not is_image or os.path.ismount(options.state_dir)
        self.store = options.open_store(options.state_dir, post, is_mounted=is_mounted, found=found)
        if not is_mounted:
            layers.assume_coin_op()
        self.machine = self._restored_machine(game)
        self._start_store(is_image)
        pixels.prepare(self.machine.game.art())
        header, now = this_pi.account(options.root), options.clock.now
        self.controllers = Controllers(
            self.machine, self.latch, now, options.open_pins, header, options.kernel
        )
        self.speaker = Speaker(post)
        self.notifier = Notifier()
        self.usb = UsbWorker(options.drives, self.store, layers, game, post)
        self.pacer = Pacer(options.clock, self.machine.settings.display.reserve)
        self._post_warnings()

    def _restored_machine(self, game: type[AnyGame]) -> Machine[AnyGame]:
        layers, options = self.layers, self.options
        settings = layers.schema.changed(layers.settings(), options.flags)
        from_file = layers.schema.changed(layers.without_menu(), options.flags)
        random = SystemRandom() if options.seed is None else Random(options.seed)
        machine = Machine(
            game, settings, random, has_store=True, from_file=from_file, appliance=options.appliance
        )
        if lost := machine.restore(self.store.documents, afresh=not options.resume):
            self.store.report_loss(lost)
        if layers.last_run:
            machine.audit_notes.settings_changed(layers.last_run, layers.settings(), in_file=True)
        return machine

    def _start_store(self, is_image: bool) -> None:
        if self.layers.menu_is_damaged:
            text = "The service menu's settings are lost: set them again"
            self.store.report_loss(text, [MENU_FILE])
        self.store.watch_free_play(lambda: self.machine.cashier.price.free_play)
        is_first_start = is_image and self.store.wants_first_start()
        self.store.start(self.layers.files(appliance=self.options.appliance))
        if self.store.is_failing:
            self.machine.cashier.hold_back()
        elif is_first_start:
            self.machine.begin_first_start()

    def _post_warnings(self) -> None:
        settings, options = self.machine.settings, self.options
        for index, text in enumerate(self.layers.mistakes):
            self.latch.post(Notice(f"settings {index}", text, gist=BAD_SETTINGS))
        for key in self.layers.vanished:
            self.latch.post(Notice(vanished_topic(key), vanished_notice(key), gist=BAD_SETTINGS))
        faults = list(map(str, this_pi.cannot_honour(settings, options.root)))
        must_last = options.appliance or not settings.coins.free_play
        if must_last and (kind := volatile_file_system(options.state_dir)):
            faults.append(f"Credits and books will not outlast a reboot: they are kept on {kind}")
        for index, fault in enumerate(faults):
            self.latch.post(Notice(f"start {index}", fault))
