import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from sudoku_core import Session, StorageError
from sudoku_core.storage import Store
from tests.core.storage.troubles import full_disk, sql
from tests.playing import EASY, SMALL, Player, blanks, installed
from tests.support import ROOT

A, B, C = blanks()[:3]
needs_unix = pytest.mark.skipif(os.name != "posix", reason="this needs a Unix")


def store_with_a_game(home):
    with Store(home) as store:
        Player(store=store).right(A)


@needs_unix
@pytest.mark.slow
def test_200_kills_at_random_moments_lose_no_move_that_was_shown(tmp_path):
    result = subprocess.run(
        [sys.executable, "-m", "tests.core.storage.killing", str(tmp_path), "200"],
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.stderr == ""
    kills, shown, lost = map(int, result.stdout.split())
    assert (kills, lost) == (200, 0)
    assert shown > kills


def test_a_full_disk_warns_once_and_nothing_is_lost_when_there_is_room_again(store, sudoku_home):
    player = Player(store=store)
    with full_disk():
        player.right(A)
        view = player.right(B)
        dark = store.remember(theme="dark")
    (warning,) = player.session.take_warnings()
    assert "cannot be saved" in warning
    assert dark.theme == "dark"
    player.session.tick()
    assert Session.resume(Store(sudoku_home), plugins=installed()).view().grid == view.grid


def test_unsaved_moves_that_another_window_overtook_are_kept_as_a_copy(store, sudoku_home):
    one, two = Player(store=store), Player()
    one.right(A)
    two.reopen(Store(sudoku_home))
    with full_disk():
        one.right(B)
    theirs, mine = two.right(C).grid, one.session.tick().grid
    grids = {Session.resume(store, game.id).view().grid for game in store.unfinished()}
    assert grids == {theirs, mine}
    assert theirs != mine


def test_a_store_that_another_program_has_locked_does_not_stop_play(file):
    player = Player(store=Store(file.parent))
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert player.right(A)[A].digit
    player.right(B)
    assert sql(file, "SELECT count(*) FROM moves") == [(3,)]


def test_a_folder_that_cannot_be_made_warns_once_and_play_goes_on(tmp_path):
    (tmp_path / "taken").touch()
    player = Player(puzzle=SMALL, store=Store(tmp_path / "taken" / "home"))
    assert player.finish().solved
    assert len(player.session.take_warnings()) == 1


@needs_unix
def test_a_read_only_folder_warns_once_and_its_games_still_open(file):
    store_with_a_game(file.parent)
    before = file.read_bytes()
    file.chmod(0o444)
    file.parent.chmod(0o555)
    script = (
        "from tests.playing import *; from sudoku_core.storage import Store; import sys\n"
        "player = Player(); filled = player.reopen(Store(sys.argv[1])).grid.filled\n"
        "print(filled, player.finish().solved, *player.session.take_warnings(), sep='\\n')"
    )
    # Root ignores permissions until it gives up that power.
    humble = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*humble, sys.executable, "-B", "-c", script, str(file.parent)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    file.parent.chmod(0o755)
    filled, solved, warning = result.stdout.splitlines()
    assert (int(filled), solved) == (EASY.givens.filled + 1, "True")
    assert "cannot be saved" in warning
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database " * 99,
        lambda data: data[: len(data) // 3],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
    ids=["garbage", "cut short", "bad pages"],
)
def test_a_damaged_store_is_set_aside_and_never_overwritten(file, damage):
    store_with_a_game(file.parent)
    damaged = damage(file.read_bytes())
    for times in (1, 2):
        file.write_bytes(damaged)
        with Store(file.parent) as store:
            player = Player(store=store)
            player.right(B)
            (warning,) = player.session.take_warnings()
            assert "damaged" in warning
            assert len(store.unfinished()) == 1
        kept = [p for p in file.parent.glob("*damaged*") if not p.name.endswith(("-wal", "-shm"))]
        assert [path.read_bytes() for path in kept] == [damaged] * times


def test_another_programs_database_is_set_aside(file):
    sql(file, "CREATE TABLE theirs (x)")
    before = file.read_bytes()
    assert "another program's" in Store(file.parent).take_warnings()[0]
    assert next(file.parent.glob("*damaged*")).read_bytes() == before


def test_a_newer_store_is_left_untouched(file):
    store_with_a_game(file.parent)
    sql(file, "PRAGMA user_version = 99")
    before = file.read_bytes()
    with Store(file.parent) as store:
        player = Player(puzzle=SMALL, store=store)
        assert player.finish().solved
        (warning,) = player.session.take_warnings()
    assert "newer release" in warning
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])


def test_a_store_that_a_newer_release_upgrades_meanwhile_is_not_written(store, file):
    player = Player(store=store)
    sql(file, "PRAGMA user_version = 99")
    player.right(A)
    assert sql(file, "SELECT count(*) FROM moves") == [(1,)]
    assert "newer release" in player.session.take_warnings()[0]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET move = '{' WHERE number = 1",
        "UPDATE moves SET move = '[\"teleport\", {}]'",
        "DELETE FROM moves WHERE number = 1",
        "UPDATE games SET puzzle = '12'",
    ],
)
def test_one_damaged_game_is_named_and_kept_off_the_list(file, damage):
    store_with_a_game(file.parent)
    sql(file, damage)
    with pytest.raises(StorageError, match="saved game 1 is damaged"):
        Session.resume(Store(file.parent), 1, plugins=installed())
    assert sql(file, "SELECT id FROM games") == [(1,)]
    assert Store(file.parent).unfinished() == []


def test_a_bad_or_unknown_setting_costs_only_itself(store, file):
    sql(file, "INSERT INTO settings VALUES ('size', '3'), ('later', '1'), ('theme', '\"dark\"')")
    settings = store.remember(show_score=False)
    assert (settings.size, settings.theme) == (9, "dark")
    assert sql(file, "SELECT value FROM settings WHERE name = 'later'") == [("1",)]


@needs_unix
def test_a_second_window_joins_the_store_that_replaced_a_damaged_one(file):
    store_with_a_game(file.parent)
    one, two = Store(file.parent), Store(file.parent)
    sql(file, "ALTER TABLE games RENAME TO lost")
    Player(store=one).right(B)
    assert len(two.unfinished()) == 2
    assert two.take_warnings() == []


def test_a_game_never_writes_over_the_one_that_has_its_number_in_a_new_file(store, sudoku_home):
    player = Player(store=store)
    other = SMALL.givens.to_line()
    sql(sudoku_home / "games.sqlite3", f"UPDATE games SET puzzle = '{other}', state = 'open'")
    player.right(A)
    assert [str(game.shape) for game in store.unfinished()] == ["9x9", "4x4"]
