"""The game's sections of the settings."""

from dataclasses import dataclass, replace
from enum import StrEnum

from cabinet.blackjack.rules.rulesets import RULE_SETS, HouseOptions
from cabinet.language.languages import LANGUAGES, code_for
from cabinet.settings.declare import Heading, InMenu, setting
from cabinet.settings.kinds import FLAG, either, one_of, whole

_SPEEDS = {"quick": 3, "cartridge": 1}
_TIMEOUT = either(whole(10, 3600), one_of(0))
_LANGUAGE = replace(
    one_of(*LANGUAGES),
    tidy=lambda value: code_for(value.strip()) if isinstance(value, str) else None,
    names=tuple((code, language.name) for code, language in LANGUAGES.items()),
)


class LookName(StrEnum):
    MODERN = "modern"
    CARTRIDGE = "cartridge"


class Coach(StrEnum):
    OFF = "off"
    HINT = "hint"
    GRADE = "grade"


@dataclass(frozen=True)
class _Play:
    language: str = setting(
        "en",
        _LANGUAGE,
        "What players read. The service menu stays in English.",
        InMenu(Heading.GAME, "PLAYERS' LANGUAGE", asked_first_under=Heading.GAME),
    )
    rules: str = setting(
        "switch",
        one_of("switch", *RULE_SETS),
        'One fixed rule set, or "switch" for the right difficulty switch to choose.',
        InMenu(Heading.GAME, "RULES"),
    )
    hands: int = setting(
        0,
        either(whole(3, 99), one_of(0)),
        'Hands in a match; 0 plays until the chips run out. "auto" is 20 on coin-op, else 0.',
        InMenu(Heading.GAME, "HANDS IN A MATCH", asked_first_under=Heading.PRICE),
        on_coin_op=20,
    )
    coach: str = setting(
        "off",
        one_of(*map(str, Coach)),
        '"hint" marks the best choice; "grade" says afterwards what it was.',
        InMenu(Heading.GAME, "COACH"),
    )
    pace: str = setting(
        "quick",
        one_of(*_SPEEDS),
        "The cartridge deals three times slower.",
        InMenu(Heading.GAME, "PACE"),
    )
    attract_sound: bool = setting(
        False,
        FLAG,
        "Play a short tune every five minutes while nobody is playing.",
        InMenu(Heading.SOUND, "ATTRACT SOUND"),
    )


@dataclass(frozen=True)
class GameSettings(HouseOptions, _Play):
    @property
    def speed(self) -> int:
        """The speed of play, as a multiple of the cartridge's."""
        return _SPEEDS[self.pace]

    def seconds(self, cartridge_frames: float) -> float:
        return cartridge_frames / 60 / self.speed


@dataclass(frozen=True)
class TimeLimits:
    player: int = setting(
        20,
        _TIMEOUT,
        "Seconds that one player may keep the others waiting; 0 is for ever.",
        InMenu(Heading.GAME, "SECONDS FOR A PLAYER", 5),
    )
    table: int = setting(
        120,
        _TIMEOUT,
        "Seconds without a touch before the table closes; 0 is never.",
        InMenu(Heading.GAME, "SECONDS TO CLOSE THE TABLE", 10),
    )


def _pace_for(look: object) -> dict[str, object]:
    return {"game.pace": "cartridge" if look == LookName.CARTRIDGE else "quick"}


@dataclass(frozen=True)
class LookSettings:
    look: str = setting(
        "modern",
        one_of(*map(str, LookName)),
        "The cartridge's picture and sound are those of 1977. The menu's row sets the pace too.",
        InMenu(Heading.GAME, "LOOK AND PACE", asked_first_under=Heading.GAME, brings=_pace_for),
    )


SECTIONS = {"game": GameSettings, "timeouts": TimeLimits, "display": LookSettings}
