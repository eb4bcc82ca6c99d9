"""Brings each catalogue up to date with the phrases in the source, and compiles it.

`python -m cabinet.language.maker` does both. It needs Babel, and the game itself does not.
"""

import sys
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

SOURCE = Path(__file__).parents[1]
CATALOGUES = Path(__file__).with_name("catalogues")
TEMPLATE = CATALOGUES / "template.pot"
_MARKERS = {"tr": None, "Phrase": None, "term": ((1, "c"), 2), "counted": (1, 2)}
_WIDTH = 100


def read(path: Path) -> Catalog:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return read_po(lines, abort_invalid=True)


def template() -> Catalog:
    """Returns every phrase in the source, under the header that the template has."""
    catalogue = read(TEMPLATE)
    for message in list(catalogue)[1:]:
        catalogue.delete(message.id, message.context)
    found = extract_from_dir(SOURCE, keywords=_MARKERS, comment_tags=["Translators:"])
    for file, _, text, comments, context in found:
        catalogue.add(text, None, [(file, 0)], auto_comments=comments, context=context)
    return catalogue


def as_po(catalogue: Catalog) -> bytes:
    written = BytesIO()
    write_po(written, catalogue, _WIDTH, ignore_obsolete=True, include_lineno=False)
    return written.getvalue().rstrip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    written = BytesIO()
    write_mo(written, catalogue)
    return written.getvalue()


def mistakes(catalogue: Catalog) -> list[str]:
    """Returns a line for each translation whose fields are not its phrase's."""
    return [
        f"{_forms(message.string)} must have the fields of {message.id!r}"
        for message in list(catalogue)[1:]
        if not _has_its_fields(message)
    ]


def _has_its_fields(message: Message) -> bool:
    wanted = _fields(_forms(message.id)[-1])
    return all(_fields(form) == wanted for form in _forms(message.string) if form)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())


def _fields(text: str) -> set[tuple[str | None, ...]] | None:
    try:
        return {tuple(field) for _, *field in Formatter().parse(text) if field[0] is not None}
    except ValueError:
        return None


def make(path: Path, phrases: Catalog) -> list[str]:
    """Updates and compiles one catalogue, unless it has mistakes. Returns those."""
    try:
        catalogue = read(path)
    except (PoFileError, UnicodeDecodeError) as error:
        return [f"it is not a .po file in UTF-8: {error}"]
    catalogue.update(phrases, no_fuzzy_matching=True)
    if found := mistakes(catalogue):
        return found
    path.write_bytes(as_po(catalogue))
    path.with_suffix(".mo").write_bytes(as_mo(catalogue))
    return []


if __name__ == "__main__":
    TEMPLATE.write_bytes(as_po(phrases := template()))
    files = sorted(CATALOGUES.glob("*.po"))
    sys.exit("\n".join(f"{f.name}: {line}" for f in files for line in make(f, phrases)) or 0)
