import pytest

from sudoku_core import MoveError, generate
from sudoku_core.play import FillNotes, Note, Pause, Undo
from tests.playing import EASY, MEDIUM, SILENT, SIX, SMALL, Player, blanks, wrong_but_valid

A, B = blanks()[:2]


def test_a_hint_says_where_then_why_then_makes_the_move():
    session = Player().session
    where, why, move = session.hint(), session.hint(), session.hint()
    assert [view.hint.stage for view in (where, why, move)] == [1, 2, 3]
    assert (where.hint.step, where.hint.cells, where.grid, why.grid) == (
        None,
        (),
        *[EASY.givens] * 2,
    )
    step = why.hint.step
    assert [view.hint.text for view in (where, why, move)] == [step.where, step.reason, step.move]
    assert move.grid == EASY.givens.place(*step.placements[0])
    assert session.play(Undo()).grid == EASY.givens


def test_a_wrong_entry_is_pointed_out_first():
    player = Player(SILENT)
    player.play(Note([A], wrong_but_valid(EASY, A)))
    player.wrong(B)
    views = [player.session.hint() for _ in range(3)]
    assert views[0].hint.text == "One of your entries in box 1 is wrong."
    assert (views[0].hint.cells, views[1].hint.cells) == ((), (B,))
    assert views[2][B].digit == 0


@pytest.mark.parametrize("centre", [False, True])
def test_notes_that_rule_out_the_answer_are_pointed_out_and_mended(centre):
    player = Player()
    player.play(Note([A], wrong_but_valid(EASY, A), centre))
    views = [player.session.hint() for _ in range(3)]
    assert views[1].hint.text == "Your notes in r1c1 leave out its answer."
    assert (views[2][A].centre if centre else views[2][A].notes) == EASY.givens.candidates(*A)


@pytest.mark.parametrize("notes", [False, True])
@pytest.mark.parametrize("puzzle", [SMALL, SIX, MEDIUM, generate(5, difficulty="expert")], ids=repr)
def test_repeated_hints_finish_a_puzzle_and_never_repeat(puzzle, notes):
    session = Player(puzzle=puzzle).session
    if notes:
        session.play(FillNotes())
    seen = set()
    while not session.game.solved:
        session.hint()
        step = session.hint().hint.step
        assert (step.placements, step.eliminations) not in seen
        seen.add((step.placements, step.eliminations))
        session.hint()
    assert session.game.grid == puzzle.solution


def test_a_move_ends_the_hint_and_a_late_answer_is_dropped():
    player = Player()
    player.session.hint()
    assert player.right(A).hint is None
    found = player.session.hint_search()()
    player.right(B)
    assert player.session.hint(found).hint is None
    assert player.session.hint(player.session.hint_search()()).hint.stage == 1
    assert player.session.hint_search() is None


def test_there_is_no_hint_in_a_pause():
    player = Player()
    player.session.hint()
    assert player.play(Pause()).hint is None
    with pytest.raises(MoveError, match="paused"):
        player.session.hint()
