"""Every players' screen in every language: all is translated, and all of it fits."""

import ast
import gettext
import itertools
import re
import textwrap
from collections import defaultdict

import pytest

from cabinet.blackjack.views.looks import LOOKS
from cabinet.blackjack.views.modern.moment_views import moment_art
from cabinet.graphics.scene import wrap
from cabinet.language import maker
from cabinet.language.languages import LANGUAGES, Language
from tests.games import WatchedScene, in_look
from tests.layouts import STAGES, faults_in
from tests.sweeps import sized
from tests.tools.screens.game import game_screens

CARTRIDGES_OWN = {"HIT", "DBLE", "STAY", "WIN", "LOSE", "TIE", "BUST", "BJ", "CUT"}
NAME = {"BLACK", "JACK"}
MARK = "~"


class Marking(gettext.NullTranslations):
    """Turns every letter of a phrase into a mark, and notes which phrases were asked for."""

    def __init__(self):
        super().__init__()
        self.asked = set()

    def pgettext(self, context, message):
        self.asked.add((context, message))
        return re.sub(r"({\w+})|[A-Za-z]", lambda found: found[1] or MARK, message)

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, singular, plural, count):
        return self.pgettext(None, singular)


def players_screens():
    return ((name, shown) for name, shown in game_screens() if not shown.service)


@pytest.mark.sweep
def test_no_text_is_covered_cut_off_or_broken_in_any_language(monkeypatch):
    found, whole_wrap = defaultdict(list), textwrap.wrap

    def watched_wrap(text, width, **options):
        for word in (word for word in text.split(" ") if len(word) > width):
            found["broken", word].append(text)
        return whole_wrap(text, width, **options)

    monkeypatch.setattr(textwrap, "wrap", watched_wrap)
    wrap.cache_clear()
    stages = sized(short=[(288, 216), (384, 216), (288, 512)], long=STAGES)
    for name, shown in players_screens():
        for language, look in itertools.product(LANGUAGES.keys() - {"en"}, LOOKS):
            in_look(shown, look, language)
            for stage, keys in [*((stage, False) for stage in stages), (stages[0], True)]:
                for fault in faults_in(shown, stage, keys):
                    found[language, str(fault)].append((name, look, stage))
    assert not found, "\n".join(f"{key}: {where[0]}" for key, where in found.items())


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_plaque_has_a_form_that_fits_the_narrowest_seat(language):
    plaques = list(moment_art(LANGUAGES[language]))
    smallest = [plaque.width for plaque in plaques if plaque.height == 11 < plaque.width]
    # The last three lie over the dealer's cards.
    assert len(smallest) == 7 and max(smallest[:4]) <= 90 and max(smallest) <= 176


def test_no_word_on_a_screen_bypasses_the_catalogue_and_every_phrase_is_on_one(monkeypatch):
    marking, bypassed = Marking(), set()
    monkeypatch.setitem(LANGUAGES, "xx", tr := Language(marking))
    for _, shown in players_screens():
        lists = shown.game.table.seats.rankings.lists, shown.game.table.seats.tonight.lists
        initials = {run.initials for each in lists for runs in each.values() for run in runs}
        initials |= {seat.signing.initials for seat in shown.game.table.seats if seat.signing}
        for look, width in itertools.product(LOOKS, (288, 384)):
            scene = WatchedScene(0, 0, width)
            in_look(shown, look, "xx").draw(scene, False)
            words = re.findall(r"[A-Za-z]{2,}", " ".join(set(scene.texts.values())))
            own = CARTRIDGES_OWN if look == "cartridge" else set()
            bypassed |= set(words) - own - NAME - initials
            shown.draw(WatchedScene(0, 148, width, 512), True)
    assert bypassed == {"right", "difficulty"}  # a switch, by its name in the settings
    for look in LOOKS.values():
        list(look.art(tr))
    phrases = {
        (each.context, each.id if isinstance(each.id, str) else each.id[0])
        for each in list(maker.template())[1:]
        if not any(
            file.startswith(("coins/currency", "language/languages")) for file, _ in each.locations
        )
    }
    assert not phrases - marking.asked, "\n".join(map(str, phrases - marking.asked))


def test_no_view_has_a_word_of_its_own():
    found = []
    for path in [*(maker.SOURCE / "blackjack/views").rglob("*.py")]:
        tree = ast.parse(path.read_text())
        marked = {
            argument
            for call in ast.walk(tree)
            if isinstance(call, ast.Call)
            and re.search(r"\b(tr|term|counted|Phrase)$", ast.unparse(call.func))
            for argument in call.args
        }
        docstrings = {each.value for each in ast.walk(tree) if isinstance(each, ast.Expr)}
        for node in set(ast.walk(tree)) - marked - docstrings:
            if isinstance(node, ast.Constant) and "art" not in path.parts:
                words = re.findall(r"\b[A-Z]{2,12}\b", str(node.value))
                found += [(path.name, word) for word in set(words) - NAME - {"CUT", "NFD", "NFKD"}]
    assert not found
