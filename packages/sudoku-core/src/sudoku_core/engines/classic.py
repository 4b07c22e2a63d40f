"""The engines for classic grids: the one in Python, and the choice between it and those in C.

A grid here is `bytes`, a digit a cell and 0 for a blank. The C engine knows only 9x9. A *block* is
lines of 81 digits or dots, the form in which long lists reach the engines.

The Python engine is an exact cover, packed so that a whole position is one integer. A *constraint*
must be met exactly once: each cell takes a digit, and each house takes each digit. It owns a field
of `size + 1` bits: one for each candidate that could still meet it, and above them a flag that
stays set while it is unmet. A candidate is in four constraints, so it has four bits.

The flags stop a borrow from crossing into the next field. One subtraction therefore acts on all the
constraints at once, and finds every naked and hidden single on the board.
"""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import isqrt
from typing import NamedTuple

from sudoku_core.board.bits import has, mask_of
from sudoku_core.board.shape import Shape, layout
from sudoku_core.errors import FormatError
from sudoku_core.text import unknown
from sudoku_core.watching import Progress, check_in

# Dead ends in a row that the plain search may meet before it is taken to be lost.
_PATIENCE = 1000
_RESTART_PATIENCE = 30
_SOLUTIONS_PER_TICK = 1024

Tick = Callable[[int], object]
"""What a long count calls now and then, with the solutions so far. It may raise."""

_WORD = 2**64 - 1
_STAMPS = 63  # a colour's low bits say at what depth its line was singled out, if it was
TO_DIGITS = bytes.maketrans(b".0123456789", b"\0" + bytes(range(10)))
TO_LINES = bytes.maketrans(bytes(range(10)), b".123456789")  # 10 stays a newline
_GOOD_LINES = re.compile(rb"(?:[.0-9]{81}\n)*+")


class _Cover:
    """The tables for grids of so many cells."""

    def __init__(self, cell_count: int) -> None:
        self.size = size = isqrt(cell_count)
        tables, width, digits = layout(Shape.of_size(size)), size + 1, range(1, size + 1)
        self.houses_of = tables.houses_of
        self.digits_outside = [[d for d in digits if not has(n, d - 1)] for n in range(1 << size)]
        constraints = [[(cell, d) for cell in house] for house in tables.members for d in digits]
        # The cells' constraints come last, in the highest bits, where the search looks first.
        constraints += [[(cell, digit) for digit in digits] for cell in range(cell_count)]
        self.empty = (1 << len(constraints) * width) - 1  # the position of an empty grid
        self.flags = mask_of(range(size, len(constraints) * width, width))

        self.bits = [[0] * width for _ in range(cell_count)]  # by cell and digit: its own four
        for number, candidates in enumerate(constraints):
            for bit, (cell, digit) in enumerate(candidates, number * width):
                self.bits[cell][digit] |= 1 << bit

        self.keep = [[self.empty] * width for _ in range(cell_count)]  # a blank keeps everything
        for number, candidates in enumerate(constraints):
            met = (1 << number * width + size) | sum(self.bits[c][d] for c, d in candidates)
            for cell, digit in candidates:
                self.keep[cell][digit] &= ~met

        # By `bit_length()`, which counts from 1: what a placement keeps, its cell and its digit.
        self.by_bit: list[tuple[int, int, int]] = []
        for candidates in constraints:
            self.by_bit.append((0, 0, 0))  # A flag's place, which is never looked up.
            self.by_bit += [(self.keep[cell][digit], cell, digit) for cell, digit in candidates]


_cover = cache(_Cover)


def _search(cells: bytes, limit: int, tick: Tick | None = None) -> tuple[int, bytes | None]:
    """Return the number of solutions up to `limit`, and one of them."""
    tables = _cover(len(cells))
    position = tables.empty
    for cell, digit in enumerate(cells):
        if digit:
            if not position & tables.bits[cell][digit]:
                return 0, None
            position &= tables.keep[cell][digit]
    return _search_from(tables, position, cells, limit, tick)


