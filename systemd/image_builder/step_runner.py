"""Run a script inside an arm64 root: in a chroot on an arm64 host, and in QEMU on any other.

Either way the packages' own scripts run unchanged, and the host needs no binfmt_misc.
"""

import os
import platform
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from cabinet.errors import CabinetError
from image_builder import RECIPE, cache, host

ROOT = "root.ext4"

_IN_A_CHROOT = """
mkdir root work && mount -o loop "$1" root && mount -o loop "$2" work && sh work/enter.sh root work
"""


def is_native() -> bool:
    return platform.machine() == "aarch64"


@dataclass(frozen=True)
class StepRunner:
    downloads: Path  # the stage that fetch.sh fills

    def stage(
        self, folder: Path, script: Path, base: Path, given: Mapping[str, cache.Ingredient]
    ) -> Path:
        """Runs `script` in a copy of the root of `base`. What it leaves in /mnt/out becomes `out`.

        The script finds each thing that it is given, a text or a copy, under that name in /mnt.
        """
        given = {"step.sh": script, "enter.sh": RECIPE / "enter.sh", **given}
        ingredients = [base, *given, *given.values()]
        return cache.stage(folder, ingredients, lambda _: self._run(folder, base, given))

    def _run(self, folder: Path, base: Path, given: Mapping[str, cache.Ingredient]) -> None:
        root, log = folder / ROOT, folder / "log"
        host.run("cp", "--sparse=always", base / ROOT, root)
        with tempfile.TemporaryDirectory(dir=folder) as scratch, log.open("w") as output:
            work = _work_disk(Path(scratch), given)
            command = _chroot(root, work) if is_native() else self._guest(root, work)
            subprocess.run(
                command, cwd=scratch, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
            host.run("debugfs", "-R", "rdump out .", work, cwd=folder)
        if not (folder / "out/done").exists():
            ending = "\n".join(log.read_text(errors="replace").splitlines()[-20:])
            raise CabinetError(f"the step {folder.name} failed. {log} ends:\n{ending}")

    def _guest(self, root: Path, work: Path) -> list[str | Path]:
        command: list[str | Path] = [
            *("qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a53", "-m", "1536"),
            *("-smp", str(min(os.cpu_count() or 1, 4)), "-nographic", "-nic", "none", "-no-reboot"),
            *("-kernel", self.downloads / "kernel", "-initrd", self.downloads / "initrd"),
            *("-append", "console=ttyAMA0 quiet panic=-1 mitigations=off kpti=0 init_on_alloc=0"),
        ]
        for disk in (root, work):
            name = str(disk).replace(",", ",,")
            command += ["-drive", f"file={name},format=raw,if=virtio,cache=unsafe"]
        return command


def _chroot(root: Path, work: Path) -> list[str | Path]:
    # The mounts, and any process that a package leaves, end with the namespaces.
    apart = ("unshare", "--mount", "--pid", "--net", "--uts", "--fork", "--kill-child")
    return [*host.as_root(), *apart, "sh", "-c", _IN_A_CHROOT, "sh", root, work]


def _work_disk(scratch: Path, given: Mapping[str, cache.Ingredient]) -> Path:
    files, disk = scratch / "files", scratch / "work.ext4"
    for name, thing in given.items():
        target = files / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(thing, str):
            target.write_text(thing, encoding="utf-8")
        elif thing.is_dir():
            shutil.copytree(thing, target, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(thing, target)
    host.run("mke2fs", "-q", "-t", "ext4", "-O", "^has_journal", "-d", files, disk, "2G")
    return disk
