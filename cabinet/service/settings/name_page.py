"""The names of the cabinet and its venue, spelt on a grid of letters or typed on a keyboard."""

from collections.abc import Callable
from string import ascii_uppercase, digits

from cabinet.frame.gestures import Frame, Push
from cabinet.frame.inputs import Typed
from cabinet.service.widgets.grid import Grid, GridPage
from cabinet.service.widgets.page import Entry, Page, Remark, on_fire
from cabinet.settings.declare import Heading
from cabinet.settings.kinds import NAME, NAME_LENGTH
from cabinet.settings.live import LiveSettings

_SPACE, _DELETE, _CANCEL, _CLEAR, _DONE = "SPACE", "DELETE", "CANCEL", "CLEAR", "DONE"
# The letters fill four rows, and DONE is one push up from most of the first.
_CELLS = (*ascii_uppercase, _SPACE, _DELETE, *digits, *".,'&-#()/!+", _CANCEL, _CLEAR, _DONE)
_COLUMNS = 7
_KEYS = {"\b": _DELETE, "\n": _DONE}
_ROOM = 31  # letters, for a value beside a short label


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
        if cell == _DONE:
            self._keep(self.text)
        if cell in (_DONE, _CANCEL):
            self.done = True
        elif cell in (_DELETE, _CLEAR):
            self.text = self.text[:-1] if cell == _DELETE else ""
        else:
            self._add(" " if cell == _SPACE else cell)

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

        return Entry(Heading.CABINET, label, on_fire(page), lambda: _cut(name()))

    return [
        entry("NAME", "operator.name", "WHAT THE REPORTS CALL THIS CABINET."),
        entry("VENUE", "operator.venue", "WHERE IT STANDS, FOR COLLECTIONS FROM NOW ON."),
    ]


def _cut(text: str) -> str:
    return text if len(text) <= _ROOM else text[: _ROOM - 3] + "..."
