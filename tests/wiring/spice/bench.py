"""Runs a rig in ngspice, at the corners of its tolerances."""

import re
import subprocess
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from tests.processes import need

LOW, HIGH = 0.8, 2.0  # volts that every Pi reads as low, and as high
CLAMP = "vecmax(abs(i(v.xpin.vclamp)))"
_MODELS = Path(__file__).with_name("models.lib").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Corner:
    parts: int  # every resistor and capacitor at its least (-1) or its most (1)
    strong: bool  # the rails at their highest and the semiconductors at their keenest, or neither


CORNERS = [Corner(*each) for each in product((-1, 1), (False, True))]


def spark(volts):
    """Returns a contact discharge into the line at 1 µs, from IEC 61000-4-2's 150 pF and 330 Ω."""
    return f"""Cgun gun 0 150p
        .ic v(gun)={volts}
        Vgun gun tip 0
        Bgun tip line I=v(tip, line) / 330 * v(trigger)
        Vtrigger trigger 0 PWL(0 0 1u 0 1.001u 1)"""


def switch(ohms, start, length):
    """Returns a contact that closes the line to ground for a while. Times are in seconds."""
    return f"""Bcontact line 0 I=v(line) * v(closed) / {ohms}
        Vclosed closed 0 PULSE(0 1 {start} 1u 1u {length} 100)"""


def last(vector):
    return f"{vector}[length(time) - 1]"


def time_that(condition):
    return last(f"integ({condition})")


def measure(rig, fixture, what, analysis="op", rail=None, supply=None):
    """Returns the value of an expression at each corner."""
    need("ngspice")
    return [_run(_deck(rig, each, fixture, rail, supply), analysis, what) for each in CORNERS]


def _deck(rig, corner, fixture, rail, supply):
    rail = (3.465 if corner.strong else 3.135) if rail is None else rail
    supply = (13.2 if corner.strong else 10.8) if supply is None else supply
    lines = [
        "rig",
        f".param strong={int(corner.strong)}",
        ".options rshunt=1e11 method=gear",
        _MODELS,
        f"Vrail rail 0 {rail}",
        # Only its wires limit the supply's current, which is the worst case.
        f"Vsupply source 0 {supply}",
        "Rsupply source supply 0.3",
        "Xpin pin rail chip_pin",
        *(line.strip() for line in fixture.splitlines()),
    ]
    for index, element in enumerate(rig.elements):
        nodes = " ".join(element.nodes)
        if element.ohms:
            lines.append(f"R{index} {nodes} {element.ohms * (1 + corner.parts * rig.tolerance)}")
        elif element.farads:
            lines.append(f"C{index} {nodes} {element.farads * (1 + corner.parts * 0.2)}")
        else:
            model = re.sub(r"\W", "_", element.label)
            lines.append(f"X{index} {nodes} {model}")
    return "\n".join(lines)


def _run(deck, analysis, what):
    control = f".control\nset num_threads=1\n{analysis}\nlet answer = {what}\nprint answer\n.endc"
    done = subprocess.run(
        ["ngspice", "-b", "-n"],
        input=f"{deck}\n{control}\n.end\n",
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    found = re.search(r"(?m)^answer = (\S+)$", done.stdout)
    assert found and "aborted" not in done.stderr, done.stdout + done.stderr
    return float(found[1])
