"""USB sticks (SDL's virtual joysticks), paddles, and an Arduino (simulated, on a pty)."""

from random import Random

import pygame
import pytest

from cabinet.blackjack.autoplay import SensiblePlan, next_control
from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.hand import Action
from cabinet.devices.input.paddle import Paddle
from cabinet.devices.serial import firmata
from cabinet.devices.video import direct_display
from cabinet.devices.video.direct_display import DisplayFault
from cabinet.errors import Fault
from cabinet.frame.controls import STICK_MOVES, Control, Move
from cabinet.frame.sources import Source
from cabinet.settings.controllers import ARDUINO
from tests import games
from tests.coin_door import visit
from tests.games import open_menu_item, stack, until_asked
from tests.processes import wait_for
from tests.serial_devices import Arduino
from tests.sweeps import sized


def test_a_round_by_a_usb_joystick_plugged_in_late(rig, usb):
    game = rig()
    stack(game.table, "5 9 4 8 K")
    stick = usb.plug(game)
    stick.tap(Control.P1_FIRE)
    stick.tap(Control.P1_FIRE)
    seat = game.play_round(tap=stick.tap)["seats"][0]
    assert (seat["bet"], seat["actions"]) == (10, ["HIT", "STAY"])
    stick.set("Hat", 0, 1)
    assert game.held == {Control.P1_UP}


def test_unplugging_releases_and_a_replugged_device_keeps_its_seat(rig, usb):
    game = rig()
    first, second = usb.plug(game), usb.plug(game, "1.3")
    second.set("Button", 1, 1)
    assert game.held == {Control.P2_FIRE}
    second.unplug()
    first.unplug()
    assert game.held == set()
    usb.plug(game, "1.3").set("Axis", 0, 32767)
    assert game.held == {Control.P2_RIGHT}


def test_an_encoders_coin_counts_before_the_tv_has_first_come_on(rig, usb, audit, monkeypatch):
    """SDL really fails to start, as on a Pi with its TV off."""
    off = DisplayFault(Fault("no screen is connected"), will_pass=True)
    monkeypatch.setattr(direct_display, "diagnose", lambda drivers, root: off)
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    game = rig('[coins]\nfree_play = false\n[usb]\np1.fire = "1 button 0"\ncoin = "1 button 3"')
    encoder = usb.plug(game)
    for _ in range(3):
        for kind, closed in ((pygame.KEYDOWN, 1), (pygame.KEYUP, 0)):
            pygame.event.post(pygame.event.Event(kind, key=pygame.K_5))
            encoder.set("Button", 3, closed)
        game.wait(0.7)
    assert not game.cabinet.work.has_picture and audit()["coins"] == 6
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    off = None
    game.wait(1.1)
    encoder.set("Button", 3, 1)
    assert game.cabinet.work.has_picture and audit()["coins"] == 7


def test_a_keyboard_encoders_factory_keys(rig):
    game = rig()
    for key in (pygame.K_LCTRL, pygame.K_r, pygame.K_a, pygame.K_RCTRL, pygame.K_5, pygame.K_1):
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
        pygame.event.post(pygame.event.Event(pygame.KEYUP, key=key))
    game.frame()
    assert game.presses() == ["p1.fire", "p2.up", "p2.fire", "p3.fire", "coin", "select"]


@pytest.mark.parametrize(
    "settings, pressed",
    [
        ("", ["p2.fire", "p2.fire", "coin"]),
        ('[keys]\np2.fire = "z"\nreset = "q"\nselect = "("', ["reset", "select"]),
    ],
)
def test_under_a_french_layout_factory_keys_go_by_place_and_others_by_name(rig, settings, pressed):
    game = rig(settings)
    for place, typed in ((pygame.KSCAN_A, "q"), (pygame.KSCAN_Q, "a"), (pygame.KSCAN_5, "(")):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.event.Event(kind, key=ord(typed), scancode=place))
    game.frame()
    assert game.presses() == pressed


