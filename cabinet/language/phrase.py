"""Words for players that are chosen before their language is known."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Phrase:
    """An English text from the catalogue, and the values of its fields."""

    text: str
    context: str = ""
    fields: tuple[tuple[str, object], ...] = ()

    def filled(self, **fields: object) -> "Phrase":
        return replace(self, fields=tuple(fields.items()))

    def __str__(self) -> str:
        return self.text.format_map(dict(self.fields))


def term(context: str, text: str) -> Phrase:
    """Returns a phrase that is too short to translate without knowing where it stands."""
    return Phrase(text, context)
