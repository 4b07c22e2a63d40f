import sys

import pytest

from sudoku_core import Session
from sudoku_core.desk import Desk
from sudoku_core.session import Lobby
from sudoku_core.storage import Store
from tests.cli.game.games import PUZZLE
from tests.cli.game.player import Player
from tests.core.desk.errands import Errands

PLUGIN = """
from sudoku_core.plugins import Feedback, Score, hookimpl

class Cheer:
    name, reveals = "cheer", "nothing"
    description = "Cheers [bold]you[/wrong] on.\\x1b[2J"

    def assess(self, position):
        if position.last and position.grid[position.last] == 9:
            raise RuntimeError("no nines")
        return Feedback(message="Go [red]on[/blue]!")

class Sevens:
    name, description = "sevens", "Seven points an entry."

    def score(self, sheet):
        return Score({"[sevens]": 7 * len(sheet.entries)})

@hookimpl
def sudoku_feedback_strategies():
    return [Cheer()]

@hookimpl
def sudoku_scoring_policies():
    return [Sevens()]
"""


@pytest.fixture
def store(sudoku_home):
    with Store(sudoku_home) as store:
        yield store


@pytest.fixture
def extra_plugins(tmp_path, monkeypatch):
    """Install one plugin that works and one that cannot be imported."""
    site = tmp_path / "site"
    info = site / "extra-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: extra\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[sudoku.plugins]\nextra = extra_plugin\nshattered = no_such_module\n"
    )
    (site / "extra_plugin.py").write_text(PLUGIN)
    monkeypatch.syspath_prepend(site)
    yield
    sys.modules.pop("extra_plugin", None)


@pytest.fixture
def sit(store):
    """Give a function that opens the full-screen game on a puzzle, with no terminal."""
    players = []

    def sit(puzzle=PUZZLE, size=(80, 24), **options):
        while players:
            players.pop().close()
        lobby = Lobby(store)
        session = Session(puzzle, store=store, plugins=lobby.plugins, **options)
        players.append(Player(Desk(lobby, session, Errands()), size))
        return players[-1]

    yield sit
    while players:
        players.pop().close()
