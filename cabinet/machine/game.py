"""What the cabinet asks of a game, and what it gives one. It knows nothing else about it."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Protocol

from cabinet import log_wording
from cabinet.coins.cashier import Till
from cabinet.coins.price import Offer
from cabinet.frame.gestures import Frame
from cabinet.frame.log_lines import LogLine
from cabinet.frame.outbox import Outbox
from cabinet.frame.sounds import Tunes
from cabinet.graphics.scene import Scene
from cabinet.graphics.sprites import Sprite
from cabinet.language.languages import ENGLISH, Language
from cabinet.service.widgets.page import Entry
from cabinet.settings.settings import Settings


class Signs(NamedTuple):
    """What the cabinet has to tell the players. The game finds room for it."""

    now: float  # seconds since the start, for whatever blinks
    offer: Offer
    notices: tuple[str, ...]
    shows_keys: bool  # a keyboard is in use, so its keys are worth showing
    footnote: str  # for a title screen


class Game(Protocol):
    """A game that inherits from this may leave out the methods that have a body."""

    TITLE: ClassVar[str]
    SETTINGS: ClassVar[Mapping[str, type]] = {}  # its sections, by name
    TALLIES: ClassVar[Sequence[str]] = ()  # its columns in the books

    def __init__(self, settings: Settings, till: Till, outbox: Outbox, random: Random) -> None: ...

    def step(self, frame: Frame) -> None:
        """Plays one frame. It is not called in the service menu, or while there is no picture."""

    def draw(self, scene: Scene, signs: Signs) -> None: ...

    def save(self) -> dict[str, Any]:
        """Returns its document as JSON's types, after each frame in which it asked for a save."""

    def restore(self, document: Any, *, afresh: bool) -> Sequence[str]:
        """Takes up what it can of a document, and returns the names of the parts that it cannot.

        With `afresh`, a game under way is dropped unless it was paid for.
        """

    @property
    def is_idle(self) -> bool:
        """Whether nobody is playing, though a game may be waiting for its player."""

    @property
    def is_new(self) -> bool:
        """Whether nobody has ever played."""

    @property
    def paid_games(self) -> int:
        """The credits spent on games that are not over. Any that `restore` loses are given back."""

    @property
    def language(self) -> Language:
        """What its players read. Its scene and its signs come in that language."""
        return ENGLISH

    @property
    def seats_asked(self) -> frozenset[int]:
        """The sticks whose players the game is waiting for, for the lamps."""
        return frozenset()

    @property
    def is_celebrating(self) -> bool:
        """Whether a costly show is on or about to start, which may then have whole frames."""
        return False

    @classmethod
    def is_intact(cls, document: Any, rounds: Sequence[Any]) -> bool:
        """Returns whether the document would restore whole, and the rounds can all be shown.

        The document is None if nothing has been saved. No JSON makes this raise.
        """
        is_document = document is None or isinstance(document, dict)
        is_list = isinstance(rounds, list | tuple)
        return is_document and is_list and all(isinstance(each, dict) for each in rounds)

    @classmethod
    def merged(cls, on_card: Any, in_backup: Any, *, takes_games: bool) -> Any:
        """Returns a card's document after a restore. Any of the three may be None.

        The card's games are kept, and the backup's are taken only with `takes_games`.
        """
        if takes_games and in_backup is not None and not cls.paid_games_in(on_card):
            return in_backup
        return on_card

    @classmethod
    def paid_games_in(cls, document: Any) -> int:
        """Returns `paid_games` as it would be once the document, or None, was restored."""
        return 0

    @classmethod
    def in_words(cls, line: LogLine) -> str | None:
        """Words a line of the audit log, its own or the cabinet's, or returns None for neither."""
        return log_wording.in_words(line)

    def configure(self, settings: Settings) -> None:
        """Takes up a setting that the operator has changed."""
        return

    def coin_taken(self) -> None:
        return

    def resume(self, frame: Frame) -> None:
        """Takes the screen back from the operator, in this frame."""
        return

    def menu_entries(self) -> Sequence[Entry]:
        """Returns its own service pages. Its settings get their rows without being listed."""
        return ()

    def tunes(self) -> Tunes:
        return {}

    def art(self) -> Iterable[Sprite]:
        """Sprites worth making at the start, so that no frame of play has to."""
        return ()
