import shutil
from pathlib import Path

import pytest

from sudoku_core import MoveError, OptionError, Session, StorageError
from sudoku_core.play import Colour, Note, Pause, Redo, Undo
from sudoku_core.storage import Settings, Store
from tests.playing import CORRECTNESS, EASY, MEDIUM, SILENT, SMALL, Player, blanks, installed

A, B, C = blanks()[:3]


def second_window(first, home):
    other = Player(puzzle=first.puzzle)
    other.reopen(Store(home))
    return other


def test_a_game_comes_back_with_its_notes_undo_history_clock_and_score(store, sudoku_home):
    player = Player(CORRECTNESS, store=store, title="It's; --mine")
    player.wrong(A)
    for move in (Note([B, C], 2), Note([B], 4, centre=True), Colour([C], 2), Undo()):
        player.play(move)
    player.wait(11)
    before = player.view
    assert player.reopen(Store(sudoku_home)) == before
    assert player.play(Redo())[C].colour == 2


def test_the_scoring_can_change_until_the_first_move(store, sudoku_home):
    player = Player(store=store)
    assert player.session.choose_scoring("accuracy").scoring == "accuracy"
    player.right(A)
    with pytest.raises(MoveError, match="keeps the scoring"):
        player.session.choose_scoring("none")
    with pytest.raises(OptionError, match="accuracy"):
        player.session.choose_scoring("generous")
    assert player.reopen(Store(sudoku_home)).score.total == 100


def test_a_change_to_notes_alone_is_stored_before_it_shows(store, sudoku_home):
    Player(store=store).play(Note([A], 4))
    assert Session.resume(Store(sudoku_home), plugins=installed()).view()[A].notes == {4}


def test_ticks_store_the_clock(store):
    player = Player(store=store)
    player.right(A, after=1)
    player.wait(8)
    player.session.tick()
    assert store.unfinished()[0].seconds == 9


def test_resume_takes_the_latest_unfinished_game_and_ends_its_pause(store):
    older, newer = Player(puzzle=MEDIUM, store=store), Player(store=store)
    newer.right(A)
    older.right(blanks(MEDIUM)[0])
    older.play(Pause())
    Player(puzzle=SMALL, store=store).finish()
    assert [game.difficulty for game in store.unfinished()] == ["medium", "easy"]
    assert [game.difficulty for game in store.unfinished(EASY)] == ["easy"]
    assert newer.reopen(store).givens == MEDIUM.givens


def test_resume_says_when_there_is_nothing(store):
    with pytest.raises(StorageError, match="no unfinished game"):
        Session.resume(store)
    with pytest.raises(StorageError, match="no saved game 7"):
        Session.resume(store, 7)


def test_studying_a_puzzle_and_opening_it_anew_gains_no_time(store):
    looker = Player(store=store)
    looker.wait(120)
    looker.session.close()
    assert store.unfinished() == []
    view = Player(store=store).view
    assert (view.seconds, view.attempt) == (120, 1)


def test_a_restart_is_a_second_attempt(store):
    player = Player(SILENT, store=store, title="Mine")
    assert player.session.restart().attempt == 1
    player.right(A)
    view = player.session.restart()
    assert (view.grid, view.seconds, view.attempt) == (EASY.givens, 0, 2)
    assert (view.feedback, view.title, store.unfinished()) == (SILENT, "Mine", [])


def test_two_windows_on_one_game_keep_each_others_moves(store, sudoku_home):
    one = Player(store=store)
    one.right(A)
    two = second_window(one, sudoku_home)
    one.right(B, after=60)
    view = two.right(C, after=1)
    assert view.grid.filled == EASY.givens.filled + 3
    assert view.seconds == 65
    assert one.session.tick() == view
    assert len(store.unfinished()) == 1


def test_a_game_won_in_one_window_is_over_in_the_other_and_counts_once(store, sudoku_home):
    one = Player(puzzle=SMALL, store=store)
    one.right(blanks(SMALL)[0])
    two = second_window(one, sudoku_home)
    won = one.finish()
    with pytest.raises(MoveError, match="over"):
        two.right(blanks(SMALL)[1])
    assert two.view == won
    assert len(store.history().wins) == 1


def test_two_windows_change_different_settings(store, sudoku_home):
    assert store.settings() == Settings()
    other = Store(sudoku_home)
    store.remember(theme="dark", recent_files=["a.txt"])
    assert other.remember(show_clock=False) == Settings(
        theme="dark", show_clock=False, recent_files=("a.txt",)
    )
    with pytest.raises(OptionError, match="theme"):
        store.remember(theme="pink")


def test_drafts_are_listed_with_the_latest_first_until_they_are_emptied(store, sudoku_home):
    for key, text in (("a", "one"), ("b", "two"), ("c", "three"), ("a", "öne"), ("c", "")):
        store.save_draft(key, text)
    assert list(Store(sudoku_home).drafts().items()) == [("a", "öne"), ("b", "two")]


@pytest.mark.skipif("os.name != 'posix'", reason="Windows has no such permissions")
@pytest.mark.parametrize("is_old", [False, True])
def test_the_store_its_folder_and_its_backups_are_for_their_owner_alone(tmp_path, is_old):
    home = tmp_path / "home"
    if is_old:
        home.mkdir(0o755)
        shutil.copy(Path(__file__).with_name("version-2.sqlite3"), home / "games.sqlite3")
    with Store(home) as store:
        Player(puzzle=SMALL, store=store).finish()
        store.backup(tmp_path / "backup")
    paths = [home, tmp_path / "backup", *home.iterdir()]
    assert [path.name for path in paths if path.stat().st_mode & 0o077] == []


@pytest.mark.skipif("os.name != 'posix'", reason="Windows has no such permissions")
def test_a_folder_that_holds_other_things_keeps_its_permissions(tmp_path):
    (tmp_path / "essay.txt").touch()
    tmp_path.chmod(0o755)
    Store(tmp_path).close()
    assert tmp_path.stat().st_mode & 0o777 == 0o755


def test_a_title_from_a_file_name_that_is_not_unicode_is_stored(store):
    Player(store=store, title="caf\udce9.txt").right(A)
    assert store.unfinished()[0].title == "caf?.txt"


def test_a_restart_with_no_store_is_a_second_attempt():
    player = Player()
    player.right(A)
    assert player.session.restart().attempt == 2


def test_a_puzzle_opened_twice_keeps_the_moves_of_both_windows(store, sudoku_home):
    one, two = Player(store=store), Player(store=Store(sudoku_home))
    one.right(A)
    two.right(B)
    games = [Session.resume(store, game.id, plugins=installed()) for game in store.unfinished()]
    assert {game.view().grid for game in games} == {one.view.grid, two.view.grid}
