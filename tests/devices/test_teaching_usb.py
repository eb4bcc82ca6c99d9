"""Any USB device is taught in the wizard, and keeps its job whichever is found first."""

import pytest

from cabinet.frame.controls import STICK_MOVES, Move
from cabinet.frame.controls import Control as C
from tests.coin_door import visit
from tests.games import in_play
from tests.rig import COIN_OP, credits
from tests.usb_devices import HAT, KEYBOARD_KEYS, LEANS

PAD, OTHER = (0x045E, 0x028E), (0x16C0, 0x05E1)


def teach(game, works):
    """`works` has what to do for each control. The others are skipped."""
    visit(game, "WIRING WIZARD")
    wizard = game.machine.service
    game.wait(0.6)
    for _ in range(len(C) + 1):
        if wizard.done:
            return
        works.get(wizard.asking, works[C.P1_FIRE])()
        assert not wizard.remark.is_trouble, wizard.remark
    assert wizard.done


def stick_of(seat, push):
    return {c: lambda m=move: push(m) for c, (s, move) in STICK_MOVES.items() if s == seat}


def restart(rig, usb, settings=COIN_OP):
    usb.unplug_all()
    return rig(settings)


def assert_each_works(game, works):
    before = len(game.presses())
    for work in works.values():
        work()
    assert game.presses()[before:] == list(works)


def assert_they_play(game, works, *seats):
    game.wait(0.5)
    game.machine.cashier.give_service_credits(len(seats))
    game.wait(0.1)
    for seat in seats:
        while seat not in in_play(game):
            works[C(f"p{seat}.fire")]()
    played = game.play_round(tap=lambda control: works[control]())
    assert [each["seat"] for each in played["seats"]] == list(seats)


@pytest.mark.parametrize("second_stick", ["axes", "hat"])
def test_a_two_player_encoder(rig, usb, second_stick):
    def wiring(encoder):
        def second(move):
            is_hat = second_stick == "hat" and move in HAT
            encoder.click("Hat", 0, HAT[move]) if is_hat else encoder.push(move, 2, button=1)

        coin = {C.COIN: lambda: encoder.click("Button", 19)}
        return stick_of(1, encoder.push) | stick_of(2, second) | coin

    game = rig(COIN_OP)
    encoder, _ = usb.plug(game, model=OTHER, axes=4), usb.plug(game, "1.3", PAD)
    teach(game, wiring(encoder))
    game = restart(rig, usb)
    usb.plug(game, "1.3", PAD)
    works = wiring(usb.plug(game, "1.5", OTHER, axes=4))  # and in another port, too
    assert_each_works(game, works)
    assert_they_play(game, works, 1, 2)


@pytest.mark.parametrize("second_model", [(0x79, 6), OTHER], ids=["twins", "different"])
def test_two_encoders_keep_their_seats_and_only_the_coin_gives_a_credit(rig, usb, second_model):
    def wiring(left, right):
        coin = {C.COIN: lambda: left.click("Button", 7)}
        return stick_of(1, left.push) | stick_of(2, right.push) | coin

    game = rig(COIN_OP)
    teach(game, wiring(usb.plug(game, "1.2"), usb.plug(game, "1.3", second_model)))
    game = restart(rig, usb)
    right = usb.plug(game, "1.3", second_model)
    right.click("Button", 7)
    assert credits(game) == 0 and "USB controller is unplugged" in game.notices()
    left = usb.plug(game, "1.2")
    right.click("Button", 7)
    assert (credits(game), game.notices()) == (0, "")
    assert_each_works(game, wiring(left, right))
    assert credits(game) == 1
    # The buttons that were not taught stay with their seats as well.
    assert_each_works(game, {C.P1_FIRE: lambda: left.click("Button", 3)})
    assert_they_play(game, wiring(left, right), 1, 2)


def test_an_untaught_twin_does_not_take_over(rig, usb):
    game = rig(COIN_OP)
    taught = usb.plug(game, "1.3")
    teach(game, stick_of(1, taught.push) | {C.COIN: lambda: taught.click("Button", 7)})
    game = restart(rig, usb)
    for device, expected in zip(
        (usb.plug(game, "1.2"), usb.plug(game, "1.3")), (0, 1), strict=True
    ):
        device.click("Button", 7)
        assert credits(game) == expected


