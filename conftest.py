"""Set-up for the tests and for the examples in the docs."""

import gc
import shutil
from pathlib import Path

import pytest


def pytest_collection_finish():
    """Keep the garbage collector off the collected tests, which would take a twelfth of the run."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def sudoku_home(tmp_path, monkeypatch):
    """Keep every test away from the real saved games."""
    home = tmp_path / "sudoku-home"
    monkeypatch.setenv("SUDOKU_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def scratch_folder_for_docs(request, tmp_path, monkeypatch):
    """Run a page's examples in a folder of their own, beside a copy of the example puzzles."""
    if isinstance(request.node, pytest.DoctestItem):
        shutil.copytree(Path(__file__).parent / "examples/puzzles", tmp_path / "examples/puzzles")
        monkeypatch.chdir(tmp_path)
