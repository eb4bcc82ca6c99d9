"""Counts how long a service page has been left alone."""

from cabinet.frame.gestures import Frame


class IdleTimer:
    def __init__(self) -> None:
        self.seconds = 0.0

    def update(self, frame: Frame, is_in_use: bool = False) -> None:
        """Starts again at a push, or if the page says that it is in use."""
        # Customers' coins must not hold a page open, nor a paddle that was left at its stop.
        is_pushed = any(not (push.is_turned and push.repeat) for push in frame.pushes)
        self.seconds = 0.0 if is_pushed or is_in_use else self.seconds + frame.inputs.elapsed
