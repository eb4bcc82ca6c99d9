"""The guide's pages: their links, and the settings that they tell the reader to type."""

import re
import textwrap

import pytest

from cabinet.blackjack.game import SCHEMA
from cabinet.coins.wording import amount_phrase, price_phrases
from cabinet.settings.file import given_in
from tests.games import settings_from
from tests.wiring.facts import DEFAULT_PINS
from wiring.files import FOLDER, circuits, drawings

PAGES = {path.name: path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob("*.md"))}


def links_in(text):
    return [link for link in re.findall(r"\]\((\S+?)\)", text) if "://" not in link]


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    if not target.is_file():
        return False
    if not anchor:
        return True
    headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
    anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
    return anchor in anchors


def settings_in(text):
    blocks = re.findall(r"(?s)```toml\n(.*?) *```", text)
    return [settings_from(given_in(SCHEMA, textwrap.dedent(each), "guide")) for each in blocks]


def test_the_guide_shows_every_drawing_and_none_is_without_a_source():
    saved = {path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*.svg")}
    # The parts list links to every circuit by itself, which explains none of them.
    links = [link for name in PAGES if name != "parts.md" for link in links_in(PAGES[name])]
    assert saved == set(drawings(DEFAULT_PINS, circuits(DEFAULT_PINS)))
    assert saved == {link for link in links if link.endswith(".svg")}


@pytest.mark.parametrize("name", PAGES)
def test_each_link_from_the_guide_leads_somewhere(name):
    assert [
        each for each in links_in(PAGES[name]) if not leads_somewhere(FOLDER / name, each)
    ] == []


def test_each_link_to_the_guide_leads_somewhere():
    links = [
        (page, link)
        for page in (FOLDER.parent / "README.md", *FOLDER.parent.glob("docs/*.md"))
        for link in links_in(page.read_text(encoding="utf-8"))
        if "wiring/" in link
    ]
    assert links
    assert [each for each in links if not leads_somewhere(*each)] == []


@pytest.mark.parametrize("name", PAGES)
def test_each_page_says_that_nothing_was_built(name):
    assert "been built on a bench" in PAGES[name]


@pytest.mark.parametrize("name", ["README.md", "board.md", "bring-up.md", "checks.md"])
def test_the_pages_about_the_board_say_first_that_none_has_been_made(name):
    assert re.match(r"# .*\n\n\*\*No (circuit )?board has been made yet", PAGES[name])


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if "```toml" in text])
def test_each_example_loads_and_changes_something(name):
    examples = settings_in(PAGES[name])
    assert len(examples) == PAGES[name].count("```toml")
    assert all(each.values != settings_from({}).values for each in examples)


def test_the_ch_926s_pulses_and_settings_give_the_price_that_the_guide_promises():
    text = PAGES["coins.md"]
    price = settings_in(text)[0].coins.price()
    coins = re.findall(r"(?m)^\| \d \| (\d+) (cents|euro) \| (\d+) \|$", text)
    assert [price.worth(int(pulses)) for _, _, pulses in coins] == [
        int(amount) * (100 if unit == "euro" else 1) for amount, unit, _ in coins
    ]
    assert f"to {amount_phrase(price, sum(int(pulses) for _, _, pulses in coins))} for" in text
    assert f'"{", ".join(price_phrases(price))}"' in text
