"""`cabinet doctor`: say what is wrong with this cabinet, and how to mend it."""

from argparse import Namespace
from pathlib import Path

from cabinet.coins.wording import plural
from cabinet.commands.doctor.checks import examine, examine_from_within
from cabinet.commands.doctor.finding import Level


def run(args: Namespace) -> int:
    faults = 0
    for finding in examine(args.config, args.state_dir):
        print(f"{finding.level.value:6}{finding.topic + ':':10}{finding.text}", flush=True)
        if finding.remedy:
            print(f"{'':16}To mend it: {finding.remedy}")
        faults += finding.level is Level.FAULT
    print(f"\n{plural(faults, 'fault') if faults else 'No faults'}.")
    return 1 if faults else 0


def for_the_menu(config: Path | None, state_dir: Path, root: Path = Path("/")) -> tuple[str, ...]:
    try:
        found = list(examine_from_within(config, state_dir, root))
    except Exception as error:  # a thread that died would stop the game
        return (f"The doctor could not finish ({error})",)
    found.sort(key=lambda finding: list(Level).index(finding.level), reverse=True)
    return tuple(
        f"{level.value} {topic}: {text}" + (f". To mend it: {remedy}" if remedy else "")
        for level, topic, text, remedy in found
    )
