"""While the file cannot be written play goes on, and afterwards everything is stored."""

import os
import shutil
import subprocess
import sys
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from sudoku_core import Session
from sudoku_core.storage import Store
from sudoku_core.storage.tables import uri_of
from tests.core.storage.troubles import contents, full_disk, locked, sql
from tests.playing import EASY, MEDIUM, SIX, SMALL, Player, blanks, installed
from tests.support import ROOT

A, B, C = blanks()[:3]
outages = pytest.mark.parametrize("outage", [full_disk, locked])
needs_unix = pytest.mark.skipif(os.name != "posix", reason="this needs a Unix")


def store_with_a_game(home):
    with Store(home) as store:
        Player(store=store).right(A)


@outages
@pytest.mark.parametrize("from_launch", [False, True])
def test_all_that_happened_in_an_outage_is_stored_after_it(file, outage, from_launch):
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
    assert not list(file.parent.glob("*pending*"))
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


def test_quitting_on_a_full_disk_is_told_until_there_is_room(store):
    player = Player(store=store)
    with full_disk():
        player.session.tick()
        store.remember(window_size=(800, 600))
        assert store.unsaved == ""  # no move has been made
        player.right(A)
        assert "moves are unsaved" in store.unsaved
    assert store.unsaved == ""


def test_unsaved_games_can_be_saved_elsewhere(tmp_path):
    (tmp_path / "taken").touch()
    store = Store(tmp_path / "taken" / "home")
    player = Player(store=store, title="mine")
    player.right(A)
    store.save_draft("key", "text")
    assert store.unsaved
    store.backup(tmp_path / "stick")
    player.session.close()
    assert store.unsaved == ""
    with Store(tmp_path / "home") as other:
        assert (other.restore(tmp_path / "stick"), other.drafts()) == (1, {"key": "text"})
    assert contents(tmp_path / "home")[1] == {"mine": player.session.game.log}


def test_two_windows_in_one_outage_share_the_pending_file(store, file):
    other = Store(file.parent)
    with locked(file):
        Player(store=store, title="one").right(A)
        Player(puzzle=SIX, store=other, title="two").right(blanks(SIX)[0])
        assert (store.unsaved, other.unsaved) == ("", "")
    assert set(contents(file.parent)[1]) == {"one", "two"}


def test_games_outlast_a_program_that_ends_under_a_lock(store, file):
    with locked(file):
        Player(puzzle=SMALL, store=store, title="won").finish()
        player = Player(store=store, title="open")
        player.right(A)
        store.remember(theme="dark")
        expected = contents(file.parent)  # another program, while the lock lasts
    assert expected[:2] == (["won"], {"open": player.session.game.log})
    assert contents(file.parent) == expected
    assert not list(file.parent.glob("*pending*"))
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


@needs_unix
@pytest.mark.slow
def test_kills_at_random_moments_lose_no_move_that_was_shown(tmp_path):
    result = subprocess.run(
        [sys.executable, "-m", "tests.core.storage.killing", str(tmp_path), "20"],
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.stderr == ""
    kills, shown, lost = map(int, result.stdout.split())
    assert (kills, lost) == (20, 0)
    assert shown >= kills / 2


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


def test_a_newer_store_is_left_untouched(file):
    store_with_a_game(file.parent)
    sql(file, "PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in file.parent.iterdir()}
    with Store(file.parent) as store:
        player = Player(puzzle=SMALL, store=store)
        assert player.finish().solved
        assert "newer release" in store.unsaved
        (warning,) = player.session.take_warnings()
    assert "newer release" in warning
    assert {path: path.read_bytes() for path in file.parent.iterdir()} == before


def test_a_store_that_a_newer_release_upgrades_meanwhile_is_not_written(store, file):
    player = Player(store=store)
    sql(file, "PRAGMA user_version = 99")
    player.right(A)
    assert sql(file, "SELECT count(*) FROM moves") == [(1,)]
    assert "newer release" in player.session.take_warnings()[0]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\files\home\ann\g.db"), "file:////files/home/ann/g.db"),
        (PureWindowsPath(r"C:\Ann #1\g.db"), "file:///C:/Ann%20%231/g.db"),
        (PurePosixPath("/a?b/100%/g.db"), "file:///a%3Fb/100%25/g.db"),
    ],
)
def test_a_path_becomes_a_uri_with_no_host(path, uri):
    assert uri_of(path) == uri
