import pytest
from pygame import Rect, Surface

from cabinet.frame.controls import Control as C
from cabinet.frame.inputs import Knob, Notice
from cabinet.graphics.geometry import fit
from cabinet.graphics.painter import Painter
from cabinet.graphics.scene import HEIGHT
from cabinet.service.menu import Menu
from cabinet.service.widgets.page import Entry, Page, on_fire
from cabinet.settings.declare import Heading
from cabinet.settings.sections import DisplaySettings
from tests import games
from tests.coin_door import on_screen
from tests.games import go_to_menu_item, open_menu_item
from tests.graphics.test_picture import SCREENS, TUBES, WatchedScene
from tests.hands import Paddle
from tests.rig import COIN_OP


def opened(settings=None):
    driver = games.machine(settings)
    driver.tap(C.SERVICE)
    return driver, driver.machine.service


def texts_in_sight(menu, width):
    scene = WatchedScene(0, 0, width)
    menu.draw(scene)
    areas = [Rect(scene.items[index][1]) for index in scene.texts]
    assert all(map(Rect(0, 0, width, HEIGHT).contains, areas))
    assert all(len(area.collidelistall(areas)) == 1 for area in areas)
    return set(scene.texts.values())


@pytest.mark.parametrize("settings", [{}, games.COIN_OP | {"coins.currency": "USD"}])
def test_no_menu_is_longer_than_a_screen_at_any_size_or_rotation(settings):
    driver, menu = opened(settings)
    displays = [DisplaySettings(rotation=turn, margin=m) for turn in (0, 90) for m in (0, 15)]
    fits = [fit(screen, display) for screen in SCREENS + TUBES for display in displays]
    painters = [Painter(Surface((1, 1), 0, 32), each) for each in fits]
    widths = {painter.new_scene().width for painter in painters}
    for entry in menu.entries:
        go_to_menu_item(driver, entry.label)
        for width in widths:
            assert {row.label for row in menu.listed} <= texts_in_sight(menu, width)


def test_a_group_that_outgrows_the_screen_keeps_its_lit_row_in_sight():
    driver = games.machine()
    entries = [Entry(Heading.GAME, f"ROW {n}", print) for n in range(30)]
    menu = driver.machine.service = Menu(entries, driver.machine.outbox)
    for entry in entries:
        go_to_menu_item(driver, entry.label)
        assert entry.label in texts_in_sight(menu, 288)


def test_the_visit_is_first_and_the_way_out_is_last():
    _, menu = opened()
    labels = [row.label for row in menu.listed]
    assert (labels[0], menu.cursor, labels[-1]) == ("VISIT", 0, "BACK TO THE GAME")


def test_a_menu_of_the_visit_alone_opens_it_with_one_fire():
    driver, visit_page = games.machine(), Page()
    entry = Entry(Heading.VISIT, "VISIT", on_fire(lambda: visit_page))
    menu = driver.machine.service = Menu([entry], driver.machine.outbox)
    assert [row.label for row in menu.listed] == ["VISIT", "BACK TO THE GAME"]
    driver.tap(C.P1_FIRE)
    assert menu.opened is visit_page
    games.taps(driver, C.P1_FIRE, C.P1_DOWN, C.P1_FIRE)
    assert driver.machine.service is None


def test_every_row_is_at_most_fifteen_pushes_from_the_top():
    for entry in opened()[1].entries:
        driver, menu = opened()
        assert len(go_to_menu_item(driver, entry.label)) <= 15
        assert menu.listed[menu.cursor].label == entry.label


def test_up_and_fire_leave_a_group_with_its_row_lit():
    driver, menu = opened()
    go_to_menu_item(driver, "INPUT TEST")
    assert on_screen(driver).startswith("TESTS") and "VISIT" not in on_screen(driver)
    games.taps(driver, C.P1_UP, C.P1_FIRE)
    assert menu.listed[menu.cursor].label == "TESTS" and on_screen(driver).startswith("SERVICE")


def test_a_paddle_goes_into_every_group_and_back_and_out():
    paddle = Paddle(games.machine())
    paddle.tap(C.SERVICE)
    menu, before = paddle.machine.service, paddle.machine.settings
    for group in [row.heading for row in menu.listed if row.heading.is_group]:
        paddle.take_row(group)
        assert menu.group is group
        paddle.take_row("< BACK")
    paddle.open("BACK TO THE GAME")
    assert paddle.machine.service is None and paddle.machine.settings == before


