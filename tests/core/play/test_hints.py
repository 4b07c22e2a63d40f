import pytest

from sudoku_core import MoveError, generate
from sudoku_core.play import Erase, FillNotes, Note, Pause, Undo
from tests.playing import EASY, MEDIUM, SILENT, SIX, SMALL, Player, blanks, wrong_but_valid

A, B = blanks()[:2]


def note_wrongly_in_a_and_fill_the_rest(player, layers):
    player.play(FillNotes())
    player.play(Erase([A]))
    for centre in layers:
        player.play(Note([A], wrong_but_valid(EASY, A), centre))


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
    assert [view.hint.text for view in (where, why, move)] == [step.where, step.reason, step.text]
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
    note_wrongly_in_a_and_fill_the_rest(player, [centre])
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


@pytest.mark.parametrize(
    ("layers", "in_centre"), [([True], True), ([False], False), ([True, False], False)]
)
def test_a_hint_mends_notes_in_the_layer_that_the_player_uses(layers, in_centre):
    player = Player()
    note_wrongly_in_a_and_fill_the_rest(player, layers)
    square = [player.session.hint() for _ in range(3)][-1][A]
    mended = EASY.givens.candidates(*A)
    assert (square.notes, square.centre) == ((set(), mended) if in_centre else (mended, set()))


def test_a_hint_that_removes_candidates_remembers_them_and_writes_no_notes():
    session = Player(puzzle=MEDIUM).session
    while not ((view := session.hint()).hint.stage == 3 and view.hint.step.eliminations):
        pass
    gone = view.hint.step.eliminations[0]
    assert not any(square.noted for square in view.squares)
    assert gone.digit in view[gone.cell].ruled_out - view.candidates[gone.cell]
    assert gone.digit not in session.play(FillNotes())[gone.cell].notes


def test_each_new_hint_has_a_search_to_run_elsewhere():
    session, searches = Player().session, []
    for _ in range(4):
        searches.append(session.hint_search() is not None)
        session.hint()
    assert searches == [True, False, False, True]
