"""The part of benchmarks/solving.py that times whole `sudoku` commands."""

import shutil
import sys

from timing import figure, require, run, table

from sudoku_core import Grid, count_many
from sudoku_core.solving.engines import classic

SUDOKU = [sys.executable, "-m", "sudoku_cli"]


def generation():
    commands = {"sudoku generate": (20_000, [*SUDOKU, "generate", "--seed", 1, "-n"], {})}
    if classic.current() is classic.PYTHON:
        commands.clear()
    commands["sudoku generate, Python engine"] = (
        1000,
        [*SUDOKU, "generate", "--seed", 1, "-n"],
        {"SUDOKU_PURE": "1"},
    )
    if shutil.which("qqwing"):
        commands["qqwing --generate"] = (400, ["qqwing", "--one-line", "--generate"], {})

    rates = {}
    for name, (count, command, variables) in commands.items():
        done = run([*command, count], **variables)
        lines = done.output.decode().split()
        require(len(set(lines)) == count, f"{name} did not make {count} different puzzles")
        require(set(count_many(lines)) == {1}, f"{name} made an improper puzzle")
        require(all(map(_is_minimal, lines[:100])), f"{name} left a given to spare")
        rates[name] = count / done.cpu
    peer = rates.get("qqwing --generate")
    table(
        "Minimal puzzles a second, with the command's start-up",
        ["command", "puzzles a second", "times qqwing"],
        [
            [name, figure(rate), figure(rate / peer) if peer else "-"]
            for name, rate in rates.items()
        ],
    )


def _is_minimal(line):
    grid = Grid.parse(line)
    return set(count_many(grid.place(*cell, 0) for cell in grid.shape.cells if grid[cell])) == {2}
