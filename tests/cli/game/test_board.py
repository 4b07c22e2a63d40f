"""The full-screen game's board and layout."""

import json

import pytest
from rich.segment import Segment

from sudoku_cli.game.fullscreen import board, panel
from sudoku_cli.game.fullscreen.board import Palette
from sudoku_core import Cell, Grid, Session, Shape, generate
from sudoku_core.desk import view_scene
from sudoku_core.drawing import Scene
from sudoku_core.play import (
    Colour,
    ColourNote,
    CornerNote,
    DrawCross,
    DrawLine,
    Enter,
    FillNotes,
    Letter,
    Note,
)
from sudoku_core.rules import Cage, Difference, LittleKiller, Maximum, Sandwich, Thermometer
from tests.cli.game.games import CHAINED, STUCK
from tests.support import shared_data

DARK, LIGHT = Palette(dark=True), Palette(dark=False)


def drawn(shape, cell=(3, 1)):
    scene = Scene.of_grid(Grid([0] * len(shape.cells), shape))
    lines = board.draw(scene, board.Measure(shape, *cell, numbered=False), DARK)
    return ["".join(part.text for part in line) for line in lines]


@pytest.mark.parametrize("side", [4, 6, 9, 12, 16])
def test_every_layout_fits_its_terminal_and_the_smallest_is_exact(side):
    shape = Shape.of_size(side)
    least = panel.least_for(board.measures(shape)[-1])
    for columns in range(30, 190, 7):
        for lines in range(15, 75, 3):
            fit = panel.fit(shape, columns, lines)
            assert fit or columns < least.width or lines < least.height
            assert not fit or (fit.width <= columns and fit.height <= lines)
    assert panel.fit(shape, least.width, least.height)
    assert not panel.fit(shape, least.width - 1, least.height)
    assert panel.fit(shape, 80, 24)


@pytest.mark.parametrize("side", [4, 9, 12])
def test_notes_never_overflow_their_cells(side):
    puzzle = generate(1, shape=side, style="newspaper")
    session, cells = Session(puzzle), puzzle.shape.cells
    moves = [Note(cells[::2], digit, centre=True) for digit in puzzle.shape.digits]
    for move in (FillNotes(), *moves, CornerNote(cells[::3], 1), Letter(cells[::3], "A")):
        session.play(move)
    session.play(DrawLine([(2 * side, 0), (2 * side, 2), (2 * side - 2, 2)]))
    scene = view_scene(session.play(DrawCross((2 * side, 2 * side))))
    for measure in board.measures(scene.shape):
        lines = board.draw(scene, measure, DARK)
        assert (len(lines), set(map(Segment.get_line_length, lines))) == (
            measure.height,
            {measure.width},
        )


@pytest.mark.parametrize(
    ("size", "cell"),
    [
        ((80, 24), ["¹²³⁵…"]),
        ((80, 33), ["¹²³ ⁵", " ⁷ ⁹ "]),
        ((100, 42), [" ¹ ² ³ ", "   ⁵   ", " ⁷   ⁹ "]),
    ],
)
def test_notes_take_the_room_that_there_is_and_the_panel_shows_all(sit, size, cell):
    player = sit(size=size)
    player.presses("n 1 2 3 5 7 9")
    x, y = player.finds("┏")
    assert [line[x + 1 :][: len(cell[0])] for line in player.lines[y + 1 :][: len(cell)]] == cell
    assert "notes 1 2" in player.screen


@pytest.mark.parametrize("size", [(60, 18), (80, 33)])
def test_a_click_selects_the_cell_that_is_drawn_there(sit, size):
    player = sit(size=size)
    for square in player.desk.view.squares[::20]:
        x, y = player.place(*square.cell)
        assert player.lines[y][x] in (str(square.digit) if square.digit else " ·")
        player.clicks((x, y))
        assert player.desk.selection.cursor == square.cell


