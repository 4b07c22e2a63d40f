import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudoku_core import Game, MoveError, Session
from sudoku_core.play import (
    Colour,
    Enter,
    Erase,
    FillNotes,
    Note,
    Pause,
    Pen,
    Redo,
    Resume,
    Rewind,
    TidyNotes,
    Undo,
)
from tests.playing import EASY, SMALL, Player, blanks

A, B, C = blanks()[:3]  # all in row 1
GIVEN = (0, 1)

cell = st.sampled_from(SMALL.shape.cells)
cells, digit = st.lists(cell, min_size=1, max_size=3), st.integers(1, 4)
moves = st.one_of(
    st.builds(Enter, cell, digit),
    st.builds(Enter, cell, digit),
    st.builds(Erase, cells),
    st.builds(Note, cells, digit, st.booleans()),
    st.builds(Colour, cells, digit),
    st.sampled_from([FillNotes(), TidyNotes(), Undo(), Redo(), Rewind()]),
)


def played(sequence):
    game = Game(SMALL)
    for number, move in enumerate(sequence):
        try:
            game = game.play(move, at=number)
        except MoveError:
            continue
    return game


def test_a_move_makes_a_new_game():
    game = Game(EASY)
    assert game.play(Enter(A, 1)).grid[A] == 1
    assert game.grid == EASY.givens


@given(st.lists(moves, max_size=30))
def test_a_game_is_its_puzzle_and_its_log(sequence):
    game = played(sequence)
    for copy in (Game(SMALL, game.log), pickle.loads(pickle.dumps(game))):
        assert (copy, hash(copy), copy.grid, copy.sheet()) == (
            game,
            hash(game),
            game.grid,
            game.sheet(),
        )
    assert attrs.evolve(game, log=()).grid == SMALL.givens
    assert all(
        game.grid[cell] == SMALL.givens[cell] for cell in SMALL.shape.cells if SMALL.givens[cell]
    )


@given(st.lists(moves, max_size=20))
def test_one_action_is_one_undo(sequence):
    player = Player(puzzle=SMALL)
    for move in sequence:
        before = player.view.squares
        try:
            after = player.play(move).squares
        except MoveError:
            continue
        if after != before and not isinstance(move, Undo):
            assert player.play(Undo()).squares == before
            assert player.play(Redo()).squares == after


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (Enter(GIVEN, 1), "r1c2 is a given"),
        (Erase([GIVEN]), "r1c2 is a given"),
        (Note([GIVEN], 1), "r1c2 is a given"),
        (Enter(A, 10), "use 1 to 9"),
        (Enter(A, 0), "use 1 to 9"),
        (Enter((9, 0), 1), "outside"),
        (Colour([A], 7), "not a colour"),
        (Undo(), "nothing to undo"),
        (Redo(), "nothing to redo"),
        ("undo", "not a move"),
    ],
)
def test_an_illegal_move_says_why(move, words):
    with pytest.raises(MoveError, match=words):
        Game(EASY).play(move)


def test_time_cannot_run_backwards():
    with pytest.raises(MoveError, match="cannot follow"):
        Game(EASY).play(Enter(A, 1), at=9).play(Enter(B, 2), at=8)


def test_a_paused_game_takes_no_entry():
    paused = Game(EASY).play(Pause())
    with pytest.raises(MoveError, match="paused"):
        paused.play(Enter(A, 1))
    assert paused.play(Resume()).play(Enter(A, 1)).grid[A] == 1


def test_a_move_that_changes_nothing_is_not_logged():
    game = Game(EASY).play(Enter(A, 1))
    assert game.play(Enter(A, 1)).play(Erase([B])) is game


def test_a_new_move_ends_redo():
    player = Player()
    player.right(A)
    assert player.play(Undo()).can_redo
    assert not player.right(B).can_redo


def test_a_note_on_several_cells_is_added_unless_all_have_it():
    player = Player()
    player.play(Note([A], 4))
    view = player.play(Note([A, B, GIVEN], 4))
    assert (view[A].notes, view[B].notes, view[GIVEN].notes) == ({4}, {4}, set())
    view = player.play(Note([A, B, GIVEN], 4))
    assert view[A].notes == view[B].notes == set()


