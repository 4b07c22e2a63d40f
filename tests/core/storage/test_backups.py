import shutil
from pathlib import Path

import pytest

from sudoku_core import StorageError
from sudoku_core.storage import Store
from tests.core.storage.troubles import contents, locked, sql
from tests.playing import MEDIUM, SIX, SMALL, Player, blanks

A, B, C = blanks()[:3]


@pytest.fixture
def player(store):
    Player(puzzle=SMALL, store=store, title="won").finish()
    store.remember(theme="dark", size=6)
    store.save_draft("one", "a draft")
    player = Player(store=store, title="open")
    player.right(A)
    return player


@pytest.fixture
def backup(store, player, tmp_path):
    store.backup(tmp_path / "backup")
    return tmp_path / "backup"


@pytest.fixture
def other(tmp_path):
    with Store(tmp_path / "other") as store:
        yield store


def test_a_backup_restores_everything_and_stays_as_it_is(store, backup, other, file):
    before = backup.read_bytes()
    assert other.restore(backup) == 2
    assert contents(backup.parent / "other") == contents(file.parent)
    assert (other.history(), other.drafts()) == (store.history(), {"one": "a draft"})
    assert (backup.read_bytes(), list(backup.parent.glob("backup*"))) == (before, [backup])


def test_a_restore_overwrites_nothing_and_doubles_nothing(backup, other):
    Player(puzzle=SIX, store=other, title="theirs").finish()
    other.remember(theme="light")
    assert [other.restore(backup) for _ in range(2)] == [2, 0]
    assert {win.title for win in other.history().wins} == {"won", "theirs"}
    assert (other.settings().theme, other.settings().size) == ("light", 6)


def test_an_old_backup_takes_back_no_move(store, player, backup):
    player.finish()
    assert (store.restore(backup), store.unfinished()) == (0, [])


def test_a_game_that_went_on_elsewhere_is_taken_further(store, player, backup, other):
    other.restore(backup)
    player.finish()
    store.backup(backup.with_name("later"))
    assert other.restore(backup.with_name("later")) == 1
    assert (other.history().standings, other.unfinished()) == (store.history().standings, [])


def test_a_game_that_went_two_ways_is_kept_both_ways(store, player, backup, other):
    other.restore(backup)
    away = Player()
    away.reopen(other)
    grids = {player.right(B).grid, away.right(C).grid}
    other.backup(backup.with_name("away"))
    assert [store.restore(backup.with_name("away")) for _ in range(2)] == [1, 0]
    assert {game.grid for game in store.unfinished()} == grids


def test_a_puzzle_won_on_two_computers_ranks_once(backup, other):
    own = Player(puzzle=SMALL, store=other).finish(after=50)
    other.restore(backup)
    assert [win.seconds for win in other.history().ranked] == [own.seconds]


def test_a_restore_brings_back_a_deleted_game(store, backup):
    store.delete(store.unfinished()[0].id)
    store.delete_result(store.history().wins[0].id)
    assert store.restore(backup) == 2
    assert [game.title for game in store.history().wins] == ["won"]
    assert [game.title for game in store.unfinished()] == ["open"]


def test_a_store_of_version_1_is_a_backup_too(file, tmp_path):
    old = shutil.copy(Path(__file__).parent / "version-1.sqlite3", tmp_path / "old")
    shutil.copy(old, file)
    with Store(file.parent) as upgraded, Store(tmp_path / "new") as new:
        assert upgraded.restore(old) == 0
        assert new.restore(old) >= 3
        assert new.history().standings == upgraded.history().standings


def test_what_is_left_of_a_damaged_backup_is_restored(backup, other):
    backup.write_bytes(backup.read_bytes()[:-4096])
    assert other.restore(backup) == 2
    assert "damaged" in other.take_warnings()[0]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "no such file"),
        (lambda path: path.write_bytes(b""), "not a backup"),
        (lambda path: path.write_text(MEDIUM.givens.to_line()), "not a backup"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer release"),
    ],
)
def test_a_file_that_is_no_backup_is_refused(backup, other, spoil, cause):
    spoil(backup)
    with pytest.raises(StorageError, match=cause):
        other.restore(backup)


def test_a_backup_takes_no_files_place(store, backup):
    with pytest.raises(StorageError, match="exists already"):
        store.backup(backup)
    with pytest.raises(StorageError, match="nowhere"):
        store.backup(backup.parent / "nowhere" / "backup")


def test_in_an_outage_a_backup_is_whole_and_a_restore_fails(store, player, file, other, tmp_path):
    with locked(file):
        grid = player.right(B).grid
        store.backup(tmp_path / "backup")
        with pytest.raises(StorageError, match="locked"):
            store.restore(tmp_path / "backup")
    assert other.restore(tmp_path / "backup") == 2
    assert other.unfinished()[0].grid == grid
