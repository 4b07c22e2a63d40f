"""The engines for classic grids that this machine has, and which of them serves a grid.

A grid here is `bytes`, a digit a cell and 0 for a blank. The C engine knows only 9x9. A *block* is
lines of 81 digits or dots, the form in which long lists reach the engines.
"""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from sudoku_core.errors import FormatError
from sudoku_core.solving.engines import classic_python
from sudoku_core.text import unknown
from sudoku_core.watching import Progress, check_in

TO_DIGITS = bytes.maketrans(b".0123456789", b"\0" + bytes(range(10)))
TO_LINES = bytes.maketrans(bytes(range(10)), b".123456789")  # 10 stays a newline
_GOOD_LINES = re.compile(rb"(?:[.0-9]{81}\n)*+")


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
        count, solution = classic_python.search(line.translate(TO_DIGITS), limit)
        counts.append(count)
        lines += (solution.translate(TO_LINES) if solution else line) + b"\n"
    return bytes(counts), bytes(lines)


PYTHON = ClassicEngine(
    "python",
    classic_python.search,
    _solve_lines,
    classic_python.fill,
    classic_python.thin,
    classic_python.canonical,
)


def engine_name() -> str:
    """Name the engine that solves 9x9 grids: `c-avx512`, `c-avx2`, `c-portable` or `python`."""
    return current().name


def available() -> dict[str, ClassicEngine]:
    """Return the engines that can run here, by name, fastest first."""
    try:
        import sudoku_core.solving._native as native
    except ImportError:
        return {PYTHON.name: PYTHON}
    engines = [
        ClassicEngine(
            f"c-{name}",
            partial(native.search, kernel),
            partial(native.solve_block, kernel),
            native.fill,
            partial(native.thin, kernel),
            native.canonical,
        )
        for kernel, name in enumerate(native.kernels())
    ]
    return {engine.name: engine for engine in (*engines, PYTHON)}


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
