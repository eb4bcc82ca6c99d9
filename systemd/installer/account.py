"""The game's user and groups."""

import re

from cabinet.errors import CabinetError
from installer import CHECKOUT
from installer.places import HOME, STATE, UNIT_NAME
from installer.system import System

_USER = "cabinet"
_MARK = "Black Jack cabinet"  # tells our user from a person's login of the same name
_MADE_GROUPS = f"{HOME}/groups-made"


def install(system: System) -> None:
    unit = (CHECKOUT / "systemd" / UNIT_NAME).read_text(encoding="utf-8")
    wanted = re.findall(r"(?m)^SupplementaryGroups=(.*)", unit)[0].split()
    groups = _table(system, "/etc/group")
    if absent := [name for name in wanted if name not in groups]:
        made = (system.read(_MADE_GROUPS) or "").split()
        system.write(_MADE_GROUPS, "\n".join(sorted({*made, *absent})) + "\n")
        for name in absent:
            system.run("groupadd", "--system", name)
    if _USER not in _table(system, "/etc/passwd"):
        own_group = ("--gid", _USER) if _USER in groups else ("--user-group",)
        system.run(
            *("useradd", "--system", *own_group, "--comment", _MARK, "--no-create-home"),
            *("--home-dir", STATE, "--shell", "/usr/sbin/nologin", _USER),
        )
    # The unit names these too. Membership lets `sudo -u cabinet` see what the game sees.
    members = {name: row[3].split(",") for name, row in groups.items()}
    if outside := [name for name in wanted if _USER not in members.get(name, ())]:
        system.run("usermod", "--append", "--groups", ",".join(outside), _USER)


def uninstall(system: System) -> None:
    user = _table(system, "/etc/passwd").get(_USER)
    if user and user[4] == _MARK:
        if system.path(STATE).is_dir():
            # The next system user would get the same number, and the books with it.
            system.run("chown", "--recursive", "root:root", system.path(STATE))
        system.run("userdel", _USER)
    groups = _table(system, "/etc/group")
    for name in (system.read(_MADE_GROUPS) or "").split():
        if name in groups and groups[name][3] in ("", _USER):
            system.run("groupdel", name)


def _table(system: System, name: str) -> dict[str, list[str]]:
    text = system.read(name)
    if text is None:
        raise CabinetError(f"{name} is missing")
    rows = [line.split(":") for line in text.splitlines()]
    return {row[0]: row for row in rows if len(row) >= 4}
