"""Nothing overlaps or is cut off, at any size, and painting less paints the same."""

import itertools

import pygame
import pytest
from PIL import Image, ImageChops, ImageGrab, ImageStat
from pygame import Rect, Surface

from cabinet.blackjack.autoplay import SensiblePlan
from cabinet.blackjack.views.looks import LOOKS
from cabinet.blackjack.views.modern.art.cards import BIG, back, turning
from cabinet.blackjack.views.modern.hands import Room, layout
from cabinet.graphics.geometry import fit
from cabinet.graphics.painter import Painter
from cabinet.graphics.pixels import pixels_of
from cabinet.settings.sections import DisplaySettings
from tests.games import WatchedScene, at_table, in_look, machine
from tests.layouts import STAGES, faults_in
from tests.processes import CABINET, need, read_log, running, wait_for, x_server
from tests.tools.screens.pictures import photograph, screens

SCREENS = [
    (640, 480),
    (800, 600),
    (1024, 768),
    (1280, 720),
    (1366, 768),
    (1920, 1080),
    (3840, 2160),
]
TUBES = [
    *((720, lines) for lines in (240, 288, 480, 576)),
    *((1920, lines) for lines in (240, 256, 384)),
    *((2560, lines) for lines in (240, 248, 384, 448, 480, 576)),
    (2048, 480),
    (3840, 480),
]
WIDE_PANELS = [(2560, 1080), (3840, 1080), (3440, 1440), (2560, 720), (1920, 480), (1280, 400)]


def paint(painter, shown):
    scene = painter.new_scene()
    shown.draw(scene)
    painter.paint(scene)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def test_no_text_is_covered_or_cut_off_in_either_look():
    found = {
        (name, look, stage): faults
        for name, shown in screens()
        for look, stage, keys in itertools.product(LOOKS, STAGES, (True, False))
        if (faults := list(faults_in(in_look(shown, look), stage, keys)))
    }
    assert not found, "\n".join(map(str, found.items()))


@pytest.mark.parametrize("screen", [(1080, 1920), (768, 1024), (480, 640), (1024, 1280)])
def test_a_tall_screen_is_used_from_top_to_bottom(screen):
    geometry, driver = fit(screen, DisplaySettings()), at_table(1, 2, 3)
    scene = WatchedScene(*Painter(Surface(geometry.surface), geometry)._stage)
    driver.machine.draw(scene)
    used = [Rect(area) for n, (_, area) in enumerate(scene.items) if n not in scene.behind]
    assert used[0].unionall(used).height > 0.95 * geometry.canvas[1]


@pytest.mark.parametrize(
    "room, most",
    [
        ((90, 65), 22),
        ((90, 32), 22),
        ((117, 76), 22),
        ((105, 92), 22),
        ((176, 47), 17),
        ((90, 220), 22),
    ],
)
def test_every_cards_corner_shows_in_any_hand(room, most):
    room = Rect((0, 0), room)
    for count in range(1, most + 1):
        size, places = layout(count, Room(*room))
        cards = [Rect(place, size[:2]) for place in places]
        assert all(map(room.contains, cards))
        for index, card in enumerate(cards):
            corner = Rect(card.topleft, (size.corner_width, size.corner_height)).clip(card)
            assert corner.collidelist(cards[index + 1 :]) == -1


def shares(screen, **settings):
    """How much of the screen's width and height the stage takes."""
    geometry = fit(screen, DisplaySettings(**settings))
    turn = -1 if geometry.rotation % 180 else 1
    sides = zip(
        geometry.stage.size[::turn], geometry.canvas[::turn], geometry.covers, screen, strict=True
    )
    return [stage / canvas * covers / whole for stage, canvas, covers, whole in sides]


def test_the_stage_is_inside_the_margin_and_nearly_as_large_as_that_allows():
    for screen, margin, turn in itertools.product(SCREENS + TUBES, range(16), (0, 90, 180, 270)):
        safe = 1 - margin / 50
        assert 0.88 * safe < max(shares(screen, margin=margin, rotation=turn)) <= safe + 1e-6
        assert max(shares(screen, margin=margin, rotation=turn, scanlines=True)) <= safe + 1e-6


def test_the_usual_screens_get_whole_pixels():
    for screen, scale in (((640, 480), 2), ((1280, 720), 3), ((1920, 1080), 5), ((3840, 2160), 10)):
        geometry = fit(screen, DisplaySettings())
        assert not geometry.is_stretched and geometry.canvas[1] * scale == screen[1]


