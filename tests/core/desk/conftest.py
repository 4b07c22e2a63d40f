import pytest

from sudoku_core import Session
from sudoku_core.desk import Desk
from sudoku_core.session import Lobby
from sudoku_core.storage import Store
from tests.core.desk.errands import Errands
from tests.playing import EASY


@pytest.fixture
def store(sudoku_home):
    with Store(sudoku_home) as store:
        yield store


@pytest.fixture
def sit(store):
    """Give a function that opens a desk on a game. Its `finish()` does the jobs in hand."""

    def open_desk(puzzle=EASY, **options):
        session = puzzle and Session(puzzle, store=store, **options)
        desk = Desk(Lobby(store), session, Errands())
        desk.finish = lambda: list(iter(desk.collect, False))
        return desk

    return open_desk


@pytest.fixture
def desk(sit):
    return sit()
