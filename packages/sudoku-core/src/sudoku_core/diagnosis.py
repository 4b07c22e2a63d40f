"""Why a grid is no puzzle, and which slip in copying it may be to blame."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.constraints import Constraint, Sum
from sudoku_core.board.shape import Rule, Shape
from sudoku_core.errors import respelling
from sudoku_core.grid import Conflict, Grid, GridLike, as_grid
from sudoku_core.solving.verdict import (
    VERDICTS,
    Verdict,
    fewest_givens,
    has_classic_engine,
    judge,
    search,
)
from sudoku_core.text import counted, listed, printable, sentence
from sudoku_core.watching import check_in, for_at_most

_SHOWN = 4
_LOOKALIKES = ({1, 7}, {2, 7}, {3, 5}, {3, 8}, {4, 9}, {6, 8}, {6, 9})


class Change(NamedTuple):
    """A digit for a cell; 0 takes its given away. It prints as `r4c7=5`."""

    cell: Cell
    digit: int

    def __str__(self) -> str:
        return f"{self.cell}={self.digit}"


@attrs.frozen
class Diagnosis:
    """What is wrong with a grid, as data and in words.

    `conflicts` are the repeated givens. Each of `repairs` alone leaves exactly one solution, the
    likeliest first: with no solution they remove or change a given, and with several they add one.
    `alternatives` are two solutions that differ little, and `additions` are givens that together
    leave only the first. Where no given is to blame, `suspects` are the rules without any one of
    which there is a solution. `is_complete` is false if time ran out before all of that was tried.
    """

    grid: Grid
    _judged: Verdict
    conflicts: tuple[Conflict, ...] = ()
    repairs: tuple[Change, ...] = ()
    alternatives: tuple[Grid, ...] = ()
    additions: tuple[Change, ...] = ()
    is_complete: bool = True
    suspects: tuple[Rule, ...] = ()

    @property
    def solutions(self) -> int | None:
        """0, 1 or 2 for several. It is None if that is not known, and then nothing is blamed."""
        return self._judged.solutions

    @property
    def verdict(self) -> str:
        """One sentence."""
        return str(self._judged) if self.solutions is None else VERDICTS[self.solutions]

    @property
    def differences(self) -> tuple[Cell, ...]:
        """The cells in which the `alternatives` differ."""
        cells = self.grid.shape.cells if self.alternatives else ()
        return tuple(cell for cell in cells if len({grid[cell] for grid in self.alternatives}) > 1)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells to mark: the broken rules, the differences, or else the suspects."""
        if self.solutions is None:
            return ()
        broken = [cell for violation in self.grid.violations() for cell in violation.cells]
        givens = list(dict.fromkeys(repair.cell for repair in self.repairs))[:_SHOWN]
        clues = [cell for own in self._suspect_demands()[:_SHOWN] for cell in own.cells]
        return tuple(dict.fromkeys(broken or self.differences or givens or clues))

    @property
    def details(self) -> tuple[str, ...]:
        """A few sentences that say where to look."""
        notice = filter(None, [self._judged.notice])
        if self.solutions in (None, 1):
            return tuple(notice)
        return (*notice, *(self._about_several() if self.solutions else self._about_none()))

    def __str__(self) -> str:
        return " ".join((self.verdict, *self.details))

    def _about_none(self) -> Iterator[str]:
        shape, broken = self.grid.shape, self.grid.violations()[len(self.conflicts) :]
        has_rules, demands = bool(shape.constraints), self._suspect_demands()
        yield from _few([f"{conflict}." for conflict in self.conflicts], "more repeat")
        yield from _few([sentence(violation.text) for violation in broken], "more broken rule")
        yield from _about_totals(shape)
        yield from self._about_repairs()
        spare = [f"There is a solution without this rule: {printable(d.words)}." for d in demands]
        yield from _few(spare, "more such rule")
        if not (self.repairs or self.conflicts or broken or self.suspects):
            culprits = "givens and rules" if has_rules else "givens"
            yield f"No digit is repeated, but the {culprits} contradict each other."
        is_mended = self.repairs or self.suspects
        if not self.is_complete:
            yield f"Not every {'clue' if has_rules else 'given'} was tried in the time allowed."
        elif has_rules and not (is_mended or broken):
            yield "No change to a single clue mends it: look for two slips."
        elif not (has_rules or is_mended) and self.grid.filled >= max(fewest_givens(shape), 1):
            yield "No change to a single given mends it: look for two slips, or a shifted row."

    def _suspect_demands(self) -> list[Constraint]:
        """Return each suspect's last constraint, which for a cage is its sum."""
        return [own for rule in self.suspects for own in [*rule.constraints(self.grid.shape)][-1:]]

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
            choice = f"{cells[0]} can be {first} or {second}"
            yield f"Two solutions differ only at {_some(cells, 8, 'and')}: {choice}."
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


def _few(sentences: list[str], more: str) -> Iterator[str]:
    """Yield the first sentences, and one that counts the rest."""
    yield from sentences[:_SHOWN]
    if rest := len(sentences[_SHOWN:]):
        yield f"There {'is' if rest == 1 else 'are'} {counted(rest, more)}."


def _some(items: Sequence[object], most: int, last: str) -> str:
    if len(items) <= most + 1:
        return listed(items, last)
    return listed([*items[:most], f"{len(items) - most} others"], last)