@pytest.mark.parametrize("take_back", [Undo(), Erase([A]), Enter(A, 1)])
def test_notes_that_a_wrong_digit_wiped_come_back(take_back):
    player = Player()
    player.play(Note([A, B], 2))
    player.play(Note([C], 2, centre=True))
    view = player.play(Enter(A, 2))
    assert (view[B].notes, view[C].centre) == (set(), set())
    view = player.play(take_back)
    assert (view[B].notes, view[C].centre) == ({2}, {2})


def test_a_wiped_note_stays_away_while_another_peer_holds_its_digit():
    player = Player()
    player.play(Note([B], 2))
    player.play(Enter(A, 2))
    player.play(Enter(C, 2))
    assert player.play(Erase([A]))[B].notes == set()


def test_notes_are_filled_and_tidied_on_request():
    player = Player()
    view = player.play(FillNotes())
    assert all(view[cell].notes == EASY.givens.candidates(*cell) for cell in blanks())
    assert 1 in player.play(Enter(A, 1, tidy=False))[B].notes
    assert player.play(TidyNotes())[B].notes == view[B].notes - {1}


def test_erase_clears_the_digit_then_the_notes_then_the_colour():
    player = Player()
    for move in (Colour([A], 3), Note([A], 8), Enter(A, 1)):
        player.play(move)
    layers = [player.play(Erase([A]))[A] for _ in range(3)]
    assert [(s.digit, s.notes, s.colour) for s in layers] == [
        (0, {8}, 3),
        (0, set(), 3),
        (0, set(), 0),
    ]


def test_going_back_to_the_first_mistake_keeps_what_came_before_it():
    player = Player()
    sound = player.right(A).squares
    assert player.play(Rewind()).message == "No mistakes so far."
    player.wrong(B)
    muddled = player.right(C).grid
    view = player.play(Rewind())
    assert (view.squares, view.message) == (sound, "Back to before the first mistake.")
    assert player.play(Undo()).grid == muddled


def test_filling_notes_leaves_a_cell_with_centre_notes_alone():
    player = Player()
    player.play(Note([A], 1, centre=True))
    assert player.play(FillNotes())[A].notes == set()


@pytest.mark.parametrize(
    ("pen", "cells", "move"),
    [
        (Pen.DIGIT, [A], Enter(A, 3, tidy=False)),
        (Pen.DIGIT, [A, B], Note([A, B], 3)),
        (Pen.NOTE, [A], Note([A], 3)),
        (Pen.CENTRE, [A, B], Note([A, B], 3, centre=True)),
        (Pen.COLOUR, [A], Colour([A], 3)),
    ],
)
def test_a_pen_turns_a_number_into_its_move(pen, cells, move):
    assert pen.write(frozenset(cells), 3, tidy=False) == move


def test_erase_clears_centre_notes():
    player = Player()
    player.play(Note([A], 2, centre=True))
    assert player.play(Erase([A]))[A].centre == set()


@pytest.mark.parametrize("digit", [True, 1.0, "1"])
def test_only_a_whole_number_is_a_digit(digit):
    with pytest.raises(MoveError, match="not a digit"):
        Game(EASY).play(Enter(A, digit))


def test_a_note_in_no_cells_is_no_move():
    assert Game(EASY).play(Note([], 1)).log == ()


def test_undo_and_redo_are_on_offer_only_in_play():
    player = Player(puzzle=SMALL)
    for cell in blanks(SMALL)[:2]:
        player.right(cell)
    views = [player.play(move) for move in (Undo(), Pause(), Resume())] + [player.finish()]
    assert [view.can_undo for view in views] == [True, False, True, False]
    assert [view.can_redo for view in views] == [True, False, True, False]


@pytest.mark.parametrize("form", [EASY.givens, EASY.givens.to_line(), EASY.givens.rows])
def test_a_game_takes_its_puzzle_in_any_form(form):
    assert Game(form).puzzle == Session(form).game.puzzle == EASY
