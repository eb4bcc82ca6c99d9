"""The cabinet's own sections of the settings. A game brings its own."""

from collections.abc import Mapping
from dataclasses import dataclass

from cabinet.coins.price import Price
from cabinet.frame.bookkeeping import Site
from cabinet.settings import kinds
from cabinet.settings.declare import Heading, InMenu, setting
from cabinet.settings.harness.presets import PRESETS
from cabinet.settings.kinds import FLAG, MOST_UNIT_VALUE, MOST_UNITS, NONE, either, one_of, whole


@dataclass(frozen=True)
class DisplaySettings:
    fullscreen: bool = setting(True, FLAG, "Fill the screen, rather than a window.")
    margin: int = setting(
        0,
        whole(0, 15),
        "Percent of each edge kept clear, for overscan.",
        InMenu(Heading.PICTURE, "MARGIN", asked_first_under=Heading.PICTURE),
    )
    shape: str = setting(
        "auto",
        kinds.SHAPE,
        'The screen\'s true width to height; "auto" knows the usual modes of a tube.',
        InMenu(Heading.PICTURE, "SHAPE", asked_first_under=Heading.PICTURE),
    )
    rotation: int = setting(
        0,
        one_of(0, 90, 180, 270),
        "Degrees to turn the picture clockwise.",
        InMenu(Heading.PICTURE, "ROTATION", asked_first_under=Heading.PICTURE),
    )
    scanlines: bool = setting(
        False, FLAG, "Darken the gaps between rows of pixels.", InMenu(Heading.PICTURE, "SCANLINES")
    )
    overlay: bool = setting(
        False,
        FLAG,
        "Show refresh rate, frame cost, reserve and missed frames.",
        InMenu(Heading.PICTURE, "TIMING OVERLAY"),
    )
    reserve: str | float = setting(
        "auto",
        either(kinds.MILLISECONDS, one_of("auto", "off")),
        'How long before the vblank to poll; "off" polls at the start of the frame.',
    )


@dataclass(frozen=True)
class SoundSettings:
    volume: int = setting(
        70,
        whole(0, 100),
        "Percent; 0 is silent.",
        InMenu(Heading.SOUND, "VOLUME", step=5, asked_first_under=Heading.SOUND),
    )
    device: str = setting(
        "auto",
        kinds.SOUND_CARD,
        'Where the sound goes; "auto" is the HDMI port that has the screen.',
        InMenu(Heading.SOUND, "SOUND GOES TO", asked_first_under=Heading.SOUND),
    )


