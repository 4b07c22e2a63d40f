"""Puzzles for the commands' tests, and ways to run a command."""

import csv
import io
import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from sudoku_cli.app import sudoku
from sudoku_core import Grid, Puzzle, Shape, generate, rules
from sudoku_core.formats import to_text

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's signals and terminals")

GOOD, OTHER, THIRD = (generate(seed).givens.to_line() for seed in (1, 2, 3))
NONE, SEVERAL = "11" + "." * 79, "." * 81
SMALL, SMALL_SOLVED, SMALL_EMPTY = ".4.....1....42..", "1432234131244213", "." * 16
# Only a thermometer makes it unique, and the second would do alone.
THERMOS = [rules.Thermometer("r1c1 r1c2 r1c3 r1c4"), rules.Thermometer("r2c3 r2c4 r2c1 r2c2")]
THERMO = Grid(Grid.parse("........2..3....").cells, Shape.of_size(4, rules=THERMOS))
THERMO_SOLVED = "1234341221434321"


def link(grid):
    return to_text(grid, "link").strip()


def solved(line):
    return Puzzle(line).solution.to_line()


def published(line, **keys):
    """Return f-puzzles' JSON for the cells of a 4x4, with more keys."""
    cells = [{} if digit == "." else {"value": int(digit), "given": True} for digit in line]
    return json.dumps({"size": 4, "grid": [cells[at : at + 4] for at in range(0, 16, 4)], **keys})


PROSE = "Digits a knight's move apart from a 1 are even."
UNKNOWN = published(SMALL_EMPTY, ruleset=PROSE)
ENDLESS = link(Grid.empty(Shape(rules=[rules.Diagonal()])))


def run(*args, lines=()):
    """Run the command in this process. `lines` is its standard input, as a list or a text."""
    text = lines if isinstance(lines, str) else "".join(f"{line}\n" for line in lines)
    return CliRunner().invoke(sudoku, list(map(str, args)), input=text, catch_exceptions=False)


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def started(*args, **options):
    """Start the command in a process of its own, as a shell would."""
    environment = {name: value for name, value in os.environ.items() if "UNBUFFERED" not in name}
    usual = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    if sys.platform != "win32":
        usual["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    options["env"] = environment | options.get("env", {})
    return subprocess.Popen([sys.executable, "-m", "sudoku_cli", *args], **usual | options)
