"""Time reading and proving variants and large grids, beside ISS, and check every answer.

    python benchmarks/variants.py [--iss FOLDER] [--drafts] [SET]...

FOLDER is a copy of github.com/sigh/Interactive-Sudoku-Solver, which needs Node. Both sides are
timed in processor time from the puzzle's text to its count up to 2, set-up included, and both run
a quick puzzle up to four times and keep the best.

With --drafts, it times the true candidates of each 9x9 with 30%, 60% and 85% of its clues left.
"""

import argparse
import json
import platform
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median

from timing import figure, require, table

from sudoku_core import Grid, NoSolutionError, Shape, engine_name
from sudoku_core.engines.general import solver_of
from sudoku_core.solving import as_read, count_and_solve, true_candidates

HERE = Path(__file__).resolve().parent
MOST_RUNS, QUICK_SECONDS = 4, 0.6  # as in variants_iss.mjs


def our_seconds(record):
    runs = []
    while len(runs) < MOST_RUNS and sum(runs) < QUICK_SECONDS:
        solver_of.cache_clear()  # or a second run would skip the set-up
        start = time.process_time()
        count, solution = count_and_solve(Grid.parse(record["text"]))
        runs.append(time.process_time() - start)
        is_right = count != 1 or list(solution.cells) == record["solution"]
        require(count == record["solutions"] and is_right, f"our answer to {record['id']} is wrong")
    return min(runs)


def iss_seconds(folder, records):
    texts = "".join(f"{record['iss']}\n" for record in records)
    command = ["node", HERE / "variants_iss.mjs", folder]
    done = subprocess.run(command, input=texts, capture_output=True, text=True, check=False)
    require(done.returncode == 0, f"ISS failed: {done.stderr}")
    results = [json.loads(line) for line in done.stdout.splitlines()]
    for record, result in zip(records, results, strict=True):
        require(result["count"] == record["solutions"], f"ISS's count of {record['id']} is wrong")
    return [result["seconds"] for result in results]


def row(name, records, folder):
    ours = [our_seconds(record) for record in records]
    figures = [sum(ours) * 1000, median(ours) * 1000]
    if folder and all(record.get("iss_ms") for record in records):
        theirs = iss_seconds(folder, records)
        figures += [sum(theirs) * 1000, median(theirs) * 1000, sum(theirs) / sum(ours)]
    return [name, str(len(records)), *map(figure, figures), *[""] * (5 - len(figures))]


def draft_seconds(grid, share):
    rng = Random(1)
    cells = [digit * (rng.random() < share) for digit in grid.cells]
    rules = [own for own in grid.shape.rules if not hasattr(own, "cells") or rng.random() < share]
    draft = Grid(cells, Shape(regions=grid.shape.regions, rules=rules))
    start = time.process_time()
    with suppress(NoSolutionError):  # where a missing dot says something
        true_candidates(draft)
    return time.process_time() - start


def drafts_row(name, records):
    grids = [as_read(record["text"]) for record in records]
    nines = (grid for grid in grids if grid.shape.size == 9)
    times = [1000 * draft_seconds(grid, share) for grid in nines for share in (0.3, 0.6, 0.85)]
    figures = len(times), median(times or [0]), max(times or [0]), sum(own > 500 for own in times)
    return [name, *map(figure, figures)]


def groups(path):
    """Yield a set's puzzles. Those that ISS is not known to finish stand apart."""
    records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    finished = [record for record in records if record.get("iss_ms")]
    yield path.stem, finished or records
    if finished and len(finished) < len(records):
        yield f"{path.stem}, beyond ISS", [own for own in records if own not in finished]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", metavar="SET", help="such as killer-tarek; all if none")
    parser.add_argument("--iss", type=Path, metavar="FOLDER", help="a copy of ISS")
    parser.add_argument(
        "--data",
        type=Path,
        default=HERE.parents[1] / "shared" / "data" / "variants",
        help="the folder with the sets (../shared/data/variants)",
    )
    parser.add_argument("--drafts", action="store_true", help="time the true candidates instead")
    options = parser.parse_args()
    # The cosmetic set has rules in prose, which no solver reads.
    known = {path.stem: path for path in options.data.glob("*.jsonl") if path.stem != "cosmetic"}
    if not known or not set(options.sets) <= set(known):
        parser.error(f"the sets in {options.data} are: {', '.join(sorted(known)) or 'none'}")

    print(f"Python {platform.python_version()} on {platform.machine()}, engine {engine_name()}")
    chosen = (group for name in options.sets or sorted(known) for group in groups(known[name]))
    if options.drafts:
        header = ["set", "drafts", "median", "slowest", "over 500"]
        table("Processor milliseconds", header, [drafts_row(*group) for group in chosen])
        return
    table(
        "Processor milliseconds to read and prove",
        ["set", "puzzles", "total", "median", "ISS total", "ISS median", "times as fast"],
        [row(name, records, options.iss) for name, records in chosen],
    )


if __name__ == "__main__":
    main()
