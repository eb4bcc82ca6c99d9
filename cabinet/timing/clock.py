"""Time, behind an interface that tests can replace."""

import time


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def work(self) -> float:
        """Returns the time that this thread has spent running, rather than waiting."""
        return time.thread_time()

    def sleep_until(self, moment: float) -> None:
        if (seconds := moment - time.monotonic()) > 0:
            time.sleep(seconds)
