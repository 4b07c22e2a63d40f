"""What keys and clicks mean, and what is highlighted."""

import pytest

from sudoku_core import Cell, Puzzle, Session
from sudoku_core.desk import COMMANDS, rules_at, rules_in_full, scene_of, sums_of
from sudoku_core.play import Mark, Note, Pen
from tests.playing import EASY, blanks, twelve
from tests.published import drawn, foggy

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
    do(desk, "highlight-pairs")
    desk.play(Note([triple], first))
    desk.play(Note([triple], second))
    assert scene_of(desk).pairs == pairs
    do(desk, "undo", "undo", "fill")
    desk.play(Note([triple], first))
    assert scene_of(desk).pairs == pairs | {triple}


def test_a_colour_goes_to_the_chosen_digits_note_or_the_note_under_the_pointer(desk):
    do(desk, "fill")
    one, other = (min(desk.view[cell].notes) for cell in (A, B))
    desk.choose_digit(one)
    desk.press(3, Pen.COLOUR)
    desk.escape()
    desk.take_pen(Pen.COLOUR)
    desk.right_click(B, other)
    assert (desk.view[A].colour, desk.view[A].note_colours) == (0, ((one, 3),))
    assert desk.view[B].note_colours == ((other, 3),)


def test_a_guess_is_taken_back_to_its_checkpoint(desk):
    assert not COMMANDS["return"].possible(desk)
    desk.press(1)
    do(desk, "checkpoint")
    desk.click(B)
    desk.press(8)
    do(desk, "return")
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


def test_a_digit_shows_before_it_is_stored_and_its_feedback_only_after(desk, store):
    painted = []
    desk.after_painting = painted.append
    desk.press(3)
    assert (desk.view[A].digit, desk.view[A].mark, store.unfinished()) == (3, None, [])
    painted.pop()()
    assert desk.view[A].mark == Mark.CONFLICT
    assert Session.resume(store).view()[A].digit == 3


def test_keys_that_come_before_the_painting_keep_their_order(desk):
    desk.after_painting = lambda _: None
    desk.press(1)
    desk.select(B)
    desk.press(2)
    desk.close()
    assert (desk.view[A].digit, desk.view[B].digit) == (1, 2)


def test_two_keys_write_one_number_on_a_large_board_at_no_cost(sit):
    desk = sit(twelve(), feedback="per-move-correctness")
    desk.select(Cell(0, 11))
    desk.type_digit(1)
    assert (desk.view[0, 11].digit, desk.view[0, 11].mark) == (1, None)
    desk.type_digit(2)
    assert (desk.view[0, 11].digit, desk.view[0, 11].mark) == (12, Mark.RIGHT)
    assert all(points > 0 for _, points in desk.view.score.parts)
    desk.select(Cell(0, 0))
    desk.type_digit(1)
    desk.step(0, 1)
    desk.type_digit(2)
    assert [desk.view[0, col].mark for col in (0, 1)] == [Mark.RIGHT] * 2


def test_a_setters_tools_are_offered_for_a_published_puzzle_or_on_request(sit):
    assert sit(drawn()).all_tools
    desk = sit()
    do(desk, "previous-pen")
    assert (desk.all_tools, desk.pen) == (False, Pen.COLOUR)
    do(desk, "next-pen")
    do(desk, "more-tools")
    for pen, number in ((Pen.CORNER, 1), (Pen.CENTRE, 2), (Pen.COLOUR, 3), (Pen.COLOUR, 4)):
        desk.press(number, pen)
    desk.take_pen(Pen.LETTER)
    assert desk.writes("Q")
    desk.type_letter("Q")
    square = desk.view[A]
    assert (square.corner, square.centre, square.colours, square.letters) == ({1}, {2}, (3, 4), "Q")


def test_the_pen_joins_middles_or_corners_and_a_click_is_a_cross(desk):
    do(desk, "line-pen")
    for stroke in ([(0.5, 0.5), (2.5, 0.5)], [(1.0, 1.0), (1.0, 2.0)], [(3.0, 3.5)]):
        for place in stroke:
            desk.draw_to(*place)
        desk.lift_pen()
    assert {line[:2] for line in desk.view.lines} == {
        ((1, 1), (1, 3)),
        ((1, 3), (1, 5)),
        ((2, 2), (4, 2)),
    }
    assert [point for point, _ in desk.view.crosses] == [(7, 6)]
    do(desk, "undo", "undo")
    assert (len(desk.view.lines), desk.view.crosses) == (2, ())


def test_no_highlight_or_word_tells_what_lies_under_fog(sit):
    desk = sit(foggy())
    desk.select(Cell(1, 1))  # a given 3, in the cage
    scene = scene_of(desk)
    assert Cell(2, 2) not in scene.peers
    assert {square.cell for square in scene.squares if square.digit == scene.digit} == {(1, 1)}
    assert sums_of(desk.view, [Cell(1, 1)]) == rules_at(desk.view, Cell(3, 2)) == []
    assert "r4c3" not in str(rules_in_full(desk.view))
    desk.choose_digit(2)
    assert Cell(3, 0) in scene_of(desk).spots  # although a hidden 2 stands beside it
