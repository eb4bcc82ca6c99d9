"""Work the service pages by the pins, going by what the game's log says is on the screen."""

from collections.abc import Callable, Mapping

from cabinet.service.in_sight import InSight
from tests.tools.virtual.cabinet import Cabinet, eventually, expect
from tests.tools.virtual.player import press

_FIRE = "p1.fire"
_WIZARD = "WIRING WIZARD"


def in_sight(cabinet: Cabinet) -> InSight:
    for event in reversed(cabinet.events()):
        if event["event"] in ("page", "ready"):
            return InSight(event.get("title", ""), event.get("row", ""))
    return InSight()


def wait_for(cabinet: Cabinet, title: str) -> None:
    """Waits for a page, or with no title for the game."""
    eventually(lambda: in_sight(cabinet).title == title, f"the page {title or 'to close'}", 120)


def light(cabinet: Cabinet, row: str, by: str = "p1.down") -> None:
    """Moves to a row of the page that is up, wherever it is in the list."""
    seen: list[str] = []
    while (lit := in_sight(cabinet)).row != row:
        # Twice round, since on a slow frame one push can repeat and pass the row.
        expect(seen.count(lit.row) < 2, f"'{lit.title}' has no {row} among {sorted(set(seen))}")
        seen.append(lit.row)
        press(cabinet, by)


def choose(cabinet: Cabinet, row: str, then: str, by: str = "p1.down") -> None:
    light(cabinet, row, by)
    fire(cabinet, then)


def fire(cabinet: Cabinet, then: str) -> None:
    """Presses fire, and waits for the page that it leads to."""
    press(cabinet, _FIRE)
    wait_for(cabinet, then)


def go_to(cabinet: Cabinet, group: str, row: str) -> None:
    """Opens the service menu from the game, and lights a row of one of its groups."""
    wait_for(cabinet, "")
    press(cabinet, "service")
    wait_for(cabinet, "SERVICE")
    choose(cabinet, group, then=group)
    light(cabinet, row)


def answer_the_wizard(cabinet: Cabinet, answers: Mapping[str, Callable[[], None]]) -> None:
    """Answers the questions for these controls, skips the others by fire, and saves."""
    wait_for(cabinet, _WIZARD)
    asked = set()
    while (question := in_sight(cabinet)).title == _WIZARD:
        asked.add(question.row)
        answers.get(question.row, answers[_FIRE])()
        eventually(lambda: in_sight(cabinet) != question, f"the question after {question}", 60)
    expect(asked >= set(answers), f"the wizard never asked for {set(answers) - asked}")
