"""Builds the parts from the settings, and hands them to each other."""

import contextlib
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, Generic

from cabinet.devices.about import about_this_computer
from cabinet.devices.audio.speaker import Speaker
from cabinet.devices.controllers import Controllers
from cabinet.devices.input.latch import Latch
from cabinet.devices.notify import Notifier
from cabinet.devices.picture_and_sound import PictureAndSound
from cabinet.devices.video import qr_code
from cabinet.devices.video.display import Display
from cabinet.frame.controls import Control
from cabinet.frame.events import (
    BooksRequest,
    ClockRequest,
    Event,
    FindingsRequest,
    Noted,
    NoticeRaised,
    QrCodeRequest,
    Report,
    Save,
    SettingsChanged,
)
from cabinet.frame.inputs import Findings, Inputs, Money, Notice, Picture
from cabinet.frame.sounds import Sound
from cabinet.frame.usb_drive import RestoreRequest, UsbRequest
from cabinet.graphics import pixels
from cabinet.graphics.overlay_view import overlay_view
from cabinet.graphics.scene import Scene
from cabinet.machine.machine import AnyGame, Machine
from cabinet.pin_usage import card_image, this_pi
from cabinet.route.usb_drive.mount import DRIVES
from cabinet.route.usb_drive.worker import UsbWorker
from cabinet.service.usb_drive.job_page import OutcomePage
from cabinet.settings.layers import MENU_FILE, Layers
from cabinet.store.background import BackgroundStore
from cabinet.store.disk.durability import volatile_file_system
from cabinet.store.event_log import EventLog
from cabinet.store.store import Store
from cabinet.timing.clock import Clock
from cabinet.timing.loop import FrameLoop
from cabinet.timing.pacer import Pacer


@dataclass(frozen=True)
class Options:
    flags: dict[str, object] = field(default_factory=dict)  # settings from the command line
    seed: int | None = None
    log: Path | None = None
    appliance: bool = False
    resume: bool = True
    sticks: Path = DRIVES
    root: Path = Path("/")  # where the computer is looked at
    doctor: Callable[[], tuple[str, ...]] = lambda: ("There is no doctor here",)


