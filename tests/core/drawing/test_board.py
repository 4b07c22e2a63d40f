from itertools import combinations, pairwise

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudoku_core import Cell, Grid, Shape, generate, rules
from sudoku_core.drawing import (
    DIGIT_WIDTH,
    INKS,
    Arrow,
    Dot,
    Label,
    Line,
    Outline,
    Scene,
    Tint,
    draw,
    glow,
    note_place,
    paint,
    sketch,
)
from sudoku_core.drawing.painter import Block
from sudoku_core.generating import sample
from sudoku_core.play import Mark, Square
from tests.core.drawing.boards import LINES, MARKS, every_rule, noted

A = Cell(0, 0)


class Recorder:
    def __init__(self, *figures, inks="print"):
        self.calls = []
        for figure in figures:
            paint(figure, self, INKS[inks])

    def __getattr__(self, name):
        return lambda *arguments: self.calls.append((name, *arguments))


def figures(scene, kind, *roles):
    found = draw(scene, coordinates=False).figures
    return [f for f in found if isinstance(f, kind) and (not roles or f.role in roles)]


def ink(label):
    (x, y), across, down = (
        label.at,
        DIGIT_WIDTH * label.size * len(label.text) / 2,
        label.size * 0.36,
    )
    return x - across, y - down, x + across, y + down


def overlap(one, other):
    return all(max(one[n], other[n]) < min(one[n + 2], other[n + 2]) - 1e-9 for n in (0, 1))


def by_cell(labels):
    cells = {}
    for label in labels:
        cells.setdefault(Cell(int(label.at[1]), int(label.at[0])), []).append(label)
    return cells


def with_square(square):
    scene = Scene.of_grid(Grid.empty())
    return attrs.evolve(scene, squares=(square, *scene.squares[1:]))


def area(corners):
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]])) / 2


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4))))
def test_a_tint_fills_and_an_outline_encloses_exactly_its_cells(cells):
    for figure in (Tint(cells), Outline(cells)):
        assert sum(area(call[1]) for call in Recorder(figure).calls) == len(cells)
    blocks = [call[1] for call in Recorder(Tint(cells)).calls]
    assert cells == {
        (row, col)
        for (left, top), _, (right, bottom), _ in blocks
        for row in range(int(top), int(bottom))
        for col in range(int(left), int(right))
    }


def test_an_outline_keeps_its_inset_at_an_inner_corner_and_leaves_its_gap():
    [(_, points, *_)] = Recorder(Outline([A, (0, 1), (1, 0)], inset=0.25, gap=(0.5, 0.4))).calls
    assert points == [
        (0.5, 0.25),
        (1.75, 0.25),
        (1.75, 0.75),
        (0.75, 0.75),
        (0.75, 1.75),
        (0.25, 1.75),
        (0.25, 0.4),
    ]


@pytest.mark.parametrize("kind", [Line, Arrow])
def test_a_line_with_no_length_is_a_dot_or_nothing(kind):
    assert [call[0] for call in Recorder(kind([(1, 1), (1, 1)]), kind([])).calls] == ["disc"]


@pytest.mark.parametrize("size", range(4, 17))
@pytest.mark.parametrize(("corner", "centre"), [(16, 0), (3, 0), (0, 16), (0, 3), (16, 16), (1, 2)])
def test_notes_keep_apart_and_away_from_the_edge(size, corner, centre):
    shape = Shape.of_size(size)
    corner, centre = (shape.digits[::-1][:count] for count in (corner, centre))
    labels = by_cell(figures(noted(shape, corner, centre), Label))[A]
    assert sorted(int(label.text) for label in labels) == sorted([*corner, *centre])
    edge = 0.09 if size <= 9 else 0.04
    assert all(edge < side < 1 - edge for label in labels for side in ink(label))
    assert not any(overlap(ink(a), ink(b)) for a, b in combinations(labels, 2))


@pytest.mark.parametrize(("size", "rows"), [(4, "12 34"), (6, "123 456"), (9, "123 456 789")])
def test_notes_have_fixed_places_in_rows(size, rows):
    every, lines = noted(Shape.of_size(size)), {}
    for label in by_cell(figures(every, Label))[A]:
        lines[label.at[1]] = lines.get(label.at[1], "") + label.text
        assert label.at == note_place(noted(every.shape, []), A, int(label.text))
    assert " ".join(lines.values()) == rows


def test_a_few_notes_on_the_largest_board_are_as_large_as_a_9x9s():
    [small, *_] = figures(noted(Shape()), Label)
    assert all(f.size >= small.size for f in figures(noted(Shape(4, 4), [2, 11, 14, 16]), Label))


@pytest.mark.parametrize("shape", [MARKS, LINES], ids=["marks", "lines"])
@pytest.mark.parametrize("centre", [(), (1, 2, 3)])
def test_no_note_or_digit_touches_a_rules_text(shape, centre):
    bare = figures(Scene.of_grid(Grid.empty(shape)), Label)
    full = Scene(shape=shape, squares=tuple(Square(cell, 8) for cell in shape.cells))
    for scene in (noted(shape, centre=centre), full):
        written = figures(scene, Label, "note", "entry")
        assert len(written) >= 81
        assert [(a, b) for a in bare for b in written if overlap(ink(a), ink(b))] == []


