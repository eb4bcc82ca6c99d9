"""A cabinet with nothing but paddles, on an MCP3008, through a simulated spidev."""

import threading

import pytest
from gpiozero.pins.mock import MockSPIDevice

from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.hand import Action
from cabinet.frame.controls import Control as C
from tests.buses.cabinet import faults, with_buses
from tests.buses.kernel import SimulatedKernel
from tests.buses.system import SimulatedPi
from tests.coin_door import on_screen, page
from tests.rig import credits, pulses

PADDLES = '[controls]\npreset = "paddles"\n'


class Mcp3008OnPins(MockSPIDevice):
    """The same chip, for gpiozero's software bus."""

    def __init__(self, factory, chip):
        super().__init__(11, 10, 9, 8, pin_factory=factory)
        self._chip = chip

    def on_bit(self):
        heard = self.rx_buf[self.rx_buf.index(1) :] if 1 in self.rx_buf else []
        if len(heard) == 5:
            self.tx_buf = self._chip.answer(heard[1:])


@pytest.fixture
def pi(tmp_path):
    return SimulatedPi(tmp_path / "pi")


@pytest.fixture
def paddles(rig, pi):
    def start(settings="", **options):
        game = with_buses(rig, pi, PADDLES + settings, **options)
        game.chip = pi.mcp3008
        game.wait(0.3)
        return game

    return start


def turn(game, angle, seat=1, rest=0.4):
    start = game.chip.angles[seat - 1]
    for step in range(1, 5):
        game.chip.angles[seat - 1] = start + (angle - start) * step / 4
        game.frame()
    game.wait(rest)


def turn_until(game, condition, way=1):
    """As a hand would: a little at a time, and then leaving it at the stop to repeat."""
    for _ in range(1000):
        if condition():
            return
        game.chip.angles[0] = min(max(game.chip.angles[0] + 0.01 * way, 0), 1)
        game.frame()
    pytest.fail(f"it never happened: {on_screen(game)}")


def go_to(game, label):
    menu = game.machine.service
    entry = next(each for each in menu.entries if each.label == label)
    while entry not in menu.listed:
        turn_to_row(game, "< BACK" if menu.group else entry.heading)
        game.tap(C.P1_FIRE)
    turn_to_row(game, label)


def turn_to_row(game, label):
    menu = game.machine.service
    place = [row.label for row in menu.listed].index(label)
    game.chip.angles[0] = min(max(game.chip.angles[0], 0.2), 0.8)
    game.wait(0.3)
    for _ in range(5):  # coming off the stop overshoots, as it would for a hand
        is_ahead = (place - menu.cursor) % len(menu.listed) < len(menu.listed) / 2
        turn_until(game, lambda: menu.cursor == place, 1 if is_ahead else -1)
        game.chip.angles[0] = min(max(game.chip.angles[0], 0.2), 0.8)
        game.wait(0.3)
    assert menu.cursor == place


def test_a_match_and_its_initials(paddles):
    game = paddles("[coins]\nfree_play = false\n[game]\nhands = 3\n")
    table, seat = game.table, game.table.seats[1]
    pulses(game, 1)
    game.tap(C.P1_FIRE)
    assert "CASINO RULES" in on_screen(game) and "↑" not in on_screen(game)
    game.set(C.P1_FIRE, True)  # held, it changes the rules
    game.wait(1.5)
    game.set(C.P1_FIRE, False)
    game.tap(C.P1_FIRE)
    assert (table.in_force.rules.name, credits(game)) == ("standard", 0)
    while not seat.signing:
        game.wait(0.2)
        assert "PUSH TO" not in on_screen(game)
        if table.asked(seat) is Ask.BET:
            turn(game, 0.0)
            turn(game, 1.0, rest=0.6)
            game.tap(C.P1_FIRE)
        elif table.asked(seat):
            is_first = not table.dealer.round.player(1).actions and table.rounds == 0
            turn(game, 0.05 if is_first else 0.95)
            assert table.dealer.lit is (Action.HIT if is_first else Action.STAY)
            game.tap(C.P1_FIRE)
    game.wait(3.5)
    assert [each["seats"][0]["bet"] for each in game.logged("round")] == [25] * 3
    for letter in "KEY":
        turn(game, 0.0)
        turn_until(
            game, lambda letter=letter: seat.signing.initials[seat.signing.cursor] == letter, 0.3
        )
        game.tap(C.P1_FIRE)
    assert [run.initials for run in table.seats.rankings[seat.contest]] == ["KEY"]
    assert game.kernel.threads and threading.current_thread() not in game.kernel.threads
    assert faults(game) == [] and "GPIO11" not in {pin.name for pin in game.factory.pins}


