"""Stored logs keep their meaning, and long ones stay cheap."""

import pickle
import sys
import tracemalloc

from sudoku_core import Game, Grid
from sudoku_core.play import Enter, FillNotes, Note, Redo, Rewind, Undo, moves, review
from sudoku_core.play.moves import Turn
from sudoku_core.storage.games import decode, encode
from tests.playing import EASY, SMALL, blanks, killer

A = blanks()[0]


STORED = {
    moves.Enter: '["enter",{"cell":[0,1],"digit":2,"tidy":true}]',
    moves.Erase: '["erase",{"cells":[[0,1]]}]',
    moves.Note: '["note",{"cells":[[0,1]],"digit":2,"centre":false}]',
    moves.CornerNote: '["corner-note",{"cells":[[0,1]],"digit":2}]',
    moves.Letter: '["letter",{"cells":[[0,1]],"letter":"A"}]',
    moves.Colour: '["colour",{"cells":[[0,1]],"colour":2}]',
    moves.AddColour: '["add-colour",{"cells":[[0,1]],"colour":2}]',
    moves.ColourNote: '["colour-note",{"cells":[[0,1]],"digit":2,"colour":3}]',
    moves.DrawLine: '["draw-line",{"points":[[1,1],[1,3]],"colour":2}]',
    moves.DrawCross: '["draw-cross",{"point":[1,1],"colour":2}]',
    moves.FillNotes: '["fill-notes",{"barred":[[[0,1],2]],"keep_struck":true}]',
    moves.TidyNotes: '["tidy-notes",{"barred":[[[0,1],2]]}]',
    moves.FillSingles: '["fill-singles",{"barred":[[[0,1],2]]}]',
    moves.Begin: '["begin",{"digits":[[[0,1],2]],"notes":[]}]',
    moves.Hinted: (
        '["hinted",{"stage":3,"technique":"pointing","cells":[],"digits":[],"notes":[],'
        '"eliminations":[[[0,1],2]]}]'
    ),
    moves.Shown: '["shown",{"whole":true,"cells":[[0,1]]}]',
    moves.Check: '["check",{"cells":[]}]',
    moves.Reveal: '["reveal",{"cell":[0,1]}]',
    moves.Rewind: '["rewind",{}]',
    moves.OutsideHelp: '["outside-help",{}]',
    moves.Undo: '["undo",{}]',
    moves.Redo: '["redo",{}]',
    moves.Checkpoint: '["checkpoint",{}]',
    moves.BackToCheckpoint: '["back-to-checkpoint",{"forgive":true}]',
    moves.Pause: '["pause",{}]',
    moves.Resume: '["resume",{}]',
    moves.Mode: '["mode",{"name":"countdown","reveals":"conflicts","edition":2}]',
    moves.Configure: '["configure",{"settings":[["mistakes",3]]}]',
    moves.Rank: '["rank",{"name":"countdown","settings":[]}]',
    moves.Lose: '["lose",{"reason":"Too slow."}]',
}


def test_every_move_keeps_its_stored_name_and_fields():
    bases = {"Move", "Edit", "_InCells", "OnCandidates"}
    kinds = (own for name, own in vars(moves).items() if name not in bases)
    assert set(STORED) == {k for k in kinds if isinstance(k, type) and issubclass(k, moves.Move)}
    for kind, text in STORED.items():
        assert (type(decode(text)), encode(decode(text))) == (kind, text)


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
    played = [Enter(one, 2), *fiddling * rounds, *ending]
    return [Turn(at, move) for at, move in enumerate(played)]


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
