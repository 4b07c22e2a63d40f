"""Time and memory of `sudoku` on long lists, beside the engine alone and qqwing.

python benchmarks/reading.py [--lines 1000000] [--puzzles FILE] [--hard FILE]
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from sudoku_core import engine_name, read
from sudoku_core.generating import generate_many
from sudoku_core.solving import solve_block

SUDOKU = [sys.executable, "-m", "sudoku_cli"]
FORMS = {
    "bare": lambda number, line: f"{line}\n",
    "zeros, CRLF": lambda number, line: f"{line.replace('.', '0')}\r\n",
    "id and rating": lambda number, line: f"p{number} {line} 2.5\n",
    "CSV": lambda number, line: "id,puzzle\n" * (number == 0) + f"{number},{line}\n",
    "JSON lines": lambda number, line: json.dumps({"id": number, "puzzle": line}) + "\n",
}


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def run(command, stdin=os.devnull):
    """Run a command to its end, with its output thrown away."""
    start = time.perf_counter()
    with Path(stdin).open("rb") as source:
        process = subprocess.Popen(
            command, stdin=source, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(map(str, command))} ended with status {process.returncode}")
    wall = time.perf_counter() - start
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def write_list(path, lines, count, form="bare"):
    with path.open("w", newline="") as file:
        file.writelines(map(FORMS[form], range(count), cycle(lines)))
    return path


def engine_seconds(lines, count):
    """Return the processor time that the engine alone takes for `count` of these puzzles."""
    block = "".join(f"{line}\n" for line in islice(cycle(lines), min(count, 5000))).encode()
    rounds = max(1, count // 5000)
    start = time.process_time()
    for _ in range(rounds):
        solve_block(block)
    return (time.process_time() - start) * count / (rounds * len(block) / 82)


def show_start(line):
    pairs = [
        (run([*SUDOKU, "check", line]).cpu, run([sys.executable, "-c", "pass"]).cpu)
        for _ in range(15)
    ]
    ours, bare = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"check on one puzzle: {1000 * ours:.0f} ms, {ours / bare:.1f} times a bare Python")


def show_solving(folder, lines, count):
    path = write_list(folder / "list.txt", lines, count)
    print(f"\n{count:,} bare lines   a second  of the engine's rate  MB")
    for command in ("check", "check --json", "solve"):
        # In pairs, since the machine's speed drifts.
        pairs = [
            (run([*SUDOKU, *command.split(), path]), engine_seconds(lines, count)) for _ in range(5)
        ]
        rate = count / statistics.median(cost.cpu for cost, _ in pairs)
        share = statistics.median(engine / cost.cpu for cost, engine in pairs)
        print(f"{command:20}{rate:12,.0f}{share:14.2f}{pairs[0][0].megabytes:12.0f}")
    if shutil.which("qqwing"):
        sample = write_list(folder / "sample.txt", lines, 2000)
        cost = run(["qqwing", "--solve", "--count-solutions", "--one-line"], sample)
        print(f"{'qqwing':20}{2000 / cost.cpu:12,.0f}")


def show_reading(folder, lines, count):
    print(f"\nconvert, {count:,} lines  a second  MB   time against a tenth of the lines")
    for form in FORMS:
        tenth, whole = (
            run([*SUDOKU, "convert", write_list(folder / "list.txt", lines, size, form)])
            for size in (count // 10, count)
        )
        rate = count / whole.cpu
        print(f"{form:20}{rate:12,.0f}{whole.megabytes:6.0f}{whole.cpu / tenth.cpu:8.1f}")


def show_jobs(folder, lines):
    count = int(10 * 200 / engine_seconds(lines, 200))
    path = write_list(folder / "list.txt", lines, count)
    one, two = (run([*SUDOKU, "check", "--jobs", jobs, path]).wall for jobs in "12")
    print(f"\n{count:,} hard puzzles: {one:.1f} s, and {one / two:.2f} times as fast with --jobs 2")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--puzzles", help="9x9 puzzles to repeat; by default 2,000 new ones")
    parser.add_argument("--hard", help="hard puzzles, on which to try --jobs 2")
    options = parser.parse_args()
    if options.puzzles:
        lines = [grid.to_line() for grid in read(options.puzzles)]
    else:
        lines = [puzzle.givens.to_line() for puzzle in generate_many(2000, seed=1)]
    print(f"engine: {engine_name()}; rates are by processor time")
    with tempfile.TemporaryDirectory() as folder:
        show_start(lines[0])
        show_solving(Path(folder), lines, options.lines)
        show_reading(Path(folder), lines, options.lines)
        if options.hard:
            show_jobs(Path(folder), [grid.to_line() for grid in read(options.hard)])


if __name__ == "__main__":
    main()
