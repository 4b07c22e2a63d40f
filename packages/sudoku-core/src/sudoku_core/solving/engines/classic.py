"""The engines for classic grids that this machine has, and which of them serves a grid.

A grid here is `bytes`, a digit a cell and 0 for a blank. The C engine knows only 9x9.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from sudoku_core.solving.engines import canonical_python, classic_python
from sudoku_core.text import unknown
from sudoku_core.watching import Progress, check_in


class ClassicEngine(NamedTuple):
    """What every engine does. The Python engine's functions say what each means."""

    name: str
    search: Callable[..., tuple[int, bytes | None]]
    solve_block: Callable[[bytes, int], tuple[bytes, bytes] | None]
    fill: Callable[[list[float]], bytes]
    thin: Callable[[bytes, list[bytes]], bytes]
    canonical: Callable[[int, int, bytes], bytes]


PYTHON = ClassicEngine(
    "python",
    classic_python.search,
    classic_python.solve_block,
    classic_python.fill,
    classic_python.thin,
    canonical_python.canonical,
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


def search(cells: bytes, limit: int) -> tuple[int, bytes | None]:
    """Return the number of solutions up to `limit`, and one of them."""
    return _serving(len(cells)).search(cells, limit, _tick)


def _tick(solutions: int) -> None:
    check_in(Progress(0, 0, solutions))


def fill(draws: list[float]) -> bytes:
    """Return the full grid that these draws stand for: one in [0, 1) for each cell."""
    return _serving(len(draws)).fill(draws)


def thin(solution: bytes, groups: list[bytes]) -> bytes:
    """Blank each group of cells in turn, unless that would let in a second solution."""
    return _serving(len(solution)).thin(solution, groups)


def _serving(cell_count: int) -> ClassicEngine:
    return current() if cell_count == 81 else PYTHON
