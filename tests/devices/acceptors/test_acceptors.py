"""Serial acceptors, through pyserial on a pty."""

import contextlib

import pytest

from cabinet.frame.sources import Source
from cabinet.settings.controllers import KEYBOARD
from tests.processes import wait_for
from tests.rig import COIN_OP
from tests.serial_devices import CcTalkAcceptor, PtyDevice

QUARTER, DOLLAR, ERROR = (1, 1), (2, 1), (0, 2)


@pytest.fixture
def attach(tmp_path, rig):
    with contextlib.ExitStack() as devices:

        def start(kind, **options):
            path = tmp_path / "acceptor"
            device = CcTalkAcceptor(path, **options) if kind == "cctalk" else PtyDevice(path)
            devices.enter_context(device)
            settings = f'{COIN_OP}units_per_credit = 100\nacceptor = "{kind}"\nport = "{path}"\n'
            game = rig(settings + "[timeouts]\ntable = 0\n")
            if kind == "cctalk":
                game.until(lambda: device.accepting)
            else:
                # Its first coin would be flushed as the port opens.
                wait_for(lambda: game.parts.controllers.acceptor.is_open)
            return game, device

        yield start


def coins(game):
    return [coin["units"] for coin in game.logged("coin")]


def after_polls(game, acceptor, count=3):
    target = acceptor.polls + count
    game.until(lambda: acceptor.polls >= target)
    game.wait(0.1)


@pytest.mark.parametrize(
    "before, events, now, expected",
    [
        (23, [], 23, []),
        (102, [QUARTER, DOLLAR], 104, [25, 100]),
        (255, [DOLLAR], 1, [100]),
        (253, [QUARTER, ERROR, DOLLAR, QUARTER, QUARTER], 3, [25, 100, 25, 25]),
        (48, [DOLLAR] + [QUARTER] * 5, 54, [25] * 5),
        (0, [QUARTER], 1, [25]),
    ],
)
def test_the_event_counter(attach, before, events, now, expected):
    game, acceptor = attach("cctalk", counter=before)
    acceptor.record(*events)
    after_polls(game, acceptor)
    assert (acceptor.counter, coins(game)) == (now, expected)
    assert ("lost count of 1" in game.notices()) == (len(events) == 6)


def test_the_first_counter_is_a_baseline(rig, tmp_path):
    with CcTalkAcceptor(tmp_path / "acceptor") as acceptor:
        acceptor.record(DOLLAR, DOLLAR)
        game = rig(f'{COIN_OP}acceptor = "cctalk"\nport = "{acceptor.path}"')
        after_polls(game, acceptor)
        assert coins(game) == []


def test_an_acceptor_that_loses_power_is_enabled_again(attach):
    game, acceptor = attach("cctalk", counter=67)
    acceptor.power_cycle()
    game.until(lambda: acceptor.accepting)
    assert acceptor.insert(1) and not acceptor.insert(9)
    after_polls(game, acceptor)
    assert (coins(game), game.notices()) == ([25], "")


def test_split_garbled_and_noisy_replies(attach):
    game, acceptor = attach("cctalk", counter=5)
    acceptor.faults += ["garble", "split", "noise", "garble"]
    acceptor.insert(2)
    after_polls(game, acceptor, 6)
    assert coins(game) == [100] and "sending noise" in game.notices()


def test_a_restart_between_two_polls_neither_loses_nor_doubles_a_coin(attach, rig):
    game, acceptor = attach("cctalk", counter=254)
    acceptor.insert(2)
    game.until(lambda: coins(game))
    # Read from the acceptor, but not yet on disk when the power goes.
    acceptor.insert(1)
    polls = acceptor.polls
    wait_for(lambda: acceptor.polls > polls + 1)
    game.parts.controllers.stop_threads()
    acceptor.record(QUARTER)  # and one that was never read
    game = rig(game.config.read_text())
    after_polls(game, acceptor)
    assert coins(game) == [25, 25]
    assert (game.machine.cashier.shown_credits, game.machine.cashier.shown_spare) == (1, 50)


def test_cctalk_is_inhibited_while_coins_are_not_welcome(attach):
    game, acceptor = attach("cctalk")
    game.tap("service")
    game.until(lambda: not acceptor.accepting)
    game.tap("service")
    game.until(lambda: acceptor.accepting)


@pytest.mark.parametrize("kind", ["cctalk", "dg600f"])
def test_a_pulled_cable_is_said_and_the_game_goes_on(attach, kind):
    game, device = attach(kind)
    device.unplug()
    game.until(lambda: "coin acceptor is not connected" in game.notices())
    for _ in range(100):
        game.parts.latch.edge(Source(KEYBOARD, "5"), True)
        game.parts.latch.edge(Source(KEYBOARD, "5"), False)
    game.wait(0.1)
    game.sit()
    game.play_round()
    device.plug()
    game.until(lambda: not game.notices() and (kind == "dg600f" or device.accepting))
    device.insert(1) if kind == "cctalk" else device.send([25])
    game.until(lambda: coins(game)[-1] == 25)


def test_a_port_with_nothing_on_it(rig, tmp_path):
    with PtyDevice(tmp_path / "port") as silent:
        game = rig(f'{COIN_OP}acceptor = "cctalk"\nport = "{silent.path}"')
        game.until(lambda: "not answering" in game.notices())


def test_dg600f_frames_and_noise(attach, rig):
    game, acceptor = attach("dg600f")
    for count, frame in enumerate(["05", "AA 0A", "AA 01 AB"], 1):
        acceptor.send(bytes.fromhex(frame))
        game.until(lambda count=count: len(coins(game)) == count)
    acceptor.send(bytes.fromhex("FF 03 E7 AA 02 00 11 AA 19 B3"))
    game.until(lambda: len(coins(game)) == 4)
    assert coins(game) == [5, 10, 1, 25] and "sending noise" in game.notices()
    game = rig(game.config.read_text())
    wait_for(lambda: game.parts.controllers.acceptor.is_open)
    acceptor.send([50])
    game.until(lambda: coins(game) == [50])


def test_no_coin_is_taken_until_a_new_baseline_is_on_disk(rig, tmp_path):
    path = tmp_path / "acceptor"
    game = rig(f'{COIN_OP}acceptor = "cctalk"\nport = "{path}"')
    game.disk_keeps_up = False
    with CcTalkAcceptor(path, counter=40) as acceptor:
        game.until(lambda: game.machine.cashier.counter == 40)
        for _ in range(2):
            # Frames go on, but the fake clock is kept from running far ahead of the acceptor.
            game.frame()
            polls = acceptor.polls
            wait_for(lambda polls=polls: acceptor.polls >= polls + 2, 10)
        assert game.machine.cashier.saved_counter is None and not acceptor.accepting
        game.confirm()
        game.until(lambda: acceptor.accepting)
        assert game.machine.cashier.saved_counter == 40


def test_faults_and_coins_of_unknown_value_reach_the_books(attach, audit):
    game, acceptor = attach("cctalk")
    acceptor.record((0, 20), (9, 1), (0, 1), (0, 36))
    after_polls(game, acceptor)
    assert "string" in game.notices()
    books = audit()
    assert (books["acceptor_faults"], books["lost_events"], books["coins"]) == (2, 1, 0)