def test_a_pad_with_its_directions_on_axes_3_and_4_and_triggers_that_rest_at_an_end(rig, usb):
    def plug(game):
        pad = usb.plug(game, model=PAD, axes=6, resting={2: 0.0, 5: 0.0})

        def push(move):
            if move is Move.FIRE:
                pad.turn(1.0, 5, rest=0)
                pad.turn(0.0, 5, rest=0)
            else:
                axis, lean = LEANS[move]
                pad.turn(0.5 + lean / 2, 3 + axis, rest=0, steps=6)
                pad.turn(0.5, 3 + axis, rest=0.4, steps=3)

        return stick_of(1, push)

    game = rig(COIN_OP)
    works, _ = plug(game), usb.plug(game, "1.3")
    teach(game, works)
    game = restart(rig, usb)
    usb.plug(game, "1.3")
    works = plug(game)
    assert game.presses() == [] and game.machine.settings.paddles.fitted() == {}
    assert_each_works(game, works)
    assert_they_play(game, works, 1)


def test_an_adapter_with_four_paddles(rig, usb):
    def plug(game):
        return usb.plug(game, model=OTHER, axes=4, resting={0: 0.9, 1: 0.0, 2: 0.5, 3: 0.3})

    game, lines = rig(COIN_OP), {1: 2, 2: 3, 3: 0}
    adapter, _ = plug(game), usb.plug(game, "1.3")
    visit(game, "WIRING WIZARD")
    game.wait(0.6)
    for line in lines.values():
        adapter.turn(0.05 if line == 0 else 0.95, line, rest=2.2)
        for end in (0.9, 0.1):  # it reads backwards, and does not go all the way
            adapter.turn(end, line, rest=0.3)
            adapter.click("Button", line)
    for _ in range(10):
        adapter.click("Button", lines[1])
    assert game.machine.service is None

    game = restart(rig, usb)
    usb.plug(game, "1.3")
    adapter = plug(game)
    game.machine.cashier.give_service_credits(3)
    for seat in (1, 1, 2, 3):
        game.wait(0.1)
        adapter.click("Button", lines[seat])
    for line, position in ((2, 0.1), (3, 0.5), (0, 0.88), (1, 1.0)):
        adapter.turn(position, line)
    assert [seat.bet for seat in game.table.seats] == [25, 13, 1]
    for line in lines.values():
        adapter.click("Button", line)
    while not game.table.rounds:
        game.wait(0.5)
        if seat := game.table.dealer.asked_seat:
            adapter.click("Button", lines[seat])
    assert {*game.presses()} == {"p1.fire", "p2.fire", "p3.fire"}


def test_settings_by_number_keep_their_meaning_on_a_taught_device(rig, usb):
    text = COIN_OP + '[usb]\ncoin = "1 button 7"\nreset = "1 hat 1 up"\nselect = "1 button 9"'
    game = rig(text)
    encoder = usb.plug(game)
    teach(game, stick_of(1, lambda move: encoder.push(move, button=9)))
    game = restart(rig, usb, text)
    encoder = usb.plug(game)
    works = {
        C.COIN: lambda: encoder.click("Button", 7),
        C.RESET: lambda: encoder.click("Hat", 1, HAT[Move.UP]),
        C.P1_LEFT: lambda: encoder.click("Hat", 0, HAT[Move.LEFT]),
        C.P1_FIRE: lambda: encoder.click("Button", 9),
    }
    assert_each_works(game, works)


def test_a_pad_that_reports_a_push_twice_is_not_crossed(rig, usb):
    game = rig(COIN_OP)
    pad = usb.plug(game)

    def push(move):
        if move in HAT:
            pad.set("Hat", 0, HAT[move])
        pad.push(move)
        pad.set("Hat", 0, 0)

    teach(game, stick_of(1, push))
    assert_each_works(game, stick_of(1, push))


@pytest.mark.parametrize("first_button", [11, 0], ids=["spare buttons", "buttons that would fire"])
@pytest.mark.parametrize("reports", ["Button Hat", "Hat Button", "Button Axis", "Button Hat Axis"])
def test_a_d_pad_that_is_buttons_too_is_learned_and_acts_once(rig, usb, reports, first_button):
    def wiring(pad):
        def push(move):
            if move is Move.FIRE:
                pad.click("Button", 5)
                return
            axis, lean = LEANS[move]
            button = first_button + list(HAT).index(move)
            sent = {"Button": (button, 1), "Hat": (0, HAT[move]), "Axis": (axis, lean * 32767)}
            for is_down in (True, False):
                for part in reports.split():
                    pad.set(part, sent[part][0], sent[part][1] * is_down)

        return stick_of(1, push)

    game = rig(COIN_OP)
    teach(game, wiring(usb.plug(game, model=PAD)))
    game = restart(rig, usb)
    assert_each_works(game, wiring(usb.plug(game, model=PAD)))


