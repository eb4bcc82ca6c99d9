"""The collector's PIN, which opens the visit and nothing else."""

import pytest

from cabinet.frame.controls import Control as C
from cabinet.route.formats import checked_file
from cabinet.service.books.collection_page import ReceiptPage
from tests.coin_door import dial, leave, on_screen, page, visit
from tests.games import open_menu_item
from tests.rig import DOLLARS, pulses
from tests.visits import begin, count, finish

PINS = DOLLARS + '[operator]\npin = "7391"\ncollector_pin = "8264"\n'


def labels_after(game, pin):
    if game.machine.service:
        leave(game)
    game.tap(C.SERVICE)
    dial(game, pin)
    menu = game.machine.service
    return [] if menu.opened else [each.label for each in menu.entries]


def test_a_collector_makes_the_visit_and_cannot_change_the_count(rig):
    game = rig(PINS)
    (drive := game.drives / "sda1").mkdir(parents=True)
    pulses(game, 4)
    assert labels_after(game, "8264") == ["VISIT", "BACK TO THE GAME"]
    game.tap(C.P1_FIRE)
    begin(game)
    assert count(game, 75).counted == 75
    game.tap(C.P1_UP)
    assert isinstance(page(game), ReceiptPage) and "SAFE TO PULL" in finish(game)
    labels_after(game, "8264")
    game.tap(C.P1_FIRE, C.P1_FIRE, C.P1_UP)
    assert isinstance(page(game), ReceiptPage) and page(game).collection.counted == 75
    assert "CASH REFUND" in labels_after(game, "7391")
    _, body = checked_file.read(next(drive.rglob("*.backup")), "backup")
    assert "pin" not in " ".join(key for key in body["settings"] if key.startswith("operator."))
    assert not any("8264" in text for *_, text in body["log"])


def test_a_collector_gains_no_tries_at_the_operators_pin(rig):
    game = rig(PINS)
    opened = [bool(labels_after(game, pin)) for pin in ("0001", "0002", "8264", "0003", "7391")]
    assert opened == [False, False, True, False, False]


def test_it_is_set_in_the_menu_after_the_operators_and_goes_with_it(rig):
    game = rig(DOLLARS)
    visit(game, "COLLECTOR'S PIN")
    assert "SET YOUR OWN PIN FIRST" in on_screen(game)
    open_menu_item(game, "PIN")
    dial(game, "7391")
    open_menu_item(game, "COLLECTOR'S PIN")
    dial(game, "7391")
    assert "MUST DIFFER" in on_screen(game)
    dial(game, "8264")
    game = rig(DOLLARS)
    assert len(labels_after(game, "8264")) == 2
    labels_after(game, "7391")
    open_menu_item(game, "PIN")
    game.tap(C.P1_UP, C.P1_FIRE)
    operator = rig(DOLLARS).machine.settings.operator
    assert not (operator.has_pin or operator.has_collector_pin)


@pytest.mark.parametrize(
    "lines, said",
    [
        ('collector_pin = "8264"', "needs operator.pin"),
        ("pin = 8264\ncollector_pin = 8264", "differ"),
    ],
)
def test_a_file_that_would_give_a_collector_the_whole_menu_is_refused(
    command, tmp_path, lines, said
):
    (config := tmp_path / "cabinet.toml").write_text(f"[operator]\n{lines}")
    status, _, error = command("config", "--config", config, "--state-dir", tmp_path / "state")
    assert status == 2 and said in error and "8264" not in error.replace(str(tmp_path), "")


@pytest.mark.parametrize("key", ["collector_pin", "colector_pin"])
def test_a_broken_file_never_takes_the_collectors_pin_for_the_operators(rig, key):
    game = rig(
        f'{DOLLARS}[operator]\nvenue = "1066"\n{key} = "8264"\npin = "7391"\noops', appliance=True
    )
    assert [bool(labels_after(game, pin)) for pin in ("1066", "8264", "7391")] == [
        False,
        False,
        True,
    ]
    game = rig(f'{DOLLARS}[operator]\n{key} = "8264"', appliance=True)
    game.tap(C.SERVICE)
    assert "THE MENU IS LOCKED" in on_screen(game)
