"""A bus has its pins only while the settings ask for it."""

import socket
import threading
from pathlib import Path

import pytest

from cabinet.commands.doctor import for_the_menu
from cabinet.devices.buses import binder
from cabinet.devices.buses.i2c import I2c
from cabinet.devices.buses.kernel import Kernel
from cabinet.frame.controls import Control as C
from cabinet.pin_usage import this_pi
from cabinet.settings.harness.board import PRODUCT
from cabinet.settings.harness.presets import PRESETS
from cabinet.settings.settings import SettingError
from cabinet.store.store import Store
from tests.buses.cabinet import BOARD, faults, with_buses
from tests.buses.kernel import SimulatedKernel
from tests.buses.system import SimulatedPi
from tests.coin_door import leave, restore, use_drive
from tests.devices.board.test_ports import knobs, turn
from tests.games import settings_from
from tests.processes import wait_for


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_asks_only_for_its_own(rig, pi, preset):
    game = with_buses(rig, pi, f'[controls]\npreset = "{preset}"\n')
    assert game.kernel.requests == {"board": ["bind i2c"], "paddles": ["bind spi"]}.get(preset, [])


def test_the_clock_has_set_the_time_before_the_books_open(board, pi):
    pi.clock.set(kept := int(pi.time()) + 86400)
    times = []
    board(store=lambda *args, **named: times.append(pi.time()) or Store(*args, **named))
    assert times == [kept]


@pytest.mark.parametrize("is_image", [True, False])
def test_a_restore_brings_the_bus_and_undoing_it_gives_the_pins_back(rig, tmp_path, is_image):
    pi = SimulatedPi(tmp_path / "pi", is_image=is_image)
    (tmp_path / "sticks/sda1").mkdir(parents=True)
    use_drive(rig(BOARD), "BACK UP")
    game = with_buses(rig, pi, "")
    assert not pi.has("dev/i2c-30")
    restore(game)
    leave(game)
    turn(game, 0, 0.5)
    assert list(knobs(game)) == [1] and faults(game) == []
    live = game.machine._settings
    live.change(live.differences())
    game.until(lambda: not pi.has("dev/i2c-30") and not game.kernel.handles)
    game.wait(0.1)
    game.tap(C.P1_RIGHT)
    assert knobs(game) == {} and game.presses()[-1] == "p1.right"


def test_with_no_root_unit_the_fault_says_so(rig):
    game = rig(BOARD)
    game.until(lambda: "cabinet-bus.socket is not running" in str(faults(game)))


def test_a_request_goes_by_a_real_socket(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path has to be short
    (tmp_path / "run").mkdir()
    heard = []

    def serve():
        with server.accept()[0] as link:
            heard.append(link.recv(80))
            link.sendall(b"no pins\n")

    with socket.socket(socket.AF_UNIX) as server:
        server.bind(binder.SOCKET)
        server.listen()
        threading.Thread(target=serve, daemon=True).start()
        asker = binder.Binder(Kernel(Path()), binder.Bus.I2C)
        assert not asker.bind(1.0)
    assert (heard, asker.refusal) == ([b"bind i2c\n"], "no pins")


def test_the_real_kernel_refuses_a_file_that_is_no_bus(pi):
    pi.put("dev/i2c-30")
    with pytest.raises(OSError, match="ioctl"):
        I2c(Kernel(pi.root))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"pins.coin2": 14}, "belongs to the board's bus"),
        ({"coins.acceptor": "dg600f", "coins.port": "/dev/ttyAMA0"}, "use a USB adapter"),
        ({"coins.meter": True, "pins.meter": 11, "pins.note": "none"}, "can short it"),
        ({"paddles.p1": "mcp3008 0"}, "MCP3008"),
        ({"paddles.p1": "board 2 b", "paddles.p2": "board 2 b"}, "used twice"),
        ({"paddles.p1": "board 1 a", "controls.preset": "default"}, "needs controls.preset"),
        ({"paddles.p1": "board 4 a"}, "must be"),
    ],
)
def test_settings_that_the_board_cannot_have(given, words):
    with pytest.raises(SettingError, match=words):
        settings_from({"controls.preset": "board"} | given)


def test_cabinet_wiring_knows_the_board(command, tmp_path):
    (config := tmp_path / "c.toml").write_text(BOARD)
    printed = " ".join(command("wiring", "--config", config)[1].split())
    assert "left_difficulty - - no pin - the expander's GP0" in printed
    assert "p3 board 3 a DB9 pin 5 to CH4 DB9 pin 4" in printed and "card lamp GP7" in printed
    assert "8 GPIO 14 board SDA" in printed and "UART must be off" in printed


@pytest.mark.parametrize("longest_wait", [None, 0.001], ids=["by frames", "while dozing"])
def test_the_reader_runs_by_itself(rig, pi, monkeypatch, longest_wait):
    monkeypatch.setattr("cabinet.devices.buses.reader._LONGEST_WAIT", longest_wait)
    game = rig(BOARD, kernel=SimulatedKernel(pi))
    reader = game.parts.controllers.board
    enough = reader.rounds + 5
    (wait_for if longest_wait else game.until)(lambda: reader.rounds > enough, 2)


@pytest.mark.parametrize(("product", "is_known"), [(PRODUCT, True), ("Sense HAT", False)])
def test_its_own_eeprom_leaves_no_doubt_about_the_pins(pi, product, is_known):
    pi.put("boot/firmware/config.txt")
    pi.put("proc/device-tree/hat/product", f"{product}\0")
    assert (this_pi.account(pi.root).doubt == "") == is_known


def test_the_doctor_in_the_menu_looks_at_the_board_and_its_pins(pi, tmp_path):
    pi.put("proc/device-tree/model", "Raspberry Pi 4 Model B")
    pi.put("boot/firmware/config.txt", "enable_uart=1\n")
    (config := tmp_path / "c.toml").write_text(BOARD)
    said = " ".join(for_the_menu(config, tmp_path / "state", pi.root))
    assert "GPIO 14 (board SDA) is taken by UART. To mend it: Run the installer again" in said
    assert "FAULT board: the game has not been given /dev/i2c-30" in said
