"""`sudoku backup` and `sudoku restore`."""

import datetime

from sudoku_core.storage import Store
from tests.cli.game.games import sudoku_says
from tests.playing import SMALL, Player


def test_a_backup_moves_the_games_to_another_computer(sudoku_home, tmp_path, monkeypatch):
    with Store(sudoku_home) as store:
        Player(puzzle=SMALL, store=store).finish()
    stats = sudoku_says("stats").stdout
    monkeypatch.chdir(tmp_path)
    names = [f"sudoku-{datetime.date.today()}{more}.sqlite3" for more in ("", "-2")]
    for name in names:
        said = sudoku_says("backup").stdout
        assert said == f"Saved your games (1 won, 0 unfinished) and settings to {name}\n"
    monkeypatch.setenv("SUDOKU_HOME", str(tmp_path / "elsewhere"))
    assert [sudoku_says("restore", name).stdout for name in names] == [
        "Games restored: 1.\n",
        "You have all its games already.\n",
    ]
    assert sudoku_says("stats").stdout == stats


def test_another_file_is_neither_overwritten_nor_restored(tmp_path):
    (essay := tmp_path / "essay.txt").write_text("Mine")
    for command, cause in (("backup", "exists already"), ("restore", "is not a backup")):
        result = sudoku_says(command, str(essay))
        assert (result.exit_code, cause in result.stderr) == (2, True)
    assert essay.read_text() == "Mine"
