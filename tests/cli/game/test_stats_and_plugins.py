"""`sudoku stats` and `sudoku plugins`."""

import datetime
import json

import pytest

from sudoku_core import Session, generate
from sudoku_core.logic import TECHNIQUES
from sudoku_core.play import Enter
from tests.cli.game.games import PUZZLE, sudoku_says


def win(store, puzzle, first_wait):
    """Think for a while, then type the whole solution."""
    now = [0.0]
    session = Session(puzzle, scoring="accuracy", store=store, clock=lambda: now[0])
    now[0] = first_wait
    for cell in puzzle.shape.cells:
        if not puzzle.givens[cell]:
            session.play(Enter(cell, puzzle.solution[cell]))
    session.review()


@pytest.fixture
def history(store):
    win(store, generate(2, shape=4, difficulty="beginner", givens=8), 200)
    win(store, generate(1, shape=4, difficulty="beginner", givens=8), 100)
    Session(PUZZLE, title="Red\x1b[31m", store=store).play(Enter((0, 0), 5))
    return store.history()


def test_stats_before_any_game():
    assert sudoku_says("stats").stdout == "0 games won. Streak: 0 days (longest 0).\n"
    assert json.loads(sudoku_says("stats", "--json").stdout)["standings"] == []


def test_stats_shows_the_history(history):
    headline, table, plot, missed, unfinished = sudoku_says("stats").stdout.split("\n\n")
    assert headline == history.headline(datetime.date.today())
    modes, *rows = table.splitlines()
    assert modes == "Feedback: Show clashes. Scoring: Accuracy."
    assert [row.split() for row in rows] == [
        " ".join([row[0], *row[3:]]).split() for row in history.table()
    ]
    assert len(rows[0]) == len(rows[1]) <= 80
    slow, quick = (row.count("#") for row in plot.splitlines()[1:])
    (_, slow_share), (_, quick_share) = history.progress(2)
    assert (slow, quick) == (40, round(40 * quick_share / slow_share))
    assert TECHNIQUES[history.most_missed].title in missed
    assert "Red\\x1b[31m (easy 9x9), 56 cells left" in unfinished


def test_stats_as_json(history):
    data = json.loads(sudoku_says("stats", "--json").stdout)
    assert (data["won"], data["streak"], data["most_missed"]) == (2, 1, history.most_missed)
    assert data["standings"] == [
        {
            "size": 4,
            "difficulty": "beginner",
            "feedback": "per-move-validity",
            "scoring": "accuracy",
            "won": 2,
            "best_seconds": 100,
            "typical_seconds": 150,
            "best_score": 800,
            "typical_score": 800,
        }
    ]
    assert [point["day"] for point in data["progress"]] == [str(datetime.date.today())] * 2
    assert [game["blanks_left"] for game in data["unfinished"]] == [56]


def test_a_result_is_deleted_by_its_number(history):
    _, quick = sudoku_says("stats", "--results").stdout.splitlines()
    number, words = quick.split(maxsplit=1)
    assert sudoku_says("stats", "--delete", number).stdout == f"Deleted: {words}\n"
    assert json.loads(sudoku_says("stats", "--json").stdout)["standings"][0]["best_seconds"] == 200
    again = sudoku_says("stats", "--delete", number)
    assert (again.exit_code, "there is no result" in again.stderr) == (2, True)


def test_stats_reports_a_damaged_store(sudoku_home):
    sudoku_home.mkdir()
    (sudoku_home / "games.sqlite3").write_bytes(b"not a database" * 100)
    assert "damaged" in sudoku_says("stats").stderr


def test_plugins_lists_what_is_installed_and_names_what_is_broken(extra_plugins):
    result = sudoku_says("plugins")
    strategies, policies = result.stdout.split("\n\n")
    assert "  cheer\n      Cheers [bold]you[/wrong] on.\\x1b[2J" in strategies
    assert "  sevens\n      Seven points an entry." in policies
    assert [line.split()[0] for line in result.stdout.splitlines() if "(default)" in line] == [
        "per-move-validity",
        "correct-and-quick",
    ]
    assert "'shattered' failed to load" in result.stderr
