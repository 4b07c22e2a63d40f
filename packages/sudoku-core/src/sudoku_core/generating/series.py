"""New puzzles, one at a time or in a series, each from the search that suits its recipe.

Each puzzle of a series has a stream of random numbers of its own, so the series is the same whether
one process makes it or several. The searches are imported where they are used, because a plain
puzzle needs neither them nor the variants and techniques that they load.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import partial, wraps
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, ParamSpec, TypeVar

from sudoku_core.board.shape import Shape
from sudoku_core.errors import GenerationError, OptionError
from sudoku_core.generating.recipe import Names, Recipe, difficulties, names_of, respelled
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving import Repeats, map_in_order
from sudoku_core.solving.shuffling import Seed, chance

if TYPE_CHECKING:
    import datetime
    from concurrent.futures import Executor

Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")

_MOST_REPEATS = 200  # in a row; after that, no more puzzles of the kind are likely to exist


def _refusing_choices(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make a function refuse a level, a technique or a variant where it expects a bare seed."""

    @wraps(function)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        for word in (own for own in args if isinstance(own, str)):
            from sudoku_core.generating.kinds import BUILT_IN
            from sudoku_core.logic import TECHNIQUES

            known = {"difficulty": difficulties(), "variants": BUILT_IN, "technique": TECHNIQUES}
            for keyword in (keyword for keyword in known if word.lower() in known[keyword]):
                advice = f"write {keyword}={word.lower()!r}, or seed={word!r} if you mean that"
                raise OptionError(f"{word!r} would be the seed; {advice}")
        return function(*args, **kwargs)

    return checked


class Variant(NamedTuple):
    """A kind of puzzle that can be generated: its name, and a title and a sentence to show."""

    name: str
    title: str
    description: str


@respelled
@_refusing_choices
def generate(
    seed: Seed = None,
    *,
    shape: Shape | int | None = None,
    variants: Names = (),
    difficulty: str | None = None,
    technique: str | None = None,
    style: str | None = None,
    symmetry: str | None = None,
    givens: int | tuple[int, int] | range | str | None = None,
    method: str | None = None,
) -> Puzzle:
    """Return a new puzzle. A seed gives the same one on every machine.

    `shape` is a `Shape` or its side. `variants` is one name or several, such as `("killer", "x")`.
    `difficulty` is the level that the puzzle will have, and `technique` one that it will need.
    `style` is `newspaper` with a level and `minimal` without. `givens` overrides the style's count
    with a number, a pair `(fewest, most)` or text such as `"28-32"`. A request that cannot be met
    raises `GenerationError`.
    """
    recipe = Recipe(shape, variants, difficulty, technique, style, symmetry, givens, method)
    return make(recipe, seed)


@respelled
@_refusing_choices
def generate_many(
    count: int,
    seed: Seed = None,
    *,
    difficulty: str | Iterable[str | None] | None = None,
    distinct: bool = False,
    inequivalent: bool = False,
    executor: Executor | None = None,
    **choices: Any,
) -> Iterator[Puzzle]:
    """Return `count` new puzzles of each `difficulty`, made lazily, with `generate`'s choices.

    The first is the one that `generate` gives. With `distinct`, none is an earlier one, not even in
    disguise, until a small board has no others left. With `inequivalent`, that raises
    `GenerationError`. An `executor` shares out the work, and changes neither the puzzles nor their
    order.
    """
    recipes = Recipe.each(difficulty, **choices)
    return make_many(recipes, count, seed, distinct, inequivalent, executor)


@respelled
def daily(date: datetime.date, difficulty: str | None = None, *, variants: Names = ()) -> Puzzle:
    """Return a date's puzzle, the same for everyone. Each level and each variant has its own.

    With no difficulty, it is the easy one on weekdays and the medium one at weekends.
    """
    if not hasattr(date, "toordinal"):
        raise OptionError(f"expected a datetime.date, not {date!r:.40}")
    level = difficulty or ("easy" if date.weekday() < 5 else "medium")
    return make(Recipe(difficulty=level, variants=variants), f"daily {date.toordinal()}")


