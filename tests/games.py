"""Short ways to set up a machine and play it by its controls."""

import json
from random import Random

from cabinet.blackjack.autoplay import Autoplayer
from cabinet.blackjack.events import Ask
from cabinet.blackjack.game import SCHEMA, Blackjack
from cabinet.blackjack.replay import Script, seated_for
from cabinet.blackjack.rules.cards import parse_card
from cabinet.blackjack.rules.hand import Action
from cabinet.blackjack.rules.recorded import parse_round
from cabinet.blackjack.rules.shoe import StackedShoe
from cabinet.frame.controls import Control, Move, stick
from cabinet.graphics.scene import Scene
from cabinet.language.languages import LANGUAGES
from cabinet.machine.machine import Machine

settings_from = SCHEMA.settings_from
COIN_OP = {"coins.free_play": False}


def machine(settings=None, seed=1, frame_seconds=1 / 60, **more):
    return Autoplayer(
        Machine(Blackjack, settings_from(settings or {}), Random(seed), **more), frame_seconds
    )


def stack(table, cards):
    table.dealer.shoe = StackedShoe([parse_card(card) for card in cards.split()])


class Plays:
    """A plan with one bet for all. Every hand makes these moves, and then stays."""

    def __init__(self, bet=10, moves="", insuring=()):
        self._bet, self._moves, self._insuring = bet, moves.split(), insuring

    def bet(self, seat):
        return min(self._bet, seat.chips)

    def action(self, round_):
        made = [each for each in round_.turn[0].actions if each is not Action.INSURE]
        return Action([*self._moves[len(made) :], "STAY"][0])

    def insures(self, round_, seat):
        return seat in self._insuring


def deal_next(table, dealer, *hands, draws=""):
    """Stack the next round: two cards for the dealer, and two for each seat, left to right."""
    pairs = [hand.split() for hand in (*hands[::-1], dealer)]
    stack(table, " ".join([*(first for first, _ in pairs), *(last for _, last in pairs), draws]))


def at_table(*seats, **game):
    """In free play, with these seats asked for a bet. `game` is settings under [game]."""
    driver = machine({f"game.{key}": value for key, value in game.items()})
    driver.sit(*seats)
    driver.wait(0.5)
    driver.events.clear()
    return driver


def paid_table(coins, *seats, settings=None, frame_seconds=0.05, **more):
    """On coin-op, in matches of five hands unless the settings say, with these seats bought."""
    given = COIN_OP | {"game.hands": 5} | (settings or {})
    driver = machine(given, frame_seconds=frame_seconds, **more)
    taps(driver, *[Control.COIN] * coins, stick(seats[0], Move.FIRE), stick(seats[0], Move.FIRE))
    for seat in seats[1:]:
        is_shared = seat > driver.table.seats.sticks
        driver.tap(Control.SELECT if is_shared else stick(seat, Move.FIRE))
    driver.wait(0.5)
    return driver


def taps(driver, *controls):
    for control in controls:
        driver.tap(control)


def win_a_round(driver, bet=10):
    """Every seat in play wins its bet. The shoe is then a real one again, which can be saved."""
    shoe = driver.table.dealer.shoe
    deal_next(driver.table, "10 8", *["K Q"] * len(in_play(driver)))
    record = driver.play_round(Plays(bet))
    driver.table.dealer.shoe = shoe
    return record


def sign_all(driver):
    """Waits for each seat's initials to be asked for, and takes the first letters."""
    table = driver.table
    for seat in table.seats:
        if seat.signing:
            driver.wait(2)
            until(driver, lambda seat=seat: not (seat.lingers or table.seats.ignores_fire(seat)))
            taps(driver, *[stick(min(seat.number, table.seats.sticks), Move.FIRE)] * 3)
    driver.wait(2)


def in_look(shown, look, language="en"):
    """Gives a machine this look and language, and changes nothing else."""
    if isinstance(shown.game, Blackjack):
        shown.game.configure(SCHEMA.changed(shown.settings, {"display.look": look}))
        shown.game._language = LANGUAGES[language]
    return shown


def text_of(entry):
    """Returns a note or an entry of the audit log, as the operator reads it."""
    return Blackjack.in_words(entry.line)


def idle(driver, seconds):
    """Waits in long frames, for speed."""
    usual, driver.frame_seconds = driver.frame_seconds, min(seconds / 100, 60)
    driver.wait(seconds)
    driver.frame_seconds = usual


