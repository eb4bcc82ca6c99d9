"""The settings of a running machine, which its operator can change."""

from collections.abc import Callable

from cabinet.settings.schema import Schema
from cabinet.settings.settings import Settings


class LiveSettings:
    def __init__(
        self,
        schema: Schema,
        settings: Settings,
        from_file: Settings,
        on_change: Callable[[Settings, dict[str, object]], None],
    ) -> None:
        self.schema = schema
        self.now = settings
        self.on_offer: dict[str, tuple[object, ...]] = {}  # by key, where it hangs on the hardware
        self._from_file = from_file
        self._on_change = on_change

    def differences(self) -> dict[str, object]:
        """Returns the changes that would undo all that was set on the cabinet's screen."""
        values = self._from_file.values.items()
        return {key: value for key, value in values if value != self.now.values[key]}

    def change(self, changes: dict[str, object]) -> None:
        """Raises SettingError, and changes nothing, if the result would not be allowed."""
        before, self.now = self.now, self.schema.changed(self.now, changes)
        self._on_change(before, changes)
