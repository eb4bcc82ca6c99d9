"""The faults that the screen is showing."""

import math

from cabinet.frame.inputs import Notice


class Notices:
    def __init__(self) -> None:
        self._by_topic: dict[str, tuple[str, float]] = {}

    def update(self, notice: Notice, now: float) -> bool:
        """Returns whether there is something new to say."""
        if notice.text is None:
            self._by_topic.pop(notice.topic, None)
            return False
        known = self._by_topic.get(notice.topic)
        until = math.inf if notice.seconds is None else now + notice.seconds
        self._by_topic[notice.topic] = (notice.text, until)
        return known is None or known[0] != notice.text

    def withdraw(self, text: str) -> None:
        """Ends whichever notice says this."""
        self._by_topic = {topic: each for topic, each in self._by_topic.items() if each[0] != text}

    def has(self, topic: str) -> bool:
        return topic in self._by_topic

    def text(self, topic: str) -> str:
        return self._by_topic.get(topic, ("", 0.0))[0]

    def has_lapsed(self, notice: Notice, now: float) -> bool:
        """Returns whether it was to be shown for a while, and that while is over."""
        return bool(notice.seconds) and now >= self._by_topic.get(notice.topic, ("", math.inf))[1]

    def for_players(self, now: float) -> tuple[str, ...]:
        if not self._by_topic:
            return ()
        return tuple(text for text, until in self._by_topic.values() if now < until)

    def for_operator(self, other_than: str = "") -> list[str]:
        return [text for topic, (text, _) in self._by_topic.items() if topic != other_than]
