"""Keep the state on a partition of its own, which stays writable under a read-only root.

It is mounted by a unit, because overlayroot covers what /etc/fstab lists with an overlay too.
"""

from cabinet.errors import CabinetError
from installer.places import STATE, UNIT_NAME
from installer.system import System

_MOUNT_NAME = "var-lib-cabinet.mount"
_MOUNT = f"/etc/systemd/system/{_MOUNT_NAME}"
_STAGING = "/run/cabinet-state"


def mount_unit(uuid: str) -> str:
    device = f"dev/disk/by-uuid/{uuid}".replace("-", r"\x2d").replace("/", "-")
    fsck = f"systemd-fsck@{device}.service"
    return (
        f"[Unit]\nDescription=The cabinet's books\nWants={fsck}\nAfter={fsck}\n\n"
        f"[Mount]\nWhat=/dev/disk/by-uuid/{uuid}\nWhere={STATE}\nType=ext4\n"
        "Options=noatime,nodev,nosuid,noexec\n"
    )


def check(system: System, device: str) -> str:
    """Returns the unit that mounts `device`, or raises if that is unfit to hold the books."""
    kind, uuid = (system.ask("blkid", "-o", "value", "-s", tag, device) for tag in ("TYPE", "UUID"))
    if kind != "ext4" or not uuid:
        found = f"holds {kind}" if kind else "has no file system that can be read"
        raise CabinetError(f"{device} {found}. The books need ext4: see docs/install.md")
    unit, in_use = mount_unit(uuid), system.read(_MOUNT)
    if in_use not in (None, unit):
        raise CabinetError(
            f"the books are already on another partition (see {_MOUNT}). Uninstall first"
        )
    place = system.ask("findmnt", "--noheadings", "--first-only", "-o", "TARGET", "-S", device)
    if place and not in_use:
        raise CabinetError(f"{device} is mounted at {place}. The books need a spare partition")
    return unit


def install(system: System, device: str, unit: str) -> None:
    if system.read(_MOUNT) == unit:
        return
    # Not `is-active`, which says no while the game restarts or waits for a display.
    state = system.ask("systemctl", "show", "--value", "--property=ActiveState", UNIT_NAME)
    was_running = state not in (None, "inactive", "failed")
    system.run("systemctl", "stop", UNIT_NAME)
    try:
        moving = _entries(system, STATE)
        if moving:
            _copy_books(system, device)
        system.write(_MOUNT, unit)
        # Left behind, they would come back as stale books if the unit were ever removed.
        for name in moving:
            system.remove(f"{STATE}/{name}")
        system.run("systemctl", "daemon-reload")
        system.run("systemctl", "start", _MOUNT_NAME)
    finally:
        if was_running:
            system.run("systemctl", "start", "--no-block", UNIT_NAME)


def is_used(system: System) -> bool:
    return system.path(_MOUNT).exists()


def delete_books(system: System) -> None:
    if is_used(system):
        system.run("systemctl", "start", _MOUNT_NAME)
        for name in _entries(system, STATE):
            system.remove(f"{STATE}/{name}")
        uninstall(system)
    system.remove(STATE)


def uninstall(system: System) -> None:
    if is_used(system):
        system.run("systemctl", "stop", _MOUNT_NAME)
        system.remove(_MOUNT)


def _copy_books(system: System, device: str) -> None:
    staging = system.path(_STAGING)
    system.run("mount", "-o", "X-mount.mkdir", device, staging)
    try:
        if _entries(system, _STAGING):
            raise CabinetError(
                f"both {device} and {STATE} hold files, and neither was touched."
                " Empty the one that you do not want, and run this again"
            )
        system.run("cp", "--archive", f"{system.path(STATE)}/.", staging)
    finally:
        system.run("umount", staging)


def _entries(system: System, folder: str) -> list[str]:
    return sorted(path.name for path in system.path(folder).glob("*") if path.name != "lost+found")
