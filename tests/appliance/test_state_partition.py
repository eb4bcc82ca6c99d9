import pytest

from cabinet.store.disk.copies import MAIN, SECOND, WAL
from tests.appliance.fake_pi import SPARE, SPARE_UUID, FakePi

MOUNT = "etc/systemd/system/var-lib-cabinet.mount"


@pytest.fixture(autouse=True)
def _in_service(pi: FakePi) -> None:
    pi.install()
    pi.put("var/lib/cabinet/books", "takings")


def test_the_books_move_once_and_a_unit_mounts_them(pi: FakePi) -> None:
    assert pi.install("--state-partition", SPARE) == 0
    assert (pi.spare / "books").read_text() == "takings"
    assert not list(pi.state.iterdir())
    assert f"What=/dev/disk/by-uuid/{SPARE_UUID}\nWhere=/var/lib/cabinet\n" in pi.text(MOUNT)
    assert pi.ran[0] == "systemctl stop cabinet.service"
    assert "systemctl start --no-block cabinet.service" in pi.ran
    assert (pi.install("--state-partition", SPARE), pi.ran) == (0, [])
    assert (pi.install(), pi.ran) == (0, [])


def test_both_copies_of_the_store_move_with_their_logs(pi: FakePi) -> None:
    names = [copy + suffix for copy in (MAIN, SECOND) for suffix in ("", WAL)]
    for name in names:
        pi.put(f"var/lib/cabinet/{name}", name)
    assert pi.install("--state-partition", SPARE) == 0
    assert [(pi.spare / name).read_text() for name in names] == names
    assert not list(pi.state.iterdir())


@pytest.mark.parametrize(
    ("state", "comes_back"), [("activating", True), ("inactive", False), ("failed", False)]
)
def test_the_game_is_left_as_it_was_found(pi: FakePi, state: str, comes_back: bool) -> None:
    pi.game = state  # it is "activating" for as long as it waits for a display
    assert pi.install("--state-partition", SPARE) == 0
    assert ("systemctl start --no-block cabinet.service" in pi.ran) == comes_back


def test_uninstalling_leaves_the_books_on_the_partition(pi: FakePi) -> None:
    pi.install("--state-partition", SPARE)
    assert pi.uninstall() == 0
    assert MOUNT not in pi.files()
    assert (pi.spare / "books").read_text() == "takings"


def test_two_sets_of_books_are_both_left_alone(pi: FakePi) -> None:
    (pi.spare / "books").write_text("older takings")
    before = pi.files()
    assert (pi.install("--state-partition", SPARE), pi.files()) == (2, before)
    assert (pi.spare / "books").read_text() == "older takings"


def test_a_failed_copy_loses_nothing_and_the_game_comes_back(pi: FakePi) -> None:
    pi.failing = "cp "
    before = pi.files()
    assert (pi.install("--state-partition", SPARE), pi.files()) == (2, before)
    assert pi.ran[-1] == "systemctl start --no-block cabinet.service"


@pytest.mark.parametrize(
    ("device", "kind", "place", "cause"),
    [
        ("/dev/typo", "ext4", "", "no file system"),
        (SPARE, "vfat", "", "holds vfat"),
        (SPARE, "ext4", "/", "is mounted at /"),
    ],
)
def test_an_unfit_partition_is_refused(
    pi: FakePi, capsys: pytest.CaptureFixture[str], device: str, kind: str, place: str, cause: str
) -> None:
    pi.spare_kind, pi.spare_mounted_at = kind, place
    assert (pi.install("--state-partition", device), pi.ran) == (2, [])
    assert cause in capsys.readouterr().err
