"""Works out a chart from the exact odds, as the entries that `coach/chart.py` describes."""

from collections import Counter, defaultdict
from itertools import product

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
from cabinet.blackjack.coach.maker.odds import CARDS, INDEXES, Game, Play
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.rulesets import HOUSE_OPTIONS, RULE_SETS

BEST_SURRENDER = -0.5  # of an even bet


def offered_rules():
    """Every rule set, with every choice of its house options."""
    values = dict.fromkeys(HOUSE_OPTIONS, (False, True)) | {"decks": range(1, 9)}
    every = [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]
    return list(dict.fromkeys(r.with_options(o) for r in RULE_SETS.values() for o in every))


def charted_rules():
    """For each chart, the last of the rules that share it, which allows the most."""
    return {key_of(rules): rules for rules in offered_rules()}


def turns(rules, ups=INDEXES):
    """Each hand and up card at which a player is asked, and what each allowed action returns."""
    game = Game(rules)
    for up in ups:
        play = Play(game, up)
        for spot in filter(play.can_reach, game.turns):
            yield spot.hand, CARDS[up], play.returns(spot)


def ranked(returns):
    """From the best action to the first that needs no chips. Of equals, the plainer is first."""
    plain_first = (Action.STAY, Action.HIT, Action.DBLE, Action.SPLIT)
    actions = sorted((a for a in plain_first if a in returns), key=lambda a: -round(returns[a], 12))
    return actions[: min(map(actions.index, plain_first[:2])) + 1]


def entries(rules):
    plays, found = [], set()
    for hand, up_card, returns in turns(rules):
        up, actions = column(up_card), ranked(returns)
        plays.append((hand, up, _spell(actions), _spell(returns)))
        if Action.SURRENDER in returns:
            found |= {
                f"{return_name(hand_names(hand)[0], up, action)}={returns[action]:.6f}"
                for action in actions
                if returns[action] < BEST_SURRENDER
            }
    rows = _rows(plays)
    found |= {_row_line(name, row) for name, row in rows.items()}
    return found | {f"{name}={play}" for name, play in _exceptions(plays, rows).items()}


def _spell(actions):
    return "".join(LETTERS.get(action, "") for action in actions)


def _rows(plays):
    """The commonest play for each total, and for each size of hand or pair where that differs."""
    votes, general = defaultdict(lambda: defaultdict(Counter)), {}
    for hand, up, play, _ in plays:
        particular, general[particular] = row_names(hand)
        for name in row_names(hand):
            votes[name][up][play] += 1
    rows = {
        name: {up: max(sorted(count), key=count.get) for up, count in row.items()}
        for name, row in votes.items()
    }
    for particular, name in general.items():
        rows[particular] = rows[name] | rows[particular]
        if rows[particular] == rows[name]:
            del rows[particular]
    return rows


def _row_line(name, row):
    return (f"{name}:".ljust(15) + "".join(row[up].ljust(4) for up in COLUMNS)).rstrip()


def _exceptions(plays, rows):
    """The hands that the rows get wrong. Split hands go last, as they fall back on the others."""
    exceptions = {}
    for hand, up, play, allowed in sorted(plays, key=lambda turn: turn[0].from_split):
        names = [play_name(name, up) for name in hand_names(hand)]
        row = next(rows[name] for name in row_names(hand) if name in rows)
        so_far = exceptions.get(names[-1], row[up])
        if "".join(letter for letter in so_far if letter in allowed) != play:
            exceptions[names[0]] = play
    return exceptions
