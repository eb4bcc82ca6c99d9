"""USB drives, on QEMU's USB mass storage and the guest's own FAT and exFAT drivers."""

import contextlib
import csv
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path

from cabinet.graphics.sprites import GOLD
from tests.tools.virtual import pages, player
from tests.tools.virtual.cabinet import Cabinet, eventually, expect, throughout

RESTORE = "RESTORE A BACKUP"
_DRIVES = "/run/cabinet-sticks"
_MEBIBYTE = 1024 * 1024
_NAME = "Café 東京"
_SETTINGS = f"""
[coins]
free_play = false
currency = "USD"
unit_value = 25
[operator]
name = "{_NAME}"
"""
_LAST_DRIVE_ENTRY = """
from pathlib import Path
from cabinet.log_wording import in_words
from cabinet.store import audit_log
from cabinet.store.salvage import reading
entries = audit_log.read(reading.read(Path("/var/lib/cabinet")).contents)
print([in_words(each.line) for each in entries if each.topic == "stick"][-1])
"""


def _run(*words: str | Path, given: str = "") -> None:
    subprocess.run(words, input=given, text=True, check=True, capture_output=True)


def blank(cabinet: Cabinet, name: str, *kinds: str) -> Path:
    """Makes a drive's image, with a partition of 16 MiB for each kind of file system."""
    image, volume = (cabinet.card.folder / f"{name}.{end}" for end in ("raw", "part"))
    image.write_bytes(bytes(_MEBIBYTE))
    for kind in kinds:
        volume.write_bytes(bytes(16 * _MEBIBYTE))
        _run(f"mkfs.{kind}", volume)
        with image.open("ab") as file:
            file.write(volume.read_bytes())
    types = {"vfat": "e", "exfat": "7", "ext4": "83"}
    _run("sfdisk", "-q", image, given="".join(f",16M,{types[kind]}\n" for kind in kinds))
    return image


@contextlib.contextmanager
def plugged_in(cabinet: Cabinet, image: Path, **more: object) -> Iterator[str]:
    """Plugs the drive in, and yields its first partition's name once systemd has dealt with it."""
    file = {"driver": "file", "filename": str(image)}
    cabinet.qemu.monitor("blockdev-add", driver="raw", file=file, **{"node-name": "stick"}, **more)
    cabinet.qemu.monitor("device_add", driver="usb-storage", id="stick", drive="stick")
    try:
        name = eventually(lambda: cabinet.shell("ls /dev | grep 'sd.1' || true"), "the drive", 90)
        cabinet.shell("udevadm settle")
        eventually(lambda: "stick@" not in cabinet.shell("systemctl list-jobs"), "its unit", 90)
        yield name
    finally:
        cabinet.qemu.monitor("device_del", id="stick")
        eventually(lambda: cabinet.try_shell("ls /dev/sd?")[0], "the drive to go", 60)
        cabinet.qemu.monitor("blockdev-del", **{"node-name": "stick"})
    eventually(lambda: not _on_offer(cabinet), "its folder to go", 60)


def _on_offer(cabinet: Cabinet) -> list[str]:
    return cabinet.shell(f"test ! -d {_DRIVES} || echo {_DRIVES}/* | grep -v '*' || true").split()


def _is_mounted(cabinet: Cabinet) -> bool:
    return cabinet.try_shell(f"grep -E ' {_DRIVES}/[^ ]* (vfat|exfat) ' /proc/mounts")[0] == 0


def go_to(cabinet: Cabinet, label: str) -> None:
    pages.go_to(cabinet, "USB DRIVE", label)


def _says_safe(cabinet: Cabinet) -> bool:
    """Returns whether the screen says that the drive is safe: nothing else has a gold frame."""
    return bytes(GOLD) * 380 in cabinet.picture()[1]


