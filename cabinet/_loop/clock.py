"""Time, behind an interface that tests can replace."""

import time


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def sleep_until(self, moment: float) -> None:
        if (seconds := moment - time.monotonic()) > 0:
            time.sleep(seconds)
