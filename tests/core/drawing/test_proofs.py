from math import dist

import attrs
import pytest

from sudoku_core import Cell, Grid, Shape, explain, generate
from sudoku_core.drawing import Arrow, Dot, Label, Line, Outline, Scene, draw, note_place
from sudoku_core.generating import practice_step
from sudoku_core.logic import Board, Candidate, Link, Step
from sudoku_core.rules import Cage, middle

STEPS = explain(generate(3))
BLANK = Step(
    technique="example",
    title="Example",
    rating=1,
    board=Board.from_grid(Grid.empty()),
    where="Look.",
    reason="Because.",
)


def scene_of(step, **rest):
    return attrs.evolve(Scene.of_grid(step.board.grid).with_step(step), **rest)


def figures(scene, kind, role=""):
    return [f for f in draw(scene).figures if isinstance(f, kind) and f.role.startswith(role)]


def lies_on(point, line):
    start, end = line.points
    return dist(start, point) + dist(point, end) == pytest.approx(dist(start, end))


@pytest.fixture(scope="module")
def forcing():
    return practice_step("cell-forcing-chain", 1)[1]


def test_a_hidden_single_draws_a_line_to_a_cross_in_every_other_empty_cell_of_its_house():
    singles = [step for step in STEPS if "hidden-single" in step.technique and step.sightlines]
    assert len(singles) > 10
    for step in singles[:11]:
        scene, target = scene_of(step), step.placements[0].cell
        others = [c for c in step.houses[0].cells if not step.board.grid[c] and c != target]
        for cell in others:
            assert any(lies_on(middle(cell), line) for line in figures(scene, Line, "sightline"))
            assert sum(lies_on(middle(cell), f) for f in figures(scene, Line, "hint-line")) >= 2
        tints = scene.tints()
        assert [cell for cell in tints if tints[cell] == "target"] == [target]
        assert {tints[line.source.cell] for line in step.sightlines} == {"hint-cell"}
        assert [f.cells for f in figures(scene, Outline, "good")] == [(target,)]


def test_a_naked_single_points_at_its_target_from_each_other_digit():
    step = practice_step("naked-single", 1)[1]
    arrows = figures(scene_of(step), Arrow, "sightline")
    assert len(arrows) == 8
    assert all(dist(f.points[-1], middle(step.placements[0].cell)) < 0.4 for f in arrows)


def test_highlights_show_beside_a_hint():
    step = STEPS[0]
    hinted = scene_of(step).tints()
    cell = next(cell for cell in step.board.grid.shape.cells if cell not in hinted)
    assert scene_of(step, pairs=frozenset([cell, *hinted])).tints()[cell] == "pair"
    assert scene_of(step, selected=frozenset(hinted)).tints()[step.placements[0].cell] == "target"


def test_each_branch_has_its_own_colour_and_a_marked_start(forcing):
    scene = scene_of(forcing)
    assert len(forcing.branches) > 1
    rings = {dot.at: dot.role for dot in figures(scene, Dot) if dot.radius > 0.18}
    assert rings == {
        note_place(scene, start.cell, start.digit): f"branch-{number}"
        for number, branch in enumerate(forcing.branches, 1)
        for start in branch.start.candidates
    }
    assert {arrow.role for arrow in figures(scene, Arrow)} == set(rings.values())


def test_a_true_candidate_is_a_disc_and_a_false_one_a_ring(forcing):
    scene = scene_of(forcing)
    badges = {dot.at: dot for dot in figures(scene, Dot)}
    forms = {
        (emphasis.kind, badge.inside == badge.role)
        for c, emphasis in scene.emphases().items()
        if (badge := badges[note_place(scene, c.cell, c.digit)]).role.startswith("branch")
    }
    assert forms == {("true", True), ("false", False)}


