"""Time the window's board on the worst that a key can ask, and the editor's true candidates.

It needs a display: `xvfb-run -s "-screen 0 1280x800x24" python benchmarks/painting.py`. At each
key every highlight moves, and any fog clears round the cell. The times are the processor's, in
this process, and the longest are Python's collections of garbage among so many boards.
Published puzzles come from ../shared/data, or the folder that is given.
"""

import gc
import json
import random
import sys
import time
import tkinter as tk
from pathlib import Path
from statistics import median, quantiles

import attrs

from sudoku_core import Grid, Shape, SudokuError, explain, generate
from sudoku_core.drawing import Scene
from sudoku_core.play import Square
from sudoku_core.rules import seen
from sudoku_core.solving.clues import true_candidates
from sudoku_core.solving.verdict import judge
from sudoku_gui.board import BoardCanvas
from sudoku_gui.theme import Theme

KEYS = 20
SIDE = 640
PUBLISHED = 15  # of each kind
DATA = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "shared" / "data"


def timed(call, *arguments):
    start = time.process_time()
    call(*arguments)
    return 1000 * (time.process_time() - start)


def show(board, scene):
    board.show(scene)
    board.update()
    board.winfo_pointerxy()  # which waits until the X server has drawn


def keys(board, shape, notes):
    """Yield the milliseconds of each key, with so many notes in every cell."""
    rng, right = random.Random(1), []
    squares = (Square(c, notes=frozenset(rng.sample(shape.digits, notes))) for c in shape.cells)
    scene = Scene(shape=seen(shape), squares=tuple(squares))
    show(board, scene)
    for cell in rng.sample(shape.cells, min(KEYS, len(shape.cells))):
        right.append(cell)
        moved = attrs.evolve(
            scene,
            shape=seen(shape, right),
            selected=frozenset([cell]),
            cursor=cell,
            peers=frozenset(shape.peers(*cell)),
            digit=rng.choice(shape.digits),
            fog=shape.fogged(right),
        )
        yield timed(show, board, moved)


def hints(board, puzzle):
    """Yield the milliseconds in which each step of a solve is drawn over its bare position."""
    for step in explain(puzzle):
        scene = Scene.of_step(step)
        show(board, Scene(shape=scene.shape, squares=scene.squares))
        yield timed(show, board, scene)


def published():
    """Return the shapes of some published puzzles, without fog and with it."""
    shapes, path = {False: [], True: []}, DATA / "published" / "sudokupad.jsonl"
    if not path.exists():
        print(f"{path} is absent, so no published puzzle is timed")
        return {}
    for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        if len(own := shapes[bool(record["fog"])]) < PUBLISHED:
            try:
                own.append(Grid.parse(record["text"]).shape)
            except SudokuError:
                continue
    return {"published": shapes[False], "published, fog": shapes[True]}


def drafts():
    """Yield the states of some 9x9 variants as they are set: rule by rule, then digit by digit."""
    kinds = ["killer", "thermo", "arrow", "kropki", ("thermo", "killer", "kropki")]
    for seed, variants in enumerate(kinds):
        givens = generate(seed, variants=variants, difficulty="medium").givens
        rules = givens.shape.rules
        for count in range(1, len(rules) + 1):
            yield (grid := Grid.empty(Shape(rules=rules[:count])))
        for cell in (cell for cell in givens.shape.cells if givens[cell]):
            yield (grid := grid.place(*cell, givens[cell]))


def report(name, times):
    print(f"{name:<34}{median(times):8.1f}{quantiles(times, n=20)[-1]:8.1f}{max(times):8.1f}")


def main():
    root = tk.Tk()
    board = BoardCanvas(root, Theme(root), SIDE)
    board.pack()
    root.update()
    gc.freeze()  # as the window does, once it is open
    killer = generate(1, variants="killer").shape
    kinds = {"9x9": [Shape()], "killer": [killer], "16x16": [Shape(4, 4)], **published()}
    print(f"{'milliseconds':<34}{'median':>8}{'95%':>8}{'most':>8}")
    for name, shapes in kinds.items():
        for notes in (0, 4, shapes[0].size)[: 2 if len(shapes) > 1 else 3]:
            times = [own for shape in shapes for own in keys(board, shape, notes)]
            report(f"{name}, {notes} notes a cell", times)
    for level in ("easy", "extreme"):
        report(f"hints, {level}", list(hints(board, generate(1, difficulty=level))))
    times = [timed(judge, grid) + timed(true_candidates, grid) for grid in drafts()]
    report(f"true candidates of {len(times)} drafts", times)


if __name__ == "__main__":
    main()
