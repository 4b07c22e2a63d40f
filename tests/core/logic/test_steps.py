"""Every step is true, makes progress, and carries a proof that holds on its board."""

import pickle
import re
from functools import cache
from itertools import combinations, islice, pairwise, product
from random import Random

import pytest

from sudoku_core import (
    Grid,
    MoveError,
    MultipleSolutionsError,
    NoSolutionError,
    OptionError,
    generate,
    solve,
)
from sudoku_core.generating import practice_step, techniques
from sudoku_core.logic import TECHNIQUES, Board, Candidate, explain, find_steps, next_step

QUICK = [name for name in TECHNIQUES if not name.startswith("nested")]


@cache
def example(technique):
    return practice_step(technique, seed=1)


def open_candidates(board):
    cells = board.grid.shape.cells
    return [Candidate(*cell, digit) for cell in cells for digit in sorted(board.candidates(*cell))]


def clash(shape, one, other):
    if one.cell == other.cell:
        return one.digit != other.digit
    return one.digit == other.digit and other.cell in shape.peers(*one.cell)


def choices_of(board, candidate):
    """Return the sets of candidates, each with this one, of which exactly one is true."""
    row, col, digit = candidate
    return [{(row, col, other) for other in board.candidates(row, col)}] + [
        {(*cell, digit) for cell in house.cells if digit in board.candidates(*cell)}
        for house in board.grid.shape.houses_of(row, col)
    ]


def is_strong(step, link):
    """Say whether a link has all of a choice, or all of two digits in an almost locked set."""
    ends, digits = {*link.start, *link.end}, {link.start[0].digit, link.end[0].digit}
    for cells in step.groups:
        inside = {c for c in open_candidates(step.board) if c.cell in cells}
        is_set = len({c.digit for c in inside}) == len(cells) + 1
        if is_set and ends == {c for c in inside if c.digit in digits}:
            return all(b in step.board.grid.shape.peers(*a) for a, b in combinations(cells, 2))
    return ends in choices_of(step.board, link.end[0])


def assert_sound(step, solution):
    assert step.placements or step.eliminations
    assert all(solution[c.cell] == c.digit for c in step.placements), step.text
    assert all(solution[c.cell] != c.digit for c in step.eliminations), step.text
    for row, col, digit in (*step.placements, *step.eliminations, *step.candidates):
        assert digit in step.board.candidates(row, col), step.text
    for link in step.links:
        if link.strong:
            assert is_strong(step, link), step.text
        else:
            assert all(clash(solution.shape, *pair) for pair in product(link.start, link.end))


def played_at_random(rng, board, solution, digits, eliminations):
    """Return a position that a player could reach with no mistake, but in no sensible order."""
    grid, before = board.grid, set(open_candidates(board))
    for cell in rng.sample([cell for cell in grid.shape.cells if not grid[cell]], digits):
        grid = grid.place(*cell, solution[cell])
    fresh = Board.from_grid(grid)
    false = [c for c in open_candidates(fresh) if solution[c.cell] != c.digit]
    return fresh.without(c for c in false if c not in before or rng.random() < eliminations)


@pytest.mark.parametrize("size", [4, 6, 9])
@pytest.mark.parametrize("friendly", [False, True])
def test_a_solve_is_an_unbroken_line_of_sound_steps(size, friendly):
    for seed in range(4):
        puzzle = generate(f"{seed} {friendly}", shape=size)
        steps = explain(puzzle, friendly=friendly)
        board = Board.from_grid(puzzle.givens)
        for step in steps:
            assert step.board == board
            assert step.technique != "trial-and-error"
            assert friendly or TECHNIQUES[step.technique].rated
            assert_sound(step, puzzle.solution)
            board = board.after(step)
        assert board.grid == puzzle.solution


@pytest.mark.parametrize("technique", techniques())
def test_each_technique_is_the_next_step_somewhere(technique):
    puzzle, step = example(technique)
    assert step.technique == technique
    assert step == next_step(step.board, unique=True, friendly=step.rating < 7.5)
    assert step.rating >= TECHNIQUES[technique].rating
    assert step.cells
    assert_sound(step, puzzle.solution)


