"""Keep each stage of a build until something that went into it changes."""

import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

_STAMP = "made-from"

Ingredient = str | Path


def stage(folder: Path, ingredients: Iterable[Ingredient], make: Callable[[Path], None]) -> Path:
    """Returns `folder`, which `make` fills unless it last did so from the same ingredients.

    An ingredient is a text, a file, a folder, or another stage or anything in one.
    """
    digest = hashlib.sha256(repr([list(_facts(each)) for each in ingredients]).encode()).hexdigest()
    stamp = folder / _STAMP
    if not (stamp.exists() and stamp.read_text().startswith(digest)):
        print(f"Making {folder.name}.", end="", flush=True)
        began = time.monotonic()
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        try:
            make(folder)
        finally:
            print(f" {time.monotonic() - began:.0f} s", flush=True)
        # The same ingredients can give newer packages, so later stages must see each making.
        stamp.write_text(f"{digest} {os.urandom(8).hex()}\n")
    return folder


def _facts(ingredient: Ingredient) -> Iterator[str | bytes]:
    if isinstance(ingredient, str):
        yield ingredient
        return
    for folder in (ingredient, *ingredient.parents):
        if (folder / _STAMP).is_file():
            yield (folder / _STAMP).read_text()
            return
    if ingredient.is_dir():
        for path in sorted(ingredient.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield from (path.relative_to(ingredient).as_posix(), path.read_bytes())
    else:
        yield ingredient.read_bytes()
