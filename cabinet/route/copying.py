"""Which of another cabinet's settings are worth having: those that are not about its hardware."""

from typing import NamedTuple

from cabinet.settings import controllers
from cabinet.settings.schema import Schema
from cabinet.settings.sections import SECTIONS
from cabinet.settings.settings import Settings

_LOOK_AND_SOUND = ("sound.volume", "display.scanlines")
PRICE = tuple(
    f"coins.{name}" for name in ("free_play", "currency", "unit_value", "units_per_credit", "bonus")
)


class Copied(NamedTuple):
    changes: dict[str, object]
    remark: str


def changes_for(mine: Settings, theirs: Settings, schema: Schema) -> Copied:
    games = schema.sections.keys() - SECTIONS.keys() - controllers.SECTIONS.keys()
    keys = [*PRICE, *(k for k in schema.keys if k.partition(".")[0] in games), *_LOOK_AND_SOUND]
    changes = {key: theirs.values[key] for key in keys if theirs.values[key] != mine.values[key]}
    # A price is in units, and each kind of acceptor has its own idea of a unit.
    if mine.coins.acceptor != theirs.coins.acceptor and changes.keys() & {*PRICE}:
        rest = {key: value for key, value in changes.items() if key not in PRICE}
        return Copied(rest, "The price is not copied: that cabinet has another kind of acceptor")
    return Copied(changes, "")
