"""What a seat says that the cartridge never did, in lines of seven letters."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from cabinet.blackjack.rules.hand import Action, Outcome
from cabinet.blackjack.table.questions import PUSHES, Option, Question, QuestionKind
from cabinet.blackjack.table.seat import Choice
from cabinet.blackjack.views import finish_words, wording
from cabinet.blackjack.views.cartridge.screen import SEAT_LETTERS, wrapped
from cabinet.blackjack.views.snapshots import FinishSnapshot, ResumeSnapshot, SeatSnapshot

_OPTIONS = {
    Option.STAND_UP: "LEAVE",
    Option.ADD_PLAYER: "ADD 1",
    Option.CARRY_ON: "GO ON",
    Option.NEW_GAME: "NEW",
    Option.LEAVE: "LATER",
}


class Style(Enum):
    DARK = auto()
    WHITE = auto()
    LIT = auto()


class Line(NamedTuple):
    text: str
    style: Style = Style.DARK


def cartridge_word(thing: Choice | Outcome) -> str:
    """Returns the cartridge's word, under any rules, or a short one where it had none."""
    return "GIVE UP" if thing in (Action.SURRENDER, Outcome.SURRENDER) else thing.value


def lines_of(text: str, style: Style = Style.DARK) -> tuple[Line, ...]:
    return tuple(Line(line, style) for line in wrapped(text, SEAT_LETTERS))


def seat_lines(seat: SeatSnapshot) -> tuple[Line, ...]:
    if seat.question:
        return _question(seat.question, seat)
    if seat.finish:
        return _finish(seat.finish, seat) if seat.finish.is_shown else ()
    if seat.reach:
        how, score = wording.reach_lines(seat.reach)
        return (*lines_of(how, Style.WHITE), *lines_of(score))
    if seat.away or seat.is_left_out:
        return lines_of("SITS OUT" if seat.away else "IN NEXT ROUND")
    return ()


def resume_lines(stack: ResumeSnapshot) -> tuple[Line, ...]:
    if stack.question.topic is QuestionKind.NEW_GAME:
        facts = "NEW GAME?" if stack.new_game_seat else "END THIS STACK?"
    else:
        facts = "" if stack.hands_left is None else f"{stack.hands_left} LEFT"
    warning = "NO RANK" if stack.loses_its_rank else ""
    is_new_game = stack.question.lit in (Option.NEW_GAME, Option.YES)
    meaning = "FREE" if stack.question.lit is Option.CARRY_ON else ""
    if is_new_game and stack.uses_a_credit:
        meaning = "USES A CREDIT"
    return (
        *lines_of(facts, Style.WHITE),
        *lines_of(warning, Style.WHITE),
        *_options(stack.question, has_knob=stack.has_knob),
        *lines_of(stack.asks_for_a_pause or meaning, Style.WHITE),
    )


def _question(question: Question, seat: SeatSnapshot) -> tuple[Line, ...]:
    title = {
        QuestionKind.STAND_UP: "END YOUR RUN?",
        QuestionKind.SURRENDER: "GIVE UP HALF?",
        QuestionKind.INSURANCE: f"INSURE FOR {seat.bet // 2}?",
        QuestionKind.REMATCH: "ANOTHER GO?",
    }.get(question.topic, "")
    return (*lines_of(title, Style.WHITE), *_options(question, has_knob=seat.has_knob))


def _options(question: Question, *, has_knob: bool) -> Iterable[Line]:
    for option in question.options:
        arrow = "" if has_knob else f"{wording.ARROWS[PUSHES[option]]} "
        style = Style.LIT if option is question.lit else Style.DARK
        yield Line(arrow + _OPTIONS.get(option, option), style)


def _finish(finish: FinishSnapshot, seat: SeatSnapshot) -> tuple[Line, ...]:
    lines = [Line(finish_words.headline(finish_words.verdict(finish, seat.chips)), Style.WHITE)]
    lines += lines_of(finish_words.rank(finish) if finish.is_ranked else "NO RANK")
    lines += lines_of(finish_words.how_near(finish)[0])
    if finish.graded:
        lines.append(Line(f"*{finish.graded_best * 100 // finish.graded}%"))
    if signing := finish.signing:
        under = "".join("↑" if n == signing.cursor else " " for n in range(len(signing.initials)))
        lines += (Line(signing.initials, Style.LIT), Line(under, Style.WHITE))
    if seat.asks_for_a_pause or not signing:
        lines += lines_of(seat.asks_for_a_pause or seat.invitation, Style.WHITE)
    else:
        lines.append(Line(f"SIGN {signing.seconds}", Style.WHITE))
    return tuple(lines)
