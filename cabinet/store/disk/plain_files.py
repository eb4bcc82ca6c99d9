"""Small text files in the state folder. The store holds the true text of each, under a checksum."""

from collections.abc import Iterable
from pathlib import Path

from cabinet.store.disk.contents import Contents
from cabinet.store.disk.layout import FILE

_MOST_BYTES = 256 * 1024


def on_disk(path: Path) -> str | None:
    """None if it is not there. Whatever cannot be read comes out as rubbish."""
    try:
        with path.open("rb") as file:
            return file.read(_MOST_BYTES).decode("utf-8-sig", errors="replace")
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        return "\N{REPLACEMENT CHARACTER}"


def true_texts(state_dir: Path, contents: Contents | None, names: Iterable[str]) -> dict[str, str]:
    """A file that the store does not know, as an older version wrote it, is taken as it is."""
    known = {name: contents.get(FILE + name) if contents else None for name in names}
    texts = {n: on_disk(state_dir / n) if text is None else text for n, text in known.items()}
    return {name: text for name, text in texts.items() if text is not None}


def damaged(state_dir: Path, contents: Contents) -> list[str]:
    names = contents.names(FILE)
    return [name for name in names if on_disk(state_dir / name) != contents.get(FILE + name)]
