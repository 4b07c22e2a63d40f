"""New puzzles: of any kind, of a difficulty, needing a technique, or the one for a date."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple, ParamSpec, TypeVar

from sudoku_core.board.shape import Shape
from sudoku_core.errors import OptionError
from sudoku_core.generating.basic import METHODS
from sudoku_core.generating.givens import SYMMETRIES, Givens
from sudoku_core.generating.recipe import (
    STYLES,
    Names,
    Recipe,
    difficulties,
    names_of,
    respelled,
    techniques,
)
from sudoku_core.generating.series import make, make_many
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving.chance import Seed, chance

if TYPE_CHECKING:
    import datetime
    from concurrent.futures import Executor

    from sudoku_core.logic import Step

__all__ = [
    "METHODS",
    "STYLES",
    "SYMMETRIES",
    "Recipe",
    "daily",
    "difficulties",
    "generate",
    "generate_many",
    "make",
    "make_many",
    "parse_seed",
    "sample",
    "sizes",
    "techniques",
    "variants",
]

Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")


def _refusing_choices(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make a function refuse a level, a technique or a variant where it expects a bare seed."""

    @wraps(function)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        for word in args:
            if isinstance(word, str) and (keyword := _keyword_for(word.lower())):
                raise OptionError(
                    f"{word!r} would be the seed; write {keyword}={word.lower()!r}, "
                    f"or seed={word!r} if that is what you mean"
                )
        return function(*args, **kwargs)

    return checked


def _keyword_for(word: str) -> str | None:
    from sudoku_core.generating.kinds import BUILT_IN

    choices = {"difficulty": difficulties(), "variants": BUILT_IN, "technique": techniques()}
    return next((keyword for keyword, known in choices.items() if word in known), None)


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
    givens: Givens | None = None,
    method: str | None = None,
) -> Puzzle:
    """Return a new puzzle. A seed gives the same one on every machine.

    `shape` is a `Shape` or its side. `variants` is one name or several, such as `("killer", "x")`.
    `difficulty` is the level that the puzzle will have, and `technique` one that it will need.
    `style` is `newspaper` with a level and `minimal` without. `givens` overrides the style's count
    with a number, a pair `(fewest, most)` or text such as `"28-32"`. A request that cannot be met
    raises `GenerationError`.
    """
    recipe = Recipe(
        shape=shape,
        variants=variants,
        difficulty=difficulty,
        technique=technique,
        style=style,
        symmetry=symmetry,
        givens=givens,
        method=method,
    )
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
    return make_many(
        recipes, count, seed, distinct=distinct, inequivalent=inequivalent, executor=executor
    )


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
    from sudoku_core.generating.kinds import kinds_named, sizes_of

    return sizes_of(kinds_named(names_of(variants)))


@respelled
def sample(variants: Names = ()) -> Grid:
    """Return a small grid that shows what some variants look like. It is no puzzle."""
    from sudoku_core.generating.drafts import sample_of
    from sudoku_core.generating.kinds import kinds_named

    return sample_of(kinds_named(names_of(variants)))


def parse_seed(text: str) -> int | str:
    """Return the seed that a person typed: a number if it reads as one, and otherwise the text."""
    if not text.strip():
        raise OptionError("a seed is a whole number or a text, and cannot be empty")
    try:
        return int(text)
    except ValueError:
        return text


def practice_step(technique: str, seed: Seed = None) -> tuple[Puzzle, Step]:
    """Return a puzzle and a step of its solve: on `step.board`, `technique` is the next step."""
    from sudoku_core.generating.graded import practice

    return practice(Recipe(technique=technique), chance(seed))
