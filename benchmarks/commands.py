"""Time whole `sudoku` commands on files as people have them, and check every answer.

    python benchmarks/commands.py [--tdoku PROGRAM] [--skfr PROGRAM] [--before PYTHON] [PART]...

All times are processor time with start-up, but for `jobs`. tdoku's program reads a puzzle a line
and prints each number of solutions up to 2. It is given the bare puzzles of every kind of file.
`--before` is a Python with another release installed, whose start-up is compared.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from timing import SUDOKU, as_text, cpu_seconds, figure, require, run, table

from sudoku_core import engine_name
from sudoku_core.solving import count_many, is_minimal, shuffle, solve_block

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
ROUNDS = 3
RATED = 10_000
# Each command, and the text that its output has for every puzzle; None stands for its solution.
COMMANDS = {
    "check": b": one solution",
    "check --json": b'"solutions": 1,',
    "solve": None,
    "solve --to csv": None,
    "solve --to jsonl": None,
    "convert --to csv": b"\n",
    "convert --with solution,givens --to jsonl": None,
}


def puzzles_in(name):
    return (DATA / "speed" / f"{name}.txt").read_text().replace("0", ".").split()


def files_of(puzzles, count):
    """Return each kind of file with `count` puzzles, and the last one's solution."""
    solutions = solve_block(as_text(puzzles))[1].decode().split()
    rows = [(at, puzzles[at % len(puzzles)], solutions[at % len(puzzles)]) for at in range(count)]
    files = {
        "bare": as_text(puzzle for _, puzzle, _ in rows),
        "commented": as_text(f"{puzzle}  # no. {at}" for at, puzzle, _ in rows),
        "CSV of 2": b"quizzes,solutions\n"
        + as_text(f"{puzzle.replace('.', '0')},{solution}" for _, puzzle, solution in rows),
        "CSV of 5": b"id,puzzle,solution,clues,difficulty\n"
        + as_text(f"{at},{own},{full},17,{at % 70 / 10}" for at, own, full in rows),
    }
    return files, rows[-1][2].encode()


def timed(command, text, count, solution):
    done = run([*SUDOKU, *command.split()], text)
    if each := COMMANDS[command]:
        require(done.output.count(each) >= count, f"sudoku {command} is wrong")
    else:
        lines = done.output.splitlines()
        require(len(lines) >= count and solution in lines[-1], f"sudoku {command} is wrong")
    return done


