"""The whole machine: one input record in, a frame's events out."""

from collections.abc import Mapping
from functools import partial
from random import Random
from typing import Any, Generic, TypeVar

from cabinet.coins.books import columns
from cabinet.coins.cashier import Cashier, Till
from cabinet.coins.saved_coins import SavedCoins
from cabinet.frame.bookkeeping import UNSURE_TIME
from cabinet.frame.controls import MONEY_LINES, Control
from cabinet.frame.events import COINS, GAME, MACHINE, Event, NoticeRaised, SettingsChanged
from cabinet.frame.gestures import Frame, GestureReader
from cabinet.frame.inputs import (
    PIN_DOUBT,
    Choices,
    Inputs,
    Knob,
    Message,
    Money,
    Notice,
    Picture,
    Saved,
    StoreFailed,
)
from cabinet.frame.outbox import Outbox
from cabinet.frame.outputs import TURN_LAMPS, WELCOME_LAMPS, Lamp, Output
from cabinet.frame.sounds import BEEPS, Tunes
from cabinet.frame.sources import Source
from cabinet.graphics.scene import Scene
from cabinet.language.notices import NO_COINS
from cabinet.machine.audit_notes import AuditNotes
from cabinet.machine.coin_inputs import CoinInputs
from cabinet.machine.faulty_switches import FaultySwitchFilter
from cabinet.machine.game import Game, Signs
from cabinet.machine.notices import Notices
from cabinet.machine.save_throttle import SaveThrottle
from cabinet.service.entries import menu_entries
from cabinet.service.hardware_tests.check_pages import lamps_under_test
from cabinet.service.menu import Menu
from cabinet.service.settings.passcode import PinGate, PinGuard
from cabinet.service.setup.first_start import FirstStart
from cabinet.service.setup.wizard import Wizard
from cabinet.service.setup.wizard_shortcut import HINT, WizardShortcut
from cabinet.service.visit.visit import visit_entry
from cabinet.service.widgets.knob_as_stick import KnobAsStick
from cabinet.service.widgets.page import Page
from cabinet.settings.live import LiveSettings
from cabinet.settings.schema import Schema
from cabinet.settings.sections import vanished_topic
from cabinet.settings.settings import Settings

_STALL = "stalled store"
AnyGame = TypeVar("AnyGame", bound=Game)


