"""The newspaper style's givens, hardest steps, expected times and speed, by size and level.

Run it as `python benchmarks/generating.py [PUZZLES]`. Times are processor time.
"""

import sys
import time
from collections import Counter
from statistics import median

from sudoku_core import SIZES, generate, rate
from sudoku_core.generating import difficulties


def measure(size: int, level: str, count: int) -> str:
    times, givens, ratings = [], [], []
    for seed in range(count):
        start = time.process_time()
        puzzle = generate(seed, shape=size, difficulty=level, style="newspaper")
        times.append(time.process_time() - start)
        givens.append(puzzle.givens.filled)
        ratings.append(rate(puzzle))
    hardest = Counter(rating.hardest for rating in ratings).most_common(3)
    return (
        f"{size}x{size} {level:8} {min(givens)}-{max(givens)} givens, "
        f"{sum(rating.difficulty == level for rating in ratings)}/{count} in band, "
        f"expected {median(rating.expected_seconds for rating in ratings):.0f} s, "
        f"made in {median(times):.3f} s (at most {max(times):.2f}); "
        + ", ".join(f"{times_seen} {name}" for name, times_seen in hardest)
    )


if __name__ == "__main__":
    puzzles = int(sys.argv[1]) if sys.argv[1:] else 30
    for side in reversed(SIZES):
        for band in difficulties(side):
            print(measure(side, band, puzzles), flush=True)
