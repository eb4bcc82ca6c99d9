"""Apply and undo the edits on the boot partition, with a backup beside each file."""

from collections.abc import Callable
from dataclasses import dataclass

from cabinet.errors import CabinetError
from installer import cmdline_txt, config_txt
from installer.needs import Needs
from installer.places import BOOT
from installer.system import System


@dataclass(frozen=True)
class BootFile:
    name: str
    edit: Callable[[str, Needs], str]
    undo: Callable[[str, str | None], str]

    @property
    def backup(self) -> str:
        return f"{self.name}.before-cabinet"

    def unedited(self, system: System) -> str:
        text = system.read(self.name)
        if text is None:
            raise CabinetError(
                f"{self.name} is missing. This is for Raspberry Pi OS, with its boot partition"
                " mounted. On another computer, see the README"
            )
        if "\0" in text:
            raise CabinetError(f"{self.name} is not plain text. Save it as UTF-8, not UTF-16")
        return self.undo(text, system.read(self.backup))

    def edited(self, system: System, needs: Needs) -> str:
        return self.edit(self.unedited(system), needs)

    def install(self, system: System, needs: Needs) -> bool:
        """Edits the file. Returns whether it had to change."""
        edited = self.edited(system, needs)
        if edited == system.read(self.name):
            return False
        system.write(self.backup, self.unedited(system))
        return system.write(self.name, edited)

    def uninstall(self, system: System) -> None:
        system.write(self.name, self.unedited(system))
        system.remove(self.backup)


CONFIG = BootFile(f"{BOOT}/config.txt", config_txt.edit, config_txt.undo)
CMDLINE = BootFile(f"{BOOT}/cmdline.txt", cmdline_txt.edit, cmdline_txt.undo)
BOOT_FILES = (CONFIG, CMDLINE)
