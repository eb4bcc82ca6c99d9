"""Making a backup, and listing those in a folder."""

from pathlib import Path

from cabinet.coins.currency import in_full
from cabinet.frame.usb_drive import ListedBackup
from cabinet.route import folders
from cabinet.route.cabinet_state import CabinetState, survey
from cabinet.route.formats import backups
from cabinet.route.formats.catalogue import BACKUP, Catalogue, ListedFile
from cabinet.route.formats.checked_file import BadFileError
from cabinet.route.formats.label import Label
from cabinet.settings.schema import Schema

_MOST_LISTED = 10  # for each cabinet


def write(source: CabinetState, schema: Schema, path: Path) -> Label:
    label = survey(source, None).label
    folders.write(path, backups.packed(label, source.contents, source.settings, schema))
    return label


def add(source: CabinetState, schema: Schema, folder: Path) -> Label:
    """Writes a backup beside any others in a folder."""
    label = survey(source, Catalogue(folder)).label
    path = folders.new_place(folder, label.place(Path(folders.BACKUPS), f".{BACKUP}"))
    folders.write(path, backups.packed(label, source.contents, source.settings, schema))
    return label


def listed(source: CabinetState, folder: Path) -> tuple[list[ListedBackup], list[BadFileError]]:
    """Returns each cabinet's latest backups, this one's first, and the files that are no good."""
    catalogue = Catalogue(folder)
    own, left_out = survey(source, catalogue).label.known_as, catalogue.backups.left_out
    cabinets: dict[str, list[ListedFile]] = {}
    for files in catalogue.backups.by_identity.values():
        for file in sorted(files, key=lambda each: each.label.serial, reverse=True):
            cabinets.setdefault(file.label.known_as, []).append(file)
    found = []
    for known_as in sorted(
        cabinets, key=lambda c: (c != own, cabinets[c][0].label.name.casefold())
    ):
        is_newest = True
        for file in cabinets[known_as][:_MOST_LISTED]:
            try:
                found.append(_described(file, folder, known_as == own, is_newest))
                is_newest = False
            except BadFileError as error:
                left_out.append(error)
    return found, left_out


def _described(
    file: ListedFile, folder: Path, is_this_cabinet: bool, is_newest: bool
) -> ListedBackup:
    label, summary = file.label, backups.summary(file)
    taken = " and ".join(in_full(amount, each) for each, amount in summary.takings.items())
    return ListedBackup(
        str(file.path.relative_to(folder)),
        label.name,
        label.short_id,
        label.stamp.day if label.stamp.is_sure else "",
        taken or "nothing",
        summary.last_collection,
        is_this_cabinet,
        is_newest,
    )
