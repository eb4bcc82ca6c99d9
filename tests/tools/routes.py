"""Takes a route of cabinets through all that can befall its books, and checks them after each step.

`python -m tests.tools.routes N` runs N operations, in seeded routes of a hundred. Whole cabinets
are worked by their controls. The ledger here knows only money: which cabinet took or refunded each
quarter's worth, how it was paid, and which cards, backups and drives have heard of it.
"""

import csv
import io
import itertools
import json
import os
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from cabinet.coins.books import by_card, refunds
from cabinet.coins.collection import expected, settlements
from cabinet.frame.controls import Control as C
from cabinet.route import restoring
from cabinet.route.formats import backups, exports
from cabinet.route.formats.catalogue import Catalogue
from cabinet.route.report import gathering
from cabinet.store.books import accounts
from cabinet.store.books.shifts import BookSet, added
from cabinet.store.clock.system_clock import BATTERY
from tests import coin_door, visits
from tests.rig import DOLLARS, Computer, Rig, credits, pulses
from tests.tools.harms import run

OPERATIONS = {
    "take_coins": 24,
    "take_a_mixture": 8,
    "refund": 3,
    "play": 4,
    "switch_off": 8,
    "collect": 8,
    "export": 16,
    "back_up": 8,
    "restore_own": 4,
    "replace_card": 4,
    "restore_foreign": 1,
    "fail_to_restore": 2,
    "restore_slowly": 1,
    "copy_card": 1,
    "image_card": 3,
    "write_image_back": 2,
    "set_clock": 3,
    "delete_old_exports": 4,
}
_MOST_BOXES = 5
_PINS = {"coin": 16, "note": 14, "card": 15}
_UNITS = {"coin": 1, "note": 4, "card": 2}  # for a pulse
_SETTINGS = DOLLARS + "units_per_note_pulse = 4\nunits_per_card_pulse = 2\n"
_SETTINGS += "[pins]\nnote = 14\ncard = 15\n"


@dataclass(frozen=True)
class Event:
    """A quarter's worth of money, or anything else that makes a card later than its backup."""

    number: int
    cabinet: str
    box: int
    kind: str
    detail: object = None  # what money was paid with, or a collection's percent for the venue


@dataclass
class Card:
    cabinet: str
    knows: frozenset = frozenset()
    credits: int = 0


@dataclass
class Saved:
    """A backup or an image."""

    path: Path
    card: Card
    number: int
    paid_games: int = 0


@dataclass
class Box:
    number: int
    computer: Computer
    card: Card
    image: Saved | None = None
    is_plain: bool = True  # nothing has happened that leaves the order of its cards unknown
    collections: list = field(default_factory=list)


