"""The languages that there are catalogues for.

Call a `Language` `tr`, and give it a plain string: that is how `maker.py` finds the phrases.
"""

import re
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from cabinet.language.phrase import Phrase

CATALOGUES = Path(__file__).with_name("catalogues")


class Language:
    """Translates an English phrase, and fills in its named fields."""

    def __init__(self, catalogue: NullTranslations) -> None:
        self._catalogue = catalogue

    def __call__(self, text: str, **fields: object) -> str:
        return self._catalogue.gettext(text).format_map(fields)

    def term(self, context: str, text: str, **fields: object) -> str:
        return self._catalogue.pgettext(context, text).format_map(fields)

    def counted(self, singular: str, plural: str, count: int, **fields: object) -> str:
        """Returns the form that goes with the count, which is also a field."""
        return self._catalogue.ngettext(singular, plural, count).format(count=count, **fields)

    def translate(self, phrase: Phrase, **more: object) -> str:
        fields = dict(phrase.fields, **more)
        if phrase.context:
            return self.term(phrase.context, phrase.text, **fields)
        return self(phrase.text, **fields)

    @property
    def name(self) -> str:
        return self.term("the name of this language", "ENGLISH")


ENGLISH = Language(NullTranslations())
# All are read at the start, so that no frame waits for the disk when the menu changes one.
LANGUAGES = {"en": ENGLISH} | {
    path.stem.lower(): Language(GNUTranslations(BytesIO(path.read_bytes())))
    for path in sorted(CATALOGUES.glob("*.mo"))
}


def code_for(locale: str) -> str | None:
    """Returns the key in LANGUAGES that serves such as "DE", "pt-BR" or "fr_CA.UTF-8"."""
    parts = re.fullmatch(r"([a-z]{2,3})(?:[-_]([a-z]{2}|[0-9]{3}))?(?:\.utf-?8)?", locale.lower())
    codes = (f"{parts[1]}_{parts[2]}", parts[1]) if parts else ()
    return next((code for code in codes if code in LANGUAGES), None)