def thin(solution: bytes, groups: Sequence[bytes]) -> bytes:
    """Blank each group of cells in turn, unless that would let in a second solution."""
    tables = _cover(len(solution))
    keeps = [tables.keep[cell][digit] for cell, digit in enumerate(solution)]
    # later[i] is the position given by the cells that no group up to the i-th touches.
    position = tables.empty
    for cell in set(range(len(solution))).difference(*groups):
        position &= keeps[cell]
    later = []
    for group in reversed(groups):
        later.append(position)
        for cell in group:
            position &= keeps[cell]

    givens, kept = bytearray(solution), tables.empty
    for group in groups:
        position = kept & later.pop()
        # A second solution would have to differ from the first in one of these cells.
        if any(
            _search_from(tables, position ^ tables.bits[cell][solution[cell]], solution, 1)[0]
            for cell in group
        ):
            for cell in group:
                kept &= keeps[cell]
        else:
            for cell in group:
                givens[cell] = 0
    return bytes(givens)


def _search_from(
    tables: _Cover, root: int, cells: bytes, limit: int, tick: Tick | None = None
) -> tuple[int, bytes | None]:
    """Search depth first. If that gets lost, start again and again, led by where it failed."""
    size, flags, by_bit = tables.size, tables.flags, tables.by_bit
    # A step back needs no undoing here: the next path writes over the cells of the last.
    digits = bytearray(cells)
    count, solution, dead_ends = 0, None, 0
    stack, restarts, failures = [(root, 0)], 0, dict[int, int]()
    while stack:
        position, forced = stack.pop()
        while True:
            while forced:
                keep, cell, digits[cell] = by_bit[forced.bit_length()]
                position &= keep
                forced &= keep

            unmet = position & flags
            if not unmet:
                count, dead_ends = count + 1, 0
                solution = solution or bytes(digits)
                if count == limit:
                    return count, solution
                if tick and count % _SOLUTIONS_PER_TICK == 0:
                    tick(count)
                break

            # `x & (x - 1)` drops the lowest candidate, and takes the flag if there is none.
            ones = unmet >> size
            rest = position & (position - ones)
            if rest & flags != unmet:
                dead_ends += 1
                if dead_ends > (_RESTART_PATIENCE << restarts - 1 if restarts else _PATIENCE):
                    stack, restarts = [(root, 0)], restarts + 1
                    count, solution, dead_ends = 0, None, 0
                elif restarts:
                    flag = (unmet ^ rest & flags).bit_length()
                    failures[flag] = failures.get(flag, 0) + 1
                break
            rest &= rest - ones
            singles = unmet ^ rest & flags
            if singles:
                forced = position & (singles - (singles >> size))
                continue

            flag = _most_failed(position, size, failures) if failures else 0
            while not flag:
                rest &= rest - ones
                flag = (unmet ^ rest & flags).bit_length()
            start = flag - 1 - size
            options = position >> start & (1 << size) - 1
            while others := options & options - 1:
                stack.append((position, (options ^ others) << start))
                options = others
            forced = options << start
    return count, solution


def _most_failed(position: int, size: int, failures: dict[int, int]) -> int:
    """Return the flag of the unmet constraint with the fewest candidates per failure, or 0."""
    best, best_score, field = 0, 0.5, (2 << size) - 1
    for flag, failed in failures.items():
        options = (position >> flag - 1 - size & field).bit_count() - 1
        if options > 0 and (score := (failed + 1) / options) > best_score:
            best, best_score = flag, score
    return best


