"""Writes and restores the saved game. Its keys are the stored format, whatever the code's names.

A round in progress is its stakes and its actions so far. Each part is restored whole or not at
all, and by itself, so that a bad list of best runs does not cost anybody a stack.
"""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from cabinet.blackjack.rules.cards import DECK, parse_card, spell
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.recorded import parse_round
from cabinet.blackjack.rules.round import OutOfCardsError, Player, Round, Step
from cabinet.blackjack.rules.rulesets import HOUSE_OPTIONS, MAX_BET, MIN_BET, parse_rules
from cabinet.blackjack.saved.seat import LONGEST_TEXT, MOST, read_seat, seat_document, with_defaults
from cabinet.blackjack.table.fire_guard import PAUSE
from cabinet.blackjack.table.scores.best_runs import (
    KEPT,
    KEPT_LISTS,
    OPEN_ENDED,
    UNSIGNED,
    Contest,
    Run,
)
from cabinet.blackjack.table.scores.signing import LETTERS
from cabinet.blackjack.table.seats import SETUPS
from cabinet.blackjack.table.table import Table
from cabinet.coins.cashier import Cashier, Till
from cabinet.coins.price import Price
from cabinet.frame.controls import SEATS
from cabinet.frame.outbox import Outbox
from cabinet.saved_form import Fields, require


class RestoredGame(NamedTuple):
    table: Table
    lost: list[str]  # the parts that made no sense


def document(table: Table) -> dict[str, Any]:
    dealer = table.dealer
    round_ = dealer.round if dealer.is_dealing else None
    kept = {"kept_rules": table.in_force.kept.in_full} if table.in_force.kept else {}
    return {
        "rounds": table.rounds,
        "other_lists": [
            _list_document(contest, runs)
            for contest, runs in table.seats.rankings.lists.items()
            if runs and contest != OPEN_ENDED
        ],
        "best_runs": [
            {"chips": run.chips, "rounds": run.rounds, "initials": run.initials}
            for run in table.seats.best_runs
        ],
        "table": {
            "is_open": table.is_open,
            "selects_waiting": table.selects_waiting,
            "reset_waiting": table.reset_waiting,
            "standard_chosen": table.in_force.standard_chosen,
            "setup": list(table.seats.setup),
            "seats": [seat_document(seat, table.seats.rankings) for seat in table.seats],
            "shoe": " ".join(spell(dealer.shoe.cards)),
            "dealt": dealer.shoe.dealt,
            "round": round_.record() if round_ else None,
            # The round's record says nothing of these, and they must not be asked again.
            "declined_insurance": sorted(round_.declined_insurance) if round_ else [],
            **kept,
        },
    }


def _list_document(contest: Contest, runs: list[Run]) -> dict[str, Any]:
    """Returns a list of best runs, each as one short text, since every list is in every save."""
    texts = [f"{run.initials} {run.chips} {run.rounds}" for run in runs]
    return {"hands": contest.hands, "rules": contest.rules, "hinted": contest.hinted, "runs": texts}


def read_detached(saved: Any) -> RestoredGame:
    """Restores a document, or None, to a table that belongs to no cabinet."""
    outbox = Outbox(has_store=False)
    table = Table(Till(Cashier(outbox, Price())), outbox, Random(0))
    return RestoredGame(table, [] if saved is None else restore(table, saved, afresh=False))


def restore(table: Table, saved: Any, *, afresh: bool) -> list[str]:
    """Fills a new table from a saved game. Returns the names of the parts that were unreadable."""
    lost: list[str] = []

    def attempt(part: str, read: Callable[[Fields], None]) -> bool:
        try:
            read(with_defaults(saved, other_lists=[]))
        except (ValueError, OutOfCardsError, RecursionError):
            lost.append(part)
            return False
        return True

    attempt("count of rounds", lambda game: _restore_count(table, game))
    attempt("best runs", lambda game: _restore_best_runs(table, game))
    attempt("best matches", lambda game: _restore_other_lists(table, game))
    if attempt("seats", lambda game: _restore_seats(table, game, afresh)) and table.is_open:
        attempt("cards in play", lambda game: _restore_cards(table, game))
    return lost


def _restore_count(table: Table, game: Fields) -> None:
    table.rounds = game.whole("rounds", high=MOST)


def _restore_best_runs(table: Table, game: Fields) -> None:
    table.seats.rankings.lists[OPEN_ENDED] = [
        _run(run.get("initials", str), run.whole("chips"), run.whole("rounds"))
        for run in map(Fields, game.get("best_runs", list)[:KEPT])
    ]