def test_a_chain_is_drawn_up_to_a_link_and_its_result_only_at_the_end(forcing):
    inferences = [inference for branch in forcing.branches for inference in branch.inferences]
    for count, current in enumerate(inferences, 1):
        scene = scene_of(forcing, inferences=count)
        links = {inference.link for inference in inferences[:count]} - {None}
        assert len(figures(scene, Arrow)) == len(links)
        kinds = {candidate: emphasis.kind for candidate, emphasis in scene.emphases().items()}
        assert ("struck" in kinds.values()) == (count == len(inferences))
        if count < len(inferences):
            assert set(kinds) == {c for own in inferences[:count] for c in own.candidates}
            assert {kinds[c] for c in current.candidates} == {"true" if current.true else "false"}
        [outline] = figures(scene, Outline, "branch")
        assert set(outline.cells) == {candidate.cell for candidate in current.candidates}


@pytest.mark.parametrize("end", [Candidate(7, 2, 5), Candidate(0, 0, 6)])
def test_a_link_is_an_arrow_between_its_ringed_ends(end):
    start = Candidate(0, 0, 5)
    scene = scene_of(attrs.evolve(BLANK, links=(Link((start,), (end,), True),)))
    places = [note_place(scene, c.cell, c.digit) for c in (start, end)]
    assert [dot.at for dot in figures(scene, Dot)] == places
    [arrow] = figures(scene, Arrow)
    assert max(map(dist, places, (arrow.points[0], arrow.points[-1]))) < 0.16


def test_groups_are_banded_and_get_their_arrow_even_if_they_share_a_candidate():
    first, shared, last = (Candidate(0, col, 5) for col in range(3))
    scene = scene_of(attrs.evolve(BLANK, links=(Link((first, shared), (shared, last), True),)))
    assert (len(figures(scene, Line, "~branch")), len(figures(scene, Arrow))) == (2, 1)


def test_an_eliminated_candidate_is_struck_through():
    scene = scene_of(attrs.evolve(BLANK, eliminations=(Candidate(3, 6, 8),)))
    [label], [stroke] = figures(scene, Label, "bad"), figures(scene, Line, "bad")
    assert label.text == "8"
    assert lies_on(label.at, stroke)


def test_a_named_cell_has_its_corners_marked():
    scene = attrs.evolve(Scene.of_grid(Grid.empty()), named=frozenset([Cell(3, 6)]))
    corners = [line.points[1] for line in figures(scene, Line, "hint-line")]
    assert {(round(x), round(y)) for x, y in corners} == {(6, 3), (7, 3), (6, 4), (7, 4)}


def test_a_cage_with_many_candidates_in_its_pattern_is_not_filled_with_rings():
    candidates = tuple(Candidate(0, 0, digit) for digit in range(1, 7))
    step = attrs.evolve(
        BLANK, cells=(Cell(0, 0),), candidates=candidates, eliminations=(Candidate(0, 1, 1),)
    )
    figures = draw(Scene.of_grid(step.board.grid).with_step(step)).figures
    marked = [figure for figure in figures if figure.role == "pattern"]
    assert sum(isinstance(figure, Dot) for figure in marked) <= 4 * len(step.cells) < len(marked)


def test_a_killers_first_step_is_not_buried_in_candidates():
    cage = [(0, 0), (0, 1)]
    board = Board.from_grid(Grid.empty(Shape(rules=[Cage(cage)])).place(8, 8, 5))
    step = attrs.evolve(BLANK, board=board, cells=(Cell(0, 0),), eliminations=(Candidate(0, 1, 1),))
    scene = Scene.of_grid(board.grid).with_step(step)
    narrowed = scene.shape.peers(8, 8)
    assert {square.cell for square in scene.squares if square.notes} == {*cage, *narrowed}
    assert scene[0, 0].notes == set(range(1, 10))


def test_almost_locked_sets_are_outlined_tinted_and_lettered():
    groups = ((Cell(0, 0), Cell(0, 1)), (Cell(4, 4),))
    scene = scene_of(attrs.evolve(BLANK, groups=groups), coordinates=False)
    assert tuple(outline.cells for outline in figures(scene, Outline, "pen")) == groups
    assert [label.text for label in figures(scene, Label)] == ["A", "B"]
    assert scene.tints()[0, 0] == scene.tints()[0, 1] != scene.tints()[4, 4]
