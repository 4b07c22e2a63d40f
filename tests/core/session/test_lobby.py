import pytest

from sudoku_core import OptionError, generate
from sudoku_core.session import Lobby
from sudoku_core.storage import Settings, Store
from tests.playing import EASY, SILENT, VALIDITY


@pytest.fixture
def store(sudoku_home):
    with Store(sudoku_home) as store:
        yield store


def test_only_remembered_choices_outlast_the_run(store):
    lobby = Lobby(store)
    lobby.use(scoring="none", size=None)
    lobby.remember(feedback=SILENT)
    view = lobby.begin(EASY).view()
    assert (view.feedback, view.scoring) == (SILENT, "none")
    assert Lobby(store).choices == Settings(feedback=SILENT)
    assert Lobby(store, remembering=False).choices == Settings()
    with pytest.raises(OptionError, match="size"):
        lobby.use(size=17)


def test_a_remembered_plugin_that_is_gone_gives_way_to_the_default(store):
    store.remember(feedback="gone")
    lobby = Lobby(store)
    assert lobby.choices.feedback == VALIDITY
    assert lobby.take_warnings() == ["your feedback 'gone' is not installed; using the default"]
    assert lobby.take_warnings() == []


def test_a_seed_means_the_same_puzzle_whatever_was_played_last(store):
    store.remember(size=4, difficulty="expert")
    lobby = Lobby(store)
    assert lobby.recipe(seed=3)() == generate(3, difficulty="easy")
    assert lobby.recipe()().shape.size == 4
