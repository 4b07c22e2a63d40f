import io
import re
from xml.etree import ElementTree

import attrs
import pytest
from PIL import Image

from sudoku_core import Grid, PrintError, Shape, explain, generate
from sudoku_core.drawing import Label
from sudoku_core.logic import Board, Candidate, Link, Step
from sudoku_core.printing import to_png, to_svg
from sudoku_core.rules import AntiKnight, Cage, Sandwich

CELL = 60
BLANK = Step(
    technique="example",
    title="Example",
    rating=1,
    board=Board.from_grid(Grid.empty()),
    where="Look.",
    reason="Because.",
)


def elements(svg, tag):
    """Return a picture's elements of one kind, each with the attributes that it inherits."""

    def walk(element, inherited):
        own = {**inherited, **element.attrib}
        if element.tag.endswith(f"}}{tag}"):
            yield {**own, "text": element.text}
        for child in element:
            yield from walk(child, own)

    return list(walk(ElementTree.fromstring(svg), {}))


def texts(svg):
    return {
        (float(text["y"]) // CELL, float(text["x"]) // CELL, text["text"])
        for text in elements(svg, "text")
    }


@pytest.mark.parametrize("size", [4, 6, 9])
def test_a_puzzle_shows_its_givens_with_numbered_rows_and_columns_unless_told_not_to(size):
    puzzle = generate(1, shape=size)
    givens = {(*c, str(puzzle.givens[c])) for c in puzzle.shape.cells if puzzle.givens[c]}
    above = {(-1, n - 1, str(n)) for n in puzzle.shape.digits}
    assert texts(to_svg(puzzle)) == givens | above | {(col, row, n) for row, col, n in above}
    assert texts(to_svg(puzzle, coordinates=False)) == givens


def test_a_step_that_eliminates_shows_every_candidate_of_its_board():
    step = next(s for s in explain(generate(3, technique="naked-pair")) if s.eliminations)
    board = step.board
    cells = board.grid.shape.cells
    assert texts(to_svg(step, coordinates=False)) == {
        (*cell, str(digit))
        for cell in cells
        for digit in ([board.grid[cell]] if board.grid[cell] else board.candidates(*cell))
    }


def test_a_single_shows_its_digit_and_no_candidates():
    puzzle = generate(3)
    step = explain(puzzle)[0]
    [(row, col, digit)] = step.placements
    added = texts(to_svg(step)) - texts(to_svg(puzzle))
    assert added == {(row, col, str(digit))}


@pytest.mark.parametrize("strong", [True, False])
def test_a_weak_link_is_dashed(strong):
    link = Link((Candidate(0, 0, 5),), (Candidate(7, 2, 5),), strong)
    assert ("stroke-dasharray" not in to_svg(attrs.evolve(BLANK, links=(link,)))) == strong


def test_a_picture_is_on_white_and_shares_nothing_with_others_on_the_page():
    link = Link((Candidate(0, 0, 1),), (Candidate(1, 1, 1),), True)
    svg = to_svg(attrs.evolve(BLANK, links=(link,)))
    [paper] = elements(svg, "rect")
    assert paper["fill"] == "#ffffff"
    assert " ".join(paper[key] for key in ("x", "y", "width", "height")) == paper["viewBox"]
    assert not re.search(r"\bid=|\bclass=|<style|url\(", svg)


def test_a_steps_words_are_its_text_alternative():
    step = attrs.evolve(BLANK, reason="a < b & c", placements=(Candidate(0, 0, 1),))
    assert elements(to_svg(step), "title")[0]["text"] == step.text


def test_a_variants_rules_stand_under_it():
    grid = Grid.empty(Shape(rules=[AntiKnight(), Cage("r1c1 r1c2", 15)]))
    under = (text["text"] for text in elements(to_svg(grid), "text") if float(text["y"]) > 9 * CELL)
    assert " ".join(under) == " ".join(grid.shape.sentences)
    assert texts(to_svg(grid, coordinates=False, rules=False)) == {(0, 0, "15")}


def test_a_plugins_text_and_roles_stay_text():
    @attrs.frozen
    class Shout:
        name = "shout"
        description = "<b>Loud</b> & clear."

        def constraints(self, shape):
            return ()

        def figures(self, shape):
            return [Label((0.5, 0.5), "<a>\x00&", '"/><script>*x')]

    svg = to_svg(Grid.empty(Shape(rules=[Shout()])))
    assert (0, 0, "<a>&") in texts(svg)
    assert "script" not in svg


def test_grids_puzzles_and_steps_show_themselves_in_a_notebook():
    puzzle = generate(1, shape=4)
    for subject in (puzzle, puzzle.solution, explain(puzzle)[0]):
        assert subject._repr_svg_() == to_svg(subject)


def test_a_png_has_ink_in_the_cells_of_the_givens_alone():
    puzzle = generate(1, shape=4)
    image = Image.open(io.BytesIO(to_png(puzzle, width=400)))
    assert (image.size, image.mode, round(image.info["dpi"][0])) == ((400, 400), "L", 300)
    for row, col in puzzle.shape.cells:
        middle = image.crop((100 * col + 20, 100 * row + 20, 100 * col + 80, 100 * row + 80))
        assert (middle.getextrema()[0] < 50) == bool(puzzle.givens[row, col])


def test_a_png_makes_room_for_clues_outside_the_grid():
    grid = Grid.empty(Shape(rules=[Sandwich((-1, 0), 12)]))
    image = Image.open(io.BytesIO(to_png(grid, width=450, rules=False)))
    assert image.height > 470
    assert image.crop((0, 0, 50, 20)).getextrema()[0] < 50


@pytest.mark.parametrize("width", [0, 10**6, "wide"])
def test_a_png_of_an_absurd_width_is_refused(width):
    with pytest.raises(PrintError, match="64 to 6,000 pixels"):
        to_png(Grid.empty(), width=width)