def fill(draws: Sequence[float]) -> bytes:
    """Return the first full grid of a search in reading order, with a draw in [0, 1) a cell.

    The draw picks which of the cell's candidates is tried first; the others follow in a ring.
    """
    tables, cells = _cover(len(draws)), bytearray(len(draws))
    used = [0] * (3 * tables.size)  # by house: its digits

    def complete(cell: int) -> bool:
        if cell == len(cells):
            return True
        row, col, box = tables.houses_of[cell]
        before = used[row], used[col], used[box]
        digits = tables.digits_outside[before[0] | before[1] | before[2]]
        first = int(draws[cell] * len(digits))
        for digit in digits[first:] + digits[:first]:
            cells[cell], bit = digit, 1 << digit - 1
            used[row], used[col], used[box] = before[0] | bit, before[1] | bit, before[2] | bit
            if complete(cell + 1):
                return True
        used[row], used[col], used[box] = before
        return False

    complete(0)
    return bytes(cells)


def canonical(box_rows: int, box_cols: int, grids: bytes) -> bytes:
    """Return the canonical forms of some grids that stand end to end, a byte for each cell."""
    area = (box_rows * box_cols) ** 2
    starts = range(0, len(grids), area)
    return b"".join(_Colouring(grids[at : at + area], box_rows, box_cols).form for at in starts)


def _mix(number: int) -> int:
    number &= _WORD
    number = (number ^ number >> 31) * 0x9E3779B97F4A7C15 & _WORD
    return number ^ number >> 29


