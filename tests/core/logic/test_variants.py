"""Steps on variants and large boards are true, and are those that a solver would name."""

import json
from itertools import cycle, islice, product
from random import Random

import pytest

from sudoku_core import Grid, Shape, count_solutions, generate
from sudoku_core import rules as r
from sudoku_core.board.bits import each, mask_of
from sudoku_core.board.clues import clues_of
from sudoku_core.board.shape import layout
from sudoku_core.logic import TECHNIQUES, Board, explain, find_steps, next_step, rate
from tests.core.logic.test_steps import QUICK, choices_of, example, open_candidates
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
    for (size, *kinds), seed in zip(BOARDS, cycle(range(2))):
        board, solution = variant(seed, size, *kinds, share=0.3 if size < 10 else 0.45)
        false = [c for c in open_candidates(board) if solution[c.cell] != c.digit]
        board = board.without(c for c in false if rng.random() < 0.25 * seed)
        for name in QUICK[:-1] if size < 10 else QUICK[:-12]:
            for step in islice(find_steps(board, name), 2):
                assert_true(step, solution)
                assert all(step.paragraphs)
                used.add(name)
    assert used >= {name for name in QUICK if TECHNIQUES[name].for_variants}


@pytest.mark.parametrize("kind", ["killer", "lines"])
def test_a_clue_keeps_exactly_the_digits_of_the_ways_to_fill_it(kind):
    rng = Random(kind)
    for seed in range(3):
        shape = variant(seed, 6, kind)[1].shape
        for clue in clues_of(layout(shape)):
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


def test_a_hint_past_every_technique_says_so():
    board, solution = variant(1, 6, share=0.05)
    step = next_step(board, unique=True, solution=solution)
    assert step.text.startswith("Trial and error: this is a search")
    assert_true(step, solution)


def test_a_hint_in_an_extreme_killer_is_short_enough_to_read():
    lines = shared_data("variants/killer-tarek.jsonl").read_text(encoding="utf-8").splitlines()
    record = json.loads(lines[20])
    board = Board.from_grid(record["text"])
    solution = board.grid.with_cells(record["solution"])
    while not board.grid.filled:
        step = next_step(board, unique=True, solution=solution)
        assert_true(step, solution)
        assert len(step.text.split()) < 1000
        board = board.after(step)


def test_no_technique_breaks_on_a_variant_with_mistakes():
    rng = Random(2)
    for size, *kinds in BOARDS[:2]:
        board, _ = variant(3, size, *kinds, share=0.4)
        grid = board.grid
        for cell in rng.sample(grid.shape.cells, 3):
            grid = grid.place(*cell, rng.randint(1, size))
        for own in (board, Board.from_grid(grid)):
            spoilt = own.without(c for c in open_candidates(own) if rng.random() < 0.2)
            for name in QUICK:
                assert all(step.text for step in islice(find_steps(spoilt, name, unique=True), 3))


def test_a_chain_names_the_rule_that_makes_a_link():
    board = empty(r.Difference("r1c3 r1c4"))
    kept = {(0, 2): {1, 5}, (0, 3): {2, 4}, (4, 3): {2, 9}, (4, 0): {9, 5}}
    board = board.without(
        (*cell, digit) for cell, own in kept.items() for digit in set(range(1, 10)) - own
    )
    reasons = [step.reason for step in find_steps(board, "xy-chain")]
    assert any("(r1c3 and r1c4 must differ by 1)" in reason for reason in reasons)


@pytest.mark.parametrize("name", ["jigsaw", "solo", "12x12"])
def test_published_puzzles_are_explained_truly_and_without_trials(name):
    lines = shared_data(f"variants/{name}.jsonl").read_text(encoding="utf-8").splitlines()[::4]
    tried = 0
    for record in map(json.loads, lines):
        givens = Grid.parse(record["text"])
        steps, solution = explain(givens), givens.with_cells(record["solution"])
        for step in steps:
            assert_true(step, solution)
        assert steps[-1].board.after(steps[-1]).grid == solution
        tried += any(step.technique == "trial-and-error" for step in steps)
    assert not tried


