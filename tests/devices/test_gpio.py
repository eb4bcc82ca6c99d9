"""From pin edges to the game, through gpiozero's mock pins."""

import gc
import os
import sys
import types

import pytest
from gpiozero import InputDevice
from gpiozero.pins.mock import MockPin

from cabinet.blackjack.replay import Script
from cabinet.blackjack.rules.recorded import parse_round
from cabinet.blackjack.sounds import Cue
from cabinet.devices.gpio.chip import busy_fault, open_pin_factory
from cabinet.errors import CabinetError, FaultError
from cabinet.frame.controls import Control as C
from tests.games import record, stack


def in_play(game):
    return [seat.number for seat in game.table.seats if seat.in_play]


def sounds(game):
    heard = []
    game.parts.speaker.play = heard.append
    return heard


def test_a_three_seat_round_from_pin_edges_to_settled_chips(rig):
    game = rig()
    cards = "A 6 K 9 K 5 5 8 9 Q"
    stack(game.table, cards)
    game.sit()
    game.tap(23, 19)
    stakes = {1: (200, 7, "HIT"), 2: (200, 25, "DBLE"), 3: (200, 10, "")}
    played = game.play_round(Script(parse_round(record("casino", cards, stakes))))
    assert [seat["hands"][0]["outcome"] for seat in played["result"]["seats"]] == [
        "BUST",
        "WIN",
        "BJ",
    ]
    assert [seat.shown_chips for seat in game.table.seats] == [193, 250, 215]
    assert [(p["seat"], p["ask"]) for p in game.logged("prompt")][3:5] == [
        (2, "action"),
        (1, "action"),
    ]


def test_the_select_switch(rig):
    game = rig()
    game.sit()
    game.tap(25)
    assert in_play(game) == [2, 3]


def test_the_reset_switch(rig):
    game = rig()
    stack(game.table, "K 9 Q 8")
    game.sit()
    game.play_round()
    assert game.table.seats[1].chips > 200
    heard = sounds(game)
    game.tap(26)
    assert game.table.seats[1].chips == 200 and Cue.SHUFFLE in heard


def test_the_left_difficulty_switch(rig):
    game = rig()
    game.sit()
    game.play_round()
    shoe = game.table.dealer.shoe
    assert shoe.dealt > 0
    game.set(11, True)
    assert shoe.dealt == 0
    game.play_round()
    assert shoe.dealt == 0


def test_the_right_difficulty_switch_is_read_at_the_deal(rig):
    game = rig()
    stack(game.table, "K 9 8 9 " * 2)
    game.sit()
    game.tap(C.P1_FIRE)
    game.wait(1)
    game.set(24, True)
    rounds = [game.play_round(), game.play_round()]
    outcomes = [(r["rules"], r["result"]["seats"][0]["hands"][0]["outcome"]) for r in rounds]
    assert outcomes == [("casino", "TIE"), ("private", "LOSE")]


def test_every_flip_of_a_latching_toggle_is_one_press(rig):
    game = rig("[controls]\nlatching_select = true")
    game.sit()
    game.set(25, True)
    game.wait(3)
    assert in_play(game) == [2, 3]
    game.set(25, False)
    assert in_play(game) == [2]


def test_pins_can_be_moved(rig):
    game = rig("[pins]\np1.fire = 14")
    game.tap(10, 14)
    assert game.presses() == ["p1.fire"]


def test_a_quick_release_does_not_hide_the_next_press_even_after_collection(rig):
    game = rig()
    gc.collect()
    for _ in range(2):
        game.pin(C.P2_UP).drive_low()
        game.clock.advance(0.003)
        game.pin(C.P2_UP).drive_high()
        game.clock.advance(0.010)
    game.frame()
    assert game.presses() == ["p2.up"] * 2


class Grounded(MockPin):
    def _set_pull(self, value):
        self._pull, self._state = value, False


def test_a_line_closed_from_power_on(rig):
    game = rig(before=lambda game: [game.factory.pin(n, pin_class=Grounded) for n in (23, 7, 24)])
    assert game.presses() == []
    assert "p2.fire switch (GPIO 23) is stuck" in game.notices()
    assert "difficulty" not in game.notices()
    game.sit()
    assert game.play_round()["rules"] == "private"
    game.set(23, False)
    assert "p2.fire" not in game.notices()


