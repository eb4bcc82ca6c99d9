"""What the report says of venues, refunds, cards, free play and slips."""

import html
import re
import shutil
import subprocess

import pytest

from cabinet.coins.price import Price
from tests.route.venue_books import Sited


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def page(drive):
    return (drive / "cabinet-report.html").read_text()


def part(drive, id_):
    return words("".join(re.findall(rf'id="{id_}[^>]*>(.*?)</section>', page(drive), re.DOTALL)))


def statements(drive):
    found = re.findall(
        r'class="statement".*?<h2>Statement for(.*?)</h2>(.*?)</section>', page(drive), re.DOTALL
    )
    return {words(venue): words(text) for venue, text in found}


def usd(*amounts):
    return " ".join(f"{each:.2f} USD" for each in amounts)


def test_a_statement_adds_up_and_keeps_the_operators_business_out(drive):
    Sited("Left", "Red Lion ", 33).take(30, notes=4, cards=7, refund=75).collect(700).export(drive)
    Sited("Right", "red  lion", 50).take(1).collect(100).export(drive)
    Sited("Other", "Harbour").take(400).collect().export(drive)
    lion = statements(drive)["Red Lion"]
    assert list(statements(drive)) == ["Harbour", "Red Lion"]
    assert f"Left No. 1, 12 May 2031, at 33% {usd(10.25, 1.75, 0.75, 3.13, 6.37)}" in lion
    assert f"Total of the 2 collections above {usd(10.5, 1.75, 0.75, 3.25, 6.5)}" in lion
    assert not re.search(r"Harbour|Other|100\.00|short|over\b", lion)
    assert (
        "1.75 USD of it by card 0.75 USD refunded 7.75 USD due in the box 0.75 USD short"
        in part(drive, "latest")
    )


def test_a_moved_cabinet_leaves_its_past_where_it_stood(drive):
    cabinet = Sited("Old").take(4).collect(site=None).take(8).collect()
    cabinet.move("Lion's", "Red Lion").weeks(1, 40).move("Quay", "Harbour").weeks(1, 80)
    cabinet.take(3, cards=2).export(drive)
    lion, harbour = statements(drive)["Red Lion"], statements(drive)["Harbour"]
    assert "Lion's No. 3" in lion and "Quay" not in lion and "Lion" not in harbour
    assert f"With no venue 2 collections {usd(3, 0, 0, 0.8, 2.2)}" in part(drive, "venues")
    assert "on no statement: 1.25 USD" in part(drive, "venues")
    assert "At Red Lion , as Lion's" in part(drive, "c")
    assert "0.50 USD of it by card 0.75 USD in the box" in part(drive, "latest")


def test_a_venues_currencies_are_never_summed(drive):
    Sited("A", "Port").weeks(2, 4).export(drive)
    Sited("B", "Port", currency="JPY", unit_value=100).weeks(1, 3).export(drive)
    totals = re.findall(r"above (\S+ \w+)", statements(drive)["Port"])
    assert totals == ["2.00 USD", "300 JPY"]


def test_a_statement_has_the_latest_of_each_cabinet_that_is_still_there(drive):
    Sited("A", "Port").weeks(20, 4).export(drive)
    Sited("B", "Port").weeks(9, 4).export(drive)
    Sited("Gone", "Port").weeks(3, 4).move("Gone", "Quay").weeks(9, 4).export(drive)
    listed = re.findall(r"(\w+) No\. (\d+)", statements(drive)["Port"])
    newest = (("A", 20), ("B", 9))
    assert listed == [(name, str(last - back)) for name, last in newest for back in range(7)]


def test_a_long_statement_says_what_each_total_is_of(drive):
    Sited("A", "Port").weeks(30, 4).export(drive)
    text = statements(drive)["Port"]
    assert re.findall(r"No\. (\d+)", text) == [str(n) for n in range(30, 22, -1)]
    assert f"the 8 collections above {usd(8, 0, 0, 3.2, 4.8)}" in text
    assert f"all 30 collections here {usd(30, 0, 0, 12, 18)}" in text


@pytest.mark.parametrize(
    "first, then, weeks, is_flagged",
    [
        ("Lion", ["Quay"], 1, False),
        ("Lion", ["Quay"], 3, False),
        ("Lion", ["Quay", "Lion"], 1, False),
        ("Lion", ["LION "], 1, True),
        ("", ["Lion"], 1, True),
    ],
)
def test_a_cabinet_is_not_held_to_another_venues_takings(drive, first, then, weeks, is_flagged):
    cabinet = Sited("A", first).weeks(6, 400)
    for venue in then:
        cabinet.move("A", venue).weeks(weeks, 40)
    cabinet.export(drive)
    assert ("took far less" in part(drive, "visits")) == is_flagged


def test_a_moved_cabinet_is_flagged_against_its_new_venue(drive):
    Sited("A", "Lion").weeks(6, 400).move("A", "Quay").weeks(3, 40).weeks(1, 4).export(drive)
    assert "The usual is 10.00 USD" in part(drive, "visits")


def test_hours_on_free_play_are_given_and_minutes_are_not(drive):
    cabinet = Sited("A").take(4, free=0.1).collect()
    cabinet.export(drive)
    assert "free play" not in words(page(drive).partition("</style>")[2])
    cabinet.take(hours=50, free=50).export(drive)
    assert "was on free play for 50.1 hours" in part(drive, "free-play")
    assert "Not yet collected 0.00 USD" in part(drive, "c")
    assert "50.0 h on free play" in part(drive, "c") and "No faults." not in part(drive, "c")


def test_slips_are_on_the_page(drive):
    cabinet = Sited("A").take(4).collect(100, wrong_counts=(1000, 10))
    cabinet.collect(is_taken_back=True).export(drive)
    assert "corrected from 10.00 USD, then 0.10 USD to 1.00 USD." in part(drive, "c")
    assert "1 empty collection taken back: No. 2 on 12 May 2031." in part(drive, "c")


def test_a_venues_name_stays_text(drive):
    Sited("<b>x", venue := '<script>"&').weeks(1, 1).export(drive)
    assert list(statements(drive)) == [venue] and not re.search("<script|<b>x", page(drive))


@pytest.mark.skipif(not all(map(shutil.which, ("chromium", "pdftotext"))), reason="needs both")
@pytest.mark.parametrize("currencies", [["KWD"], ["USD", "JPY", "KWD"]])
def test_a_statement_prints_alone_on_one_sheet(drive, tmp_path, currencies):
    Sited("Elsewhere", "Another").weeks(1, 1).export(drive)
    for number in range(3):
        cabinet = Sited(f"The Long Name of the Cabinet by Window {number}", "W" * 40)
        for currency in currencies:
            cabinet.price = Price(currency=currency, unit_value=250)
            cabinet.weeks(10, 4000)
        cabinet.export(drive)
    anchor = re.findall(r'href="(#v[0-9a-f]{12})"', page(drive))[-1]
    url, pdf = f"{(drive / 'cabinet-report.html').as_uri()}{anchor}", tmp_path / "statement.pdf"
    quiet = ("--no-first-run", "--disable-background-networking", "--disable-component-update")
    where = (f"--user-data-dir={tmp_path / 'browser'}", f"--print-to-pdf={pdf}")
    browser = ["chromium", "--headless", "--no-sandbox", "--disable-gpu", *quiet, *where, url]
    subprocess.run(browser, check=True, capture_output=True, timeout=100)
    text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True).stdout
    assert text.count("\f") == 1 and "Total of all" in text and "Another" not in text
