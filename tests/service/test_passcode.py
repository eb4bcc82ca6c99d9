import json

import pytest

from cabinet.blackjack.game import SCHEMA
from cabinet.frame.controls import Control as C
from cabinet.frame.events import MACHINE, Save
from cabinet.store import audit_log
from tests.coin_door import dial, leave, on_screen, page, visit
from tests.games import text_of
from tests.rig import COIN_OP, credits, pulses


def gets_in(game, pin):
    game.tap(C.SERVICE)
    if "ENTER THE PIN" in on_screen(game):
        dial(game, pin)
    is_in = "BACK TO THE GAME" in on_screen(game)
    leave(game)
    return is_in


@pytest.mark.parametrize("line", ['pin = "none"', 'pin = "0000"'])
def test_a_pin_guards_the_menu_until_the_file_changes_it(rig, line):
    game = rig(COIN_OP)
    visit(game, "PIN")
    dial(game, "0451")
    game = rig(COIN_OP)
    assert [gets_in(game, pin) for pin in ("0000", "0452", "0451")] == [False, False, True]
    assert gets_in(rig(f"{COIN_OP}[operator]\n{line}"), "0000")


def test_guessing_is_slowed_down_and_coins_still_count(rig):
    game = rig(COIN_OP + "[operator]\npin = 1234")
    assert not any(gets_in(game, pin) for pin in ("0000", "0001", "0002", "1234"))
    game.tap(C.SERVICE)
    pulses(game, 2)
    game.wait(91)
    assert game.machine.service is None and credits(game) == 2 and gets_in(game, "1234")


def test_a_second_press_of_fire_sets_none(rig):
    visit(game := rig(COIN_OP), "PIN")
    game.tap(C.P1_FIRE)
    assert not game.machine.settings.operator.has_pin


def test_with_one_there_is_no_way_round_by_the_wizard(rig):
    game = rig('[operator]\npin = "1234"')
    game.set(C.P1_UP, True)
    game.wait(6)
    assert game.machine.service is None


def test_the_wait_holds_through_a_power_cut_until_it_has_been_sat_out(rig):
    text = COIN_OP + '[operator]\npin = "1234"'
    for pin in ("0000", "0001", "0002"):
        assert not gets_in(rig(text, hertz=30), pin)
    assert not gets_in(game := rig(text, hertz=30), "1234")
    game.wait(60)
    assert gets_in(rig(text), "1234")


MISTAKES = [
    '[operator]\npin = "48210"',
    "[operator]\npin = 48210",
    '[operator]\npin = "482"',
    "[operator]\npin = 4821.0",
    '[operator]\npin = ["4821"]',
    "[operator]\npin = 04821",
    '[operator]\npin = "48210',
    "[operator]\npin: 48210",
    '[operator]\npin "48210"',
    '[operator]\npinn = "48210"',
    '[coins]\npin = "48210"',
    'pin = "48210"',
]
STRANGER_MISTAKES = [
    "[operator]\npin4821 = true",
    '[operator]\n4821 = "pin"',
    "[operator]\nname = 4821",
    '[operator]\nname = """Bar\npin = "4821"\n"""',
    "[operator.4821]\n[operator.4821]",
    "[operator]\npin = {4821 = 1, 4821 = 2}",
    '[sound]\nvolume = "4821"',
    "[sound]\nvolume = {pin = 482}",
]


def all_that_is_said(game, command):
    said = [*game.machine.notices.for_operator(), *map(str, game.logged("notice"))]
    for name in ("config", "doctor", "wiring"):
        _, out, errors = command(name, "--config", game.config, "--state-dir", game.state)
        said += [errors, *(line for line in out.splitlines() if "settings:" in line)]
    game.store.lend(
        lambda rows: said.extend(f"{text_of(entry)} {entry.line}" for entry in audit_log.read(rows))
    )
    game.confirm()
    return " ".join(said).replace(str(game.config), "")


@pytest.mark.parametrize("mistake", MISTAKES + STRANGER_MISTAKES)
def test_a_mistyped_pin_is_never_shown_and_the_last_good_one_holds(rig, command, mistake):
    rig('[operator]\npin = "1111"', appliance=True)
    game = rig(mistake, appliance=True)
    assert [gets_in(game, pin) for pin in ("4821", "1111")] == [False, True]
    said = all_that_is_said(game, command)
    assert "line" in said and "482" not in said and "1111" not in said


