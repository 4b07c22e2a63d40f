"""Time the solvers beside their peers, and check every answer.

    python benchmarks/solving.py [--peer NAME=COMMAND]... [PART]...

qqwing, sudokutools, py-sudoku and lib-sudoku take part where they are installed. A peer's command
reads a puzzle a line, and prints for each its solution or its number of solutions up to 2.
"""

import argparse
import platform
import shlex
import shutil
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import solving_peers as peers
from timing import SUDOKU, as_text, cpu_seconds, figure, require, run, table

from sudoku_core import Grid, count_many, count_solutions, engine_name
from sudoku_core.engines import classic
from sudoku_core.solving import canonical_block, shuffle
from sudoku_core.solving.shuffling import disguised

SETS = ("17-clue", "top1465", "hardest")
PARTS = ("solvers", "traps", "canonical")
ROUNDS = 3
CHECK_SECONDS = 0.5
SHUFFLES = 100
QQWING = ["qqwing", "--solve", "--count-solutions", "--one-line"]


def proven_solutions(lines):
    """Return the solutions, checked against the rules and the givens."""
    solutions = classic.current().solve_block(as_text(lines), 2)[1].decode().split()
    for line, solution in zip(lines, solutions, strict=True):
        kept = all(given in (".", digit) for given, digit in zip(line, solution, strict=True))
        require(kept and Grid.parse(solution).is_solved(), f"a wrong solution for {line}")
    return solutions


def time_engine(engine, lines, solutions):
    seconds, answers = cpu_seconds(partial(engine.solve_block, as_text(lines), 2))
    require(answers == (b"\1" * len(lines), as_text(solutions)), f"{engine.name} is wrong")
    return seconds


def time_counting(count, lines, _):
    seconds, counts = cpu_seconds(lambda: list(count(lines)))
    require(counts == [1] * len(lines), "a count is wrong")
    return seconds


def time_check(lines, _):
    """Time the whole command less its start-up, as a peer's command is timed."""
    check, block = [*SUDOKU, "check"], as_text(lines)
    repeats = round(CHECK_SECONDS / cpu_seconds(lambda: classic.current().solve_block(block, 2))[0])
    repeats = max(1, repeats)
    start_up, done = run(check, as_text(lines[:2])).cpu, run(check, block * repeats)
    right = done.output.count(b": one solution\n") == repeats * len(lines)
    require(right, "sudoku check is wrong")
    return (done.cpu - start_up) / repeats


def solvers(sets, peer_commands):
    ours = {name: partial(time_engine, engine) for name, engine in classic.available().items()}
    ours[f"{engine_name()}, count_many"] = partial(time_counting, count_many)
    ours[f"{engine_name()}, count_solutions"] = partial(
        time_counting, partial(map, count_solutions)
    )
    ours[command := f"{engine_name()}, sudoku check"] = time_check
    others = {
        name: partial(peers.time_command, name, words) for name, words in peer_commands.items()
    }
    libraries = list(filter(peers.is_installed, peers.LIBRARIES))
    shown = list(dict.fromkeys([engine_name(), command, "python"]))
    rates = {name: [] for name in (*ours, *others, *libraries)}
    ratios = {(name, peer): [] for name in shown for peer in (*others, *libraries)}

    for lines in sets.values():
        solutions = proven_solutions(lines)
        # In turns, so that a busy spell of the machine slows all of them alike.
        timers = ours | others
        rounds = [
            {n: timer(lines, solutions) for n, timer in timers.items()} for _ in range(ROUNDS)
        ]
        for name in timers:
            rates[name].append(figure(len(lines) / median(times[name] for times in rounds)))
        for name in shown:
            for peer in others:
                ratios[name, peer].append(figure(median(t[peer] / t[name] for t in rounds)))

        for peer in libraries:
            done, seconds = peers.time_library(peer, lines, solutions)
            part = f" (first {done})" if done < len(lines) else ""
            rates[peer].append(figure(done / seconds) + part if done else "none in time")
            for name in shown:
                own = done and ours[name](lines[:done], solutions[:done])
                ratios[name, peer].append(figure(seconds / own) if done else "-")

    table(
        "Puzzles a second on one core, proving uniqueness (py-sudoku and lib-sudoku only solve)",
        ["solver", *sets],
        [[name, *row] for name, row in rates.items()],
    )
    table(
        "Times as fast, on the same puzzles",
        ["engine", "peer", *sets],
        [[*pair, *row] for pair, row in ratios.items()],
    )
    if missing := [name for name in ("qqwing", *peers.LIBRARIES) if name not in rates]:
        print(f"\nNot installed: {', '.join(missing)}")


def traps(path):
    rng, cases, rows = Random(1), [], []
    for line in path.read_text().splitlines():
        if not line.startswith("#"):
            text, count = line.split()[:2]
            grid = Grid.parse(text)
            copies = [grid, *(disguised(rng, grid) for _ in range(SHUFFLES))]
            cases += [(bytes(copy.cells), int(count)) for copy in copies]
    for engine in classic.available().values():
        slowest = 0
        for cells, count in cases:
            start = time.process_time()
            require(
                engine.search(cells, 2)[0] == count, f"{engine.name} is wrong on {Grid(cells)!r}"
            )
            slowest = max(slowest, time.process_time() - start)
        rows.append([engine.name, f"{slowest * 1e3:.1f} ms"])
    table(f"Every trap and {SHUFFLES} shuffles of each", ["engine", "slowest verdict"], rows)


def peer_option(text):
    name, _, command = text.partition("=")
    words = shlex.split(command)
    if not (words and shutil.which(words[0])):
        raise argparse.ArgumentTypeError(f"expected NAME=COMMAND of a program, not {text!r}")
    return name, words


def canonical_forms(sets):
    rows = []
    for name, lines in sets.items():
        seconds, forms = cpu_seconds(partial(canonical_block, as_text(lines)))
        shuffled = as_text(shuffle(line, seed).to_line() for seed, line in enumerate(lines))
        require(canonical_block(shuffled) == forms, f"a shuffle changed a form in {name}")
        rows.append([name, figure(len(lines) / seconds)])
    table("Canonical forms", ["set", "puzzles a second"], rows)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; default: all"
    )
    parser.add_argument("--peer", action="append", default=[], type=peer_option)
    parser.add_argument("--first", type=int, default=400, help="puzzles from each set (400)")
    parser.add_argument(
        "--data",
        type=Path,
        default=Path(__file__).resolve().parents[2] / "shared" / "data",
        help="the folder with traps.txt and speed/*.txt (../shared/data)",
    )
    options = parser.parse_args()
    parts, paths = options.parts or PARTS, [options.data / "speed" / f"{name}.txt" for name in SETS]
    if not set(parts) <= set(PARTS) or options.first < 1:
        parser.error(f"the parts are {', '.join(PARTS)}, and --first is at least 1")
    for path in (*paths, options.data / "traps.txt"):
        if not path.exists():
            parser.error(f"{path} is missing; see docs/speed.md")
    sets = {path.stem: path.read_text().replace("0", ".").split() for path in paths}

    print(f"Python {platform.python_version()} on {platform.machine()}, engine {engine_name()}")
    if "solvers" in parts:
        installed = {"qqwing": QQWING} if shutil.which("qqwing") else {}
        first = {name: lines[: options.first] for name, lines in sets.items()}
        solvers(first, dict(options.peer) | installed)
    if "traps" in parts:
        traps(options.data / "traps.txt")
    if "canonical" in parts:
        canonical_forms(sets)


if __name__ == "__main__":
    main()
