"""What keys and clicks mean, and what is highlighted."""

import pytest

from sudoku_core import Cell, Puzzle
from sudoku_core.desk import COMMANDS, scene_of
from sudoku_core.play import Note, Pen
from tests.playing import EASY, blanks

A, B, C = blanks()[:3]
GIVEN = Cell(0, 1)  # a 9


def do(desk, *names):
    for name in names:
        assert COMMANDS[name].possible(desk)
        COMMANDS[name].run(desk)


def test_the_cursor_wraps_and_a_digit_in_several_cells_is_a_note(desk):
    desk.step(-1, -1)
    assert desk.selection.cursor == (8, 8)
    desk.click(A)
    desk.click(B, extend=True)
    desk.press(2)
    assert (desk.view[A].notes, desk.view[B].notes, desk.view.grid) == ({2}, {2}, EASY.givens)
    desk.escape()
    assert desk.selection.cells == {B}


def test_select_all_notes_every_empty_cell(desk):
    do(desk, "select-all")
    desk.press(4)
    assert [square.cell for square in desk.view.squares if square.notes] == list(blanks())


def test_a_refusal_is_a_remark_until_the_next_move(desk):
    desk.click(GIVEN)
    desk.press(1)
    assert desk.remarks == ["r1c2 is a given, and cannot change."]
    desk.click(A)
    desk.press(1)
    assert desk.remarks == []


def test_digit_first_chooses_then_writes_and_a_second_click_erases(desk):
    do(desk, "digit-first")
    desk.press(1)
    assert desk.view.grid == EASY.givens
    desk.click(A)
    assert desk.view[A].digit == 1
    desk.double_click(A)
    assert desk.view[A].digit == 0
    desk.take_pen(Pen.NOTE)
    desk.click(B)
    desk.click(GIVEN)
    desk.step(0, -1)
    do(desk, "stamp")
    assert (desk.view[B].notes, desk.view[A].notes, desk.remarks) == ({1}, {9}, [])
    assert not scene_of(desk).spots


def test_a_double_click_enters_a_lone_note_or_selects_matching_digits(desk):
    desk.right_click(A, 1)
    desk.right_click(B, 2)
    desk.right_click(B, 8)
    desk.double_click(A)
    desk.double_click(B)
    assert (desk.view[A].digit, desk.view[B].digit, desk.view[B].notes) == (1, 0, {2, 8})
    desk.double_click(GIVEN)
    assert desk.selection.cells == {cell for cell in EASY.shape.cells if EASY.givens[cell] == 9}
    assert scene_of(desk).digit == 9


def test_a_digit_that_is_not_on_the_board_is_highlighted_where_it_can_go(sit):
    puzzle = Puzzle("12.3..12213.3.21")
    desk = sit(puzzle)
    do(desk, "previous-digit")
    assert 4 not in puzzle.givens.cells
    assert (scene_of(desk).digit, scene_of(desk).spots) == (4, set(blanks(puzzle)))
    do(desk, "next-digit")
    assert not scene_of(desk).spots


def test_two_candidate_cells_ignore_partial_notes_and_follow_full_ones(desk):
    pairs = {cell for cell in blanks() if len(EASY.givens.candidates(*cell)) == 2}
    triple = next(cell for cell in blanks() if len(EASY.givens.candidates(*cell)) == 3)
    first, second, _ = EASY.givens.candidates(*triple)
    do(desk, "pairs")
    desk.play(Note([triple], first))
    desk.play(Note([triple], second))
    assert scene_of(desk).pairs == pairs
    do(desk, "undo", "undo", "fill-notes")
    desk.play(Note([triple], first))
    assert scene_of(desk).pairs == pairs | {triple}


def test_a_colour_goes_to_the_chosen_digits_note_or_the_note_under_the_pointer(desk):
    do(desk, "fill-notes")
    one, other = (min(desk.view[cell].notes) for cell in (A, B))
    desk.choose_digit(one)
    desk.press(3, Pen.COLOUR)
    desk.escape()
    desk.take_pen(Pen.COLOUR)
    desk.right_click(B, other)
    assert (desk.view[A].colour, desk.view[A].note_colours) == (0, ((one, 3),))
    assert desk.view[B].note_colours == ((other, 3),)


def test_a_guess_is_taken_back_to_its_checkpoint(desk):
    assert not COMMANDS["back-to-checkpoint"].possible(desk)
    desk.press(1)
    do(desk, "checkpoint")
    desk.click(B)
    desk.press(8)
    do(desk, "back-to-checkpoint")
    assert desk.view.grid == EASY.givens.place(*A, 1)


def test_the_cells_that_a_message_names_are_marked(desk):
    desk.press(3)
    assert scene_of(desk).named == {A, (0, 3), (1, 0)}


@pytest.mark.parametrize(("tidy", "notes"), [(True, set()), (False, {1})])
def test_an_entry_tidies_notes_as_the_settings_say(desk, tidy, notes):
    desk.remember(tidy_notes=tidy)
    desk.play(Note([B], 1))
    desk.press(1)
    assert desk.view[B].notes == notes
