"""When a stage of the image's build is made again, and what a failure says."""

import sys
from pathlib import Path

import pytest
from image_builder import cache, command, host

from cabinet.errors import CabinetError


class Build:
    """Two stages, of which the second uses a file that the first makes."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.source = folder, folder / "source"
        self.source.mkdir()
        (self.source / "game.py").write_text("one")
        self.packages = "pygame"
        self.failing = ""

    def run(self) -> list[str]:
        made = []

        def make(folder: Path) -> None:
            assert not list(folder.iterdir())
            (folder / "result").touch()
            if folder.name == self.failing:
                raise CabinetError("it failed")
            made.append(folder.name)

        base = cache.stage(self.folder / "base", [self.packages], make)
        cache.stage(self.folder / "game", [base / "result", self.source], make)
        return made


@pytest.fixture
def build(tmp_path: Path) -> Build:
    build = Build(tmp_path)
    assert build.run() == ["base", "game"]
    return build


def test_nothing_is_made_twice(build: Build) -> None:
    (build.source / "__pycache__").mkdir()
    (build.source / "__pycache__/game.pyc").touch()
    assert build.run() == []


def test_a_change_to_the_game_keeps_the_base(build: Build) -> None:
    (build.source / "game.py").write_text("two")
    assert build.run() == ["game"]
    (build.source / "game.py").rename(build.source / "other.py")
    assert build.run() == ["game"]


def test_a_base_that_is_made_again_takes_the_rest_with_it(build: Build) -> None:
    build.packages = "pygame swig"
    assert build.run() == ["base", "game"]
    (build.folder / "base").rename(build.folder / "gone")
    assert build.run() == ["base", "game"]


def test_a_stage_that_failed_is_not_kept(build: Build) -> None:
    build.packages, build.failing = "pygame swig", "game"
    with pytest.raises(CabinetError):
        build.run()
    build.failing = ""
    assert build.run() == ["game"]


def test_a_failing_tool_is_named_with_its_own_words() -> None:
    with pytest.raises(CabinetError, match=r"(?s)-c .* failed:\nno room$"):
        host.run(sys.executable, "-c", "import sys; sys.exit('no ' + 'room')")


def test_missing_tools_are_named_by_package_before_anything_is_built(
    monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("shutil.which", lambda tool: tool not in ("dtc", "mcopy"))
    assert command.main([]) == 2
    assert "apt-get install device-tree-compiler mtools\n" in capsys.readouterr().err
