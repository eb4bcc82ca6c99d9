"""The menu's rows for the price."""

from cabinet.coins.wording import price_phrases
from cabinet.service.settings.bonus_page import BonusPage
from cabinet.service.widgets.page import Entry, on_fire
from cabinet.settings.declare import Heading
from cabinet.settings.live import LiveSettings

_ROOM = 31  # letters, for a value beside a short label


def price_entries(settings: LiveSettings) -> list[Entry]:
    def bonuses() -> str:
        return str(len(settings.now.coins.bonus) or "NONE")

    def players_read() -> str:
        price = settings.now.coins.price()
        text = "FREE PLAY" if price.free_play else ", ".join(price_phrases(price))
        return text if len(text) <= _ROOM else text[: _ROOM - 3] + "..."

    return [
        Entry(Heading.PRICE, "BONUSES", on_fire(lambda: BonusPage(settings)), bonuses),
        Entry(Heading.PRICE, "PLAYERS READ", lambda push: None, players_read),
    ]
