"""Asks what a pulse is worth on a line that has been learned, and only then turns the line on."""

from cabinet.coins.currency import decimals
from cabinet.coins.wording import amount_phrase
from cabinet.frame.controls import EXTRA_LINES, Control
from cabinet.frame.gestures import Frame
from cabinet.service.widgets.amounts import counted_in, dialled, figures_to_dial, units_in
from cabinet.service.widgets.digit_entry import DigitEntry, digit_wheels
from cabinet.service.widgets.idle_timer import IdleTimer
from cabinet.service.widgets.page import Page
from cabinet.settings.live import LiveSettings
from cabinet.settings.settings import worth_key


class PulseWorth(DigitEntry):
    def __init__(
        self,
        settings: LiveSettings,
        line: Control,
        wiring: dict[str, object],
        pulses: int,
        then: Page | None,
    ) -> None:
        """Asks. `wiring` is what turns the line on, and `pulses` how many the wizard heard."""
        self._settings, self._line, self._wiring, self._pulses = settings, line, wiring, pulses
        self._price = price = settings.now.coins.price()
        self.next = then
        self._idle = IdleTimer()
        unit, places = price.worth(1), decimals(price.currency)
        amount = unit * settings.now.units_per_pulse(line)
        if wiring and amount == unit and 10**places % unit == 0:
            amount = 10**places  # most give a pulse for each dollar, pound or euro
        question = f"WHAT IS ONE PULSE WORTH, IN {counted_in(price)}?"
        super().__init__(
            EXTRA_LINES[line].upper(),
            f"{question} IT STAYS OFF UNTIL YOU SAY." if wiring else question,
            digit_wheels(figures_to_dial(amount, price.currency)),
            self._take,
            self._in_all,
        )
        self.place = len(self.wheels) - len(str(amount))

    def update(self, frame: Frame) -> None:
        # No menu is around it to close it.
        self._idle.update(frame)
        if self._idle.seconds >= self.patience or Control.SERVICE in frame.gestures:
            self.done, self.next = True, None
        else:
            super().update(frame)

    def _in_all(self, text: str) -> str:
        if not (units := units_in(self._price, dialled(text))):
            return f"IT MUST BE {amount_phrase(self._price, 1)}, OR A MULTIPLE OF THAT."
        paid = amount_phrase(self._price, units * self._pulses)
        return f"PULSES HEARD: {self._pulses}. SO YOU PAID {paid}."

    def _take(self, text: str) -> str | None:
        if not (units := units_in(self._price, dialled(text))):
            return self._in_all(text)
        self._settings.change(self._wiring | {worth_key(self._line): units})
        return None
