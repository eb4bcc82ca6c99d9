"""The rules that the next deal would use: by the settings, the players and the switches.

A match keeps the rules of its first deal, and a stack that is carried on at an empty table brings
its own. Those are kept in their place.
"""

from cabinet.blackjack.rules import rulesets
from cabinet.blackjack.rules.rulesets import CASINO, PRIVATE, RULE_SETS, STANDARD, Rules
from cabinet.blackjack.settings import GameSettings
from cabinet.frame.controls import Control


class RulesInForce:
    def __init__(self, settings: GameSettings) -> None:
        self.standard_chosen = False
        self.shuffles_every_round = False
        self.kept: Rules | None = None
        self._kept_in_place_of = ""  # the chosen rules, in full
        self._by_switch = CASINO
        self.configure(settings)

    def configure(self, settings: GameSettings) -> None:
        self.settings = settings
        options = {name: getattr(settings, name) for name in rulesets.HOUSE_OPTIONS}
        self._with_options = {name: each.with_options(options) for name, each in RULE_SETS.items()}

    def read_switches(self, held: frozenset[Control]) -> None:
        self.shuffles_every_round = Control.LEFT_DIFFICULTY in held
        self._by_switch = PRIVATE if Control.RIGHT_DIFFICULTY in held else CASINO

    @property
    def are_fixed(self) -> bool:
        return self.settings.rules in RULE_SETS

    @property
    def rules(self) -> Rules:
        return self.kept or self._chosen

    @property
    def is_overruled(self) -> bool:
        """Whether the kept rules are not those that are chosen now."""
        return self.kept is not None and self.kept.in_full != self._chosen.in_full

    def keep(self, in_full: str) -> None:
        """Puts a stack's own rules in force, if it has any."""
        self.kept, self._kept_in_place_of = rulesets.parse_rules(in_full), ""
        if self.kept:
            self.standard_chosen = self.kept.name == STANDARD.name

    def follow_a_new_choice(self) -> None:
        """Drops the kept rules once a switch, a player or a setting has chosen others."""
        chosen = self._chosen.in_full
        if self._kept_in_place_of not in ("", chosen):
            self.kept = None
        self._kept_in_place_of = chosen

    @property
    def _chosen(self) -> Rules:
        chosen = STANDARD if self.standard_chosen else self._by_switch
        return self._with_options.get(self.settings.rules) or self._with_options[chosen.name]
