"""The cabinet's date and time: the computer's, plus an offset and in a zone that are both stored.

An offset is only good against the clock that it was measured on, so that clock's keeper and its
computer are stored with it, and it is in no backup. The time is sure while they are the same. With
neither a battery nor a network the keeper is the boot, so the next boot makes the time unsure. A
battery clock is believed once a person or the network has confirmed it, and until it goes back.

All that one clock has dated since it was first set is on one time line. So if it is set again to
another day, those dates were out by as much, and move with it.
"""

import contextlib
import datetime
import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cabinet.frame.bookkeeping import Stamp
from cabinet.frame.events import SetClock
from cabinet.store.clock import redating
from cabinet.store.clock.redating import Mark
from cabinet.store.clock.system_clock import BATTERY, EARLIEST, NETWORK, SYSTEM, SystemClock
from cabinet.store.disk.contents import Contents
from cabinet.store.disk.layout import CLOCK, ZONE

_LOOK_SECONDS = 60.0
_SLACK_SECONDS = 120  # a clock may be put back this far to correct it
_DAY_SECONDS = 86400


class ClockState(NamedTuple):
    """The stored row. Its names are the stored format."""

    keeper: str = ""
    computer: str = ""
    offset: int = 0
    reached: int = 0  # the computer's time at the last booking
    is_set_by_hand: bool = False
    has_battery: bool = False  # that the network has set
    line_began: Mark = Mark()  # this time line
    last_line_began: Mark = Mark()

    @classmethod
    def of(cls, contents: Contents) -> "ClockState":
        state = cls(**contents.get(CLOCK) or {})
        marks = Mark(*state.line_began), Mark(*state.last_line_began)
        return state._replace(line_began=marks[0], last_line_began=marks[1])

    def put(self, contents: Contents) -> None:
        contents.put(CLOCK, self._asdict())


class WallClock:
    def __init__(self, system: SystemClock) -> None:
        self._system, self._computer = system, system.computer_id()
        self._keeper, self._has_battery = "", False
        self._battery_started_at = 0
        self._looked_at = self._drift = -math.inf

    def keeper(self) -> str:
        """Returns the keeper, as looked up lately or when the computer's clock last jumped."""
        running = self._system.running()
        drift = self._system.time() - running
        if running - self._looked_at > _LOOK_SECONDS or abs(drift - self._drift) > 2:
            self._keeper, self._looked_at, self._drift = self._system.keeper(), running, drift
            self._has_battery = self._keeper == NETWORK and self._system.has_battery_clock()
            self._battery_started_at = self._system.battery_started_at()
        return self._keeper

    def stamp(self, contents: Contents, at: float | None = None) -> Stamp:
        """Returns the time now, or at a moment that the computer's clock gave lately."""
        state = self._in_force(ClockState.of(contents))
        local = _local(contents, state, self._system.time() if at is None else at)
        return Stamp(local.isoformat(timespec="seconds"), self._is_sure(state))

    def mark(self, contents: Contents) -> None:
        """Notes how far the time has got, or that it can no longer be believed."""
        stored = ClockState.of(contents)
        state = self._in_force(stored)
        if not self._is_sure(state):
            if state.keeper == self.keeper() == BATTERY:
                state._replace(keeper="").put(contents)  # it has run down, or is another one
            return
        if stored.is_set_by_hand and not state.is_set_by_hand:
            state = _on_a_new_line(contents, state)
            _doubt_the_future(contents, state, self._system.time())
        state._replace(reached=int(self._system.time()), has_battery=self._has_battery).put(
            contents
        )

    def set(self, contents: Contents, order: SetClock, at: float) -> None:
        state = self._in_force(ClockState.of(contents))
        was, goes_on = _local(contents, state, at), state.is_set_by_hand and self._is_sure(state)
        contents.put(ZONE, order.zone)
        if order.local:
            local = datetime.datetime(*order.local)
        elif goes_on:
            local = was  # whoever set it meant the time on the wall, whatever the zone then was
        else:
            return
        moment = local.replace(tzinfo=_zone(order.zone)).timestamp()
        offset = math.ceil(round(moment - at, 3))  # rounded down, it could read the minute before
        if not goes_on:
            state = _on_a_new_line(contents, state)
        elif order.local and (days := round((offset - state.offset) / _DAY_SECONDS)):
            redating.move(contents, state.line_began, days)
        state = state._replace(keeper=self.keeper(), computer=self._computer, is_set_by_hand=True)
        state = state._replace(offset=offset, reached=int(at))
        state.put(contents)
        _doubt_the_future(contents, state, at)

    def _in_force(self, state: ClockState) -> ClockState:
        """Returns the state as it is under the present keeper."""
        keeper, is_here = self.keeper(), state.computer in ("", self._computer)
        if is_here and (state.keeper == keeper or (keeper == BATTERY and state.has_battery)):
            return state._replace(keeper=keeper, computer=self._computer)
        if keeper in (NETWORK, SYSTEM):
            fresh = ClockState(keeper, self._computer, line_began=state.line_began)
            return fresh._replace(last_line_began=state.last_line_began)
        return state._replace(keeper="")

    def _is_sure(self, state: ClockState) -> bool:
        now, keeper = self._system.time(), self.keeper()
        went_back = keeper != NETWORK and now < state.reached - _SLACK_SECONDS
        # Such a chip goes on from the time that the computer last saved, so it does not go back.
        ran_down = keeper == BATTERY and state.reached < self._battery_started_at
        is_unbroken = keeper == state.keeper and not (went_back or ran_down)
        return is_unbroken and now + state.offset >= EARLIEST


def begin_time_line(contents: Contents) -> None:
    """Keeps later corrections of the clock from moving any date that the books have so far."""
    ClockState.of(contents)._replace(
        line_began=redating.mark(contents), last_line_began=Mark()
    ).put(contents)


def _on_a_new_line(contents: Contents, state: ClockState) -> ClockState:
    return state._replace(line_began=redating.mark(contents), last_line_began=state.line_began)


def _doubt_the_future(contents: Contents, state: ClockState, at: float) -> None:
    today = _local(contents, state, at).date().isoformat()
    redating.doubt_the_future(contents, state.last_line_began, state.line_began, today)


def _local(contents: Contents, state: ClockState, at: float) -> datetime.datetime:
    time = datetime.datetime.fromtimestamp(max(at + state.offset, 0), datetime.UTC)
    return time.astimezone(_zone(contents.get(ZONE, "")))


@cache
def zone_names() -> tuple[str, ...]:
    """Reads the zone files' own index, since opening every one of them takes a Pi seconds."""
    import zoneinfo

    for folder in zoneinfo.TZPATH:
        with contextlib.suppress(OSError):
            lines = Path(folder, "zone.tab").read_text(encoding="utf-8").splitlines()
            return ("UTC", *sorted(line.split("\t")[2] for line in lines if line[:1].isalpha()))
    return ("UTC",)


def _zone(name: str) -> datetime.tzinfo | None:
    """Returns the zone of that name, or None for the computer's own."""
    if name in ("", "UTC"):
        return datetime.UTC if name else None
    import zoneinfo

    try:
        return zoneinfo.ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        return None
