"""Checkpoints, checks, filled singles, shown steps, and games that begin from a position."""

import pickle

import pytest

from sudoku_core import MoveError, OptionError
from sudoku_core.logic import Board
from sudoku_core.play import (
    BackToCheckpoint,
    Check,
    Checkpoint,
    Enter,
    Erase,
    Exercise,
    FillNotes,
    FillSingles,
    Mark,
    Note,
    OutsideHelp,
    Pause,
    Reveal,
    Rewind,
    Undo,
    review,
)
from sudoku_core.storage import Store
from tests.playing import (
    CORRECTNESS,
    EASY,
    MEDIUM,
    SILENT,
    SMALL,
    VALIDITY,
    Player,
    blanks,
    costs,
    earned,
)

A, B, C = blanks()[:3]


def test_checkpoints_lead_back_one_by_one_and_refund_nothing():
    player = Player(CORRECTNESS)
    player.right(A)
    first = player.play(Checkpoint())
    player.play(Note([C], 2))
    second = player.play(Checkpoint())
    assert player.play(Checkpoint()).checkpoints == 2
    guessed = player.wrong(B)
    back = player.play(BackToCheckpoint())
    assert (back.squares, back.score, back.helped) == (second.squares, guessed.score, False)
    assert player.play(Undo()).squares == guessed.squares
    player.play(BackToCheckpoint())
    back = player.play(BackToCheckpoint())
    assert (back.squares, back.message) == (first.squares, "Back at checkpoint 1.")
    with pytest.raises(MoveError, match="first checkpoint"):
        player.play(BackToCheckpoint())
    with pytest.raises(MoveError, match="no checkpoint"):
        Player().play(BackToCheckpoint())


@pytest.mark.parametrize(
    ("mode", "guess", "peek", "cost"),
    [
        (VALIDITY, 2, None, 0),
        (SILENT, 3, None, 0),
        (VALIDITY, 3, None, 300),  # it was shown to clash
        (CORRECTNESS, 2, None, 300),
        (VALIDITY, 2, lambda session: session.play(Check()), 315),
        (VALIDITY, 2, lambda session: session.hint(), 315),
        (SILENT, 2, lambda session: session.choose_feedback(CORRECTNESS), 300),
    ],
)
def test_a_guess_that_a_checkpoint_takes_back_is_free_unless_it_was_marked(mode, guess, peek, cost):
    player = Player(mode)
    player.play(Checkpoint())
    player.play(Enter(A, guess))
    player.wait(60)
    if peek:
        peek(player.session)
    player.play(BackToCheckpoint())
    assert costs(player.finish()) == cost


def test_a_right_guess_that_was_taken_back_does_not_book_its_early_time():
    guesser, plain = Player(), Player()
    guesser.play(Checkpoint(), after=0)
    guesser.right(A, after=0)
    guesser.play(BackToCheckpoint(), after=60)
    assert guesser.right(A, after=0).score == plain.right(A, after=60).score


def test_a_check_marks_the_entries_that_it_covers_while_they_stand():
    player = Player(SILENT)
    player.wrong(A)
    player.right(B)
    view = player.play(Check([A]))
    assert (view[A].mark, view[B].mark, view.helped) == (Mark.WRONG, None, True)
    assert view.message == "The 2 in r1c1 is wrong."
    assert view.remaining[2] == 9 - view.grid.cells.count(2) + 1
    player.play(Check())
    assert (player.view[B].mark, costs(player.view)) == (Mark.RIGHT, 330)
    assert player.right(A)[A].mark is None


def test_a_revealed_cell_earns_nothing_and_a_wrong_entry_under_it_costs():
    player = Player(scoring="accuracy")
    player.wrong(A)
    assert player.play(Reveal(A))[A].digit == EASY.solution[A]
    player.play(Erase([A]))
    assert player.finish().score.total == 100 * (len(blanks()) - 1) - 300 - 45


@pytest.mark.parametrize("move", [Rewind(), Check(), Check([A])], ids=repr)
def test_a_help_that_changes_nothing_is_free_and_needs_no_question(move):
    player = Player()
    assert not player.session.costs_best_time(move)
    view = player.play(move)
    assert (view.helped, view.moved, view.score.total) == (False, False, 0)
    assert view.message in ("No mistakes so far.", "There is no entry to check.")


@pytest.mark.parametrize("move", [Rewind(), Check(), Reveal(A), OutsideHelp(), None], ids=repr)
@pytest.mark.parametrize("enter", [Player.right, Player.wrong])
def test_the_question_before_a_help_does_not_tell_whether_an_entry_is_right(move, enter):
    player = Player()
    enter(player, A)
    assert player.session.costs_best_time(move)
    player.session.hint()
    assert not player.session.costs_best_time(move)


def test_typing_the_digit_that_a_hint_has_told_earns_nothing():
    player = Player(scoring="accuracy")
    player.session.hint()
    cell = player.session.hint().hint.step.placements[0].cell
    assert player.right(cell).score.total == -30


