"""The variants that can be set, built in and from plugins, and what each does to a board."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from inspect import signature
from itertools import islice
from random import Random
from typing import Any

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Rule, Shape, usual_box
from sudoku_core.errors import GenerationError, OptionError
from sudoku_core.generating import layouts
from sudoku_core.grid import Grid
from sudoku_core.rules import AntiKnight, Diagonal
from sudoku_core.rules.known import built_in, known, windows
from sudoku_core.text import printable, unknown

ClueSwap = tuple[tuple[Rule, ...], Sequence[Rule]]
"""Some clues to take away, and those that take their place."""

SIDES = tuple(range(4, 17))
# Harder puzzles of these sizes are too rare to wait for, if there are any.
_TOP_LEVEL = {4: "beginner", 5: "medium", 6: "hard", 7: "hard", 8: "expert"}
_TIGHT = ("anti-knight", "killer")


def _drops(solution: Grid, clues: Sequence[Rule]) -> Iterator[ClueSwap]:
    return (((clue,), ()) for clue in clues if len(clues) > 1)


@attrs.frozen
class Kind:
    """How one variant is set.

    Its `rules` hold whatever the digits are, so they come before the solution. Its *clues* are
    read off the solution by `scatter`, more of them as its third argument rises to 1. `looser`
    lists ways to say less, and `tighter` returns clues that say more about a cell.
    """

    name: str
    title: str
    description: str
    rules: Callable[[Shape], Sequence[Rule]] | None = None
    scatter: Callable[[Grid, Random, float], Sequence[Rule]] | None = None
    looser: Callable[[Grid, Sequence[Rule]], Iterable[ClueSwap]] = _drops
    tighter: Callable[[Grid, Random, Sequence[Rule], Cell], Sequence[Rule]] | None = None
    sizes: tuple[int, ...] = SIDES


def _diagonals(shape: Shape) -> list[Rule]:
    return [Diagonal(), Diagonal(rising=True)]


def _alone(rule: Callable[[], Rule], shape: Shape) -> list[Rule]:
    return [rule()]


# fmt: off
JIGSAW = Kind("jigsaw", "Jigsaw", "Irregular regions take the place of the boxes.")
KILLER = Kind("killer", "Killer", "The digits in a cage differ, and add up to its sum.",
              scatter=layouts.cages, looser=layouts.joins, tighter=layouts.recut)
_KILLER_IN_PART = attrs.evolve(KILLER, scatter=layouts.some_cages, looser=_drops, tighter=None)
_KINDS = (
    KILLER,
    JIGSAW,
    Kind("x", "Sudoku X", "Both long diagonals also hold every digit.", _diagonals),
    Kind("windoku", "Windoku", "The shaded windows also hold every digit.", windows,
         sizes=(9, 16)),
    Kind("thermo", "Thermo", "Digits rise along each thermometer, from its bulb.",
         scatter=layouts.thermometers),
    Kind("arrow", "Arrow", "The digits along an arrow add up to the one in its circle.",
         scatter=layouts.arrows),
    Kind("kropki", "Kropki", "A white dot joins consecutive digits; a black one, a digit and "
         "its double.", scatter=layouts.dots),
    Kind("anti-knight", "Anti-knight", "Equal digits are never a knight's move apart.",
         partial(_alone, AntiKnight)),
)
# fmt: on
BUILT_IN = {kind.name: kind for kind in _KINDS}
# Cages all over the board would leave any other company nothing to do.
_BESIDE_EVERY_CAGE: tuple[list[str], ...] = ([], ["x"], ["jigsaw"], ["windoku"])


def every_kind() -> dict[str, Kind]:
    """Return the kinds by name: the built-in ones, and then those of plugins' rules."""
    others = (_of_rule(rule) for name, rule in known().items() if name not in built_in())
    return BUILT_IN | {kind.name: kind for kind in others if kind and kind.name not in BUILT_IN}


def kinds_named(names: Sequence[str | type]) -> tuple[Kind, ...]:
    """Return the kinds of some names or classes of rule. Their order changes no puzzle."""
    chosen = {kind.name: kind for kind in map(_kind_named, names)}
    order = dict.fromkeys([*BUILT_IN, *sorted(chosen)])
    others = [name for name in chosen if name != KILLER.name]
    if KILLER in chosen.values() and others not in _BESIDE_EVERY_CAGE:
        chosen[KILLER.name] = _KILLER_IN_PART
    return tuple(chosen[name] for name in order if name in chosen)


def kinds_on(board: Shape, names: Sequence[str | type]) -> tuple[Kind, ...]:
    """Return the kinds to set on a board. With no boxes and no rules it becomes a jigsaw."""
    is_bare = not board.houses[2 * board.size :] and not board.rules
    kinds = kinds_named([*names, JIGSAW.name] if is_bare else names)
    return tuple(kind for kind in kinds if kind != JIGSAW or not board.regions)


def sizes_of(kinds: Sequence[Kind]) -> tuple[int, ...]:
    """Return the sides on which these kinds can be set together."""
    sides = (side for side in SIDES if JIGSAW in kinds or usual_box(side)[0] > 1)
    return tuple(side for side in sides if all(side in kind.sizes for kind in kinds))


def top_level(size: int, kinds: Sequence[Kind]) -> str:
    """Return the hardest level at which they can be set on one side."""
    top = _TOP_LEVEL.get(size, "extreme")
    if size == 4 and any(kind.scatter for kind in kinds):
        top = "easy"  # a clue's own steps are above `beginner`
    if size == 6 and (len(kinds) > 1 or any(kind.name in _TIGHT for kind in kinds)):
        top = "medium"  # the rules say so much that a hard step seldom comes up
    return top


def _kind_named(name: str | type) -> Kind:
    if isinstance(name, type):
        if kind := hasattr(name, "constraints") and _of_rule(name):
            return kind
        raise OptionError(f"{name.__name__} is not a rule with `scatter`, or one with no fields")
    if name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()]
    if name not in (offered := every_kind()):
        raise unknown("variant", name, offered)
    return offered[name]


def _of_rule(rule: Any) -> Kind | None:
    title = printable(rule.name.replace("-", " ").capitalize())
    words = printable(rule.description) if isinstance(rule.description, str) else ""
    if hasattr(rule, "scatter"):
        return Kind(rule.name, title, words, scatter=partial(_scattered, rule))
    if not signature(rule).parameters:
        return Kind(rule.name, title, words, partial(_alone, rule))
    return None


def _scattered(rule: Any, solution: Grid, rng: Random, richness: float) -> list[Rule]:
    """Take the first of the clues that a plugin offers, once they are seen to be true."""
    try:
        offered = list(dict.fromkeys(islice(rule.scatter(solution, rng), len(solution.cells))))
        clues = offered[: max(1, round(richness * len(offered)))]
        broken = solution.with_rules(*clues).violations()
    except Exception as fault:  # a plugin can raise anything
        cause = f"the rule {rule.name} failed to scatter: {type(fault).__name__}: {fault}"
        raise GenerationError(printable(cause)) from fault
    if broken:
        cause = f"the rule {rule.name} scattered a clue that the solution breaks: {broken[0]}"
        raise GenerationError(printable(cause))
    return clues
