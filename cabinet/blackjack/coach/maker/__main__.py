"""Writes charts.py afresh from the rules: python -m cabinet.blackjack.coach.maker"""

import re
from collections import defaultdict
from pathlib import Path
from textwrap import wrap

from cabinet.blackjack import coach
from cabinet.blackjack.coach.maker.charting import Key, charted_rules, entries
from cabinet.blackjack.coach.maker.fingerprint import fingerprint
from cabinet.blackjack.rules.rulesets import Rules

HEAD = '''\
"""Written by `python -m cabinet.blackjack.coach.maker`; do not edit. chart.py reads it."""

# fmt: off
'''


def paginate(charts: dict[Key, set[str]]) -> dict[str, tuple[Key, ...]]:
    """Groups the entries that the same charts share into pages. Returns each page's charts."""
    users = defaultdict(list)
    for key, chart in charts.items():
        for entry in chart:
            users[entry].append(key)
    pages = defaultdict(list)
    for entry in sorted(users, key=_natural_order):
        pages[tuple(users[entry])].append(entry)
    return {_page_text(page): keys for keys, page in pages.items()}


def _natural_order(entry: str) -> str:
    return re.sub(r"(?<= )(\d)\b", r"0\1", entry)


def _page_text(page: list[str]) -> str:
    rows = [entry for entry in page if ":" in entry]
    others = " ".join(entry for entry in page if ":" not in entry)
    lines = wrap(others, 100, initial_indent=" ", subsequent_indent=" ", break_on_hyphens=False)
    return "\n".join(["", *rows, *lines, ""])


def source(rule_sets: dict[Key, Rules], charts: dict[Key, set[str]]) -> str:
    """Returns the text of charts.py."""
    # Only charts with as many decks share pages, so that each has few to search.
    pages: list[tuple[str, tuple[Key, ...]]] = []
    for decks in sorted({rules.decks for rules in rule_sets.values()}):
        pages += paginate({k: charts[k] for k in charts if rule_sets[k].decks == decks}).items()
    used = {key: [n for n, (_, keys) in enumerate(pages) if key in keys] for key in charts}
    digest = fingerprint({key: tuple(pages[n][0] for n in used[key]) for key in charts})
    lines = [HEAD, f'FINGERPRINT = "{digest}"\n']
    lines += [f'_{n} = """{text}"""' for n, (text, _) in enumerate(pages)]
    lines.append("\nCHARTS: dict[tuple[object, ...], tuple[str, ...]] = {")
    for key, numbers in used.items():
        lines.append(f"    {key}:\n        ({' '.join(f'_{n},' for n in numbers)}),")
    return "\n".join([*lines, "}", ""])


def main() -> None:
    rule_sets, charts = charted_rules(), {}
    for key, rules in rule_sets.items():
        charts[key] = entries(rules)
        print(rules.name, rules.options(), len(charts[key]), "entries", flush=True)
    Path(coach.__file__).with_name("charts.py").write_text(source(rule_sets, charts))


if __name__ == "__main__":
    main()