def walk_away(driver):
    """Touches nothing until the table has closed."""
    usual, driver.frame_seconds = driver.frame_seconds, 0.5
    until(driver, lambda: not driver.table.is_open, 200)
    driver.frame_seconds = usual
    return driver


def restarted(driver, settings=None, documents=None):
    """Returns a new machine with the same settings but for these, and all that was saved."""
    changed = SCHEMA.changed(driver.machine.settings, settings or {})
    again = Machine(Blackjack, changed, Random(2))
    assert again.restore(json.loads(json.dumps(documents or driver.machine.save()))) == ""
    return Autoplayer(again, driver.frame_seconds)


def waiting(driver):
    """Returns the chips of each waiting stack, by its seat."""
    return {seat.number: seat.chips for seat in driver.table.waiting.seats}


def follow_until(driver, plan, condition, frames=3000):
    for _ in range(frames):
        if condition():
            return
        driver.follow(plan)
    raise AssertionError("it never happened")


def hold(driver, control, seconds=1.3):
    driver.press(control)
    driver.wait(seconds)
    driver.release(control)


def record(rules, cards, stakes, **options):
    """`stakes` maps a seat to (chips, bet), or (chips, bet, "its actions")."""
    seats = [
        {"seat": seat, "chips": chips, "bet": bet, "actions": " ".join(actions).split()}
        for seat, (chips, bet, *actions) in stakes.items()
    ]
    return {"rules": rules, "cards": cards.split(), "seats": seats, "options": options}


def _seated(*args, **options):
    recorded = parse_round(record(*args, **options))
    driver = seated_for(recorded)
    driver.frame_seconds = 1 / 60
    return driver, Script(recorded)


def dealt(*args, **options):
    """With the bets placed and the deal begun."""
    driver, script = _seated(*args, **options)
    for _ in range(1000):
        if driver.table.dealer.is_dealing:
            return driver
        driver.follow(script)
    raise AssertionError("it was never dealt")


def played(*args, **options):
    """With the round settled and paid."""
    driver, script = _seated(*args, **options)
    driver.play_round(script)
    driver.wait(1.5)
    return driver


def until(driver, condition, seconds=30):
    for _ in range(round(seconds / driver.frame_seconds)):
        if condition():
            return
        driver.step()
    raise AssertionError("it never happened")


def until_asked(driver, seat, ask=Ask.ACTION):
    table = driver.table
    until(driver, lambda: table.asked(table.seats[seat]) is ask)


class WatchedScene(Scene):
    """Knows which of its items are text, and which are scenery."""

    def __init__(self, *args):
        super().__init__(*args)
        self.texts, self.behind = {}, set()

    def show(self, view, *values):
        view(self, *values)  # afresh, since the cache keeps no record of text

    def scenery(self, sprite, y):
        self.behind.add(len(self.items))
        super().scenery(sprite, y)

    def write(self, text, *args):
        self.texts[len(self.items)] = text
        super().write(text, *args)


def words(driver, seat=None):
    """The text on the screen, or in one seat's third of a full table."""
    scene = WatchedScene(0, 0, 384)
    driver.machine.draw(scene, False)
    places = {index: scene.items[index][1] for index in scene.texts}
    return [
        text
        for index, text in scene.texts.items()
        if seat is None or (places[index][0] // 128 + 1 == seat and places[index][1] > 68)
    ]


def seen(driver, kind):
    return [event for event in driver.events if isinstance(event, kind)]


def chips(driver):
    return [seat.chips for seat in driver.table.seats]


def in_play(driver):
    return tuple(seat.number for seat in driver.table.seats if seat.in_play)


def _next_push_to(menu, entry):
    """Up to the top menu if need be, then into the entry's group, and the shorter way round."""
    if entry in menu.listed:
        place = menu.listed.index(entry)
    else:
        place = 0 if menu.group else [row.heading for row in menu.listed].index(entry.heading)
    if ahead := (place - menu.cursor) % len(menu.listed):
        return Control.P1_DOWN if 2 * ahead <= len(menu.listed) else Control.P1_UP
    return None if entry in menu.listed else Control.P1_FIRE


def go_to_menu_item(driver, label):
    """From wherever the menu is, through its groups. Returns the pushes that it took."""
    menu, pushes = driver.machine.service, []
    entry = menu.entries[[each.label for each in menu.entries].index(label)]
    while control := _next_push_to(menu, entry):
        assert len(pushes) < 100, f"the menu does not move, with {menu.opened} open"
        driver.tap(control)
        pushes.append(control)
    return pushes


def open_menu_item(driver, label):
    go_to_menu_item(driver, label)
    driver.tap(Control.P1_FIRE)
