"""Time and memory of `sudoku convert` on long lists, and the time to read a killer."""

import argparse
import json
import re
import sys
import time
from itertools import cycle, islice

from timing import figure, require, run, table

from sudoku_core import Grid
from sudoku_core.formats import to_text
from sudoku_core.generating import generate_many

FORMS = {
    "bare": lambda number, line: f"{line}\n",
    "zeros and CRLF": lambda number, line: f"{line.replace('.', '0')}\r\n",
    "an id and a rating beside each": lambda number, line: f"p{number} {line} 2.5\n",
    "CSV with a header": lambda number, line: "id,puzzle\n" * (number == 0) + f"{number},{line}\n",
    "a grid of nine lines each": lambda number, line: re.sub("(.{9})", r"\1\n", line) + "\n",
    "JSON lines": lambda number, line: json.dumps({"id": number, "puzzle": line}) + "\n",
}


def convert(lines, count, form):
    text = "".join(map(FORMS[form], range(count), cycle(lines)))
    done = run([sys.executable, "-m", "sudoku_cli", "convert"], text.encode())
    require(done.output.decode().split() == list(islice(cycle(lines), count)), f"{form} is misread")
    return done


def killers():
    grids = [puzzle.givens for puzzle in generate_many(10, seed=1, variants=["killer"])]
    rows = []
    for form in ("fpuzzles", "link"):
        texts = [to_text(grid, form) for grid in grids] * 10
        start = time.process_time()
        found = [Grid.parse(text) for text in texts]
        rows.append([form, figure((time.process_time() - start) / len(texts) * 1000)])
        require(found == grids * 10, f"{form} is misread")
    table("Reading one killer, by processor time", ["form", "milliseconds"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=1_000_000)
    count = parser.parse_args().lines
    lines = [puzzle.givens.to_line() for puzzle in generate_many(2000, seed=1)]
    rows = []
    for form in FORMS:
        tenth, whole = (convert(lines, size, form) for size in (count // 10, count))
        growth = figure(whole.cpu / tenth.cpu)
        rows.append([form, figure(count / whole.cpu), f"{whole.megabytes:.0f} MB", growth])
    header = ["list", "lines a second", "peak memory", "time against a tenth of the lines"]
    table(f"{count:,} lines, by processor time with start-up", header, rows)
    killers()


if __name__ == "__main__":
    main()