@pytest.mark.parametrize("technique", techniques())
def test_the_words_give_the_move_away_only_at_the_last_stage(technique):
    _, step = example(technique)
    assert not re.search(r"r\dc\d", step.where)
    assert step.title not in step.where
    assert step.reason.startswith(f"{step.title}: ")
    assert step.move not in step.reason
    assert step.text == f"{step.reason}{step.text[len(step.reason)]}{step.move}"
    changed = {str(candidate.cell) for candidate in step.placements + step.eliminations}
    assert set(re.findall(r"r\dc\d", step.move)) == changed
    assert set(re.findall(r"r\dc\d", step.reason)) <= changed | set(map(str, step.cells))


@pytest.mark.parametrize("technique", techniques())
def test_a_technique_is_sound_from_any_position_without_mistakes(technique):
    puzzle, step = example(technique)
    rng = Random(technique)
    boards = [step.board] + [
        played_at_random(rng, step.board, puzzle.solution, rng.randrange(3), rng.random() / 3)
        for _ in range(2)
    ]
    for board in boards:
        found = list(islice(find_steps(board, technique, unique=True), 12))
        assert [one.rating for one in found] == sorted(one.rating for one in found)
        for one in found:
            assert_sound(one, puzzle.solution)


@pytest.mark.parametrize("size", [4, 6, 9])
def test_all_techniques_are_sound_on_boards_that_simpler_ones_would_solve(size):
    rng = Random(size)
    for seed in range(2):
        puzzle = generate(seed, shape=size)
        start = Board.from_grid(puzzle.givens)
        board = played_at_random(rng, start, puzzle.solution, rng.randrange(size), rng.random() / 2)
        for technique in QUICK:
            for step in islice(find_steps(board, technique, unique=True), 3):
                assert_sound(step, puzzle.solution)


def test_no_open_step_is_rated_below_the_next_one():
    for technique in (
        "xy-wing",
        "x-chain",
        "wxyz-wing",
        "xy-chain",
        "alternating-chain",
        "als-chain",
    ):
        _, step = example(technique)
        for other in TECHNIQUES.values():
            if other.rating < step.rating:
                cheapest = next(find_steps(step.board, other.name, unique=True), step)
                assert cheapest.rating >= step.rating


def test_an_alternating_chain_is_as_short_as_any():
    _, step = example("alternating-chain")
    board, shape = step.board, step.board.grid.shape
    everything = open_candidates(board)
    clashes = {c: {other for other in everything if clash(shape, c, other)} for c in everything}
    partners = {
        c: {
            Candidate(*other)
            for choice in choices_of(board, c)
            if len(choice) == 2
            for other in choice
        }
        - {c}
        for c in everything
    }

    def shortest_from(start):
        false = {start}
        for length in range(1, 12):
            true = set().union(*(partners[c] for c in false))
            false = set().union(*(clashes[c] for c in true))
            if false & clashes[start]:
                return length
        return 12

    assert sum(link.strong for link in step.links) == min(map(shortest_from, everything))
    assert all(one.end == other.start for one, other in pairwise(step.links))
    assert all(one.strong != other.strong for one, other in pairwise(step.links))


@pytest.mark.parametrize("technique", ["nishio", "dynamic-forcing-chain"])
def test_a_forcing_chain_can_be_replayed_from_its_words(technique):
    _, step = example(technique)
    board = step.board
    for number, (row, col, digit) in enumerate(re.findall(r"r(\d)c(\d) is (\d)", step.reason)):
        move = Candidate(int(row) - 1, int(col) - 1, int(digit))
        assert number == 0 or {move} in choices_of(board, move)
        kept = set(open_candidates(board))
        board = Board.from_grid(board.grid.place(*move))
        board = board.without(set(open_candidates(board)) - kept)
    if match := re.search(r"Now r(\d)c(\d) has no candidate left", step.reason):
        assert not board.candidates(int(match[1]) - 1, int(match[2]) - 1)
    else:
        digit, name = re.search(r"Now (\d) has no place left in (\w+ \d)", step.reason).groups()
        house = next(house for house in board.grid.shape.houses if str(house) == name)
        assert not any(int(digit) in {board.grid[c], *board.candidates(*c)} for c in house.cells)


