"""Edit the kernel's cmdline.txt, which must stay one line."""

import re

from cabinet.errors import CabinetError
from installer.needs import Needs

_QUIET = ("quiet", "loglevel=3", "logo.nologo", "vt.global_cursor_default=0", "consoleblank=0")
_OURS = (
    *_QUIET,
    "systemd.show_status=false",  # or it lists its work when a step is slow or fails
    "cpufreq.default_governor=performance",  # or the kernel undoes the firmware's initial_turbo
)
_SERIAL_CONSOLE = re.compile(r"console=(serial0|ttyAMA0|ttyS0)(,.*)?")
_WORD = re.compile(r'(?:"[^"]*"|\S)+')
_FIRST_LINE = re.compile(r"([\ufeff\s]*)([^\r\n]*)(.*)", re.DOTALL)


def edit(text: str, needs: Needs) -> str:
    """Returns an unedited cmdline.txt with the cabinet's edits."""
    if not _words(text):
        raise CabinetError("cmdline.txt is empty. Restore it before the next boot")
    kept = [
        word
        for word in _words(text)
        if not _is_overridden(word)
        and not (needs.serial_console_off and _SERIAL_CONSOLE.fullmatch(word))
    ]
    return _with_words(text, kept + [word for word in _OURS if word not in kept])


def undo(text: str, backup: str | None) -> str:
    """Returns the text without the edits, but with whatever else has been changed since."""
    if backup is None:
        return text
    before = _words(backup)
    words = [word for word in _words(text) if word in before or word not in _OURS]
    for place, word in enumerate(before):
        if _SERIAL_CONSOLE.fullmatch(word):
            missing = not any(_SERIAL_CONSOLE.fullmatch(each) for each in words)
        else:
            missing = _is_overridden(word) and _key(word) not in map(_key, words)
        if missing:
            words.insert(place, word)
    return backup if words == before else _with_words(text, words)


def _is_overridden(word: str) -> bool:
    return word not in _OURS and _key(word) in map(_key, _OURS)


def _key(word: str) -> str:
    return word.partition("=")[0]


def _words(text: str) -> list[str]:
    return _WORD.findall(_FIRST_LINE.sub(r"\2", text, count=1))


def _with_words(text: str, words: list[str]) -> str:
    return _FIRST_LINE.sub(lambda parts: parts[1] + " ".join(words) + parts[3], text, count=1)
