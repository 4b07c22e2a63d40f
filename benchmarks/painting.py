"""Time the board's canvas on the worst that a key can ask: every highlight moves at once.

It needs a display: `xvfb-run -s "-screen 0 1280x800x24" python benchmarks/painting.py`. The
processor time is the window's own; the wall time lasts until the X server has drawn.
"""

import random
import time
import tkinter as tk
from statistics import median

import attrs

from sudoku_core import Shape, generate
from sudoku_core.drawing import Scene
from sudoku_core.play import Square
from sudoku_gui.board.canvas import BoardCanvas
from sudoku_gui.look.theme import Theme

KEYS = 40
SIDE = 640


def measure(board, shape, notes):
    """Return the median processor and wall milliseconds, with so many notes in every cell."""
    rng, times = random.Random(1), []
    squares = (Square(c, notes=frozenset(rng.sample(shape.digits, notes))) for c in shape.cells)
    scene = Scene(shape=shape, squares=tuple(squares))
    for _ in range(KEYS):
        cell, digit = rng.choice(shape.cells), rng.choice(shape.digits)
        selected, peers = frozenset([cell]), frozenset(shape.peers(*cell))
        start = time.process_time(), time.perf_counter()
        board.show(attrs.evolve(scene, selected=selected, cursor=cell, peers=peers, digit=digit))
        board.update()
        board.winfo_pointerxy()
        times.append((time.process_time() - start[0], time.perf_counter() - start[1]))
    return [1000 * median(column) for column in zip(*times, strict=True)]


def main():
    root = tk.Tk()
    board = BoardCanvas(root, Theme(root), SIDE)
    board.pack()
    root.update()
    shapes = {"9x9": Shape(), "killer": generate(1, variants="killer").shape, "16x16": Shape(4, 4)}
    print(f"{'board':<10}{'notes a cell':>14}{'CPU ms':>9}{'wall ms':>9}")
    for name, shape in shapes.items():
        for notes in (0, 4, shape.size):
            cpu, wall = measure(board, shape, notes)
            print(f"{name:<10}{notes:>14}{cpu:9.1f}{wall:9.1f}", flush=True)


if __name__ == "__main__":
    main()
