"""Works out a chart from the exact odds, as the entries that `coach/chart.py` describes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cabinet.blackjack.coach.chart import (
    COLUMNS,
    LETTERS,
    column,
    hand_names,
    key_of,
    play_name,
    return_name,
    row_names,
)
from cabinet.blackjack.coach.maker.odds import CARDS, INDEXES, HandTree, UpCardOdds
from cabinet.blackjack.rules.cards import Card
from cabinet.blackjack.rules.hand import Action, Hand
from cabinet.blackjack.rules.rulesets import HOUSE_OPTIONS, RULE_SETS, Rules

BEST_SURRENDER = -0.5  # of an even bet

Key = tuple[object, ...]  # the fields of a rule set that pick its chart
_Row = dict[str, str]  # the play for each up card


class _BestPlay(NamedTuple):
    """What to do with one hand against one up card, in the chart's letters."""

    hand: Hand
    up: str
    play: str
    allowed: str


def offered_rules() -> list[Rules]:
    """Returns every rule set, with every choice of its house options."""
    values: dict[str, Sequence[int]] = dict.fromkeys(HOUSE_OPTIONS, (False, True))
    values["decks"] = range(1, 9)
    every = [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]
    return list(dict.fromkeys(r.with_options(o) for r in RULE_SETS.values() for o in every))


def charted_rules() -> dict[Key, Rules]:
    """Returns one rule set for each chart: the last that shares it, which allows the most."""
    return {key_of(rules): rules for rules in offered_rules()}


def turns(
    rules: Rules, ups: Iterable[int] = INDEXES
) -> Iterator[tuple[Hand, Card, dict[Action, float]]]:
    """Yields each hand and up card at which a player is asked, and each action's return."""
    tree = HandTree(rules)
    for up in ups:
        odds = UpCardOdds(tree, up)
        for spot in filter(odds.can_reach, tree.turns):
            yield spot.hand, CARDS[up], odds.returns(spot)


def ranked(returns: dict[Action, float]) -> list[Action]:
    """Sorts the actions from the best down to the first that needs no chips."""
    plain_first = (Action.STAY, Action.HIT, Action.DBLE, Action.SPLIT)  # settles ties
    actions = sorted((a for a in plain_first if a in returns), key=lambda a: -round(returns[a], 12))
    return actions[: min(map(actions.index, plain_first[:2])) + 1]


def entries(rules: Rules) -> set[str]:
    """Returns every entry of the chart for these rules."""
    plays, found = [], set()
    for hand, up_card, returns in turns(rules):
        up, actions = column(up_card), ranked(returns)
        plays.append(_BestPlay(hand, up, _spell(actions), _spell(returns)))
        if Action.SURRENDER in returns:
            found |= {
                f"{return_name(hand_names(hand)[0], up, action)}={returns[action]:.6f}"
                for action in actions
                if returns[action] < BEST_SURRENDER
            }
    rows = _rows(plays)
    found |= {_row_line(name, row) for name, row in rows.items()}
    return found | {f"{name}={play}" for name, play in _exceptions(plays, rows).items()}


def _spell(actions: Iterable[Action]) -> str:
    return "".join(LETTERS.get(action, "") for action in actions)


def _rows(plays: list[_BestPlay]) -> dict[str, _Row]:
    """Returns the commonest play for each total, and for each size or pair where that differs."""
    votes: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    general: dict[str, str] = {}
    for hand, up, play, _ in plays:
        particular, general[particular] = row_names(hand)
        for name in row_names(hand):
            votes[name][up][play] += 1
    rows = {
        name: {up: max(sorted(count), key=count.__getitem__) for up, count in row.items()}
        for name, row in votes.items()
    }
    for particular, name in general.items():
        rows[particular] = rows[name] | rows[particular]
        if rows[particular] == rows[name]:
            del rows[particular]
    return rows


def _row_line(name: str, row: _Row) -> str:
    return (f"{name}:".ljust(15) + "".join(row[up].ljust(4) for up in COLUMNS)).rstrip()


def _exceptions(plays: list[_BestPlay], rows: dict[str, _Row]) -> dict[str, str]:
    """Returns the play for each hand that the rows get wrong."""
    exceptions: dict[str, str] = {}
    # Split hands go last, as they fall back on the others.
    for hand, up, play, allowed in sorted(plays, key=lambda turn: turn.hand.from_split):
        names = [play_name(name, up) for name in hand_names(hand)]
        row = next(rows[name] for name in row_names(hand) if name in rows)
        so_far = exceptions.get(names[-1], row[up])
        if "".join(letter for letter in so_far if letter in allowed) != play:
            exceptions[names[0]] = play
    return exceptions
