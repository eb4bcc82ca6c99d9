"""An export as the operator means it: the books, and then the report on all that is there."""

import errno
from pathlib import Path

from cabinet.coins.wording import plural
from cabinet.errors import CabinetError
from cabinet.route import folders
from cabinet.route.cabinet_state import CabinetState, survey
from cabinet.route.formats import exports
from cabinet.route.formats.catalogue import EXPORT, Catalogue
from cabinet.route.formats.checked_file import left_out
from cabinet.route.formats.label import Label
from cabinet.route.report import gathering, page, sheet
from cabinet.store.books import archive


def add(source: CabinetState, catalogue: Catalogue) -> Label:
    """Writes an export beside any others in a folder."""
    label, on_card, books = survey(source, catalogue)
    data = exports.packed(label, books, on_card, archive.present(source.contents).name)
    path = folders.new_place(catalogue.folder, label.place(Path(folders.EXPORTS), f".{EXPORT}"))
    folders.write(path, data)
    catalogue.exports.add(path, EXPORT)
    return label


def export(source: CabinetState, folder: Path) -> tuple[str, str]:
    """Returns what was done, and what was not. Raises only if the books could not be written."""
    catalogue = Catalogue(folder)
    done = f"The books of {add(source, catalogue).title} are exported"
    try:
        route = gathering.gather(catalogue)
        folders.write(folder / folders.PAGE, page.render(route).encode())
        # Excel takes a file for UTF-8 only if it starts with the mark.
        folders.write(folder / folders.SHEET, sheet.render(route).encode("utf-8-sig"))
    except (OSError, CabinetError) as error:
        return done, f"The report is out of date: {_cause(error)}"
    covers = f"{folders.PAGE} covers {plural(len(route.cabinets), 'cabinet')}"
    troubles = (_write_workbook(route, folder), left_out(route.left_out))
    return f"{done}. {covers}", ". ".join(filter(None, troubles))


def _write_workbook(route: gathering.Route, folder: Path) -> str:
    """Returns what went wrong, if anything did."""
    try:
        # Here, so that the books and the page are written even if its library is missing.
        from cabinet.route.report import workbook

        folders.write(folder / folders.WORKBOOK, workbook.render(route))
    except (OSError, CabinetError, ImportError, MemoryError) as error:
        return f"{folders.WORKBOOK} is out of date: {_cause(error)}"
    return ""


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return "the disk is full"
    if isinstance(error, MemoryError):
        return "there is too little memory"
    return str(getattr(error, "strerror", None) or error)
