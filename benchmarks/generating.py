"""How fast puzzles are generated, and what they are like. Times are processor time.

    python benchmarks/generating.py newspaper [PUZZLES]   the style's givens and hardest steps
    python benchmarks/generating.py variants [PUZZLES]    variants and large grids, beside Solo

Solo is `sgt-solo`, from Debian's sgt-puzzles. Its levels are its own, so each of ours stands beside
the one that allows the most similar steps. Solo is timed by a run of its program for each puzzle,
less the time of a run that makes nothing.
"""

import resource
import shutil
import subprocess
import sys
import time
from collections import Counter
from statistics import median

from sudoku_core import SIZES, generate, rate
from sudoku_core.generating import difficulties, variants

SOLO = shutil.which("sgt-solo") or shutil.which("sgt-solo", path="/usr/games")
SOLO_LEVELS = {"beginner": "dt", "easy": "db", "medium": "da", "hard": "de"}
SOLO_KINDS = {
    ("killer", 9): "3x3k",
    ("jigsaw", 9): "9j",
    ("x", 9): "3x3x",
    ("killer x", 9): "3x3xk",
    ("", 8): "2x4",
    ("", 10): "2x5",
    ("", 12): "3x4",
    ("", 16): "4x4",
}
SOLO_SECONDS = 20


def measure(count: int, **request: object) -> tuple[str, list]:
    times, givens, ratings = [], [], []
    for seed in range(count):
        start = time.process_time()
        puzzle = generate(seed, style="newspaper", **request)
        times.append(time.process_time() - start)
        givens.append(puzzle.givens.filled)
        ratings.append(rate(puzzle))
    in_band = sum(rating.difficulty == request["difficulty"] for rating in ratings)
    return (
        f"{min(givens):3}-{max(givens):<3} givens, {in_band}/{count} in band, "
        f"made in {median(times):.3f} s (at most {max(times):.2f})"
    ), ratings


def newspaper(count: int) -> None:
    for size in reversed(SIZES):
        for level in difficulties(size):
            line, ratings = measure(count, shape=size, difficulty=level)
            hardest = Counter(rating.hardest for rating in ratings).most_common(3)
            print(
                f"{size}x{size} {level:8} {line}; "
                f"expected {median(rating.expected_seconds for rating in ratings):.0f} s; "
                + ", ".join(f"{times} {name}" for name, times in hardest),
                flush=True,
            )


def solo_seconds(*arguments: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    try:
        subprocess.run([SOLO, *arguments], capture_output=True, check=True, timeout=SOLO_SECONDS)
    except subprocess.TimeoutExpired:
        return float("inf")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def beside_solo(count: int) -> None:
    idle = min(solo_seconds("--version") for _ in range(3)) if SOLO else 0
    for names, size in dict.fromkeys([*((name, 9) for name in variants()), *SOLO_KINDS]):
        for level, letters in SOLO_LEVELS.items():
            line, _ = measure(count, shape=size, difficulty=level, variants=names.split())
            if SOLO and (kind := SOLO_KINDS.get((names, size))):
                runs = (
                    solo_seconds("--generate", "1", f"{kind}{letters}#{n}") for n in range(count)
                )
                line += f"; Solo {max(median(runs) - idle, 0):.3f} s"
            print(f"{f'{size}x{size} {names}':16} {level:8} {line}", flush=True)


if __name__ == "__main__":
    parts = {"newspaper": newspaper, "variants": beside_solo}
    if not sys.argv[1:] or sys.argv[1] not in parts:
        sys.exit(__doc__)
    parts[sys.argv[1]](int(sys.argv[2]) if sys.argv[2:] else 15)
