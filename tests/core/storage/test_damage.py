"""Damage crashes nothing, is told of, and costs no finished game."""

import datetime
import random
import re
import shutil
from contextlib import nullcontext, suppress
from pathlib import Path

import pytest

from sudoku_core import Grid, Puzzle, Session, StorageError, generate
from sudoku_core.play import FillNotes
from sudoku_core.rules import Prose
from sudoku_core.storage import Store
from tests.core.storage.troubles import contents, sql
from tests.playing import MEDIUM, SIX, SMALL, Player, blanks, installed

PAGE = 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A store's bytes, and its contents."""
    home = tmp_path_factory.mktemp("sound")
    with Store(home) as store:
        Player(puzzle=SMALL, store=store, title="won").finish()
        for puzzle, title in ((SIX, "six"), (MEDIUM, "nine")):
            player = Player(puzzle=puzzle, store=store, title=title, rate_later=True)
            for cell in blanks(puzzle)[:3]:
                player.right(cell)
        store.remember(theme="dark")
    held = contents(home)
    return (home / "games.sqlite3").read_bytes(), held


def flipped(data, bit):
    return data[: bit // 8] + bytes([data[bit // 8] ^ 1 << bit % 8]) + data[bit // 8 + 1 :]


def used_bits(data, count, seed):
    """Choose bits outside the pages' empty middles, where a flip would do nothing."""
    used = [place for place in range(len(data)) if any(data[max(0, place - 4) : place + 4])]
    rng = random.Random(seed)
    return [8 * place + rng.randrange(8) for place in rng.choices(used, k=count)]


def use_everything(home):
    """Do what the frontends do, and count the old games that are listed."""
    with Store(home) as store:
        store.settings()
        history, unfinished = store.history(), store.unfinished()
        history.table(), history.progress(9), history.headline(datetime.date.today())
        for game in (*history.wins, *unfinished):
            str(game), game.grid, history.most_missed
            with suppress(StorageError):
                Session.resume(store, game.id, plugins=installed()).tick()
        Player(store=store, title="fresh", rate_later=True).right(blanks()[0])
    with Store(home) as store:
        assert store.unfinished()[0].title == "fresh"
    return len(history.wins) + len(unfinished)


def test_no_flipped_bit_stops_play_or_saving(sound, tmp_path):
    data, listed, flips = sound[0], 0, 20
    for bit in used_bits(data, flips, seed=flips):
        home = tmp_path / str(bit)
        home.mkdir()
        (home / "games.sqlite3.copy").write_bytes(data)
        (home / "games.sqlite3").write_bytes(flipped(data, bit))
        listed += use_everything(home)
        shutil.rmtree(home)
    assert listed >= 0.95 * 3 * flips


@pytest.fixture(scope="module")
def long_history(tmp_path_factory):
    """The files of a store whose last win came after its last closing, and what it holds."""
    home, prose = tmp_path_factory.mktemp("long"), Prose("Words that fill a page. " * 400)
    with Store(home) as store:
        for seed in range(6):
            givens = generate(seed, shape=4).givens
            puzzle = Puzzle(givens if seed else Grid(givens.cells, givens.shape.with_rules(prose)))
            Player(puzzle=puzzle, store=store, rate_later=True).finish()
    store = Store(home)
    Player(puzzle=SIX, store=store, rate_later=True).finish()
    return {path.name: path.read_bytes() for path in home.iterdir()}, wins_in(store)


def wins_in(store):
    games = (Session.resume(store, win.id, plugins=installed()) for win in store.history().wins)
    return [session.game for session in games]


@pytest.mark.parametrize("filler", [bytes, random.Random(1).randbytes], ids=["zeros", "noise"])
def test_no_one_damaged_page_costs_a_finished_game(long_history, tmp_path, filler):
    files, wins = long_history
    data = files["games.sqlite3"]
    for start in range(0, len(data), PAGE):
        (home := tmp_path / str(start)).mkdir()
        (home / "games.sqlite3.copy").write_bytes(files["games.sqlite3.copy"])
        (home / "games.sqlite3").write_bytes(data[:start] + filler(PAGE) + data[start + PAGE :])
        with Store(home) as store:
            store.remember(theme="dark")  # so that a copy is due, before all has been read
        with Store(home) as store:
            assert wins_in(store) == wins, start


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database " * 99,
        lambda data: data[: len(data) // 3],
        lambda data: flipped(data, 8 * 18 + 2),  # which makes it read-only
        lambda data: flipped(data, 8 * 63),  # which makes it pass for an older version
    ],
    ids=["emptied", "garbage", "cut short", "read-only", "version"],
)
def test_a_damaged_store_is_told_of_set_aside_and_restored(sound, file, damage):
    damaged = damage(sound[0])
    Path(f"{file}.copy").write_bytes(sound[0])
    for times in (1, 2):
        file.write_bytes(damaged)
        with Store(file.parent) as store:
            store.remember(size=times + 4)
            store.remember(size=9)
            (warning,) = store.take_warnings()
        assert "damaged" in warning
        assert [path.read_bytes() for path in file.parent.glob("*damaged*")] == [damaged] * times
        assert contents(file.parent) == sound[1]


