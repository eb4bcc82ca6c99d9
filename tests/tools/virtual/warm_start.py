"""Switch the card image on again without waiting for its kernel and systemd.

The machine is saved once, at the moment before it first looks at the books' partition. The rest
of the card is read-only, so every boot is the same up to there. Each start goes on from that
moment with the card as the last cut left it: fsck, the mount and the game all run afresh.
The game then draws to SDL's dummy driver, since the emulated renderer takes most of a start.
"""

import os
import shlex

from tests.tools.virtual.cabinet import Cabinet, eventually

_HOLD = "virtual.hold"
_GO = "/run/rig/go"


class WarmStart:
    def __init__(self, cabinet: Cabinet) -> None:
        self._cabinet = cabinet
        self._state = cabinet.card.folder / "saved-state"
        self._state.unlink(missing_ok=True)

    def __call__(self) -> None:
        if not self._state.exists():
            self._save()
        cabinet = self._cabinet
        cabinet.power_on(_HOLD, options=["-incoming", f"exec:cat {shlex.quote(str(self._state))}"])
        eventually(lambda: cabinet.qemu.monitor("query-status")["running"], "the saved state")
        cabinet.qemu.agent("reseed", os.urandom(32).hex())
        # udev has read the partition's first blocks, as they were when the state was saved.
        cabinet.shell(f"blockdev --flushbufs /dev/vda /dev/vda3 && echo >{_GO}")

    def _save(self) -> None:
        cabinet = self._cabinet
        cabinet.power_on(_HOLD)
        cabinet.shell(f"udevadm settle && until test -p {_GO}; do sleep 1; done")
        cabinet.shell("! mountpoint /var/lib/cabinet")
        cabinet.shell("systemctl set-environment SDL_VIDEODRIVER=dummy")
        monitor = cabinet.qemu.monitor
        monitor("migrate-set-parameters", **{"max-bandwidth": 2**33})
        monitor("migrate", uri=f"exec:cat >{shlex.quote(str(self._state))}")
        eventually(lambda: monitor("query-migrate")["status"] == "completed", "the state to save")
        cabinet.cut_power()
