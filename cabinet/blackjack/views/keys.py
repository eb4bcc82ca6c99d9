"""The keys that stand for the controls, for players at a keyboard."""

from collections.abc import Mapping

from cabinet.blackjack.views.wording import ARROWS
from cabinet.frame.controls import DIRECTIONS, Control, Move, stick
from cabinet.language.languages import Language

_SHORT_KEYS = {str(move): arrow for move, arrow in ARROWS.items()}

Keys = tuple[str, ...]  # the key to show for each control, in their order


def key_names(keys: Mapping[str, tuple[str, ...]]) -> Keys:
    names = (next(iter(keys[control]), "-") for control in Control)
    return tuple(
        _SHORT_KEYS.get(name, name.replace("left ", "L").replace("right ", "R"))[:6]
        for name in names
    )


def key(keys: Keys, control: Control) -> str:
    return keys[list(Control).index(control)]


def fire_key(keys: Keys, seat: int) -> str:
    return key(keys, stick(seat, Move.FIRE))


def seat_keys(keys: Keys, seat: int) -> str:
    moves = "".join(key(keys, stick(seat, move))[0] for move in DIRECTIONS)
    return f"{moves} {fire_key(keys, seat)}"


def press_fire(tr: Language, keys: Keys | None) -> str:
    return tr("PRESS {key}", key=fire_key(keys, 1)) if keys else tr("PRESS FIRE")
