"""Where the installer puts things."""

BOOT = "/boot/firmware"
SETTINGS = f"{BOOT}/cabinet.toml"
STATE = "/var/lib/cabinet"
HOME = "/opt/cabinet"
VENV = f"{HOME}/venv"

UNIT_NAME = "cabinet.service"
UNIT = f"/etc/systemd/system/{UNIT_NAME}"
BUS_SOCKET = "cabinet-bus.socket"

# Installed path -> the file in systemd/ that it is a copy of.
COPIES = {
    UNIT: UNIT_NAME,
    "/etc/systemd/system.conf.d/90-cabinet.conf": "watchdog.conf",
    "/etc/systemd/journald.conf.d/90-cabinet.conf": "journal.conf",
    "/etc/udev/rules.d/90-cabinet.rules": "gpio.rules",
    "/etc/udev/rules.d/90-cabinet-stick.rules": "stick.rules",
    "/etc/systemd/system/cabinet-stick@.service": "cabinet-stick@.service",
    f"{HOME}/mount-stick": "mount-stick",
    f"/etc/systemd/system/{BUS_SOCKET}": BUS_SOCKET,
    "/etc/systemd/system/cabinet-bus@.service": "cabinet-bus@.service",
    f"{HOME}/bus_binder.py": "bus_binder.py",
}
LINKS = {
    "/usr/local/bin/cabinet": f"{VENV}/bin/cabinet",
    f"/etc/systemd/system/multi-user.target.wants/{UNIT_NAME}": UNIT,
}