@respelling(time_limit="seconds", timeout="seconds")
def diagnose(grid: GridLike, *, seconds: float = 0.5) -> Diagnosis:
    """Return a grid's verdict and, if it is no puzzle, what would mend it.

    Once the verdict is known, the search for the rest stops after about `seconds`, with what it
    has found.
    """
    grid = as_grid(grid)
    verdict = judge(grid)
    if verdict.solutions in (None, 1):
        return Diagnosis(grid, verdict)
    found = Diagnosis(grid, verdict, grid.conflicts(), is_complete=False)
    repairs: list[Change] = []
    suspects: list[Rule] = []
    # A list keeps what it was extended with before time ran out.
    with for_at_most(max(seconds, 1e-9)):
        if verdict.solution:
            found = attrs.evolve(found, alternatives=_two_solutions(grid, verdict.solution))
            found = attrs.evolve(found, additions=_additions(grid, found.alternatives[0]))
            repairs.extend(_single_additions(grid))
        else:
            repairs.extend(_single_changes(grid))
            if not repairs and not grid.violations():
                suspects.extend(_suspects(grid))
        found = attrs.evolve(found, is_complete=True)
    return attrs.evolve(found, repairs=_likeliest_first(grid, repairs), suspects=tuple(suspects))


def _single_changes(grid: Grid) -> Iterator[Change]:
    """Yield each removal or change of a given that leaves one solution."""
    violations = grid.violations()
    if grid.filled < fewest_givens(grid.shape):
        return
    for cell in grid.shape.cells:
        if not grid[cell] or any(cell not in violation.cells for violation in violations):
            continue
        without = grid.place(*cell, 0)
        check_in()
        count, solution = search(without, 2)
        if count == 1 and solution:
            yield from (Change(cell, 0), Change(cell, solution[cell]))
        elif count:
            for digit in sorted(without.candidates(*cell) - {grid[cell]}):
                if _count(grid.place(*cell, digit)) == 1:
                    yield Change(cell, digit)


def _suspects(grid: Grid) -> Iterator[Rule]:
    shape = grid.shape.as_read
    for at, rule in enumerate(shape.rules):
        others = attrs.evolve(shape, rules=shape.rules[:at] + shape.rules[at + 1 :])
        if _count(Grid(grid.cells, others)):
            yield rule


def _single_additions(grid: Grid) -> Iterator[Change]:
    """Yield each further given that leaves one solution."""
    if grid.filled + 1 < fewest_givens(grid.shape):
        return
    known: set[tuple[int, ...]] = set()
    for cell in _blanks(grid):
        at = grid.shape.index(*cell)
        for digit in sorted(grid.candidates(*cell)):
            if sum(digits[at] == digit for digits in known) > 1:
                continue  # two solutions have it already
            check_in()
            count, solution = search(grid.place(*cell, digit), 2)
            known.update([solution.cells] if solution else [])
            if count == 1:
                yield Change(cell, digit)


def _two_solutions(grid: Grid, solution: Grid) -> tuple[Grid, ...]:
    """Fill in all of one solution that leaves a choice, so that the other is close to it."""
    for cell in _blanks(grid):
        fuller = grid.place(*cell, solution[cell])
        if _count(fuller) > 1:
            grid = fuller
    cell = _blanks(grid)[0]
    digits = sorted(grid.candidates(*cell) - {solution[cell]})
    others = (search(grid.place(*cell, digit), 1)[1] for digit in digits)
    return tuple(sorted((solution, next(filter(None, others))), key=Grid.to_line))


def _additions(grid: Grid, solution: Grid) -> tuple[Change, ...]:
    """Return givens that leave only `solution`, none of which could go."""
    added = []
    while _count(grid) > 1:
        cell = max(_blanks(grid), key=lambda cell: len(grid.candidates(*cell)))
        grid = grid.place(*cell, solution[cell])
        added.append(cell)
    for cell in added[:-1]:
        if _count(without := grid.place(*cell, 0)) == 1:
            grid = without
    return tuple(Change(cell, grid[cell]) for cell in sorted(added) if grid[cell])


def _count(grid: Grid) -> int:
    if not has_classic_engine(grid.shape):  # a classic grid's two solutions come whatever the limit
        check_in()
    return search(grid, 2)[0]


def _blanks(grid: Grid) -> list[Cell]:
    return [cell for cell, digit in zip(grid.shape.cells, grid.cells, strict=True) if not digit]


def _likeliest_first(grid: Grid, repairs: list[Change]) -> tuple[Change, ...]:
    """Put first what restores a symmetry, then spare givens, then digits easily mixed up."""
    spare = {cell for cell, digit in repairs if not digit}
    was_symmetrical = _is_symmetrical(grid)

    def oddness(repair: Change) -> tuple[bool, bool, bool]:
        cell, digit = repair
        restores = not was_symmetrical and _is_symmetrical(grid.place(*cell, digit))
        is_near = abs(digit - grid[cell]) == 1 or {digit, grid[cell]} in _LOOKALIKES
        return not restores, cell not in spare, not (is_near and grid[cell])

    return tuple(sorted(repairs, key=oddness))


def _is_symmetrical(grid: Grid) -> bool:
    """Say whether the givens keep their pattern in a half turn or a mirror."""
    pattern = [[bool(digit) for digit in row] for row in grid.rows]
    mirrored = [row[::-1] for row in pattern]
    return pattern in (mirrored[::-1], mirrored, pattern[::-1])