def test_inputs_that_are_really_crossed_are_still_refused(rig, usb):
    game = rig(COIN_OP)
    pad, other = usb.plug(game), usb.plug(game, "1.3", OTHER)
    visit(game, "WIRING WIZARD")
    game.wait(0.6)
    wizard, hat = game.machine.service, (pad, "Hat", 0, HAT[Move.UP])

    def together(*inputs):
        for is_down in (True, False):
            for device, part, number, value in inputs:
                device.set(part, number, value * is_down)
        return wizard.remark.text

    assert "moved together" in together((pad, "Button", 1, 1), (pad, "Button", 2, 1))
    assert "moved together" in together(hat, (other, "Button", 2, 1))
    assert "moved together" in together(hat, (pad, "Axis", 0, 32767))
    assert together(hat, (pad, "Button", 2, 1)) == "p1.up is usb 1 hat 0 up"
    assert together((pad, "Button", 2, 1)) == "Crossed wires? usb 1 button 2 is already p1.up"


class PressurePad:
    """Each of its buttons is an axis too, which rests at one end and follows the thumb."""

    def __init__(self, game, usb, port="1.2", model=PAD):
        resting = dict.fromkeys(range(8, 13), 0.0)
        self.pad = usb.plug(game, port, model, axes=13, resting=resting)

    def press(self, move, force=1.0, seconds=0.0):
        self.pad.set("Button", 4 + list(Move).index(move), 1)
        self.pad.turn(force, 8 + list(Move).index(move), rest=seconds, steps=6)

    def let_go(self, move):
        self.pad.turn(0.0, 8 + list(Move).index(move), rest=0, steps=6)
        self.pad.set("Button", 4 + list(Move).index(move), 0)

    def stick(self, seat, *how):
        return stick_of(seat, lambda move: (self.press(move, *how), self.let_go(move)))


@pytest.mark.parametrize("force, seconds", [(1.0, 0.0), (1.0, 2.5), (0.5, 1.2), (0.3, 0.4)])
def test_pressure_buttons_are_learned_as_buttons(rig, usb, force, seconds):
    def wiring(game, *how):
        first, second = PressurePad(game, usb), PressurePad(game, usb, "1.3", OTHER)
        return first.stick(1, *how) | second.stick(2, *how)

    game = rig(COIN_OP)
    teach(game, wiring(game, force, seconds))
    game = restart(rig, usb)
    assert game.machine.settings.paddles.fitted() == {}
    for control, work in wiring(game, 0.3).items():
        assert_each_works(game, {control: work})


def test_a_pressure_button_that_is_held_to_open_the_wizard_is_no_paddle(rig, usb):
    game = rig()
    pad = PressurePad(game, usb)
    pad.press(Move.UP, seconds=6)
    pad.let_go(Move.UP)
    game.wait(1)
    wizard = game.machine.service
    assert (wizard.paddle, wizard.stuck, wizard.asking) == (None, set(), C.P1_UP)
    pad.stick(1)[C.P1_UP]()
    assert wizard.remark.text == "p1.up is usb 1 button 4"


@pytest.mark.parametrize("button", ["is tapped", "is stuck"])
def test_a_paddle_that_starts_at_its_stop_is_found_whatever_its_button_does(rig, usb, button):
    game = rig(COIN_OP)
    adapter = usb.plug(game, resting={0: 0.0})
    adapter.set("Button", 9, button == "is stuck")
    visit(game, "WIRING WIZARD")
    game.wait(0.6)
    adapter.turn(0.5, rest=0)
    adapter.set("Button", 9, 1)
    adapter.set("Button", 9, button == "is stuck")
    adapter.turn(0.9, rest=6)
    assert game.machine.service.paddle.place == "usb 1 axis 0"


@pytest.mark.parametrize("keyboard", [{"keys": KEYBOARD_KEYS}, {"name": "Wireless Keyboard"}])
def test_a_keyboard_that_is_listed_as_a_joystick_takes_no_seat_until_it_plays(rig, usb, keyboard):
    game = rig()
    first, pad = usb.plug(game, "1.1", OTHER, **keyboard), usb.plug(game)
    assert_each_works(
        game, {C.P1_FIRE: lambda: pad.tap(C.P1_FIRE), C.P2_UP: lambda: first.tap(C.P1_UP)}
    )


def test_a_stick_that_was_held_as_it_was_plugged_in_comes_right(rig, usb):
    game = rig()
    stick = usb.plug(game, resting={0: 0.0})
    assert game.presses() == []
    stick.turn(0.5, rest=1)
    assert_each_works(game, stick_of(1, stick.push))
