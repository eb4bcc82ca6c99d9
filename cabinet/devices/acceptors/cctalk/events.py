"""The acceptor's buffer of events, and what its error codes mean."""

from typing import NamedTuple

_BUFFERED = 5
REPLY_LENGTH = 1 + 2 * _BUFFERED

# The coin went back to the player, or there was none: rejects, coins too close together,
# inhibited coins and the return lever.
_ORDINARY = {*range(6), *range(8, 14), 21, 22, 24, 25, 33, 37, 38, *range(128, 160), 253, 254}
_FAULTS = {
    6: "a coin that never reached its credit sensor",
    7: "a coin stuck in its sorter",
    14: "a blocked credit sensor",
    15: "a blocked sorter",
    16: "a coin passing its sensors out of order",
    17: "a coin going backwards",
    18: "a coin too fast at its credit sensor",
    19: "a coin too slow at its credit sensor",
    20: "a coin on a string",
    23: "a coin too early at its credit sensor",
    26: "a blocked reject sensor",
    29: "its gate stuck open",
    30: "its gate stuck shut",
    31: "a coin stuck in its manifold",
    32: "a blocked manifold",
    34: "a change in its security level",
    35: "trouble with its motor",
    36: "a swallowed coin",
    39: "a coin sorted the wrong way",
    40: "a light shone at its sensors",
    255: "an alarm",
}


class NewEvents(NamedTuple):
    credit_codes: list[int]  # oldest first
    faults: list[int]
    lost: int


def new_events(reply: bytes, before: int | None) -> NewEvents:
    counter = reply[0]
    if before is None or counter == 0:
        return NewEvents([], [], 0)
    # The counter wraps from 255 to 1, and is 0 only after a reset.
    count = counter if before == 0 else (counter - before) % 255
    events = list(zip(reply[1::2], reply[2::2], strict=True))[:count][::-1]
    # Blank events show that it was reset while nobody was polling, not that any were lost.
    lost = 0 if (0, 0) in events else max(count - _BUFFERED, 0)
    faults = [error for code, error in events if not code and error not in _ORDINARY]
    return NewEvents([code for code, _ in events if code], faults, lost)


def describe(fault: int) -> str:
    return _FAULTS.get(fault, f"error {fault}")