@dataclass(frozen=True)
class Coins:
    free_play: bool = setting(True, FLAG, "Set to false to charge a credit for each game.")
    currency: str = setting(
        NONE,
        kinds.CURRENCY,
        "With one, prices and the books are in money, and a ccTalk acceptor takes no other.",
    )
    unit_value: int = setting(
        1,
        whole(1, MOST_UNIT_VALUE),
        "What one unit is worth, in cents, pence and the like: 25 if a quarter gives one pulse.",
    )
    units_per_credit: int = setting(
        1, whole(1, MOST_UNITS), "The price. A pulse is one unit; a serial coin is its value."
    )
    units_per_coin2_pulse: int = setting(
        1, whole(1, MOST_UNITS), "Units for each pulse from the second coin slot."
    )
    units_per_note_pulse: int = setting(
        1, whole(1, MOST_UNITS), "Units for each pulse from the note acceptor."
    )
    units_per_card_pulse: int = setting(
        1, whole(1, MOST_UNITS), "Units for each pulse from the card reader."
    )
    bonus: tuple[tuple[int, int], ...] = setting(
        (), kinds.TIERS, "Better prices for more money: [[4, 5]] gives five credits for four units."
    )
    acceptor: str = setting(
        "pulse", one_of("pulse", "cctalk", "dg600f"), 'A plain coin switch is "pulse" too.'
    )
    port: str = setting("", kinds.PORT, "The serial acceptor's device.")
    dg600f_frames: str = setting(
        "any", one_of("any", "checked"), 'With "checked", only three-byte frames are money.'
    )
    cctalk_address: int | str = setting(
        "auto", either(whole(2, 255), one_of("auto")), "A ccTalk acceptor's address on its bus."
    )
    cctalk_checksum: str = setting(
        "auto", one_of("auto", "simple", "crc"), "The checksum that a ccTalk acceptor uses."
    )
    cctalk_values: tuple[tuple[int, int], ...] = setting(
        (), kinds.CHANNEL_VALUES, "Units for a token or a taught coin: [[7, 50]] for channel 7."
    )
    meter: bool = setting(False, FLAG, "Drive a mechanical coin meter.")
    units_per_meter_pulse: int = setting(
        1, whole(1, MOST_UNITS), "Units for each click of the meter."
    )
    lockout: bool = setting(
        False, FLAG, "Drive a lockout coil, which is powered while coins are welcome."
    )

    @property
    def is_serial(self) -> bool:
        return self.acceptor != "pulse"

    def price(self) -> Price:
        money = ("" if self.currency == NONE else self.currency, self.unit_value)
        return Price(self.units_per_credit, self.bonus, self.free_play, not self.is_serial, *money)

    @staticmethod
    def pulse_keys_in_use(values: Mapping[str, object]) -> list[str]:
        """Returns the PULSE_KEYS whose input is wired, or has been given a worth."""
        wired = {key.rpartition(".")[2] for key, each in values.items() if each not in (NONE, ())}
        wired_keys = {f"coins.units_per_{control}_pulse" for control in wired}
        return [key for key in PULSE_KEYS if key in wired_keys or values[key] != 1]


@dataclass(frozen=True)
class Operator:
    name: str = setting("", kinds.NAME, "What this cabinet is called in collections and reports.")
    venue: str = setting("", kinds.NAME, "Where it stands. Each collection keeps it.")
    venue_share: int = setting(
        0,
        whole(0, 100),
        "The venue's percent of the takings, less refunds.",
        InMenu(Heading.CABINET, "VENUE'S SHARE, %", step=5),
    )
    pin: str = setting(
        "",
        kinds.PIN,
        "Guards the service menu. Any change here replaces a PIN that was set there.",
        is_secret=True,
    )
    collector_pin: str = setting(
        "", kinds.PIN, "Opens the visit and nothing else. It needs pin to be set.", is_secret=True
    )

    @property
    def has_pin(self) -> bool:
        return self.pin not in ("", NONE)

    @property
    def has_collector_pin(self) -> bool:
        return self.collector_pin not in ("", NONE)

    def site(self) -> Site:
        return Site(self.name, self.venue, self.venue_share)


@dataclass(frozen=True)
class Controls:
    preset: str = setting("default", one_of(*PRESETS), "The harness, which sets default pins.")
    sticks: int = setting(
        3, whole(1, 3), "Sticks fitted. The last one also plays the seats to its right."
    )
    latching_select: bool = setting(False, FLAG, "Select stays where it is put: a flip is a press.")
    latching_reset: bool = setting(False, FLAG, "Reset stays where it is put: a flip is a press.")
    forget_wiring: int = setting(
        0,
        whole(0, 9999),
        "Change this number to undo, once, all that the wiring wizard has learned.",
    )


# What a coin is worth and what it buys. The acceptor decides what a unit is.
SERIAL_KEYS = ("coins.port", "coins.cctalk_values")
PULSE_KEYS = tuple(f"coins.units_per_{name}_pulse" for name in ("coin2", "note", "card"))
PRICE_KEYS = (
    *("coins.free_play", "coins.currency", "coins.unit_value", "coins.units_per_credit"),
    *("coins.bonus", "coins.acceptor", *SERIAL_KEYS, *PULSE_KEYS),
)

SECTIONS = {
    "display": DisplaySettings,
    "sound": SoundSettings,
    "coins": Coins,
    "operator": Operator,
    "controls": Controls,
}


def vanished_topic(key: str) -> str:
    return f"vanished {key}"


def vanished_notice(key: str) -> str:
    return f"{key} has gone from the settings file. Its last good value holds until you set it"
