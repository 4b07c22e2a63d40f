"""Check the explanations and ratings against published data, and time them and graded generation.

    python benchmarks/rating.py [--every N] [--data FOLDER] [PART]...

Times are CPU seconds. Set SUDOKU_PURE=1 to generate and rate in Python alone.
"""

import argparse
import csv
import math
import platform
import time
import zlib
from bisect import bisect_left, bisect_right
from pathlib import Path
from random import Random
from statistics import correlation, fmean, linear_regression, median

from sudoku_core import Puzzle, engine_name, generate
from sudoku_core.generating import practice_step, techniques
from sudoku_core.logic import DIFFICULTIES, Board, explain, next_step, pace, rate
from sudoku_core.logic.bands import CEILINGS, band_of
from sudoku_core.logic.board import marks_of
from sudoku_core.solving.chance import disguised

FOLDS = 10
SEEDS = 41
GENERATED = 5000
HARDEST_STRIDE = 10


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


def rated(data, every):
    rows = map(str.split, (data / "rated.txt").read_text().splitlines()[::every])
    return [(Puzzle(line), float(rating)) for line, rating in rows]


def ratings(data, every):
    puzzles, theirs = zip(*rated(data, every), strict=True)
    seconds, found = zip(*(timed(rate, puzzle.givens) for puzzle in puzzles), strict=True)
    pairs = [(ours.rating, rating) for ours, rating in zip(found, theirs, strict=True)]
    rng = Random(1)
    kept = [
        rate(disguised(rng, puzzle.givens)).difficulty == ours.difficulty
        for puzzle, ours in zip(puzzles, found, strict=True)
    ]
    yield "puzzles", f"{len(puzzles):,}"
    yield "Spearman with Sukaku Explainer", f"{spearman(*zip(*pairs, strict=True)):.3f}"
    yield "same band", f"{fmean(band_of(a) == band_of(b) for a, b in pairs):.1%}"
    yield "same rating", f"{fmean(a == b for a, b in pairs):.1%}"
    yield "same band after a shuffle", f"{fmean(kept):.1%}"
    yield "time to rate, median", f"{median(seconds) * 1000:.0f} ms"
    yield "time to rate, longest", f"{max(seconds):.1f} s"


def speed(data, every):
    """Time `rate` alone. Run it on another release too, to compare."""
    sets = {
        "rated.txt": [puzzle for puzzle, _ in rated(data, every)],
        "generated": [generate(seed) for seed in range(0, GENERATED, every)],
    }
    for name, puzzles in sets.items():
        seconds, found = timed(list, map(rate, puzzles))
        digest = zlib.crc32(repr(found).encode())
        yield f"{name}, {len(puzzles):,} puzzles", f"{len(puzzles) / seconds:,.0f} a second"
        yield "  checksum of their ratings", f"{digest:08x}"


def soundness(data, every):
    total = unsound = guessed = unfinished = 0
    for puzzle, _ in rated(data, every):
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


def hints(data, every):
    timings = []
    for puzzle, rating in rated(data, every):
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


def hardest(data, every):
    lines = (data / "speed" / "hardest.txt").read_text().split()
    puzzles = [Puzzle(line) for line in lines[:: HARDEST_STRIDE * every]]
    seconds, solves = zip(*(timed(explain, puzzle) for puzzle in puzzles), strict=True)
    right = [
        is_finished(steps, puzzle) and all(is_sound(step, puzzle.solution) for step in steps)
        for puzzle, steps in zip(puzzles, solves, strict=True)
    ]
    guesses = [sum(step.technique == "trial-and-error" for step in steps) for steps in solves]
    yield "sound and finished", f"{sum(right)} of {len(puzzles)}"
    yield "trial-and-error steps, median", f"{median(guesses):.0f}"
    yield "time to explain, median", f"{median(seconds):.1f} s"
    yield "time to explain, longest", f"{max(seconds):.1f} s"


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


def times(data, every):
    with (data / "human-times.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))[::every]
    samples, shipped = [], []
    for row in rows:
        puzzle = Puzzle(row["puzzle"])
        rating = rate(puzzle)
        looks = sum(pace.looks_in(marks_of(step.board)) for step in explain(puzzle))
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


def generation(_, every):
    for band in DIFFICULTIES:
        made = [timed(generate, seed, difficulty=band) for seed in range(0, SEEDS, every)]
        seconds = [seconds * 1000 for seconds, _ in made]
        in_band = sum(rate(puzzle).difficulty == band for _, puzzle in made)
        spread = f"median {median(seconds):.0f} ms, longest {max(seconds):.0f} ms"
        yield band, f"{spread}, {in_band} of {len(made)} in band"
    seconds = [
        timed(practice_step, name, seed)[0] for name in techniques() for seed in range(0, 5, every)
    ]
    yield "a practice position", f"median {median(seconds):.2f} s, longest {max(seconds):.1f} s"


PARTS = {
    part.__name__: part for part in (ratings, speed, soundness, times, hints, hardest, generation)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; default all")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth puzzle")
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    parser.add_argument("--data", type=Path, default=default, metavar="FOLDER")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"unknown part {min(unknown)!r}")
    if not 1 <= args.every <= 50:
        parser.error("--every takes 1 to 50")
    if args.parts != ["generation"] and not (args.data / "rated.txt").exists():
        parser.error(f"{args.data} has no rated.txt; name the data's folder with --data")

    print(f"Python {platform.python_version()}, engine {engine_name()}")
    for name in args.parts or PARTS:
        print(f"\n{name}")
        for label, figure in PARTS[name](args.data, args.every):
            print(f"  {label:48}{figure}", flush=True)


if __name__ == "__main__":
    main()
