"""Learns which wire, key, button or paddle is which control. It only ever listens."""

import math
from collections import Counter
from collections.abc import Callable, Iterable

from cabinet.frame.controls import (
    DIFFICULTY_SWITCHES,
    EXTRA_LINES,
    MONEY_LINES,
    STICK_MOVES,
    Control,
    Move,
    stick,
)
from cabinet.frame.gestures import Frame
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Beep
from cabinet.frame.sources import Source
from cabinet.graphics.scene import Scene
from cabinet.service.setup.learned_wiring import LearnedWiring
from cabinet.service.setup.one_push import as_one_push
from cabinet.service.setup.paddle_finder import PaddleFinder
from cabinet.service.setup.paddle_lesson import PaddleLesson
from cabinet.service.setup.pulse_worth import PulseWorth
from cabinet.service.widgets.page import Page, Remark
from cabinet.service.widgets.views import wizard_view
from cabinet.settings.controllers import BOARD, KEYBOARD, USB
from cabinet.settings.harness import usb_names
from cabinet.settings.harness.board import SWITCH_BITS
from cabinet.settings.harness.presets import SLOT_KEYS
from cabinet.settings.live import LiveSettings
from cabinet.settings.settings import SettingError

SKIP_SECONDS = 10.0
_PAYING_SECONDS = 30.0  # a card reader has to hear from the bank
_PULSE_GAP_SECONDS = 0.6
_STUCK_SECONDS = 5.0
_SETTLE_SECONDS = 0.5  # for newly watched pins to report, before the first question
_SLOT_KEYS = frozenset(Source(KEYBOARD, name) for name in SLOT_KEYS)


