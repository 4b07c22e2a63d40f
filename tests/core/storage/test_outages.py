"""While the file cannot be written play goes on, and afterwards everything is stored."""

import shutil
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from sudoku_core import Session
from sudoku_core.storage import Store
from sudoku_core.storage.file import connections, disks
from tests.core.storage.troubles import contents, full_disk, locked, sql
from tests.playing import EASY, MEDIUM, SIX, SMALL, Player, blanks, installed

A, B, C = blanks()[:3]
outages = pytest.mark.parametrize("outage", [full_disk, locked])


@pytest.fixture(params=["local", "network"])
def disk(request, monkeypatch):
    monkeypatch.setattr(connections, "is_local", lambda _: request.param == "local")
    return request.param


@outages
@pytest.mark.parametrize("from_launch", [False, True])
def test_all_that_happened_in_an_outage_is_stored_after_it(disk, file, outage, from_launch):
    store = Store(file.parent)
    Player(puzzle=SIX, store=store, title="before").finish()
    Player(puzzle=MEDIUM, store=store, title="unwanted").right(blanks(MEDIUM)[0])
    if from_launch:
        store.close()
    with outage(file):
        store = Store(file.parent) if from_launch else store
        store.delete(store.unfinished()[0].id)
        Player(puzzle=SMALL, store=store, title="won").finish()
        left = Player(store=store, title="left")
        left.right(A)
        left.session.close()
        store.remember(theme="dark")
        assert [win.title for win in store.history().wins] == ["before", "won"]
        assert [game.title for game in store.unfinished()] == ["left"]
        assert len(store.take_warnings()) == 1
    store.close()
    assert not list(file.parent.glob("*waiting*"))
    wins, logs, settings = contents(file.parent)
    assert (wins, logs) == (["before", "won"], {"left": left.session.game.log})
    assert settings.theme == "dark"


def test_a_disk_that_is_full_at_the_very_first_launch_loses_nothing(sudoku_home):
    with full_disk():
        player = Player(store=Store(sudoku_home), title="first")
        player.right(A)
    player.session.tick()
    assert contents(sudoku_home)[1] == {"first": player.session.game.log}


@outages
def test_each_outage_gives_one_warning(store, file, outage):
    player = Player(store=store)
    for cells in (blanks()[:3], blanks()[3:6]):
        with outage(file):
            for cell in cells:
                player.right(cell)
                player.session.tick()
            assert len(player.session.take_warnings()) == 1
            assert player.session.take_warnings() == []
        player.session.tick()
    assert player.session.take_warnings() == []


def test_only_the_first_move_under_a_lock_waits_for_it(disk, file):
    store = Store(file.parent)
    player, waits = Player(store=store), []
    store._database._file.set_trace_callback(waits.append)
    with locked(file):
        for cell in (A, B, C):
            player.right(cell)
    assert [sql.split()[-1] for sql in waits if "busy_timeout" in sql] == ["100", "0", "0"]


def test_games_outlast_a_program_that_ends_under_a_lock(store, file):
    with locked(file):
        Player(puzzle=SMALL, store=store, title="won").finish()
        player = Player(store=store, title="open")
        player.right(A)
        store.remember(theme="dark")
        expected = contents(file.parent)  # another program, while the lock lasts
    assert expected[:2] == (["won"], {"open": player.session.game.log})
    assert contents(file.parent) == expected
    assert not list(file.parent.glob("*waiting*"))
    store.close()  # had the first program lived, nothing would stand twice
    assert contents(file.parent) == expected


def test_a_game_listed_in_an_outage_is_the_one_that_opens_after_it(store, file):
    with full_disk():
        Player(store=store, title="mine").right(A)
        (mine,) = store.unfinished()
    Player(puzzle=MEDIUM, store=Store(file.parent)).right(blanks(MEDIUM)[0])
    assert Session.resume(store, mine.id, plugins=installed()).view().title == "mine"


def test_a_puzzle_played_in_an_outage_is_still_a_second_attempt(tmp_path):
    home, away = tmp_path / "home", tmp_path / "away"
    with Store(home) as store:
        Player(puzzle=SMALL, store=store).finish()
    home.rename(away)
    home.touch()  # the folder is out of reach, so its games cannot even be read
    with Store(home) as store:
        assert Player(puzzle=SMALL, store=store).finish().attempt == 1
        home.unlink()
        away.rename(home)
        assert [win.attempt for win in store.history().wins] == [1, 2]


@pytest.mark.skipif("os.name != 'posix'", reason="Windows deletes no open file")
def test_a_game_in_play_outlasts_the_deletion_of_its_folder(store, sudoku_home):
    player = Player(store=store, title="mine")
    player.right(A)
    shutil.rmtree(sudoku_home)
    player.right(B)
    assert contents(sudoku_home)[1] == {"mine": player.session.game.log}


def test_only_a_local_disk_gets_a_write_ahead_log(disk, file):
    sql(file, "PRAGMA journal_mode = WAL")  # as the first release left every store
    player = Player(store=Store(file.parent))
    player.right(A)
    assert bool(list(file.parent.glob("*-shm"))) == (disk == "local")
    assert sql(file, "PRAGMA journal_mode") == [("wal" if disk == "local" else "delete",)]
    assert Session.resume(Store(file.parent), plugins=installed()).game.grid != EASY.givens


@pytest.mark.skipif("os.name != 'posix'", reason="Windows has no table of mounts")
@pytest.mark.parametrize(
    ("folder", "local"),
    [
        ("/srv/games", True),
        ("/school/ann/games", False),
        ("/school/ann/own disk/games", True),
        ("/schoolyard", True),
        ("/cloud/games", False),
    ],
)
def test_a_folder_is_as_local_as_its_innermost_mount(tmp_path, monkeypatch, folder, local):
    mounts = tmp_path / "mounts"
    mounts.write_text(
        "/dev/a / ext4 rw 0 0\nfiles:/home /school nfs4 rw 0 0\n"
        "/dev/b /school/ann/own\\040disk xfs rw 0 0\nme /cloud fuse.sshfs rw 0 0\n"
    )
    monkeypatch.setattr(disks, "_MOUNTS", mounts)
    assert disks.is_local(type(tmp_path)(folder)) == local


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\files\home\ann\g.db"), "file:////files/home/ann/g.db"),
        (PureWindowsPath(r"C:\Ann #1\g.db"), "file:///C:/Ann%20%231/g.db"),
        (PurePosixPath("/a?b/100%/g.db"), "file:///a%3Fb/100%25/g.db"),
    ],
)
def test_a_path_becomes_a_uri_with_no_host(path, uri):
    assert connections.uri_of(path) == uri
