"""Explain the published variants, check every step, and compare the ratings with named levels.

    python benchmarks/rating_variants.py [--every N] [--hints N] [--data FOLDER] [SET]...

Times are CPU seconds.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

from rating import is_finished, is_sound, spearman, timed

from sudoku_core import Grid
from sudoku_core.logic import DIFFICULTIES, Board, explain, next_step
from sudoku_core.logic.levels import level_of
from sudoku_core.puzzle import proven

SOLO_LEVELS = "tbiaeu"  # trivial, basic, intermediate, advanced, extreme, unreasonable


def named_level(record):
    """Return the scale that a record names a level on, and that level, or None."""
    if match := re.search(r"Andoku .* level (\d)", record["credit"]):
        return "Andoku", int(match[1])
    if match := re.search(rf"--generate 1 '\w*?(k?)d([{SOLO_LEVELS}])#", record["credit"]):
        return "Solo's killers" if match[1] else "Solo", SOLO_LEVELS.index(match[2]) + 1
    return None


def solve(record):
    """Return a record's steps, whether they are sound and finish it, and their seconds."""
    givens = Grid.parse(record["text"])
    puzzle = proven(givens, givens.with_cells(record["solution"]))
    seconds, steps = timed(explain, puzzle)
    is_right = all(is_sound(step, puzzle.solution) for step in steps)
    return steps, is_right and is_finished(steps, puzzle), seconds


def report_set(name, records, levels):
    tally, totals, right, unguessed, count, words = Counter(), [], 0, 0, 0, 0
    for record in records:
        steps, is_right, seconds = solve(record)
        rating = max(step.rating for step in steps)
        tally[level_of(rating)] += 1
        right, count = right + is_right, count + len(steps)
        words = max(words, *(len(text.split()) for step in steps for text in step.paragraphs))
        unguessed += all(step.technique != "trial-and-error" for step in steps)
        totals.append(seconds)
        if level := named_level(record):
            levels[level[0]].append((level[1], rating))
    print(
        f"{name:15}{len(records):4} puzzles, {right} sound and finished in {count:,} steps, "
        f"{unguessed} with no trial and error\n{'':19}"
        f"median {median(totals):.2f} s, longest {max(totals):.1f} s, "
        f"longest paragraph {words} words; "
        + ", ".join(f"{tally[own]} {own}" for own in DIFFICULTIES if tally[own]),
        flush=True,
    )


def report_hints(name, records, count):
    """Time the first hints of each puzzle, where it is at its hardest."""
    hints = []
    for record in records:
        board = Board.from_grid(record["text"])
        solution = board.grid.with_cells(record["solution"])
        for _ in range(min(count, board.grid.cells.count(0))):
            seconds, step = timed(next_step, board, unique=True, solution=solution)
            assert is_sound(step, solution), step.text
            hints.append((seconds, len(step.text.split()), step.technique == "trial-and-error"))
            board = board.after(step)
    seconds, words, trials = zip(*hints, strict=True)
    print(
        f"{name:15}{len(hints):4} hints, {sum(trials)} by trial and error, median "
        f"{median(seconds):.2f} s, longest {max(seconds):.1f} s, at most {max(words):,} words",
        flush=True,
    )


def report_levels(scale, pairs):
    named = sorted({level for level, _ in pairs})
    medians = [f"{median(r for own, r in pairs if own == level):.1f}" for level in named]
    varies = len(named) > 1 and len({rating for _, rating in pairs}) > 1
    rank = f"{spearman(*zip(*pairs, strict=True)):.2f}" if varies else "none"
    print(f"{scale}: {len(pairs)} puzzles, Spearman {rank}, medians by level {' '.join(medians)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", metavar="SET", help="such as jigsaw; default all")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth puzzle")
    parser.add_argument("--hints", type=int, default=0, metavar="N", help="time N hints instead")
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    parser.add_argument("--data", type=Path, default=default, metavar="FOLDER")
    args = parser.parse_args()
    files = {path.stem: path for path in sorted((args.data / "variants").glob("*.jsonl"))}
    if not files or set(args.sets) - set(files) or args.every < 1:
        parser.error(f"name some of the sets in {args.data / 'variants'}, and an N from 1")

    levels = defaultdict(list)
    for name in args.sets or files:
        records = map(json.loads, files[name].read_text(encoding="utf-8").splitlines())
        proper = [record for record in records if record["solutions"] == 1][:: args.every]
        if proper and args.hints > 0:
            report_hints(name, proper, args.hints)
        elif proper:
            report_set(name, proper, levels)
    for scale, pairs in levels.items():
        report_levels(scale, pairs)


if __name__ == "__main__":
    main()
