"""The report as a workbook, whose numbers and dates read the same in any language."""

import datetime
import io
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache

import xlsxwriter
from xlsxwriter.exceptions import XlsxWriterException

from cabinet.errors import CabinetError
from cabinet.route.report import collection_rows, sheet
from cabinet.route.report.gathering import Route
from cabinet.route.report.weeks import NO_WEEK

_Cell = str | int | Decimal | datetime.date | None
# In characters. The other columns hold numbers or dates.
_TEXT_WIDTHS = {"cabinet": 24, "identity": 20, "venue": 24, "currency": 12, "remark": 36}
_NARROWEST = 13


def render(route: Route) -> bytes:
    file = io.BytesIO()
    try:
        # Without in_memory it writes temporary files, and the cabinet's root is read-only.
        book = xlsxwriter.Workbook(file, {"in_memory": True})
        _add_sheet(
            book, "Collections", collection_rows.CollectionRow._fields, collection_rows.rows(route)
        )
        _add_sheet(book, "Weeks", sheet.WeekRow._fields, _weeks(route))
        book.close()
    except XlsxWriterException as error:
        raise CabinetError(str(error)) from error
    return file.getvalue()


def _weeks(route: Route) -> Iterator[Sequence[_Cell]]:
    for row in sheet.rows(route):
        monday = row.week if row.week in NO_WEEK else datetime.date.fromisoformat(row.week)
        yield (*row[:2], monday, *row[3:])


def _add_sheet(
    book: xlsxwriter.Workbook, name: str, columns: Sequence[str], rows: Iterable[Sequence[_Cell]]
) -> None:
    @cache
    def shown_as(pattern: str) -> object:
        return book.add_format({"num_format": pattern})

    table = book.add_worksheet(name)
    over_text = book.add_format({"bold": True})
    # The indent leaves room for the filter's button.
    over_numbers = book.add_format({"bold": True, "align": "right", "indent": 2})
    for x, column in enumerate(columns):
        table.set_column(x, x, _TEXT_WIDTHS.get(column, max(len(column) + 5, _NARROWEST)))
        table.write_string(0, x, column, over_text if column in _TEXT_WIDTHS else over_numbers)
    y = 0
    for y, row in enumerate(rows, 1):
        for x, cell in enumerate(row):
            if isinstance(cell, Decimal):
                places = len(str(cell).partition(".")[2])
                table.write_number(y, x, float(cell), shown_as(f"{0:.{places}f}"))
            elif isinstance(cell, int):
                table.write_number(y, x, cell)
            elif isinstance(cell, datetime.date):
                table.write_datetime(y, x, cell, shown_as("yyyy-mm-dd"))
            elif cell:
                table.write_string(y, x, cell, shown_as("@"))
    table.freeze_panes(1, 1)
    table.autofilter(0, 0, y, len(columns) - 1)
    table.set_landscape()
    table.fit_to_pages(1, 0)
    table.repeat_rows(0)
