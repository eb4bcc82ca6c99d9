"""A cabinet in QEMU, with simulated pins: see docs/virtual-cabinet.md."""

import sys
from pathlib import Path

# As when systemd/build-image is run. Importing it as `systemd.` could find python3-systemd instead.
sys.path.append(str(Path(__file__).resolve().parents[3] / "systemd"))
