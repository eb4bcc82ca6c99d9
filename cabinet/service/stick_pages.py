"""The menu's pages for a USB stick. They only ask, and the stick is worked elsewhere."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from cabinet.frame.gestures import Push
from cabinet.frame.outbox import Outbox
from cabinet.frame.record import Topic
from cabinet.frame.stick import Job, OnStick, RestoreRequest, StickAnswer
from cabinet.service.confirm import Confirm
from cabinet.service.page import LEFT_OR_RIGHT, UP_OR_DOWN, Entry, Page, on_fire
from cabinet.service.stick_errand import ErrandPage, OutcomePage, RestoringPage
from cabinet.service.views import Row
from cabinet.settings.declare import Heading
from cabinet.settings.live import LiveSettings
from cabinet.settings.settings import SettingError

_RESTORE, _COPY = "RESTORE A BACKUP", "COPY SETTINGS"
_LEAP = 10
_NAME_ROOM, _VALUE_ROOM = 24, 18  # letters
_MOST_CHANGES_LISTED = 12


def stick_entries(settings: LiveSettings, outbox: Outbox) -> list[Entry]:
    def entry(title: str, job: Job, then: Callable[[StickAnswer], Page | None]) -> Entry:
        return Entry(Heading.STICK, title, on_fire(lambda: ErrandPage(title, outbox, job, then)))

    def record(answer: StickAnswer) -> None:
        outbox.note(Topic.STICK, ". ".join(filter(None, (answer.done, answer.trouble))))

    def read_settings(backup: OnStick) -> Page:
        show = partial(_ask_to_copy, settings, outbox, backup)
        return ErrandPage(_COPY, outbox, Job.READ_SETTINGS, show, backup.file)

    return [
        entry("EXPORT THE BOOKS", Job.EXPORT, record),
        entry("BACK UP", Job.BACK_UP, record),
        Entry(Heading.STICK, _RESTORE, on_fire(lambda: restore_page(outbox))),
        Entry(Heading.STICK, _COPY, on_fire(lambda: _pick_backup(_COPY, outbox, read_settings))),
    ]


def restore_page(outbox: Outbox) -> Page:
    return _pick_backup(_RESTORE, outbox, partial(AskToRestore, outbox))


def _pick_backup(title: str, outbox: Outbox, take: Callable[[OnStick], Page]) -> Page:
    def choose(answer: StickAnswer) -> Page | None:
        return BackupList(title, answer, take) if answer.backups else None

    return ErrandPage(title, outbox, Job.LIST_BACKUPS, choose)


class BackupList(Page):
    hint = "↑↓: CHOOSE   FIRE: GO ON"

    def __init__(self, title: str, answer: StickAnswer, take: Callable[[OnStick], Page]) -> None:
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
    def __init__(self, outbox: Outbox, backup: OnStick) -> None:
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
            self.next = ErrandPage(_RESTORE, outbox, Job.PREPARE_RESTORE, self._go_on, backup.file)
            return ""

        super().__init__(_RESTORE, "", "RESTORE", prepare)

    def rows(self) -> Sequence[Row]:
        return [row for line in self._lines for row in ((line,), ("",))]

    def _go_on(self, answer: StickAnswer) -> Page | None:
        if not answer.is_ready_to_restore:
            return None
        if answer.would_turn_free_play_on:
            return AskAboutFreePlay(self._outbox, answer)
        return RestoringPage(_RESTORE, self._outbox, RestoreRequest(answer))


class AskAboutFreePlay(Page):
    title = _RESTORE
    hint = "↑↓: CHOOSE   FIRE: GO ON"
    _QUESTION = (("THAT BACKUP WAS MADE ON FREE PLAY, AND THIS CABINET CHARGES.",), ("",))
    _CHOICES = ("RESTORE, AND KEEP THIS PRICE", "RESTORE, AND TURN FREE PLAY ON", "DO NOT RESTORE")
    cursor: int = len(_QUESTION)

    def __init__(self, outbox: Outbox, answer: StickAnswer) -> None:
        self._outbox, self._answer = outbox, answer

    def rows(self) -> Sequence[Row]:
        return [*self._QUESTION, *((choice, "") for choice in self._CHOICES)]

    def push(self, push: Push) -> None:
        super().push(push)
        choice = self.cursor - len(self._QUESTION) + UP_OR_DOWN.get(push.move, 0)
        self.cursor = len(self._QUESTION) + choice % len(self._CHOICES)
        if self.done and choice < len(self._CHOICES) - 1:
            request = RestoreRequest(self._answer, keeps_price=choice == 0)
            self.next = RestoringPage(_RESTORE, self._outbox, request)


class AskToCopy(Confirm):
    def __init__(self, rows: Sequence[Row], copy: Callable[[], str]) -> None:
        super().__init__(_COPY, "", "COPY", copy)
        self._rows = rows

    def rows(self) -> Sequence[Row]:
        return self._rows


def _ask_to_copy(
    settings: LiveSettings, outbox: Outbox, backup: OnStick, answer: StickAnswer
) -> Page | None:
    if answer.changes is None:
        return None
    changes = dict(answer.changes)

    def outcome(done: str, trouble: str) -> Page:
        return OutcomePage(_COPY, StickAnswer(answer.to, True, done, trouble, answer.is_safe))

    def copy() -> str:
        try:
            settings.change(changes)
        except SettingError as error:
            page.next = outcome("", f"Nothing is changed: {error}")
        else:
            outbox.note(Topic.STICK, done := f"Settings are copied from {_title(backup)}")
            page.next = outcome(done, answer.trouble)
        return ""

    if not changes:
        return outcome("There is nothing to change", answer.trouble)
    remark = [("",), (answer.trouble,)] * bool(answer.trouble)
    page = AskToCopy([(f"FROM {_title(backup)}:",), ("",), *_listed(changes), *remark], copy)
    return page


def _listed(changes: Mapping[str, object]) -> list[Row]:
    rows: list[Row] = []
    for key, value in list(changes.items())[:_MOST_CHANGES_LISTED]:
        shown = (
            ("OFF", "ON")[value] if isinstance(value, bool) else "NONE" if value == () else value
        )
        rows.append((key.replace(".", ": ").replace("_", " "), str(shown)[:_VALUE_ROOM]))
    more = len(changes) - len(rows)
    return [*rows, (f"AND {more} MORE",)] if more else rows


def _last_collection(backup: OnStick) -> str:
    number = backup.last_collection
    return f"AFTER COLLECTION {number}" if number else "NO COLLECTION YET"


def _title(backup: OnStick) -> str:
    return f"{backup.name or 'cabinet'} ({backup.short_id})"
