"""Partial notes, candidates, and colours on single notes."""

import pytest

from sudoku_core import MoveError, Puzzle
from sudoku_core.play import ColourNote, Enter, Erase, FillNotes, Note, Undo
from tests.playing import EASY, MEDIUM, SMALL, Player, blanks

A, B, C = blanks()[:3]
BOX_PAIRS = Puzzle(
    "..68......4...7.81.73.4...........1..2..51..9......3...65.1..2........9.7..5..86."
)


def explained(session):
    session.hint()
    return session.hint().hint


@pytest.mark.parametrize("centre", [False, True])
def test_a_box_pair_is_no_mistake_and_the_hint_is_the_open_single(centre):
    plain, noting = Player(puzzle=BOX_PAIRS), Player(puzzle=BOX_PAIRS)
    noting.play(Note([(0, 7), (0, 8)], 3, centre))
    hint = explained(noting.session)
    assert hint == explained(plain.session)
    assert "single" in hint.step.technique
    view = noting.session.hint()
    assert view[0, 7].noted == view[0, 8].noted == {3}


def test_hints_finish_a_puzzle_and_add_nothing_to_partial_notes():
    player = Player(puzzle=MEDIUM)
    view = player.play(Note(blanks(MEDIUM)[:9], 6))
    while not view.solved:
        before, view = view, player.session.hint()
        assert all(a.noted <= b.noted for a, b in zip(view.squares, before.squares, strict=True))


def test_filled_notes_are_candidates_though_another_cell_has_none():
    player = Player()
    for move in (FillNotes(), Erase([B]), Note([A], EASY.solution[A])):
        player.play(move)
    assert explained(player.session).text == "Your notes in r1c1 leave out its answer."


def test_notes_by_hand_are_candidates_once_every_empty_cell_has_some():
    player, (first, *others) = Player(puzzle=SMALL), blanks(SMALL)
    player.play(Note(others, 1))
    assert explained(player.session).step
    player.play(Note([first], 1))
    assert "leave out its answer" in explained(player.session).text


def test_notes_written_after_filled_ones_were_erased_are_partial():
    player = Player()
    for move in (FillNotes(), Erase([A, B]), Note([A], 2)):
        view = player.play(move)
    assert view.candidates[A] == EASY.givens.candidates(*A)
    assert explained(player.session).step


def test_filling_again_keeps_struck_candidates_out_until_they_are_noted_or_erased():
    player, everything = Player(), EASY.givens.candidates(*A)
    for move in (FillNotes(), Note([A], 2), Note([A], 8), Note([A], 8), Erase([B]), FillNotes()):
        view = player.play(move)
    assert (view[A].notes, view[B].notes) == (everything - {2}, EASY.givens.candidates(*B))
    player.play(Erase([A]))
    assert player.play(FillNotes())[A].notes == everything


def test_filling_again_brings_back_what_an_erased_digit_had_ruled_out():
    player = Player()
    for move in (Enter(B, 2), FillNotes(), Erase([B]), FillNotes()):
        view = player.play(move)
    assert 2 in view[A].notes


def test_a_partial_note_that_was_taken_away_is_not_struck():
    player = Player()
    for move in (Note([A], 1), Note([A], 1), FillNotes()):
        view = player.play(move)
    assert 1 in view[A].notes


def test_a_note_takes_a_colour_and_erase_clears_that_first():
    player = Player()
    player.play(Note([A, B], 2))
    view = player.play(ColourNote([A, B, C], 2, 5))
    assert [view[cell].note_colours for cell in (A, B, C)] == [((2, 5),), ((2, 5),), ()]
    assert player.play(ColourNote([A], 2, 5))[A].note_colours == ()
    assert player.play(Undo())[A].note_colours == ((2, 5),)
    square = player.play(Erase([A]))[A]
    assert (square.notes, square.note_colours) == ({2}, ())
    assert player.play(Note([B], 2))[B].note_colours == ()


def test_colouring_a_note_that_no_cell_has_makes_it():
    square = Player().play(ColourNote([A], 4, 1))[A]
    assert (square.notes, square.note_colours) == ({4}, ((4, 1),))
    with pytest.raises(MoveError, match="not a colour"):
        Player().play(ColourNote([A], 4, 7))
