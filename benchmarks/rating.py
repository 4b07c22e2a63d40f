"""Check the explanations and ratings against published data, and time them beside their peers.

    python benchmarks/rating.py [--every N] [--data FOLDER] [PART]...
        [--skfr PROGRAM] [--forge PROGRAM] [--library FILE]

The peers are dobrichev/skfr and `sukaku-forge-rate` of SlowLarry/sukaku-forge. The library is
HoDoKu's `reglib-1.3.txt`. Times are CPU seconds. Set SUDOKU_PURE=1 to rate in Python alone.
"""

import argparse
import csv
import math
import platform
import resource
import subprocess
import sys
import tempfile
import time
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import correlation, fmean, linear_regression, median

from sudoku_core import Grid, Puzzle, engine_name, generate
from sudoku_core.logic import TECHNIQUES, Board, explain, find_steps, next_step, rate
from sudoku_core.logic.levels import CEILINGS, level_of
from sudoku_core.logic.position import position_of
from sudoku_core.logic.solves import looks_in
from sudoku_core.solving.shuffling import disguised

FOLDS = 10
GENERATED = 10_000


def timed(function, *args, **options):
    start = time.process_time()
    result = function(*args, **options)
    return time.process_time() - start, result


def spearman(xs, ys):
    def ranks(values):
        ordered = sorted(values)
        return [bisect_left(ordered, value) + bisect_right(ordered, value) for value in values]

    return correlation(ranks(xs), ranks(ys))


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


def is_sound(step, solution):
    return all(solution[row, col] == digit for row, col, digit in step.placements) and all(
        solution[row, col] != digit for row, col, digit in step.eliminations
    )


def is_finished(steps, puzzle):
    return steps[-1].board.after(steps[-1]).grid == puzzle.solution


def rated(args):
    rows = map(str.split, (args.data / "rated.txt").read_text().splitlines()[:: args.every])
    return [(Puzzle(line), float(rating)) for line, rating in rows]


def ratings(args):
    puzzles, theirs = zip(*rated(args), strict=True)
    seconds, found = zip(*(timed(rate, puzzle.givens) for puzzle in puzzles), strict=True)
    pairs = [(ours.rating, rating) for ours, rating in zip(found, theirs, strict=True)]
    rng = Random(1)
    kept = [
        rate(disguised(rng, puzzle.givens)).difficulty == ours.difficulty
        for puzzle, ours in zip(puzzles, found, strict=True)
    ]
    yield "puzzles", f"{len(puzzles):,}"
    yield "Spearman with Sukaku Explainer", f"{spearman(*zip(*pairs, strict=True)):.3f}"
    yield "same level", f"{fmean(level_of(a) == level_of(b) for a, b in pairs):.1%}"
    yield "same rating", f"{fmean(a == b for a, b in pairs):.1%}"
    yield "same level after a shuffle", f"{fmean(kept):.1%}"
    yield "time to rate, median", f"{median(seconds) * 1000:.0f} ms"
    yield "time to rate, longest", f"{max(seconds):.1f} s"


def timed_run(*command, **options):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = spent()
    done = subprocess.run(command, capture_output=True, text=True, check=True, **options)
    return spent() - start, done.stdout


def speed(args):
    """Time `sudoku rate` and skfr as whole processes, on puzzles up to 5.4."""
    wanted = GENERATED // args.every
    easy = (puzzle for puzzle in map(generate, count()) if rate(puzzle, nested=False).rating <= 5.4)
    spread = [puzzle for puzzle, rating in rated(args) if rating <= 5.4]
    sets = {"generated": islice(easy, wanted), "rated.txt, repeated": (spread * 11)[:wanted]}
    for name, puzzles in sets.items():
        with tempfile.TemporaryDirectory() as folder:
            lines = [f"{puzzle.givens.to_line()}\n" for puzzle in puzzles]
            Path(folder, "in.txt").write_text("".join(lines))
            ours, _ = timed_run(sys.executable, "-m", "sudoku_cli", "rate", "in.txt", cwd=folder)
            yield f"{name}, {len(lines):,} puzzles", f"{ours:.2f} s"
            if args.skfr:
                theirs, _ = timed_run(args.skfr.resolve(), "--input=in", cwd=folder)
                yield "  skfr", f"{theirs:.2f} s, {theirs / ours:.1f} times as long"


def soundness(args):
    total = unsound = guessed = unfinished = 0
    for puzzle, _ in rated(args):
        for friendly in (False, True):
            steps = explain(puzzle, friendly=friendly)
            total += len(steps)
            unsound += sum(not is_sound(step, puzzle.solution) for step in steps)
            guessed += any(step.technique == "trial-and-error" for step in steps)
            unfinished += not is_finished(steps, puzzle)
    yield "steps, with and without the unrated techniques", f"{total:,}"
    yield "unsound steps", unsound
    yield "solves with a guess", guessed
    yield "unfinished solves", unfinished


def hints(args):
    timings = []
    for puzzle, rating in rated(args):
        board = Board.from_grid(puzzle.givens)
        while rating <= CEILINGS["expert"] and not board.grid.is_full():
            seconds, step = timed(next_step, board, unique=True)
            timings.append((seconds, bool(step.placements)))
            board = board.after(step)
    everything = [seconds * 1000 for seconds, _ in timings]
    eliminations = [seconds * 1000 for seconds, places in timings if not places]
    yield "hints up to expert", f"{len(everything):,}"
    yield "95% within", f"{percentile(everything, 0.95):.1f} ms"
    yield "95% of eliminations within", f"{percentile(eliminations, 0.95):.1f} ms"
    yield "longest", f"{max(everything):.0f} ms"


