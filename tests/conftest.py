import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def sudoku_home(tmp_path, monkeypatch):
    """Keep every test away from the real saved games."""
    home = tmp_path / "sudoku-home"
    monkeypatch.setenv("SUDOKU_HOME", str(home))
    return home
