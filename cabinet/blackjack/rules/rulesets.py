"""The three rule sets and the house options, as data: no other code asks for one by name."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from cabinet.language.phrase import Phrase, term
from cabinet.settings.declare import Heading, InMenu, setting, settings_in
from cabinet.settings.kinds import FLAG, whole

MIN_BET = 1
MAX_BET = 25
STACK = 200
BANK = 1000


@dataclass(frozen=True, kw_only=True, eq=False)
class HouseOptions:
    """Optional rules. Each is a setting, an option of a recorded round, and a field of Rules."""

    decks: int = setting(
        1,
        whole(1, 8),
        "Decks in the shoe, under the standard rules.",
        InMenu(Heading.RULES, "STANDARD: DECKS"),
    )
    double_after_split: bool = setting(
        False,
        FLAG,
        "Allow a double on a split hand, under the standard rules.",
        InMenu(Heading.RULES, "STANDARD: DOUBLE AFTER SPLIT"),
    )
    split_aces_one_card: bool = setting(
        False,
        FLAG,
        "Split aces get one card each, under the standard rules.",
        InMenu(Heading.RULES, "STANDARD: SPLIT ACES ONE CARD"),
    )
    insurance: bool = setting(
        False,
        FLAG,
        "Offer insurance against an ace, under the standard rules.",
        InMenu(Heading.RULES, "STANDARD: INSURANCE"),
    )
    surrender: bool = setting(
        False,
        FLAG,
        "Allow a hand to be given up for half its bet, under the standard rules.",
        InMenu(Heading.RULES, "STANDARD: SURRENDER"),
    )


HOUSE_OPTIONS = settings_in(HouseOptions)


@dataclass(frozen=True, eq=False)  # views are given one with every frame, so it hashes quickly
class Rules(HouseOptions):
    name: str
    title: Phrase
    dealer_hits_soft_17: bool = False
    dealer_wins_ties: bool = False
    # Totals, with aces as 1, that may be doubled; None allows any two cards.
    double_totals: tuple[int, ...] | None = None
    splits: bool = False
    max_hits: int | None = None
    max_hits_wins: bool = False
    # With the left switch at A, shuffle after the round that deals this card; None is the last.
    cut_card: int | None = None
    stay_word: Phrase = term("choice", "STAY")
    tie_word: Phrase = term("outcome", "TIE")
    has_house_options: bool = False

    @cached_property
    def in_full(self) -> str:
        """The name and the house options, as matches are filed under them in the store."""
        options = (f"{name}={value:d}" for name, value in sorted(self.options().items()))
        return " ".join((self.name, *options))

    def with_options(self, options: dict[str, Any]) -> "Rules":
        return replace(self, **options) if self.has_house_options else self

    def options(self) -> dict[str, Any]:
        """Returns the house options that differ from their defaults."""
        values = {name: getattr(self, name) for name in HOUSE_OPTIONS}
        return {
            name: value for name, value in values.items() if value != HOUSE_OPTIONS[name].default
        }


CASINO = Rules(
    "casino",
    Phrase("CASINO RULES"),
    dealer_hits_soft_17=True,
    double_totals=(10, 11),
    max_hits=4,
    cut_card=34,
)
PRIVATE = Rules(
    "private",
    Phrase("PRIVATE RULES"),
    dealer_wins_ties=True,
    max_hits=4,
    max_hits_wins=True,
    cut_card=34,
)
STANDARD = Rules(
    "standard",
    Phrase("STANDARD RULES"),
    splits=True,
    stay_word=term("choice", "STAND"),
    tie_word=term("outcome", "PUSH"),
    has_house_options=True,
)
RULE_SETS = {rules.name: rules for rules in (CASINO, PRIVATE, STANDARD)}


@lru_cache(maxsize=16)
def parse_rules(in_full: str) -> Rules | None:
    """Returns the rules whose `in_full` this is, if there are any."""
    name, *words = in_full.split() or [""]
    options = {}
    for option, _, digit in (word.partition("=") for word in words):
        if option not in HOUSE_OPTIONS or len(digit) != 1 or not digit.isdecimal():
            return None
        declared = HOUSE_OPTIONS[option]
        options[option] = declared.kind.tidy(type(declared.default)(int(digit)))
    if name not in RULE_SETS or None in options.values():
        return None
    return RULE_SETS[name].with_options(options)
