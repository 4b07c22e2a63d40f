import random

import attrs
import pytest
from PIL import ImageChops, ImageGrab

from sudoku_core import Cell, Grid, Shape
from sudoku_core.drawing import Label, Scene
from sudoku_core.play import Square
from sudoku_core.rules import Cage, Difference, Fog, Thermometer
from tests.core.drawing.boards import LINES, MARKS, noted


@pytest.fixture
def canvas(display):
    """Give a function that shows a scene on a canvas of its own."""
    import tkinter as tk

    from sudoku_gui.board import BoardCanvas
    from sudoku_gui.theme import Theme

    root = tk.Tk(screenName=display)
    theme = Theme(root)

    def canvas(scene, **options):
        board = BoardCanvas(root, theme, 480, **options)
        board.place(x=0, y=0)
        board.show(scene)
        root.update()
        return board

    yield canvas
    root.destroy()


def items(board):
    """Return what is on a canvas, from the bottom up."""
    return [(board.type(i), board.coords(i), board.gettags(i)[0]) for i in board.find_all()]


def changed(scene, rng):
    shape = scene.shape
    cell, digit = rng.choice(shape.cells), rng.choice(shape.digits)
    squares = list(scene.squares)
    squares[shape.index(*cell)] = rng.choice(
        [Square(cell, digit), Square(cell, notes=frozenset([digit]), colour=2), Square(cell)]
    )
    peers = frozenset(shape.peers(*cell))
    return attrs.evolve(
        scene,
        squares=tuple(squares),
        selected=frozenset([cell]),
        cursor=cell,
        peers=peers,
        digit=digit,
    )


@pytest.mark.parametrize("shape", [MARKS, LINES], ids=["marks", "lines"])
def test_a_board_that_is_changed_bit_by_bit_is_the_same_as_one_painted_afresh(canvas, shape):
    rng, board = random.Random(1), canvas(noted(shape, [1, 5]))
    for _ in range(20):
        board.show(changed(board.scene, rng))
    board.master.geometry("500x500")
    shown, fresh = pixels(board), canvas(board.scene)
    assert items(board) == items(fresh)
    assert shown.tobytes() == pixels(fresh).tobytes()


def test_entering_a_digit_paints_that_digit_alone(canvas):
    board = canvas(noted(Shape()))
    before = set(board.find_all())
    board.show(attrs.evolve(board.scene, squares=(Square(Cell(0, 0), 7), *board.scene.squares[1:])))
    [added] = set(board.find_all()) - before
    assert board.itemcget(added, "text") == "7"
    assert len(before - set(board.find_all())) == 9


@pytest.mark.parametrize("shape", [MARKS, Shape(4, 4)], ids=["margins", "16x16"])
def test_a_click_finds_the_cell_and_the_note_that_are_painted_there(canvas, shape):
    board = canvas(noted(shape, [2, shape.size]))
    for item in board.find_withtag("note"):
        x, y = board.at.place(*board.coords(item))
        assert str(board.note_at(board.cell_at(x, y), x, y)) == board.itemcget(item, "text")
    assert len(board.find_withtag("note")) == 2 * len(shape.cells)
    assert board.cell_at(*board.at.place(1, 1)) is None


def test_a_thumbnail_has_no_text(canvas):
    assert not any(
        isinstance(f, Label) for f in canvas(noted(MARKS), is_sketch=True).picture.figures
    )


def pixels(board):
    board.update()
    box = 0, 0, board.winfo_width(), board.winfo_height()
    x, y = board.winfo_rootx(), board.winfo_rooty()
    return ImageGrab.grab(xdisplay=board.winfo_screen()).crop((x, y, x + box[2], y + box[3]))


def test_the_screen_is_the_same_whatever_lies_under_fog_until_that_clears(canvas):
    rules = [Fog("r1c1"), Cage("r1c1", 4)]
    hidden = [Cage("r5c5 r5c6", 17), Thermometer("r9c1 r9c2"), Difference("r3c3 r3c4")]
    scenes = [Scene.of_grid(Grid.empty(Shape(rules=own))) for own in (rules, rules + hidden)]
    board = canvas(scenes[0])
    board.master.geometry("500x500")
    for right, is_same in (([], True), ([(4, 4)], False)):
        shots = []
        for scene in scenes:
            board.show(attrs.evolve(scene, fog=scene.shape.fogged(right)))
            shots.append(pixels(board))
        assert (ImageChops.difference(*shots).convert("L").getextrema()[1] < 10) == is_same


def test_a_curve_is_smooth(canvas):
    board = canvas(Scene.of_grid(Grid.empty(Shape(rules=[Thermometer("r1c1 r2c2")]))))
    board.master.geometry("500x500")
    left, top, right, bottom = board.at.box(Cell(0, 0))
    assert len(pixels(board).crop((left + 4, top + 4, right - 4, bottom - 4)).getcolors()) > 6
