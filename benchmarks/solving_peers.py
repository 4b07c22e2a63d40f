"""The other solvers that benchmarks/solving.py runs. Each gives its seconds and its answers."""

import multiprocessing
import re
import time
from importlib.util import find_spec
from itertools import islice

from timing import require, run

LIBRARY_SECONDS = 4  # for each set; some of them would need hours for all of it
COMMAND_SECONDS = 0.5


def sudokutools(line):
    from sudokutools.solve import dlx
    from sudokutools.sudoku import Sudoku

    (solution,) = islice(dlx(Sudoku.decode(line.replace(".", "0"))), 2)
    return solution.encode()


def py_sudoku(line):
    from sudoku import Sudoku

    rows = [[None if c == "." else int(c) for c in line[at : at + 9]] for at in range(0, 81, 9)]
    return "".join(str(digit) for row in Sudoku(3, board=rows).solve().board for digit in row)


def lib_sudoku(line):
    from lib_sudoku import solve

    return "".join(map(str, solve(bytearray(map(int, line.replace(".", "0"))))))


# By name: the module that must be installed, and the function. Only the first proves uniqueness.
LIBRARIES = {
    "sudokutools": ("sudokutools", sudokutools),
    "py-sudoku": ("sudoku", py_sudoku),
    "lib-sudoku": ("lib_sudoku", lib_sudoku),
}


def is_installed(name):
    return find_spec(LIBRARIES[name][0]) is not None


def time_library(name, lines, solutions):
    """Return how many of the first puzzles a library solves in its time, and their seconds."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    # A process of its own, because a library written in Rust cannot be interrupted.
    worker = multiprocessing.Process(target=_solve_all, args=(name, solutions[0], lines, sender))
    worker.start()
    sender.close()
    done, seconds, deadline = 0, 0.0, time.monotonic() + LIBRARY_SECONDS
    try:
        while done < len(lines) and (left := deadline - time.monotonic()) > 0:
            if receiver.poll(left):
                answer, spent = receiver.recv()
                require(answer == solutions[done], f"{name} is wrong about {lines[done]}")
                done, seconds = done + 1, seconds + spent
    finally:
        worker.kill()
        worker.join()
    return done, seconds


def _solve_all(name, solved, lines, sender):
    solve = LIBRARIES[name][1]
    solve("." + solved[1:])  # Its import is not timed.
    for line in lines:
        start = time.process_time()
        answer = solve(line)
        sender.send((answer, time.process_time() - start))


def time_command(name, command, lines, solutions):
    """Return a command's processor seconds for the puzzles, less its start-up.

    It reads a puzzle a line, and prints either each solution or each number of solutions.
    """
    text = "".join(f"{line}\n" for line in lines).encode()
    start_up, repeats = run(command).cpu, 1
    while (done := run(command, text * repeats)).cpu - start_up < COMMAND_SECONDS:
        _check(name, done.output, solutions * repeats)
        repeats *= min(20, int(1.2 * COMMAND_SECONDS / max(done.cpu - start_up, 1e-3)) + 1)
    _check(name, done.output, solutions * repeats)
    if not _solutions_in(done.output):
        # A count of 1 shows little unless the command can also give the others.
        counts = run(command, b"." * 81 + b"\n" + b"11" + b"." * 79 + b"\n").output.split()
        require(counts == [b"2", b"0"], f"{name} does not count to a limit of 2")
    return (done.cpu - start_up) / repeats


def _check(name, output, solutions):
    right = _solutions_in(output) == solutions or output.split() == [b"1"] * len(solutions)
    require(right, f"{name} printed neither the right solutions nor the right counts")


def _solutions_in(output):
    return re.findall(r"[1-9]{81}", output.decode(errors="replace"))
