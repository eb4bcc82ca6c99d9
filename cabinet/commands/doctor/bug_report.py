"""The bug report that DOCTOR writes: the computer's facts, and those of the running game."""

from collections import Counter
from pathlib import Path

from cabinet.coins.wording import plural
from cabinet.commands.diagnosis import facts
from cabinet.commands.diagnosis.facts import Fact
from cabinet.commands.doctor.checks import examine_from_within
from cabinet.commands.doctor.finding import Level
from cabinet.frame.inputs import FrameTiming

_WORST_FIRST = (Level.FAULT, Level.NOTE)


def for_the_drive(
    config: Path | None, state_dir: Path, timing: FrameTiming, sound: str, root: Path = Path("/")
) -> str:
    vsync = "with vsync" if timing.has_vsync else "with no vsync"
    own = {
        "Screens": [("In use", ", ".join(timing.setup))],
        "Sound cards": [("In use", sound)],
        "Timing": [
            ("Refresh", f"{1 / timing.period:.2f} Hz, {vsync}"),
            ("Missed frames", f"{timing.missed} since the game started"),
            ("Step and draw", f"{timing.cost * 1000:.1f} ms in the last frame"),
            ("Reserve", f"{timing.reserve * 1000:.1f} ms"),
        ],
        "Doctor": _verdicts(config, state_dir, root),
    }
    return facts.report("Written from DOCTOR in the service menu.", root, state_dir, own)


def _verdicts(config: Path | None, state_dir: Path, root: Path) -> list[Fact]:
    """Counts each topic's findings. Their words stay behind: they quote settings and books."""
    by_topic: dict[str, Counter[Level]] = {}
    try:
        for level, topic, *_ in examine_from_within(config, state_dir, root):
            by_topic.setdefault(topic, Counter())[level] += 1
    except Exception as error:  # the rest of the report is still wanted
        return [("Could not finish", type(error).__name__)]
    return [(topic, _verdict(levels)) for topic, levels in by_topic.items()]


def _verdict(levels: Counter[Level]) -> str:
    counts = (plural(levels[each], each.name.lower()) for each in _WORST_FIRST if levels[each])
    return ", ".join(counts) or "ok"
