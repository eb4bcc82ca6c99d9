"""A backup: every row of the store, and every setting in force."""

from pathlib import Path
from typing import Any, NamedTuple

from cabinet.errors import brief
from cabinet.frame.events import MACHINE
from cabinet.route import checked_file, folders, stints
from cabinet.route.checked_file import NEWER, BadFileError
from cabinet.route.source import Label, Source, newest_first
from cabinet.saved_form import Fields, require
from cabinet.settings.schema import Schema
from cabinet.settings.settings import SettingError, Settings
from cabinet.store import balance, collected, happenings, ledger, migrations
from cabinet.store.contents import SEAL, Contents
from cabinet.store.ledger import FILE, FIRST_START, IDENTITY

SUFFIX = ".backup"
MOST_LISTED = 10  # for each cabinet
_KIND = "backup"


class Backup(NamedTuple):
    label: Label
    contents: Contents
    settings: Settings

    def restored(self) -> str:
        return f"Restored {self.label.title} as it was at {self.label.stamp.in_a_sentence()}"


def write(source: Source, path: Path) -> None:
    contents = source.contents
    names = (name for name in contents.rows if name not in (SEAL, FIRST_START, MACHINE))
    rows = {name: contents.get(name) for name in names if not name.startswith(FILE)}
    body = {"format": contents.format, "rows": rows, "settings": source.settings.values}
    folders.write(path, checked_file.pack(_KIND, source.label._asdict(), body))


def add(source: Source, folder: Path) -> Path:
    """Beside any others there."""
    path = folders.new_place(folder, source.label.place(Path(folders.BACKUPS), SUFFIX))
    write(source, path)
    return path


def read(path: Path, schema: Schema) -> Backup:
    head, body = checked_file.read(path, _KIND)
    with checked_file.making_sense_of(path):
        saved = Fields(body)
        if (format_ := saved.whole("format", low=2)) > migrations.FORMAT:
            raise BadFileError(path, NEWER)
        try:
            settings = schema.settings_from(saved.get("settings", dict))
        except SettingError as error:
            cause = f"{NEWER} (it sets {brief(error.keys[0])} in a way that this one does not know)"
            raise BadFileError(path, cause) from None
        label, contents = Label.read(head), _contents(format_, saved.get("rows", dict))
        require(contents.get(IDENTITY) == label.identity, "identity")
        return Backup(label, contents, settings)


def find(folder: Path) -> tuple[list[tuple[Path, Label]], list[BadFileError]]:
    """The latest of each cabinet, newest first, and the files that are no good."""
    cabinets: dict[str, dict[Label, Path]] = {}
    bad = []
    for path in folders.find(folder, SUFFIX):
        try:
            head = checked_file.read_head(path, _KIND)
            with checked_file.making_sense_of(path):
                label = Label.read(head)
        except BadFileError as error:
            bad.append(error)
        else:
            cabinets.setdefault(label.identity, {})[label] = path
    latest = [newest_first(list(each))[:MOST_LISTED] for each in cabinets.values()]
    latest.sort(key=lambda labels: labels[0].name.casefold())
    return [(cabinets[each.identity][each], each) for labels in latest for each in labels], bad


def _contents(format_: int, rows: dict[str, Any]) -> Contents:
    contents = ledger.blank(format_)
    for name, value in rows.items():
        is_plain = name.isascii() and name.isprintable() and not {*name} & {*'"\\'}
        require(name and is_plain and name != SEAL and not name.startswith(FILE), "row")
        contents.put(name, value)
    migrations.bring_up_to_date(contents)
    # The game takes its own rows on trust, so any that would stop it must show themselves here.
    require(not balance.put_right(contents), "books")
    for reader in (stints.read, collected.read, happenings.read, ledger.rounds):
        reader(contents)
    return contents
