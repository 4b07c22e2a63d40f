"""A setter's own drawings, fog and the player's marks, judged by the pixels where that can be."""

import io

import attrs
import pytest
from PIL import Image

from sudoku_core import Cell, Grid, Record, Shape
from sudoku_core import rules as r
from sudoku_core.board.figures import Border, Patch, Path, Text
from sudoku_core.drawing import Label, Line, Scene, draw, sketch
from sudoku_core.play import Square
from sudoku_core.printing import to_png, to_svg


def grid_with(*rules, cells=(0,) * 16):
    return Grid(cells, Shape.of_size(4, rules=rules))


def colour_at(grid, x, y):
    image = Image.open(io.BytesIO(to_png(grid, width=400, rules=False))).convert("RGB")
    bounds = draw(Scene.of_grid(grid), coordinates=False).bounds
    scale = 400 / bounds.width
    return image.getpixel((round((x - bounds.left) * scale), round((y - bounds.top) * scale)))


def texts(scene):
    return [f.text for f in draw(scene, coordinates=False).figures if isinstance(f, Label)]


def test_a_setters_colours_blend_in_the_order_of_their_layers():
    veil = Patch((1, 0.5), 2, 1, "#0000ff80", layer="over")
    grid = grid_with(r.Drawing([veil, Patch((0.5, 0.5), 1, 1, "#ff0000")]))
    assert colour_at(grid, 0.5, 0.5) == pytest.approx((127, 0, 128), abs=2)
    assert colour_at(grid, 1.5, 0.5) == pytest.approx((127, 127, 255), abs=2)


def test_patches_and_texts_are_turned():
    bar, word = Patch((2, 2), 3, 0.2, "#00ff00", angle=45), Text((0.5, 3.5), "up", angle=-90)
    grid = grid_with(r.Drawing([bar, word]))
    assert [colour_at(grid, 2.5, y) for y in (2.5, 1.5)] == [(0, 255, 0), (255, 255, 255)]
    assert 'transform="rotate(-90 30 210)"' in to_svg(grid)


def test_our_figures_stand_only_for_the_rules_that_the_setter_did_not_draw():
    drawing = r.Drawing([Patch((0.5, 0.5), 0.5, 0.5, "#ff0000")], replaces=["even"])
    grid = grid_with(r.Even("r1c1"), r.Odd("r2c2"), drawing)
    assert colour_at(grid, 0.2, 0.5) == (255, 255, 255) != colour_at(grid, 1.2, 1.5)


def test_clues_in_a_ring_round_the_grid_are_in_the_picture():
    grid = grid_with(r.Drawing([Patch((-0.5, 4.5), 0.8, 0.8, "#ff0000")]))
    assert colour_at(grid, -0.5, 4.5) == (255, 0, 0)


@pytest.mark.parametrize(
    "hidden",
    [
        r.Cage("r3c3 r3c4", 7),
        r.Thermometer("r4c1 r4c2"),
        r.ExtraRegion("r2c1 r3c2 r4c3 r4c4"),
        r.Drawing([Text((3.5, 3.5), "secret"), Border([(2, 2)], "12")]),
        r.Drawing([Path([(2.5, 0.5), (2.5, 3.5)], "#f00"), Patch((1.5, 2.5), 1, 1, "#0f0")]),
    ],
    ids=lambda rule: rule.name,
)
def test_no_picture_holds_anything_of_what_fog_hides(hidden):
    fog = r.Fog("r1c1"), r.Drawing([Text((0.5, 0.2), "lit")])
    grids = grid_with(*fog), grid_with(*fog, hidden, cells=(0,) * 15 + (3,))
    bare, full = (to_svg(grid, rules=False).partition("</title>")[2] for grid in grids)
    assert ">lit<" in bare
    assert "secret" not in full
    assert bare.count("<") == full.count("<")
    bare, full = (sketch(Scene.of_grid(grid)).figures for grid in grids)
    assert len(bare) == len(full)
    assert bare[-2:] == full[-2:]


def test_a_line_shows_as_far_as_the_fog_has_cleared():
    grid = grid_with(r.Fog("r1c1"), r.Drawing([Path([(0.5, 0.5), (3.5, 0.5)], "#ff0000", 0.3)]))
    assert colour_at(grid, 0.8, 0.5) == (255, 0, 0)
    assert colour_at(grid, 1.1, 0.5) == colour_at(grid, 3.5, 3.5)
    [line] = (own for own in draw(Scene.of_grid(grid)).figures if isinstance(own, Path))
    assert 1 <= line.points[-1][0] <= 1.25


def test_the_hidden_part_of_a_long_clue_leaves_no_trace_in_a_file():
    def ending(cell):
        cells = f"r1c1 r1c2 r1c3 {cell}"
        rules = r.Cage(cells, 10), r.Thermometer(cells), r.Arrow(cells)
        return to_svg(grid_with(r.Fog("r1c1"), *rules))

    assert ending("r1c4") == ending("r2c3")


def test_a_picture_names_its_setter_and_has_their_own_words():
    shape = Shape.of_size(4, rules=[r.Prose("First.\nSecond <b>.")]).credited("Ann")
    svg = to_svg(Record(Grid.empty(shape), title="Mine"))
    assert all(f">{line}<" in svg for line in ("Mine by Ann", "First.", "Second &lt;b&gt;."))


def test_every_kind_of_a_players_mark_is_drawn():
    squares = (
        Square(Cell(0, 0), corner=frozenset([1, 2]), centre=frozenset([3])),
        Square(Cell(0, 1), letters="AB"),
        Square(Cell(0, 2), colour=1, colours=(1, 3)),
    )
    scene = Scene.of_grid(grid_with())
    scene = attrs.evolve(
        scene,
        squares=(*squares, *scene.squares[3:]),
        lines=(((1, 1), (1, 3), 2),),
        crosses=(((4, 5), 3),),
        colour_help=False,
    )
    assert sorted(texts(scene)) == ["1", "2", "3", "AB"]
    roles = [figure.role for figure in draw(scene).figures]
    assert {"colour-1", "colour-3"} <= set(roles)
    pen = [f.role for f in draw(scene).figures if isinstance(f, Line) and "pen" in f.role]
    assert pen == ["pen-2", "pen-3", "pen-3"]


def test_letters_and_numbers_show_only_when_asked_for():
    scene = Scene.of_grid(grid_with(r.Renban("r1c1 r1c2")))
    assert (texts(scene), texts(attrs.evolve(scene, colour_help=False))) == (["R"], [])
    numbered, bare = draw(scene), draw(attrs.evolve(scene, coordinates=False))
    assert (len(numbered.figures) - len(bare.figures), numbered.bounds) == (8, bare.bounds)
