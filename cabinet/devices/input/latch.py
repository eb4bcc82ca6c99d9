"""Holds edges from every device, on any thread, until the frame's one poll."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from cabinet.devices.input.bindings import Binding, BindingMode, filter_for
from cabinet.devices.input.debounce import CLEAN, Debouncer, Transition
from cabinet.frame.controls import MONEY_LINES, Control
from cabinet.frame.inputs import Bounce, Change, Inputs, Message, Notice, Signal
from cabinet.frame.sources import Source
from cabinet.language.notices import BAD_SWITCH, JAM

_STUCK_SECONDS = 30.0
_JAM_SECONDS = 2.0  # for a coin resting on its switch
_JAMS = {Control.NOTE: "Note jam", Control.CARD: "Card reader fault"}


class _Edge(NamedTuple):
    source: Source
    closed: bool
    time: float


class _Watch(NamedTuple):
    source: Source
    closed: bool
    read: Callable[[], bool] | None


class _Drop(NamedTuple):
    source: Source


@dataclass
class _Line:
    debouncer: Debouncer
    read: Callable[[], bool] | None = None
    pressed: Control | None = None  # what it is holding down
    pressed_at: float = 0.0


class Latch:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._bindings: dict[Source, Binding] = {}
        self._queue: deque[_Edge | _Watch | _Drop | Message] = deque()
        self._lines: dict[Source, _Line] = {}
        self._busy: dict[Source, _Line] = {}  # those that time alone can change
        self._switches_at_b: set[Control] = set()
        self._stuck: set[Source] = set()
        self._closed: set[Source] = set()
        self._state: tuple[frozenset[Control], frozenset[Source]] = (frozenset(), frozenset())
        self.reports_bounce = False
        self._is_stale = False
        self._changes: list[Change] = []
        self._messages: list[Message] = []

    # For devices, from any thread.

    def edge(self, source: Source, closed: bool, time: float | None = None) -> None:
        self._queue.append(_Edge(source, closed, self._clock() if time is None else time))

    def watch(self, source: Source, closed: bool, read: Callable[[], bool] | None = None) -> None:
        """Gives a line's first level, which is never a press."""
        self._queue.append(_Watch(source, closed, read))

    def drop(self, source: Source) -> None:
        """Forgets a line that has gone, and releases what it held."""
        self._queue.append(_Drop(source))

    def post(self, message: Message) -> None:
        self._queue.append(message)

    # For the loop.

    def bind(self, bindings: dict[Source, Binding]) -> None:
        """Sets each line's control. An unchanged line is left alone: it may be amid a coin."""
        before, self._bindings = self._bindings, bindings
        changed = {source for source, _ in before.items() ^ bindings.items()}
        self._switches_at_b -= {before[source].control for source in changed & before.keys()}
        for source in changed & self._lines.keys():
            line = self._lines[source]
            self._add(_Watch(source, line.debouncer.level, line.read))
        self._is_stale = True

    def poll(self, elapsed: float, picture_up: float = 0.0) -> Inputs:
        """Returns the input since the last poll. `picture_up` is when the last frame was shown."""
        if not (self._queue or self._busy or self._is_stale):
            return Inputs(elapsed, (), self._state[0], (), self._state[1])
        now, self._is_stale = self._clock(), False
        found: list[tuple[Transition, Source]] = []
        dropped: list[Source] = []
        bounces: dict[Source, float] = {}
        for _ in range(len(self._queue)):
            item = self._queue.popleft()
            if isinstance(item, _Edge):
                line = self._lines.get(item.source) or self._add(_Watch(item.source, False, None))
                if transition := line.debouncer.edge(item.closed, item.time):
                    found.append((transition, item.source))
                if self.reports_bounce and line.debouncer.filter is not CLEAN:
                    bounces[item.source] = max(bounces.get(item.source, 0), line.debouncer.bounce)
                self._busy[item.source] = line
            elif isinstance(item, _Watch):
                dropped = [source for source in dropped if source != item.source]
                self._add(item)
            elif isinstance(item, _Drop):
                dropped.append(item.source)
            else:
                self._messages.append(item)
        for source, line in self._busy.items():
            # A pin that reads otherwise has an edge on its way, and this may yet be a spike.
            debouncer = line.debouncer
            agrees = debouncer.is_pending and (not line.read or line.read() == debouncer.level)
            if agrees and (transition := debouncer.settle(self._clock())):
                found.append((transition, source))
        found.sort(key=lambda each: each[0].time)
        signals = [self._apply(source, each, each.time < picture_up) for each, source in found]
        for source in dropped:
            self._remove(source)
        self._tidy_busy(now)
        held = {line.pressed for line in self._busy.values() if line.pressed}
        self._state = (frozenset(held | self._switches_at_b), frozenset(self._closed))
        changes, self._changes = tuple(self._changes), []
        messages, self._messages = (
            (*self._messages, *(Bounce(*each) for each in bounces.items())),
            [],
        )
        return Inputs(
            elapsed, changes, self._state[0], tuple(filter(None, signals)), self._state[1], messages
        )

    def _add(self, watch: _Watch) -> _Line:
        source, closed, read = watch
        self._remove(source)
        binding = self._bindings.get(source)
        line = self._lines[source] = _Line(Debouncer(filter_for(source, binding), closed), read)
        if closed:
            self._closed.add(source)
        if binding and binding.mode is BindingMode.POSITION:
            self._set_switch(binding.control, closed)
        elif binding and binding.mode is BindingMode.BUTTON and closed:
            self._report_stuck(source, binding.control)
        return line

    def _remove(self, source: Source) -> None:
        if line := self._lines.pop(source, None):
            self._let_go(source, line)
        self._busy.pop(source, None)
        self._closed.discard(source)

    def _apply(self, source: Source, transition: Transition, early: bool) -> Signal | None:
        line, closed, is_twitch = self._lines[source], transition.closed, transition.is_twitch
        control, mode = self._bindings.get(source) or (None, BindingMode.BUTTON)
        is_toggle = mode in (BindingMode.LATCHING, BindingMode.POSITION)
        if closed == (source in self._closed) or (transition.is_dropout and not is_toggle):
            return None
        self._closed ^= {source}
        if not closed:
            self._let_go(source, line, is_twitch)
        if control and mode is BindingMode.LATCHING:
            self._changes.append(Change(control, True, early))
            self._changes.append(Change(control, False, False, is_twitch))
        elif control and mode is BindingMode.BUTTON and closed:
            line.pressed, line.pressed_at = control, transition.time
            self._changes.append(Change(control, True, early))
        elif control and (mode is BindingMode.POSITION or (mode is BindingMode.FLIPS and closed)):
            was_at_b = control in self._switches_at_b
            at_b = closed if mode is BindingMode.POSITION else not was_at_b
            self._set_switch(control, at_b)
            if at_b != was_at_b:
                self._changes.append(Change(control, at_b, False, is_twitch))
        return Signal(source, closed, control)

    def _set_switch(self, control: Control, at_b: bool) -> None:
        self._switches_at_b -= {control}
        if at_b:
            self._switches_at_b.add(control)

    def _let_go(self, source: Source, line: _Line, is_twitch: bool = False) -> None:
        if line.pressed:
            self._changes.append(Change(line.pressed, False, False, is_twitch))
            line.pressed = None
        if source in self._stuck:
            self._stuck.remove(source)
            self._messages.append(Notice(f"stuck {source}"))

    def _tidy_busy(self, now: float) -> None:
        for source, line in list(self._busy.items()):
            control = line.pressed
            limit = _JAM_SECONDS if control in MONEY_LINES else _STUCK_SECONDS
            if control and now - line.pressed_at > limit:
                # Left held, it would make every other push on its stick a diagonal.
                self._let_go(source, line)
                self._report_stuck(source, control)
            if not (line.pressed or line.debouncer.is_pending):
                del self._busy[source]

    def _report_stuck(self, source: Source, control: Control) -> None:
        self._stuck.add(source)
        text = f"The {control} switch ({source}) is stuck closed"
        if control in MONEY_LINES:
            text += ", or the acceptor's NO/NC switch is at NC"
            text = f"{_JAMS.get(control, 'Coin jam')}. Please tell the staff. {text}"
        gist = JAM if control in MONEY_LINES else BAD_SWITCH.filled(switch=control)
        self._messages.append(Notice(f"stuck {source}", text, gist=gist))