def outcome(cabinet: Cabinet, picture: str) -> str:
    """Waits for the page to call the drive safe, leaves it, and returns the audit log's entry."""
    eventually(lambda: _says_safe(cabinet), "the drive to be safe", 120, every=0.3)
    expect(not _is_mounted(cabinet), "it is said to be safe, but is still mounted")
    cabinet.screenshot(picture)
    player.press(cabinet, "p1.fire")
    return cabinet.shell(f"/opt/cabinet/venv/bin/python -c {shlex.quote(_LAST_DRIVE_ENTRY)}")


def export(cabinet: Cabinet, picture: str) -> str:
    player.press(cabinet, "p1.fire")
    return outcome(cabinet, picture)


def restore(cabinet: Cabinet) -> str:
    """Takes the drive's newest backup, from the lit row. Returns the audit log's entry."""
    pages.fire(cabinet, then=RESTORE)
    eventually(lambda: "NEWEST" in pages.in_sight(cabinet).row, "the list of backups", 120)
    cabinet.screenshot("backups")
    player.press(cabinet, "p1.fire")
    eventually(lambda: pages.in_sight(cabinet) == (RESTORE, ""), "it to ask", 60)
    cabinet.tap("p1.right")
    cabinet.wait_for("ready")
    return outcome(cabinet, "restored")


def _money(cabinet: Cabinet, name: str) -> list[tuple[str, str]]:
    rows = csv.DictReader(cabinet.shell(f"cabinet report --csv {_DRIVES}/{name}").splitlines())
    return [(row["cabinet"], row["money"]) for row in rows]


def stick_export(cabinet: Cabinet) -> str:
    player.start_afresh(cabinet, _SETTINGS)
    player.pay(cabinet)
    go_to(cabinet, "EXPORT THE BOOKS")
    for kind in ("vfat", "exfat"):
        image = blank(cabinet, kind, kind)
        untouched = image.read_bytes()
        with plugged_in(cabinet, image):
            throughout(3, lambda: not _is_mounted(cabinet), "it was mounted unasked")
        expect(image.read_bytes() == untouched, "it was written to unasked")
        player.press(cabinet, "p1.fire")  # and so the page waits for it
        with plugged_in(cabinet, image):
            said = outcome(cabinet, f"exported-to-{kind}")
        expect("covers 1 cabinet" in said, f"the cabinet said: {said}")
        volume = image.with_suffix(".part")
        volume.write_bytes(image.read_bytes()[_MEBIBYTE:])
        _run(f"fsck.{kind}", "-n", volume)
        with plugged_in(cabinet, image) as name:
            expect(_money(cabinet, name) == [(_NAME, "0.25")], "the report is wrong")
            page = f"grep -c '0.25 USD' {_DRIVES}/{name}/cabinet-report.html"
            mount = cabinet.shell(f"{page} && grep ' {kind} ' /proc/mounts | grep {_DRIVES}")
            expect("nosuid,nodev,noexec" in mount, f"it is mounted as {mount}")
    expect(cabinet.unit("NRestarts") == "0", "the game needed a restart")
    score = cabinet.expect_sandbox()
    return f"FAT and exFAT each took an export, and were clean when pulled. {score}"


