import re
from xml.etree import ElementTree

import attrs
import pytest

from sudoku_core import Cell, Grid, Shape, explain, generate
from sudoku_core.logic import Board, Candidate, Link, Step
from sudoku_core.printing import to_svg

CELL = 60
BLANK = Step(
    technique="example",
    title="Example",
    rating=1,
    board=Board.from_grid(Grid.empty()),
    where="Look.",
    reason="Because.",
)


def elements(subject, tag):
    """Return a picture's elements of one kind, each with the attributes that it inherits."""

    def walk(element, inherited):
        own = {**inherited, **element.attrib}
        if element.tag.endswith(f"}}{tag}"):
            yield {**own, "text": element.text}
        for child in element:
            yield from walk(child, own)

    return list(walk(ElementTree.fromstring(to_svg(subject)), {}))


def digits(subject, size):
    return {
        (int(text["y"]) // CELL, int(float(text["x"])) // CELL, int(text["text"]))
        for text in elements(subject, "text")
        if text["font-size"] == str(size)
    }


def candidate_at(x, y):
    """Return the candidate of a 9x9 board whose fixed place holds a point."""
    (row, down), (col, across) = divmod(int(y), CELL), divmod(int(x), CELL)
    return Candidate(row, col, 3 * (down // 20) + across // 20 + 1)


def added_paths(**parts):
    before = elements(BLANK, "path")
    return [path for path in elements(attrs.evolve(BLANK, **parts), "path") if path not in before]


def numbers(path):
    return [float(number) for number in re.findall(r"-?[\d.]+", path["d"])]


@pytest.mark.parametrize("size", [4, 6, 9])
def test_a_puzzle_shows_its_givens_alone_with_numbered_rows_and_columns(size):
    puzzle = generate(1, shape=size)
    givens = puzzle.givens
    assert digits(puzzle, 36) == {(*c, givens[c]) for c in puzzle.shape.cells if givens[c]}
    labels = {(-1, n - 1, n) for n in puzzle.shape.digits}
    assert digits(puzzle, 15) == labels | {(col, row, n) for row, col, n in labels}
    assert not digits(puzzle, 13)


def test_heavy_lines_mark_boxes_of_two_rows_and_three_columns():
    paths = elements(Grid.empty(Shape.of_size(6)), "path")
    [heavy] = [path["d"] for path in paths if path.get("stroke-width") == "3"]
    assert re.findall(r"M0 (\d+)H", heavy) == ["0", "120", "240", "360"]
    assert re.findall(r"M(\d+) 0V", heavy) == ["0", "180", "360"]


@pytest.mark.parametrize("size", [4, 6, 9])
def test_steps_show_the_digits_and_candidates_of_their_board(size):
    for step in explain(generate(2, shape=size))[::5]:
        board, cells = step.board, step.board.grid.shape.cells
        assert digits(step, 36) == {(*c, board.grid[c]) for c in cells if board.grid[c]}
        small = digits(step, 13) | digits(step, 16)
        assert small == {(*c, digit) for c in cells for digit in board.candidates(*c)}


def test_candidates_stand_at_fixed_places():
    texts = [text for text in elements(BLANK, "text") if text["font-size"] == "13"]
    assert len(texts) == 729
    for text in texts:
        assert candidate_at(float(text["x"]), int(text["y"]) - 5).digit == int(text["text"])


@pytest.mark.parametrize(("size", "rows"), [(4, ["12", "34"]), (6, ["123", "456"])])
def test_small_boards_lay_candidates_out_like_their_boxes(size, rows):
    step = attrs.evolve(BLANK, board=Board.from_grid(Grid.empty(Shape.of_size(size))))
    lines = {}
    for text in [text for text in elements(step, "text") if text["font-size"] == "13"][:size]:
        lines[text["y"]] = lines.get(text["y"], "") + text["text"]
    assert list(lines.values()) == rows


def test_both_ends_of_a_link_are_ringed():
    start, end = Candidate(0, 0, 5), Candidate(7, 2, 5)
    rings = elements(attrs.evolve(BLANK, links=(Link((start,), (end,), True),)), "circle")
    assert [candidate_at(float(ring["cx"]), float(ring["cy"])) for ring in rings] == [start, end]


def test_each_role_of_a_candidate_has_its_own_shape():
    candidate = Candidate(3, 6, 8)
    [ring] = elements(attrs.evolve(BLANK, candidates=(candidate,)), "circle")
    assert candidate_at(float(ring["cx"]), float(ring["cy"])) == candidate
    [stroke] = added_paths(eliminations=(candidate,))
    x, y, across, down = numbers(stroke)
    assert candidate_at(x + across / 2, y + down / 2) == candidate
    [square] = added_paths(placements=(candidate,))
    x, y, side, *_ = numbers(square)
    assert candidate_at(x + side / 2, y + side / 2) == candidate
    assert square["d"].endswith("z")


def test_houses_are_tinted_and_cells_outlined_too():
    house, cell = added_paths(houses=(Shape().houses[23],), cells=(Cell(3, 6),))
    assert numbers(house) == [360, 180, 540, 360, 360]
    assert numbers(cell) == [362, 182, 418, 238, 362]
    assert "stroke" in cell


@pytest.mark.parametrize("strong", [True, False])
@pytest.mark.parametrize("end", [Candidate(7, 2, 5), Candidate(0, 0, 6)])
def test_a_link_is_an_arrow_to_its_end_and_dashed_if_weak(strong, end):
    start = Candidate(0, 0, 5)
    shaft, head = added_paths(links=(Link((start,), (end,), strong),))
    assert ("stroke-dasharray" not in shaft) == strong
    assert candidate_at(*numbers(shaft)[:2]) == start
    assert candidate_at(*numbers(head)[:2]) == end


def test_a_group_is_banded_and_its_arrow_leaves_from_the_nearest_member():
    group = (Candidate(0, 0, 5), Candidate(0, 2, 5))
    band, shaft, _ = added_paths(links=(Link(group, (Candidate(0, 7, 5),), True),))
    assert (candidate_at(*numbers(band)[:2]), candidate_at(*numbers(band)[2:])) == group
    assert candidate_at(*numbers(shaft)[:2]) == group[1]


def test_groups_that_share_a_candidate_still_get_their_arrow():
    first, shared, last = (Candidate(0, col, 5) for col in range(3))
    *_, shaft, head = added_paths(links=(Link((first, shared), (shared, last), True),))
    assert candidate_at(*numbers(shaft)[:2]) in (first, shared)
    assert candidate_at(*numbers(head)[:2]) in (shared, last)


def test_a_picture_is_on_white_and_shares_nothing_with_others_on_the_page():
    step = attrs.evolve(BLANK, links=(Link((Candidate(0, 0, 1),), (Candidate(1, 1, 1),), True),))
    [paper] = elements(step, "rect")
    assert paper["fill"] == "#fff"
    assert " ".join(paper[key] for key in ("x", "y", "width", "height")) == paper["viewBox"]
    assert not re.search(r"\bid=|\bclass=|<style|url\(", to_svg(step))


def test_a_steps_words_are_its_text_alternative():
    step = attrs.evolve(BLANK, reason="a < b & c", placements=(Candidate(0, 0, 1),))
    assert elements(step, "title")[0]["text"] == step.text


def test_grids_puzzles_and_steps_show_themselves_in_a_notebook():
    puzzle = generate(1, shape=4)
    for subject in (puzzle, puzzle.solution, explain(puzzle)[0]):
        assert subject._repr_svg_() == to_svg(subject)
