"""A store of each released version opens whole. Neither a fixture nor its values may change."""

import datetime
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from sudoku_core import Session
from sudoku_core.play import Enter, Redo, Undo
from sudoku_core.storage import Settings, Store, tables
from sudoku_core.storage.games import decode, encode
from tests.core.storage.random_games import facts
from tests.core.storage.troubles import full_disk, sql
from tests.playing import CORRECTNESS, EASY, SILENT, VALIDITY, Player, installed
from tests.support import ROOT

HERE = Path(__file__).parent


def opened(file, version):
    shutil.copy(HERE / f"version-{version}.sqlite3", file)
    with Store(file.parent) as store:
        yield store
        assert store.take_warnings() == []


@pytest.fixture
def version_1(file):
    yield from opened(file, 1)


@pytest.fixture
def version_2(file):
    yield from opened(file, 2)


@pytest.mark.parametrize("version", range(1, tables.VERSION + 1))
def test_games_score_and_replay_as_in_the_release_that_stored_them(file, version):
    shutil.copy(HERE / f"played-{version}.sqlite3", file)
    expected = json.loads((HERE / f"played-{version}.json").read_text())
    with Store(file.parent) as store:
        for number, own in expected.items():
            moves = sql(file, f"SELECT move FROM moves WHERE game = {number} ORDER BY number")
            assert [(encode(decode(move)),) for (move,) in moves] == moves
            session = Session.resume(store, int(number), plugins=installed(), clock=lambda: 0.0)
            assert facts(session, version) == own
        assert store.take_warnings() == []


@pytest.mark.parametrize("version", [1, 2])
def test_a_copy_of_an_old_store_is_kept_as_it_was(file, version):
    old = shutil.copy(HERE / f"version-{version}.sqlite3", file.with_name("old"))
    shutil.copy(old, file)
    Store(file.parent).close()
    for query in ("PRAGMA user_version", "SELECT * FROM games", "SELECT * FROM moves"):
        assert sql(f"{file}.version-{version}", query) == sql(old, query)
    assert sql(file, "PRAGMA journal_mode") == [("delete",)]


def test_an_old_store_on_a_full_disk_is_read_but_not_upgraded(file):
    shutil.copy(HERE / "version-1.sqlite3", file)
    with full_disk(), Store(file.parent) as store:
        assert len(store.history().wins) == 2
    assert sql(file, "PRAGMA user_version") == [(1,)]


def test_games_that_version_2_left_waiting_are_taken_in(file):
    shutil.copy(HERE / "version-2.sqlite3", f"{file}.waiting-0123")
    with Store(file.parent) as store:
        assert len(store.history().wins) == 2
    assert not list(file.parent.glob("*waiting*"))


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


def test_an_unfinished_game_of_version_1_gets_its_picture(version_1):
    assert version_1.unfinished()[0].grid == Session.resume(version_1).game.grid


@pytest.mark.parametrize(("stage", "cells", "helped"), [(1, 0, False), (2, 0, True), (3, 1, True)])
def test_a_best_time_of_version_1_stands_unless_a_hint_told_a_step(file, stage, cells, helped):
    shutil.copy(HERE / "version-1.sqlite3", file)
    hint = f'["hinted",{{"stage":{stage},"technique":"x","cells":[],"digits":[],"notes":[]}}]'
    sql(file, "DELETE FROM moves WHERE move LIKE '%hinted%'")
    sql(file, f"UPDATE games SET hinted = {cells}")
    sql(file, f"INSERT INTO moves SELECT id, 999, 0, '{hint}' FROM games")
    with Store(file.parent) as store:
        assert store.history().standings[0].best_seconds == (None if helped else 145)


def test_a_second_attempt_of_version_1_counts_against_the_open_first(file):
    shutil.copy(HERE / "version-1.sqlite3", file)
    sql(file, "UPDATE games SET state = 'open', seconds = 1 WHERE length(puzzle) = 36")
    with Store(file.parent) as store:
        first = next(g for g in store.unfinished() if (g.shape.size, g.attempt) == (6, 1))
        assert Session.resume(store, first.id).view().attempt == 3


