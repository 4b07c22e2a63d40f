"""A game is stored with its regions and rules."""

import attrs
import pytest

from sudoku_core import Grid, Puzzle, Session, Shape, StorageError
from sudoku_core.play import Enter
from sudoku_core.rules import Allowed, Cage
from sudoku_core.rules import data as rule_data
from sudoku_core.solving import all_solutions
from sudoku_core.storage import Store
from tests.core.storage.troubles import sql
from tests.playing import SMALL, Player, blanks, installed

CELLS = SMALL.shape.cells


def killer(digits="1234341221434321"):
    """A 4x4 with no givens, and a cage for each cell of all but the last row."""
    cages = [Cage([cell], int(digit)) for cell, digit in zip(CELLS[:12], digits, strict=False)]
    return Puzzle(Grid([0] * 16, Shape.of_size(4, rules=cages)))


@attrs.frozen
class Low:
    """A plugin's rule."""

    cells: tuple
    name = "low"
    description = "A marked cell holds 1 or 2."

    def constraints(self, shape):
        return [Allowed(self.cells, {1, 2}, "it must be low")]

    def figures(self, shape):
        return []


def begun(store, puzzle):
    player, cell = Player(puzzle=puzzle, store=store, rate_later=True), blanks(puzzle)[0]
    player.right(cell)
    return player


def test_two_killers_with_no_givens_are_two_puzzles(store):
    one, two = killer(), killer("2134342112434312")
    assert [begun(store, puzzle).view.attempt for puzzle in (one, two, one)] == [1, 1, 2]
    (game,) = store.unfinished(two)
    assert (game.givens, game.grid) == (two.givens, two.givens.place(0, 0, 2))
    assert str(game).startswith("4x4 killer, 15 cells left")


def test_the_history_stands_apart_by_variant(store):
    for puzzle_ in (killer(), SMALL):
        begun(store, puzzle_).finish()
    assert [row[0] for row in store.history().table()[1:]] == ["4x4 unrated", "4x4 killer unrated"]


@pytest.mark.parametrize(
    "shape", [Shape.of_size(16), Shape(3, 2), Shape.of_size(4, regions="AAABCABBCCDBCDDD")]
)
def test_any_shape_comes_back(store, shape):
    solution = next(all_solutions(Grid([0] * shape.size**2, shape)))
    player = begun(store, Puzzle(solution.with_cells([0, 0, *solution.cells[2:]])))
    assert Session.resume(store, plugins=installed()).game == player.session.game


def test_opening_searches_nothing_and_listing_compiles_no_rule(store, monkeypatch):
    played = begun(store, killer()).session.game
    monkeypatch.delattr(Puzzle, "__init__")
    assert Session.resume(store, plugins=installed()).game.puzzle.solution == played.puzzle.solution
    monkeypatch.delattr(rule_data, "shape_from_data")
    assert store.unfinished()[0].variant == "killer"


def test_a_game_goes_on_without_its_rules_plugin(store, sudoku_home, monkeypatch):
    low = next(cell for cell in blanks(SMALL)[1:] if SMALL.solution[cell] < 3)
    own = Puzzle(Grid(SMALL.givens.cells, Shape.of_size(4, rules=[Low((low,))])))
    begun(store, own)
    monkeypatch.delattr(Low, "constraints")
    session = Session.resume(Store(sudoku_home), plugins=installed())
    session.play(Enter(low, 4))
    assert any("it must be low" in str(broken) for broken in session.game.grid.violations())
    assert len(store.unfinished(session.game.puzzle)) == 1


def test_a_changed_cage_is_damage_and_a_changed_solution_is_worked_out_again(store, file):
    begun(store, killer())
    sql(file, "UPDATE games SET solution = replace(solution, '1', '3')")
    assert Session.resume(store, 1).game.puzzle.solution == killer().solution
    sql(file, "UPDATE games SET shape = replace(shape, ':4', ':3')")
    with pytest.raises(StorageError, match="rules are unreadable"):
        Session.resume(store, 1)
