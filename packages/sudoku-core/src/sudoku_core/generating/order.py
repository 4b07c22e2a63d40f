"""An order for puzzles: checking it, and choosing the search that meets it.

The searches are imported where they are used, so that plain generation loads no technique.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.errors import GenerationError, OptionError
from sudoku_core.generating.basic import METHODS, SYMMETRIES, random_puzzle
from sudoku_core.generating.givens import Givens, wanted_counts
from sudoku_core.generating.series import Maker, in_strides, separately
from sudoku_core.generating.symmetry import orbits
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving.searching import has_classic_engine
from sudoku_core.text import unknown

if TYPE_CHECKING:
    from concurrent.futures import Executor

Seed = int | str | None
Names = str | type | Iterable[str | type] | None

STYLES = ("newspaper", "minimal")
"""`newspaper` is symmetric, with as many givens as suit the level; `minimal` has few to spare."""


def board_of(shape: Shape | int | None) -> Shape:
    """Return the shape that an argument stands for."""
    return shape if isinstance(shape, Shape) else Shape.of_size(9 if shape is None else shape)


def checked_count(count: int) -> int:
    """Return a number of puzzles as a plain integer, or raise `OptionError`."""
    if not isinstance(count, Integral) or count < 0:
        raise OptionError(f"the number of puzzles is a whole number from 0, not {count!r}")
    return int(count)


def names_of(variants: Names) -> tuple[str | type, ...]:
    """Return the variants that an argument stands for: their names, or their rules' classes."""
    if variants is None:
        return ()
    several = [variants] if isinstance(variants, str | type) else variants
    if not isinstance(several, Iterable):
        raise OptionError(f"variants are given by name, such as 'killer', not as {variants!r:.40}")
    return tuple(own if isinstance(own, type) else str(own) for own in several)


def is_plain(shape: Shape, variants: tuple[str | type, ...]) -> bool:
    """Say whether the classic searches serve: there is no variant, and the side is 4, 6 or 9."""
    return not variants and has_classic_engine(shape)


def bands_for(shape: Shape, variants: tuple[str | type, ...]) -> tuple[str, ...]:
    """Return the bands in which puzzles can be made, easiest first."""
    if is_plain(shape, variants):
        from sudoku_core.generating.graded import bands_within_reach

        return bands_within_reach(shape)
    from sudoku_core.generating.setting.offer import kinds_on, levels_of

    return levels_of(shape.size, kinds_on(shape, variants))


def chance(seed: Seed) -> Random:
    """Return the stream of random numbers that a seed stands for."""
    if seed is None:
        return Random()
    if isinstance(seed, str):
        # Random() encodes a text in this way too, but fails on a command line's stray bytes.
        return Random(seed.encode(errors="surrogatepass"))
    if not isinstance(seed, Integral):
        raise OptionError(f"a seed is a whole number or a text, not {seed!r}")
    # Random() drops a number's sign, which would make two seeds one.
    return Random(str(seed) if seed < 0 else int(seed))


@attrs.define
class Order:
    """The arguments of `generate`, checked, with the style's defaults filled in."""

    method: str
    symmetry: str
    shape: Shape = attrs.field(converter=board_of)
    difficulty: str | None
    technique: str | None
    style: str
    givens: Givens | None
    variants: tuple[str | type, ...] = attrs.field(converter=names_of)

    def __attrs_post_init__(self) -> None:
        if self.method not in METHODS:
            raise unknown("method", self.method, METHODS)
        if self.symmetry not in SYMMETRIES:
            raise unknown("symmetry", self.symmetry, SYMMETRIES)
        if self.style not in STYLES:
            raise unknown("style", self.style, STYLES)
        if self.style == "newspaper" and not self._is_graded:
            bands = bands_for(self.shape, self.variants)
            self.difficulty = "easy" if "easy" in bands else "beginner"

    def puzzles(
        self, seed: Seed, numbers: Iterable[int], executor: Executor | None = None
    ) -> Iterator[Puzzle]:
        """Return a seed's puzzles, one for each of `numbers`, which count from 0."""
        make, rng = self._maker(), chance(seed)
        chunk = self._chunk
        if not self._is_of_first_release:
            # Each level has its own stream, or a seed's levels would often share a solution.
            rng = Random(f"{rng.random()!r} {self.difficulty} {self.technique}")
            return separately(make, rng, numbers, executor, chunk)
        if executor and seed is None:
            return separately(make, rng, numbers, executor, chunk)
        if executor and self.method == "remove" and not self._is_graded:
            stride = self.shape.size**2 + len(orbits(self.shape, self.symmetry))
            return in_strides(make, rng, numbers, executor, chunk, stride)
        return (make(rng) for _ in numbers)

    @property
    def _chunk(self) -> int:
        """How many puzzles make a task for a worker: more, the sooner each is made."""
        if self.technique or not is_plain(self.shape, self.variants):
            return 1
        return 128 if self._is_of_first_release and not self._is_graded else 8

    @property
    def _is_graded(self) -> bool:
        return self.difficulty is not None or self.technique is not None

    @property
    def _is_of_first_release(self) -> bool:
        is_minimal = self.style == "minimal" and self.givens is None
        return is_minimal and is_plain(self.shape, self.variants)

    def _maker(self) -> Maker:
        if self._is_of_first_release and not self._is_graded:
            return partial(
                random_puzzle, shape=self.shape, method=self.method, symmetry=self.symmetry
            )
        counts = None if self.givens is None else wanted_counts(self.givens)
        is_newspaper = self.style == "newspaper"
        if not is_plain(self.shape, self.variants):
            from sudoku_core.generating.setting.offer import kinds_on
            from sudoku_core.generating.setting.setter import Setter

            if self.technique is not None:
                raise GenerationError(
                    "a technique can be asked only of a classic 4x4, 6x6 or 9x9 puzzle; "
                    "ask for a difficulty instead"
                )
            kinds = kinds_on(self.shape, self.variants)
            return Setter(
                self.shape, kinds, self.difficulty, self.symmetry, counts, is_newspaper
            ).meet

        from sudoku_core.generating.counted import Counted
        from sudoku_core.generating.graded import Request

        request = Request(self.shape, self.method, self.symmetry, self.difficulty, self.technique)
        if self._is_of_first_release:
            return request.meet
        return Counted(request, counts, is_newspaper).meet
