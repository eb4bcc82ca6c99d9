"""Small text files in the state folder. The store holds the true text of each, under a checksum."""

from collections.abc import Iterable
from pathlib import Path

from cabinet.store.disk.contents import Contents
from cabinet.store.disk.layout import FILE

_MOST_BYTES = 256 * 1024


def on_disk(path: Path) -> str | None:
    """Returns a file's text, or None if it is not there, or rubbish if it cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(_MOST_BYTES).decode("utf-8-sig", errors="replace")
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        return "\N{REPLACEMENT CHARACTER}"


def true_texts(state_dir: Path, contents: Contents | None, names: Iterable[str]) -> dict[str, str]:
    """Returns each file's text from the store, or from the file if the store lacks it."""
    known = {name: contents.get(FILE + name) if contents else None for name in names}
    texts = {n: on_disk(state_dir / n) if text is None else text for n, text in known.items()}
    return {name: text for name, text in texts.items() if text is not None}


def damaged(state_dir: Path, contents: Contents) -> list[str]:
    names = contents.names(FILE)
    return [name for name in names if on_disk(state_dir / name) != contents.get(FILE + name)]
