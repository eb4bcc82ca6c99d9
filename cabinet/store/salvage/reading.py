"""The store as the commands see it. A game that is running on it is not disturbed."""

from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.store.disk.copies import MAIN
from cabinet.store.salvage.recovery import UNREADABLE, Recovered, recover


def examine(state_dir: Path) -> Recovered:
    if not state_dir.is_dir():
        raise CabinetError(f"{state_dir}: no such folder; --state-dir names the game's own")
    try:
        return recover(state_dir)
    except UNREADABLE as error:
        cause = getattr(error, "strerror", None) or error
        advice = "; try sudo" if isinstance(error, PermissionError) else ""
        raise CabinetError(f"{state_dir / MAIN}: cannot be read: {cause}{advice}") from None


def read(state_dir: Path) -> Recovered:
    """Refuses a store whose figures would mislead."""
    found = examine(state_dir)
    if found.is_incomplete:
        raise CabinetError(
            f"{state_dir / MAIN}: its latest entries are in files that are missing or damaged;"
            " to copy the books, copy the whole folder"
        )
    return found


def damage_in(found: Recovered) -> str:
    """Returns a sentence or two on the damage, or nothing."""
    said = [f"{' and '.join(found.damaged)} had been lost or damaged"] if found.damaged else []
    if found.lost:
        said = (said or ["The books were damaged"]) + [f"Not recovered: {', '.join(found.lost)}"]
    return ". ".join(said)
