"""The full-screen game's pictures, without a terminal."""

import time

import pytest
from rich.segment import Segment

from sudoku_cli.game.fullscreen import layout, panels
from sudoku_cli.game.fullscreen.board import BoardPicture
from sudoku_cli.game.fullscreen.palette import DARK, LIGHT, palette_for
from sudoku_cli.game.lobby import Lobby
from sudoku_core import SIZES, Cell, Session, Shape, generate
from sudoku_core.desk import Desk, scene_of
from sudoku_core.play import Colour, Enter, FillNotes, Note, Pen
from tests.cli.game.games import PUZZLE, STUCK


@pytest.fixture
def sit(store):
    """Give a function that opens a desk on a rated game, which starts no worker."""
    desks = []

    def open_desk(puzzle=PUZZLE, **options):
        session = Session(puzzle, store=store, **options)
        desks.append(Desk(Lobby(store, remembering=True), session))
        return desks[-1]

    yield open_desk
    for desk in desks:
        desk.close()


def wait(desk, until):
    deadline = time.monotonic() + 60
    while not until():
        assert time.monotonic() < deadline
        desk.collect()
        time.sleep(0.005)


def texts(lines):
    return ["".join(segment.text for segment in line) for line in lines]


def picture(desk, size=(80, 24), mono=False):
    return BoardPicture(scene_of(desk), layout.fit(desk.view.shape, *size), DARK, mono).lines()


def test_every_layout_fits_its_terminal_and_the_smallest_is_exact():
    for shape in map(Shape.of_size, SIZES):
        least = layout.smallest(shape)
        for columns in range(30, 130, 3):
            for lines in range(15, 50):
                fit = layout.fit(shape, columns, lines)
                assert bool(fit) == (columns >= least.width and lines >= least.height)
                assert not fit or (fit.text_width(columns) <= columns and fit.height <= lines)


@pytest.mark.parametrize("side", SIZES)
@pytest.mark.parametrize("size", [(61, 23), (80, 24), (80, 33), (100, 42)])
def test_notes_never_overflow_their_cells(sit, side, size):
    desk = sit(generate(1, shape=side))
    desk.play(FillNotes())
    for digit in desk.view.shape.digits:
        desk.play(Note(desk.view.shape.cells[::2], digit, centre=True))
    fit, lines = layout.fit(desk.view.shape, *size), picture(desk, size)
    assert len(lines) == fit.board_height
    assert set(map(Segment.get_line_length, lines)) == {fit.board_width}
    assert all(Segment.get_line_length(line) <= 22 for line in panels.side(desk, DARK))


@pytest.mark.parametrize(
    ("size", "cell"),
    [
        ((61, 23), ["¹²…"]),
        ((80, 24), ["¹²³⁵…"]),
        ((80, 33), ["¹²³ ⁵", " ⁷ ⁹ "]),
        ((100, 42), [" ¹ ² ³ ", "   ⁵   ", " ⁷   ⁹ "]),
    ],
)
def test_bigger_terminals_show_more_notes_and_the_panel_shows_all(sit, size, cell):
    desk = sit()
    desk.take_pen(Pen.NOTE)
    for digit in (1, 2, 3, 5, 7, 9):
        desk.press(digit)
    assert [
        line[1 : 1 + len(cell[0])] for line in texts(picture(desk, size))[1:][: len(cell)]
    ] == cell
    assert "Notes  1 2 3 5 7 9" in texts(panels.side(desk, DARK))


def test_no_meaning_rests_on_colour(sit):
    desk = sit(feedback="per-move-correctness")
    for move in (Enter((0, 0), 5), Enter((0, 1), 8), Colour([(0, 2)], 3)):
        desk.play(move)
    desk.session.hint()
    desk.hint()
    desk.select(Cell(0, 3))
    lines = picture(desk, mono=True)
    assert texts(lines)[0].startswith("┏━━━━━━━━▼━━━C━━━━┳")
    assert texts(lines)[1].startswith("┃  5✓ │  8✗ │  2  ┃")
    styles = {segment.text: segment.style for segment in lines[1]}
    assert (styles["5"].bold, styles["5"].underline) == (False, True)
    assert (styles["2"].bold, styles["2"].underline) == (True, False)
    assert [part.text for line in lines for part in line if part.style and part.style.reverse] == [
        " " * 5
    ]


def test_a_pause_shows_nothing_of_the_game(sit):
    desk = sit()
    desk.play(FillNotes())
    desk.press(2)
    desk.set_paused(True)
    shown = "".join(texts([*picture(desk), *panels.messages(desk, 80, DARK)]))
    assert set(shown) <= set("┏━┓┃┗┛ PausedPressptogoon.The clock is stopped")
    assert not any(texts(panels.side(desk, DARK))[5:])


def test_a_hint_draws_its_candidates_and_strikes_them_with_the_reason(sit):
    def struck():
        return [s.text for line in picture(desk) for s in line if s.style and s.style.strike]

    desk = sit(STUCK)
    desk.hint()
    assert desk.busy
    wait(desk, lambda: desk.view.hint)
    assert not struck()
    desk.hint()
    assert set("".join(texts(picture(desk)))) & set("¹²³⁴⁵⁶⁷⁸⁹")
    assert len("".join(struck())) == len(desk.view.hint.step.eliminations)


def test_a_hint_does_not_draw_the_digit_that_it_will_place(sit):
    desk = sit()
    desk.session.hint()
    desk.hint()
    assert desk.view.hint.step.placements
    assert not set("".join(texts(picture(desk)))) & set("¹²³⁴⁵⁶⁷⁸⁹")


def test_a_remembered_plugin_that_is_gone_gives_way_to_the_default(sit, store):
    store.remember(feedback="vanished")
    desk = sit()
    assert desk.lobby.choices.feedback == "per-move-validity"
    assert "'vanished' is not installed" in texts(panels.messages(desk, 200, DARK))[0]
    assert store.settings().feedback == "vanished"


def test_the_clock_and_the_score_can_be_hidden(sit, store):
    assert texts(panels.side(sit(), DARK))[2].strip() == "provisional"
    store.remember(show_clock=False, show_score=False)
    assert texts(panels.side(sit(), DARK))[:3] == ["", "", ""]


@pytest.mark.parametrize(
    ("theme", "hint", "palette"),
    [("system", "", DARK), ("system", "0;15", LIGHT), ("dark", "0;15", DARK), ("light", "", LIGHT)],
)
def test_the_system_theme_follows_the_terminal(monkeypatch, theme, hint, palette):
    monkeypatch.setenv("COLORFGBG", hint)
    assert palette_for(theme) is palette


@pytest.mark.parametrize("size", [(61, 23), (80, 24), (80, 33), (100, 42)])
def test_a_click_on_a_digit_finds_its_cell(sit, size):
    desk = sit()
    fit = layout.fit(desk.view.shape, *size)
    found = {
        fit.cell_at(x, y): int(glyph)
        for y, line in enumerate(texts(picture(desk, size)))
        for x, glyph in enumerate(line)
        if glyph.isdigit()
    }
    assert found == {square.cell: square.digit for square in desk.view.squares if square.given}
    assert fit.cell_at(fit.board_width - 1, fit.board_height - 1) == (8, 8)
    assert fit.cell_at(fit.board_width, 0) is None
