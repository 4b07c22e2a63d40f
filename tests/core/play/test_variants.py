"""Games on shapes other than the classic ones."""

import pytest

from sudoku_core import Grid, Puzzle, Shape
from sudoku_core.play import Enter, FillNotes, FillSingles, Mark, review
from sudoku_core.rules import Cage
from tests.playing import (
    CORRECTNESS,
    EASY,
    SILENT,
    Player,
    blanks,
    costs,
    earned,
    killer,
    latin,
    twelve,
)

every_shape = pytest.mark.parametrize("make", [killer, latin, twelve])


def player_of(make, mode="per-move-validity", **options):
    return Player(mode, make(), rate_later=True, **options)


@every_shape
def test_a_game_keeps_its_shape_to_the_win_and_the_review(make):
    player = player_of(make, scoring="accuracy")
    view, puzzle = player.view, player.puzzle
    assert view.grid == view.givens == puzzle.givens
    player.wait(500)
    assert player.finish().score.total == 100 * len(blanks(puzzle))
    (stall,) = review(player.session.game).stalls
    assert stall.step.board.grid == puzzle.givens


@every_shape
def test_hints_alone_win(make):
    session = player_of(make).session
    while not session.game.solved:
        view = session.hint()
    assert earned(view) == 0


@every_shape
def test_filled_singles_are_right(make):
    player = player_of(make)
    view = player.play(FillSingles())
    assert all(square.digit in (0, player.puzzle.solution[square.cell]) for square in view.squares)


@pytest.mark.parametrize("mode", ["per-move-validity", "countdown", "check-notes"])
def test_validity_names_the_broken_rule(mode):
    view = player_of(killer, mode).play(Enter((0, 0), 8))
    assert view.message.startswith("The 8 in r1c1 ")
    assert view.message.endswith("a rule: the cage at r1c1 must add up to 10.")
    assert view[0, 0].mark == Mark.CONFLICT
    assert earned(view) == 0


def test_a_broken_rule_that_is_taken_back_at_once_is_forgiven():
    player = player_of(killer)
    assert costs(player.play(Enter((0, 0), 8))) == 300
    assert costs(player.right((0, 0), after=4)) == 0


def test_filled_notes_honour_the_rules():
    cells = [(0, 0), (0, 2)]
    shape = Shape(rules=[Cage(cells, 3)])
    puzzle = Puzzle(Grid(EASY.givens.cells, shape))
    view = Player(puzzle=puzzle, rate_later=True).play(FillNotes())
    assert view[0, 0].notes == {1, 2}
    assert {s.cell: s.notes for s in view.squares if not s.digit} == view.candidates


def test_a_wrong_entry_on_a_board_with_no_boxes_is_placed_by_its_column():
    player = player_of(latin, SILENT)
    cell = blanks(player.puzzle)[0]
    player.play(Enter(cell, player.puzzle.solution[cell] % 5 + 1))
    assert player.session.hint().hint.text == "One of your entries in column 1 is wrong."


def test_messages_write_large_digits_as_numbers():
    view = player_of(twelve, CORRECTNESS).play(Enter((11, 11), 12))
    assert (view.message, view.named) == ("The 12 in r12c12 is wrong.", {(11, 11)})
