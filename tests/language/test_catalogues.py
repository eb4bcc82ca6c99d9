"""Each catalogue has every phrase of the source, in letters that can be drawn."""

import gettext
import re
from io import BytesIO

import pytest

from cabinet.blackjack.views.cartridge import glyphs
from cabinet.graphics import font
from cabinet.language import maker
from cabinet.language.languages import LANGUAGES, Language

FILES = sorted(maker.CATALOGUES.glob("*.po"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
# As in docs/languages.md: the letters in a line, and in one word.
ROOM = {
    "choice": (9, 9),
    "outcome": (10, 9),
    "option": (12, 11),
    "verdict": (7, 7),
    "invitation": (16, 6),
    "label": (7, 7),
    "dealer": (8, 8),
    "shoe": (6, 6),
    "heading": (14, 14),
    "plaque": (19, 10),
    "to reach a score": (14, 7),
    "cartridge": (23, 8),
    "cartridge option": (6, 6),
}


@pytest.fixture(scope="module")
def phrases():
    return maker.template()


def keys(catalogue):
    return {(message.context, message.id) for message in list(catalogue)[1:]}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_languages_are_the_five_and_each_has_its_own_name():
    names = {code: language.name for code, language in LANGUAGES.items()}
    assert set(names) == {"en", *(path.stem.lower() for path in FILES)}
    assert names.items() >= {"de": "DEUTSCH", "es": "ESPAÑOL", "fr": "FRANÇAIS"}.items()
    assert (names["en"], names["pt"]) == ("ENGLISH", "PORTUGUÊS")


@pytest.mark.parametrize("path", [maker.TEMPLATE, *FILES], ids=lambda path: path.stem)
def test_no_phrase_is_missing_or_stale(path, phrases):
    assert keys(maker.read(path)) == keys(phrases), "run make languages"


@each_file
def test_every_phrase_is_translated_with_its_own_fields(path):
    catalogue = maker.read(path)
    assert not [m.id for m in list(catalogue)[1:] if m.fuzzy or not all(forms(m.string))]
    assert not maker.mistakes(catalogue)


@each_file
def test_the_compiled_file_is_up_to_date(path):
    def entries(data):
        return {k: v for k, v in gettext.GNUTranslations(BytesIO(data))._catalog.items() if k}

    compiled = path.with_suffix(".mo").read_bytes()
    assert entries(compiled) == entries(maker.as_mo(maker.read(path))), "run make languages"


@pytest.mark.parametrize("path", [maker.TEMPLATE, *FILES], ids=lambda path: path.stem)
def test_every_letter_has_a_glyph_and_every_short_phrase_has_room(path):
    for message in list(maker.read(path))[1:]:
        for text in forms(message.id if path == maker.TEMPLATE else message.string):
            text = re.sub(r"{\w+}", "0", text).replace("\n", " ")
            assert font.UNKNOWN not in map(font.shape, text), text
            assert glyphs.UNKNOWN not in map(glyphs.shape, text), text
            line, word = ROOM.get(message.context, (999, 999))
            assert len(text) <= line and max(map(len, text.split(" "))) <= word, text


@pytest.mark.parametrize("code", ["de", "es", "fr", "pt"])
def test_each_file_says_who_wrote_it(code):
    header = maker.read(maker.CATALOGUES / f"{code}.po").header_comment
    assert "model-written, and has not been checked by a native speaker" in header


def italian(folder, change=str, encoding="utf-8"):
    text = maker.TEMPLATE.read_text().replace('"MIME', '"Language: it\\n"\n"MIME')
    text = text.replace('"SCORE {score}"\nmsgstr ""', '"SCORE {score}"\nmsgstr "PIÙ {score}"')
    (path := folder / "it.po").write_bytes(change(text).encode(encoding))
    return path


@pytest.mark.parametrize(
    "change", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["plain", "windows"]
)
def test_one_file_makes_a_language_and_what_it_lacks_stays_english(tmp_path, phrases, change):
    assert maker.make(italian(tmp_path, change), phrases) == []
    tr = Language(gettext.GNUTranslations(BytesIO((tmp_path / "it.mo").read_bytes())))
    assert (tr("SCORE {score}", score=5), tr("YOUR BET")) == ("PIÙ 5", "YOUR BET")
    assert tr.counted("{count} DECK", "{count} DECKS", 2) == "2 DECKS"


@pytest.mark.parametrize("field", ["{punti}", "", "{score", "{score:d}", "{score.real}", "{0}"])
def test_a_translation_with_the_wrong_field_is_named_and_not_compiled(tmp_path, phrases, field):
    path = italian(tmp_path, lambda text: text.replace("PIÙ {score}", f"PIÙ {field}"))
    before = path.read_bytes()
    (said,) = maker.make(path, phrases)
    assert "SCORE {score}" in said
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == before


def test_a_file_in_another_encoding_is_refused(tmp_path, phrases):
    assert "UTF-8" in maker.make(italian(tmp_path, encoding="utf-16"), phrases)[0]
