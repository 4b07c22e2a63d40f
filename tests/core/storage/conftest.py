import pytest

from sudoku_core.storage import Store, database


@pytest.fixture
def store(sudoku_home):
    with Store(sudoku_home) as store:
        yield store


@pytest.fixture
def file(sudoku_home):
    sudoku_home.mkdir(exist_ok=True)
    return sudoku_home / "games.sqlite3"


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.01)
