"""Which of another cabinet's settings are worth having: those that are not about its hardware."""

from typing import NamedTuple

from cabinet.settings.kinds import MOST_UNITS
from cabinet.settings.schema import Schema
from cabinet.settings.sections import PULSE_KEYS
from cabinet.settings.settings import Settings

_LOOK_AND_SOUND = ("sound.volume", "display.scanlines")
_PRICE_ITSELF = tuple(
    f"coins.{name}" for name in ("free_play", "currency", "unit_value", "units_per_credit", "bonus")
)
PRICE = (*_PRICE_ITSELF, *PULSE_KEYS)  # which all count in the same coin


class Copied(NamedTuple):
    changes: dict[str, object]
    remark: str


def changes_for(mine: Settings, theirs: Settings, schema: Schema) -> Copied:
    keys = [*schema.game_keys, *_LOOK_AND_SOUND]
    price = {key: theirs.values[key] for key in _PRICE_ITSELF}
    price |= {key: _pulse_worth(key, mine, theirs) for key in PULSE_KEYS}
    price = {key: value for key, value in price.items() if value != mine.values[key]}
    rest = {key: theirs.values[key] for key in keys if theirs.values[key] != mine.values[key]}
    if price and (reason := _why_no_price(mine, theirs)):
        return Copied(rest, f"The price is not copied: {reason}")
    return Copied(price | rest, "")


def _why_no_price(mine: Settings, theirs: Settings) -> str:
    # A price is in units, and each kind of acceptor has its own idea of a unit.
    if mine.coins.acceptor != theirs.coins.acceptor:
        return "that cabinet has another kind of acceptor"
    if mine.coins.cctalk_values and mine.coins.price().worth(1) != theirs.coins.price().worth(1):
        return "it would change what this cabinet's tokens are worth"
    if any(_pulse_worth(key, mine, theirs) is None for key in PULSE_KEYS):
        return "it would change what a note, a card or the second slot is worth here"
    return ""


def _pulse_worth(key: str, mine: Settings, theirs: Settings) -> int | None:
    """Returns a pulse's worth here in their coin, or None if that cannot be known or made.

    A worth that was set here is a fact of this cabinet's hardware, so it is kept in money.
    """
    old, new = mine.coins.price(), theirs.coins.price()
    own: int = mine.values[key]
    other: int | None = theirs.values[key] if _uses(theirs, key) else None
    if not _uses(mine, key) or (own == 1 and not old.currency):
        return other or own
    if not (old.currency and new.currency):
        return own
    if old.currency != new.currency:
        return other
    units, rest = divmod(old.worth(own), new.worth(1))
    return None if rest or units > MOST_UNITS else units


def _uses(settings: Settings, key: str) -> bool:
    return key in settings.coins.pulse_keys_in_use(settings.values)
