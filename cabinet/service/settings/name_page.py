"""The names of the cabinet and its venue, spelt on a grid of letters or typed on a keyboard."""

from collections.abc import Callable
from string import ascii_uppercase, digits

from cabinet.frame.gestures import Frame, Push
from cabinet.frame.inputs import Typed
from cabinet.service.widgets.grid import Command, Grid, GridPage
from cabinet.service.widgets.page import Entry, Page, Remark, on_fire
from cabinet.service.widgets.views import VALUE_LETTERS, cut_to
from cabinet.settings.declare import Heading
from cabinet.settings.kinds import NAME, NAME_LENGTH
from cabinet.settings.live import LiveSettings

# The letters fill four rows, and DONE is one push up from most of the first.
_CELLS = (
    *(*ascii_uppercase, Command.SPACE, Command.DELETE, *digits, *".,'&-#()/!+"),
    *(Command.ACCENT, Command.CANCEL, Command.CLEAR, Command.DONE),
)
_COLUMNS = 7
_KEYS = {"\b": Command.DELETE, "\n": Command.DONE}
_ACCENTED = ("AÄÁÀÂÃÅÆ", "CÇ", "EÉÈÊË", "IÍÌÎÏ", "NÑ", "OÖÓÒÔÕØŒ", "Sß", "UÜÚÙÛ", "YÝŸ")
_NEXT_ACCENT = {a: b for each in _ACCENTED for a, b in zip(each, each[1:] + each[0], strict=True)}


class NamePage(GridPage):
    def __init__(self, title: str, about: str, name: str, keep: Callable[[str], None]) -> None:
        self.title, self._about, self.text, self._keep = title, about, name, keep
        self.grid = Grid(_CELLS, _COLUMNS)
        self._refusal = ""

    @property
    def wants_typing(self) -> bool:
        return True

    def answer(self) -> str:
        return f"{self.text}_"

    def remark(self) -> Remark:
        usual = f"{self._about} A KEYBOARD WORKS TOO: ENTER IS DONE."
        return Remark(self._refusal or usual, bool(self._refusal))

    def update(self, frame: Frame) -> None:
        typed = "".join(each.text for each in frame.inputs.messages if isinstance(each, Typed))
        for key in typed:
            if not self.done:
                self.take(_KEYS.get(key, key))
        super().update(frame)

    def push(self, push: Push) -> None:
        self._refusal = ""
        super().push(push)

    def take(self, cell: str) -> None:
        self._refusal = ""
        if cell is Command.DONE:
            self._keep(self.text)
        if cell is Command.DONE or cell is Command.CANCEL:
            self.done = True
        elif cell is Command.DELETE:
            self.text = self.text[:-1]
        elif cell is Command.CLEAR:
            self.text = ""
        elif cell is Command.ACCENT:
            self._accent_last_letter()
        else:
            self._add(" " if cell is Command.SPACE else cell)

    def _accent_last_letter(self) -> None:
        if (last := self.text[-1:]) in _NEXT_ACCENT:
            self.text = self.text[:-1] + _NEXT_ACCENT[last]
        else:
            self._refusal = "TAKE A LETTER SUCH AS E, AND THEN ACCENT UNTIL IT IS RIGHT."

    def _add(self, letter: str) -> None:
        if len(self.text) >= NAME_LENGTH:
            self._refusal = f"A NAME HAS ROOM FOR {NAME_LENGTH} LETTERS."
        elif NAME.tidy(self.text + letter) is None:
            self._refusal = "THAT CHARACTER CANNOT BE PART OF A NAME."
        else:
            self.text += letter


def name_entries(settings: LiveSettings) -> list[Entry]:
    def entry(label: str, key: str, about: str) -> Entry:
        def name() -> str:
            return str(settings.now.values[key])

        def keep(text: str) -> None:
            if text != name():
                settings.change({key: text})

        def page() -> Page:
            return NamePage(label, about, name(), keep)

        return Entry(Heading.CABINET, label, on_fire(page), lambda: cut_to(VALUE_LETTERS, name()))

    return [
        entry("NAME", "operator.name", "WHAT THE REPORTS CALL THIS CABINET."),
        entry("VENUE", "operator.venue", "WHERE IT STANDS, FOR COLLECTIONS FROM NOW ON."),
    ]
