"""The cartridge look, against measurements of the cartridge's own screen."""

import json

import pygame
import pytest

from cabinet.blackjack.replay import Script, seated_for
from cabinet.blackjack.rules.cards import RANKS, parse_card
from cabinet.blackjack.rules.recorded import parse_round
from cabinet.blackjack.views.cartridge import glyphs
from cabinet.frame.controls import Control as C
from cabinet.frame.inputs import Notice
from tests.games import (
    WatchedScene,
    at_table,
    dealt,
    go_to_menu_item,
    hold,
    in_look,
    machine,
    paid_table,
    played,
    until_asked,
    words,
)
from tests.processes import ROOT
from tests.tools.screens.pictures import photograph, screens

TABLE, WHITE, DARK, RED = (110, 156, 66), (214, 214, 214), (20, 60, 0), (198, 108, 58)
COLUMNS = {1: 44, 2: 76, 3: 108}


def as_the_cartridge(driver, size=(640, 480)):
    """Returns the colour of each of the 160 by 210 pixels, which must be twice as wide as tall."""
    picture = photograph(in_look(driver.machine, "cartridge"), size)
    tall = size[1] // 216
    area = pygame.Rect(0, 0, 320 * tall, 210 * tall)
    area.center = picture.get_rect().center
    small = pygame.transform.scale(picture.subsurface(area), (160, 210))
    again = pygame.transform.scale(small, area.size)
    assert pygame.image.tobytes(again, "RGB") == pygame.image.tobytes(
        picture.subsurface(area), "RGB"
    )
    return {(x, y): tuple(small.get_at((x, y)))[:3] for x in range(160) for y in range(210)}


def bounds(pixels, colour, xs, ys):
    found = [(x, y) for x in xs for y in ys if pixels[x, y] == colour]
    (left, *_, right), (top, *_, bottom) = map(sorted, zip(*found, strict=True))
    return left, right, top, bottom


@pytest.mark.parametrize("size", [(640, 480), (1920, 1080)])
def test_everything_is_where_it_was_measured_and_there_is_nothing_else(size):
    stakes = dict.fromkeys(COLUMNS, (918, 20, "HIT STAY"))
    cards = "2H 2S 2D 2C 3H 3S 3D 3C 4H 4S 4D 2H 2S KD"
    pixels = as_the_cartridge(played("casino", cards, stakes), size)
    assert set(pixels.values()) == {TABLE, WHITE, DARK, RED}
    boxes = []
    for seat, x in COLUMNS.items():
        column = range(x - 12, x + 20)
        expected = [
            (WHITE, (x, x + 7, 3, 18)),
            *([(WHITE, (x, x + 7, 22, 37))] if seat < 3 else []),
            (WHITE, (x - 3, x + 7, 44, 53)),  # three digits, 3 wide on a pitch of 4
            (WHITE, (x - 7, x - 5, 59, 68)),  # the question mark
            (DARK, (x + 1, x + 7, 59, 68)),
            (DARK, (x - 7, x + 7, 74, 83)),  # LOSE
            *((WHITE, (x, x + 7, y, y + 15)) for y in (88, 107, 126)),
        ]
        for colour, box in expected:
            assert bounds(pixels, colour, column, range(box[2] - 1, box[3] + 2)) == box
        boxes += [box for _, box in expected]
    for (x, y), colour in pixels.items():
        assert colour == TABLE or any(a <= x <= b and c <= y <= d for a, b, c, d in boxes)
    assert bounds(pixels, RED, range(108, 116), range(88, 104))  # a heart
    assert bounds(pixels, DARK, range(76, 84), range(88, 104))  # a spade


def read_back(shown):
    """Returns the dealer's ranks, and each seat's word and ranks, from where they are drawn."""
    ranks = {glyphs.card(each, is_red=red): each for each in RANKS for red in (False, True)}
    scene = WatchedScene(0, -3, 320)
    shown.draw(scene)
    cards = sorted((y, x // 2, ranks[s]) for s, (x, y, *_) in scene.items if s in ranks)
    said = {scene.items[n][1][:2]: text for n, text in scene.texts.items()}
    return [rank for y, _, rank in cards if y < 44], {
        seat: (
            next(text for (x, y), text in said.items() if y == 74 and -8 <= x // 2 - left < 8),
            [rank for y, x, rank in cards if y >= 88 and x == left],
        )
        for seat, left in COLUMNS.items()
        if any(y == 88 and x == left for y, x, _ in cards)
    }


def test_every_round_seen_on_the_cartridge_reads_back_from_this_screen():
    lines = (ROOT / "tests/data/cartridge-rounds.jsonl").read_text().splitlines()
    for record in map(json.loads, lines):
        recorded, result = parse_round(record), record["result"]
        driver = seated_for(recorded)
        in_look(driver.machine, "cartridge")
        again = driver.play_round(Script(recorded))["result"]
        assert again == result | {"seats": sorted(result["seats"], key=lambda each: each["seat"])}
        hands = {each["seat"]: each["hands"][0] for each in result["seats"]}
        assert read_back(driver.machine) == (
            [parse_card(card).rank for card in result["dealer"]],
            {n: (h["outcome"], [parse_card(c).rank for c in h["cards"]]) for n, h in hands.items()},
        )
    assert len(lines) == 2541


def test_what_the_cartridge_never_showed_comes_only_when_it_is_needed():
    driver = at_table(1)
    in_look(driver.machine, "cartridge")
    plain = words(driver)
    assert sorted(plain) == ["0", "0", "01", "2", "?"]
    driver.tap(C.RESET)
    assert "CUT" in words(driver)
    driver.wait(1)
    driver.step(messages=[Notice("acceptor", "No answer")])
    assert set(words(driver)) - set(plain) == {"No answer"}
    driver = paid_table(1, 1, settings={"display.look": "cartridge"})
    assert set(words(driver)) - set(plain) == {"CREDIT 0", "10", "1/5"}


def test_it_has_a_letter_for_all_that_it_says():
    for name, shown in screens():
        scene = WatchedScene(0, 0, 288)
        if not shown.service:
            in_look(shown, "cartridge").draw(scene, True)
        assert glyphs.UNKNOWN not in map(glyphs.shape, "".join(scene.texts.values())), name


def test_one_row_of_the_menu_sets_the_look_and_the_pace():
    driver = machine()
    driver.tap(C.SERVICE)
    go_to_menu_item(driver, "LOOK AND PACE")
    for expected in (("cartridge", "cartridge"), ("modern", "quick")):
        driver.tap(C.P1_RIGHT)
        values = driver.machine.settings.values
        assert (values["display.look"], values["game.pace"]) == expected


def test_a_seat_that_is_asked_to_surrender_does_not_say_stay():
    driver = dealt("standard", "K 9 6 7", {1: (200, 10)}, surrender=True)
    until_asked(driver, 1)
    in_look(driver.machine, "cartridge")
    assert "STAY" in words(driver)
    hold(driver, C.P1_LEFT)
    assert "HALF?" in words(driver) and "STAY" not in words(driver)