def test_the_menu(paddles):
    game = paddles()
    game.tap(C.SERVICE)
    game.wait(2)
    assert game.machine.service.cursor == 0 and "TURN: CHOOSE" in on_screen(game)
    go_to(game, "UNDO THE WIZARD")
    game.tap(C.P1_FIRE)
    assert "HOLD+RIGHT: UNDO" in on_screen(game)
    turn(game, 0.3)
    game.set(C.P1_FIRE, True)
    turn_until(game, lambda: "IS IN FORCE AGAIN" in on_screen(game))
    game.set(C.P1_FIRE, False)

    go_to(game, "VOLUME")
    game.set(C.P1_FIRE, True)
    turn_until(game, lambda: game.machine.settings.sound.volume == 60, -1)
    game.set(C.P1_FIRE, False)
    assert page(game) is game.machine.service
    game.tap(C.P1_FIRE)
    game.set(C.P1_FIRE, True)
    turn_until(game, lambda: page(game).place == 1)
    game.set(C.P1_FIRE, False)
    turn_until(game, lambda: page(game).text == "030", -1)
    game.tap(C.P1_FIRE)
    go_to(game, "BACK TO THE GAME")
    game.tap(C.P1_FIRE)
    assert game.machine.service is None and game.machine.settings.sound.volume == 30


def test_the_wizard_finds_and_calibrates_a_paddle(paddles):
    game = paddles()
    game.chip.angles = {5: 0.5}
    game.set(C.P2_FIRE, True)
    game.wait(5.2)
    game.set(C.P2_FIRE, False)
    game.wait(0.6)
    assert "OR TURN PADDLE 1" in on_screen(game)
    turn(game, 0.95, seat=6)
    for end in (0.1, 0.8):
        turn(game, end, seat=6)
        game.tap(C.P2_FIRE)
    game.tap(*[C.P2_FIRE] * 12)
    found = game.machine.settings.paddles
    assert found.p1 == "mcp3008 5" and found.p1_ends == pytest.approx((526, 833), rel=0.02)
    assert game.machine.settings.pins["p1.fire"] == 27


def test_one_paddle_is_passed_around(paddles):
    game = paddles('sticks = 1\n[paddles]\np2 = "none"\np3 = "none"\n')
    game.tap(C.P1_FIRE)
    turn(game, 0.4)
    game.tap(C.P1_FIRE)
    for angle in (1.0, 0.0):
        turn(game, angle, rest=0.8)
        game.tap(C.P1_FIRE)
    assert [(each.seat, each.bet) for each in game.table.dealer.round.players] == [(2, 1), (1, 25)]


def test_with_nothing_plugged_in_it_says_so(paddles):
    game = paddles()
    game.chip.angles = {}
    game.until(lambda: "No paddle is plugged in" in game.notices())


def test_without_the_kernels_bus_they_still_work_and_the_operator_is_told(paddles, pi):
    pi.has_pins_free = False
    game = paddles(before=lambda game: setattr(game, "on", Mcp3008OnPins(game.factory, pi.mcp3008)))
    game.sit()
    turn(game, 1.0, rest=0.6)
    assert game.table.seats[1].bet == 25
    assert "without the kernel's SPI bus" in faults(game)[0] and game.notices() == ""


@pytest.mark.parametrize("bus", ["the kernel's", "software"])
def test_with_three_paddles_no_transfer_runs_on_the_frames_thread(rig, pi, monkeypatch, bus):
    """The reader runs free here, as in a real cabinet, and the chip notes who clocks it."""
    chip, readers = pi.mcp3008, set()
    answer, pi.has_pins_free = chip.answer, bus != "software"

    def noted_answer(bits):
        readers.add(threading.current_thread())
        return answer(bits)

    def fit(game):
        game.kernel, game.on = SimulatedKernel(pi), Mcp3008OnPins(game.factory, chip)

    monkeypatch.setattr(chip, "answer", noted_answer)
    game = rig(PADDLES, before=fit)
    game.tap(C.P1_FIRE, C.P1_FIRE, C.P2_FIRE, C.P3_FIRE)
    for angle, bet in ((0.0, 1), (1.0, 25)):
        chip.angles = dict.fromkeys(range(3), angle)
        game.until(lambda bet=bet: [seat.bet for seat in game.table.seats] == [bet] * 3, 60)
    game.machine.service = game.machine._new_wizard()  # which reads all eight channels
    rounds = game.parts.controllers.converter.rounds
    game.until(lambda: game.parts.controllers.converter.rounds > rounds + 2, 60)
    assert bool(game.kernel.threads) == (bus != "software")
    game.stop()
    assert [thread.name for thread in readers] == ["mcp3008"]


def test_a_hung_bus_is_named_and_coins_go_on(paddles):
    game = paddles("[coins]\nfree_play = false\n")
    game.kernel.hang()
    game.wait(7)
    pulses(game, 2)
    said = game.notices()
    game.kernel.free()
    game.wait(0.3)
    assert "SPI bus has hung" in said and credits(game) == 2 and faults(game) == []


def test_a_control_cannot_share_the_converters_pins(command, tmp_path):
    (config := tmp_path / "c.toml").write_text('[paddles]\np1 = "mcp3008 0"')
    status, _, error = command("config", "--config", config)
    assert status == 2 and "MCP3008" in error and 'preset to "paddles"' in error
