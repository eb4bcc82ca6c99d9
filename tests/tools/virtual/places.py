"""Where the rig keeps things, and how it fails."""

from pathlib import Path

from cabinet.errors import CabinetError

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[2]
BUILD = CHECKOUT / "build/virtual"


class VirtualError(CabinetError):
    """The virtual cabinet did not do what was expected."""