def test_the_sums_of_cages_that_begin_in_one_cell_stand_apart():
    shape = Shape(rules=[rules.Cage("r1c1 r1c2", 15), rules.Cage("r1c1 r2c1", 12)])
    first, second = figures(Scene.of_grid(Grid.empty(shape)), Label)
    assert not overlap(ink(first), ink(second))


def test_every_rule_with_cells_shows_and_no_two_look_alike_in_black_and_white():
    looks = {}
    for name, rule in every_rule().items():
        picture = draw(Scene.of_grid(Grid.empty(Shape(rules=[rule]))))
        looks.setdefault(repr(Recorder(*picture.figures).calls), []).append(name)
    assert repr(Recorder(*draw(Scene.of_grid(Grid.empty())).figures).calls) not in looks
    assert [names for names in looks.values() if len(names) > 1] == []


def test_a_lines_letter_avoids_a_dot():
    shape = Shape(rules=[rules.Renban("r1c1 r1c2 r1c3"), rules.Difference("r1c1 r1c2")])
    assert [label.at for label in figures(Scene.of_grid(Grid.empty(shape)), Label)] == [(2, 0.5)]


@pytest.mark.parametrize("coordinates", [True, False])
def test_clues_outside_the_grid_get_a_margin_and_the_coordinates_keep_clear(coordinates):
    picture = draw(Scene.of_grid(Grid.empty(MARKS)), coordinates=coordinates)
    left, top, right, bottom = picture.bounds
    boxes = [ink(figure) for figure in picture.figures if isinstance(figure, Label)]
    assert all(left < x0 and top < y0 and x1 < right and y1 < bottom for x0, y0, x1, y1 in boxes)
    assert not any(overlap(*couple) for couple in combinations(boxes, 2))


def test_irregular_regions_get_the_thick_lines():
    shape = Shape(2, 2, regions="AAAB CABB CCDB CDDD".replace(" ", ""))
    outlines = figures(Scene.of_grid(Grid.empty(shape)), Outline)
    assert [f.cells for f in outlines] == [*(h.cells for h in shape.houses[8:]), shape.cells]


@pytest.mark.parametrize("inks", ["light", "dark"])
def test_a_shaded_region_shows_through_a_highlight(inks):
    shaded, plain = [Cell(6, 6), Cell(6, 7)], [Cell(6, 1), Cell(6, 2)]
    scene = noted(LINES, [], peers=frozenset([shaded[0], plain[0]]))
    colours = {cell: INKS[inks][tint.role] for tint in figures(scene, Tint) for cell in tint.cells}
    assert len({colours.get(cell, INKS[inks]["paper"]) for cell in shaded + plain}) == 4


def test_a_note_can_be_highlighted_coloured_or_marked():
    square = Square(
        A, notes=frozenset([1, 2, 3, 4]), note_colours=((2, 3),), note_marks=((3, Mark.WRONG),)
    )
    scene = attrs.evolve(with_square(square), digit=1)
    assert [(dot.at, dot.role[:8]) for dot in figures(scene, Dot)] == [
        (note_place(scene, A, 1), "bright-n"),
        (note_place(scene, A, 2), "colour-3"),
    ]
    assert [label.role for label in figures(scene, Label)] == ["entry", "given", "bad", "note"]
    assert len(figures(scene, Line, "bad")) == 1


def test_a_cover_hides_the_digits_and_the_rules_and_keeps_the_boards_place():
    scene = noted(MARKS)
    covered = draw(attrs.evolve(scene, cover="Paused"))
    assert [type(figure) for figure in covered.figures] == [Block, Outline, Label]
    assert covered.bounds == draw(scene).bounds


def test_a_sketch_has_blocks_for_digits_and_no_text():
    givens = generate(1).givens
    found = sketch(Scene.of_grid(Grid(givens.cells, MARKS))).figures
    assert not any(isinstance(figure, Label) for figure in found)
    assert set(found[-2].cells) == {cell for cell in MARKS.cells if givens[cell]}


def test_a_wins_glow_leaves_its_cell_passes_over_every_other_and_is_gone():
    frames = [glow(Shape(), A, step / 20) for step in range(21)]
    assert frames[0] == frames[-1] == {}
    assert max(frames[1], key=frames[1].get) == A
    assert all(max(frame.get(cell, 0) for frame in frames) > 0.9 for cell in Shape().cells)


def contrast(one, other):
    def light(colour):
        shares = (((byte / 255 + 0.055) / 1.055) ** 2.4 for byte in bytes.fromhex(colour[1:]))
        return sum(s * w for s, w in zip(shares, (0.2126, 0.7152, 0.0722), strict=True)) + 0.05

    return max(light(one), light(other)) / min(light(one), light(other))