class _Colouring:
    """The search for a grid's `form`. `lines` are the rows' colours, and then the columns'.

    Each row, column and digit gets a colour: a hash of the colours of those that it meets in the
    givens, and of its band. Nothing in a colour depends on where a line stands or what a digit is
    called, so equivalent grids get the same colours, and sorting the lines by colour gives one
    form.

    Where lines still tie, each in turn is singled out, and the least of the resulting forms wins.
    If a form turns up twice, the grid has a symmetry, and the rest of that branch would only repeat
    itself.
    """

    def __init__(self, cells: bytes, box_rows: int, box_cols: int) -> None:
        self._cells, self._size = cells, (size := box_rows * box_cols)
        self._widths = box_rows, box_cols
        self._givens = [(at // size, size + at % size, d) for at, d in enumerate(cells) if d]
        self._sides = [
            [range(start, start + width) for start in range(first, first + size, width)]
            for first, width in ((0, box_rows), (size, box_cols))
        ]
        self.form, self._form_path = b"", list[int]()
        lines = [width << 6 for width in self._widths for _ in range(size)]
        self._explore(lines, [0] * (size + 1), [])

    def _explore(self, lines: list[int], digits: list[int], path: list[int]) -> int:
        """Return the depth at which the search is to go on."""
        depth, colours = len(path), 0
        while True:
            self._recolour(lines, digits)
            if (count := len(set(lines))) == len(lines):
                return self._offer(self._arranged(lines), path)
            if count <= colours:
                break
            colours = count
        shared = min(colour for colour in lines if lines.count(colour) > 1)
        for line in [line for line, colour in enumerate(lines) if colour == shared]:
            split = lines.copy()
            split[line] += depth + 1
            if (resume := self._explore(split, digits.copy(), [*path, line])) < depth:
                return resume
        return depth

    def _offer(self, form: bytes, path: list[int]) -> int:
        if form == self.form:
            return next(at for at, line in enumerate(path) if line != self._form_path[at])
        if not self.form or form < self.form:
            self.form, self._form_path = form, path
        return len(path)

    def _recolour(self, lines: list[int], digits: list[int]) -> None:
        for row, col, digit in self._givens:
            digits[digit] += _mix(lines[row] + lines[col])
        heard = lines.copy()
        for row, col, digit in self._givens:
            heard[row] += _mix(lines[col] ^ digits[digit])
            heard[col] += _mix(lines[row] ^ digits[digit])
        heard = [_mix(own) for own in heard]
        for bands in self._sides:
            whole = _mix(sum(heard[bands[0].start : bands[-1].stop]))
            for band in bands:
                around = _mix(whole + sum(heard[band.start : band.stop]))
                for line in band:
                    lines[line] = _mix(heard[line] + around) << 6 & _WORD | lines[line] & _STAMPS

    def _arranged(self, lines: list[int]) -> bytes:
        """Sort the lines by colour, and name the digits in the order in which they then come."""
        size, orders = self._size, []
        for bands in self._sides:
            ranked = sorted(sorted((lines[line], line % size) for line in band) for band in bands)
            orders.append([line for band in ranked for _, line in band])
        rows, cols = orders
        if self._widths[0] == self._widths[1] and lines[size + cols[0]] < lines[rows[0]]:
            digits = [self._cells[row * size + col] for col in cols for row in rows]
        else:
            digits = [self._cells[row * size + col] for row in rows for col in cols]
        names = {0: 0}
        return bytes([names.setdefault(digit, len(names)) for digit in digits])


class ClassicEngine(NamedTuple):
    """What every engine does. The Python engine's functions say what each means."""

    name: str
    search: Callable[..., tuple[int, bytes | None]]
    solve_block: Callable[[bytes, int], tuple[bytes, bytes] | None]
    fill: Callable[[list[float]], bytes]
    thin: Callable[[bytes, list[bytes]], bytes]
    canonical: Callable[[int, int, bytes], bytes]


def checked_block(block: bytes) -> bytes:
    """Return a block as `bytes`, or raise an error that names its first bad line."""
    if not isinstance(block, bytes | bytearray | memoryview):
        raise FormatError(f"a block is bytes, not {type(block).__name__}")
    block = bytes(block)
    if (good := _GOOD_LINES.match(block)) and good.end() < len(block):
        line = good[0].count(b"\n") + 1
        raise FormatError("expected 81 digits or dots and then a newline", "block", line)
    return block


def _solve_lines(block: bytes, limit: int) -> tuple[bytes, bytes]:
    """Return a count for each line of a block, and its solution or else itself."""
    counts, lines = bytearray(), bytearray()
    for line in checked_block(block).splitlines():
        count, solution = _search(line.translate(TO_DIGITS), limit)
        counts.append(count)
        lines += (solution.translate(TO_LINES) if solution else line) + b"\n"
    return bytes(counts), bytes(lines)


PYTHON = ClassicEngine("python", _search, _solve_lines, fill, thin, canonical)


def available() -> dict[str, ClassicEngine]:
    """Return the engines that can run here, by name, fastest first."""
    try:
        import sudoku_core.engines._native as native
    except ImportError:
        return {PYTHON.name: PYTHON}
    engines = {}
    for kernel, name in enumerate(f"c-{own}" for own in native.kernels()):
        count, block = partial(native.search, kernel), partial(native.solve_block, kernel)
        thinned = partial(native.thin, kernel)
        engines[name] = ClassicEngine(name, count, block, native.fill, thinned, native.canonical)
    return engines | {PYTHON.name: PYTHON}


@cache
def current() -> ClassicEngine:
    """Return the engine for 9x9 grids: the fastest, unless the environment names another."""
    if os.environ.get("SUDOKU_PURE", "") not in ("", "0"):
        return PYTHON
    engines = available()
    fastest = next(iter(engines.values()))
    name = os.environ.get("SUDOKU_ENGINE") or fastest.name
    if name not in engines:
        warnings.warn(f"SUDOKU_ENGINE is ignored: {unknown('engine', name, engines)}", stacklevel=1)
    return engines.get(name, fastest)


def serving(cell_count: int) -> ClassicEngine:
    """Return the engine for grids of so many cells."""
    return current() if cell_count == 81 else PYTHON


def search(cells: bytes, limit: int) -> tuple[int, bytes | None]:
    """Return the number of solutions up to `limit`, and one of them."""
    return serving(len(cells)).search(cells, limit, lambda count: check_in(Progress(0, 0, count)))