def test_the_game_of_version_2_with_every_kind_of_move_goes_on(version_2):
    player = Player()
    view, game = player.reopen(version_2), player.session.game
    assert len({type(turn.move) for turn in game.log}) == 21
    assert view.grid.to_line() == (
        "3...52.......4.3..8..3.675...1.....95.41.7.8.2......4.....3..7.7.85....4......8.6"
    )
    assert (view.title, view.difficulty, view.seconds) == ("Évery move", "expert", 80)
    assert (game.lost, game.helped, game.state.ranked_settings) == (True, True, (("mistakes", 1),))
    assert (view[0, 7].notes, view[0, 7].centre, view[0, 7].colour) == ({1, 6, 9}, {9}, 4)
    assert (view[0, 8].notes, view[0, 8].note_colours) == ({1, 8}, ((8, 2),))


def test_the_other_unfinished_games_of_version_2_go_on(version_2):
    _, ruled, typed = version_2.unfinished()
    assert (typed.title, typed.grid) == ("Typed", EASY.givens)
    session = Session.resume(version_2, ruled.id)
    session.play(Enter((0, 3), 3))
    assert any("it must be low" in str(broken) for broken in session.game.grid.violations())


def test_the_history_of_version_2_is_unchanged(version_2):
    history = version_2.history()
    assert [(w.variant, w.mode, w.seconds, w.score, w.missed) for w in history.ranked] == [
        ("", CORRECTNESS, 115, 307, ("full-house",)),
        ("killer", SILENT, 80, 1600, ()),
    ]
    assert [(loss.mode, loss.settings) for loss in history.losses] == [
        ("countdown", (("multiple", 0.5),)),
        ("three-mistakes", (("mistakes", 1),)),
    ]
    assert history.daily_streaks(datetime.date(2026, 12, 25), "beginner") == (1, 1)
    for win in history.wins:
        assert Session.resume(version_2, win.id).view().score.total == win.score


def test_the_settings_of_version_2_are_kept(version_2):
    settings = version_2.settings()
    assert (settings.plugin_settings, settings.window_size) == ((("multiple", 1.5),), (900, 700))
    assert (settings.size, settings.style, settings.variants) == (16, "minimal", ("killer", "x"))
    on = (settings.digit_first, settings.highlight_pairs, settings.resume_at_launch)
    assert (*on, settings.window_maximised) == (True,) * 4
    assert (settings.animate, settings.welcome) == (False, False)


@pytest.mark.parametrize("last_step", ["CREATE TABLE more (x)", "NOT SQL"])
def test_a_migration_is_made_whole_or_not_at_all(file, monkeypatch, last_step):
    shutil.copy(HERE / "version-1.sqlite3", file)
    steps = (*tables.MIGRATIONS, ("ALTER TABLE games ADD COLUMN later", last_step))
    monkeypatch.setattr(tables, "MIGRATIONS", steps)
    monkeypatch.setattr(tables, "VERSION", len(steps))
    with closing(tables.Tables(file)) as db:
        with suppress(sqlite3.OperationalError):
            db.migrated(len(steps))
        columns = db.execute("SELECT * FROM games").fetchone().keys()
        upgraded = db.execute("PRAGMA user_version").fetchone()[0] == len(steps)
    assert ("later" in columns) == upgraded == (last_step != "NOT SQL")


@pytest.mark.slow
@pytest.mark.skipif("os.name != 'posix'", reason="this forks")
@pytest.mark.parametrize("is_damaged", [False, True], ids=["migration", "recovery"])
def test_a_start_that_is_killed_at_random_moments_loses_nothing(tmp_path, is_damaged):
    original = tmp_path / "original"
    data = (HERE / "version-1.sqlite3").read_bytes()
    original.write_bytes(data[:-4096] if is_damaged else data)
    program = [sys.executable, "-m", "tests.core.storage.killing_starts"]
    command = [*program, str(original), str(tmp_path / "home"), "8"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.stderr == ""
    kills, cut_short = map(int, result.stdout.split())
    assert (kills, cut_short > 0) == (8, True)
