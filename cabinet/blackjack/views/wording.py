"""Words for players that both looks use, and the choice of one that fits."""

from collections.abc import Sequence

from cabinet.blackjack.rules.hand import Action, Outcome
from cabinet.blackjack.rules.rulesets import Rules
from cabinet.blackjack.table.questions import Option
from cabinet.blackjack.table.scores.listings import Listing
from cabinet.blackjack.table.scores.targets import Reach
from cabinet.blackjack.table.seat import Choice, Seat
from cabinet.frame.controls import Move
from cabinet.graphics import font
from cabinet.language.languages import Language
from cabinet.language.phrase import term

ARROWS = {Move.UP: "↑", Move.DOWN: "↓", Move.LEFT: "←", Move.RIGHT: "→"}
_CHOICES = {
    Action.HIT: term("choice", "HIT"),
    Action.DBLE: term("choice", "DOUBLE"),
    Action.SPLIT: term("choice", "SPLIT"),
    Action.SURRENDER: term("choice", "SURRENDER"),
    Action.INSURE: term("choice", "INSURE"),
    Option.BACK: term("option", "BACK"),
    Option.RULES: term("option", "RULES"),
    Option.STAND_UP: term("option", "STAND UP"),
    Option.ADD_PLAYER: term("option", "ADD PLAYER"),
    Option.NO: term("option", "NO"),
    Option.YES: term("option", "YES"),
    Option.CARRY_ON: term("option", "CARRY ON"),
    Option.NEW_GAME: term("option", "NEW GAME"),
    Option.LEAVE: term("option", "LEAVE IT"),
}
_OUTCOMES = {
    Outcome.WIN: term("outcome", "WIN"),
    Outcome.LOSE: term("outcome", "LOSE"),
    Outcome.BUST: term("outcome", "BUST"),
    Outcome.BJ: term("outcome", "BJ"),
    Outcome.SURRENDER: term("outcome", "SURRENDER"),
}
_FIRST_PLACES = (term("place", "1ST"), term("place", "2ND"), term("place", "3RD"))


def fitting(width: int, *texts: str, scale: int = 1) -> str:
    """Returns the first text that fits the width, or else the last."""
    return next((text for text in texts if font.width(text, scale) <= width), texts[-1])


def within(letters: int, *texts: str) -> str:
    """Returns the first text of at most this many letters, or else the last."""
    return next((text for text in texts if len(text) <= letters), texts[-1])


def ordinal(tr: Language, place: int) -> str:
    """Returns 1ST for place 0, and so on up to the ninth."""
    if place < len(_FIRST_PLACES):
        return tr.translate(_FIRST_PLACES[place])
    return tr.term("place", "{number}TH", number=place + 1)


def choice(tr: Language, rules: Rules, chosen: Choice) -> str:
    return tr.translate(rules.stay_word if chosen is Action.STAY else _CHOICES[chosen])


def option(tr: Language, chosen: Option) -> str:
    return tr.translate(_CHOICES[chosen])


def outcome(tr: Language, rules: Rules, result: Outcome) -> str:
    return tr.translate(rules.tie_word if result is Outcome.TIE else _OUTCOMES[result])


def seat_numbers(seats: Sequence[Seat]) -> str:
    return "+".join(str(seat.number) for seat in seats)


def reach_lines(tr: Language, reach: Reach) -> tuple[str, str]:
    """Returns the bet that could beat a score, in two lines."""
    how = tr.term("to reach a score", "BET {bet}", bet=reach.bet)
    if reach.is_doubled:
        how = tr.term("to reach a score", "DOUBLE {bet}", bet=reach.bet)
    if reach.wins > 1:
        how = tr.term("to reach a score", "{bet} X{times}", bet=how, times=reach.wins)
    return how, tr.term("to reach a score", "TO BEAT {score}", score=reach.score)


def players_line(tr: Language, players: int, *, by_paddle: bool) -> str:
    if by_paddle:
        return tr("TURN FOR PLAYERS: {players}", players=players)
    return tr("↑↓ PLAYERS: {players}", players=players)


def party_line(tr: Language, party: Sequence[int], starts_in: int | None) -> str:
    seats = "+".join(map(str, party))
    if starts_in:
        return tr("SEATS {seats} ARE IN. STARTING IN {seconds}", seats=seats, seconds=starts_in)
    return tr("SEATS {seats} ARE IN", seats=seats)


def listing_title(tr: Language, listing: Listing) -> str:
    return tr.term("heading", "TONIGHT") if listing.is_tonight else tr.term("heading", "BEST RUNS")


def rounds(tr: Language, count: int) -> str:
    return tr.counted("{count} ROUND", "{count} ROUNDS", count)


def pause(tr: Language, *, was_pressed: bool) -> str:
    """Returns what stands in for a prompt while fire is taken to be a habit."""
    return tr("LET GO OF FIRE") if was_pressed else tr("ONE MOMENT")


def waiting_line(tr: Language, seats: Sequence[Seat]) -> str:
    numbers = seat_numbers(seats)
    if len(seats) == 1:
        chips = seats[0].chips
        return tr("{chips}-CHIP STACK AT SEAT {seat}: FIRE TO CARRY ON", chips=chips, seat=numbers)
    return tr("STACKS AT SEATS {seats}: FIRE TO CARRY ON", seats=numbers) if seats else ""