class Cabinet(Generic[AnyGame]):
    def __init__(
        self,
        game: type[AnyGame],
        state_dir: Path,
        layers: Layers,
        options: Options,
        clock: Clock,
        display: Display,
        open_pins: Callable[[], Any],
        open_store: Callable[..., Store] = BackgroundStore,
    ) -> None:
        self._layers, self._options, self._clock = layers, options, clock
        self._state_dir = state_dir
        self._another: Callable[[Layers], Cabinet[AnyGame]] = lambda layers: Cabinet(
            game,
            state_dir,
            layers,
            replace(options, resume=True),
            clock,
            display,
            open_pins,
            open_store,
        )
        self._is_closed = self._are_books_closed = False
        self.display = display
        self.latch = Latch(clock.now)
        self.log = EventLog(options.log, self.latch.post)
        is_image = options.appliance and card_image.is_at(options.root)
        is_mounted = not is_image or os.path.ismount(state_dir)
        self.store = open_store(state_dir, self.latch.post, is_mounted=is_mounted)
        if not is_mounted:
            layers.assume_coin_op()
        settings = layers.schema.changed(layers.settings(), options.flags)
        random = SystemRandom() if options.seed is None else Random(options.seed)
        from_file = layers.schema.changed(layers.without_menu(), options.flags)
        self.machine = Machine(
            game, settings, random, has_store=True, from_file=from_file, appliance=options.appliance
        )
        if lost := self.machine.restore(self.store.documents, afresh=not options.resume):
            self.store.report_loss(lost)
        if layers.last_run:
            self.machine.recorder.settings_changed(layers.last_run, layers.settings(), in_file=True)
        if layers.menu_is_damaged:
            self.store.report_loss(
                "The service menu's settings are lost: set them again", [MENU_FILE]
            )
        is_first_start = is_image and self.store.wants_first_start()
        self.store.start(layers.files(appliance=options.appliance))
        if self.store.is_failing:
            self.machine.cashier.hold_back()
        elif is_first_start:
            self.machine.begin_first_start()
        pixels.prepare(self.machine.game.art())
        header = this_pi.account(options.root)
        self.controllers = Controllers(self.machine, self.latch, clock.now, open_pins, header)
        self.speaker = Speaker(self.latch.post)
        self._screen = PictureAndSound(game.TITLE, display, self.speaker, self._on_picture)
        self._notifier = Notifier()
        self.usb = UsbWorker(options.sticks, self.store, layers, game, self.latch.post)
        self.pacer = Pacer(clock, settings.display.reserve)
        self.loop = FrameLoop(self, clock, self.pacer)
        self.is_running = True
        self.has_picture = False
        self.polls = 0
        self.overlay = ""
        self._shows_keys = False
        self._is_ready = False
        self.inputs = Inputs(0.0)
        self._events: list[Event] = []  # stepped, but not yet dispatched
        self._warn_of_start(state_dir)

    def chores(self) -> None:
        machine, appliance = self.machine, self._options.appliance
        is_unwatched = machine.game.is_idle and not machine.service
        self._screen.check(machine.settings, machine.tunes, machine.now, is_unwatched=is_unwatched)
        self.overlay = self.pacer.summary() if machine.settings.display.overlay else ""
        self.controllers.look_for_pins()
        on_a_desk = not self.controllers.has_pins
        self._shows_keys = not appliance and (on_a_desk or self.controllers.keyboard.was_used)

    def rehearse(self, in_full: bool) -> None:
        assert self.display.painter
        self.display.painter.rehearse(self._compose, in_full=in_full)
        self.machine.game.rehearse()

    def poll(self, elapsed: float) -> bool:
        self.polls += 1
        if self.controllers.pump(self._options.appliance):
            self.is_running = False
        self.inputs = inputs = self.latch.poll(elapsed, self.pacer.shown_at)
        return bool(inputs.changes or inputs.signals or inputs.messages)

    def step(self) -> bool:
        self._events += self.machine.step(self.inputs)
        return bool(self._events)

    def draw(self) -> bool:
        assert self.display.painter
        scene = self.display.painter.new_scene()
        self._compose(scene)
        self.pacer.expects_heavy_frames = scene.is_heavy
        return self.display.painter.paint(scene)

    def flip(self) -> None:
        self.display.flip()

    def dispatch(self) -> None:
        if self.has_picture and not self._is_ready:
            self._is_ready = True
            self.log.event(self.polls, "ready")
            self._notifier.ready()
        self._pass_all_on()
        self.controllers.follow_machine()
        if self.machine.service and self.machine.service.wants_timing and self.has_picture:
            self.latch.post(self.pacer.timing(self._setup))
        self.store.frame_shown()
        self._notifier.beat(self._clock.now())

    def restarted(self, load_layers: Callable[[], Layers]) -> "Cabinet[AnyGame]":
        """A restore replaces the wiring and the acceptor too, so every part is built afresh."""
        self._notifier.make_way()
        self._close_the_books()
        # The pins are listened to meanwhile, so that a coin which gets in is not lost.
        outcome = self.usb.restore(self._state_dir)
        layers = load_layers()
        self.poll(0.0)
        coins = [1 for each in self.inputs.changes if each.pressed and each.control is Control.COIN]
        self.close()
        successor = self._another(layers)
        successor.latch.post(Money(tuple(coins)))
        page = OutcomePage("RESTORE A BACKUP", outcome)
        page.next = successor.machine.service or successor.machine.new_pin_page()
        successor.machine.service = page
        successor._notifier.take_over()
        return successor

    def close(self) -> None:
        """Also after an exception in any part of a frame, so the money goes first."""
        if self._is_closed:
            return
        self._is_closed = True
        with contextlib.ExitStack() as parts:
            for part in (self.display, self.speaker, self.log, self.controllers):
                parts.callback(part.close)
            self._notifier.close()
            self._close_the_books()

    def _close_the_books(self) -> None:
        if self._are_books_closed:
            return
        self._are_books_closed = True
        with contextlib.closing(self.store):
            self._pass_all_on()
            self.controllers.stop_serial()
            # One last poll, for a coin that dropped since the last frame.
            self.poll(0.0)
            self._events += self.machine.last_step(self.inputs)
            self._pass_all_on()

    @property
    def _setup(self) -> tuple[str, ...]:
        return (*about_this_computer(), self.display.description)

    def _compose(self, scene: Scene) -> None:
        corner = scene.left, scene.top
        self.machine.draw(scene, self._shows_keys)
        if self.overlay:
            scene.left, scene.top = corner  # the game may have shifted its picture
            scene.show(overlay_view, self.overlay)

    def _pass_all_on(self) -> None:
        changes, self.inputs = self.inputs.changes, Inputs(0.0)
        for control, pressed, *_ in changes:
            self.log.event(self.polls, "press" if pressed else "release", control=control)
        # One at a time, so that an exception leaves the rest for `close`.
        while self._events:
            self._pass_on(self._events.pop(0))

    def _pass_on(self, event: Event) -> None:
        match event:
            case Sound():
                self.speaker.play(event)
            case Save():
                self.store.submit(replace(event, documents=self.machine.save()))
            case Noted():
                self.store.note(event)
            case BooksRequest() | ClockRequest():
                self.store.ask(event)
            case UsbRequest() | RestoreRequest():
                self.usb.ask(event)
            case QrCodeRequest(text):
                qr_code.make(text, self.latch.post)
            case FindingsRequest():
                threading.Thread(target=self._examine, name="doctor", daemon=True).start()
            case Report():
                self.log.event(self.polls, event.NAME, **event.details())
                if isinstance(event, NoticeRaised):
                    self.log.say(event.text)
            case SettingsChanged(changes):
                self._layers.change(changes)
                self.store.keep_files(self._layers.files(appliance=self._options.appliance))
                self.loop.hasten_chores()

    def _examine(self) -> None:
        self.latch.post(Findings(self._options.doctor()))

    def _warn_of_start(self, state_dir: Path) -> None:
        faults = list(self._layers.warnings)
        faults += map(str, this_pi.cannot_honour(self.machine.settings, self._options.root))
        matters = self._options.appliance or not self.machine.settings.coins.free_play
        if matters and (kind := volatile_file_system(state_dir)):
            faults.append(
                f"Credits and books will not outlast a reboot: the state folder is on {kind}"
            )
        for index, fault in enumerate(faults):
            self.latch.post(Notice(f"start {index}", fault))

    def _on_picture(self, gone_because: str | None) -> None:
        self.has_picture = gone_because is None
        self.latch.post(Picture(self.has_picture))
        self.controllers.keyboard.release_all()
        self.controllers.usb.rescan()
        if gone_because:
            self._notifier.status(f"Waiting for a display: {gone_because}")
            self.log.say(f"waiting for a display: {gone_because}")
        else:
            self._notifier.status("Playing")
            self.pacer.restart(self.display.hertz)
