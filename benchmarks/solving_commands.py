"""The part of benchmarks/solving.py that times whole `sudoku` commands."""

import shutil
import sys
from statistics import median

from timing import cpu_seconds, figure, require, run, table

from sudoku_core import Grid, count_many
from sudoku_core.solving import solve_block
from sudoku_core.solving.engines import classic

SUDOKU = [sys.executable, "-m", "sudoku_cli"]
LIST_LINES = 1_000_000
LIST_SECONDS = 2
JOBS_SECONDS = 10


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


def start_up(line):
    bare, check = [], []
    for _ in range(15):
        bare.append(run([sys.executable, "-c", "pass"]).wall)
        done = run([*SUDOKU, "check", "--json", line])
        require(b'"solutions": 1' in done.output, "sudoku check gave a wrong verdict")
        check.append(run([*SUDOKU, "check", line]).wall)
    bare, check = median(bare), median(check)
    table(
        "Start-up, median of 15",
        ["bare Python", "sudoku check, one puzzle", "ratio"],
        [[f"{figure(bare * 1e3)} ms", f"{figure(check * 1e3)} ms", figure(check / bare)]],
    )


def long_list(block):
    """The easiest set shows best what the command adds to the engine's time."""
    seconds, (counts, solutions) = cpu_seconds(lambda: solve_block(block))
    repeats = max(1, min(LIST_LINES // len(counts), int(LIST_SECONDS / seconds)))
    lines, rows = repeats * len(counts), []
    for name in ("check", "check --json", "solve"):
        runs = []
        for _ in range(3):
            alone = repeats * cpu_seconds(lambda: solve_block(block), at_least=0.3)[0]
            done = run([*SUDOKU, *name.split()], block * repeats)
            if name == "check":
                require(done.output.count(b"one solution\n") == lines, "sudoku check is wrong")
                require(b"more than" not in done.output, "sudoku check is wrong")
            elif name == "check --json":
                require(done.output.count(b'"solutions": 1,') == lines, "sudoku check is wrong")
            else:
                require(done.output == solutions * repeats, "sudoku solve is wrong")
            runs.append((lines / done.cpu, alone / done.cpu, alone / done.wall, done.megabytes))
        rate, share, by_clock, megabytes = map(median, zip(*runs, strict=True))
        shares = [f"{share:.0%}", f"{by_clock:.0%}"]
        rows.append([f"sudoku {name}", figure(rate), *shares, f"{megabytes:.0f} MB"])
    table(
        f"A list of {lines:,} 17-clue puzzles, with start-up; median of 3",
        ["command", "puzzles a second", "of the engine's rate", "by the clock", "peak memory"],
        rows,
    )


def two_jobs(block):
    seconds, (counts, solutions) = cpu_seconds(lambda: solve_block(block))
    repeats = max(1, round(JOBS_SECONDS / seconds))
    one, two = (run([*SUDOKU, "solve", "--jobs", jobs], block * repeats) for jobs in (1, 2))
    require(one.output == two.output == solutions * repeats, "sudoku solve gave wrong answers")
    table(
        f"sudoku solve on {repeats * len(counts):,} of the hardest, by the clock",
        ["--jobs 1", "--jobs 2", "speed-up"],
        [[f"{figure(one.wall)} s", f"{figure(two.wall)} s", figure(one.wall / two.wall)]],
    )