class Route:
    def __init__(self, folder, monkeypatch, seed):
        self.folder, self.monkeypatch, self.random = folder, monkeypatch, Random(seed)
        monkeypatch.setattr("cabinet.devices.audio.speaker.Speaker.open", lambda *_: None)
        self.drive = folder / "sticks/sda1"
        self.drive.mkdir(parents=True)
        self.count = itertools.count(1)
        self.boxes, self.backups, self.game, self.lit = [], [], None, None
        self.on_drive = frozenset()
        self.exports = {}  # by cabinet: when each was made, and its file
        self.families = {}  # by cabinet, the first of those that it shares a past with
        self.forks = {}  # by cabinet, the events that it began with
        self.last_changed_card = Counter()
        self.checked, self.steps = Counter(), []
        for _ in range(3):
            self.new_box(self.new_card())

    def wander(self, operations):
        for _ in range(operations):
            (name,) = self.random.choices(list(OPERATIONS), OPERATIONS.values())
            box = self.lit if self.lit and self.random.random() < 0.5 else None
            box = box or self.random.choice(self.boxes)
            self.steps.append(f"{name} {box.number} {box.card.cabinet}")
            getattr(self, name)(box)
            self.checked[name] += 1
            if self.game:
                assert credits(self.game) == self.lit.card.credits, name
        # Three more weeks, by when any two cabinets can be told apart.
        for box in self.boxes * 3:
            self.take_coins(box)
            self.export(box)
        self.delete_old_exports(None)
        self.switch_off(None)
        return self.checked

    # The equipment.

    def new_card(self, like=None):
        cabinet = f"C{next(self.count)}"
        self.families[cabinet] = self.families[like.cabinet] if like else cabinet
        self.forks[cabinet] = like.knows if like else frozenset()
        return replace(like, cabinet=cabinet) if like else Card(cabinet)

    def new_box(self, card):
        kept_by = self.random.choice((None, None, BATTERY))
        number = len(self.boxes)
        self.boxes.append(Box(number, Computer(kept_by=kept_by, serial=f"{number:08}"), card))
        (self.folder / str(number)).mkdir()
        return self.boxes[-1]

    def state(self, box):
        return self.folder / str(box.number) / "state"

    def on(self, box):
        if self.lit is not box:
            self.switch_off(None)
            box.computer.skip(12 * 3600)
            if not box.computer.kept_by:
                box.computer.set("2026-01-01T00:00")
            name = f'[operator]\nname = "{box.card.cabinet}"\n'
            options = {"computer": box.computer, "drives": self.drive.parent, "hertz": 30}
            self.game = Rig(self.state(box).parent, self.monkeypatch, _SETTINGS + name, **options)
            self.lit = box
        if self.game.machine.service:
            self.game.tap(C.SERVICE)
        if self.game.machine.settings.operator.name != box.card.cabinet:
            self.game.machine._settings.change({"operator.name": box.card.cabinet})
            self.game.wait(0.1)
        return self.game

    def happen(self, box, kind, detail=None):
        event = Event(next(self.count), box.card.cabinet, box.number, kind, detail)
        box.card.knows |= {event}
        return event

    def has_twins(self, cabinet):
        return list(self.families.values()).count(self.families[cabinet]) > 1

    # The operations.

    def switch_off(self, _):
        if self.game:
            self.game.cut_power()
        self.game = self.lit = None

    def take_coins(self, box):
        game, count = self.on(box), self.random.randint(1, 3)
        game.clock.advance(self.random.randrange(3600))
        pulses(game, count)
        self.count_coins(box, count)

    def take_a_mixture(self, box):
        """Pulses on two or three lines overlap, and the power may go as soon as they are shown."""
        game = self.on(box)
        for _ in range(self.random.randint(1, 2)):
            tenders = self.random.sample(list(_PINS), self.random.randint(2, 3))
            for drive, seconds in (("drive_low", 0.02), ("drive_high", 0.04)):
                for tender in tenders:
                    getattr(game.factory.pin(_PINS[tender]), drive)()
                    game.clock.advance(seconds)
            for tender in tenders:
                self.count_coins(box, _UNITS[tender], tender)
        game.wait(0.1)
        if self.random.random() < 0.3:
            self.switch_off(None)

    def count_coins(self, box, count, tender="coin"):
        for _ in range(count):
            self.happen(box, "coin", tender)
        box.card.credits += count

    def refund(self, box):
        coin_door.visit(game := self.on(box), "CASH REFUND")
        if wheels := getattr(coin_door.page(game), "wheels", None):
            coin_door.dial(game, "25".zfill(len(wheels)))
            self.happen(box, "refund")

    def play(self, box):
        game = self.on(box)
        if box.card.credits and not game.machine.game.paid_games:
            game.wait(2)
            game.sit()
            if game.machine.game.paid_games:
                self.happen(box, "game")
                box.card.credits -= 1

    def collect(self, box):
        game, percent = self.on(box), self.random.choice((0, 33, 40, 50))
        game.machine._settings.change({"operator.venue_share": percent})
        visits.collect(game)
        box.collections.append(self.happen(box, "collection", percent))

    def set_clock(self, box):
        year, month = self.random.choice((2026, 2031, 2031, 2032)), self.random.randint(1, 12)
        coin_door.set_clock(self.on(box), f"{year} {month:02} 01")

    def export(self, box):
        game, before = self.on(box), set(self.drive.rglob("*.export"))
        if self.random.random() < 0.5:
            assert "ARE EXPORTED" in coin_door.use_drive(game, "EXPORT THE BOOKS")
        else:
            assert run("export", self.drive, "--state-dir", game.state)[::2] == (0, "")
        (path,) = set(self.drive.rglob("*.export")) - before
        self.exports.setdefault(box.card.cabinet, []).append((next(self.count), path))
        self.on_drive |= box.card.knows
        self.check_report()

    def delete_old_exports(self, _):
        for made in self.exports.values():
            for _, path in made[:-1]:
                path.unlink(missing_ok=True)
        if self.exports:
            self.check_report()

    def back_up(self, box):
        game, before = self.on(box), set(self.drive.rglob("*.backup"))
        assert "IS MADE" in coin_door.use_drive(game, "BACK UP")
        (path,) = set(self.drive.rglob("*.backup")) - before
        paid_games = game.machine.game.paid_games
        self.backups.append(Saved(path, replace(box.card), next(self.count), paid_games))

    def backups_of(self, cabinet):
        return [each for each in self.backups if each.card.cabinet == cabinet]

    def restore_own(self, box):
        if own := self.backups_of(box.card.cabinet):
            saved = self.random.choice(own)
            box.is_plain &= saved.card.knows <= box.card.knows
            self.restore(box, saved)

    def replace_card(self, box):
        """The card dies. Its replacement may first be a cabinet of its own for some days."""
        if not (own := self.backups_of(box.card.cabinet)):
            return
        saved = self.random.choice((own[-1], own[-1], *own))
        box.is_plain &= saved.number > self.last_changed_card[box.card.cabinet]
        self.switch_off(None)
        shutil.rmtree(self.state(box))
        box.card, box.image = self.new_card(), None
        for operation in self.random.choices(("take_coins", "collect", "export"), k=3):
            if self.random.random() < 0.3:
                getattr(self, operation)(box)
        self.restore(box, saved)
        box.card.cabinet = saved.card.cabinet
        self.last_changed_card[box.card.cabinet] = self.happen(box, "restore").number

    def restore_foreign(self, box):
        """The box becomes a second cabinet with another's past."""
        family = self.families[box.card.cabinet]
        if others := [s for s in self.backups if self.families[s.card.cabinet] != family]:
            saved = self.random.choice(others)
            self.restore(box, saved)
            box.card = replace(box.card, cabinet=self.new_card(saved.card).cabinet)
            box.image, box.is_plain = None, False
            self.last_changed_card[box.card.cabinet] = self.happen(box, "restore").number

    def restore(self, box, saved):
        game, by_menu = self.on(box), self.random.random() < 0.6
        held = box.card.credits + game.machine.game.paid_games
        if by_menu:
            assert "RESTORED" in coin_door.restore(game, saved.path.relative_to(self.drive))
        else:
            self.switch_off(None)
            assert run("restore", saved.path, "--replace", "--state-dir", game.state)[0] == 0
            game = self.on(box)
        added = credits(game) + game.machine.game.paid_games - held
        assert credits(game) >= box.card.credits, "a credit was lost"
        self.check_credits(box, saved, added, self.on_drive if by_menu else frozenset())
        box.card.credits, box.card.knows = credits(game), box.card.knows | saved.card.knows
        books = json.loads(run("audit", "--json", "--state-dir", game.state)[1])
        assert (books["credits"], books["balanced"]) == (credits(game), True)

    def fail_to_restore(self, box):
        def full(*args):
            raise OSError(28, "No space left on device")

        if self.backups:
            game, saved = self.on(box), self.random.choice(self.backups)
            where = self.random.choice(((backups, "read"), (restoring, "_write")))
            with self.monkeypatch.context() as patched:
                patched.setattr(*where, full)
                assert "NOTHING" in coin_door.restore(game, saved.path.relative_to(self.drive))

    def restore_slowly(self, box):
        """The operator gives up, and customers pay while the drive is still being read."""
        if self.backups:
            game, saved = self.on(box), self.random.choice(self.backups)
            path = saved.path.relative_to(self.drive)
            with coin_door.stalled_restore(game, self.monkeypatch, path):
                pulses(game, 2)
                self.count_coins(box, 2)

    def copy_card(self, box):
        if len(self.boxes) < _MOST_BOXES:
            self.on(box)
            copy = self.new_box(self.new_card(box.card))
            shutil.copytree(self.state(box), self.state(copy))
            if self.random.random() < 0.5:
                copy.computer.serial = box.computer.serial

    def image_card(self, box):
        self.on(box)
        self.switch_off(None)
        path = shutil.copytree(self.state(box), self.folder / f"image-{next(self.count)}")
        box.image = Saved(path, replace(box.card), next(self.count))

    def write_image_back(self, box):
        if box.image:
            self.switch_off(None)
            shutil.rmtree(self.state(box))
            shutil.copytree(box.image.path, self.state(box))
            box.card = replace(box.image.card)
            self.last_changed_card[box.card.cabinet] = next(self.count)

    # The checks.

    def check_credits(self, box, saved, added, on_drive):
        in_backup, cabinet = saved.card.credits + saved.paid_games, saved.card.cabinet
        assert 0 <= added <= in_backup, "credits were lost or minted"
        if self.has_twins(cabinet) or self.has_twins(box.card.cabinet):
            return
        messages = {
            e for e in (on_drive | box.card.knows) - saved.card.knows if e.cabinet == cabinet
        }
        messages = {each for each in messages if each.kind != "collection"}
        is_all_on_card = saved.card.knows <= box.card.knows and box.card.cabinet == cabinet
        if is_all_on_card or any(each.number > saved.number for each in messages):
            assert added == 0, "credits were minted"
            self.checked["credits left out"] += 1
        elif not messages and box.card.cabinet != cabinet:
            assert added == in_backup, "a backup's credits were lost"
            self.checked["credits added"] += 1

    def check_report(self):
        status, out, errors = run("report", "--csv", self.drive)
        assert (status, errors) == (0, "")
        reported = Counter()
        for row in csv.DictReader(io.StringIO(out)):
            reported[row["cabinet"], row["identity"]] += int(Decimal(row["money"]) * 4)
        coins = [each for each in self.on_drive if each.kind == "coin"]
        assert reported.total() == len(coins), "the route's total is wrong"
        for family in set(self.families.values()):
            cabinets = [name for name, first in self.families.items() if first == family]
            rows = {key: n for key, n in reported.items() if key[0] in cabinets}
            own = [each for each in coins if each.cabinet in cabinets]
            assert sum(rows.values()) == len(own), f"{family} is wrong"
            if len(cabinets) == 1:
                assert len(rows) <= 1, f"{family} has been taken for two"
                self.checked["cabinets"] += 1
            elif all(self.have_parted(*pair) for pair in itertools.combinations(cabinets, 2)):
                self.check_twins(cabinets, rows, own)
        self.check_kinds()
        self.check_collections()

    def have_parted(self, *pair):
        """Each took a coin after its export had followed the other's, and then exported it."""
        since = max(self.last_changed_card[each] for each in pair)
        for one, other in (pair, pair[::-1]):
            theirs = min((n for n, _ in self.exports.get(other, ()) if n > since), default=None)
            mine = [n for n, _ in self.exports.get(one, ()) if theirs and n > theirs]
            coins = [e.number for e in self.on_drive if e.kind == "coin" and e.cabinet == one]
            if not (mine and any(mine[0] < number for number in coins)):
                return False
            if not any(since < n < theirs for n in self.coins_of(other)):
                return False  # its export might have been no further on than the fork
        return True

    def coins_of(self, cabinet):
        return [e.number for e in self.on_drive if e.kind == "coin" and e.cabinet == cabinet]

    def check_twins(self, cabinets, rows, coins):
        assert sorted(name for name, _ in rows) == sorted(cabinets), "twins are not told apart"
        shared = {each for name in cabinets for each in self.forks[name] if each in coins}
        # What a card took after an image or a backup that both went on from is anybody's guess.
        if any(self.last_changed_card[name] and not self.forks[name] for name in cabinets):
            shared |= {e for e in coins if e.number < self.last_changed_card[e.cabinet]}
        extras = [
            total - sum(each.cabinet == name and each not in shared for each in coins)
            for (name, _), total in rows.items()
        ]
        assert min(extras) >= 0 and sum(extras) == len(shared), (rows, extras)
        self.checked["twins"] += 1

    def check_collections(self):
        """Each is due all that went into its box since the last one that the drive knows of."""
        reports = gathering.gather(Catalogue(self.drive)).cabinets
        for box in self.boxes:
            names = {e.cabinet for e in self.on_drive if e.box == box.number} | {box.card.cabinet}
            has_all = box.card.knows <= self.on_drive and box.card.cabinet in self.exports
            is_one = all(
                r.is_retired or r.name == box.card.cabinet for r in reports if r.name in names
            )
            if not (box.is_plain and has_all and is_one) or any(map(self.has_twins, names)):
                continue
            made = [each for each in box.collections if each in self.on_drive]
            if any(each.cabinet != box.card.cabinet for each in made):
                continue  # the spare card that collected did not know what the dead one had left
            ends = [0, *(each.number for each in made)]
            due = [
                self.receipt(box, start, end, each.detail)
                for each, (start, end) in zip(made, itertools.pairwise(ends), strict=True)
            ]
            (report,) = (each for each in reports if each.name == box.card.cabinet)
            found = [(*settlements(each)["USD"], expected(each)) for each in report.collections]
            assert found == due, (report.name, found, due)
            self.checked["collections"] += len(due)

    def receipt(self, box, start, end, percent):
        """Returns the takings, the refunds, the two shares and the cash that is due."""
        since = [e for e in self.on_drive if e.box == box.number and start < e.number < end]
        taken, refunded = (25 * sum(e.kind == kind for e in since) for kind in ("coin", "refund"))
        venue = max(taken - refunded, 0) * percent // 100
        cash = taken - refunded - 25 * sum(e.detail == "card" for e in since)
        return taken, refunded, venue, taken - refunded - venue, max(cash, 0)

    def check_kinds(self):
        files = itertools.chain(*Catalogue(self.drive).exports.by_identity.values())
        books = exports.gather(files, BookSet({}), [])
        total = added(each.total() for each in accounts.of_every_cabinet(books))
        paid = Counter(each.detail for each in self.on_drive if each.kind == "coin")
        refunded = 25 * sum(each.kind == "refund" for each in self.on_drive)
        assert [total.get(f"{each}_units", 0) for each in ("note", "card")] == [
            paid["note"],
            paid["card"],
        ]
        assert by_card(total).get("USD", 0) == 25 * paid["card"]
        assert refunds(total).get("USD", 0) == refunded


def wander(seed, operations=100):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        route = Route(Path(folder), monkeypatch, seed)
        try:
            return route.wander(operations)
        except BaseException as error:
            error.add_note(f"on the route with seed {seed}, after {', '.join(route.steps)}")
            raise
        finally:
            route.switch_off(None)


if __name__ == "__main__":
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with ProcessPoolExecutor() as pool:
        print(json.dumps(sum(pool.map(wander, range(int(sys.argv[1]) // 100)), Counter())))
