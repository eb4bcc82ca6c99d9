"""What a seat says that the cartridge never did, in lines of seven letters."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from cabinet.blackjack.rules.hand import Action, Outcome
from cabinet.blackjack.table.questions import PUSHES, Option, Question, QuestionKind
from cabinet.blackjack.table.seat import Choice
from cabinet.blackjack.views import finish_words, wording
from cabinet.blackjack.views.cartridge.screen import BET_Y, FOOT_Y, LINE, SEAT_LETTERS, wrapped
from cabinet.blackjack.views.snapshots import FinishSnapshot, ResumeSnapshot, SeatSnapshot
from cabinet.language.languages import Language
from cabinet.language.phrase import Phrase, term

CUT = "CUT"  # like the words of its choices and outcomes, the same in every language
_MOST_LINES = (FOOT_Y - BET_Y) // LINE
_ADDED_WORDS: dict[Choice | Outcome, Phrase] = {
    Action.SPLIT: term("cartridge", "SPLIT"),
    Action.SURRENDER: term("cartridge", "GIVE UP"),
    Option.BACK: term("cartridge option", "BACK"),
    Option.RULES: term("cartridge option", "RULES"),
    Option.STAND_UP: term("cartridge option", "LEAVE"),
    Option.ADD_PLAYER: term("cartridge option", "ADD 1"),
    Option.NO: term("option", "NO"),
    Option.YES: term("option", "YES"),
    Option.CARRY_ON: term("cartridge option", "GO ON"),
    Option.NEW_GAME: term("cartridge option", "NEW"),
    Option.LEAVE: term("cartridge option", "LATER"),
}


class Style(Enum):
    DARK = auto()
    WHITE = auto()
    LIT = auto()


class Line(NamedTuple):
    text: str
    style: Style = Style.DARK


def cartridge_word(tr: Language, thing: Choice | Outcome) -> str:
    """Returns the cartridge's word, under any rules, or a short one where it had none."""
    added = _ADDED_WORDS.get(Action.SURRENDER if thing is Outcome.SURRENDER else thing)
    return tr.translate(added) if added else thing.name


def lines_of(text: str, style: Style = Style.DARK) -> tuple[Line, ...]:
    return tuple(Line(line, style) for line in wrapped(text, SEAT_LETTERS))


def seat_lines(tr: Language, seat: SeatSnapshot) -> tuple[Line, ...]:
    if seat.question:
        return _question(tr, seat.question, seat)
    if seat.finish:
        return _finish(tr, seat.finish, seat) if seat.finish.is_shown else ()
    if seat.reach:
        how, score = wording.reach_lines(tr, seat.reach)
        return (*lines_of(how, Style.WHITE), *lines_of(score))
    if seat.away or seat.is_left_out:
        return lines_of(tr.term("cartridge", "SITS OUT") if seat.away else tr("IN NEXT ROUND"))
    return ()


def resume_lines(tr: Language, stack: ResumeSnapshot) -> tuple[Line, ...]:
    facts = ""
    if stack.question.topic is QuestionKind.NEW_GAME:
        facts = tr("NEW GAME?") if stack.new_game_seat else tr.term("cartridge", "END THIS STACK?")
    elif stack.hands_left is not None:
        facts = tr.term("cartridge", "{hands} LEFT", hands=stack.hands_left)
    warning = tr.term("cartridge", "NO RANK") if stack.loses_its_rank else ""
    is_new_game = stack.question.lit in (Option.NEW_GAME, Option.YES)
    meaning = tr.term("cost", "FREE") if stack.question.lit is Option.CARRY_ON else ""
    if is_new_game and stack.uses_a_credit:
        meaning = tr("USES A CREDIT")
    return (
        *lines_of(facts, Style.WHITE),
        *lines_of(warning, Style.WHITE),
        *_options(tr, stack.question, has_knob=stack.has_knob),
        *lines_of(stack.asks_for_a_pause or meaning, Style.WHITE),
    )


def _question(tr: Language, question: Question, seat: SeatSnapshot) -> tuple[Line, ...]:
    title = {
        QuestionKind.STAND_UP: tr.term("cartridge", "END YOUR RUN?"),
        QuestionKind.SURRENDER: tr.term("cartridge", "GIVE UP HALF?"),
        QuestionKind.INSURANCE: tr.term("cartridge", "INSURE FOR {chips}?", chips=seat.bet // 2),
        QuestionKind.REMATCH: tr("ANOTHER GO?"),
    }.get(question.topic, "")
    return (*lines_of(title, Style.WHITE), *_options(tr, question, has_knob=seat.has_knob))


def _options(tr: Language, question: Question, *, has_knob: bool) -> Iterable[Line]:
    for option in question.options:
        text, arrow = cartridge_word(tr, option), wording.ARROWS[PUSHES[option]]
        if not has_knob:
            text = wording.within(SEAT_LETTERS, f"{arrow} {text}", arrow + text)
        yield Line(text, Style.LIT if option is question.lit else Style.DARK)


def _finish(tr: Language, finish: FinishSnapshot, seat: SeatSnapshot) -> tuple[Line, ...]:
    """Returns the verdict, as much about the run as there is room for, and what to do next."""
    verdict = finish_words.headline(tr, finish_words.verdict(finish, seat.chips))
    rank = finish_words.rank(tr, finish) if finish.is_ranked else tr.term("cartridge", "NO RANK")
    grade = f"*{finish.graded_best * 100 // finish.graded}%" if finish.graded else ""
    lines, prompt = [Line(verdict, Style.WHITE)], _after_the_finish(tr, finish, seat)
    for wordings in ((rank,), finish_words.how_near(tr, finish), (grade,)):
        room = _MOST_LINES - len(lines) - len(prompt)
        lines += next((each for each in map(lines_of, wordings) if len(each) <= room), ())
    return (*lines, *prompt)


def _after_the_finish(tr: Language, finish: FinishSnapshot, seat: SeatSnapshot) -> list[Line]:
    words = seat.asks_for_a_pause
    if not (signing := finish.signing):
        return [*lines_of(words or seat.invitation, Style.WHITE)]
    words = words or tr.term("cartridge", "SIGN {seconds}", seconds=signing.seconds)
    under = "".join("↑" if n == signing.cursor else " " for n in range(len(signing.initials)))
    initials = [Line(signing.initials, Style.LIT), Line(under, Style.WHITE)]
    return [*initials, *lines_of(words, Style.WHITE)]