@pytest.mark.parametrize("screen", TUBES)
def test_a_tube_is_filled_with_a_picture_of_its_true_shape(screen):
    width, height = fit(screen, DisplaySettings()).canvas
    assert shares(screen)[0] == 1 and width / height == pytest.approx(4 / 3, rel=0.005)
    width, height = fit(screen, DisplaySettings(shape="16:9")).canvas
    assert width / height == pytest.approx(16 / 9, rel=0.005)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_tube_keeps_its_shape_and_a_wide_panel_its_square_pixels_when_turned(rotation):
    for screen in TUBES + WIDE_PANELS:
        geometry = fit(screen, DisplaySettings(rotation=rotation))
        across, down = geometry.surface
        shape = 4 / 3 if screen in TUBES else geometry.covers[0] / geometry.covers[1]
        assert across / down == pytest.approx(shape, rel=0.01), screen


@pytest.mark.parametrize("size", ["720x240", "480x320", "1920x240", "2560x384", "2560x480"])
def test_sdl_really_stretches_it_over_the_screen(size, tmp_path):
    need("Xvfb")
    log = tmp_path / "log"
    with x_server(size) as environment, running([CABINET, "play", "--log", log], env=environment):
        wait_for(lambda: read_log(log, "ready"))
        seen = ImageGrab.grab(xdisplay=environment["DISPLAY"]).convert("RGB")
    drawn = photograph(machine().machine, seen.size)
    drawn = Image.frombytes("RGB", seen.size, pixels(drawn))
    blurred = (each.resize((24, 12), Image.Resampling.BOX) for each in (seen, drawn))
    assert max(ImageStat.Stat(ImageChops.difference(*blurred)).mean) < 8


@pytest.mark.parametrize("rotation, scanlines", [(0, False), (90, False), (180, True), (270, True)])
def test_painting_only_what_changed_gives_the_whole_picture(rotation, scanlines):
    display = DisplaySettings(rotation=rotation, scanlines=scanlines)
    geometry, driver = fit((1024, 768), display), machine({"game.rules": "standard"})
    kept = Surface(geometry.surface, 0, 32)
    painter = Painter(kept, geometry)
    driver.sit(1, 2, 3)
    for frame in range(900):
        driver.follow(SensiblePlan()) if frame % 9 == 0 else driver.step()
        paint(painter, driver.machine)
        if frame % 7 == 0:
            fresh = Surface(geometry.surface, 0, 32)
            paint(Painter(fresh, geometry), driver.machine)
            assert pixels(kept) == pixels(fresh), frame


def test_leaving_out_what_is_hidden_changes_no_pixel():
    geometry, driver = fit((640, 480), DisplaySettings()), machine(frame_seconds=0.05)
    kept, plain = (Surface(geometry.surface, 0, 32) for _ in range(2))
    painter = Painter(kept, geometry)
    driver.sit(1, 2, 3)
    for frame in range(400):
        driver.follow(SensiblePlan())
        driver.machine.draw(scene := painter.new_scene())
        painter.paint(scene)
        plain.fill(scene.background)
        plain.blits([(pixels_of(sprite), area) for sprite, area in scene.items])
        assert pixels(kept) == pixels(plain), frame
    assert driver.table.rounds


def test_a_turning_card_keeps_its_clear_corners():
    narrow = pixels_of(turning(back(BIG), BIG.width - 1))
    assert narrow.get_at((0, 0)) == narrow.get_colorkey() != narrow.get_at((5, 5))


def test_rotation_is_clockwise_and_scanlines_darken_every_other_row():
    upright = photograph(machine().machine, (640, 480))
    turned = photograph(machine({"display.rotation": 90}).machine, (480, 640))
    assert pixels(turned) == pixels(pygame.transform.rotate(upright, -90))
    lined = photograph(machine({"display.scanlines": True}).machine, (640, 480))
    assert lined.get_at((0, 1)).g < lined.get_at((0, 0)).g == upright.get_at((0, 1)).g


@pytest.mark.parametrize("look", LOOKS)
def test_no_pixel_stands_still_in_attract_mode(look):
    driver, still = machine({"display.look": look}, frame_seconds=0.1), None
    first = photograph(driver.machine, (320, 240))
    for _ in range(12):
        driver.wait(5)
        now = photograph(driver.machine, (320, 240))
        same = pygame.mask.from_threshold(now, (0, 0, 0), (1, 1, 1, 255), first)
        still = same.overlap_mask(still or same, (0, 0))
    assert still.count() == 0


def test_the_timing_overlay_is_along_the_foot_of_a_tall_screen(rig):
    game = rig("[display]\noverlay = true\nrotation = 90")
    game.sit()
    painter = game.display.painter
    left, top, width, height = painter._geometry.stage
    assert painter._items[-2][1] == (left, top + height - 9, width, 9)
