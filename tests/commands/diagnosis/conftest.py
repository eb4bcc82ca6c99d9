import pytest

from tests.commands.diagnosis.card import Card


@pytest.fixture
def card(tmp_path, monkeypatch):
    card = Card(tmp_path / "root", monkeypatch)
    yield card
    card.console.close()