@pytest.mark.parametrize(
    "change", [{"operator.pin": {"value": "48210", "file": ""}}, {"pin 4821": None}]
)
def test_a_damaged_menu_file_shows_no_pin(rig, command, tmp_path, change):
    (tmp_path / "state").mkdir()
    (tmp_path / "state/menu-settings.json").write_text(json.dumps({"changes": change}))
    said = all_that_is_said(rig(appliance=True), command)
    assert "menu change" in said and "482" not in said


def test_only_config_prints_the_pin_in_force(rig, command):
    visit(game := rig(), "PIN")
    dial(game, "4821")
    said = all_that_is_said(game, command)
    assert "PIN set" in said and "4821" not in said
    assert 'pin = "4821"' in command("config", "--state-dir", game.state)[1]
    assert SCHEMA.secrets == {"operator.pin", "operator.collector_pin"}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_with_no_last_good_pin_the_menu_is_locked_until_the_file_is_right(rig, mistake):
    game = rig(mistake, appliance=True)
    assert not game.machine.offers_wizard
    game.tap(C.SERVICE)
    assert "THE MENU IS LOCKED" in on_screen(game)
    game.tap(C.P1_FIRE)
    assert game.machine.service is None
    assert gets_in(rig('[operator]\npin = "4821"', appliance=True), "4821")


def test_a_good_pin_in_a_file_that_is_broken_elsewhere_guards_the_menu(rig):
    game = rig('[sound]\nvolume = 101\n[operator]\npin = "4821" # mine', appliance=True)
    assert [gets_in(game, pin) for pin in ("0000", "4821")] == [False, True]


@pytest.mark.parametrize("line", ['#pin = "48210"', 'pin = "none"', 'nane = "Bar at 1066"'])
def test_a_broken_file_that_asks_for_no_pin_locks_nothing(rig, line):
    assert gets_in(rig(f"[operator]\n{line}\noops", appliance=True), "")


def with_document(rig, document, settings=COIN_OP):
    """Starts a cabinet that finds this as the machine's own document."""
    game = rig(settings)
    game.store.submit(Save(0, {MACHINE: document}))
    game.confirm()
    return rig(settings)


def asks_for_a_new_pin(game):
    is_listed = any("had a PIN" in each for each in game.machine.notices.for_operator())
    assert is_listed == (game.machine.new_pin_page() is not None)
    return is_listed


@pytest.mark.parametrize("from_the_menu", [True, False])
@pytest.mark.parametrize("pin", ["4821", ""])
def test_after_a_restore_a_new_pin_is_asked_for_until_there_is_an_answer(rig, pin, from_the_menu):
    game = with_document(rig, {"wants_pin": True})
    game.tap(C.SERVICE, C.SERVICE, C.SERVICE)
    game.wait(91)
    assert game.machine.service is None and game.notices() == ""
    assert asks_for_a_new_pin(game := rig(COIN_OP))
    if from_the_menu:
        game.tap(C.SERVICE)
    else:
        game.machine.service = game.machine.new_pin_page()
    assert page(game).title == "NEW PIN"
    dial(game, pin) if pin else game.tap(C.P1_FIRE)
    assert ("BACK TO THE GAME" in on_screen(game)) == from_the_menu and not asks_for_a_new_pin(game)
    assert not asks_for_a_new_pin(game := rig(COIN_OP))
    assert game.machine.settings.operator.pin == pin


def test_a_card_with_its_own_pin_is_asked_for_no_other(rig):
    game = with_document(rig, {"wants_pin": True}, '[operator]\npin = "1234"')
    assert not asks_for_a_new_pin(game) and not gets_in(game, "0000")
    assert not asks_for_a_new_pin(rig())


@pytest.mark.parametrize(
    "document",
    [[], "x", 7, {"wrong_pins": "3", "pin_wait": 1e99, "wants_pin": [], "ignored_coin_keys": [{}]}],
)
def test_a_damaged_document_of_the_machines_stops_no_start(rig, document):
    assert gets_in(with_document(rig, document, '[operator]\npin = "1234"'), "1234")
