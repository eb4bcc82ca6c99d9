"""Which channels are taken, and what each credit code is worth.

A unit is 1 of a coin id's value or, with a currency, what the settings say it is worth. Were it
scaled to suit a half, the price would change with the coin set, or with one lost reply. So a coin
that is not a whole number of units is refused.
"""

from collections.abc import Mapping
from typing import NamedTuple

from cabinet.devices.acceptors.cctalk import coin_ids
from cabinet.settings.sections import Coins

CHANNELS = range(1, 17)
_TOKEN_CODE, _TIMES_TEN = 255, 0x80
_SETTING = "coins.cctalk_values"


class ValueSettings(NamedTuple):
    given: Mapping[int, int]  # units, by channel
    currency: str
    unit_value: int

    @classmethod
    def of(cls, coins: Coins) -> "ValueSettings":
        price = coins.price()
        return cls(dict(coins.cctalk_values), price.currency, price.worth(1))

    def is_foreign(self, coin_id: bytes) -> bool:
        is_money = bool(self.currency and coin_ids.face_value(coin_id))
        return is_money and not coin_ids.is_of(self.currency, coin_id)


class Values(NamedTuple):
    """What the acceptor's coins are worth, and which are refused."""

    by_code: dict[int, int]  # units
    mask: int  # a bit for each channel that is taken
    refusals: dict[int, str]  # by channel, why and what to do


def channel_values(
    ids: Mapping[int, bytes], terms: ValueSettings, codes_are_values: bool
) -> Values:
    """Works out the channels' values. `ids` lacks the channels that were silent."""
    units: dict[int, int] = {}
    reasons: dict[int, str] = {}
    for channel in CHANNELS:
        coin_id = ids.get(channel)
        if value := terms.given.get(channel) or _whole_value(coin_id or b"", terms):
            units[channel] = value
        elif coin_id is None:
            # Silence after the last answer is only an acceptor with fewer channels.
            if channel < max(ids, default=0):
                reasons[channel] = f"it gives no id. Give it a value in {_SETTING}"
        elif not coin_ids.is_empty(coin_id):
            reasons[channel] = _why_no_value(coin_id, terms)
    by_code = units
    if codes_are_values:
        by_code, unclear = _by_value_code(ids, units)
        reasons |= dict.fromkeys(
            unclear, "its credit code is not its own. Set the acceptor to report channels"
        )
    mask = sum(1 << channel - 1 for channel in units.keys() - reasons.keys())
    refusals = {
        channel: f"Coin channel {_name(channel, ids)} is refused: {reason}"
        for channel, reason in reasons.items()
    }
    return Values(by_code, mask, refusals)


def _whole_value(coin_id: bytes, terms: ValueSettings) -> int | None:
    units, rest = divmod(coin_ids.face_value(coin_id) or 0, terms.unit_value)
    return None if rest or terms.is_foreign(coin_id) else int(units)


def _why_no_value(coin_id: bytes, terms: ValueSettings) -> str:
    if terms.is_foreign(coin_id):
        return f"it is not {terms.currency}"
    if value := coin_ids.face_value(coin_id):
        if value.denominator == 1:
            return "it is not a whole number of units. Set coins.unit_value to 1"
        return f"it is not a whole number of units. Give every channel a value in {_SETTING}"
    what = "it is a token or a taught coin" if coin_ids.is_token(coin_id) else "its id has no value"
    return f"{what}. Give it a value in {_SETTING}"


def _name(channel: int, ids: Mapping[int, bytes]) -> str:
    return f"{channel} ({coin_ids.printable(ids[channel])})" if channel in ids else str(channel)


def _by_value_code(
    ids: Mapping[int, bytes], units: Mapping[int, int]
) -> tuple[dict[int, int], list[int]]:
    """Returns the units for each value code, and the channels with no code of their own."""
    codes = {channel: _value_codes(ids.get(channel, b"")) for channel in units}
    worth: dict[int, set[int]] = {}
    for channel, its_codes in codes.items():
        for code in its_codes:
            worth.setdefault(code, set()).add(units[channel])
    by_code = {code: min(values) for code, values in worth.items() if len(values) == 1}
    return by_code, [channel for channel in units if not codes[channel] & by_code.keys()]


def _value_codes(coin_id: bytes) -> set[int]:
    """Returns a coin's value codes: two for 50, which is also five tens, and none for 2500."""
    value = coin_ids.face_value(coin_id)
    if value is None:
        return {_TOKEN_CODE}
    return {
        code
        for code in range(1, _TOKEN_CODE)
        if value == (code if code < _TIMES_TEN else (code - _TIMES_TEN) * 10)
    }
