"""Time `sudoku print` on 200 puzzles with their answers, from start to exit.

    python benchmarks/printing.py [FILE]...

It times newly generated puzzles, and then 200 spread evenly over each FILE.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from pypdf import PdfReader
from timing import require, run

from sudoku_core import engine_name, read, write
from sudoku_core.generating import generate_many

COUNT = 200
PAGES = 50 + 17  # four puzzles a page, then twelve answers a page
TARGET_SECONDS = 10


def sample(path):
    """Return `COUNT` grids spread over a file, with repeats if it has fewer."""
    grids = list(read(path))
    return [grids[index * len(grids) // COUNT] for index in range(COUNT)]


def measure(grids):
    """Return the command's wall and CPU seconds, and the size of its PDF in bytes."""
    with tempfile.TemporaryDirectory() as folder:
        source, pdf = Path(folder, "puzzles.txt"), Path(folder, "puzzles.pdf")
        write(grids, source)
        command = [sys.executable, "-m", "sudoku_cli", "print", source, "--solutions", "-o", pdf]
        done = run(command)
        require(len(PdfReader(pdf).pages) == PAGES, f"the PDF does not have {PAGES} pages")
        return done.wall, done.cpu, pdf.stat().st_size


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    files = parser.parse_args().files
    sets = [("generated", [puzzle.givens for puzzle in generate_many(COUNT, seed=1)])]
    sets += [(file.name, sample(file)) for file in files]
    print(f"{COUNT} puzzles and answers; target {TARGET_SECONDS} s; engine: {engine_name()}")
    print(f"{'puzzles':<16}{'wall s':>8}{'CPU s':>8}{'kB':>8}")
    for name, grids in sets:
        wall, cpu, size = measure(grids)
        print(f"{name:<16}{wall:8.1f}{cpu:8.1f}{size / 1000:8.0f}", flush=True)


if __name__ == "__main__":
    main()