def test_a_direction_that_sticks_later_stops_blocking_its_stick(rig):
    game = rig()
    game.sit()
    game.set(C.P1_DOWN, True)
    game.wait(31)
    game.tap(C.P1_RIGHT)
    assert game.table.seats[1].bet == 5 and "p1.down" in game.notices()


def test_a_pin_that_is_taken_is_named_and_the_rest_play_on(rig):
    held = []
    game = rig(before=lambda game: held.append(InputDevice(8, pin_factory=game.factory)))
    assert "GPIO 8 (p1.left) is in use, probably by SPI" in game.notices()
    game.sit()
    assert in_play(game) == [1]
    assert busy_fault(4, "p1.up", "onewire@4").text == "GPIO 4 (p1.up) is held by onewire@4"


def test_a_pin_is_claimed_when_its_holder_lets_go_and_is_reported_only_once(rig):
    held = []
    game = rig(before=lambda game: held.append(InputDevice(10, pin_factory=game.factory)))
    game.wait(10)
    held.pop().close()
    game.wait(3)
    game.sit()
    assert (in_play(game), game.notices(), len(game.logged("notice"))) == ([1], "", 1)


def test_a_chip_that_is_not_ours_at_the_start_is_tried_again(rig):
    def not_yet(game):
        def open_pins():
            if game.clock.time < 1005:
                raise FaultError("No GPIO: the chip will not open")
            return game.factory

        game.open_pins = open_pins

    game = rig("[coins]\nfree_play = false\nlockout = true", before=not_yet)
    assert "will not open" in game.notices()
    game.wait(8)
    game.tap(C.COIN)
    assert (game.notices(), game.machine.cashier.credits, game.pin("lockout").state) == (
        "",
        1,
        True,
    )


def test_nothing_is_driven_or_claimed_unless_asked(rig):
    game = rig()
    assert {pin.function for pin in game.factory.pins.values()} == {"input"}
    assert not {"GPIO3", "GPIO14", "GPIO15", "GPIO20", "GPIO21"} & {
        p.name for p in game.factory.pins
    }


@pytest.fixture
def pi(tmp_path):
    (tmp_path / "proc/device-tree").mkdir(parents=True)
    (tmp_path / "proc/device-tree/model").write_bytes(b"Raspberry Pi 5 Model B\0")
    (tmp_path / "dev").mkdir()
    return tmp_path


@pytest.fixture
def lgpio(pi, monkeypatch):
    """A stand-in under gpiozero's own factory. The virtual cabinet has the real library."""
    labels = {0: "gpio-brcmstb@107d508500", 4: "gpio-brcmstb@107d517c20", 11: "pinctrl-rp1"}
    for number in labels:
        (pi / f"dev/gpiochip{number}").touch()
    module = types.SimpleNamespace(
        error=OSError,
        gpiochip_open=lambda number: number,
        gpiochip_close=lambda handle: None,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
        **dict.fromkeys(("BOTH_EDGES", "RISING_EDGE", "FALLING_EDGE", "SET_PULL_NONE"), 0),
    )
    monkeypatch.setitem(sys.modules, "lgpio", module)
    monkeypatch.delenv("LG_WD", raising=False)
    yield module
    sys.modules.pop("gpiozero.pins.lgpio", None)
    os.environ.pop("LG_WD", None)


def test_the_chip_is_found_by_its_label(pi, lgpio):
    assert open_pin_factory(pi).chip == 11


def test_lgpio_gets_a_folder_that_it_can_write_to(pi, lgpio, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)
    monkeypatch.setattr("tempfile.tempdir", str(pi))
    open_pin_factory(pi)
    open_pin_factory(pi)
    assert len(list(pi.glob("cabinet-*"))) == 1
    assert os.environ["LG_WD"].startswith(str(pi / "cabinet-"))


@pytest.mark.parametrize("module", [None, types.ModuleType("lgpio")])
def test_a_missing_or_empty_lgpio_is_never_silent_on_a_pi(pi, module, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", module)
    with pytest.raises(CabinetError, match="apt install python3-lgpio"):
        open_pin_factory(pi)
    assert open_pin_factory(pi / "a-laptop") is None