class Wizard(Page):
    title = "WIRING WIZARD"

    def __init__(self, settings: LiveSettings, outbox: Outbox, doubt: Callable[[], str]) -> None:
        """Begins the wizard. `doubt` says why it cannot listen on every pin, if it cannot."""
        self._settings, self._outbox, self._doubt = settings, outbox, doubt
        self._to_ask = list(Control)
        self._wiring = LearnedWiring()
        self.learned = self._wiring.controls
        self._finder = PaddleFinder()
        self.paddle: PaddleLesson | None = None
        self.stuck: set[Source] = set()  # closed without being asked to
        self.remark = Remark("")
        self.seconds_left = SKIP_SECONDS
        self.is_saved = False
        self._age = 0.0
        # The sources moved for this question, and those of them not yet moved back.
        self._moved: set[Source] = set()
        self._away: set[Source] = set()
        self._away_for = 0.0
        self._pulses: Counter[Source] = Counter()  # on each extra line, after its first
        self._quiet_at = 0.0  # the age by which a payment on one of them has ended
        self._wants_to_save = False

    @property
    def is_rewiring(self) -> bool:
        return True

    @property
    def asking(self) -> Control | None:
        """The control being asked for, or None once it only remains to save."""
        return self._to_ask[0] if self._to_ask else None

    @property
    def freed_keys(self) -> frozenset[Source]:
        """The default coin keys that are no longer coins, so that an extra line can be on one."""
        if not (coin := self.learned.get(Control.COIN)):
            return frozenset()
        keys = frozenset(Source(KEYBOARD, name) for name in self._settings.now.default_coin_keys)
        free = keys - {coin, *self._wiring.slots}
        return free if self.asking in EXTRA_LINES else keys & self._extra_sources

    @property
    def _asks_for_slots(self) -> bool:
        """Whether the coin is on an encoder, which may have more slots that take the same coin."""
        return self.asking is Control.COIN and bool(self._wiring.slots)

    @property
    def _extra_sources(self) -> set[Source]:
        return {source for control, source in self.learned.items() if control in EXTRA_LINES}

    @property
    def _patience(self) -> float:
        return _PAYING_SECONDS if self.asking in (Control.NOTE, Control.CARD) else SKIP_SECONDS

    @property
    def _new_seat(self) -> int:
        """The seat whose first question this is, which a paddle may answer. Otherwise 0."""
        seat, move = STICK_MOVES.get(self.asking, (0, None)) if self.asking else (0, None)
        return seat if move is Move.UP else 0

    @property
    def asks_for_switch(self) -> bool:
        return self.asking in DIFFICULTY_SWITCHES or self.asking in self._settings.now.latching()

    def update(self, frame: Frame) -> None:
        inputs = frame.inputs
        self._age += inputs.elapsed
        named = zip(
            usb_names.NUMBERS, self._settings.on_offer.get(usb_names.ON_OFFER, ()), strict=False
        )
        self._wiring.usb_devices |= {number: str(name) for number, name in named if name}
        self._finder.update(inputs)
        if self._new_seat and not self.paddle and (place := self._finder.found()):
            self.paddle = PaddleLesson(place)
            self.remark = Remark(f"A {self.paddle.noun} is on {place}")
            self._start_again()
        for source, closed, control in inputs.signals:
            if source in self._extra_sources:
                self._pulses[source] += closed
                self._quiet_at = self._age + _PULSE_GAP_SECONDS
            elif control and self._is_a_customers_coin(source, control):
                self._let_coin_pass(source, control)
            elif not (self.done or self._is_a_knob(source)):
                self._hear(source, closed)
        self._judge_when_ready()
        # Half a note's pulses would suggest the wrong worth for each.
        if self._wants_to_save and self._age >= self._quiet_at:
            self._wants_to_save = False
            self._save()
        if self._age < _SETTLE_SECONDS:
            self.stuck = set(inputs.closed - self._away)
        if self._new_seat and not self.paddle and self._finder.is_undecided:
            self.seconds_left = SKIP_SECONDS
        elif self._away:
            self._away_for += inputs.elapsed
            if self._away_for >= _STUCK_SECONDS:
                self._give_up_on_held(inputs.closed)
        else:
            self.seconds_left -= inputs.elapsed
            if self.seconds_left <= 0:
                self._skip()

    def draw(self, scene: Scene) -> None:
        asking, seconds = self.asking, math.ceil(self.seconds_left)
        can_fire = Control.P1_FIRE in self.learned
        if asking is None:
            hint = f"LEAVING WITHOUT SAVING IN {seconds}"
            question = "PLAYER 1 FIRE SAVES" if can_fire else "NOTHING TO SAVE"
            detail = f"{len(self.learned)} CONTROLS LEARNED" if can_fire else "PLAYER 1 NEEDS FIRE"
            if self._wants_to_save:
                question = "COUNTING THE PULSES"
        elif self.paddle:
            hint = f"GIVING UP IN {seconds}"
            question, detail = self.paddle.question, "THEN PRESS ITS BUTTON"
        else:
            hint = f"{'PLAYER 1 FIRE SKIPS. ' if can_fire else ''}SKIPPING IN {seconds}"
            seat, move = STICK_MOVES.get(asking, (0, None))
            name = f"PLAYER {seat} {move}" if move else asking.replace("_", " ")
            verb = "FLIP" if self.asks_for_switch else "TRIP" if asking is Control.COIN else "PUSH"
            question = f"{verb} {name}"
            detail = "THEN FLIP IT BACK" if self.asks_for_switch else "THEN LET GO"
            if self._new_seat:
                detail += f". OR TURN PADDLE {seat}"
            elif self._asks_for_slots:
                question, detail = "ANY MORE SLOTS?", "TRIP EACH FOR THE SAME COIN, THEN SKIP"
            elif asking in EXTRA_LINES:
                question, detail = f"ANY {EXTRA_LINES[asking]}?", "PAY WITH IT ONCE. IF NONE, SKIP"
        remark = self.remark if self.remark.text else Remark(self._doubt(), is_trouble=True)
        self.draw_title(scene, hint)
        scene.show(wizard_view, question, detail, *remark, _listed(self.stuck, ", "))

    def _hear(self, source: Source, closed: bool) -> None:
        self.stuck.discard(source)
        if source in self._away:
            self._away.remove(source)
        elif closed or self.asks_for_switch:
            self._moved.add(source)
            self._away.add(source)
        self._judge_when_ready()

    def _is_a_customers_coin(self, source: Source, control: Control) -> bool:
        """Returns whether this is a money line out of its turn, which must answer nothing."""
        if control not in MONEY_LINES or self.asking is control or source in self._away:
            return False
        # Even on free play its pulses are booked, and not as what an extra line's are worth.
        has_own_worth = control in EXTRA_LINES or self.asking in EXTRA_LINES
        return has_own_worth or not self._settings.now.coins.free_play

    def _let_coin_pass(self, source: Source, line: Control) -> None:
        self.stuck.discard(source)
        if self._wiring.owners().get(source) is not line:
            paid = "coin" if line is Control.COIN2 else line
            self.remark = Remark(f"That was a {paid}. {source} stays the {line} line")

    def _is_a_knob(self, source: Source) -> bool:
        place, paddles = str(source)[:-1], self._wiring.paddles.values()
        is_axis = source.device is USB and " axis " in place
        return is_axis and (bool(self.paddle) or any(place == each for each, _ in paddles))

    def _judge_when_ready(self) -> None:
        may_be_a_paddle = self._new_seat and not self.paddle and self._finder.is_undecided
        if self._moved and not (self._away or may_be_a_paddle):
            moved = self._moved
            self._start_again()
            self._judge(moved)

    def _give_up_on_held(self, closed: frozenset[Source]) -> None:
        self.remark = Remark(f"{_listed(self._away)} did not come back", is_trouble=True)
        self.stuck |= self._away & closed
        self._start_again()

    def _start_again(self) -> None:
        self._moved, self._away = set(), set()
        self._away_for, self.seconds_left = 0.0, self._patience
        self._finder.start_again()

    def _judge(self, moved: set[Source]) -> None:
        owners, source, asking = self._wiring.owners(), as_one_push(moved), self.asking
        if source is None:
            self._refuse(f"Crossed wires? {_listed(moved)} moved together")
        elif owners.get(source) is Control.P1_FIRE and asking is None:
            self._wants_to_save, self.seconds_left = True, _PAYING_SECONDS
        elif owners.get(source) is Control.P1_FIRE:
            self._skip()
        elif (
            asking is Control.COIN and source in _SLOT_KEYS and owners.get(source, asking) is asking
        ):
            self._take_slot(source)
        elif self._asks_for_slots:
            self._refuse(f"Only keys 5 to 8 can be more slots, and that was {source}")
        elif source in owners and asking:
            self._refuse(f"Crossed wires? {source} is already {owners[source]}")
        elif asking and source.device is BOARD and source.name != SWITCH_BITS.get(asking):
            self._refuse("Crossed wires? That terminal of the board is for another switch")
        elif self.paddle:
            self._take_end(self.paddle, source)
        elif asking:
            self.learned[self._to_ask.pop(0)] = source
            self._wiring.echoes |= dict.fromkeys(moved - {source}, asking)
            # A trigger turns as a paddle does.
            self._finder.ignored |= {str(each).rstrip("+-") for each in moved}
            self.remark, self.seconds_left = Remark(f"{asking} is {source}"), self._patience
            self._outbox.emit(Beep.CONFIRM)

    def _take_slot(self, key: Source) -> None:
        slots = self._wiring.slots
        self.learned.setdefault(Control.COIN, key)
        if key not in slots:
            slots.append(key)
        self.remark = Remark(f"{Control.COIN} is {_listed(slots)}")
        self._outbox.emit(Beep.CONFIRM)

    def _take_end(self, paddle: PaddleLesson, button: Source) -> None:
        seat, ends = self._new_seat, paddle.take(self._finder.reading(paddle.place))
        if ends and not paddle.is_far_enough(*ends):
            self._refuse(f"That {paddle.noun} hardly moved")
            if paddle.is_spinner:
                self.paddle = None  # it may be a mouse that was only moved aside
            return
        if ends:
            self._wiring.paddles[seat] = (paddle.place, ends)
            self.learned[stick(seat, Move.FIRE)] = button
            self.remark = Remark(f"Paddle {seat} is {paddle.place}")
            self._put_aside(paddle)
            del self._to_ask[: len(Move)]
        self._outbox.emit(Beep.CONFIRM)

    def _put_aside(self, paddle: PaddleLesson) -> None:
        self._finder.ignored.add(paddle.place)
        self._finder.start_again()
        self.paddle = None

    def _refuse(self, remark: str) -> None:
        self.remark = Remark(remark, is_trouble=True)
        self._outbox.emit(Beep.REFUSED)

    def _skip(self) -> None:
        self.seconds_left = SKIP_SECONDS
        if self.asking is None:
            self.done = True
            return
        if self.paddle:
            self.remark = Remark(f"Skipped {self.paddle.place}")
            self._put_aside(self.paddle)
            return
        seat, move = STICK_MOVES.get(self.asking, (0, None))
        skipped = f"stick {seat}" if move is Move.UP else self.asking
        self.remark = Remark("" if self._asks_for_slots else f"Skipped {skipped}")
        del self._to_ask[: len(Move) if move is Move.UP else 1]
        self.seconds_left = self._patience
        self._outbox.emit(Beep.MOVE)

    def _save(self) -> None:
        settings = self._settings
        at_once, later = self._wiring.in_steps(settings.now)
        try:
            # The extra lines are checked now, so that no answer on their worth is refused later.
            settings.schema.changed(settings.now, self._wiring.changes(settings.now))
            settings.change(at_once)
        except SettingError as error:
            self._refuse(f"Not saved: {error}")
        else:
            self._outbox.emit(Beep.COIN)
            self.done = self.is_saved = True
            for line, wiring in reversed(later.items()):
                pulses = 1 + self._pulses[self.learned[line]]
                self.next = PulseWorth(settings, line, wiring, pulses, self.next)


def _listed(sources: Iterable[Source], between: str = " and ") -> str:
    return between.join(sorted(map(str, sources)))
