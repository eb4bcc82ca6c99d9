"""The logic of systemd/install and systemd/uninstall. It needs only the standard library."""

import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]

if sys.version_info < (3, 11):  # noqa: UP036 (an old system's Python must get this far)
    sys.exit("This system is too old. Use Raspberry Pi OS Lite based on Debian 13 (trixie).")

# The settings are read with the checkout's own code, before any of it is installed.
sys.path.insert(0, str(CHECKOUT))
