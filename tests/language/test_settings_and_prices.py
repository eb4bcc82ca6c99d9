"""Choosing a language, and what follows it and what does not."""

import pytest

from cabinet.coins.currency import on_a_sign
from cabinet.frame.controls import Control as C
from cabinet.frame.inputs import Money
from cabinet.graphics import font
from cabinet.language.languages import LANGUAGES
from cabinet.settings.settings import SettingError
from tests.games import COIN_OP, go_to_menu_item, machine, settings_from, words

ACCENTED = "ÄÖÜßÁÉÍÓÚÑÀÂÆÇÈÊËÎÏÔŒÙÛŸÃÕ¿¡"


@pytest.mark.parametrize(
    "given, code",
    [("DE", "de"), ("de_DE", "de"), ("pt-BR", "pt"), (" fr_CA.UTF-8 ", "fr"), ("es-419", "es")],
)
def test_a_language_may_be_written_as_a_locale(given, code):
    assert settings_from({"game.language": given}).values["game.language"] == code


@pytest.mark.parametrize("given", ["it", "german", "", "de_", "../de", 5, ["de"]])
def test_an_unknown_language_gets_the_list(given):
    with pytest.raises(SettingError, match='"en", "de", "es", "fr" or "pt"'):
        settings_from({"game.language": given})


def test_the_menu_changes_it_at_once_and_stays_in_english():
    driver = machine()
    driver.tap(C.SERVICE)
    go_to_menu_item(driver, "PLAYERS' LANGUAGE")
    driver.tap(C.P1_RIGHT)
    assert {"PLAYERS' LANGUAGE", "← DEUTSCH →"} <= set(words(driver))
    driver.tap(C.SERVICE)
    assert "FREISPIEL: JE 200 CHIPS" in words(driver)


@pytest.mark.parametrize(
    "language, amount, currency, written",
    [
        ("en", 150, "EUR", "€1.50"),
        ("de", 50, "EUR", "0,50 €"),
        ("de", 200, "CHF", "2 CHF"),
        ("fr", 100, "EUR", "1 €"),
        ("fr", 125, "CAD", "1,25 $"),
        ("es", 150, "EUR", "1,50 €"),
        ("es", 1000, "MXN", "$10"),
        ("pt", 250, "BRL", "R$ 2,50"),
    ],
)
def test_a_price_is_written_as_its_language_writes_it(language, amount, currency, written):
    assert on_a_sign(amount, currency, LANGUAGES[language]).replace("\xa0", " ") == written


def test_the_title_gives_the_price_and_the_change_in_french():
    price = {"coins.currency": "EUR", "coins.unit_value": 50, "coins.units_per_credit": 2}
    driver = machine(COIN_OP | price | {"coins.bonus": [[4, 3]], "game.language": "fr"})
    driver.step(messages=[Money((1,))])
    shown = [text.replace("\xa0", " ") for text in words(driver)]
    assert {"1 € LA PARTIE, 3 POUR 2 €", "CRÉDITS 0 +0,50 €"} <= set(shown)


def test_players_read_a_fault_in_their_language_and_the_log_has_it_in_english(rig):
    game = rig('[game]\nlanguage = "de"')
    game.sit()
    game.set(C.P2_UP, True)
    game.wait(31)
    assert "Der Schalter p2.up klemmt oder ist defekt" in words(game)
    assert any("is stuck closed" in line["text"] for line in game.logged("notice"))
    assert any("is stuck closed" in text for text in game.machine.notices.for_operator())


def test_every_capital_of_the_languages_has_a_shape_of_its_own():
    letters = [*ACCENTED, *"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789?!"]
    shapes = [font.shape(letter) for letter in letters]
    assert len(set(shapes)) == len(letters) and font.UNKNOWN not in shapes
    assert {tuple(map(len, shape.split())) for shape in shapes} == {(5,) * 7}


@pytest.mark.parametrize("name", ["Müller", "Mu\u0308ller"])
def test_a_name_is_drawn_with_its_accents_however_it_was_typed(name):
    drawn = [" ".join(glyph.rows) for glyph, _, _ in font.render(name, (0, 0, 0)).parts]
    assert drawn == [font.shape(letter) for letter in "MÜLLER"]
