"""Stored logs keep their meaning, and long ones stay cheap."""

import json
import pickle
import sys
import tracemalloc
from pathlib import Path

import pytest

from sudoku_core import Game, Puzzle
from sudoku_core.play import (
    BackToCheckpoint,
    Checkpoint,
    ColourNote,
    Enter,
    FillNotes,
    FillSingles,
    Note,
    Redo,
    Rewind,
    Undo,
    review,
)
from sudoku_core.play.moves import Begin, Configure, Hinted, Lose, Mode, Shown, Turn
from sudoku_core.storage import codec
from tests.core.play.released_logs import digest
from tests.playing import EASY, blanks

A, B = blanks()[:2]
LOGS = Path(__file__).with_name("released_logs.jsonl")


def test_the_first_releases_logs_replay_to_the_same_boards_and_sheets():
    records = [json.loads(line) for line in LOGS.read_text().splitlines()]
    assert records
    for record in records:
        texts = [(at, json.dumps(move, separators=(",", ":"))) for at, move in record["log"]]
        game = Game(Puzzle(record["puzzle"]), [Turn(at, codec.decode(text)) for at, text in texts])
        assert digest(game) == record["digest"]
        assert [(turn.at, codec.encode(turn.move)) for turn in game.log] == texts


def test_a_stored_fill_of_the_first_release_brings_struck_notes_back():
    struck = Game(EASY).play(FillNotes()).play(Note([A], 2))
    old = struck.play(codec.decode('["fill-notes",{}]'))
    assert 2 in old.position().notes[A]
    assert 2 in pickle.loads(pickle.dumps(old)).position().notes[A]
    assert 2 not in struck.play(codec.decode(codec.encode(FillNotes()))).position().notes[A]


@pytest.mark.parametrize(
    "move",
    [
        ColourNote([A, B], 2, 3),
        FillSingles(),
        Checkpoint(),
        BackToCheckpoint(),
        Begin([(A, 1)], [(B, 2), (B, 4)]),
        Mode("countdown", "conflicts", 2),
        Configure({"a": True, "b": 2, "c": 0.5, "d": "text"}),
        Lose("Out of time."),
        Shown(True, [A]),
        Hinted(3, "pointing", eliminations=[(A, 2)]),
    ],
    ids=lambda move: type(move).__name__,
)
def test_a_move_is_stored_whole(move):
    assert codec.decode(codec.encode(move)) == move


def long_game(rounds):
    fiddling = [Note([B], 2), Note([B], 4), Rewind(), Undo(), Undo(), Redo()]
    ending = [Enter(cell, EASY.solution[cell]) for cell in blanks()]
    moves = [Enter(A, 2), *fiddling * rounds, *ending]
    return [Turn(at, move) for at, move in enumerate(moves)]


def cost(log):
    """The calls made and the most memory held, to replay and review a log."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    tracemalloc.start()
    sys.setprofile(count)
    try:
        review(Game(EASY, log))
        return calls, tracemalloc.get_traced_memory()[1]
    finally:
        sys.setprofile(None)
        tracemalloc.stop()


def test_four_times_the_moves_cost_at_most_four_times_as_much():
    short, long = cost(long_game(40)), cost(long_game(160))
    assert long[0] < 4 * short[0]
    assert long[1] < 4 * short[1]


def test_a_game_of_thousands_of_moves_pickles():
    game = Game(EASY, [Turn(at, Note([A], 2)) for at in range(3001)])
    assert pickle.loads(pickle.dumps(game)).position().notes == {A: {2}}