def test_filled_singles_earn_nothing_even_if_retyped():
    player = Player(puzzle=MEDIUM, scoring="accuracy")
    view = player.play(FillSingles())
    filled = view.grid.filled - MEDIUM.givens.filled
    assert filled > 0
    assert all(square.digit in (0, MEDIUM.solution[square.cell]) for square in view.squares)
    assert (view.score.total, view.helped) == (0, True)
    with pytest.raises(MoveError, match="no cell can be filled"):
        player.play(FillSingles())
    assert player.play(Undo()).grid == MEDIUM.givens
    assert player.finish().score.total == 100 * (len(blanks(MEDIUM)) - filled)


def test_filling_singles_can_win():
    player = Player(puzzle=SMALL)
    view = player.play(FillSingles())
    assert (view.solved, view.score.total, view.message) == (True, 0, "Solved!")
    assert review(player.session.game).frames[-1].text == "Fill the singles"


def test_a_single_that_rests_on_wrong_notes_costs_as_the_players_own_entry():
    player = Player(CORRECTNESS, MEDIUM)
    options = player.play(FillSingles()).candidates
    cell = next(cell for cell, digits in options.items() if len(digits) == 2)
    player.play(FillNotes())
    player.play(Note([cell], MEDIUM.solution[cell]))
    assert costs(player.play(FillSingles())) >= 300
    assert cell in [entry.cell for entry in player.session.game.sheet().wrong]


def test_filling_singles_judges_no_entry():
    player = Player(SILENT, MEDIUM)
    cell = player.session.steps(False)[0].placements[0].cell
    player.right(cell)
    player.play(Undo())
    assert player.play(FillSingles()).grid[cell] == MEDIUM.solution[cell]
    assert [entry.correct for entry in player.session.game.sheet().entries] == [None]


def test_the_path_leads_from_what_is_right_to_the_solution_and_leaves_nothing_to_earn():
    player = Player(scoring="accuracy")
    player.right(A)
    player.wrong(B)
    found = pickle.loads(pickle.dumps(player.session.steps_search(True)))()
    steps = player.session.steps(True, found)
    assert steps[0].board.grid == EASY.givens.place(*A, EASY.solution[A])
    assert steps[-1].board.after(steps[-1]).grid == EASY.solution
    view = player.finish()
    assert (earned(view), costs(view), view.helped) == (100, 345, True)


def test_the_open_steps_give_away_only_their_own_cells():
    player = Player()
    steps = player.session.steps(False)
    assert len(steps) > 1
    assert {step.board.grid for step in steps} == {EASY.givens}
    given_away = {placement.cell for step in steps for placement in step.placements}
    assert player.session.game.sheet().hinted == given_away


def test_steps_for_an_earlier_board_are_dropped_and_a_pause_has_none():
    player = Player()
    found = player.session.steps_search(False)()
    player.right(A)
    assert (player.session.steps(False, found), player.view.helped) == ((), False)
    player.play(Pause())
    with pytest.raises(MoveError, match="paused"):
        player.session.steps(False)


def test_the_first_stage_of_a_hint_is_a_help_already():
    assert Player().session.hint().helped


def test_a_position_earns_nothing_costs_nothing_and_cannot_be_undone(tmp_path):
    store = Store(tmp_path)
    entries = EASY.givens.place(*A, EASY.solution[A]).place(*B, 4)
    player = Player(entries=entries, scoring="accuracy", store=store)
    view = player.reopen(store, player.session.game_id)
    assert (view.grid, view.givens) == (entries, EASY.givens)
    assert (view.can_undo, view.helped, view.score.total) == (False, True, 0)
    player.play(Erase([A]))
    assert player.finish().score.total == 100 * (len(blanks()) - 2)


def test_going_back_from_a_position_with_a_mistake_leads_to_the_givens():
    assert Player(entries=EASY.givens.place(*B, 4)).play(Rewind()).grid == EASY.givens


@pytest.mark.parametrize("as_board", [False, True])
def test_a_positions_candidates_are_notes_that_hints_and_filling_respect(as_board):
    left = EASY.givens.candidates(*A) - {2}
    player = Player(
        candidates=Board.from_grid(EASY.givens).without([(*A, 2)]) if as_board else {A: left}
    )
    assert player.view[A].notes == player.play(FillNotes())[A].notes == left
    assert player.session.steps(False)[0].board.candidates(*A) == left


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        (SMALL.givens, "for a 4x4 grid"),
        (EASY.givens.place(0, 1, 1), "r1c2 stands on a given"),
        (EASY.solution, "complete already"),
    ],
)
def test_a_position_that_does_not_fit_is_refused(entries, words):
    with pytest.raises(OptionError, match=words):
        Player(entries=entries)


def test_a_kept_game_is_still_untouched_and_unaided():
    session = Player(keep=True).session
    assert not session.view().moved
    assert not session.choose_scoring("accuracy").helped


def test_a_typo_over_a_hinted_digit_is_taken_back():
    player = Player(SILENT)
    row, col, digit = [player.session.hint() for _ in range(3)][-1].hint.step.placements[0]
    player.play(Enter((row, col), digit % 9 + 1))
    assert costs(player.play(Undo(), after=1)) == 45


def test_an_exercise_says_what_to_find():
    assert Exercise.of("pointing", seed=1).task == "Pointing: find a candidate that it removes."
