"""Puzzles as their setters made them: with unread rules, with fog, and with a setter's tools."""

import attrs
import pytest

from sudoku_core import Grid, MoveError, Puzzle, PuzzleError, Session
from sudoku_core.play import (
    AddColour,
    Check,
    Colour,
    CornerNote,
    DrawCross,
    DrawLine,
    Enter,
    Erase,
    FillNotes,
    FillSingles,
    Letter,
    Mark,
    Note,
    Pause,
    Reveal,
    Rewind,
    Undo,
)
from sudoku_core.rules import Cage, Fog, Prose
from sudoku_core.storage import Store
from tests.playing import CORRECTNESS, EASY, Player, blanks, costs, installed
from tests.published import ANSWER, WORDS, drawn, foggy, published

OTHER = Grid.parse("1423231431424231")  # it keeps the usual rules, and the givens of `drawn`
A, B = blanks()[:2]


def fill(player, grid):
    for cell in blanks(player.puzzle):
        view = player.play(Enter(cell, grid[cell]))
    return view


def test_the_setters_solution_alone_wins():
    player = Player(puzzle=drawn())
    view = fill(player, OTHER)
    assert (view.solved, view.message) == (False, "The grid is full, but not solved. Keep looking.")
    assert player.play(Check()).message.endswith("entries are wrong.")
    view = player.finish()
    assert (view.solved, view.message, view.difficulty) == (True, "Solved!", None)
    assert player.session.review().mistakes


def test_rules_that_are_not_understood_give_no_hint_and_the_view_holds_no_solution():
    session = Player(puzzle=drawn()).session
    assert (session.view().can_hint, session.view().shape.solution) == (False, ())
    assert session.view().difficulty is None
    for help_ in (session.hint, lambda: session.steps(True)):
        with pytest.raises(MoveError, match="not understood"):
            help_()
    assert not session.view().helped


@pytest.mark.parametrize("mode", ["per-move-validity", "check-notes", "countdown"])
def test_no_clash_is_shown_or_costs_where_the_solution_breaks_the_rules_as_read(mode):
    player = Player(mode, published(Prose(WORDS), solution=(1, 4, 4, 2, *ANSWER[4:])))
    view = player.play(Enter((0, 2), 4))
    assert (view[0, 2].mark, view.message, costs(view)) == (None, "", 0)
    assert "no clashes are shown" in view.unchecked
    with pytest.raises(MoveError, match="candidates are not known"):
        player.play(FillSingles())
    assert player.finish().message == "Solved!"


def test_a_rule_that_the_setters_words_redefine_shows_no_clash_but_the_others_do():
    player = Player(puzzle=published(Prose(WORDS), Cage("r2c1", 4)))
    assert player.right((1, 0))[1, 0].mark is None
    assert player.play(Enter((1, 1), 2))[1, 1].mark == Mark.CONFLICT


def test_with_no_solution_the_game_says_what_it_could_check_and_calls_nothing_a_win(tmp_path):
    store = Store(tmp_path)
    Player(store=store, title="under way").right(A)
    player = Player(CORRECTNESS, drawn(solution=()), store=store)
    assert "without its solution" in player.session.take_warnings()[0]
    assert player.play(Enter((0, 2), 1))[0, 2].mark == Mark.CONFLICT
    for move in (Check(), Reveal((1, 1)), Rewind()):
        with pytest.raises(MoveError, match="without its solution"):
            player.play(move)
    view = fill(player, OTHER)
    assert view.message.startswith("The grid is full, and no digit repeats in a row, column or box")
    assert "cannot check this puzzle's drawings and rules in prose" in view.message
    player.wait(60)
    assert (player.view.solved, player.view.seconds) == (False, view.seconds)
    assert (store.history().wins, store.unfinished()[0].title) == ((), "under way")


@pytest.mark.parametrize("make", [drawn, foggy, lambda: drawn(solution=())])
def test_the_store_keeps_all_that_the_source_says(make, tmp_path):
    puzzle, columns = make(), (("id", "7"), ("tags", "new"))
    session = Session(puzzle, store=Store(tmp_path), keep=True, columns=columns)
    back = Session.resume(Store(tmp_path), plugins=installed())
    assert (back.puzzle, back.puzzle.is_proven, back.saved.columns) == (
        puzzle,
        puzzle.is_proven,
        columns,
    )
    shape = back.puzzle.shape
    assert (shape.author, shape.solution) == ("A. Setter", puzzle.shape.solution)
    assert back.view().squares == session.view().squares


def test_a_classic_puzzle_keeps_its_setter_and_is_the_same_puzzle_without(tmp_path):
    store = Store(tmp_path)
    signed = Puzzle(Grid(EASY.givens.cells, EASY.shape.credited("Ann")))
    Player(puzzle=signed, store=store).right(A)
    assert Session.resume(store).view().shape.author == "Ann"
    assert Player(store=store).view.attempt == 2


# Fog


