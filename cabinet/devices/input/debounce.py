"""Debouncing from the edges' own timestamps, so that it does not matter when they are read.

The usual debouncer waits for a line to go quiet, which delays every press by the whole bounce.
This one reports a press as soon as the line has stayed closed for longer than a spike could, and
dates it from the start of that closure. It is then deaf for the length of a bounce: edges are
noted, but the line is believed to be open only if it still is when the deaf time ends. A release
starts a deaf time in the same way. A line that closes again without having rested open for a whole
bounce is a worn contact dropping out, and not a new press.
"""

import math
from typing import NamedTuple

_ROUNDING = 1e-8
_SPIKE = 0.0002  # noise picked up by a cable is shorter than this
_STATIC = 0.010  # and so is a spark at the coin slot, which no real pulse is
_BOUNCE = 0.0065  # just over the longest of ordinary switches
_RELAYED_BOUNCE = 0.012  # a bounce, and the serial line's delay in telling of it
_TWITCH = 0.0025  # no hand closes a switch and opens it again as quickly
_BURST_GAP = 0.015  # edges closer than this are one bounce, for the input test


class Filter(NamedTuple):
    """How strictly one kind of line is debounced, in seconds."""

    shortest_closure: float
    bounce: float  # how long chatter is ignored after each change


CONTACT = Filter(_SPIKE, _BOUNCE)
GUARDED = Filter(_STATIC, _BOUNCE)  # where a spark would give a credit, or open the menu
# Edges that were timed only on arrival: no spike can be told from a tap.
RELAYED = Filter(0.0, _RELAYED_BOUNCE)
RELAYED_AND_GUARDED = Filter(_STATIC, _RELAYED_BOUNCE)
CLEAN = Filter(0.0, 0.0)


class Transition(NamedTuple):
    """A debounced change of a line."""

    time: float
    closed: bool
    # The line closed again without having rested open: a worn contact, not a new press.
    is_dropout: bool = False
    is_twitch: bool = False


class Debouncer:
    """Reports a change as soon as it has outlasted a spike, then ignores its bounce."""

    def __init__(self, filter_: Filter, closed: bool) -> None:
        self.filter = filter_
        self.level = self.closed = closed
        self._since = self._deaf_until = self._burst_start = self._changed_at = -math.inf
        self._rested = not closed

    @property
    def is_pending(self) -> bool:
        return self.level != self.closed

    @property
    def bounce(self) -> float:
        """How long the latest burst of edges lasted."""
        return self._since - self._burst_start

    def edge(self, level: bool, time: float) -> Transition | None:
        time = max(time, self._since)
        transition = self.settle(time)
        if not self.level and time - self._since >= self.filter.bounce:
            self._rested = True
        if time - self._since > _BURST_GAP:
            self._burst_start = time
        self.level, self._since = level, time
        return transition

    def settle(self, now: float) -> Transition | None:
        if not self.is_pending:
            return None
        is_press = self.level and self._rested
        start = self._since if is_press else max(self._since, self._deaf_until)
        steady = self.filter.shortest_closure
        due = max(start, self._since + (steady if is_press else min(steady, _SPIKE)))
        if now + _ROUNDING < due:
            return None
        self.closed, self._rested = self.level, False
        self._deaf_until = start + self.filter.bounce
        is_twitch = steady > 0 and self._since - self._changed_at < _TWITCH
        self._changed_at = self._since
        return Transition(start, self.closed, self.closed and not is_press, is_twitch)
