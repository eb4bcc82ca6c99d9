"""Each thing that the menu can do with a USB drive. All of them wait for it."""

from dataclasses import replace
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.frame.usb_drive import UsbAnswer, UsbJobKind, UsbRequest
from cabinet.route import backing_up, copying, exporting
from cabinet.route.cabinet_state import CabinetState
from cabinet.route.formats import backups, exports
from cabinet.route.formats.backups import Backup, SavedGames
from cabinet.route.formats.catalogue import Catalogue
from cabinet.route.formats.checked_file import BadFileError, left_out
from cabinet.route.restoring import Restore
from cabinet.route.usb_drive import mount
from cabinet.settings.schema import Schema
from cabinet.store.books.shifts import BookSet


class UsbJob:
    def __init__(
        self,
        request: UsbRequest,
        source: CabinetState,
        schema: Schema,
        game: SavedGames,
        drive: Path,
    ) -> None:
        self._request, self._source, self._drive = request, source, drive
        self._schema, self._game = schema, game
        self.restore: Restore | None = None
        self._done = self._still_to_do = ""  # of a job in two parts, in case the second fails

    def run(self) -> UsbAnswer:
        try:
            answer = self._do()
        except OSError as error:
            answer = self._failure(mount.trouble_with(self._drive, error))
        except BadFileError as error:
            cause = error.__context__
            answer = self._failure(
                mount.trouble_with(self._drive, cause)
                if isinstance(cause, OSError)
                else error.briefly()
            )
        except CabinetError as error:
            answer = self._failure(str(error))
        return replace(answer, is_safe=mount.is_let_go(self._drive))

    def _failure(self, cause: str) -> UsbAnswer:
        trouble = f"{self._still_to_do}{cause}. {mount.NO_HARM}"
        return UsbAnswer(self._request, done=self._done, trouble=trouble)

    def _do(self) -> UsbAnswer:
        request, source = self._request, self._source
        match request.job:
            case UsbJobKind.EXPORT:
                done, trouble = exporting.export(source, self._drive)
                return UsbAnswer(request, done=done, trouble=trouble)
            case UsbJobKind.BACK_UP:
                label = backing_up.add(source, self._schema, self._drive)
                return UsbAnswer(request, done=f"The backup of {label.title} is made")
            case UsbJobKind.READ_DATES:
                return UsbAnswer(request, dates=Catalogue(self._drive).latest_dates())
            case UsbJobKind.VISIT:
                self._done, trouble = exporting.export(source, self._drive)
                self._still_to_do = "The backup is not made. "
                backing_up.add(source, self._schema, self._drive)
                return UsbAnswer(request, done=f"{self._done}. The backup is made", trouble=trouble)
            case UsbJobKind.LIST_BACKUPS:
                found, bad = backing_up.listed(source, self._drive)
                trouble = left_out(bad) if bad or found else "There is no backup on this drive"
                return UsbAnswer(request, trouble=trouble, backups=tuple(found))
            case UsbJobKind.READ_SETTINGS:
                copied = copying.changes_for(source.settings, self._backup().settings, self._schema)
                return UsbAnswer(request, trouble=copied.remark, changes=copied.changes)
            case _:
                return self._prepare_restore()

    def _backup(self) -> Backup:
        return backups.read(self._drive / self._request.file, self._schema, self._game)

    def _prepare_restore(self) -> UsbAnswer:
        """Reads the backup and that cabinet's exports. Nothing is changed yet."""
        backup, bad = self._backup(), list[BadFileError]()
        files = Catalogue(self._drive).exports.by_identity[backup.label.identity]
        on_drive = exports.gather(files, BookSet({}), bad)
        # An export that a pulled drive has cut short may be the very one that says it is too late.
        if unread := [each for each in bad if isinstance(each.__context__, OSError)]:
            raise unread[0]
        self.restore = Restore(backup, on_drive, self._source.settings, self._schema, self._game)
        return UsbAnswer(
            self._request,
            trouble=left_out(bad),
            is_ready_to_restore=True,
            would_turn_free_play_on=self.restore.would_turn_free_play_on,
        )
