"""The best runs since the cabinet was switched on, or was last left alone for hours."""

from cabinet.blackjack.table.scores.best_runs import BestRuns

KEPT_TONIGHT = 5
IDLE_HOURS = 4


class Tonight(BestRuns):
    """Short lists that are never saved, so that an ordinary player can top one."""

    def __init__(self) -> None:
        super().__init__(KEPT_TONIGHT)
        self._last_played = 0.0

    def tick(self, now: float, *, is_played: bool) -> None:
        if now - self._last_played >= IDLE_HOURS * 3600:
            self.clear()
            self._last_played = now
        elif is_played:
            self._last_played = now