def test_a_board_starts_and_stays_with_the_candidates_of_its_grid():
    for kind in ("killer", "lines"):
        board = variant(1, 9, kind)[0]
        for _ in range(4):
            grid = board.grid
            assert all(board.candidates(*c) <= grid.candidates(*c) for c in grid.shape.cells)
            fresh = Board.from_grid(grid)
            assert all(
                grid[c] or fresh.candidates(*c) == grid.candidates(*c) for c in grid.shape.cells
            )
            board = board.after(next_step(board, solution=variant(1, 9, kind)[1]))
    assert empty(r.Cage("r1c1 r1c2", 4)).candidates(0, 0) == {1, 3}


def test_a_hint_cites_what_a_rule_plainly_allows_and_places_the_digit():
    grid = empty(r.Thermometer("r5c5 r5c6 r5c7"), r.Cage("r1c1 r1c2", 15)).grid.place(4, 5, 2)
    step = next_step(grid)
    assert step.move == "Put 1 in r5c5."
    assert "thermometer" in step.reason
    assert "cage" not in step.reason


@pytest.mark.parametrize("kind", ["killer", "thermo", "arrow", "kropki"])
def test_in_an_easy_variant_every_hint_places_a_digit(kind):
    puzzle = generate(3, variants=kind, difficulty="easy")
    board = Board.from_grid(puzzle.givens)
    for _ in range(puzzle.givens.cells.count(0)):
        step = next_step(board, unique=True, solution=puzzle.solution)
        assert len(step.placements) == 1
        board = board.after(step)
    assert board.grid == puzzle.solution
    steps = explain(puzzle)
    assert all(step.placements for step in steps)
    assert max(step.rating for step in steps) == rate(puzzle).rating


def test_an_explanation_removes_only_what_its_digits_need():
    boards = (variant(seed, 9, "killer", share=0.03) for seed in range(40))
    board, solution = next(pair for pair in boards if count_solutions(pair[0].grid) == 1)
    steps, spared = explain(board.grid), 0
    for step in steps:
        assert step.board == board
        assert_true(step, solution)
        assert all(len(paragraph.split()) <= 80 for paragraph in step.paragraphs)
        if step.placements and step.eliminations and step.sightlines:
            assert is_single(board.without(step.eliminations), *step.placements)
            assert not is_single(board, *step.placements)
            spared += any(find_steps(board.after(step), "cage-candidates"))
        board = board.after(step)
    assert spared
    assert board.grid == solution


def is_single(board, candidate):
    return {candidate} in choices_of(board, candidate)


def test_two_cages_limit_each_other():
    board = empty(r.Cage("r1c1 r1c2", 5), r.Cage("r1c4 r1c5", 6))
    step = next(find_steps(board, "clue-pair"))
    assert board.after(step).candidates(0, 0) == {2, 3}
    assert board.after(step).candidates(0, 3) == {1, 5}


def test_arrows_are_added_up_over_a_house():
    arrows = [r.Arrow(f"r2c{col} r1c{col} r1c{col + 1}") for col in (1, 3, 5)]
    step = next(find_steps(empty(*arrows, r.Cage("r1c7 r1c8", 14)), "house-sums"))
    assert "r1c9, r2c1, r2c3 and r2c5 must make 31" in step.reason


def test_the_corners_hold_the_digits_of_the_ring_round_the_middle_box():
    cages = [
        r.Cage(f"r{row}c{col} r{row}c{col + 1} r{row + 1}c{col} r{row + 1}c{col + 1}", 10)
        for row, col in product((1, 8), repeat=2)
    ]
    board = empty(*cages)
    for step in find_steps(board, "set-equivalence"):
        board = board.after(step)
    assert board.candidates(2, 2) == {1, 2, 3, 4}


def test_a_move_does_not_strike_candidates_from_the_cell_that_it_fills():
    steps = explain(generate(2, variants="thermo", difficulty="medium"), friendly=True)
    pairs = [(step, step.placements[0].cell) for step in steps if step.placements]
    both = [(step, cell) for step, cell in pairs if cell in {c.cell for c in step.eliminations}]
    assert both
    assert all(step.move.count(str(cell)) == 1 for step, cell in both)
