"""The menu's pages for a USB drive. They only ask, and the drive is worked elsewhere."""

from collections.abc import Callable, Sequence
from functools import partial

from cabinet.frame.bookkeeping import Topic
from cabinet.frame.gestures import Push
from cabinet.frame.log_lines import LineKind, LogLine
from cabinet.frame.outbox import Outbox
from cabinet.frame.usb_drive import ListedBackup, RestoreRequest, UsbAnswer, UsbJobKind
from cabinet.service.settings.setting_words import changes_in_words
from cabinet.service.usb_drive.job_page import OutcomePage, RestoringPage, UsbJobPage
from cabinet.service.widgets.confirm import Confirm
from cabinet.service.widgets.page import LEFT_OR_RIGHT, UP_OR_DOWN, Entry, Page, on_fire
from cabinet.service.widgets.views import Row
from cabinet.settings.declare import Heading
from cabinet.settings.live import LiveSettings
from cabinet.settings.settings import SettingError

RESTORE, _COPY = "RESTORE A BACKUP", "COPY SETTINGS"
_LEAP = 10
_NAME_ROOM = 24  # letters
_MOST_CHANGES_LISTED = 12


def usb_drive_entries(settings: LiveSettings, outbox: Outbox) -> list[Entry]:
    def entry(title: str, job: UsbJobKind, then: Callable[[UsbAnswer], Page | None]) -> Entry:
        return Entry(
            Heading.USB_DRIVE, title, on_fire(lambda: UsbJobPage(title, outbox, job, then))
        )

    def record(answer: UsbAnswer) -> None:
        outbox.note(Topic.USB_DRIVE, LogLine.of(LineKind.USB_JOB, answer.done, answer.trouble))

    return [
        entry("EXPORT THE BOOKS", UsbJobKind.EXPORT, record),
        entry("BACK UP", UsbJobKind.BACK_UP, record),
        Entry(Heading.USB_DRIVE, RESTORE, on_fire(lambda: restore_page(outbox))),
        Entry(Heading.USB_DRIVE, _COPY, on_fire(lambda: copy_page(settings, outbox))),
    ]


def copy_page(settings: LiveSettings, outbox: Outbox) -> Page:
    def read_settings(backup: ListedBackup) -> Page:
        show = partial(_ask_to_copy, settings, outbox, backup)
        return UsbJobPage(_COPY, outbox, UsbJobKind.READ_SETTINGS, show, backup.file)

    return _pick_backup(_COPY, outbox, read_settings)


def restore_page(outbox: Outbox) -> Page:
    return _pick_backup(RESTORE, outbox, partial(AskToRestore, outbox))


def _pick_backup(title: str, outbox: Outbox, take: Callable[[ListedBackup], Page]) -> Page:
    def choose(answer: UsbAnswer) -> Page | None:
        return BackupList(title, answer, take) if answer.backups else None

    return UsbJobPage(title, outbox, UsbJobKind.LIST_BACKUPS, choose)


class BackupList(Page):
    hint = "↑↓: CHOOSE   FIRE: GO ON"

    def __init__(self, title: str, answer: UsbAnswer, take: Callable[[ListedBackup], Page]) -> None:
        self.title, self.backups, self._take = title, answer.backups, take
        self._trouble, self._place = answer.trouble, 0
        self._lay_out()

    def rows(self) -> Sequence[Row]:
        return self._rows

    def push(self, push: Push) -> None:
        super().push(push)
        if self.done and self._place < len(self.backups):
            self.next = self._take(self.backups[self._place])
        steps = UP_OR_DOWN.get(push.move, 0) + _LEAP * LEFT_OR_RIGHT.get(push.move, 0)
        self._place = (self._place + steps) % (len(self.backups) + 1)
        self._lay_out()

    def _lay_out(self) -> None:
        rows: list[Row] = [(note,) for note in (self._trouble, "FROM WHICH BACKUP?") if note]
        places = []
        for backup in self.backups:
            if backup.is_newest:
                whose = "THIS CABINET" if backup.is_this_cabinet else ""
                rows += [
                    ("",),
                    (f"{backup.name[:_NAME_ROOM] or 'CABINET'} {backup.short_id}", whose),
                ]
            places.append(len(rows))
            when = " ".join(filter(None, ("NEWEST" if backup.is_newest else "OLDER", backup.day)))
            rows += [(f" {when}", _last_collection(backup)), (f"  TAKEN: {backup.takings}",)]
        self._rows = [*rows, ("",), ("NONE OF THESE", "")]
        self.cursor = [*places, len(self._rows) - 1][self._place]


