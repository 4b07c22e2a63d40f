"""From a recipe and a seed to puzzles, the same whether one process makes them or several.

Each puzzle of a series has a stream of random numbers of its own, so no worker waits for another.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from functools import partial
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING

from sudoku_core.errors import GenerationError, OptionError
from sudoku_core.generating.basic import random_puzzle
from sudoku_core.generating.recipe import Recipe
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving.batches import map_in_order
from sudoku_core.solving.chance import Seed, chance
from sudoku_core.solving.equivalence import Repeats

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_REPEATS = 200  # in a row; after that, no more puzzles of the kind are likely to exist


def make(recipe: Recipe, seed: Seed = None) -> Puzzle:
    """Return a recipe's puzzle for a seed, or raise `GenerationError`."""
    return _from_stream(recipe, _first_stream(recipe, seed))


def make_many(
    recipes: Recipe | Iterable[Recipe],
    count: int,
    seed: Seed = None,
    *,
    distinct: bool = False,
    inequivalent: bool = False,
    executor: Executor | None = None,
) -> Iterator[Puzzle]:
    """Return `count` puzzles of each recipe in turn, made lazily. See `generate_many`."""
    if not isinstance(count, Integral) or count < 0:
        raise OptionError(f"the number of puzzles is a whole number from 0, not {count!r}")
    several = [recipes] if isinstance(recipes, Recipe) else recipes
    starts = [(recipe, _first_stream(recipe, seed)) for recipe in several]

    def puzzles() -> Iterator[Puzzle]:
        repeats = Repeats()
        for recipe, rng in starts:
            if distinct or inequivalent:
                endless = _series(recipe, rng, itertools.count(), executor)
                yield from _unrepeated(endless, count, repeats, inequivalent)
            else:
                yield from _series(recipe, rng, range(count), executor)

    return puzzles()


def _first_stream(recipe: Recipe, seed: Seed) -> Random:
    rng = chance(seed)
    if recipe.difficulty:  # or a seed's levels would often share a solution
        return Random(f"{rng.random()!r} {recipe.difficulty} {recipe.technique or None}")
    return rng


def _series(
    recipe: Recipe, rng: Random, numbers: Iterable[int], executor: Executor | None
) -> Iterator[Puzzle]:
    state = rng.getstate()
    key = rng.random()
    rng.setstate(state)
    streams = (f"{key!r} {number}" if number else rng for number in numbers)
    return map_in_order(partial(_from_stream, recipe), streams, executor, chunk=_chunk(recipe))


def _chunk(recipe: Recipe) -> int:
    """Return how many puzzles make a task for a worker: more, the sooner each is made."""
    if _is_plain(recipe):
        return 128
    is_quick = recipe.is_classic or recipe.difficulty in ("beginner", "easy")
    return 16 if is_quick and not recipe.technique else 1


def _is_plain(recipe: Recipe) -> bool:
    return recipe.is_classic and not (recipe.difficulty or recipe.technique or recipe.givens)


def _from_stream(recipe: Recipe, stream: Random | str) -> Puzzle:
    rng = Random(stream) if isinstance(stream, str) else stream
    if _is_plain(recipe):
        return random_puzzle(rng, recipe.shape, recipe.method, recipe.groups)
    if recipe.is_classic:  # a plain puzzle needs neither search, nor the techniques that they load
        from sudoku_core.generating.graded import classic_puzzle

        return classic_puzzle(recipe, rng)
    try:
        return _variant(recipe, rng)
    except GenerationError as cause:
        raise GenerationError(f"could not make {recipe}: {cause}") from cause


def _variant(recipe: Recipe, rng: Random) -> Puzzle:
    from sudoku_core.generating.easy import easy_puzzle

    if puzzle := easy_puzzle(recipe, rng):
        return puzzle
    from sudoku_core.generating.setting import set_puzzle

    return set_puzzle(recipe, rng)


def _unrepeated(
    puzzles: Iterator[Puzzle], count: int, repeats: Repeats, insists: bool
) -> Iterator[Puzzle]:
    """Yield `count` of an endless series. Unless it `insists`, it takes disguises in the end."""
    found, even_disguised = 0, True
    while found < count:
        for puzzle in itertools.islice(puzzles, _MOST_REPEATS):
            if repeats.is_new(puzzle.givens, puzzle.solution, even_disguised=even_disguised):
                found += 1
                yield puzzle
                break
        else:
            if insists or not even_disguised:
                raise GenerationError(f"found only {found:,} different puzzles of that kind")
            even_disguised = False
