"""One frame's work: poll, step, draw and flip, and then pass on the events."""

from dataclasses import replace
from typing import Any

from cabinet.app import requests
from cabinet.app.startup import Parts
from cabinet.devices.about import about_this_computer
from cabinet.devices.picture_and_sound import PictureAndSound
from cabinet.frame.events import Event, Noted, NoticeRaised, Report, Save, SettingsChanged
from cabinet.frame.inputs import Inputs, Picture
from cabinet.frame.sounds import Sound
from cabinet.graphics.overlay_view import overlay_view
from cabinet.service.in_sight import InSight, in_sight


class FrameWork:
    def __init__(self, parts: Parts[Any]) -> None:
        self._parts = parts
        title = parts.machine.game.TITLE
        self._screen = PictureAndSound(title, parts.display, parts.speaker, self._on_picture)
        self.is_running = True
        self.has_picture = self.wants_chores = False
        self.polls = 0
        self.overlay = ""
        self.inputs = Inputs(0.0)
        self._shows_keys = self._is_ready = False
        self._in_sight = InSight()
        self._events: list[Event] = []  # stepped, but not yet passed on

    @property
    def wants_whole_frame(self) -> bool:
        machine = self._parts.machine
        return machine.game.is_celebrating and not (machine.service or machine.game.seats_asked)

    def chores(self) -> None:
        parts, machine = self._parts, self._parts.machine
        self.wants_chores = False
        is_unwatched = machine.game.is_idle and not machine.service
        self._screen.check(machine.settings, machine.tunes, machine.now, is_unwatched=is_unwatched)
        self.overlay = parts.pacer.summary() if machine.settings.display.overlay else ""
        parts.controllers.look_for_pins()
        has_keyboard = not parts.controllers.has_pins or parts.controllers.keyboard.was_used
        self._shows_keys = has_keyboard and not parts.options.appliance

    def poll(self, elapsed: float) -> bool:
        parts = self._parts
        self.polls += 1
        if parts.controllers.pump(parts.options.appliance):
            self.is_running = False
        self.inputs = inputs = parts.latch.poll(elapsed, parts.pacer.shown_at)
        parts.controllers.hear(inputs.signals)
        return bool(inputs.changes or inputs.signals or inputs.messages)

    def step(self) -> bool:
        self._events += self._parts.machine.step(self.inputs)
        return bool(self._events)

    def draw(self) -> bool:
        painter = self._parts.display.painter
        assert painter
        scene = painter.new_scene()
        self._parts.machine.draw(scene, self._shows_keys)
        if self.overlay:
            above = painter.new_scene()  # the game may have shifted or stretched its own
            above.use_whole_height()
            above.show(overlay_view, self.overlay)
            scene.items += above.items
        return painter.paint(scene)

    def flip(self) -> None:
        self._parts.display.flip()

    def dispatch(self) -> None:
        parts = self._parts
        if self.has_picture and not self._is_ready:
            self._is_ready = True
            parts.log.event(self.polls, "ready")
            parts.notifier.ready()
        if self._is_ready and parts.options.log:
            self._log_page()
        self._pass_all_on()
        parts.controllers.follow_machine()
        if parts.machine.service and parts.machine.service.wants_timing and self.has_picture:
            setup = (*about_this_computer(), parts.display.description)
            parts.latch.post(parts.pacer.timing(setup))
        parts.store.frame_shown()
        parts.notifier.beat(parts.options.clock.now())

    def finish(self) -> None:
        """Passes on what is left, and any coin that has dropped since the last frame."""
        self._pass_all_on()
        self._parts.controllers.stop_threads()
        self.poll(0.0)
        self._events += self._parts.machine.last_step(self.inputs)
        self._pass_all_on()

    def _log_page(self) -> None:
        if (now := in_sight(self._parts.machine.service)) != self._in_sight:
            self._in_sight = now
            self._parts.log.event(self.polls, "page", title=now.title, row=now.row)

    def _pass_all_on(self) -> None:
        changes, self.inputs = self.inputs.changes, Inputs(0.0)
        for control, pressed, *_ in changes:
            self._parts.log.event(self.polls, "press" if pressed else "release", control=control)
        # One at a time, so that an exception leaves the rest for `finish`.
        while self._events:
            self._pass_on(self._events.pop(0))

    def _pass_on(self, event: Event) -> None:
        parts = self._parts
        match event:
            case Sound():
                parts.speaker.play(event)
            case Save():
                parts.store.submit(replace(event, documents=parts.machine.save()))
            case Noted():
                parts.store.note(event)
            case Report():
                parts.log.event(self.polls, event.NAME, **event.details())
                if isinstance(event, NoticeRaised):
                    parts.log.say(event.text)
            case SettingsChanged(changes):
                parts.layers.change(changes)
                parts.store.keep_files(parts.layers.files(appliance=parts.options.appliance))
                self.wants_chores = True
            case _:
                requests.answer(event, parts)

    def _on_picture(self, gone_because: str | None) -> None:
        parts = self._parts
        self.has_picture = gone_because is None
        parts.latch.post(Picture(self.has_picture))
        parts.controllers.keyboard.release_all()
        parts.controllers.usb.rescan()
        if gone_because:
            parts.notifier.status(f"Waiting for a display: {gone_because}")
            parts.log.say(f"waiting for a display: {gone_because}")
        else:
            parts.notifier.status("Playing")
            parts.pacer.restart(parts.display.hertz)
