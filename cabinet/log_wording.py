"""The audit log's lines in English, for the operator.

The patterns here are the stored form of each kind. An amount is in its currency's smallest part.
"""

from collections.abc import Sequence

from cabinet.coins.books import Tender
from cabinet.coins.currency import in_full
from cabinet.coins.wording import plural
from cabinet.frame.bookkeeping import Stamp
from cabinet.frame.log_lines import LineKind, LogLine, Value

_PLAIN: dict[str, str] = {
    LineKind.FIRST_START_OVER: "The first start is over",
    LineKind.VISIT_OPENED: "The visit opened by the collector's PIN",
    LineKind.WRONG_PIN: "Wrong PIN",
}


def in_words(line: LogLine) -> str | None:
    """Returns None unless it is one of the cabinet's kinds, with the values of that kind."""
    wordings = (each(line) for each in (_money, _collection, _setting, _other))
    return next((text for text in wordings if text is not None), None)


def _money(line: LogLine) -> str | None:
    match line:
        case LineKind.PAYMENT, (
            int(coin),
            int(note),
            int(card),
            int() | None as bought,
            int(games),
            str(currency),
            int(credits),
            int(spare),
        ):
            paid = _paid(dict(zip(Tender, (coin, note, card), strict=True)), currency)
            parts = [f"{paid}, as a test" if bought is None else f"{paid}, bought {bought}"]
            if games:
                parts.append("Game started" if games == 1 else f"{games} games started")
            if bought is not None:
                parts.append(_in_hand(currency, credits, spare))
            return ". ".join(parts)
        case kind, (int(count), str(currency), int(credits), int(spare)):
            what: dict[str, str] = {
                LineKind.GAME_STARTED: "Game started",
                LineKind.CREDITS_GIVEN: f"{plural(count, 'service credit')} given",
                LineKind.CREDITS_CLEARED: f"{plural(count, 'credit')} cleared",
                LineKind.CREDITS_FROM_NEW_PRICE: f"{plural(count, 'credit')} from the new price",
            }
            if kind in what:
                return f"{what[kind]}. {_in_hand(currency, credits, spare)}"
    return None


def _paid(amounts: dict[Tender, int], currency: str) -> str:
    total = f"{in_full(sum(amounts.values()), currency)} in"
    used = [tender for tender, amount in amounts.items() if amount]
    if len(used) > 1:
        parts = (f"{in_full(amounts[tender], currency)} by {tender}" for tender in used)
        return f"{total} ({', '.join(parts)})"
    return total if used in ([], [Tender.COIN]) else f"{total} by {used[0]}"


def _in_hand(currency: str, credits: int, spare: int) -> str:
    change = f" and {in_full(spare, currency)}" if spare else ""
    return f"In hand: {plural(credits, 'credit')}{change}"


def _collection(line: LogLine) -> str | None:
    match line:
        case LineKind.COLLECTED, (int(number), str(currency), int() | None as counted, *box):
            cash = "" if counted is None else f", counted {in_full(counted, currency)}"
            if amounts := _amounts(box):
                return f"Collection {number}: {' and '.join(amounts)}{cash}"
        case LineKind.COUNTED_LATER, (
            int(number),
            str(currency),
            int(counted),
            int(due),
            int() | None as before,
        ):
            cash = f"{in_full(counted, currency)} of {in_full(due, currency)}"
            wrong = "" if before is None else f", in place of {in_full(before, currency)}"
            return f"Collection {number}: counted later, {cash}{wrong}"
        case LineKind.COLLECTION_TAKEN_BACK, (int(number),):
            return f"Collection {number}: taken back, as it was empty"
        case LineKind.REFUNDED, (str(currency), int(amount)):
            return f"{in_full(amount, currency)} refunded from the box"
        case LineKind.REFUND_TAKEN_BACK, (str(currency), int(amount)):
            return f"A refund of {in_full(amount, currency)} taken back"
    return None


def _amounts(values: Sequence[Value]) -> list[str] | None:
    """Words a currency and its amount, then the next currency, and so on."""
    pairs = zip(values[::2], values[1::2], strict=False)
    said = [in_full(n, code) for code, n in pairs if isinstance(code, str) and isinstance(n, int)]
    return said if 2 * len(said) == len(values) else None


def _setting(line: LogLine) -> str | None:
    match line:
        case LineKind.SETTING_CHANGED, (bool(in_file), str(key), str(old), str(new)):
            text = f"{key}: {old} → {new}"
        case LineKind.SECRET_CHANGED, (bool(in_file), str(key), bool(is_set)):
            name = key.partition(".")[2].replace("_", " ").upper()
            text = f"{name} {'set' if is_set else 'removed'}"
        case LineKind.WIRING_CHANGED, (bool(in_file), int(changes)):
            text = f"Wiring: {plural(changes, 'change')}"
        case LineKind.PRICE_CHANGED, (bool(in_file), *parts) if _are_threes_of_text(parts):
            threes = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
            said = (f"{part}: {old or '-'} → {new or '-'}" for part, old, new in threes)
            text = ". ".join(said) or "The price is as it was"
        case _:
            return None
    return f"{text} (in the file)" if in_file else text


def _are_threes_of_text(values: Sequence[Value]) -> bool:
    return len(values) % 3 == 0 and all(isinstance(each, str) for each in values)


def _other(line: LogLine) -> str | None:
    match line:
        case LineKind.SENTENCE | LineKind.FAULT, (str(text),):
            return text
        case LineKind.STARTED, (bool(has_crashed),):
            return "Started again after a crash" if has_crashed else "Started"
        case LineKind.MENU_OPENED, (bool(by_pin),):
            return "Menu opened by PIN" if by_pin else "Menu opened"
        case LineKind.CLOCK_SET, (str(was), bool(was_sure), str(now), bool(is_sure), str(zone)):
            before, after = Stamp(was, was_sure).words(), Stamp(now, is_sure).words()
            return f"Clock: {before} → {after} {zone}".strip()
        case LineKind.USB_JOB, (str(done), str(trouble)):
            return ". ".join(filter(None, (done, trouble)))
        case LineKind.SETTINGS_COPIED, (str(cabinet),):
            return f"Settings are copied from {cabinet}"
        case LineKind.RESTORED, (str(cabinet), str(time)):
            when = f" from its backup of {Stamp(time, True).words()}" if time else ""
            return f"Restored {cabinet}{when}"
        case kind, ():
            return _PLAIN.get(kind)
    return None