def test_an_emptied_store_with_no_copy_is_told_of_and_a_new_one_is_not(file, tmp_path):
    file.touch()
    assert "the file is empty" in Store(file.parent).take_warnings()[0]
    assert Store(tmp_path / "new").take_warnings() == []


def test_a_store_that_is_missing_comes_back_from_its_copy(sound, file):
    Path(f"{file}.copy").write_bytes(sound[0])
    assert "the file is missing" in Store(file.parent).take_warnings()[0]
    assert contents(file.parent) == sound[1]


def test_moves_since_the_copy_are_kept_as_far_as_they_can_be_read(sound, file):
    file.write_bytes(sound[0])
    player = Player(store=Store(file.parent), title="fresh")
    for cell in blanks()[:3]:
        player.right(cell)
    sql(file, "UPDATE moves SET move = '?' WHERE game = 4 AND number = 3")
    sql(file, "UPDATE games SET seconds = -1, day = 'someday' WHERE title = 'won'")
    wins, logs, _ = contents(file.parent)
    assert (wins, logs) == (["won"], {**sound[1][1], "fresh": player.session.game.log[:3]})


def test_a_game_that_lost_all_its_moves_goes_on_as_one_game(file):
    file.write_bytes(Path(__file__).with_name("version-2.sqlite3").read_bytes()[:-PAGE])
    with Store(file.parent) as store:
        listed = store.unfinished()
        Session.resume(store, plugins=installed()).play(FillNotes())
        assert len(store.unfinished()) == len(listed)


def test_a_damaged_copy_is_replaced_and_harms_nothing(sound, file):
    file.write_bytes(sound[0])
    Path(f"{file}.copy").write_bytes(b"rubbish" * 999)
    store = Store(file.parent)
    Player(puzzle=SIX, store=store, title="later").finish()
    assert store.take_warnings() == []
    file.write_bytes(b"")
    assert contents(file.parent)[0] == ["won", "later"]


def test_a_damaged_file_that_cannot_be_renamed_yet_loses_nothing(sound, file, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Sharing violation")

    file.write_bytes(sound[0][:-PAGE])
    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", refuse)
        store = Store(file.parent)
        Player(store=store, title="fresh").right(blanks()[0])
        assert len(store.unfinished()) == 3
    store.close()
    assert set(contents(file.parent)[1]) == {"six", "nine", "fresh"}


def store_with_a_game(home):
    with Store(home) as store:
        Player(store=store).right(blanks()[0])


def test_another_programs_database_is_set_aside(file):
    sql(file, "CREATE TABLE theirs (x)")
    before = file.read_bytes()
    assert "another program's" in Store(file.parent).take_warnings()[0]
    assert next(file.parent.glob("*damaged*")).read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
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


@pytest.mark.skipif("os.name != 'posix'", reason="Windows renames no open file")
def test_a_second_window_joins_the_store_that_replaced_a_damaged_one(file):
    store_with_a_game(file.parent)
    one, two = Store(file.parent), Store(file.parent)
    sql(file, "ALTER TABLE games RENAME TO lost")
    Player(store=one).right(blanks()[1])
    assert len(two.unfinished()) == 2
    assert two.take_warnings() == []


@pytest.mark.parametrize(("started", "games"), [(True, r"[1-9]\d* games"), (False, "0 games")])
def test_an_old_store_is_guarded_from_the_first_start_and_a_loss_is_told(tmp_path, started, games):
    file = tmp_path / "games.sqlite3"
    shutil.copy(Path(__file__).parent / "version-2.sqlite3", file)
    with Store(tmp_path) if started else nullcontext():
        copies = list(tmp_path.glob("*.copy"))  # before any close
    assert bool(copies) == started
    file.write_bytes(bytes(PAGE) + file.read_bytes()[PAGE:])
    with Store(tmp_path) as store:
        assert re.search(f"gave {games}", " ".join(store.take_warnings()))
