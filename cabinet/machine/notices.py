"""The faults that the screen is showing."""

import math
from typing import NamedTuple

from cabinet.frame.inputs import Notice
from cabinet.language.languages import ENGLISH, Language
from cabinet.language.phrase import Phrase


class _Shown(NamedTuple):
    text: str
    gist: Phrase
    until: float


class Notices:
    def __init__(self) -> None:
        self._by_topic: dict[str, _Shown] = {}

    def update(self, notice: Notice, now: float) -> bool:
        """Returns whether there is something new to say."""
        if notice.text is None:
            self._by_topic.pop(notice.topic, None)
            return False
        known = self._by_topic.get(notice.topic)
        until = math.inf if notice.seconds is None else now + notice.seconds
        self._by_topic[notice.topic] = _Shown(notice.text, notice.gist, until)
        return known is None or known.text != notice.text

    def has(self, topic: str) -> bool:
        return topic in self._by_topic

    def text(self, topic: str) -> str:
        return self._by_topic[topic].text if self.has(topic) else ""

    def has_lapsed(self, notice: Notice, now: float) -> bool:
        """Returns whether it was to be shown for a while, and that while is over."""
        known = self._by_topic.get(notice.topic)
        return bool(notice.seconds and known and now >= known.until)

    def for_players(self, now: float, tr: Language = ENGLISH) -> tuple[str, ...]:
        """Returns each in full, or in another language its gist: causes come only in English."""
        if not self._by_topic:
            return ()
        shown = [each for each in self._by_topic.values() if now < each.until]
        texts = (each.text if tr is ENGLISH else tr.translate(each.gist) for each in shown)
        return tuple(dict.fromkeys(texts))

    def for_operator(self, other_than: str = "") -> list[str]:
        return [each.text for topic, each in self._by_topic.items() if topic != other_than]
