"""What the tests bring to the card image: an agent, and drivers that Debian's kernel lacks.

It travels behind the initrd and lives in /run, so none of it is ever on the card.
"""

import shutil
import tempfile
from pathlib import Path

from image_builder import cache, debian
from image_builder.host import run

from tests.tools.virtual.places import BUILD, HERE

_GUEST = HERE / "guest"


def drivers() -> Path:
    """Builds the drivers for the image's kernel, with the compiler that built its lgpio."""
    runner, fetch = debian.step_runner(), HERE / "fetch-kernel-source.sh"
    (kernel,) = runner.downloads.glob("debs/linux-image-[0-9]*.deb")
    release = kernel.name.partition("_")[0].removeprefix("linux-image-")

    def make(folder: Path) -> None:
        run("fakeroot", "sh", fetch, release, cwd=folder)

    source = cache.stage(BUILD / "kernel-source", [fetch, release], make)
    script = _GUEST / "build-drivers.sh"
    return runner.stage(BUILD / "drivers", script, debian.compiler(), {"source": source}) / "out"


def append_to(initrd: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        files = Path(scratch)
        shutil.copytree(_GUEST / "kit", files, dirs_exist_ok=True)
        rig = files / "kit/rig"
        shutil.copytree(drivers(), rig)
        for name in ("agent.py", "probe.py", "pi-face.sh"):
            shutil.copy(_GUEST / name, rig)
        drop_in = (_GUEST / "virtual.conf").read_text().replace("/dev/ttyS1", "/dev/ttyAMA0")
        (files / "kit/systemd/system/cabinet.service.d/virtual.conf").write_text(drop_in)
        with initrd.open("ab") as file:
            # The kernel looks for a further archive only at a multiple of four bytes.
            file.write(bytes(-file.tell() % 4))
        archive = 'find . -mindepth 1 | cpio --quiet --create --format=newc --owner=0:0 >>"$1"'
        run("sh", "-c", archive, "sh", initrd, cwd=files)