def test_no_meaning_rests_on_colour(sit, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    player = sit(feedback="per-move-correctness")
    for move in (Enter((0, 0), 5), Colour([(0, 2)], 3), Enter((0, 1), 8)):
        player.does(player.desk.play, move)
    player.does(player.desk.select, Cell(0, 3))
    assert "┏━━━━━━━━▽━━━C━━━━┳" in player.screen  # the message names r1c2
    assert "┃  5✓ │  8✗ │  2  ┃" in player.screen
    assert player.styled(lambda style: style.underline) == "58"


def test_a_hint_tells_its_target_from_its_reasons_and_keeps_its_digit_back(sit):
    player = sit()
    player.presses("h h")
    step = player.desk.view.hint.step
    x, y = player.place(*step.placements[0].cell)
    assert (player.lines[y - 1][x], player.lines[y][x]) == ("▼", " ")
    for line in step.sightlines:
        x, y = player.place(*line.source.cell)
        assert player.lines[y - 1][x] == "▽"
    crossed = {cell for line in step.sightlines for cell in line.cells}
    assert player.screen.count("×") == len(crossed) > 0  # noqa: RUF001


def test_a_hint_strikes_candidates_with_the_reason(sit):
    player = sit(STUCK)
    player.presses("h")
    assert not player.styled(lambda style: style.strike)
    player.presses("h")
    struck = player.styled(lambda style: style.strike)
    assert len(struck) == len(player.desk.view.hint.step.eliminations)


def test_keys_step_through_a_chain(sit):
    player = sit(CHAINED)
    player.presses("h h")
    assert "◆" in player.screen
    assert ". next link" in player.screen
    links = player.desk.walk.links
    for number, inference in enumerate(player.desk.walk.step.branches[0].inferences[:3], 1):
        player.presses(".")
        assert f"Link {number} of {links}" in player.words
        x, y = player.place(*min(inference.candidates).cell)
        assert player.lines[y - 1][x] == "►"
        underlined = player.styled(lambda style: style.underline).replace(" ", "")
        assert inference.text.replace(" ", "")[:12] in underlined
    assert set(player.styled(lambda style: style.reverse)) & set("¹²³⁴⁵⁶⁷⁸⁹")


def test_marked_and_coloured_notes_show_even_in_a_crowded_cell(sit):
    player = sit(feedback="check-notes")
    player.presses(
        "right right right n 1 2 3 6 7 8 9"
    )  # in r1c4, whose houses have a 1, a 2 and a 9
    assert player.styled(lambda style: style.strike) == "¹²⁹"
    player.does(player.desk.play, ColourNote([(0, 3)], 8, 2))
    assert player.styled(lambda s: s.bgcolor and s.bgcolor.name == DARK.colour("colour-2")) == "⁸"


def test_a_cage_is_open_inside_with_its_sum_above():
    cages = [Cage("r1c1 r1c2 r2c1", 6), Cage("r2c2 r2c3", 10)]
    assert drawn(Shape(2, 2, rules=cages))[:5] == [
        "┏6━━━━━━┳━━━━━━━┓",
        "┃ ·   · ┃ · │ · ┃",
        "┃   ┌10─┃───┼───┃",
        "┃ · │ · ╏ · │ · ┃",
        "┣━━━━━━━╋━━━━━━━┫",
    ]


def test_regions_lines_and_dots_are_drawn():
    rules = [Thermometer("r3c1 r3c2 r4c2"), Difference("r1c1 r1c2")]
    assert drawn(Shape(2, 2, regions="AAABCABBCCDBCDDD", rules=rules)) == [
        "┏━━━━━━━━━━━┳━━━┓",
        "┃   ○   │   ┃   ┃",
        "┣━━━┓───┏━━━┛───┃",
        "┃   ┃   ┃   │   ┃",
        "┃───┗━━━╋━━━┓───┃",
        "┃( )═   ┃   ┃   ┃",
        "┃───┏━║━┛───┗━━━┫",
        "┃   ┃   │   │   ┃",
        "┗━━━┻━━━━━━━━━━━┛",
    ]


def test_every_real_variant_is_drawn_within_its_frame():
    records = shared_data("variants/variants.jsonl").read_text(encoding="utf-8").splitlines()
    for record in records[::2]:
        shape = Grid.parse(json.loads(record)["text"]).shape
        for cell in ((3, 1), (7, 3)):
            measure, lines = board.Measure(shape, *cell, numbered=False), drawn(shape, cell)
            assert (len(lines), set(map(len, lines))) == (measure.height, {measure.width})


@pytest.mark.parametrize(
    ("theme", "hint", "palette"),
    [("system", "", DARK), ("system", "0;15", LIGHT), ("dark", "0;15", DARK), ("light", "", LIGHT)],
)
def test_the_system_theme_follows_the_terminal(monkeypatch, theme, hint, palette):
    monkeypatch.setenv("COLORFGBG", hint)
    assert Palette.named(theme).dark == palette.dark


def test_clues_outside_the_grid_are_drawn():
    rules = [Sandwich("r0c2", 5), Sandwich("r2c0", 0), LittleKiller("r5c5", 10, "UL")]
    lines = drawn(Shape(2, 2, rules=rules))
    assert [lines[0], lines[4], lines[-1]] == [
        "          5              ",
        "   0┃   │   ┃   │   ┃    ",
        "                     10↖ ",
    ]


def test_a_sign_between_cells_points_at_the_lesser():
    assert drawn(Shape(2, 2, rules=[Maximum("r1c2")]))[1:3] == [
        "┃   <   >   │   ┃",
        "┃───┼─v─┃───┼───┃",
    ]