def variants() -> dict[str, Variant]:
    """Return the variants that can be generated, by name. Those of plugins come last."""
    from sudoku_core.generating.kinds import every_kind

    return {name: Variant(name, own.title, own.description) for name, own in every_kind().items()}


@respelled
def sizes(variants: Names = ()) -> tuple[int, ...]:
    """Return the sides on which classic puzzles, or some variants together, can be generated."""
    from sudoku_core.generating.kinds import sizes_of

    return sizes_of(names_of(variants))


@respelled
def sample(variants: Names = ()) -> Grid:
    """Return a small grid that shows what some variants look like. It is no puzzle."""
    from sudoku_core.generating.kinds import sample_of

    return sample_of(names_of(variants))


def parse_seed(text: str) -> int | str:
    """Return the seed that a person typed: a number if it reads as one, and otherwise the text."""
    if not text.strip():
        raise OptionError("a seed is a whole number or a text, and cannot be empty")
    try:
        return int(text)
    except ValueError:
        return text


def make(recipe: Recipe, seed: Seed = None) -> Puzzle:
    """Return a recipe's puzzle for a seed, or raise `GenerationError`."""
    return _from_stream(recipe, _first_stream(recipe, seed))


def make_many(
    recipes: Recipe | Iterable[Recipe],
    count: int,
    seed: Seed = None,
    distinct: bool = False,
    inequivalent: bool = False,
    executor: Executor | None = None,
) -> Iterator[Puzzle]:
    """Return `count` puzzles of each recipe in turn, made lazily. See `generate_many`."""
    if not isinstance(count, Integral) or count < 0:
        raise OptionError(f"the number of puzzles is a whole number from 0, not {count!r}")
    several = [recipes] if isinstance(recipes, Recipe) else recipes
    starts, repeats = [(recipe, _first_stream(recipe, seed)) for recipe in several], Repeats()

    def series(recipe: Recipe, rng: Random) -> Iterator[Puzzle]:
        key, is_choosy = copy(rng).random(), distinct or inequivalent
        numbers = itertools.count() if is_choosy else range(count)
        streams = (f"{key!r} {number}" if number else rng for number in numbers)
        made = map_in_order(partial(_from_stream, recipe), streams, executor, chunk=_chunk(recipe))
        return _unrepeated(made, count, repeats, inequivalent) if is_choosy else made

    return (puzzle for start in starts for puzzle in series(*start))


def _first_stream(recipe: Recipe, seed: Seed) -> Random:
    rng = chance(seed)
    if recipe.difficulty:  # or a seed's levels would often share a solution
        return Random(f"{rng.random()!r} {recipe.difficulty} {recipe.technique or None}")
    return rng


def _chunk(recipe: Recipe) -> int:
    """Return how many puzzles make a task for a worker: more, the sooner each is made."""
    is_quick = recipe.is_classic or recipe.difficulty in ("beginner", "easy")
    return 128 if recipe.is_plain else 16 if is_quick and not recipe.technique else 1


def _from_stream(recipe: Recipe, stream: Random | str) -> Puzzle:
    rng = Random(stream) if isinstance(stream, str) else stream
    if recipe.is_plain:
        return recipe.random_puzzle(rng)
    try:
        if recipe.is_classic:
            from sudoku_core.generating.graded import ClassicSearch

            return ClassicSearch(recipe, rng).puzzle()
        from sudoku_core.generating.easy import easy_puzzle

        if puzzle := easy_puzzle(recipe, rng):
            return puzzle
        from sudoku_core.generating.setting import VariantSearch

        return VariantSearch(recipe, rng).puzzle()
    except GenerationError as cause:
        raise GenerationError(f"could not make {recipe}: {cause}") from cause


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
