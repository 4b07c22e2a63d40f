"""How many photos and drawn screenshots are read exactly, and how long a photo takes.

python -m benchmarks.pictures
"""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

from sudoku_core import FormatError
from sudoku_core.pictures import scan
from tests.core.pictures.styles import saved, screenshot

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
SCREENSHOTS = range(1000, 1200)  # seeds that neither the tests nor any tuning used


def report(name, cases):
    exact = silent = noticed = 0
    for data, digits in cases:
        try:
            found = scan(data)[0]
        except FormatError:
            continue
        is_exact = found.grid.to_line() == digits
        exact += is_exact
        noticed += is_exact and bool(found.notice)
        silent += not is_exact and not found.notice
    print(
        f"{name}: {exact} of {len(cases)} exact ({noticed} with a notice), "
        f"{silent} misread silently"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA, metavar="FOLDER")
    photos = parser.parse_args().data / "photos"
    labels = [line.split() for line in (photos / "labels.txt").read_text().splitlines()]
    report("photos", [((photos / name).read_bytes(), digits) for name, digits in labels])
    drawn = (screenshot(seed, (9, 9, 9, 6, 4)[seed % 5]) for seed in SCREENSHOTS)
    report("screenshots", [(saved(picture), grid.to_line()) for picture, grid, _ in drawn])
    times = []
    for name, _ in labels[::8]:
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "sudoku_cli", "check", photos / name], capture_output=True
        )
        times.append(time.perf_counter() - start)
    print(
        f"sudoku check PHOTO: median {statistics.median(times):.2f} s, longest {max(times):.2f} s"
    )


if __name__ == "__main__":
    main()
