"""What the checks do again and again: start a game, pay for it and play it by the pins."""

import shlex

from cabinet.blackjack.views.modern.art.palette import FELTS
from tests.tools.virtual.cabinet import SETTINGS, Cabinet, Event, eventually
from tests.tools.virtual.places import VirtualError

COIN_OP = "[coins]\nfree_play = false\n[timeouts]\ntable = 0\n"
_MOST_DEALS = 20
# As they are, and as the Pi's 16-bit frame buffer rounds them.
_GREENS = {bytes(shade) for shade in FELTS}
_GREENS |= {bytes((red & 0xF8, green & 0xFC, blue & 0xF8)) for red, green, blue in FELTS}


def write_settings(cabinet: Cabinet, text: str) -> None:
    cabinet.shell(f"printf %s {shlex.quote(text)} >{SETTINGS} && sync")


def clear(cabinet: Cabinet, settings: str = COIN_OP) -> None:
    """Stops the game, and leaves these settings and empty books for its next start."""
    cabinet.shell("systemctl stop cabinet && rm -rf /var/lib/cabinet/*")
    write_settings(cabinet, settings)
    cabinet.new_events()


def start(cabinet: Cabinet) -> None:
    cabinet.shell("systemctl start --no-block cabinet")
    cabinet.wait_for("ready")


def start_afresh(cabinet: Cabinet, settings: str = COIN_OP) -> None:
    clear(cabinet, settings)
    start(cabinet)


def is_green(cabinet: Cabinet) -> bool:
    (width, height), pixels = cabinet.picture()
    return sum(map(pixels.count, _GREENS)) > width * height / 10


def see_game(cabinet: Cabinet, name: str) -> None:
    """Waits for the table's green to be on the screen, and keeps the picture."""
    eventually(lambda: is_green(cabinet), "the game's picture", 60, every=0.3)
    cabinet.screenshot(name)


def press(cabinet: Cabinet, control: str) -> None:
    """Taps a control, and returns once the picture that follows its release is up.

    The game ignores a press that was made before its page could be seen.
    """
    before = len(cabinet.events())
    cabinet.tap(control)
    cabinet.wait_for("press", control=control)

    def is_released() -> bool:
        events = cabinet.events()[before:]
        return any((each["event"], each.get("control")) == ("release", control) for each in events)

    eventually(is_released, f"the release of {control}")


def pay(cabinet: Cabinet) -> Event:
    cabinet.tap("coin")
    return cabinet.wait_for("coin")


def sit_down(cabinet: Cabinet) -> Event:
    """Goes from the title to the prompt for a bet."""
    pay(cabinet)
    press(cabinet, "p1.fire")
    press(cabinet, "p1.fire")
    return cabinet.wait_for("prompt", ask="bet")


def deal(cabinet: Cabinet) -> Event:
    """Goes from the prompt for a bet to a hand that needs a choice."""
    for _ in range(_MOST_DEALS):
        press(cabinet, "p1.fire")
        prompt = cabinet.wait_for("prompt")
        if prompt["ask"] == "action":
            return prompt
    raise VirtualError(f"none of {_MOST_DEALS} deals asked for a choice")


def same_prompt(one: Event, other: Event) -> bool:
    return one | {"frame": 0} == other | {"frame": 0}
