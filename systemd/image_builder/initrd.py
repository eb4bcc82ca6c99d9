"""The card's initrd: a shell, a short script, and the few drivers that reach the root."""

import gzip
import shutil
import tempfile
from pathlib import Path

from installer.program import listed_in

from image_builder import BUILD, RECIPE, cache, debian, host

_SOURCE = RECIPE / "initrd"
_LISTS = ("card-modules", "usb-modules")


def kernel_files() -> Path:
    """Returns a folder with the kernel's package and busybox unpacked, and the modules indexed."""
    debs = debian.step_runner().downloads / "debs"

    def make(folder: Path) -> None:
        for pattern in ("linux-image-[0-9]*.deb", "busybox-static_*.deb"):
            host.run("dpkg-deb", "--extract", *debs.glob(pattern), folder)
        (folder / "lib").symlink_to("usr/lib")
        host.run("depmod", "--basedir", folder, _release(folder))

    return cache.stage(BUILD / "kernel", [debs], make)


def write(initrd: Path, kernel: Path) -> None:
    """Makes the initrd from the folder that `kernel_files` returns."""
    with tempfile.TemporaryDirectory() as scratch:
        files = Path(scratch, "files")
        for name in ("bin", "dev", "proc", "root", "run", "sys"):
            (files / name).mkdir(parents=True)
        shutil.copy(kernel / "usr/bin/busybox", files / "bin")
        shutil.copy(_SOURCE / "splash", files)
        shutil.copy(_SOURCE / "init", files)
        (files / "init").chmod(0o755)
        for name in _LISTS:
            modules = listed_in(_SOURCE / name)
            (files / name).write_text("\n".join(modules) + "\n")
            _copy_modules(modules, kernel, files)
        host.run("depmod", "--basedir", files, _release(kernel))
        pack = "find . | sort | cpio --quiet --create --format=newc --owner=0:0 >../archive"
        host.run("sh", "-c", pack, cwd=files)
        initrd.write_bytes(gzip.compress(Path(scratch, "archive").read_bytes(), mtime=0))


def _copy_modules(modules: list[str], kernel: Path, files: Path) -> None:
    where = ("--config", "/dev/null", "--dirname", kernel, "--set-version", _release(kernel))
    for line in host.run("modprobe", *where, "--show-depends", "--all", *modules).splitlines():
        if line.startswith("insmod "):
            source = Path(line.removeprefix("insmod ").strip())
            copy = files / source.relative_to(kernel)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, copy)


def _release(kernel: Path) -> str:
    (modules,) = (kernel / "lib/modules").iterdir()
    return modules.name
