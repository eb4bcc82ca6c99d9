"""The game's own lines in the audit log. Kinds and reasons are stored by their names."""

from enum import StrEnum, auto

from cabinet.coins.wording import plural
from cabinet.frame.log_lines import LogLine


class GameLine(StrEnum):
    PAID_STACK_ENDED = auto()
    BEST_RUN_REMOVED = auto()
    BEST_RUNS_CLEARED = auto()


class Ending(StrEnum):
    """Why a stack ended before its run was over."""

    NEW_GAME = auto()
    RESET = auto()
    FREE_PLAY_OFF = auto()
    WAITED_TOO_LONG = auto()
    OPERATOR = auto()


_REASONS: dict[str, str] = {
    Ending.NEW_GAME: "a new game was started there",
    Ending.RESET: "Reset was pressed in free play",
    Ending.FREE_PLAY_OFF: "free play was turned off",
    Ending.WAITED_TOO_LONG: "it waited 12 hours",
    Ending.OPERATOR: "the operator chose to, in the menu",
}


def in_words(line: LogLine) -> str | None:
    """Returns None unless it is one of the game's kinds, with the values of that kind."""
    match line:
        case GameLine.PAID_STACK_ENDED, (int(seat), int(chips), int(hands), str(why)):
            left = f" and {plural(hands, 'hand')} left" if hands else ""
            stack = f"seat {seat}, with {plural(chips, 'chip')}{left}"
            return f"Paid stack ended at {stack}: {_REASONS[why]}" if why in _REASONS else None
        case GameLine.BEST_RUN_REMOVED, (str(initials), int(chips)):
            return f"Best run removed: {initials} {chips}"
        case GameLine.BEST_RUNS_CLEARED, ():
            return "Best runs cleared"
    return None