def test_a_round_by_a_usb_paddle(rig, usb):
    game = rig('[paddles]\np1 = "usb 1 a"')
    stack(game.table, "5 9 6 8 K")
    paddle = usb.plug(game)
    paddle.tap(Control.P1_FIRE)
    paddle.tap(Control.P1_FIRE)
    paddle.turn(0.9)
    paddle.tap(Control.P1_FIRE)
    game.wait(2)
    lit = []
    for position in (0.9, 0.1, 0.5):
        paddle.turn(position)
        lit.append(game.table.dealer.lit)
    assert lit == [Action.STAY, Action.HIT, Action.DBLE]
    paddle.tap(Control.P1_FIRE)
    game.wait(3)
    assert game.table.seats[1].chips == 246


def test_calibration_finds_the_ends_even_reversed(rig, usb):
    game = rig('[paddles]\np1 = "usb 1 a"')
    paddle = usb.plug(game)
    game.tap(Control.SERVICE)
    open_menu_item(game, "CALIBRATE PADDLES")
    for position in (0.8, 0.3):
        paddle.turn(position)
        game.tap(Control.P1_FIRE)
    game.tap(Control.SERVICE)
    game.sit()
    assert game.table.seats[1].bet == 25
    paddle.turn(0.55)
    assert game.table.seats[1].bet == 13
    assert game.machine.settings.paddles.p1_ends == pytest.approx((800, 300), abs=5)


class Knob:
    """A pot on a paddle of a bare machine. An Arduino reads it through a divider."""

    def __init__(self, in_divider, noise):
        self.driver, self.messages, self.now = games.machine(), [], 0.0
        self.in_divider, self.noise, self.angle = in_divider, noise, 0.0
        self.paddle = Paddle(1, (), in_divider, self.messages.append)
        self.driver.sit(1)
        until_asked(self.driver, 1, Ask.BET)

    def hold(self, angle, frames):
        """Returns the bets seen."""
        bets = set()
        for _ in range(frames):
            self.now += 1 / 60
            reading = 1 / (2 - angle) if self.in_divider else angle
            reading += self.noise() * (reading if self.in_divider else 1)
            self.paddle.sample(round(min(max(reading, 0), 1) * 1023) / 1023, self.now)
            self.driver.step(messages=self.messages)
            self.messages.clear()
            bets.add(self.driver.table.seats[1].bet)
        self.driver.table.timeouts.touch()
        return bets


@pytest.mark.parametrize("in_divider", [False, True])
@pytest.mark.parametrize("extremes_only", [False, True])
def test_a_resting_paddle_never_changes_the_bet(in_divider, extremes_only):
    random = Random(3)
    noise = (
        (lambda: random.choice((-0.02, 0.02)))
        if extremes_only
        else lambda: random.uniform(-0.02, 0.02)
    )
    knob = Knob(in_divider, noise)
    for step in random.sample(range(51), 51):  # the middles of the zones, and their very edges
        knob.hold(step / 50, 240)
        assert len(knob.hold(step / 50, 300)) == 1, step


@pytest.mark.parametrize("in_divider", [False, True])
def test_every_bet_can_be_reached_and_kept_through_noise(in_divider):
    random = Random(4)
    knob = Knob(in_divider, lambda: random.uniform(-0.02, 0.02))
    for wanted in range(1, 26):
        angle = (wanted - 0.5) / 25
        # As a player would: turn to it, and if it is not quite there, back off and try again.
        for _ in range(4):
            knob.hold(1 - round(angle), 20)
            knob.hold(angle, 120)
            if knob.hold(angle, 60) == {wanted}:
                break
        else:
            pytest.fail(f"{wanted} was never reached")


@pytest.mark.parametrize("in_divider", [False, True])
def test_the_pots_curve_is_straightened_and_a_dead_spot_is_passed_over(in_divider):
    knob = Knob(in_divider, lambda: 0)
    for wanted in (13, 1, 7, 19, 25, 4):
        knob.hold((wanted - 0.5) / 25, 60)
        assert knob.hold((wanted - 0.5) / 25, 1) | knob.hold(1.0, 1) == {wanted}


