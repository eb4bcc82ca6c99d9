"""Kill QEMU during coins and play, boot from what reached the disk, and compare with the log."""

import json
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.tools.virtual import player
from tests.tools.virtual.cabinet import Cabinet, Event, expect

_CUTS_WHEN_INSTALLED = 4  # one of each kind. The card image takes many more


@dataclass
class _Witness:
    """What the host knows, whatever the guest forgets."""

    spent: int
    inserted: int = 0
    certain: int = 0  # units that the game has logged or its books have shown
    logged: int = 0
    rounds: int = 0
    hands: list[tuple[int, Event]] = field(default_factory=list)  # each prompt, by round

    def read(self, events: list[Event]) -> None:
        for event in events:
            if event["event"] == "coin":
                self.certain += event["units"]
                self.logged += 1
            elif event["event"] == "round":
                self.rounds = int(event["id"])
            elif event.get("ask") == "action":
                self.hands.append((self.rounds + 1, event))

    def check_books(self, books: Event) -> None:
        units = books["coin_units"]
        expect(self.certain <= units <= self.inserted, f"{self} but the books say {books}")
        expect(books["credits"] == units - self.spent, f"the books say {books}")
        expect(books["balanced"], f"the books had to be put right: {books}")
        expect(books["rounds"] >= self.rounds, f"round {self.rounds} was lost")
        self.certain = self.inserted = units

    def check_history(self, history: list[Event]) -> None:
        rounds = {int(each["id"]): each["result"] for each in history}
        for number, prompt in self.hands:
            expect(number in rounds, f"round {number} was never finished")
            result = rounds[number]
            cards = result["seats"][0]["hands"][0]["cards"][: len(prompt["cards"])]
            same = cards == prompt["cards"] and result["dealer"][:1] == prompt["dealer"]
            expect(same, f"round {number} showed {prompt} and ended as {result}")


def power_cuts(cabinet: Cabinet) -> str:
    player.clear(cabinet)
    cabinet.reboot()
    cabinet.wait_for("ready")
    player.sit_down(cabinet)
    return cut_again_and_again(cabinet, _CUTS_WHEN_INSTALLED, lambda _: cabinet.power_on())


def cut_again_and_again(cabinet: Cabinet, cuts: int, power_on: Callable[[int], None]) -> str:
    """Cuts the power repeatedly, from a prompt. `power_on` is told the count so far."""
    prompt = [event for event in cabinet.events() if event["event"] == "prompt"][-1]
    books = cabinet.audit()
    units, earlier = books["coin_units"], len(cabinet.events())
    witness = _Witness(books["credits_spent"], units, units, rounds=books["rounds"])
    cabinet.new_events()
    for cut in range(cuts):
        if prompt["ask"] == "bet":
            prompt = player.deal(cabinet)
        answered = _interrupt(cabinet, witness, cut)
        witness.read(cabinet.events()[0 if cut else earlier :])
        power_on(cut + 1)
        cabinet.wait_for("ready")
        resumed = cabinet.wait_for("prompt")
        books = cabinet.audit()
        witness.check_books(books)
        if not any(event["event"] == "round" for event in cabinet.events()):
            witness.rounds = books["rounds"]  # it may have settled one, and not yet said so
        if answered is not None:
            moved_on = not player.same_prompt(prompt, resumed)
            expect(moved_on == answered, f"cut {cut + 1}: {prompt} came back as {resumed}")
        prompt = resumed
        print(f"  cut {cut + 1}: {books['coin_units']} units, {books['rounds']} rounds", flush=True)
    player.see_game(cabinet, "after-power-cuts")
    if prompt["ask"] == "action":
        player.press(cabinet, "p1.fire")
        cabinet.wait_for("round")
    witness.read(cabinet.events())
    witness.check_history(list(map(json.loads, cabinet.shell("cabinet history").splitlines())))
    return (
        f"{cuts} cuts, each in mid-round, lost none of {witness.logged} logged coins;"
        f" all {witness.rounds} rounds ended with the cards that they had shown"
    )


def _interrupt(cabinet: Cabinet, witness: _Witness, cut: int) -> bool | None:
    """Cuts the power at a turn. Returns whether a choice was made, or None if that is a race."""
    choice = (None, "p1.up", "p1.down", "p1.up")[cut % 4]
    if choice:
        player.press(cabinet, choice)
        player.press(cabinet, "p1.fire")
    racing = cut % 4 == 3
    coins = random.randint(1, 3)
    witness.inserted += coins
    for _ in range(coins):
        cabinet.tap("coin")
    if racing:
        time.sleep(random.uniform(0, 0.3))
    else:
        # A logged coin is on disk, and so is any choice made before it.
        cabinet.wait_for("coin")
    cabinet.cut_power()
    return None if racing else choice is not None
