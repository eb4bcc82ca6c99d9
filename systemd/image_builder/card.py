"""The quick stages: install the game, lay out the card, and compress it."""

import hashlib
import shutil
import tempfile
from pathlib import Path

from installer import CHECKOUT
from installer.program import listed_in

from image_builder import BUILD, RECIPE, cache, debian, device_trees, host, initrd
from image_builder.step_runner import ROOT

NAME = "blackjack-cabinet.img.xz"
_BOOKS_SIZE = "384M"
_HERE = Path(__file__).parent


def image() -> Path:
    """Builds the compressed image and returns its path. Its checksum is beside it."""
    installed, kernel = _installed(), initrd.kernel_files()
    ingredients = [installed, kernel, RECIPE, _HERE]
    return cache.stage(BUILD / "card", ingredients, lambda to: _make(to, installed, kernel)) / NAME


def _installed() -> Path:
    names = ["cabinet", "pyproject.toml", "README.md", "systemd/installer"]
    names += sorted(f"systemd/{path.name}" for path in RECIPE.parent.iterdir() if path.is_file())
    given: dict[str, cache.Ingredient] = {f"checkout/{name}": CHECKOUT / name for name in names}
    given |= {"etc": RECIPE / "etc", "wheels": debian.wheels()}
    given["not-started"] = "\n".join(listed_in(RECIPE / "not-started"))
    script = RECIPE / "steps/cabinet.sh"
    return debian.step_runner().stage(BUILD / "cabinet", script, debian.libraries(), given)


def _make(folder: Path, installed: Path, kernel: Path) -> None:
    disk, owner = ((installed / "out" / name).read_text().strip() for name in ("disk", "owner"))
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        parts = Path(scratch)
        _boot_files(installed / "out/boot", parts / "root/boot", kernel)
        _root(installed / ROOT, parts / ROOT)
        _books(parts / "books.ext4", owner)
        layout = (RECIPE / "genimage.cfg").read_text(encoding="utf-8")
        (parts / "genimage.cfg").write_text(layout.replace("@DISK@", disk), encoding="utf-8")
        host.run("genimage", "--inputpath", ".", "--outputpath", ".", cwd=parts)
        host.run("xz", "-1", "--threads=0", "card.img", cwd=parts)
        (parts / "card.img.xz").rename(folder / NAME)
    with (folder / NAME).open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    (folder / f"{NAME}.sha256").write_text(f"{checksum}  {NAME}\n")


def _boot_files(installed: Path, boot: Path, kernel_files: Path) -> None:
    shutil.copytree(installed, boot)
    (kernel,), (debians_initrd,) = boot.glob("vmlinuz-*"), boot.glob("initrd.img-*")
    initrd.write(debians_initrd, kernel_files)
    words = [*(boot / "cmdline.txt").read_text().split(), *listed_in(RECIPE / "cmdline")]
    (boot / "cmdline.txt").write_text(" ".join(words) + "\n")
    # Ours replaces the installer's config.txt, whose lines mean nothing to Debian's kernel.
    for source in (RECIPE / "boot").iterdir():
        text = source.read_text(encoding="utf-8")
        text = text.replace("@KERNEL@", kernel.name).replace("@INITRD@", debians_initrd.name)
        (boot / source.name).write_text(text, encoding="utf-8")
    device_trees.set_up(boot)


def _root(installed: Path, root: Path) -> None:
    # Only the blocks in use are copied, so deleted files take no room in the download.
    host.run("e2image", "-ra", installed, root)
    host.run("e2fsck", "-fn", root)
    # The kernel then refuses to mount it for writing, whoever asks.
    host.run("tune2fs", "-O", "read-only", root)


def _books(books: Path, owner: str) -> None:
    whole = f"root_owner={owner},lazy_itable_init=0,lazy_journal_init=0"
    host.run(
        *("mke2fs", "-q", "-t", "ext4", "-b", "4096", "-m", "0", "-L", "books", "-E", whole),
        *(books, _BOOKS_SIZE),
    )
    # Checked in full at every boot, and not only when it is marked as faulty.
    host.run("tune2fs", "-c", "1", "-C", "1", books)
