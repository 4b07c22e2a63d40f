"""New puzzles: of any kind, of a difficulty, needing a technique, or the one for a date."""

from __future__ import annotations

from collections.abc import Iterator
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING

from sudoku_core.errors import GenerationError, GridError, OptionError
from sudoku_core.generating.basic import METHODS, SYMMETRIES, random_puzzle
from sudoku_core.generating.givens import Givens, wanted_counts
from sudoku_core.puzzle import Puzzle
from sudoku_core.shape import SIZES, Shape
from sudoku_core.text import listed, unknown

if TYPE_CHECKING:
    import datetime
    from collections.abc import Callable

    from sudoku_core.logic import Step

__all__ = [
    "METHODS",
    "STYLES",
    "SYMMETRIES",
    "daily",
    "difficulties",
    "generate",
    "generate_many",
    "parse_seed",
    "techniques",
]

STYLES = ("newspaper", "minimal")
"""`newspaper` is symmetric, with as many givens as suit the level; `minimal` has few to spare."""

_MOST_REPEATS = 200  # in a row; after that, no more puzzles of the kind are likely to exist

# `graded` and `counted` are imported where used, so that plain generation loads no technique.


def generate(
    seed: int | str | None = None,
    *,
    method: str = "remove",
    symmetry: str | None = None,
    shape: Shape | int | None = None,
    difficulty: str | None = None,
    technique: str | None = None,
    style: str = "minimal",
    givens: Givens | None = None,
) -> Puzzle:
    """Return a new puzzle. A seed gives the same one on every engine and Python.

    `shape` is a `Shape` or its side. `difficulty` is a band that the puzzle will be in, and
    `technique` one that it will need. `style` is one of `STYLES`, and `givens` overrides its
    count with a number, a pair `(fewest, most)` or text such as `"28-32"`. A request that cannot
    be met raises `GenerationError`.
    """
    make, rng = _maker(seed, method, symmetry, shape, difficulty, technique, style, givens)
    return make(rng)


def generate_many(
    count: int,
    seed: int | str | None = None,
    *,
    method: str = "remove",
    symmetry: str | None = None,
    shape: Shape | int | None = None,
    difficulty: str | None = None,
    technique: str | None = None,
    style: str = "minimal",
    givens: Givens | None = None,
    distinct: bool = False,
) -> Iterator[Puzzle]:
    """Return `count` new puzzles, made lazily. The first is the one that `generate` gives.

    Small grids do come up twice. With `distinct` none does, or `GenerationError` is raised.
    """
    if not isinstance(count, Integral) or count < 0:
        raise OptionError(f"the number of puzzles is a whole number from 0, not {count!r}")
    make, rng = _maker(seed, method, symmetry, shape, difficulty, technique, style, givens)
    return _distinct(make, rng, count) if distinct else (make(rng) for _ in range(count))


def daily(date: datetime.date, difficulty: str | None = None) -> Puzzle:
    """Return a date's puzzle, the same for everyone.

    Each difficulty has its own, in the newspaper style. Without one, the puzzle is minimal: easy
    on weekdays, and medium at weekends.
    """
    if difficulty is not None:
        return generate(f"daily {date.toordinal()}", style="newspaper", difficulty=difficulty)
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


def parse_seed(text: str) -> int | str:
    """Return the seed that a person typed: a number if it reads as one, and otherwise the text."""
    if not text.strip():
        raise OptionError("a seed is a whole number or a text, and cannot be empty")
    try:
        return int(text)
    except ValueError:
        return text


def practice_step(technique: str, seed: int | str | None = None) -> tuple[Puzzle, Step]:
    """Return a puzzle and a step of its solve: on `step.board`, `technique` is the next step."""
    from sudoku_core.generating.graded import practice

    return practice(_chance(seed), technique)


def _maker(
    seed: int | str | None,
    method: str,
    symmetry: str | None,
    shape: Shape | int | None,
    difficulty: str | None,
    technique: str | None,
    style: str,
    givens: Givens | None,
) -> tuple[Callable[[Random], Puzzle], Random]:
    """Check a request, and return the function that meets it, with the chance to give it."""
    is_newspaper = style == "newspaper"
    if symmetry is None:
        symmetry = "rotate180" if is_newspaper else "none"
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    if symmetry not in SYMMETRIES:
        raise unknown("symmetry", symmetry, SYMMETRIES)
    if style not in STYLES:
        raise unknown("style", style, STYLES)
    board, rng = _shape(shape), _chance(seed)
    if is_newspaper:
        if difficulty is None and technique is None:
            difficulty = "easy" if "easy" in difficulties(board) else "beginner"
        # Each level has its own stream, or a seed's levels would often share a solution.
        rng = Random(f"{rng.random()!r} {difficulty} {technique}")
    if difficulty is None and technique is None and givens is None:
        return lambda rng: random_puzzle(rng, board, method, symmetry), rng

    from sudoku_core.generating.counted import Counted
    from sudoku_core.generating.graded import Request

    request = Request(board, method, symmetry, difficulty, technique)
    if givens is None and not is_newspaper:
        return request.meet, rng
    counts = None if givens is None else wanted_counts(givens)
    return Counted(request, counts, is_newspaper).meet, rng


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
    board = shape if isinstance(shape, Shape) else Shape.of_size(9 if shape is None else shape)
    if not board.is_classic or board.size not in SIZES:
        sizes = listed((f"{side}x{side}" for side in SIZES), "or")
        raise GridError(f"only classic puzzles can be generated, of {sizes}")
    return board


def _chance(seed: int | str | None) -> Random:
    if seed is None:
        return Random()
    if isinstance(seed, str):
        # Random() encodes a text in this way too, but fails on a command line's stray bytes.
        return Random(seed.encode(errors="surrogatepass"))
    if not isinstance(seed, Integral):
        raise OptionError(f"a seed is a whole number or a text, not {seed!r}")
    # Random() drops a number's sign, which would make two seeds one.
    return Random(str(seed) if seed < 0 else int(seed))
