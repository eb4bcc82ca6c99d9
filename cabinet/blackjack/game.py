"""Black Jack as the cabinet sees it: attract mode, how to play, and the table."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from cabinet.blackjack import log_lines
from cabinet.blackjack.attract import Attract
from cabinet.blackjack.autoplay import Autoplayer
from cabinet.blackjack.best_runs_page import BestRunsPage
from cabinet.blackjack.events import Tally
from cabinet.blackjack.how_to_play import HowToPlay
from cabinet.blackjack.log_lines import Ending, GameLine
from cabinet.blackjack.rounds_page import RoundsPage
from cabinet.blackjack.saved import checking, merging
from cabinet.blackjack.saved import game as saved_game
from cabinet.blackjack.settings import SECTIONS, GameSettings, LookSettings, TimeLimits
from cabinet.blackjack.sounds import Cue
from cabinet.blackjack.table.table import Table
from cabinet.blackjack.views.keys import key_names
from cabinet.blackjack.views.looks import LOOKS
from cabinet.coins.cashier import Till
from cabinet.frame.bookkeeping import Topic
from cabinet.frame.controls import SEATS, Control, Move
from cabinet.frame.gestures import Frame
from cabinet.frame.log_lines import LogLine
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Tunes
from cabinet.graphics.scene import Scene
from cabinet.graphics.sprites import Sprite
from cabinet.language.languages import LANGUAGES, Language
from cabinet.machine.game import Game, Signs
from cabinet.machine.machine import Machine
from cabinet.service.widgets.confirm import Confirm
from cabinet.service.widgets.page import Entry, Remark, on_fire
from cabinet.settings.declare import Heading
from cabinet.settings.schema import Schema
from cabinet.settings.settings import Settings

SCHEMA = Schema(SECTIONS)  # of a cabinet with this game in it
_END_WAITING = "END THE WAITING STACKS"


class Blackjack(Game):
    TITLE = "Black Jack"
    SETTINGS = SECTIONS
    TALLIES = tuple(Tally)

    def __init__(self, settings: Settings, till: Till, outbox: Outbox, random: Random) -> None:
        self._till, self._outbox = till, outbox
        self.table = Table(till, outbox, random)
        self.configure(settings)
        self.screen = self._front_screen()

    @property
    def language(self) -> Language:
        return self._language

    @property
    def is_idle(self) -> bool:
        return not self.table.is_open

    @property
    def is_new(self) -> bool:
        return not self.table.rounds

    @property
    def paid_games(self) -> int:
        return self.table.paid_stacks

    @property
    def seats_asked(self) -> frozenset[int]:
        seats = self.table.seats
        if self.screen is not self.table:
            return frozenset()
        return frozenset(
            min(seat.number, seats.sticks)
            for seat in seats.all
            if seat.is_asked or seat.number == self.table.dealer.asked_seat
        )

    @property
    def is_celebrating(self) -> bool:
        return self.table.moments.is_bank_in_sight(self.table.dealer.round)

    @classmethod
    def is_intact(cls, document: Any, rounds: Sequence[Any]) -> bool:
        return checking.is_intact(document, rounds)

    @classmethod
    def merged(cls, on_card: Any, in_backup: Any, *, takes_games: bool) -> Any:
        return merging.merged(on_card, in_backup, takes_games=takes_games)

    @classmethod
    def paid_games_in(cls, document: Any) -> int:
        return saved_game.read_detached(document).table.paid_stacks

    @classmethod
    def in_words(cls, line: LogLine) -> str | None:
        return log_lines.in_words(line) or super().in_words(line)

    def configure(self, settings: Settings) -> None:
        self._settings = settings
        self._keys = key_names(settings.keys)
        self._look = LOOKS[settings.section(LookSettings).look]
        game, limits = settings.section(GameSettings), settings.section(TimeLimits)
        self._language = LANGUAGES[game.language]
        self.table.configure(game, limits, settings.controls.sticks)

    def step(self, frame: Frame) -> None:
        self.table.read_controls(frame)
        self.table.tick_on_any_screen(frame)
        screen = self.screen
        if screen is not self.table and self._start_by_console(frame):
            self.resume(frame)
            return
        stays = screen.update(frame)
        wants_rules, self.table.controls.wants_rules = self.table.controls.wants_rules, False
        if stays and not (wants_rules and self.table.dealer.is_resting):
            return
        is_attract = isinstance(screen, Attract)
        has_opened = is_attract and self._ask_about_a_waiting_stack(frame)
        if (is_attract or wants_rules) and not has_opened:
            self.screen = HowToPlay(
                self.table, self._till, self._outbox, frame, has_asked=not is_attract
            )
        else:
            self.resume(frame)

    def draw(self, scene: Scene, signs: Signs) -> None:
        screen, keys = self.screen, self._keys if signs.shows_keys else None
        if isinstance(screen, Table):
            self._look.draw_table(scene, screen, signs, keys)
        elif isinstance(screen, Attract):
            self._look.draw_attract(scene, screen, self.table, signs, keys)
        else:
            self._look.draw_rules(scene, self.table, screen.choosing, signs, keys)

    def coin_taken(self) -> None:
        self.table.timeouts.touch()
        self.table.seats.coin_taken()
        if isinstance(self.screen, Attract):
            self.screen.show_title()

    def resume(self, frame: Frame) -> None:
        self.table.read_controls(frame)
        self.table.timeouts.touch()
        self.screen = self._front_screen()

    def save(self) -> dict[str, Any]:
        return saved_game.document(self.table)

    def restore(self, document: Any, *, afresh: bool) -> Sequence[str]:
        lost = saved_game.restore(self.table, document, afresh=afresh)
        self.screen = self._front_screen()
        return lost

    def menu_entries(self) -> Sequence[Entry]:
        outbox, seats = self._outbox, self.table.seats
        title, warning = "CLEAR THE BEST RUNS", "EVERY LIST WILL BE EMPTIED FOR GOOD."
        remove = on_fire(lambda: BestRunsPage(seats.rankings, seats.tonight, outbox))
        clear = on_fire(lambda: Confirm(title, warning, "CLEAR", self._clear_best_runs))
        end = on_fire(self._offer_to_end_waiting)
        return [
            Entry(Heading.BOOKS, RoundsPage.title, on_fire(lambda: RoundsPage(outbox))),
            Entry(Heading.GAME, BestRunsPage.title, remove),
            Entry(Heading.GAME, title, clear),
            Entry(Heading.GAME, _END_WAITING, end, lambda: str(len(self.table.waiting.seats))),
        ]

    def tunes(self) -> Tunes:
        return self._look.tunes(self.table.in_force.settings.speed)

    def art(self) -> Iterable[Sprite]:
        return self._look.art(self._language)

    def _front_screen(self) -> Attract | HowToPlay | Table:
        if self.table.is_open:
            return self.table
        return Attract(self._new_demo, self._play_tune, self.table.listings)

    def _start_by_console(self, frame: Frame) -> bool:
        """Goes to the table if Select or Reset is pressed in free play. Returns whether it did."""
        switches = [each for each in (Control.SELECT, Control.RESET) if each in frame.gestures]
        if not (switches and self._till.free_play):
            return False
        if self.table.is_open:
            self.table.console(switches[-1])
            return True
        if isinstance(self.screen, HowToPlay):
            return self.screen.start(SEATS[0])
        return self.table.open(SEATS[:1])

    def _ask_about_a_waiting_stack(self, frame: Frame) -> bool:
        """Opens the table if fire was pressed where a stack waits. Returns whether it was."""
        fired = {push.stick for push in frame.pushes if push.move is Move.FIRE}
        waiting = [seat.number for seat in map(self.table.seats.waiting_for, fired) if seat]
        return self.table.open(waiting)

    def _offer_to_end_waiting(self) -> Confirm | Remark:
        if not (seats := self.table.waiting.seats):
            return Remark("NO STACK IS WAITING")
        stacks = (
            f"SEAT {seat.number}: {seat.chips} CHIPS, {'PAID FOR' if seat.paid else 'FREE'}."
            for seat in seats
        )
        warning = " ".join((*stacks, "NO CREDIT IS GIVEN BACK."))
        return Confirm(_END_WAITING, warning, "END", self._end_waiting)

    def _end_waiting(self) -> str:
        self.table.waiting.end_all(Ending.OPERATOR)
        return "NO STACK IS WAITING NOW"

    def _play_tune(self) -> None:
        if self.table.in_force.settings.attract_sound:
            self._outbox.emit(Cue.ATTRACT)

    def _clear_best_runs(self) -> str:
        self.table.seats.rankings.clear()
        self.table.seats.tonight.clear()
        self._outbox.note(Topic.SETTING, LogLine.of(GameLine.BEST_RUNS_CLEARED))
        return "THE BEST RUNS ARE CLEARED"

    def _new_demo(self, seed: int) -> Autoplayer:
        rules = self.table.in_force.rules.name
        free = {"coins.free_play": True, "controls.sticks": len(SEATS), "game.rules": rules}
        free |= {"game.coach": "off"}
        return Autoplayer(Machine(Blackjack, SCHEMA.changed(self._settings, free), Random(seed)))
