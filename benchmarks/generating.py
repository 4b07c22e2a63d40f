"""How fast puzzles are generated, and what they are like. Times are processor time.

    python benchmarks/generating.py solo [PUZZLES]     easy variants and large grids, beside Solo
    python benchmarks/generating.py levels [PUZZLES]   each kind's givens and minutes, by level
    python benchmarks/generating.py workers [PUZZLES]  a seeded series on one core and on all

Solo is `sgt-solo`, from Debian's sgt-puzzles. Its level `db` allows the steps that are most like
those of `easy`. Each side makes a series from one seed, less its start-up. They take turns for five
rounds, and each one's best round counts.
"""

import os
import shutil
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from timing import cpu_seconds, figure, require, run, table

from sudoku_core import rate
from sudoku_core.generating import Recipe, difficulties, make, make_many, variants

SOLO = shutil.which("sgt-solo") or shutil.which("sgt-solo", path="/usr/games")
SOLO_KINDS = {
    "3x3kdb": {"variants": "killer"},
    "9jdb": {"variants": "jigsaw"},
    "4x4db": {"shape": 16},
    "3x3xdb": {"variants": "x"},
    "3x4db": {"shape": 12},
}
ROUNDS = 5


def series(recipe, count, executor=None):
    return list(make_many(recipe, count, 1, executor=executor))


def beside_solo(count=100):
    require(SOLO, "sgt-solo is not installed")
    idle, rows = min(run([SOLO, "--version"]).cpu for _ in range(ROUNDS)), []
    for name, choices in SOLO_KINDS.items():
        recipe, ours, theirs = Recipe(difficulty="easy", **choices), [], []
        make(recipe)  # the imports
        for _ in range(ROUNDS):
            seconds, puzzles = cpu_seconds(lambda recipe=recipe: series(recipe, count))
            ours.append(seconds)
            theirs.append(run([SOLO, "--generate", count, f"{name}#1"]).cpu - idle)
        require(all(rate(own).difficulty == "easy" for own in puzzles), f"not {recipe}")
        figures = 1000 * min(ours) / count, 1000 * min(theirs) / count, min(theirs) / min(ours)
        rows.append([str(recipe), name, *map(figure, figures)])
    table("Milliseconds a puzzle", ["kind", "in Solo", "ours", "Solo", "times as fast"], rows)


def by_level(count=9):
    kinds = [{"shape": size} for size in (9, 6, 16)] + [{"variants": name} for name in variants()]
    for choices in kinds:
        rows = []
        for recipe in Recipe.each(difficulties(**choices), **choices):
            seconds, puzzles = cpu_seconds(lambda recipe=recipe: series(recipe, count), 0)
            ratings = [rate(puzzle, nested=False) for puzzle in puzzles]
            require({own.difficulty for own in ratings} == {recipe.difficulty}, f"not {recipe}")
            givens = [puzzle.givens.filled for puzzle in puzzles]
            minutes = [rating.expected_seconds / 60 for rating in ratings]
            figures = median(minutes), max(minutes), seconds / count
            rows.append([recipe.difficulty, f"{min(givens)}-{max(givens)}", *map(figure, figures)])
        header = ["level", "givens", "expected minutes", "at most", "seconds to make"]
        table(str(Recipe(**choices)), header, rows)


def with_workers(count=400):
    rows = []
    for recipe in (
        Recipe(difficulty="hard", style="minimal"),
        Recipe(variants="x", difficulty="easy"),
    ):
        start = time.perf_counter()
        alone = series(recipe, count)
        middle = time.perf_counter()
        with ProcessPoolExecutor() as pool:
            require(series(recipe, count, pool) == alone, "the workers made other puzzles")
        times = middle - start, time.perf_counter() - middle
        rows.append([str(recipe), *map(figure, times)])
    table(f"Seconds on the clock for {count}", ["kind", "1 core", f"{os.cpu_count()} cores"], rows)


if __name__ == "__main__":
    parts = {"solo": beside_solo, "levels": by_level, "workers": with_workers}
    if not sys.argv[1:] or sys.argv[1] not in parts:
        sys.exit(__doc__)
    parts[sys.argv[1]](*map(int, sys.argv[2:]))