@pytest.mark.parametrize("name", INKS)
def test_digits_and_notes_can_be_read_on_every_rule_and_highlight(name):
    inks = INKS[name]
    broad = [f for s in (MARKS, LINES) for f in figures(noted(s), Line) if f.width >= 0.15]
    tints = [f for s in (MARKS, LINES) for f in figures(noted(s), Tint)]
    grounds = {f.role for f in broad + tints} - {"arrow"} | {
        "spot",
        "pair",
        "target",
        "shade+selected",
    }
    worst = min(
        (contrast(inks[i], inks[g]), i, g) for i in ("given", "entry", "note") for g in grounds
    )
    assert worst[0] > 3, worst


@attrs.frozen
class Plugin:
    name = "mine"
    description = "Mine."

    shows: object

    def constraints(self, shape):
        return ()

    def figures(self, shape):
        return self.shows()


@pytest.mark.parametrize("name", INKS)
@pytest.mark.parametrize("role", ["rule", "of-my-own"])
def test_a_plugins_broad_figures_are_pale_and_its_fine_ones_dark(name, role):
    broad = [Line([(0.5, 0.5), (1.5, 0.5)], role, 0.2), Dot((2.5, 0.5), role, 0.4), Tint([A], role)]
    fine = [Line([(0.5, 1.5), (1.5, 1.5)], role), Label((3, 3), "x", role)]
    inks, plain = INKS[name], draw(noted(Shape(), [])).figures
    for own, against in ((broad, "given"), (fine, "paper")):
        shown = draw(noted(Shape(rules=[Plugin(lambda own=own: own)]), [])).figures
        added = [figure for figure in shown if figure not in plain and figure.role != "paper"]
        assert len(added) == len(own)
        assert min(contrast(inks[figure.role], inks[against]) for figure in added) > 4.5


@pytest.mark.parametrize(
    ("shows", "cause"),
    [
        (lambda: 1 / 0, "by zero"),
        (lambda: ["dot"], "not a figure"),
        (lambda: [Dot((1e9, 0))], "far off"),
    ],
)
def test_a_plugins_rule_that_cannot_be_drawn_is_named_and_the_rest_is_drawn(shows, cause):
    scene = noted(Shape(rules=[Plugin(shows), rules.Cage("r1c1", 5)]), [])
    texts = sorted(label.text for label in figures(scene, Label))
    assert texts[0] == "5"
    assert texts[1].startswith("mine cannot be drawn: ")
    assert cause in texts[1]


@pytest.mark.parametrize("total", [7, 15])
def test_notes_stand_below_a_cages_sum_and_never_beside_it(total):
    labels = by_cell(figures(noted(Shape(rules=[rules.Cage("r1c1 r1c2", total)])), Label))[A]
    assert labels[0].text == str(total)
    assert min(ink(note)[1] for note in labels[1:]) > ink(labels[0])[3]


def test_a_cages_sum_keeps_clear_of_a_circle_or_a_letter_on_its_corner():
    corner = "r1c1 r1c2 r2c1 r2c2"
    for other in (rules.Quadruple(corner, [1, 2, 3, 4]), rules.Renban("r1c1 r2c2 r3c3")):
        scene = noted(Shape(rules=[rules.Cage("r2c2 r2c3", 15), other]), [])
        [total], [dot] = [f for f in figures(scene, Label) if f.text == "15"], figures(scene, Dot)
        (x, y), reach = dot.at, dot.radius
        assert not overlap(ink(total), (x - reach, y - reach, x + reach, y + reach))


def test_all_copies_of_an_area_have_one_letter():
    couples = [("r1c1", "r2c5"), ("r3c3", "r4c7"), ("r2c5", "r9c9")]
    scene = noted(Shape(rules=[rules.Clone(*couple) for couple in couples]), [])
    letters = {str(cell): f.text for cell, [f] in by_cell(figures(scene, Label)).items()}
    assert letters == {"r1c1": "a", "r2c5": "a", "r9c9": "a", "r3c3": "b", "r4c7": "b"}


def test_the_small_picture_of_a_rule_that_draws_nothing_shows_its_reach():
    pictures = [
        sketch(Scene.of_grid(Grid.empty(sample(kind).shape))) for kind in ((), "anti-knight")
    ]
    added = set(pictures[1].figures) - set(pictures[0].figures)
    assert sum(isinstance(figure, Line) for figure in added) == 8


def test_small_type_is_enlarged_for_print_and_a_sum_stays_in_its_corner():
    scene = Scene.of_grid(Grid.empty(MARKS))
    found = draw(scene, coordinates=False, least_type=0.34).figures
    assert min(f.size for f in found if isinstance(f, Label)) == pytest.approx(0.34)
    left, top, right, _ = ink(next(f for f in found if getattr(f, "text", "") == "15"))
    cage = next(f for f in found if isinstance(f, Outline) and f.role == "cage")
    usual = ink(next(f for f in draw(scene).figures if getattr(f, "text", "") == "15"))
    assert left >= usual[0]
    assert top >= usual[1]
    assert right < cage.gap[0]
