"""New puzzles: of any kind, of a difficulty, needing a technique, or the one for a date."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from sudoku_core.errors import GenerationError, OptionError
from sudoku_core.generating.basic import METHODS, SYMMETRIES, random_puzzle
from sudoku_core.puzzle import Puzzle
from sudoku_core.shape import Shape
from sudoku_core.text import unknown

if TYPE_CHECKING:
    import datetime
    from collections.abc import Callable

    from sudoku_core.logic import Step

__all__ = [
    "METHODS",
    "SYMMETRIES",
    "daily",
    "difficulties",
    "generate",
    "generate_many",
    "techniques",
]

_MOST_REPEATS = 200  # in a row; after that, no more puzzles of the kind are likely to exist

# `graded` is imported where it is used, so that plain generation never loads the techniques.


def generate(
    seed: int | str | None = None,
    *,
    method: str = "remove",
    symmetry: str = "none",
    shape: Shape | int | None = None,
    difficulty: str | None = None,
    technique: str | None = None,
) -> Puzzle:
    """Return a new puzzle. A seed gives the same one on every engine and Python.

    `shape` is a `Shape` or its side. `difficulty` is a band that the puzzle will be in, and
    `technique` one that it will need. A request that cannot be met raises `GenerationError`.
    """
    return _maker(method, symmetry, shape, difficulty, technique)(_chance(seed))


def generate_many(
    count: int,
    seed: int | str | None = None,
    *,
    method: str = "remove",
    symmetry: str = "none",
    shape: Shape | int | None = None,
    difficulty: str | None = None,
    technique: str | None = None,
    distinct: bool = False,
) -> Iterator[Puzzle]:
    """Return `count` new puzzles, made lazily. The first is the one that `generate` gives.

    Small grids do come up twice. With `distinct` none does, or `GenerationError` is raised.
    """
    if not isinstance(count, int) or count < 0:
        raise OptionError(f"the number of puzzles is a whole number from 0, not {count!r}")
    make, rng = _maker(method, symmetry, shape, difficulty, technique), _chance(seed)
    return _distinct(make, rng, count) if distinct else (make(rng) for _ in range(count))


def daily(date: datetime.date) -> Puzzle:
    """Return a date's puzzle, the same for everyone: easy on weekdays, medium at weekends."""
    return generate(
        f"daily {date.toordinal()}",
        symmetry="rotate180",
        difficulty="easy" if date.weekday() < 5 else "medium",
    )


def difficulties(shape: Shape | int | None = None) -> tuple[str, ...]:
    """Return the bands in which puzzles of a size can be generated, easiest first."""
    from sudoku_core.generating.graded import bands_within_reach

    return bands_within_reach(_shape(shape))


def techniques() -> tuple[str, ...]:
    """Return the techniques that a puzzle or an exercise can be made for, easiest first."""
    from sudoku_core.generating.graded import techniques_within_reach

    return techniques_within_reach()


def practice_step(technique: str, seed: int | str | None = None) -> tuple[Puzzle, Step]:
    """Return a puzzle and a step of its solve: on `step.board`, `technique` is the next step."""
    from sudoku_core.generating.graded import practice

    return practice(_chance(seed), technique)


def _maker(
    method: str,
    symmetry: str,
    shape: Shape | int | None,
    difficulty: str | None,
    technique: str | None,
) -> Callable[[Random], Puzzle]:
    """Check a request, and return the function that meets it."""
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    if symmetry not in SYMMETRIES:
        raise unknown("symmetry", symmetry, SYMMETRIES)
    board = _shape(shape)
    if difficulty is None and technique is None:
        return lambda rng: random_puzzle(rng, board, method, symmetry)

    from sudoku_core.generating.graded import Request

    return Request(board, method, symmetry, difficulty, technique).meet


def _distinct(make: Callable[[Random], Puzzle], rng: Random, count: int) -> Iterator[Puzzle]:
    seen: set[Puzzle] = set()
    while len(seen) < count:
        tries = (make(rng) for _ in range(_MOST_REPEATS))
        puzzle = next((puzzle for puzzle in tries if puzzle not in seen), None)
        if puzzle is None:
            raise GenerationError(f"found only {len(seen):,} different puzzles of that kind")
        seen.add(puzzle)
        yield puzzle


def _shape(shape: Shape | int | None) -> Shape:
    return shape if isinstance(shape, Shape) else Shape.of_size(9 if shape is None else shape)


def _chance(seed: int | str | None) -> Random:
    if seed is not None and not isinstance(seed, int | str):
        raise OptionError(f"a seed is a whole number or a text, not {seed!r}")
    # Random() drops a number's sign, which would make two seeds one.
    return Random(str(seed) if isinstance(seed, int) and seed < 0 else seed)