@pytest.mark.parametrize("technique", ["wxyz-wing", "als-xz"])
def test_a_loop_leaves_its_set_all_its_other_digits(technique):
    kept = {(0, 0): {1, 3}, (0, 1): {2, 4}, (0, 4): {3, 4}, (1, 2): {1, 2}}
    board = Board.from_grid(Grid.empty()).without(
        (*cell, digit) for cell, own in kept.items() for digit in set(range(1, 10)) - own
    )
    step = next(step for step in find_steps(board, technique) if "closes a loop" in step.reason)
    after = board.after(step)
    assert after.candidates(0, 8) == {1, 2, 5, 6, 7, 8, 9}
    assert after.candidates(2, 0) == {3, 4, 5, 6, 7, 8, 9}


def test_nishio_reasons_about_one_digit_alone():
    for step in find_steps(example("nishio")[1].board, "nishio"):
        assert len({candidate.digit for candidate in step.candidates}) == 1
        assert "its only digit left" not in step.reason


def test_a_bug_is_claimed_only_where_all_else_has_two_options():
    claims = 0
    for technique in ("bug", "xy-wing", "w-wing", "skyscraper", "xy-chain"):
        for before in explain(example(technique)[0]):
            for step in find_steps(before.board, "bug", unique=True):
                named = re.findall(r"(\d) at r(\d)c(\d)", step.reason)
                grave = step.board.without((int(r) - 1, int(c) - 1, int(d)) for d, r, c in named)
                sizes = {
                    len(choice) for c in open_candidates(grave) for choice in choices_of(grave, c)
                }
                assert sizes == {2}
                claims += 1
    assert claims


def test_direct_claiming_is_found_though_direct_pointing_comes_first():
    found = 0
    for seed in range(20):
        puzzle = generate(seed)
        for step in find_steps(Board.from_grid(puzzle.givens), "direct-claiming"):
            assert_sound(step, puzzle.solution)
            assert next_step(step.board).rating < step.rating
            found += 1
    assert found


@pytest.mark.parametrize(
    "technique", ["unique-rectangle", "hidden-rectangle", "unique-loop", "bug"]
)
def test_uniqueness_is_used_only_when_it_is_vouched_for(technique):
    _, step = example(technique)
    assert not list(find_steps(step.board, technique))
    assert not TECHNIQUES[next_step(step.board).technique].needs_unique


def test_unrated_techniques_can_be_turned_off():
    _, step = example("w-wing")
    assert TECHNIQUES[next_step(step.board, unique=True, friendly=False).technique].rated


def test_steps_on_an_ambiguous_grid_hold_in_every_solution():
    givens = generate(3, shape=6).givens
    board = Board.from_grid(givens.place(*next(c for c in givens.shape.cells if givens[c]), 0))
    for _ in range(200):
        try:
            step = next_step(board)
        except MultipleSolutionsError:
            break
        others = [
            (row, col, other)
            for row, col, digit in step.placements
            for other in board.candidates(row, col) - {digit}
        ]
        for move in (*step.eliminations, *others):
            with pytest.raises(NoSolutionError):
                solve(board.grid.place(*move))
        board = board.after(step)
    else:
        pytest.fail("the steps never ran out")
    assert board.grid.filled >= givens.filled


def test_trial_and_error_says_what_it_is():
    puzzle, hard = example("nishio")
    step = next(find_steps(hard.board, "trial-and-error"))
    assert_sound(step, puzzle.solution)
    assert step.text.startswith("Trial and error: this is a search")


def test_a_board_with_no_step_says_why():
    solution = generate(1, shape=4).solution
    with pytest.raises(MoveError, match="full"):
        next_step(Board.from_grid(solution))
    with pytest.raises(MultipleSolutionsError):
        next_step(Board.from_grid(Grid.empty(solution.shape)))
    with pytest.raises(NoSolutionError):
        next_step(Board.from_grid(solution.place(0, 0, 0)).without([(0, 0, solution[0, 0])]))


def test_no_technique_breaks_on_a_board_with_mistakes():
    rng = Random(0)
    for size in (4, 6, 9):
        board = Board.from_grid(generate(1, shape=size).givens)
        board = board.without(c for c in open_candidates(board) if rng.random() < 0.3)
        for technique in QUICK:
            assert all(step.text for step in islice(find_steps(board, technique, unique=True), 2))


def test_an_unknown_technique_lists_the_known_ones():
    with pytest.raises(OptionError, match="x-wing"):
        find_steps(Board.from_grid(Grid.empty()), "xwing")


def test_a_step_is_a_value_that_can_cross_to_another_process():
    _, step = example("xy-chain")
    assert {pickle.loads(pickle.dumps(step))} == {step}