class AskToRestore(Confirm):
    def __init__(self, outbox: Outbox, backup: ListedBackup) -> None:
        self._outbox = outbox
        self._lines = [
            f"THE NAME, SETTINGS AND WIRING OF {_title(backup)} COME BACK, WITH ITS BOOKS AND BEST"
            " RUNS.",
            "ALL TAKINGS, COLLECTIONS, CREDITS AND PAID GAMES THAT ARE HERE NOW ARE KEPT.",
        ]
        if not backup.is_this_cabinet:
            self._lines.append(
                "THIS CABINET TAKES THE PLACE OF THAT ONE. TO SET UP ANOTHER LIKE IT, USE COPY"
                " SETTINGS."
            )

        def prepare() -> str:
            self.next = UsbJobPage(
                RESTORE, outbox, UsbJobKind.PREPARE_RESTORE, self._go_on, backup.file
            )
            return ""

        super().__init__(RESTORE, "", "RESTORE", prepare)

    def rows(self) -> Sequence[Row]:
        return [row for line in self._lines for row in ((line,), ("",))]

    def _go_on(self, answer: UsbAnswer) -> Page | None:
        if not answer.is_ready_to_restore:
            return None
        if answer.would_turn_free_play_on:
            return AskAboutFreePlay(self._outbox, answer)
        return RestoringPage(RESTORE, self._outbox, RestoreRequest(answer))


class AskAboutFreePlay(Page):
    title = RESTORE
    hint = "↑↓: CHOOSE   FIRE: GO ON"
    _QUESTION = (("THAT BACKUP WAS MADE ON FREE PLAY, AND THIS CABINET CHARGES.",), ("",))
    _CHOICES = ("RESTORE, AND KEEP THIS PRICE", "RESTORE, AND TURN FREE PLAY ON", "DO NOT RESTORE")
    cursor: int = len(_QUESTION)

    def __init__(self, outbox: Outbox, answer: UsbAnswer) -> None:
        self._outbox, self._answer = outbox, answer

    def rows(self) -> Sequence[Row]:
        return [*self._QUESTION, *((choice, "") for choice in self._CHOICES)]

    def push(self, push: Push) -> None:
        super().push(push)
        choice = self.cursor - len(self._QUESTION) + UP_OR_DOWN.get(push.move, 0)
        self.cursor = len(self._QUESTION) + choice % len(self._CHOICES)
        if self.done and choice < len(self._CHOICES) - 1:
            request = RestoreRequest(self._answer, keeps_price=choice == 0)
            self.next = RestoringPage(RESTORE, self._outbox, request)


class AskToCopy(Confirm):
    def __init__(self, rows: Sequence[Row], copy: Callable[[], str]) -> None:
        super().__init__(_COPY, "", "COPY", copy)
        self._rows = rows

    def rows(self) -> Sequence[Row]:
        return self._rows


def _ask_to_copy(
    settings: LiveSettings, outbox: Outbox, backup: ListedBackup, answer: UsbAnswer
) -> Page | None:
    if answer.changes is None:
        return None
    changes = dict(answer.changes)

    def outcome(done: str, trouble: str) -> Page:
        return OutcomePage(_COPY, UsbAnswer(answer.to, True, done, trouble, answer.is_safe))

    def copy() -> str:
        settings.change(changes)
        outbox.note(Topic.USB_DRIVE, LogLine.of(LineKind.SETTINGS_COPIED, _title(backup)))
        done = f"Settings are copied from {_title(backup)}"
        page.next = outcome(done, answer.trouble)
        return ""

    try:
        after = settings.schema.changed(settings.now, changes)
    except SettingError:
        return outcome("", "Nothing is changed: those settings do not fit this cabinet's")
    if not (rows := changes_in_words(settings.schema, settings.now, after)):
        return outcome("There is nothing to change", answer.trouble)
    if (more := len(rows) - _MOST_CHANGES_LISTED) > 0:
        rows[_MOST_CHANGES_LISTED:] = [(f"AND {more} MORE",)]
    remark = [("",), (answer.trouble,)] if answer.trouble else []
    page = AskToCopy([(f"FROM {_title(backup)}:",), ("",), *rows, *remark], copy)
    return page


def _last_collection(backup: ListedBackup) -> str:
    number = backup.last_collection
    return f"AFTER COLLECTION {number}" if number else "NO COLLECTION YET"


def _title(backup: ListedBackup) -> str:
    return f"{backup.name or 'cabinet'} ({backup.short_id})"
