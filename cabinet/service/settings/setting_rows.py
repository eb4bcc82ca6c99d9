"""The menu's rows for numbers, switches and choices, made from the schema."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from cabinet.frame.controls import Move
from cabinet.frame.gestures import Push
from cabinet.service.settings.setting_words import value_in_words
from cabinet.service.widgets.chooser import Chooser
from cabinet.service.widgets.digit_entry import DigitEntry, digit_wheels
from cabinet.service.widgets.page import LEFT_OR_RIGHT, Entry, Page, Remark
from cabinet.settings.declare import Heading, InMenu
from cabinet.settings.kinds import AUTO, Kind
from cabinet.settings.live import LiveSettings
from cabinet.settings.settings import SettingError

_FEW_CHOICES = 8
_DIGITS = 5  # to dial for a large number, until it needs more


def setting_entries(
    settings: LiveSettings, asked_first_under: Heading | None = None
) -> Iterator[Entry]:
    """Yields every row, or those of one step of the first start."""
    as_coin_op = asked_first_under is Heading.PRICE  # which it is about to be
    for key, declared in settings.schema.keys.items():
        if (menu := declared.menu) and asked_first_under in (None, menu.asked_first_under):
            act = partial(_act, settings, key, menu, as_coin_op)
            shown = partial(_shown, settings, key, as_coin_op)
            yield Entry(menu.heading, menu.label, act, shown, declared.about)


def _in_force(settings: LiveSettings, key: str, as_coin_op: bool) -> Any:
    free_play = settings.now.coins.free_play and not as_coin_op
    return settings.schema.keys[key].in_force(settings.now.values[key], free_play=free_play)


def _shown(settings: LiveSettings, key: str, as_coin_op: bool) -> str:
    declared, value = settings.schema.keys[key], settings.now.values[key]
    shown = _in_force(settings, key, as_coin_op)
    words = value_in_words(declared.kind, shown)
    return f"← {words} →" if shown == value else f"← AUTO: {words} →"


def _act(
    settings: LiveSettings, key: str, menu: InMenu, as_coin_op: bool, push: Push
) -> Page | Remark | None:
    """Steps a setting, or opens its page. A number stops at its ends, and a choice goes round."""
    if push.move is Move.FIRE:
        return _page(settings, key, menu, as_coin_op)
    kind, before = settings.schema.keys[key].kind, settings.now.values[key]
    direction = LEFT_OR_RIGHT[push.move]
    if kind.span:
        value = _stepped(kind, before, menu.step * direction)
    elif push.repeat:
        return None
    else:
        choices = settings.on_offer.get(key, kind.choices)
        place = choices.index(before) + direction if before in choices else 0
        value = choices[place % len(choices)]
    refusal = None if value == before else _change(settings, key, value)
    return Remark(refusal) if refusal else None


def _stepped(kind: Kind, value: int | str, step: int) -> object:
    """Returns the next multiple of the step. AUTO and OFF, if allowed, come before the lowest."""
    assert kind.span
    low, high = kind.span[0], kind.span[-1]
    ladder = [*(each for each in (AUTO, 0) if each in kind.choices), low]
    if isinstance(value, str) or value < low or (value == low and step < 0):
        return ladder[max(ladder.index(value) + (1 if step > 0 else -1), 0)]
    return max(low, min((value // step + 1) * step, high))


def _page(settings: LiveSettings, key: str, menu: InMenu, as_coin_op: bool) -> Page | None:
    """Returns a page for going a long way at once, if the setting has a long way to go."""
    kind, value = settings.schema.keys[key].kind, _in_force(settings, key, as_coin_op)
    if kind.span:
        width = min(max(len(str(value)) + 1, _DIGITS), len(str(kind.span[-1])))
        about, allowed = settings.schema.keys[key].about, f"It must be {kind.allowed}."

        def accept(text: str) -> str | None:
            return allowed if kind.tidy(int(text)) is None else _change(settings, key, int(text))

        return DigitEntry(menu.label, about, digit_wheels(f"{value:0{width}}"), accept)
    if len(kind.choices) > _FEW_CHOICES:
        choices = list(map(str, kind.choices))
        return Chooser(menu.label, choices, value, partial(_change, settings, key))
    return None


def _change(settings: LiveSettings, key: str, value: object) -> str | None:
    """Returns why not, if it is refused."""
    menu = settings.schema.keys[key].menu
    try:
        settings.change({key: value} | (menu.brings(value) if menu and menu.brings else {}))
    except SettingError:
        return "THAT DOES NOT FIT THE OTHER SETTINGS"
    return None
