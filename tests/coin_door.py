"""An operator at the coin door, with the joystick and the service button and nothing else."""

import calendar
import contextlib
import threading

from cabinet.frame.controls import Control as C
from cabinet.route.formats import backups
from cabinet.service.usb_drive.backup_pages import AskAboutFreePlay, BackupList
from cabinet.service.usb_drive.job_page import OutcomePage
from tests.games import WatchedScene, open_menu_item


def page(game):
    return getattr(game.machine.service, "opened", None) or game.machine.service


def on_screen(game):
    scene = WatchedScene(0, 0, 320)
    game.machine.draw(scene)
    return " ".join(text.strip() for text in scene.texts.values()).upper()


def visit(game, label):
    """From wherever the cabinet is."""
    if game.machine.service:
        game.tap(C.SERVICE)
    game.tap(C.SERVICE)
    open_menu_item(game, label)
    game.wait(0.1)


def dial(game, faces):
    """Turns the wheels from the first, the shorter way round, and presses fire. A name is spelt."""
    wheels = page(game)
    if wheels.wants_typing:
        spell(game, faces)
        return
    while wheels.place:
        game.tap(C.P1_RIGHT)
    for wheel, face in zip(wheels.wheels, faces, strict=False):
        ahead = (wheel.faces.index(face) - wheel.faces.index(wheel.face)) % len(wheel.faces)
        while wheel.face != face:
            game.tap(C.P1_UP if 2 * ahead < len(wheel.faces) else C.P1_DOWN)
        game.tap(C.P1_RIGHT)
    game.tap(C.P1_LEFT, C.P1_FIRE)


def choose(game, choice):
    chooser = page(game)
    while chooser.choices[chooser.cursor] != choice:
        is_far = chooser.choices.index(choice) - chooser.cursor > 15
        game.tap(C.P1_RIGHT if is_far else C.P1_DOWN)
    game.tap(C.P1_FIRE)


def pick(game, cell):
    """Goes to a cell of a grid, the shorter way round, and presses fire."""
    grid = page(game).grid
    row, column = divmod(grid.cells.index(cell), grid.columns)
    rows = -(-len(grid.cells) // grid.columns)
    while ahead := (row - grid.cursor // grid.columns) % rows:
        game.tap(C.P1_DOWN if 2 * ahead <= rows else C.P1_UP)
    across = min(grid.columns, len(grid.cells) - row * grid.columns)
    while ahead := (column - grid.cursor % grid.columns) % across:
        game.tap(C.P1_RIGHT if 2 * ahead <= across else C.P1_LEFT)
    game.tap(C.P1_FIRE)


def spell(game, name, pick=pick):
    """Puts a name in the place of the one that is there."""
    for cell in ["CLEAR"] * bool(page(game).text) + [*name, "DONE"]:
        pick(game, "SPACE" if cell == " " else cell)


def pick_zone(game, zone, pick=pick):
    """From the page of regions."""
    region, *_, city = zone.replace("_", " ").split("/")
    pick(game, region)
    if city not in page(game).grid.cells:
        pick(game, city[0])
    pick(game, city)


def pick_time(game, time, pick=pick):
    """From the page of months. What the text leaves out at its end stays as it is."""
    year, month, *rest = map(int, time.split())
    cell = f"{calendar.month_abbr[month].upper()} {year}"
    while cell not in (cells := page(game).grid.cells):
        pick(game, "EARLIER" if year < int(cells[0][-4:]) else "LATER")
    pick(game, cell)
    for number in rest:
        pick(game, f"{number:02}")
    for _ in range(3 - len(rest)):
        game.tap(C.P1_FIRE)


def set_clock(game, time):
    """Such as 2031 05 01 12 00."""
    visit(game, "CLOCK")
    game.tap(C.P1_DOWN, C.P1_FIRE)
    pick_time(game, time)
    game.wait(0.6)


def outcome(game):
    """Waits for a job on the stick to end, and gives what the screen then says."""
    game.until(lambda: isinstance(page(game), OutcomePage | BackupList | AskAboutFreePlay))
    return on_screen(game)


def use_drive(game, label):
    visit(game, label)
    return outcome(game)


def ask_to_restore(game, file=None):
    """Picks that file on the drive, or else the first in the list, and agrees."""
    use_drive(game, "RESTORE A BACKUP")
    files = [each.file for each in page(game).backups]
    game.tap(*[C.P1_DOWN] * (files.index(str(file)) if file else 0), C.P1_FIRE, C.P1_RIGHT)


def restore(game, file=None):
    ask_to_restore(game, file)
    return outcome(game)


@contextlib.contextmanager
def stalled_restore(game, monkeypatch, file=None):
    """The drive hangs for a minute, the operator leaves, and it answers only at the end."""
    answers, read = threading.Event(), backups.read
    with monkeypatch.context() as patched:
        patched.setattr(backups, "read", lambda *args: answers.wait(60) and read(*args))
        ask_to_restore(game, file)
        game.until(lambda: page(game).verdict)
        while "NOTHING IS RESTORED" not in on_screen(game):
            game.wait(1)
        leave(game)
        yield
        answers.set()
        game.until(lambda: not any(each.name == "usb" for each in threading.enumerate()))
    game.wait(0.2)


def leave(game):
    game.tap(C.SERVICE)
    assert game.machine.service is None