@pytest.fixture
def arduino(rig, tmp_path):
    with Arduino(tmp_path / "arduino") as board:
        game = rig(
            f'[arduino]\nport = "{board.path}"\n[paddles]\np2 = "arduino 2 b"\n'
            "[timeouts]\ntable = 0\nplayer = 0"
        )
        link = game.parts.controllers.arduino

        def boot():
            game.until(lambda: link.is_open)
            heard = board.ticks
            game.until(lambda: board.ticks > heard + 10)  # in which it must be sent nothing
            board.boot()
            game.until(
                lambda: Source(ARDUINO, 13) in game.parts.latch._lines and not game.notices()
            )
            assert board.heard_while_booting == b""

        def tap(control, pin=None):
            pin = pin or 2 + list(Move).index(STICK_MOVES[control][1])
            for closed in (True, False):
                board.set(pin, closed)
                game.until(lambda closed=closed: (control in game.held) == closed)
                game.wait(0.03)

        boot()
        yield game, board, boot, tap


def test_a_round_over_firmata_with_noise_and_a_pulled_cable(arduino):
    game, board, boot, tap = arduino
    stack(game.table, "5 9 4 8 K")
    tap(Control.P1_FIRE)
    tap(Control.P1_FIRE)
    board.send(b"\x55\x00\x90\x00\x00\xff\x13")
    game.until(lambda: "sending noise" in game.notices())
    assert game.presses() == ["p1.fire"] * 2
    board.set(3, True)
    game.until(lambda: Control.P1_DOWN in game.held)
    board.unplug()
    game.until(lambda: not game.held and "Arduino is not connected" in game.notices())
    board.plug()
    boot()
    assert game.play_round(tap=tap)["seats"][0]["actions"] == ["HIT", "STAY"]


@pytest.mark.sweep
def test_resets_of_the_arduino_press_nothing_and_lose_no_later_tap(arduino):
    game, board, _, tap = arduino
    random, taps, lines = Random(5), [], game.parts.latch._lines
    game.sit()
    before = len(game.presses())
    for count in range(sized(short=6, long=20)):
        for _ in range(random.randrange(1, 5)):
            game.wait(random.random())
            taps.append(next_control(game.table, SensiblePlan()) or Control.P1_DOWN)
            tap(taps[-1])
        board.send(bytes([0x90, 0x7C][: random.randrange(3)]))  # cut off in a message
        board.reset()
        line = lines[Source(ARDUINO, 13)]
        game.until(lambda: board.heard_while_booting)
        board.boot(says_so=count % 5 > 0)
        game.until(lambda line=line: lines.get(Source(ARDUINO, 13), line) is not line)
    tap(Control.P1_UP)
    assert game.presses()[before:] == [*taps, Control.P1_UP] and game.table.rounds
    assert "stuck" not in str(game.logged("notice"))


def test_the_wizard_finds_a_paddle_on_the_arduino(arduino):
    game, board, _, _ = arduino
    board.analogue[0] = 600
    visit(game, "WIRING WIZARD")
    wizard = game.machine.service
    for reading in (600, 520, 900, 520, 1020):
        board.analogue[0] = reading
        game.until(lambda: 0 in board._channels)
        heard = board.ticks
        wait_for(lambda heard=heard: board.ticks > heard + 12)
        game.wait(0.1)
        if wizard.paddle and reading != 900:
            for closed in (True, False):
                board.set(5, closed)
                game.until(lambda closed=closed: bool(game.parts.latch._closed) == closed)
                game.wait(0.03)
    assert wizard.remark.text == "Paddle 1 is arduino 1 a" and wizard.asking is Control.P2_UP


def test_a_paddle_on_the_arduino(arduino):
    game, board, _, tap = arduino
    game.sit()
    board.analogue[3] = 1023 / 1.5  # half of the pot's megohm, against the fixed one
    tap(Control.P2_FIRE, pin=9)
    game.until(lambda: game.table.seats[2].bet == 13)
    board.analogue[3] = 0
    game.until(lambda: game.table.knobs[2].position is None)
    assert game.table.seats[2].bet == 13


def test_the_firmata_parser_finds_the_next_good_frame_after_random_bytes():
    random, parser = Random(8), firmata.Parser()
    for _ in range(1000):
        stream = random.randbytes(random.randrange(60)) + bytes([0xE1, 0x7F, 0x03])
        cut = random.randrange(len(stream))
        assert [*parser.feed(stream[:cut]), *parser.feed(stream[cut:])][-1] == (0xE0, 1, 511)
