"""Prose, fog and what a player can see, variants by name, and each rule's tool."""

import attrs
import pytest

from sudoku_core import Grid, GridError, OptionError, Shape, TimeLimitError, rules
from sudoku_core.rules.tools import tools
from sudoku_core.watching import watching

SOLUTION = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]


def small(*own):
    return Shape(2, 2, rules=own, solution=SOLUTION)


def test_the_usual_sentence_and_our_own_are_no_prose():
    shape = small(rules.AntiKing())
    assert rules.with_prose(shape, f"Normal Sudoku rules apply!\n{shape.sentences[1]}") == shape
    assert rules.with_prose(shape, "Normal rules apply, mostly.").unread == ("rules in prose",)


def test_a_rule_binds_the_player_only_once_it_is_out_of_the_fog():
    shape = small(rules.Fog("r1c1"), rules.Cage("r1c1 r1c2", 3), rules.Odd("r4c4"))
    assert not rules.seen(shape).constraints
    assert rules.seen(shape, [(0, 0)]).constraints == small(rules.Cage("r1c1 r1c2", 3)).constraints
    assert not rules.seen(shape).solution


def test_a_kind_of_rule_that_the_setters_words_redefine_shows_no_clash():
    cages = [rules.Cage("r1c1 r1c2", 3), rules.Cage("r2c1 r2c2", 12)]
    shape = rules.seen(small(*cages, rules.Odd("r1c1"), rules.Prose("Some cages are products.")))
    assert shape.constraints == small(rules.Odd("r1c1")).constraints


@pytest.mark.parametrize(
    ("name", "variant"),
    [("Sudoku-X", "x"), ("hyper, anti-knight", "anti-knight windoku")],
)
def test_a_variant_that_needs_no_cells_is_added_by_any_of_its_names(name, variant):
    assert rules.with_variant(Shape(), name).variant == variant


def test_a_variant_that_needs_cells_cannot_be_added_by_name():
    with pytest.raises(OptionError, match="unknown variant 'killer'; choose x, windoku"):
        rules.with_variant(Shape(), "killer")


def test_variants_are_named_in_words():
    assert rules.variant_words("disjoint-groups killer x") == "Disjoint groups, killer and diagonal"
    assert rules.variant_words("") == "Classic"


def test_a_tool_gives_back_the_cells_and_values_of_its_rule():
    rule = rules.LittleKiller("r0c3", 7, "DL")
    tool = tools()[rule.name]
    assert (tool.gesture, [value.kind for value in tool.values]) == (
        "outside",
        ["number", "choice"],
    )
    assert tool.make(tool.cells_of(rule), **tool.values_of(rule)) == rule
    with pytest.raises(GridError, match="needs its value"):
        tool.make(["r0c3"])


def test_a_plugins_rule_gets_a_tool_from_its_gesture_and_its_fields(monkeypatch):
    @attrs.frozen
    class PairSum:
        gesture = "edge"
        cells: tuple
        total: int

    monkeypatch.setattr("sudoku_core.rules.tools.known", lambda: {"pair-sum": PairSum})
    tool = tools.__wrapped__()["pair-sum"]
    assert (tool.title, tool.gesture) == ("Pair sum", "edge")
    assert tool.make("r1c1 r1c2", total=tool.values[0].parse("7")) == PairSum(((0, 0), (0, 1)), 7)


def test_a_time_limit_holds_while_large_rules_are_compiled():
    with pytest.raises(TimeLimitError), watching(0.001):
        Shape(4, 4, rules=[rules.XSum((row, -1), 70) for row in range(16)])


def test_counting_circles_hold_only_digits_that_add_up_to_their_number():
    grid = Grid.empty(Shape(rules=[rules.CountingCircles("r1c1 r4c4 r7c7 r2c5")]))
    assert grid.candidates(0, 0) == {1, 3, 4}