def test_a_right_digit_lifts_fog_and_a_wrong_one_or_a_preview_does_not():
    player = Player(puzzle=foggy())
    start = player.view
    assert (len(start.fog), start[2, 2].digit, start[2, 2].fogged) == (12, 0, True)
    assert player.session.preview(Enter((1, 0), 2), start).fog == start.fog
    assert player.play(Enter((1, 0), 1)).fog == start.fog
    view = player.right((1, 0))
    assert (start.fog - view.fog, view[2, 1].given) == ({(2, 0), (2, 1)}, True)
    assert player.play(Undo()).fog == start.fog
    assert player.finish().fog == frozenset()


def test_a_trigger_lifts_its_own_cells():
    fog = Fog("r1c1 r1c2 r1c3", triggers=[("r1c3", "r4c1 r4c2")])
    player = Player(puzzle=published(fog, givens="14...3...12..2.3"))
    assert player.view.fog - player.right((0, 2)).fog == {(3, 0), (3, 1)}


def test_fog_with_no_solution_is_refused():
    with pytest.raises(PuzzleError, match="needed to lift it"):
        Session(published(Prose(WORDS), Fog("r1c1"), solution=()))


@pytest.mark.parametrize("mode", ["per-move-validity", "check-notes"])
def test_puzzles_that_differ_only_under_fog_look_alike(mode, tmp_path):
    def seen(folder, *hidden, givens):
        store = Store(tmp_path / folder)
        puzzle = published(Fog("r1c1 r1c2 r2c1 r2c2"), *hidden, givens=givens)
        player = Player(mode, puzzle, store=store, rate_later=True)
        for move in (FillNotes(), Enter((3, 3), 2), Enter((2, 2), 3), Enter((2, 3), 3), Undo()):
            view = player.play(move)
            yield view, view.candidates, player.session.game.position()
            yield [(game.givens, game.grid, str(game)) for game in store.unfinished()]
        player.play(Rewind())
        yield [attrs.evolve(player.session.hint().hint, step=None) for _ in range(3)]

    one = seen("one", Cage("r4c3 r4c4", 4), givens="14...3...12..2.3")
    two = seen("two", Cage("r3c3 r3c4", 6), Cage("r4c1 r4c2", 6), givens="14.2.34..1....1.")
    assert list(one) == list(two)


def test_hints_find_the_way_through_fog_but_the_whole_path_is_not_shown():
    session = Player(puzzle=foggy()).session
    with pytest.raises(MoveError, match="under the fog"):
        session.steps(True)
    while not session.game.solved:
        session.hint()
    assert session.game.grid.cells == ANSWER


def test_a_hint_that_finds_no_step_in_sight_offers_a_digit_there_which_earns_nothing():
    def hints(givens):
        session = Player(puzzle=published(Fog("r1c3 r1c4"), givens=givens)).session
        stages = [session.hint().hint for _ in range(3)]
        assert (session.game.grid[0, 2], session.view().score.total) == (3, -45)
        return [hint.text for hint in stages]

    where, told, _ = texts = hints("14...3...12..2.3")
    assert texts == hints("14...34..124.213")
    assert ("box 2" in where, "r1c3" in where) == (True, False)
    assert told == "In the solution, r1c3 is 3."


# Tools


def test_corner_marks_and_letters_stand_beside_notes_and_are_no_candidates():
    player = Player()
    for move in (Note([A], 8, centre=True), CornerNote([A], 2), Letter([A], "B"), Letter([A], "A")):
        square = player.play(move)[A]
    assert (square.noted, square.corner, square.letters) == ({8}, {2}, "AB")
    assert player.play(Enter(B, 2))[A].corner == set()
    assert player.play(Erase([B]))[A].corner == {2}
    assert player.play(Erase([A]))[A] == Player().view[A]


def test_a_cell_takes_several_colours():
    player = Player()
    squares = [player.play(AddColour([A], colour))[A] for colour in (3, 1, 3)]
    assert [(own.colour, own.colours) for own in squares] == [(3, (3,)), (1, (1, 3)), (1, (1,))]
    assert player.play(Colour([A], 2))[A].colours == (2,)


def test_the_pen_draws_rubs_out_and_hides_in_a_pause():
    player = Player()
    player.play(DrawLine([(1, 1), (1, 3), (3, 5)], 2))
    assert player.play(DrawLine([(1, 3), (1, 1)], 2)).lines == (((1, 3), (3, 5), 2),)
    assert player.play(DrawCross((0, 1))).crosses == (((0, 1), 1),)
    assert player.play(Erase([A])).crosses == ()
    assert player.play(Pause()).lines == ()


@pytest.mark.parametrize(
    "move",
    [DrawLine([(1, 1), (1, 5)]), DrawCross((19, 0)), Letter([A], "ab"), AddColour([A], 7)],
    ids=repr,
)
def test_a_stroke_or_a_mark_that_cannot_be_is_refused(move):
    with pytest.raises(MoveError):
        Player().play(move)
