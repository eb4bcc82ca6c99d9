"""`cabinet-report.xlsx`."""

import csv
import errno
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from xml.etree import ElementTree

import pytest

from cabinet.route import folders, report
from tests.route.venue_books import Sited
from tests.sweeps import sized

NAMES = [
    "=1+1",
    "+44 20",
    "http://example.com",
    "007",
    "{=A1}",
    "<r><t>x</t></r>",
    "<r>&</r>",
    "東京",
]
MAY_12 = 47980  # 2031, in a spreadsheet's days


def sheets(drive):
    """Returns each sheet's rows by column: text as it is, and a number with its format."""
    with zipfile.ZipFile(drive / folders.WORKBOOK) as book:

        def found(part, path):
            return ElementTree.fromstring(book.read(f"xl/{part}.xml")).findall(path)

        texts = ["".join(each.itertext()) for each in found("sharedStrings", "{*}si")]
        codes = {"0": "General", "1": "0", "2": "0.00"}
        codes |= {f.get("numFmtId"): f.get("formatCode") for f in found("styles", "*/{*}numFmt")}
        styles = [codes.get(each.get("numFmtId")) for each in found("styles", "{*}cellXfs/*")]

        def value(cell):
            (only,) = cell  # a formula would be another
            if cell.get("t") == "s":
                return texts[int(only.text)]
            return float(only.text), styles[int(cell.get("s", 0))]

        tables = {}
        for number, sheet in enumerate(found("workbook", "{*}sheets/*"), 1):
            assert not found(f"worksheets/sheet{number}", "{*}hyperlinks")
            rows = found(f"worksheets/sheet{number}", "{*}sheetData/*")
            heading, *rest = ({cell.get("r")[0]: value(cell) for cell in row} for row in rows)
            tables[sheet.get("name")] = [{heading[x]: each[x] for x in each} for each in rest]
    return tables


@pytest.fixture
def three_currencies(drive):
    Sited("A", "Lion", 33).take(30, cards=11, refund=75).collect(650, wrong_counts=(65,)).export(
        drive
    )
    Sited("B", "Souk", 50, "KWD", 250).weeks(1, 6).export(drive)
    Sited("C", "Ginza", 10, "JPY", 100).weeks(1, 15).collect(is_taken_back=True).export(drive)


def test_collections_have_real_numbers_and_dates(drive, three_currencies):
    usd, kwd, jpy, taken_back = sheets(drive)["Collections"]
    money = ("takings", "by_card", "refunds", "venue_share", "operator_share", "due_in_box")
    assert [usd[each] for each in (*money, "counted", "over_or_short")] == [
        (each, "0.00") for each in (10.25, 2.75, 0.75, 3.13, 6.37, 6.75, 6.5, -0.25)
    ]
    assert (usd["closed"], usd["venue"]) == ((MAY_12, "yyyy-mm-dd"), "Lion")
    assert (kwd["takings"], jpy["takings"]) == ((1.5, "0.000"), (1500, "0"))
    assert "counted" not in kwd and usd["remark"] == "Count corrected from 0.65 USD"
    assert (taken_back["remark"], taken_back["takings"]) == ("Taken back", (0, "0"))


def test_weeks_has_the_rows_of_the_csv(drive, three_currencies, report):
    rows = sheets(drive)["Weeks"]
    assert len(rows) == 3
    for row, in_csv in zip(rows, report(), strict=True):
        assert list(row) == list(in_csv)
        assert (row.pop("week"), in_csv["week"]) == ((MAY_12, "yyyy-mm-dd"), "2031-05-12")
        for column, cell in row.items():
            assert cell == in_csv[column] or cell[0] == float(in_csv[column])


def test_names_stay_text_and_no_temporary_file_is_needed(drive, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(drive / "not there"))
    for name in NAMES:
        assert Sited(name, name).weeks(1, 1).export(drive)[1] == ""
    collections, weeks = sheets(drive).values()
    for rows, column in ((collections, "cabinet"), (collections, "venue"), (weeks, "cabinet")):
        assert {row[column] for row in rows} == set(NAMES)


@pytest.mark.parametrize("cause", ["the disk is full", "xlsxwriter"])
def test_the_books_and_the_page_do_not_depend_on_it(drive, monkeypatch, cause):
    def full(path, data):
        if path.name == folders.WORKBOOK:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data)

    write = folders.write
    if cause == "xlsxwriter":
        monkeypatch.setitem(sys.modules, "xlsxwriter", None)
        monkeypatch.delitem(sys.modules, "cabinet.route.report.workbook", raising=False)
        monkeypatch.delattr(report, "workbook", raising=False)
    else:
        monkeypatch.setattr(folders, "write", full)
    done, trouble = Sited("A").weeks(1, 1).export(drive)
    assert done.endswith("covers 1 cabinet")
    assert trouble.startswith("cabinet-report.xlsx is out of date") and cause in trouble
    assert {path.suffix for path in drive.rglob("*.*")} == {".export", ".html", ".csv"}


@pytest.mark.sweep
@pytest.mark.skipif(not shutil.which("soffice"), reason="soffice is not installed")
@pytest.mark.parametrize("locale", sized(short=["de-DE"], long=["en-US", "de-DE", "fr-FR"]))
def test_libreoffice_reads_the_same_numbers(drive, three_currencies, tmp_path, locale):
    (user := tmp_path / "profile/user").mkdir(parents=True)
    (user / "registrymodifications.xcu").write_text(
        '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
        '<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale">'
        f"<value>{locale}</value></prop></item></oor:items>"
    )
    office = ["soffice", f"-env:UserInstallation={user.parent.as_uri()}", "--headless"]
    for form in ("fods", "csv:Text - txt - csv (StarCalc):9,34,76"):
        convert = ["--convert-to", form, "--outdir", tmp_path, drive / folders.WORKBOOK]
        home = os.environ | {"HOME": str(tmp_path)}
        subprocess.run([*office, *convert], check=True, capture_output=True, timeout=100, env=home)
    read = (tmp_path / "cabinet-report.fods").read_text()
    after_currency = r'(USD|KWD|JPY)</text:p>\s*<[^>]*>\s*<[^>]*"float" office:value="([^"]*)"'
    money = [("USD", "10.25"), ("KWD", "1.5"), ("JPY", "1500")]
    assert re.findall(after_currency, read) == [*money, ("JPY", "0"), *money]
    assert read.count('office:date-value="2031-05-12"') == 7  # equal neighbours are one cell
    # What it shows proves that it did run in that language.
    shown = csv.DictReader(
        (tmp_path / "cabinet-report.csv").read_text().splitlines(), delimiter="\t"
    )
    point = "." if locale == "en-US" else ","
    assert [row["takings"] for row in shown] == [f"10{point}25", f"1{point}500", "1500", "0"]
