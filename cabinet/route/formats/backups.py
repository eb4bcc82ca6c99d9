"""A backup: the books, the credits, the game and the settings, but no secret and no clock."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from cabinet.coins.books import takings
from cabinet.coins.saved_coins import SavedCoins
from cabinet.errors import brief
from cabinet.frame.bookkeeping import Stamp
from cabinet.frame.events import COINS, GAME
from cabinet.frame.log_lines import LogLine
from cabinet.route.formats import checked_file
from cabinet.route.formats.catalogue import BACKUP, ListedFile
from cabinet.route.formats.checked_file import NEWER, BadFileError
from cabinet.route.formats.label import Label
from cabinet.saved_form import Fields, require
from cabinet.settings.schema import Schema
from cabinet.settings.settings import SettingError, Settings
from cabinet.store import audit_log, migrations
from cabinet.store.books import archive
from cabinet.store.books.packing import checked_currency, pack, read_stamp, unpack
from cabinet.store.books.shifts import BookSet
from cabinet.store.disk import layout
from cabinet.store.disk.contents import SEAL, Contents
from cabinet.store.disk.layout import FILE, LIFETIME, PERIOD_SINCE, ZONE
from cabinet.store.salvage import balance


class SavedGames(Protocol):
    """What a backup and a restore need to know of the game's documents."""

    def is_intact(self, document: Any, rounds: Sequence[Any]) -> bool: ...

    def merged(self, on_card: Any, in_backup: Any, *, takes_games: bool) -> Any: ...

    def paid_games_in(self, document: Any) -> int: ...

    def in_words(self, line: LogLine) -> str | None: ...


class Backup(NamedTuple):
    label: Label
    books: BookSet
    shift: str  # in which it was made
    twin_shifts: list[str]
    coins: SavedCoins
    game: Any
    log: list[tuple[Stamp, str, LogLine]]  # with each entry's topic
    rounds: list[dict[str, Any]]
    zone: str
    period_since: str | None
    settings: Settings
    secrets: Mapping[str, object]  # only format 2 held any
    had_pin: bool


class Summary(NamedTuple):
    """What tells one backup of a cabinet from another."""

    takings: dict[str, int]
    last_collection: int


def packed(label: Label, contents: Contents, settings: Settings, schema: Schema) -> bytes:
    values = {key: value for key, value in settings.values.items() if key not in schema.secrets}
    body = _document(contents) | {"settings": values, "had_pin": settings.operator.has_pin}
    summary = Summary(takings(layout.totals(contents, LIFETIME)), archive.last_collection(contents))
    return checked_file.pack(BACKUP, label._asdict() | summary._asdict(), body)


def summary(file: ListedFile) -> Summary:
    with checked_file.making_sense_of(file.path):
        saved = Fields(file.head)
        if "takings" in file.head:
            taken = {checked_currency(c): int(n) for c, n in saved.get("takings", dict).items()}
            return Summary(taken, saved.whole("last_collection"))
        contents = _from_rows(checked_file.read(file.path, BACKUP)[1]["rows"], file.path)
        return Summary(
            takings(layout.totals(contents, LIFETIME)), archive.last_collection(contents)
        )


def read(path: Path, schema: Schema, game: SavedGames) -> Backup:
    """Returns the backup in a file. Raises BadFileError unless every value in it can be used."""
    head, body = checked_file.read(path, BACKUP)
    with checked_file.making_sense_of(path):
        saved, label = Fields(body), Label.read(head)
        if (format_ := saved.whole("format", low=2)) > migrations.FORMAT:
            raise BadFileError(path, NEWER)
        values = saved.get("settings", dict)
        try:
            settings = (schema.from_format_2 if format_ == 2 else schema.settings_from)(values)
        except SettingError as error:
            cause = f"{NEWER} (it sets {brief(error.keys[0])} in a way that this one does not know)"
            raise BadFileError(path, cause) from None
        secrets = {}
        if format_ == 2:
            document = _document(_from_rows(saved.get("rows", dict), path))
            saved = Fields(checked_file.as_json(document) | {"had_pin": False})
            if settings.operator.has_pin:
                secrets = {key: settings.values[key] for key in schema.secrets if key in values}
        backup = _checked(saved, label, settings, secrets)
        require(backup.books.shifts[backup.shift].cabinet == label.identity, "identity")
        require(game.is_intact(backup.game, backup.rounds), "game")
        require(all(game.in_words(line) is not None for *_, line in backup.log), "log")
        return backup


def _document(contents: Contents) -> dict[str, Any]:
    return {
        "format": contents.format,
        "books": pack(archive.read(contents)),
        "shift": archive.present(contents).name,
        "twin_shifts": archive.twin_shifts(contents),
        "coins": contents.get(COINS),
        "game": contents.get(GAME),
        "log": [(each.stamp, each.topic, each.line.stored()) for each in audit_log.read(contents)],
        "rounds": layout.rounds(contents),
        "zone": contents.get(ZONE, ""),
        "period_since": contents.get(PERIOD_SINCE),
    }


def _checked(
    saved: Fields, label: Label, settings: Settings, secrets: Mapping[str, object]
) -> Backup:
    log = [
        (read_stamp(stamp), topic, LogLine.read(line))
        for stamp, topic, line in saved.get("log", list)
    ]
    rounds, twin_shifts = saved.get("rounds", list), saved.get("twin_shifts", list)
    texts = [*twin_shifts, *(topic for _, topic, _ in log)]
    require(set(map(type, texts)) <= {str}, "text")
    for record in rounds:
        if "time" in record:
            read_stamp([record["time"], record.get("time_unsure", False)])
    since = None if saved.is_null("period_since") else saved.get("period_since", str)
    if since is not None:
        read_stamp([since, True])
    return Backup(
        label,
        unpack(saved.get("books", dict)),
        saved.get("shift", str),
        twin_shifts,
        SavedCoins.read(saved.get("coins", dict)),
        None if saved.is_null("game") else saved.get("game", dict),
        log,
        rounds,
        saved.get("zone", str),
        since,
        settings,
        secrets,
        saved.flag("had_pin"),
    )


def _from_rows(rows: dict[str, Any], path: Path) -> Contents:
    """Returns the store that a backup of format 2 holds, migrated."""
    contents = layout.blank(2)
    for name, value in rows.items():
        is_plain = name.isascii() and name.isprintable() and not {*name} & {*'"\\'}
        require(name and is_plain and name != SEAL and not name.startswith(FILE), "row")
        contents.put(name, value)
    lost = migrations.bring_up_to_date(contents, path)
    require(not lost + balance.put_right(contents, is_intact=True), "books")
    return contents
