"""Steps on variants and large boards are true, and are those that a solver would name."""

import json
from itertools import islice, product
from random import Random

import pytest

from sudoku_core import Grid, Shape, count_solutions
from sudoku_core import rules as r
from sudoku_core.logic import (
    ALL_TECHNIQUES,
    TECHNIQUES,
    Board,
    explain,
    find_steps,
    next_step,
    rate,
)
from sudoku_core.logic.bits import each, mask_of
from sudoku_core.logic.clues.gathering import clues_of
from sudoku_core.logic.masks.geometry import geometry
from sudoku_core.logic.rating import rating_up_to
from tests.core.logic.test_steps import example, open_candidates
from tests.core.logic.variants import variant
from tests.support import shared_data

BOARDS = [
    (6, "killer", "jigsaw"),
    (7, "lines"),
    (9, "killer"),
    (9, "lines"),
    (9, "jigsaw", "extra"),
    (12, "extra"),
    (16,),
]


def assert_true(step, solution):
    assert step.placements or step.eliminations
    assert all(solution[c.cell] == c.digit for c in step.placements), step.text
    assert all(solution[c.cell] != c.digit for c in step.eliminations), step.text
    for row, col, digit in (*step.placements, *step.eliminations, *step.candidates):
        assert digit in step.board.candidates(row, col), step.text


def empty(*rules, size=9, regions=None):
    return Board.from_grid(Grid.empty(Shape.of_size(size, rules=rules, regions=regions)))


def test_every_technique_is_true_on_every_kind_of_board():
    used, rng = set(), Random(1)
    for (size, *kinds), seed in product(BOARDS, range(2)):
        board, solution = variant(seed, size, *kinds, share=0.3 if size < 10 else 0.45)
        false = [c for c in open_candidates(board) if solution[c.cell] != c.digit]
        board = board.without(c for c in false if rng.random() < 0.25 * seed)
        for name in list(ALL_TECHNIQUES)[:-1]:
            for step in islice(find_steps(board, name), 4):
                assert_true(step, solution)
                assert all(step.paragraphs)
                used.add(name)
    assert used >= set(ALL_TECHNIQUES) - set(TECHNIQUES)


@pytest.mark.parametrize("kind", ["killer", "lines"])
def test_a_clue_keeps_exactly_the_digits_of_the_ways_to_fill_it(kind):
    rng = Random(kind)
    for seed in range(3):
        shape = variant(seed, 6, kind)[1].shape
        geo = geometry(shape)
        for clue in clues_of(geo).written:
            cells = [shape.cells[cell] for cell in clue.cells]
            own = [rule for rule in shape.constraints if rule.words == clue.words]
            options = [mask_of(rng.sample(shape.digits, rng.randint(2, 4))) for _ in cells]
            ways = [
                way
                for way in (dict(zip(cells, d, strict=True)) for d in product(*map(each, options)))
                if all(way[a] != way[b] for a in cells for b in cells if b in shape.peers(*a))
                and all(rule.allows([way[cell] for cell in rule.cells], 6) for rule in own)
            ]
            exact = [mask_of(way[cell] for way in ways) for cell in cells]
            kept = clue.narrowed(options)
            assert all(not digits & ~ours for digits, ours in zip(exact, kept, strict=True))
            if ways and ("cage" in clue.words or "thermometer" in clue.words):
                assert list(kept) == exact


def test_a_cage_names_its_combinations():
    step = next_step(empty(r.Cage("r1c1 r1c2", 15)))
    assert step.technique == "cage-combinations"
    assert "Only 6+9 or 7+8 can make 15" in step.reason
    assert step.board.after(step).candidates(0, 0) == {6, 7, 8, 9}


def test_a_thermometer_is_read_whole():
    step = next_step(empty(r.Thermometer("r1c1 r1c2 r1c3 r1c4")))
    after = step.board.after(step)
    assert [after.candidates(0, col) for col in (0, 3)] == [set(range(1, 7)), set(range(4, 10))]


@pytest.mark.parametrize(
    ("last", "total", "move"),
    [("r1c7 r1c8", 9, "Put 4 in r1c9."), ("r1c7 r1c8 r1c9 r2c9", 20, "Put 7 in r2c9.")],
)
def test_the_rule_of_45_finds_an_innie_or_an_outie(last, total, move):
    cages = r.Cage("r1c1 r1c2 r1c3", 15), r.Cage("r1c4 r1c5 r1c6", 17), r.Cage(last, total)
    step = next(find_steps(empty(*cages), "rule-of-45"))
    assert step.move == move
    assert step.reason.startswith("Rule of 45: row 1 adds up to 45")