class Machine(Generic[AnyGame]):
    def __init__(
        self,
        game: type[AnyGame],
        settings: Settings,
        random: Random,
        *,
        has_store: bool = False,
        from_file: Settings | None = None,
        appliance: bool = False,
    ) -> None:
        """Builds it. `from_file` is what the settings would be without the menu's changes."""
        self._settings = LiveSettings(
            Schema(game.SETTINGS), settings, from_file or settings, self._on_settings_changed
        )
        self.outbox = Outbox(has_store=has_store)
        self.cashier = Cashier(self.outbox, settings.coins.price())
        self.notices = Notices()
        self.audit_notes = AuditNotes(self.outbox, self._settings.schema.secrets)
        self.game = game(settings, Till(self.cashier), self.outbox, random)
        self.service: Page | None = None  # has the screen and the controls, in the game's place
        self.now = 0.0
        self._gestures = GestureReader()
        self._knob_as_stick = KnobAsStick()
        self._faulty_switches = FaultySwitchFilter(self._tell)
        self._save_throttle = SaveThrottle(self._tell)
        self.coin_inputs = CoinInputs(self.outbox, self._tell, settings, appliance=appliance)
        self._shortcut = WizardShortcut()
        self._wizard: Wizard | None = None  # the latest
        self._pin_guard = PinGuard(self._settings, self.outbox, self._tell, lambda: self.now)
        self._has_picture = True
        self._configure_coins()

    @property
    def settings(self) -> Settings:
        return self._settings.now

    def tunes(self) -> Tunes:
        return {**BEEPS, **self.game.tunes()}

    @property
    def is_rewiring(self) -> bool:
        return self.service is not None and self.service.is_rewiring

    @property
    def wants_typing(self) -> bool:
        return self.service is not None and self.service.wants_typing and self._has_picture

    @property
    def jobless_keys(self) -> frozenset[Source]:
        """The default coin keys that are not money at the moment."""
        if self._wizard and self.is_rewiring:
            return self.coin_inputs.ignored | self._wizard.freed_keys
        return self.coin_inputs.ignored

    @property
    def offers_wizard(self) -> bool:
        """Whether holding a control opens the wizard: on free play, until a game or a PIN."""
        return not self.service and self._is_unclaimed

    @property
    def awaits_any_pin(self) -> bool:
        """Whether a control that has no job yet could open the wizard."""
        is_unmapped = self.settings.controls.preset == "none" and self.offers_wizard
        return is_unmapped or isinstance(self.service, FirstStart)

    @property
    def _is_unclaimed(self) -> bool:
        is_new = self.game.is_idle and self.game.is_new
        is_guarded = self.settings.operator.has_pin or self._pin_guard.wants_pin
        return is_new and self.cashier.price.free_play and not is_guarded

    def begin_first_start(self) -> None:
        if self._is_unclaimed:
            notices = self.notices.for_players
            self.service = FirstStart(
                self._settings, self.outbox, self._new_wizard, lambda: notices(self.now)
            )

    def new_pin_page(self) -> Page | None:
        """Returns the page that asks for a PIN after a restore, or None if none is wanted."""
        return self._pin_guard.page_after_restore(lambda: None)

    def outputs(self) -> set[Output]:
        """Returns those that are to be on. The lockout is on while coins are welcome."""
        on = {Output.METER} if self.cashier.meter.is_on else set()
        if self.service:
            on |= self.service.outputs_on()
        elif self.cashier.wants_money and not self.coin_inputs.is_missing:
            on.add(Output.LOCKOUT)
        if self.outbox.store_is_failing or not self._has_picture:
            on.discard(Output.LOCKOUT)
        return on

    def lamps(self) -> set[Lamp]:
        """Returns those that are to be lit: whose turn it is, and what money is welcome."""
        if not self._has_picture:
            return set()
        if self.service:
            return lamps_under_test(self.service)
        lit = {TURN_LAMPS[seat] for seat in self.game.seats_asked}
        if Output.LOCKOUT in self.outputs():
            for line, lamp in WELCOME_LAMPS.items():
                if line is Control.COIN or self.settings.has_input(line):
                    lit.add(lamp)
        return lit

    def step(self, inputs: Inputs) -> list[Event]:
        frame = self._take_in(inputs)
        # With the TV off the game stands still, so that nobody's stack times out unseen.
        if self._has_picture:
            self._step_screen(frame)
        if self.now >= self._save_throttle.next_save_at and self.outbox.send_save():
            self._save_throttle.count_save(self.now, in_train=self.cashier.is_in_a_pulse_train)
        return self.outbox.take()

    def last_step(self, inputs: Inputs) -> list[Event]:
        """Steps the money alone, since it may be the game that has gone wrong."""
        self._take_in(inputs)
        self.outbox.send_save()
        return self.outbox.take()

    def pulse_on(self, line: Control) -> Money:
        return Money((self.settings.units_per_pulse(line),), line=line)

    def draw(self, scene: Scene, shows_keys: bool = False) -> None:
        if self.service:
            self.service.draw(scene)
            return
        scene.tr = tr = self.game.language
        notices = self.notices.for_players(self.now, tr)
        footnote = tr.translate(HINT) if self.offers_wizard else ""
        offer = self.cashier.offer
        if self.coin_inputs.is_missing:
            offer = offer._replace(refuses_coins=True)
        self.game.draw(scene, Signs(self.now, offer, notices, shows_keys, footnote))

    def save(self) -> dict[str, Any]:
        coins = SavedCoins.of(self.cashier, self.game.paid_games)
        own = self._pin_guard.document() | self.coin_inputs.document()
        return {COINS: coins.document(), GAME: self.game.save(), MACHINE: own}

    def restore(self, documents: Mapping[str, Any], *, afresh: bool = False) -> str:
        """Takes up saved documents, and returns what to tell the operator if any was lost."""
        coins = SavedCoins.read(documents[COINS]) if documents else SavedCoins()
        coins.put_in(self.cashier)
        if isinstance(own := documents.get(MACHINE), dict):
            self._pin_guard.restore(own)
            self.coin_inputs.restore(own)
        game = documents.get(GAME)
        lost = () if game is None else self.game.restore(game, afresh=afresh)
        said = [f"The {' and the '.join(lost)} could not be restored"] if lost else []
        if (owed := coins.paid_games - self.game.paid_games) > 0:
            self.cashier.give_service_credits(owed)
            said.append(f"{owed} paid {'game was' if owed == 1 else 'games were'} given back")
        if said:
            self.outbox.save()
        return ". ".join(said)

    def _take_in(self, inputs: Inputs) -> Frame:
        """Handles what goes on whichever screen is up, and returns the frame for that screen."""
        inputs = self._faulty_switches.sift(inputs)
        self.now += inputs.elapsed
        if self.outbox.has_just_stalled(inputs.elapsed):
            text = "No coins, please: the memory card is not answering"
            self._tell(Notice(_STALL, text, gist=NO_COINS))
        for message in inputs.messages:
            self._hear(message)
        for change in inputs.changes:
            if change.pressed:
                self._save_throttle.hear(change.control, self.now)
                if change.control in MONEY_LINES:
                    self._take(self.pulse_on(change.control))
            elif change.control in MONEY_LINES:
                self.cashier.end_pulse()
        self.coin_inputs.hear(inputs.signals)
        self._pin_guard.tick()
        # The wizard lets go of the outputs, so a click then would move no meter.
        self.cashier.tick(inputs.elapsed, drives_meter=not self.is_rewiring)
        frame = self._gestures.read(inputs)
        if Control.SELECT in frame.gestures:
            self._save_throttle.hear(Control.SELECT, self.now)  # it repeats while it is held
        return frame

    def _hear(self, message: Message) -> None:
        match message:
            case Saved():
                self.outbox.confirm(message.serial)
                self._tell(Notice(_STALL))
            case StoreFailed():
                self.outbox.store_is_failing = True
                self._tell(Notice(_STALL))
            case Money():
                self._save_throttle.hear(None, self.now)
                self._take(message)
            case Knob():
                self._save_throttle.hear(None, self.now)
            case Notice():
                self._tell(message)
            case Choices():
                self._settings.on_offer[message.key] = message.values
            case Picture():
                self._has_picture = message.visible

    def _tell(self, notice: Notice) -> None:
        is_back = self.notices.has_lapsed(notice, self.now)
        is_new = self.notices.update(notice, self.now)
        if is_new and notice.seconds != 0:
            self.outbox.emit(NoticeRaised(notice.text or ""))
        if (is_new or is_back) and notice.text and notice.is_audited:
            self.audit_notes.fault(notice.text, self.now)

    def _take(self, money: Money) -> None:
        page = self.service if self._has_picture else None
        if money.may_be_typed or (page and page.takes_as_test(money.coins)):
            self.cashier.take_as_test(money)
            return
        if money.coins:
            self.game.coin_taken()
        self.cashier.take(money)

    def _step_screen(self, frame: Frame) -> None:
        if self.service:
            self.service.update(self._knob_as_stick.translate(frame))
            if self.service.done:
                self.service = self.service.next
                if not self.service:
                    self.game.resume(frame)
        elif Control.SERVICE in frame.gestures:
            self.service = self._way_into_menu()
        elif self.offers_wizard and self._shortcut.is_taken(frame, self.settings):
            self.service = self._new_wizard()
        else:
            self.game.step(frame)
            self._knob_as_stick.rest()
        if self.service:
            self.service.by_paddle = self._knob_as_stick.is_in_use(frame)

    def _new_wizard(self) -> Wizard:
        self._wizard = Wizard(self._settings, self.outbox, lambda: self.notices.text(PIN_DOUBT))
        return self._wizard

    def _way_into_menu(self) -> Page:
        guard = self._pin_guard
        page = guard.locked_page() or guard.page_after_restore(self._new_menu)
        return page or self._new_menu(guard.gate())

    def _new_menu(self, gate: PinGate | None = None) -> Menu:
        self.coin_inputs.operator_came()
        # The visit asks for the date, so a cabinet with no battery is not always at fault.
        faults = partial(self.notices.for_operator, other_than=UNSURE_TIME)
        entries = menu_entries(
            self._settings,
            self.cashier,
            self.outbox,
            faults=faults,
            is_time_sure=lambda: not self.notices.has(UNSURE_TIME),
            new_wizard=self._new_wizard,
            sounds=list(self.tunes()),
            columns=columns(self.game.TALLIES),
            games_own=self.game.menu_entries(),
            in_words=self.game.in_words,
        )
        visit = visit_entry(self._settings, self.outbox, faults, may_recount=False)
        return Menu(entries, self.outbox, gate, for_collector=[visit])

    def _on_settings_changed(self, before: Settings, changes: dict[str, object]) -> None:
        self.audit_notes.settings_changed(before, self.settings)
        self._configure_coins()
        self.coin_inputs.configure(self.settings)
        for key in changes:
            self._tell(Notice(vanished_topic(key)))
        self.game.configure(self.settings)
        self.outbox.emit(SettingsChanged(changes))

    def _configure_coins(self) -> None:
        coins = self.settings.coins
        self.cashier.meter.units_per_click = coins.units_per_meter_pulse if coins.meter else 0
        self.cashier.set_price(coins.price())
