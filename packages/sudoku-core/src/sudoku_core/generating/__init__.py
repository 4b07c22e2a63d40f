"""New puzzles: of any kind, of a difficulty, needing a technique, or the one for a date."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from sudoku_core.board.shape import Shape
from sudoku_core.errors import OptionError
from sudoku_core.generating.basic import METHODS, SYMMETRIES
from sudoku_core.generating.givens import Givens
from sudoku_core.generating.order import (
    STYLES,
    Names,
    Order,
    bands_for,
    board_of,
    chance,
    checked_count,
    names_of,
)
from sudoku_core.generating.series import unrepeated
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle

if TYPE_CHECKING:
    import datetime
    from concurrent.futures import Executor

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
    "sample",
    "sizes",
    "techniques",
    "variants",
]


class Variant(NamedTuple):
    """A kind of puzzle that can be generated: its name, and a title and a sentence to show."""

    name: str
    title: str
    description: str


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
    variants: Names = (),
) -> Puzzle:
    """Return a new puzzle. A seed gives the same one on every engine and Python.

    `shape` is a `Shape` or its side. `difficulty` is a band that the puzzle will be in, and
    `technique` one that it will need. `style` is one of `STYLES`, and `givens` overrides its
    count with a number, a pair `(fewest, most)` or text such as `"28-32"`. `variants` is one name
    or several, such as `("killer", "x")`. A request that cannot be met raises `GenerationError`.
    """
    symmetry = _symmetry(symmetry, style)
    order = Order(method, symmetry, shape, difficulty, technique, style, givens, variants)
    return next(order.puzzles(seed, range(1)))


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
    variants: Names = (),
    distinct: bool = False,
    inequivalent: bool = False,
    executor: Executor | None = None,
) -> Iterator[Puzzle]:
    """Return `count` new puzzles, made lazily. The first is the one that `generate` gives.

    Small grids do come up twice. With `distinct` none does, or `GenerationError` is raised. With
    `inequivalent`, none is even another in disguise. An `executor` shares out the work, and changes
    neither the puzzles nor their order.
    """
    count, symmetry = checked_count(count), _symmetry(symmetry, style)
    order = Order(method, symmetry, shape, difficulty, technique, style, givens, variants)
    if not (distinct or inequivalent):
        return order.puzzles(seed, range(count), executor)
    return unrepeated(order.puzzles(seed, itertools.count(), executor), count, inequivalent)


def daily(date: datetime.date, difficulty: str | None = None, *, variants: Names = ()) -> Puzzle:
    """Return a date's puzzle, the same for everyone.

    Each difficulty and each variant has its own, in the newspaper style. With neither, the puzzle
    is minimal. With no difficulty, it is easy on weekdays and medium at weekends.
    """
    if not hasattr(date, "toordinal"):
        raise OptionError(f"expected a datetime.date, not {date!r:.40}")
    seed, names = f"daily {date.toordinal()}", names_of(variants)
    usual = "easy" if date.weekday() < 5 else "medium"
    if difficulty is None and not names:
        return generate(seed, symmetry="rotate180", difficulty=usual)
    return generate(seed, style="newspaper", difficulty=difficulty or usual, variants=names)


def variants() -> dict[str, Variant]:
    """Return the variants that can be generated, by name. Those of plugins come last."""
    from sudoku_core.generating.setting.kinds import every_kind

    return {name: Variant(name, own.title, own.description) for name, own in every_kind().items()}


def sizes(variants: Names = ()) -> tuple[int, ...]:
    """Return the sides on which classic puzzles, or some variants together, can be generated."""
    from sudoku_core.generating.setting.kinds import kinds_named
    from sudoku_core.generating.setting.offer import sizes_of

    return sizes_of(kinds_named(names_of(variants)))


def difficulties(shape: Shape | int | None = None, variants: Names = ()) -> tuple[str, ...]:
    """Return the bands in which puzzles of a size can be generated, easiest first."""
    return bands_for(board_of(shape), names_of(variants))


def sample(variants: Names = ()) -> Grid:
    """Return a small grid that shows what some variants look like. It is no puzzle."""
    from sudoku_core.generating.setting.kinds import kinds_named
    from sudoku_core.generating.setting.offer import sample_of

    return sample_of(kinds_named(names_of(variants)))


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

    return practice(chance(seed), technique)


def _symmetry(symmetry: str | None, style: str) -> str:
    if symmetry is None:
        return "rotate180" if style == "newspaper" else "none"
    return symmetry
