"""The game's service page: the last rounds, for settling a dispute."""

from collections.abc import Sequence
from typing import Any

from cabinet.blackjack.rules.hand import Action
from cabinet.frame.bookkeeping import time_of_round
from cabinet.frame.gestures import Push
from cabinet.service.books.totals_pages import FromTheBooks
from cabinet.service.widgets.page import LEFT_OR_RIGHT
from cabinet.service.widgets.views import Row


class RoundsPage(FromTheBooks):
    title = "LAST TEN ROUNDS"
    hint = "←→: OTHERS   FIRE: BACK"
    _back = 0

    def rows(self) -> Sequence[Row]:
        rounds = self.books.rounds if self.books else []
        return _round_rows(rounds[-1 - self._back]) if rounds else [("NO ROUNDS YET.",)]

    def push(self, push: Push) -> None:
        super().push(push)
        count = len(self.books.rounds) if self.books else 0
        self._back = max(0, min(self._back - LEFT_OR_RIGHT.get(push.move, 0), count - 1))


def _round_rows(record: dict[str, Any]) -> list[Row]:
    result = record["result"]
    rows: list[Row] = [(f"ROUND {record['id']}", record["rules"])]
    rows += [(when,)] if (when := time_of_round(record)) else []
    rows.append(("DEALER " + " ".join(result["dealer"]),))
    for before, after in zip(record["seats"], result["seats"], strict=False):
        chips = f"{before['chips']} → {after['chips']}"
        rows += [("",), (f"SEAT {before['seat']}, BET {before['bet']}", chips)]
        if Action.INSURE in before["actions"]:
            rows.append((" TOOK INSURANCE",))
        rows += [(f" {hand['outcome']:4} {' '.join(hand['cards'])}",) for hand in after["hands"]]
    return rows
