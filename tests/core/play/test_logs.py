"""Stored logs keep their meaning, and long ones stay cheap."""

import pickle
import sys
import tracemalloc

from sudoku_core import Game, Grid
from sudoku_core.play import Enter, FillNotes, Note, Redo, Rewind, Undo, review
from sudoku_core.play.moves import Turn
from sudoku_core.storage.games import decode, encode
from tests.playing import EASY, SMALL, blanks, killer

A = blanks()[0]


def test_a_stored_fill_of_the_first_release_brings_struck_notes_back():
    struck = Game(EASY).play(FillNotes()).play(Note([A], 2))
    old = struck.play(decode('["fill-notes",{}]'))
    assert 2 in old.position().notes[A]
    assert 2 in pickle.loads(pickle.dumps(old)).position().notes[A]
    assert 2 not in struck.play(decode(encode(FillNotes()))).position().notes[A]


def test_a_stored_fill_of_notes_does_not_depend_on_what_a_release_sees_in_a_rule(monkeypatch):
    filled = Game(killer()).play(FillNotes())
    monkeypatch.delattr(Grid, "candidates")
    assert Game(killer(), filled.log).position().notes == filled.position().notes


def long_game(rounds):
    one, other = blanks(SMALL)[:2]
    fiddling = [Note([other], 2), Note([other], 4), Rewind(), Undo(), Undo(), Redo()]
    ending = [Enter(cell, SMALL.solution[cell]) for cell in blanks(SMALL)]
    moves = [Enter(one, 2), *fiddling * rounds, *ending]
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
        review(Game(SMALL, log))
        return calls, tracemalloc.get_traced_memory()[1]
    finally:
        sys.setprofile(None)
        tracemalloc.stop()


def test_four_times_the_moves_cost_at_most_four_times_as_much():
    short, long = cost(long_game(10)), cost(long_game(40))
    assert long[0] < 4 * short[0]
    assert long[1] < 4 * short[1]


def test_a_game_of_more_moves_than_python_nests_calls_pickles():
    game = Game(EASY, [Turn(at, Note([A], 2)) for at in range(1201)])
    assert pickle.loads(pickle.dumps(game)).position().notes == {A: {2}}
