"""Puzzles of a chosen difficulty, or that need a chosen technique."""

from __future__ import annotations

from random import Random

import attrs

from sudoku_core.errors import GenerationError
from sudoku_core.generating.basic import random_puzzle
from sudoku_core.logic import DIFFICULTIES, TECHNIQUES, Step, explain, rate
from sudoku_core.puzzle import Puzzle
from sudoku_core.shape import Shape
from sudoku_core.text import unknown


def bands_within_reach(shape: Shape) -> tuple[str, ...]:
    """Return the bands in which puzzles of a size can be generated."""
    return DIFFICULTIES[:1] if shape.size == 4 else DIFFICULTIES


@attrs.frozen
class Request:
    """What a puzzle must be like."""

    shape: Shape
    method: str
    symmetry: str
    difficulty: str | None
    technique: str | None

    def __attrs_post_init__(self) -> None:
        if self.difficulty not in (None, *DIFFICULTIES):
            raise unknown("difficulty", self.difficulty, DIFFICULTIES)
        if self.technique not in (None, *TECHNIQUES):
            raise unknown("technique", self.technique, TECHNIQUES)

    def meet(self, rng: Random) -> Puzzle:
        """Return such a puzzle, or raise `GenerationError`."""
        for _ in range(1000):
            puzzle = random_puzzle(rng, self.shape, self.method, self.symmetry)
            rating = rate(puzzle)
            if self.difficulty in (None, rating.difficulty) and self.technique in (
                None,
                rating.hardest,
            ):
                return puzzle
        raise GenerationError(f"found no such {self.shape} puzzle")


def practice(rng: Random, technique: str) -> tuple[Puzzle, Step]:
    """Return a puzzle and the first step of its solve that uses a technique."""
    puzzle = Request(Shape(), "remove", "none", None, technique).meet(rng)
    return puzzle, next(step for step in explain(puzzle) if step.technique == technique)
