"""A Pi's files in a temporary folder, with stand-ins for the commands that the installer runs."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from subprocess import CompletedProcess

from installer import install, uninstall
from installer.system import System

from tests.appliance import BOOT_SAMPLES

SPARE = "/dev/sda1"
SPARE_UUID = "0b5c7a52-9d1e-4f7b-8a30-6c2f1e9d4b77"


class FakePi:
    def __init__(self, folder: Path) -> None:
        self.root = folder / "root"
        self.boot = self.root / "boot/firmware"
        self.state = self.root / "var/lib/cabinet"
        self.spare = folder / "spare"  # what is on the spare partition while it is unmounted
        self.spare_kind = "ext4"
        self.spare_mounted_at = ""
        self.offered = {"python3-pygame": "2.6.1-1+b2", "python3-lgpio": "0.2.2-1~rpt1+trixie"}
        self.packages: set[str] = set()
        self.python = "(3, 13)"
        self.game = "active"
        self.failing = ""
        self.ran: list[str] = []
        shutil.copytree(BOOT_SAMPLES, self.boot)
        (self.spare / "lost+found").mkdir(parents=True)
        self.put(
            "etc/passwd", "root:x:0:0:root:/root:/bin/bash\npi:x:1000:1000::/home/pi:/bin/sh\n"
        )
        groups = ("video", "render", "input", "audio", "dialout", "gpio")
        self.put("etc/group", "".join(f"{name}:x:99:pi\n" for name in groups))
        self.put("proc/mounts", "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n")

    def put(self, name: str, text: str) -> None:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(text.encode())

    def text(self, name: str) -> str:
        return (self.root / name).read_bytes().decode()

    def files(self) -> dict[str, bytes | Path]:
        return {
            str(path.relative_to(self.root)): (
                path.readlink() if path.is_symlink() else path.read_bytes()
            )
            for path in self.root.rglob("*")
            if path.is_symlink() or path.is_file()
        }

    def install(self, *flags: str) -> int:
        self.ran = []
        return install.main(flags, System(self.root, self._run))

    def uninstall(self, *flags: str) -> int:
        self.ran = []
        return uninstall.main(flags, System(self.root, self._run))

    def _run(self, words: Sequence[str], is_question: bool) -> CompletedProcess[str]:
        if is_question:
            answer = self._answer(words)
            return CompletedProcess(words, 0 if answer else 1, answer)
        self.ran.append(" ".join(words))
        if self.failing and self.failing in self.ran[-1]:
            return CompletedProcess(words, 1)
        self._act(words)
        return CompletedProcess(words, 0)

    def _answer(self, words: Sequence[str]) -> str:
        match words:
            case ["dpkg-query", *_, package]:
                return "installed" if package in self.packages else ""
            case ["apt-cache", "policy", package]:
                return f"{package}:\n  Candidate: {self.offered.get(package, '(none)')}\n"
            case ["/usr/bin/python3", "-c", _]:
                return self.python
            case ["blkid", *_, tag, device]:
                return {"TYPE": self.spare_kind, "UUID": SPARE_UUID}[tag] if device == SPARE else ""
            case ["findmnt", *_]:
                return self.spare_mounted_at
            case ["systemctl", "show", "--value", "--property=ActiveState", _]:
                return self.game
        raise AssertionError(f"{words} is not known to be harmless in a dry run")

    def _act(self, words: Sequence[str]) -> None:
        passwd, group = self.text("etc/passwd"), self.text("etc/group")
        match words:
            case ["apt-get", "install", *names]:
                self.packages.update(names)
            case ["groupadd", *_, name]:
                self.put("etc/group", f"{group}{name}:x:98:\n")
            case ["groupdel", name]:
                self.put("etc/group", _without(group, name))
            case ["useradd", *flags, name]:
                comment = flags[flags.index("--comment") + 1]
                self.put("etc/passwd", f"{passwd}{name}:x:990:990:{comment}:/:/bin/false\n")
            case ["usermod", *_, names, user]:
                rows = [
                    f"{row},{user}".replace(":,", ":")
                    if row.split(":")[0] in names.split(",")
                    else row
                    for row in group.splitlines()
                ]
                self.put("etc/group", "\n".join(rows) + "\n")
            case ["userdel", name]:
                self.put("etc/passwd", _without(passwd, name))
                self.put("etc/group", group.replace(f",{name}", "").replace(f":{name}", ":"))
            case ["mount", *_, place]:
                shutil.move(self.spare, _with_parent(place))
            case ["umount", place]:
                shutil.move(place, self.spare)
            case ["cp", _, source, target]:
                shutil.copytree(source, target, dirs_exist_ok=True)


def _without(table: str, name: str) -> str:
    return "".join(row for row in table.splitlines(True) if not row.startswith(f"{name}:"))


def _with_parent(place: str) -> str:
    Path(place).parent.mkdir(parents=True, exist_ok=True)
    return place