def test_leftovers_carry_a_digit_across_a_jigsaw():
    grid = empty(size=4, regions="aaab abbb ccdd ccdd".replace(" ", "")).grid.place(0, 3, 2)
    step = next(find_steps(grid, "leftovers"))
    assert step.board.after(step).candidates(1, 0) == {2}


def test_a_rectangle_is_not_deadly_where_a_rule_tells_its_digits_apart():
    puzzle, step = example("unique-rectangle")
    corner, gone = step.cells[0], set(open_candidates(step.board))
    parity = r.Odd if puzzle.solution[corner] % 2 else r.Even
    board = Board.from_grid(Grid(step.board.grid.cells, Shape(rules=[parity(corner)])))
    board = board.without(set(open_candidates(board)) - gone)
    found = find_steps(board, "unique-rectangle", unique=True)
    assert step.cells not in [other.cells for other in found]


def test_a_capped_rating_agrees_with_the_whole_one():
    boards = (variant(seed, 9, "killer", share=0.25) for seed in range(20))
    board, solution = next(pair for pair in boards if count_solutions(pair[0].grid) == 1)
    rating = rate(board.grid)
    peak, end = rating_up_to(board.grid, rating.rating)
    assert (peak, end.to_grid()) == (rating.rating, solution)
    assert not rating_up_to(board.grid, rating.rating - 0.1)[1].solved


def test_a_hint_past_every_technique_says_so():
    board, solution = variant(1, 12, share=0.05)
    step = next_step(board, unique=True, solution=solution)
    assert step.text.startswith("Trial and error: this is a search")
    assert_true(step, solution)


def test_no_technique_breaks_on_a_variant_with_mistakes():
    rng = Random(2)
    for size, *kinds in BOARDS[:5]:
        board, _ = variant(3, size, *kinds, share=0.4)
        grid = board.grid
        for cell in rng.sample(grid.shape.cells, 3):
            grid = grid.place(*cell, rng.randint(1, size))
        for own in (board, Board.from_grid(grid)):
            spoilt = own.without(c for c in open_candidates(own) if rng.random() < 0.2)
            for name in ALL_TECHNIQUES:
                assert all(step.text for step in islice(find_steps(spoilt, name, unique=True), 3))


def test_a_chain_names_the_rule_that_makes_a_link():
    board = empty(r.Difference("r1c3 r1c4"))
    kept = {(0, 2): {1, 5}, (0, 3): {2, 4}, (4, 3): {2, 9}, (4, 0): {9, 5}}
    board = board.without(
        (*cell, digit) for cell, own in kept.items() for digit in set(range(1, 10)) - own
    )
    reasons = [step.reason for step in find_steps(board, "xy-chain")]
    assert any("(r1c3 and r1c4 must differ by 1)" in reason for reason in reasons)


def test_a_solve_gives_up_on_chains_when_it_has_needed_too_many(monkeypatch):
    puzzle = example("xy-chain")[0]
    cell = next(cell for cell in puzzle.shape.cells if puzzle.givens[cell])
    idle = r.PencilMarks(cell, [puzzle.givens[cell]])
    grid = Grid(puzzle.givens.cells, Shape(rules=[idle]))
    assert rate(grid).hardest != "trial-and-error"
    monkeypatch.setattr("sudoku_core.logic.climbing._MOST_CHAINS", 0)
    monkeypatch.setattr("sudoku_core.logic.climbing.CEILINGS", {"hard": 1.0})
    assert rate(grid).hardest == "trial-and-error"
    assert rate(puzzle).hardest != "trial-and-error"


@pytest.mark.parametrize("name", ["jigsaw", "x", "extra-regions", "solo", "12x12"])
def test_published_puzzles_are_explained_truly_and_nine_in_ten_without_trials(name):
    lines = shared_data(f"variants/{name}.jsonl").read_text(encoding="utf-8").splitlines()
    tried = 0
    for record in map(json.loads, lines):
        givens = Grid.parse(record["text"])
        steps, solution = explain(givens), givens.with_cells(record["solution"])
        for step in steps:
            assert_true(step, solution)
        assert steps[-1].board.after(steps[-1]).grid == solution
        tried += any(step.technique == "trial-and-error" for step in steps)
    assert tried <= len(lines) / 10