def _restore_other_lists(table: Table, game: Fields) -> None:
    lists = {}
    for saved in map(Fields, game.get("other_lists", list)[: KEPT_LISTS - 1]):
        contest = Contest(saved.whole("hands"), saved.get("rules", str), saved.flag("hinted"))
        require(contest != OPEN_ENDED, "list")
        require(contest.hands <= MOST and len(contest.rules) <= LONGEST_TEXT, "list")
        words = (str(text).split() for text in saved.get("runs", list)[:KEPT])
        lists[contest] = [_run(name, int(chips), int(rounds)) for name, chips, rounds in words]
    table.seats.rankings.lists |= lists


def _run(initials: str, chips: int, rounds: int) -> Run:
    require(len(initials) == len(UNSIGNED) and set(initials) <= set(LETTERS), "name")
    require(0 <= chips <= MOST and 0 <= rounds <= MOST, "run")
    return Run(chips, rounds, initials)


def _restore_seats(table: Table, game: Fields, afresh: bool) -> None:
    if game.is_null("table"):
        return
    saved = with_defaults(game.get("table", dict), kept_rules="")
    each_seat = zip(SEATS, saved.get("seats", list), strict=True)
    seats = [read_seat(number, seat, table.seats.rankings) for number, seat in each_seat]
    if afresh and not any(seat.paid for seat in seats):
        return
    # Whatever can be refused is read before anything is set.
    kept = parse_rules(saved.get("kept_rules", str))
    flags = [saved.flag(key) for key in ("is_open", "reset_waiting", "standard_chosen")]
    selects_waiting = saved.whole("selects_waiting", high=len(SETUPS))
    setup = SETUPS[SETUPS.index(tuple(saved.get("setup", list)))]
    table.is_open, table.reset_waiting, table.in_force.standard_chosen = flags
    table.in_force.kept, table.selects_waiting = kept, selects_waiting
    table.seats.setup, table.seats.all = setup, seats
    for seat in seats:
        if seat.has_stack and not table.is_open:
            seat.start_waiting()
        elif seat.finished and not seat.signing:
            table.seats.guard(seat).put_up(PAUSE)  # fire may be drummed through a restart


def _restore_cards(table: Table, game: Fields) -> None:
    """Restores the shoe and the round. If that fails, the next deal is from a new shuffle."""
    saved = with_defaults(game.get("table", dict), declined_insurance=[])
    cards = [parse_card(card) for card in saved.get("shoe", str).split()]
    require(Counter(cards) == Counter(DECK * (len(cards) // len(DECK))), "shoe")
    shoe = table.dealer.shoe
    shoe.cards, shoe.dealt = cards, saved.whole("dealt", high=len(cards))
    if not saved.is_null("round"):
        declined = saved.get("declined_insurance", list)
        table.dealer.resume(_replay_round(table, saved.get("round", dict), declined))
        table.chip_counter.start()


def _replay_round(table: Table, record: Any, declined: list[Any]) -> Round:
    recorded = parse_round(record)
    players = [Player(stake.seat, stake.chips, stake.bet) for stake in recorded.stakes]
    stacks = {(seat.number, seat.chips) for seat in table.seats if seat.in_play}
    require(len({each.seat for each in players}) == len(players), "round")
    require(players and all((each.seat, each.chips) in stacks for each in players), "round")
    require(all(MIN_BET <= each.bet <= min(each.chips, MAX_BET) for each in players), "bet")
    for name, value in recorded.options.items():
        require(name in HOUSE_OPTIONS and HOUSE_OPTIONS[name].kind.tidy(value) is not None, name)
    rules = recorded.rules.with_options(recorded.options)
    round_ = Round(rules, table.dealer.shoe.deck(), players)
    actions = {stake.seat: list(stake.actions) for stake in recorded.stakes}
    # Stops at the open question, or where the dealer's own play can be watched again.
    while round_.advance() is not Step.HOLE_CARD:
        for seat in tuple(round_.offered_insurance):
            if actions[seat][:1] == [Action.INSURE]:
                del actions[seat][0]
                round_.insure(seat, takes_it=True)
            elif seat in declined:
                round_.insure(seat, takes_it=False)
        if round_.offered_insurance:
            break
        if round_.choices and round_.turn:
            if not actions[round_.turn[0].seat]:
                break
            round_.act(actions[round_.turn[0].seat].pop(0))
    require(not any(actions.values()), "actions")
    return round_
