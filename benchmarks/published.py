"""Count the published puzzles that open, and those whose rules are understood.

    python benchmarks/published.py [--data FOLDER]

A puzzle is understood if its verdict is "one solution". Those that hold their setter's solution are
judged again without it, and any other answer then counts as false. Times are CPU seconds.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from statistics import median

from sudoku_core import FormatError, Grid
from sudoku_core.solving.verdict import judge

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "published"


def measure(records):
    """Return the counts, the causes of refusal, and the time to read and judge each plain one."""
    counts, refusals, seconds = Counter(), Counter(), []
    for record in records:
        kind = "plain" if record["board"] in ("plain", "sudoku") else "other boards"
        group = f"plain, with{'' if record['solution'] else ' no'} solution"
        counts.update([kind, group] if kind == "plain" else [kind])
        start = time.process_time()
        try:
            grid = Grid.parse(record["text"])
        except FormatError as error:
            refusals[error.cause] += 1
            continue
        counts[kind, "open"] += 1
        if kind == "plain":
            verdict = judge(grid)
            seconds.append(time.process_time() - start)
            counts[group, "understood"] += verdict.solutions == 1
            counts[group, "of those by a guess"] += (
                verdict.solutions == 1 < verdict.solutions_as_read
            )
        if grid.shape.solution:
            blind = judge(Grid(grid.cells, grid.shape.credited(solution=())))
            is_right = blind.solutions == 1 and blind.solution.cells == grid.shape.solution
            counts["solution withheld"] += 1
            counts["solution withheld", "right"] += is_right
            counts["solution withheld", "false"] += blind.solutions is not None and not is_right
    return counts, refusals, seconds


def main():
    """Print the figures for each file of puzzles."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, default=DATA)
    paths = sorted(parser.parse_args().data.glob("*.jsonl"))
    if not paths:
        parser.error("the folder has no .jsonl files")
    for path in paths:
        counts, refusals, seconds = measure(map(json.loads, path.read_text("utf-8").splitlines()))
        print(path.name)
        for whole in sorted(key for key in counts if isinstance(key, str)):
            parts = (key for key in counts if key[0] == whole)
            shares = (
                f"{key[1]} {counts[key]} ({counts[key] / counts[whole]:.1%})" for key in parts
            )
            print(f"  {whole}: {counts[whole]}; {', '.join(shares)}")
        print(f"  to read and judge: median {median(seconds):.3f} s, longest {max(seconds):.1f} s")
        for cause, count in refusals.most_common():
            print(f"  refused {count}: {cause}")


if __name__ == "__main__":
    main()
