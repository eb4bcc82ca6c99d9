"""Where the installer puts things."""

from installer import CHECKOUT

BOOT = "/boot/firmware"
SETTINGS = f"{BOOT}/cabinet.toml"
STATE = "/var/lib/cabinet"
HOME = "/opt/cabinet"
VENV = f"{HOME}/venv"

UNIT_NAME = "cabinet.service"
UNIT = f"/etc/systemd/system/{UNIT_NAME}"
BUS_SOCKET = "cabinet-bus.socket"
DIAGNOSIS_UNITS = ("cabinet-watch.path", "cabinet-failed.service", "cabinet-watch.service")

# What tells why the game did not start is copied out of the environment, which may be the cause.
_DIAGNOSIS_MODULES = (
    "errors.py",
    "files.py",
    "route/usb_drive/bug_report.py",
    "route/usb_drive/mount.py",
    *sorted(
        f"commands/diagnosis/{each.name}"
        for each in (CHECKOUT / "cabinet/commands/diagnosis").glob("*.py")
    ),
)

# Installed path -> the file in systemd/ that it is a copy of.
COPIES = {
    UNIT: UNIT_NAME,
    "/etc/systemd/system.conf.d/90-cabinet.conf": "watchdog.conf",
    "/etc/systemd/journald.conf.d/90-cabinet.conf": "journal.conf",
    "/etc/udev/rules.d/90-cabinet.rules": "gpio.rules",
    "/etc/udev/rules.d/90-cabinet-stick.rules": "stick.rules",
    "/etc/systemd/system/cabinet-stick@.service": "cabinet-stick@.service",
    f"{HOME}/mount-stick": "mount-stick",
    f"{HOME}/note-failure": "note-failure",
    f"/etc/systemd/system/{BUS_SOCKET}": BUS_SOCKET,
    "/etc/systemd/system/cabinet-bus@.service": "cabinet-bus@.service",
    f"{HOME}/bus_binder.py": "bus_binder.py",
    **{f"/etc/systemd/system/{name}": name for name in DIAGNOSIS_UNITS},
    **{f"{HOME}/diagnosis/cabinet/{name}": f"../cabinet/{name}" for name in _DIAGNOSIS_MODULES},
}
LINKS = {
    "/usr/local/bin/cabinet": f"{VENV}/bin/cabinet",
    f"/etc/systemd/system/multi-user.target.wants/{UNIT_NAME}": UNIT,
}
