"""Set-up for the tests and for the examples in the docs."""

import gc
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


def pytest_ignore_collect(collection_path, config):
    """With `-m slow`, import only the window's tests and the files that have that mark."""
    is_candidate = collection_path.match("test_*.py") and collection_path.parent.name != "gui"
    if is_candidate and config.getoption("markexpr") == "slow":
        return b"mark.slow" not in collection_path.read_bytes() or None
    return None


def pytest_collection_finish():
    """Keep the garbage collector off the collected tests, which would take a twelfth of the run."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def sudoku_home(monkeypatch):
    """Keep every test away from the real saved games, and off the disk, which each move awaits."""
    with TemporaryDirectory(dir=IN_MEMORY, ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("SUDOKU_HOME", str(home := Path(folder, "sudoku-home")))
        yield home


@pytest.fixture(autouse=True)
def scratch_folder_for_docs(request, monkeypatch):
    """Run a page's examples in a folder of their own, beside a copy of the example puzzles."""
    if isinstance(request.node, pytest.DoctestItem):
        tmp_path = request.getfixturevalue("tmp_path")
        shutil.copytree(Path(__file__).parent / "examples/puzzles", tmp_path / "examples/puzzles")
        monkeypatch.chdir(tmp_path)
