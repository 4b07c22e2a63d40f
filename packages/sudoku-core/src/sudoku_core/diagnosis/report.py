"""A diagnosis, as data and in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.constraints import Constraint, Rule, Sum
from sudoku_core.board.shape import Shape
from sudoku_core.grid import Conflict, Grid
from sudoku_core.text import counted, listed, printable, sentence

VERDICTS = (
    "The puzzle has no solution.",
    "The puzzle has exactly one solution.",
    "The puzzle has more than one solution.",
)
_FEWEST_GIVENS = {4: 4, 6: 8, 9: 17}
_SHOWN = 4


def fewest_givens(shape: Shape) -> int:
    """Return the fewest givens that a puzzle can have, where that is known, and else 0."""
    return _FEWEST_GIVENS.get(shape.size, 0) if shape.is_classic else 0


class Change(NamedTuple):
    """A digit for a cell; 0 takes its given away. It prints as `r4c7=5`."""

    cell: Cell
    digit: int

    def __str__(self) -> str:
        return f"{self.cell}={self.digit}"


@attrs.frozen
class Diagnosis:
    """What is wrong with a grid, as data and in words.

    `solutions` is 0, 1 or 2 for several. `conflicts` are the repeated givens. Each of `repairs`
    alone leaves exactly one solution, the likeliest first: with no solution they remove or change
    a given, and with several they add one. `alternatives` are two solutions that differ little,
    and `additions` are givens that together leave only the first. Where no given is to blame,
    `suspects` are the rules without any one of which there is a solution. `is_complete` is false
    if time ran out before all of that was tried.
    """

    grid: Grid
    solutions: int
    conflicts: tuple[Conflict, ...] = ()
    repairs: tuple[Change, ...] = ()
    alternatives: tuple[Grid, ...] = ()
    additions: tuple[Change, ...] = ()
    is_complete: bool = True
    suspects: tuple[Rule, ...] = ()

    @property
    def verdict(self) -> str:
        """One short sentence."""
        return VERDICTS[self.solutions]

    @property
    def differences(self) -> tuple[Cell, ...]:
        """The cells in which the `alternatives` differ."""
        cells = self.grid.shape.cells if self.alternatives else ()
        return tuple(cell for cell in cells if len({grid[cell] for grid in self.alternatives}) > 1)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells to mark: the broken rules, the differences, or else the suspects."""
        broken = [cell for violation in self.grid.violations() for cell in violation.cells]
        givens = list(dict.fromkeys(repair.cell for repair in self.repairs))[:_SHOWN]
        clues = [cell for own in self._suspect_demands()[:_SHOWN] for cell in own.cells]
        return tuple(dict.fromkeys(broken or self.differences or givens or clues))

    @property
    def details(self) -> tuple[str, ...]:
        """A few sentences that say where to look."""
        if self.solutions == 1:
            return ()
        return tuple(self._about_several() if self.solutions else self._about_none())

    def __str__(self) -> str:
        return " ".join((self.verdict, *self.details))

    def _about_none(self) -> Iterator[str]:
        yield from (f"{conflict}." for conflict in self.conflicts[:_SHOWN])
        if len(self.conflicts) > _SHOWN:
            yield f"There {_are(len(self.conflicts) - _SHOWN, 'more repeat')}."
        broken = self.grid.violations()[len(self.conflicts) :]
        yield from (sentence(violation.text) for violation in broken[:_SHOWN])
        if len(broken) > _SHOWN:
            yield f"There {_are(len(broken) - _SHOWN, 'more broken rule')}."
        yield from _about_totals(self.grid.shape)
        yield from self._about_repairs()
        yield from self._about_suspects()
        has_rules = bool(self.grid.shape.rules)
        if not (self.repairs or self.conflicts or broken or self.suspects):
            culprits = "givens and rules" if has_rules else "givens"
            yield f"No digit is repeated, but the {culprits} contradict each other."
        if not self.is_complete:
            yield f"Not every {'clue' if has_rules else 'given'} was tried in the time allowed."
        elif not (self.repairs or self.suspects or (has_rules and broken)):
            yield from self._about_two_slips()

    def _about_two_slips(self) -> Iterator[str]:
        if self.grid.shape.rules:
            yield "No change to a single clue mends it: look for two slips."
        elif self.grid.filled >= max(fewest_givens(self.grid.shape), 1):
            yield "No change to a single given mends it: look for two slips, or a shifted row."

    def _suspect_demands(self) -> list[Constraint]:
        """Return each suspect's last constraint, which for a cage is its sum."""
        return [own for rule in self.suspects for own in [*rule.constraints(self.grid.shape)][-1:]]

    def _about_suspects(self) -> Iterator[str]:
        demands = self._suspect_demands()
        for demand in demands[:_SHOWN]:
            yield f"There is a solution without this rule: {printable(demand.words)}."
        if len(demands) > _SHOWN:
            yield f"There {_are(len(demands) - _SHOWN, 'more such rule')}."

    def _about_repairs(self) -> Iterator[str]:
        digits: dict[Cell, list[int]] = {}
        for cell, digit in self.repairs:
            digits.setdefault(cell, []).append(digit)
        for cell in list(digits)[:_SHOWN]:
            given = f"the {self.grid[cell]} at {cell}"
            others = listed(filter(None, digits[cell]), "or")
            if 0 in digits[cell]:
                yield f"Removing {given}, or changing it to {others}, gives one solution."
            else:
                yield f"Changing {given} to {others} gives one solution."
        if len(digits) > _SHOWN:
            yield f"So does a change at {listed(list(digits)[_SHOWN:], 'or')}."

    def _about_several(self) -> Iterator[str]:
        fewest = fewest_givens(self.grid.shape)
        if self.grid.filled < fewest:
            givens = counted(self.grid.filled, "given")
            yield f"It has {givens}, and a {self.grid.shape} puzzle needs at least {fewest}."
        if cells := self.differences:
            first, second = (grid[cells[0]] for grid in self.alternatives)
            yield (
                f"Two solutions differ only at {_some(cells, 8, 'and')}: "
                f"{cells[0]} can be {first} or {second}."
            )
        if self.repairs:
            yield f"One more given would make it unique: {_some(self.repairs, _SHOWN, 'or')}."
        elif self.additions:
            yield f"These givens together would make it unique: {listed(self.additions)}."


def _about_totals(shape: Shape) -> Iterator[str]:
    """Check a killer's sums, where they cover the board once."""
    sums = [own for own in shape.constraints if isinstance(own, Sum) and set(own.weights) == {1}]
    total, right = sum(own.total for own in sums), shape.size * sum(shape.digits)
    if total != right and tuple(sorted(cell for own in sums for cell in own.cells)) == shape.cells:
        yield f"The sums add up to {total}, but the digits of a full grid add up to {right}."


def _are(count: int, noun: str) -> str:
    return f"{'is' if count == 1 else 'are'} {counted(count, noun)}"


def _some(items: Sequence[object], most: int, last: str) -> str:
    if len(items) <= most + 1:
        return listed(items, last)
    return listed([*items[:most], f"{len(items) - most} others"], last)
