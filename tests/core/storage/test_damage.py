"""A flipped bit crashes nothing, and costs as few games as it can."""

import datetime
import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from sudoku_core import Session, StorageError
from sudoku_core.storage import Store
from sudoku_core.storage.file import connections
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


@pytest.mark.parametrize("flips", [60, pytest.param(400, marks=pytest.mark.slow)])
def test_no_flipped_bit_stops_play_or_saving(sound, tmp_path, flips):
    data, listed = sound[0], 0
    for bit in used_bits(data, flips, seed=flips):
        home = tmp_path / str(bit)
        home.mkdir()
        (home / "games.sqlite3").write_bytes(flipped(data, bit))
        listed += use_everything(home)
        shutil.rmtree(home)
    assert listed >= 0.95 * 3 * flips


def test_damage_to_the_header_or_the_schema_loses_nothing(sound, tmp_path):
    data, held = sound
    header = [
        8 * 0,
        8 * 16,
        8 * 18 + 2,
        8 * 19 + 2,
        8 * 31 + 2,
        8 * 47 + 3,
        8 * 60 + 7,
        8 * 62,
        8 * 63 + 1,
    ]
    newer = {8 * 63, *range(8 * 63 + 2, 8 * 64)}  # these make the version of a later release
    for bit in {*header, *used_bits(data[:PAGE], 25, seed=1)} - newer:
        home = tmp_path / str(bit)
        home.mkdir()
        (home / "games.sqlite3").write_bytes(flipped(data, bit))
        assert contents(home) == held, bit


def test_a_damaged_store_of_version_1_is_carried_over_whole(file, tmp_path):
    data = (Path(__file__).parent / "version-1.sqlite3").read_bytes()
    (tmp_path / file.name).write_bytes(data)
    file.write_bytes(b"\xff" * PAGE + data[PAGE:])
    assert contents(file.parent) == contents(tmp_path)


def test_a_value_that_makes_no_sense_keeps_its_game_but_not_its_rank(sound, file):
    file.write_bytes(sound[0])
    sql(file, "UPDATE games SET seconds = -1, day = 'someday' WHERE title = 'won'")
    with Store(file.parent) as store:
        history = store.history()
        assert "damaged" in store.take_warnings()[0]
    assert ([win.title for win in history.wins], history.standings) == (["won"], ())
    assert contents(file.parent) == sound[1]


def test_a_rescued_game_goes_on_from_its_last_sound_move(sound, file):
    file.write_bytes(sound[0])
    sql(file, "UPDATE moves SET move = '?' WHERE game = 2 AND number = 3")
    file.write_bytes(b"\xff" + file.read_bytes()[1:])
    assert contents(file.parent)[1]["six"] == sound[1][1]["six"][:3]


def test_a_damaged_file_is_closed_before_it_is_renamed(sound, file, monkeypatch):
    file.write_bytes(sound[0])
    store, rename, opened = Store(file.parent), Path.rename, []
    opened.append(store._database._file)
    connect = connections.connect

    def noting(name, **options):
        db = connect(name, **options)
        if name == file:
            opened.append(db)
        return db

    def as_on_windows(path, target):
        for db in opened:
            with pytest.raises(Exception, match="closed database"):
                db.execute("SELECT 1")
        return rename(path, target)

    monkeypatch.setattr(connections, "connect", noting)
    monkeypatch.setattr(Path, "rename", as_on_windows)
    sql(file, "ALTER TABLE games RENAME COLUMN uid TO other")
    assert len(store.unfinished()) == 2
    assert len(list(file.parent.glob("*damaged*"))) == 1


def test_a_damaged_file_that_cannot_be_renamed_yet_loses_nothing(sound, file, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Sharing violation")

    file.write_bytes(b"\xff" + sound[0][1:])
    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", refuse)
        store = Store(file.parent)
        Player(store=store, title="fresh").right(blanks()[0])
        assert len(store.unfinished()) == 3
    store.close()
    assert set(contents(file.parent)[1]) == {"six", "nine", "fresh"}


@pytest.mark.parametrize("place", [0, 16, 103, PAGE - 900])
def test_moves_that_a_kill_left_in_the_log_are_carried_over_too(sound, tmp_path, file, place):
    (tmp_path / file.name).write_bytes(sound[0])
    with Store(tmp_path) as store:
        player = Player(store=store, title="fresh")
        player.right(blanks()[0])
        shutil.copy(tmp_path / f"{file.name}-wal", file.parent)
    file.write_bytes(flipped(sound[0], 8 * place + 7))
    assert contents(file.parent)[1] == {**sound[1][1], "fresh": player.session.game.log}
