"""Chains can be followed a link at a time, singles show their reasons, and steps become data."""

import json

import pytest

from sudoku_core import generate
from sudoku_core.logic import Board, explain, next_step, open_steps
from tests.core.logic.test_steps import assert_sound, clash, example, is_strong

CHAINS = [
    "skyscraper",
    "xy-wing",
    "xyz-wing",
    "w-wing",
    "wxyz-wing",
    "simple-colouring",
    "xy-chain",
    "grouped-chain",
    "als-xz",
    "als-chain",
    "death-blossom",
    "nishio",
    "cell-forcing-chain",
    "dynamic-forcing-chain",
]


@pytest.mark.parametrize("technique", CHAINS)
def test_each_link_of_a_branch_follows_from_what_came_before(technique):
    _, step = example(technique)
    assert step.branches
    for branch in step.branches:
        assert branch.start.text.startswith("Suppose")
        known = {True: set(), False: set()}
        known[branch.start.true].update(branch.start.candidates)
        for inference in branch.inferences[1:]:
            link = inference.link
            assert (link.end, link.strong) == (inference.candidates, inference.true)
            assert set(link.start) <= known[not link.strong]
            if link.strong:
                assert is_strong(step, link)
            else:
                assert clash(step.board.grid.shape, link.start[0], link.end[0])
            assert str(link.end[0].cell) in inference.text
            known[inference.true].update(inference.candidates)
        assert (set(branch.true), set(branch.false)) == (known[True], known[False])
    assert all(0 < len(paragraph.split()) <= 80 for paragraph in step.paragraphs)
    assert all(i.text in " ".join(step.paragraphs) for b in step.branches for i in b.inferences)


@pytest.mark.parametrize("technique", ["xy-wing", "xyz-wing", "cell-forcing-chain"])
def test_the_branches_cover_every_candidate_of_their_cell(technique):
    _, step = example(technique)
    starts = [branch.start.candidates[0] for branch in step.branches]
    assert {start.digit for start in starts} == step.board.candidates(*starts[0].cell)


def test_sightlines_cover_the_other_cells_or_digits_of_a_single():
    steps = explain(generate(1, technique="naked-single"))
    assert "naked-single" in {step.technique for step in steps}
    for step in steps:
        grid, lines = step.board.grid, step.sightlines
        for line in lines:
            assert grid[line.source.cell] == line.source.digit
            assert {line.source.cell, *line.cells} <= set(line.house.cells)
        (placed,) = step.placements
        if step.technique.startswith("hidden-single"):
            empty = {cell for cell in step.houses[0].cells if not grid[cell]}
            assert {cell for line in lines for cell in line.cells} == empty - {placed.cell}
        elif step.technique == "naked-single":
            assert {line.source.digit for line in lines} == set(range(1, 10)) - {placed.digit}


@pytest.mark.parametrize("technique", ["hidden-single-box", "pointing", "xy-chain"])
def test_the_open_steps_start_with_the_next_one_and_never_repeat(technique):
    puzzle, step = example(technique)
    steps = open_steps(step.board, unique=True)
    assert steps[0] == next_step(step.board, unique=True)
    assert 1 < len(steps) <= 20
    assert [one.rating for one in steps] == sorted(one.rating for one in steps)
    assert len({one.move for one in steps}) == len(steps)
    for one in steps:
        assert_sound(one, puzzle.solution)
    assert open_steps(Board.from_grid(puzzle.solution)) == ()


def test_a_step_is_plain_data_that_counts_from_one():
    _, step = example("xy-wing")
    data = step.to_dict(proof=True, candidates=True)
    assert json.loads(json.dumps(data)) == data
    row, col, digit = step.eliminations[0]
    assert data["eliminations"][0] == [row + 1, col + 1, digit]
    assert digit in data["candidates"][row][col]
    assert data["branches"][1][0]["text"] == step.branches[1].start.text