@pytest.mark.parametrize("angle, moves", [(0.9, False), (1.0, True)])
def test_a_knob_near_its_stop_goes_on_into_a_group_if_it_is_turned_and_not_nudged(angle, moves):
    driver, menu = opened()
    driver.step(messages=[Knob(1, 0.85, 870)])
    while menu.listed[menu.cursor].label != "GAME":
        driver.tap(C.P1_DOWN)
    driver.tap(C.P1_FIRE)
    driver.step(messages=[Knob(1, angle, 1000)])
    driver.wait(0.7)
    assert (menu.group, menu.cursor) == (Heading.GAME, 1 + moves)


def test_the_top_menu_counts_the_faults():
    driver, _ = opened()
    assert "FAULTS NONE" in on_screen(driver)
    driver.step(messages=[Notice("settings", "line 3 is wrong")])
    assert "FAULTS 1" in on_screen(driver)


@pytest.mark.parametrize(
    "label, key, pushes, values",
    [
        ("VOLUME", "sound.volume", [C.P1_RIGHT, C.P1_RIGHT, C.P1_LEFT], [100, 100, 95]),
        ("ROTATION", "display.rotation", [C.P1_LEFT, C.P1_RIGHT, C.P1_RIGHT], [270, 0, 90]),
        ("SCANLINES", "display.scanlines", [C.P1_LEFT, C.P1_FIRE, C.P1_LEFT], [True, True, False]),
    ],
)
def test_numbers_stop_at_their_ends_and_choices_go_round(label, key, pushes, values):
    driver = games.machine({"sound.volume": 97})
    driver.tap(C.SERVICE)
    go_to_menu_item(driver, label)
    for push, value in zip(pushes, values, strict=True):
        driver.tap(push)
        assert driver.machine.settings.values[key] == value


def test_the_wizard_and_every_change_can_be_undone_from_the_menu(rig, command):
    text = COIN_OP + "[sound]\nvolume = 20"
    game = rig(text)
    as_filed = game.machine.settings.values
    game.tap(C.SERVICE)
    go_to_menu_item(game, "VOLUME")
    game.tap(C.P1_RIGHT)
    open_menu_item(game, "WIRING WIZARD")
    game.wait(0.6)
    game.tap(14, 7, 8, 9, *[10] * 13)
    game = rig(text)
    assert (game.machine.settings.pins["p1.up"], game.machine.settings.controls.sticks) == (14, 1)
    for label, volume in (("UNDO THE WIZARD", 25), ("UNDO EVERY CHANGE", 20)):
        game.tap(C.SERVICE)
        open_menu_item(game, label)
        game.tap(C.P1_RIGHT)
        game = rig(text)
        assert game.machine.settings.values == as_filed | {"sound.volume": volume}
    printed = command("config", "--config", game.config, "--state-dir", game.state)[1]
    assert printed.startswith("[game]")


def timed(game, seconds=10.5):
    game.tap(C.SERVICE)
    open_menu_item(game, "TIMING TEST")
    game.wait(seconds)
    return game.machine.service.opened


def test_the_timing_test_measures_the_display_that_is_there(rig):
    page = timed(rig(hertz=50))
    rows = {row[0]: row[-1] for row in page.rows()}
    assert rows["REFRESH"] == "50.00 HZ, VSYNC" and rows["MISSED FRAMES"].startswith("0 OF 50")
    assert (rows["RESERVE"], rows["PRESS TO PICTURE"]) == ("0.4 MS", "10.4 MS")
    assert "640x480 dummy" in rows and page.verdict().text.startswith("GOOD")


@pytest.mark.parametrize("verdict", ["NO VSYNC", "SLOW REFRESH", "IT STUTTERS", "STEADY BUT LATE"])
def test_the_timing_test_names_what_is_wrong(rig, verdict):
    def fit_display(game):
        if verdict == "NO VSYNC":
            game.display.flip = lambda: None
        for second in range(1, 20) if verdict == "IT STUTTERS" else ():
            game.clock.at(game.clock.time + second, lambda: game.clock.advance(0.05))

    text = '[display]\nreserve = "off"' * (verdict == "STEADY BUT LATE")
    game = rig(text, hertz=30 if verdict == "SLOW REFRESH" else 60, before=fit_display)
    assert timed(game).verdict().text.startswith(verdict)
