"""Arguments of an unexpected kind are taken, or refused in words."""

import numpy as np
import pytest

from sudoku_core import (
    Grid,
    GridError,
    OptionError,
    Shape,
    TimeLimitError,
    daily,
    generate,
    rules,
    solve,
)
from sudoku_core.logic import Board, explain_many, find_steps, rate_many
from sudoku_core.logic.techniques import forcing
from sudoku_core.printing import generate_sections, write_pdf
from sudoku_core.solving import count_many, solve_many
from tests.playing import EASY


@pytest.mark.parametrize("many", [count_many, solve_many, rate_many, explain_many])
@pytest.mark.parametrize("one", [EASY, EASY.givens, EASY.givens.to_line(), None])
def test_one_grid_is_refused_where_several_are_expected(many, one):
    with pytest.raises(OptionError, match="put a single one in a list"):
        many(one)


def test_a_candidate_may_be_numpy_integers():
    board = Board.from_grid(Grid.empty())
    assert board.without(np.array([[8, 8, 3]])) == board.without([(8, 8, 3)])


def test_text_is_no_date_and_no_side():
    with pytest.raises(OptionError, match="date"):
        daily("2026-01-01")
    with pytest.raises(GridError, match="not the text '9'"):
        Shape.of_size("9")


def test_trial_and_error_with_no_solution_to_go_by_ends_in_time(monkeypatch):
    assert next(find_steps(EASY, "trial-and-error"))
    monkeypatch.setattr(forcing, "_SECONDS", 1e-9)
    with pytest.raises(TimeLimitError, match="pass the puzzle's solution"):
        next(find_steps(Grid.empty(Shape(rules=[rules.AntiKing()])), "trial-and-error"))


@pytest.mark.parametrize(
    "rows",
    [
        [[str(digit or ".") for digit in row] for row in EASY.givens.rows],
        [[str(digit or "") for digit in row] for row in EASY.givens.rows],
        [[digit or None for digit in row] for row in EASY.givens.rows],
        ["".join(map(str, row)) for row in EASY.givens.rows],
        list(EASY.givens.to_line()),
    ],
)
def test_lists_may_hold_text_and_none(rows):
    assert solve(rows) == EASY.solution


def test_other_text_in_a_list_is_refused_with_its_place():
    with pytest.raises(GridError, match="r1c2 holds '12x'"):
        solve([["1", "12x", "", ""]] + [[""] * 4] * 3)


def test_sections_take_one_level_and_any_whole_count():
    assert next(generate_sections(np.uint8(200), "easy", 1)) == generate(1, difficulty="easy")
    with pytest.raises(OptionError, match="not -1"):
        generate_sections(-1, ["easy"])


def test_a_title_is_text(tmp_path):
    with pytest.raises(OptionError, match="the title is a text"):
        write_pdf([EASY], tmp_path / "a.pdf", title=5)
