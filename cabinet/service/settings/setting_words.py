"""Settings as the operator reads them: by the menu's labels, and with amounts in money."""

from cabinet.coins.wording import amount_phrase, tier_phrase
from cabinet.service.settings.price_questions import COST_TITLE, coin_title
from cabinet.service.settings.pulse_inputs import PULSE_INPUTS, inputs_in_use
from cabinet.service.widgets.views import Row
from cabinet.settings.kinds import Kind
from cabinet.settings.schema import Schema
from cabinet.settings.settings import Settings


def value_in_words(kind: Kind, value: object) -> str:
    can_be_off = bool(kind.span) and 0 in kind.choices
    if isinstance(value, bool) or (value == 0 and can_be_off):
        return "ON" if value else "OFF"
    return dict(kind.names).get(value, str(value))


def price_changes(before: Settings, after: Settings) -> list[tuple[str, list[str], list[str]]]:
    """Returns the label, the old values and the new of each part of the price that differs."""
    old, new = _price_in_words(before), _price_in_words(after)
    in_use = {each.key for each in (*inputs_in_use(before), *inputs_in_use(after))}
    unused = {each.key for each in PULSE_INPUTS} - in_use
    return [
        (label, old[key][1], values)
        for key, (label, values) in new.items()
        if (label, values) != old[key] and (values or old[key][1]) and key not in unused
    ]


def changes_in_words(schema: Schema, before: Settings, after: Settings) -> list[Row]:
    """Returns a label and the new value for all that differs. No secret may be among it."""
    prices = price_changes(before, after)
    rows: list[Row] = [(label, value) for label, _, values in prices for value in values]
    for key, declared in schema.keys.items():
        section, _, name = key.partition(".")
        if section != "coins" and after.values[key] != before.values[key]:
            label = declared.menu.label if declared.menu else name.replace("_", " ").upper()
            rows.append((label, value_in_words(declared.kind, after.values[key])))
    return rows


def _price_in_words(settings: Settings) -> dict[str, tuple[str, list[str]]]:
    """Returns the label and the values of each part of the price, by its key."""
    price = settings.coins.price()
    has_coin = price.currency and (settings.coins.acceptor != "cctalk" or price.unit_value > 1)
    coin = [amount_phrase(price, 1)] if has_coin else []
    bonus = [tier_phrase(price, *tier) for tier in sorted(price.bonus)]
    return {
        "coins.free_play": ("FREE PLAY", ["ON" if price.free_play else "OFF"]),
        "coins.currency": ("CURRENCY", [price.currency or "NONE"]),
        "coins.unit_value": (coin_title(settings.coins), coin),
        "coins.units_per_credit": (COST_TITLE, [amount_phrase(price, price.units_per_credit)]),
        "coins.bonus": ("BONUS", bonus or ["NONE"]),
        **{
            each.key: (each.label, [amount_phrase(price, settings.values[each.key])])
            for each in PULSE_INPUTS
        },
    }
