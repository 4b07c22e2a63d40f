"""A store of each released version opens whole. Neither a fixture nor its values may change."""

import datetime
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from sudoku_core import Session
from sudoku_core.play import Redo, Undo
from sudoku_core.storage import Settings, Store, schema
from sudoku_core.storage.file import connections
from tests.playing import CORRECTNESS, EASY, SILENT, VALIDITY, Player
from tests.support import ROOT

HERE = Path(__file__).parent


@pytest.fixture
def version_1(file):
    shutil.copy(HERE / "version-1.sqlite3", file)
    with Store(file.parent) as store:
        yield store
        assert store.take_warnings() == []


def test_every_version_has_a_fixture():
    names = {f"version-{number}.sqlite3" for number in range(1, schema.VERSION + 1)}
    assert {path.name for path in HERE.glob("*.sqlite3")} == names


def test_the_unfinished_game_of_version_1_goes_on(version_1):
    player = Player()
    view = player.reopen(version_1)
    assert view.grid == EASY.givens.place(0, 0, 1).place(2, 8, 1).place(5, 2, 1)
    assert (view.title, view.difficulty, view.seconds) == ("Ünfinished", "easy", 72.5)
    assert (view.feedback, view.scoring, view.score.total) == (VALIDITY, "accuracy", -340)
    assert (view[0, 2].notes, view[0, 2].colour) == ({2, 4, 8}, 4)
    assert (view[0, 4].notes, view[0, 4].centre) == ({2}, {6})
    assert len({type(turn.move) for turn in player.session.game.log}) == 13  # every kind it had
    assert player.play(Redo())[8, 8].digit == 9
    while player.view.can_undo:
        player.play(Undo())
    assert player.view.grid == EASY.givens


def test_the_history_of_version_1_is_unchanged(version_1):
    wins = version_1.history().wins
    assert [(w.shape.size, w.attempt, w.mode, w.seconds, w.score, w.missed) for w in wins] == [
        (4, 1, CORRECTNESS, 145, -4, ("hidden-single-box",)),
        (6, 2, SILENT, 130, None, ()),
    ]
    assert (wins[0].day, wins[0].par_seconds) == (datetime.date(2026, 12, 25), 34)
    won = Session.resume(version_1, wins[0].id)
    assert (won.view().score.total, len(won.review().mistakes)) == (-4, 1)


def test_the_settings_of_version_1_are_kept(version_1):
    assert version_1.settings() == Settings(
        feedback=SILENT,
        scoring="accuracy",
        difficulty="hard",
        size=6,
        theme="dark",
        show_clock=False,
        show_score=False,
        tidy_notes=False,
        highlight_digit=False,
        highlight_houses=False,
        recent_files=["puzzles/one.txt"],
    )


@pytest.mark.parametrize("last_step", ["CREATE TABLE more (x)", "NOT SQL"])
def test_a_migration_is_made_whole_or_not_at_all(file, monkeypatch, last_step):
    shutil.copy(HERE / "version-1.sqlite3", file)
    steps = (*schema.MIGRATIONS, ("ALTER TABLE games ADD COLUMN later", last_step))
    monkeypatch.setattr(schema, "MIGRATIONS", steps)
    monkeypatch.setattr(schema, "VERSION", len(steps))
    with closing(connections.connect(file)) as db:
        with suppress(sqlite3.OperationalError):
            connections.migrate(db)
        columns = db.execute("SELECT * FROM games").fetchone().keys()
        upgraded = db.execute("PRAGMA user_version").fetchone()[0] == len(steps)
    assert ("later" in columns) == upgraded == (last_step != "NOT SQL")


@pytest.mark.slow
@pytest.mark.skipif("os.name != 'posix'", reason="this forks")
@pytest.mark.parametrize("header", [b"S", b"?"], ids=["migration", "rescue"])
def test_a_start_that_is_killed_at_random_moments_loses_nothing(tmp_path, header):
    original = tmp_path / "original"
    original.write_bytes(header + (HERE / "version-1.sqlite3").read_bytes()[1:])
    program = [sys.executable, "-m", "tests.core.storage.killing_starts"]
    command = [*program, str(original), str(tmp_path / "home"), "100"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.stderr == ""
    kills, cut_short = map(int, result.stdout.split())
    assert (kills, cut_short > 0) == (100, True)