def check(options):
    require(options.tdoku, "this part needs --tdoku")
    rows = []
    for name, count in (("17-clue", options.lines), ("top1465", options.lines // 4)):
        files, solution = files_of(puzzles_in(name), count)
        ratios, rates = {kind: [] for kind in files}, []
        for _ in range(ROUNDS):
            peer = run([options.tdoku], files["bare"])
            require(peer.output.split() == [b"1"] * count, "tdoku is wrong")
            rates.append(count / peer.cpu)
            for kind, text in files.items():
                ratios[kind].append(peer.cpu / timed("check", text, count, solution).cpu)
        rows.append([f"{count:,} of {name}", *map(figure, map(median, (rates, *ratios.values())))])
    title = f"sudoku check, times as fast as tdoku; median of {ROUNDS}"
    table(title, ["puzzles", "tdoku's a second", *files], rows)


def lists(options):
    """The easiest set shows best what a command adds to the engine's time."""
    files, solution = files_of(puzzles_in("17-clue"), options.lines)
    rows = []
    for command in COMMANDS:
        runs = [timed(command, text, options.lines, solution) for text in files.values()]
        rates = [figure(options.lines / done.cpu) for done in runs]
        rows.append([command, *rates, f"{max(done.megabytes for done in runs):.0f} MB"])
    title = f"Puzzles a second in a file of {options.lines:,} with 17 clues"
    table(title, ["command", *files, "peak memory"], rows)


def rate(options):
    require(options.skfr, "this part needs --skfr")
    rated = [line.split() for line in (DATA / "rated.txt").read_text().splitlines()]
    easy = [line[0] for line in rated if len(line[0]) == 81 and float(line[1]) <= 5.4]
    text = as_text(shuffle(easy[at % len(easy)], at).to_line() for at in range(RATED))
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "puzzles.txt").write_bytes(text)
        for _ in range(ROUNDS):
            theirs.append(run([options.skfr, f"--input={folder}/puzzles"]).cpu)
            lines = sum(own.read_text().count("\n") for own in Path(folder).glob("*_rat.txt"))
            require(lines == RATED, "skfr did not answer for every puzzle")
            done = run([*SUDOKU, "rate"], text)
            require(done.output.count(b", about ") == RATED, "sudoku rate left out a puzzle")
            ours.append(done.cpu)
    figures = (RATED / median(ours), RATED / median(theirs), median(theirs) / median(ours))
    title = f"{RATED:,} shuffles of puzzles rated up to 5.4; median of {ROUNDS}"
    table(title, ["sudoku rate, a second", "skfr", "times as fast"], [[*map(figure, figures)]])


def start(options):
    check = ["-m", "sudoku_cli", "check", puzzles_in("17-clue")[0]]
    commands = {"bare Python": [sys.executable, "-c", "pass"], "check": [sys.executable, *check]}
    commands |= {"check before": [options.before, *check]} if options.before else {}
    require(b"one solution" in run(commands["check"]).output, "sudoku check is wrong")
    rounds = [[run(command).cpu for command in commands.values()] for _ in range(21)]
    row = [f"{figure(median(times) * 1e3)} ms" for times in zip(*rounds, strict=True)]
    table("Start-up with one puzzle, median of 21", [*commands], [row])


def generate(_):
    commands = {"sudoku generate": (20_000, [*SUDOKU, "generate", "--seed", 1, "-n"], {})}
    if engine_name() == "python":
        commands.clear()
    commands["sudoku generate, Python engine"] = (
        1000,
        [*SUDOKU, "generate", "--seed", 1, "-n"],
        {"SUDOKU_PURE": "1"},
    )
    if shutil.which("qqwing"):
        commands["qqwing --generate"] = (400, ["qqwing", "--one-line", "--generate"], {})

    rates = {}
    for name, (count, command, variables) in commands.items():
        done = run([*command, count], **variables)
        lines = done.output.decode().split()
        require(len(set(lines)) == count, f"{name} did not make {count} different puzzles")
        require(set(count_many(lines)) == {1}, f"{name} made an improper puzzle")
        require(all(map(is_minimal, lines[:100])), f"{name} left a given to spare")
        rates[name] = count / done.cpu
    peer = rates.get("qqwing --generate")
    table(
        "Minimal puzzles a second, with the command's start-up",
        ["command", "puzzles a second", "times qqwing"],
        [
            [name, figure(rate), figure(rate / peer) if peer else "-"]
            for name, rate in rates.items()
        ],
    )


def jobs(_):
    block = as_text(puzzles_in("hardest"))
    repeats = round(10 / cpu_seconds(lambda: solve_block(block))[0])
    inputs = {"solve": block * repeats, "generate -n 1000 --difficulty hard --seed 1": b""}
    rows = []
    for command, text in inputs.items():
        one, two = (run([*SUDOKU, *command.split(), "--jobs", own], text) for own in (1, 2))
        require(one.output == two.output, f"--jobs changed the output of sudoku {command}")
        rows.append([command, *map(figure, (one.wall, two.wall, one.wall / two.wall))])
    table("Seconds by the clock", ["command", "--jobs 1", "--jobs 2", "speed-up"], rows)


PARTS = {part.__name__: part for part in (check, lists, rate, start, generate, jobs)}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    for name in ("--tdoku", "--skfr", "--before"):
        parser.add_argument(name, metavar="PROGRAM")
    parser.add_argument("--lines", type=int, default=1_000_000, help="in each file (1,000,000)")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS) or not DATA.exists():
        parser.error(f"the parts are {', '.join(PARTS)}, and they read {DATA}")
    lacking = {"check": not options.tdoku, "rate": not options.skfr}
    print(f"Engine {engine_name()}")
    for name in options.parts or (name for name in PARTS if not lacking.get(name)):
        PARTS[name](options)


if __name__ == "__main__":
    main()