def bad_sticks(cabinet: Cabinet) -> str:
    player.start_afresh(cabinet, _SETTINGS)
    player.pay(cabinet)
    go_to(cabinet, "EXPORT THE BOOKS")
    image = blank(cabinet, "bad", "vfat")
    with plugged_in(cabinet, image):
        export(cabinet, "drive-intact")
    with plugged_in(cabinet, image, **{"read-only": True}):
        said = export(cabinet, "drive-read-only")
        expect("read-only" in said, f"of a read-only drive it said: {said}")
    with plugged_in(cabinet, image) as name:
        cabinet.try_shell(f"dd if=/dev/zero of={_DRIVES}/{name}/film bs=2k")
        said = export(cabinet, "drive-full")
        expect("is full" in said, f"of a full drive it said: {said}")
        cabinet.shell(f"rm {_DRIVES}/{name}/film")
        eventually(lambda: not _is_mounted(cabinet), "it to be let go", 60)
    with plugged_in(cabinet, image) as name:
        limits = dict.fromkeys(("bps", "bps_rd", "bps_wr", "iops", "iops_rd"), 0)
        cabinet.qemu.monitor(
            "block_set_io_throttle", id="stick/stick.0/legacy[0]", iops_wr=1, **limits
        )
        player.press(cabinet, "p1.fire")
        draft = f"find {_DRIVES}/{name} -name '*.export.part'"
        eventually(lambda: cabinet.shell(draft), "the write to begin", 60)
        cabinet.screenshot("drive-working")
    said = outcome(cabinet, "drive-pulled")
    expect("pulled out" in said, f"of a pulled drive it said: {said}")
    with plugged_in(cabinet, image) as name:
        expect(_money(cabinet, name) == [(_NAME, "0.25")], "the first export was damaged")
        said = export(cabinet, "drive-again")
        expect("covers 1 cabinet" in said, f"after the pull it said: {said}")
    expect(cabinet.unit("NRestarts") == "0", "the game needed a restart")
    return "read-only, full and pulled in a write are each named, and the first export stays"


def stick_restore(cabinet: Cabinet) -> str:
    player.start_afresh(cabinet, _SETTINGS)
    player.pay(cabinet)
    go_to(cabinet, "BACK UP")
    with plugged_in(cabinet, blank(cabinet, "backup", "exfat")) as name:
        export(cabinet, "backed-up")
        # The new card starts with the drive already in, and mounted.
        player.clear(cabinet, "")
        cabinet.shell(f"systemd-run --unit=holder --working-directory={_DRIVES}/{name} sleep 900")
        player.start(cabinet)
        cabinet.shell("systemctl stop holder")
        process = cabinet.unit("MainPID")
        go_to(cabinet, RESTORE)
        said = restore(cabinet)
        expect("Restored" in said, f"the audit log says: {said}")
        expect(player.pay(cabinet)["credits"] == 2, "the credit did not come back")
        go_to(cabinet, "EXPORT THE BOOKS")
        export(cabinet, "exported-after-restore")
        expect(_money(cabinet, name) == [(_NAME, "0.50")], "the report is wrong")
    throughout(20, lambda: cabinet.unit("MainPID") == process, "systemd restarted the game")
    expect(cabinet.unit("WatchdogUSec") == "15s", "the watchdog was left slack")
    return "a new card took the backup's credit, price and name, and the game ran on"


def never_the_books_disk(cabinet: Cabinet) -> str:
    player.start_afresh(cabinet)
    image = blank(cabinet, "books", "vfat", "ext4")
    unit = "/run/systemd/system/var-lib-cabinet.mount"
    with plugged_in(cabinet, image) as name:
        expect(_on_offer(cabinet), "a drive that nothing uses was not offered")
        second, again = f"/dev/{name[:-1]}2", f"systemctl restart cabinet-stick@{name}"
        uuid = cabinet.shell(f"blkid -o value -s UUID {second}")
        cabinet.shell(f"mount {second} /mnt && {again}; umount /mnt")
        expect(not _on_offer(cabinet), "a disk with a mounted partition was offered")
    text = f"[Mount]\\nWhat=/dev/disk/by-uuid/{uuid}\\nWhere=/var/lib/cabinet\\n"
    for undo, name_it in (
        ("sed -i '$d' /etc/fstab", f"echo UUID={uuid} /mnt ext4 noauto >>/etc/fstab"),
        (f"rm {unit}", f"printf '{text}' >{unit}"),
    ):
        cabinet.shell(f"systemctl stop cabinet && {name_it} && systemctl daemon-reload")
        try:
            with plugged_in(cabinet, image):
                expect(not _on_offer(cabinet), f"the disk was offered after: {name_it}")
        finally:
            cabinet.shell(f"{undo} && systemctl daemon-reload")
    return "a FAT partition is left alone beside one that is mounted, in fstab, or the books'"