def hardest(args):
    rows = map(str.split, (args.data / "rated-hardest.txt").read_text().splitlines()[:: args.every])
    levels, misses, right = {}, [], []
    for line, label, _ in rows:
        puzzle = Puzzle(line)
        ours, rating = timed(rate, puzzle)
        misses.append(math.inf if rating.over else abs(rating.rating - float(label)))
        steps = explain(puzzle)
        right.append(
            is_finished(steps, puzzle) and all(is_sound(s, puzzle.solution) for s in steps)
        )
        theirs = timed_run(args.forge, "--allow-uniqueness", line)[0] if args.forge else 0
        levels.setdefault(int(float(label) * 2) / 2, []).append((ours, theirs))
    yield "within 0.2 of the label", f"{sum(miss < 0.21 for miss in misses)} of {len(misses)}"
    yield "equal to the label", sum(miss < 0.01 for miss in misses)
    yield "sound and finished", sum(right)
    for level, pairs in levels.items():
        ours, theirs = map(fmean, zip(*pairs, strict=True))
        peer = f"; sukaku-forge {theirs:.2f} s, {theirs / ours:.1f} times as long" if theirs else ""
        yield f"mean time from {level}, {len(pairs)} puzzles", f"{ours:.2f} s{peer}"


def library(args):
    """Count HoDoKu's cases whose whole result is open on their board, with no forcing chain."""
    if not args.library:
        yield "skipped", "name the file with --library"
        return
    lines = args.library.read_text(encoding="latin-1").splitlines()
    cases = [line.split(":")[1:] for line in lines if line.startswith(":")]
    names = [n for n, own in TECHNIQUES.items() if own.rating <= 7.5 and n != "nishio"]
    totals, reached, unsound = Counter(), Counter(), 0
    for code, _, digits, *lists in [c for c in cases if not c[0].endswith("x")][:: args.every]:
        gone, remove, place = (
            {(int(row) - 1, int(col) - 1, int(digit)) for digit, row, col in own.split()}
            for own in lists[:3]
        )
        grid = Grid.parse(digits.replace("+", ""))
        board, solution = Board.from_grid(grid).without(gone), Puzzle(grid).solution
        remove |= {(r, c, d) for r, c, own in place for d in board.candidates(r, c) - {own}}
        steps = (step for name in names for step in find_steps(board, name, unique=True))
        while remove and (step := next(steps, None)):
            unsound += not is_sound(step, solution)
            after = board.after(step)
            remove = {(r, c, d) for r, c, d in remove if d in after.candidates(r, c)}
        totals[code[:4]] += 1
        reached[code[:4]] += not remove
    yield "cases reached", f"{reached.total():,} of {totals.total():,}"
    yield "unsound steps", unsound
    for code, missed in sorted((totals - reached).items()):
        yield f"  missed, technique {code}", f"{missed} of {totals[code]}"


def fit_pace(samples):
    """Fit seconds a cell, seconds a look and the power, by least squares on a log scale."""
    xs = [math.log(rating) for _, _, rating, _ in samples]
    fits = []
    for hundredths in range(10, 100, 2):
        share = hundredths / 100
        ys = [math.log(seconds / (cells + share * looks)) for cells, looks, _, seconds in samples]
        power, level = linear_regression(xs, ys)
        error = sum((y - power * x - level) ** 2 for x, y in zip(xs, ys, strict=True))
        fits.append((error, math.exp(level), share * math.exp(level), power))
    return min(fits)[1:]


def times(args):
    with (args.data / "human-times.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))[:: args.every]
    samples, shipped = [], []
    for row in rows:
        puzzle = Puzzle(row["puzzle"])
        rating = rate(puzzle)
        looks = sum(looks_in(position_of(step.board)) for step in explain(puzzle))
        cells = puzzle.givens.cells.count(0)
        samples.append((cells, looks, rating.rating, float(row["mean_seconds"])))
        shipped.append(rating.expected_seconds)
    predicted = [0.0] * len(samples)
    for fold in range(FOLDS):
        a_cell, a_look, power = fit_pace([s for at, s in enumerate(samples) if at % FOLDS != fold])
        for at in range(fold, len(samples), FOLDS):
            cells, looks, rating, _ = samples[at]
            predicted[at] = (a_cell * cells + a_look * looks) * rating**power
    actual = [sample[-1] for sample in samples]
    misses = [abs(ours / theirs - 1) for ours, theirs in zip(shipped, actual, strict=True)]
    yield "puzzles", f"{len(samples):,}"
    yield f"Spearman with players, {FOLDS}-fold", f"{spearman(predicted, actual):.3f}"
    yield "Spearman of the shipped constants", f"{spearman(shipped, actual):.3f}"
    yield "Spearman of the rating alone", f"{spearman([s[2] for s in samples], actual):.3f}"
    yield "median error", f"{median(misses):.0%}"
    yield "best constants", ", ".join(f"{constant:.2f}" for constant in fit_pace(samples))


PARTS = {
    part.__name__: part for part in (ratings, speed, soundness, times, hints, hardest, library)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; default all")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth puzzle")
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    parser.add_argument("--data", type=Path, default=default, metavar="FOLDER")
    for option, name in (("--skfr", "PROGRAM"), ("--forge", "PROGRAM"), ("--library", "FILE")):
        parser.add_argument(option, type=Path, metavar=name)
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"unknown part {min(unknown)!r}")
    if not 1 <= args.every <= 50:
        parser.error("--every takes 1 to 50")
    if not (args.data / "rated.txt").exists():
        parser.error(f"{args.data} has no rated.txt; name the data's folder with --data")

    print(f"Python {platform.python_version()}, engine {engine_name()}")
    for name in args.parts or PARTS:
        print(f"\n{name}")
        for label, figure in PARTS[name](args):
            print(f"  {label:48}{figure}", flush=True)


if __name__ == "__main__":
    main()
