"""How many solutions a puzzle has. This is the one place that decides whether that is known.

A source can hold rules that were not read, such as prose or drawings. The rules that were read
then settle the matter only if they leave one solution, and either the setter gives the same one, or
the setter gives none and all that is unread is the setter's own prose and drawings: further rules
cannot change the answer of a published puzzle. Otherwise the verdict is not known.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypedDict, Unpack

from sudoku_core.errors import (
    MultipleSolutionsError,
    NoSolutionError,
    UnknownVerdictError,
    respelling,
)
from sudoku_core.errors import TimeLimitError as TimeLimitError
from sudoku_core.grid import Grid, GridLike, as_grid
from sudoku_core.solving.engines import classic
from sudoku_core.solving.searching import (
    Candidates,
    Method,
    Packed,
    checked_limit,
    each_solution,
    masks_of,
    packed,
    search,
    solver_for,
    unpacked,
)
from sudoku_core.text import listed, sentence
from sudoku_core.watching import OnProgress, watching
from sudoku_core.watching import Progress as Progress

_COUNTS = ("no solution", "exactly one solution", "more than one solution")
VERDICTS = tuple(f"The puzzle has {count}." for count in _COUNTS)
"""The sentences for 0, 1 and several solutions."""

timed = respelling(time_limit="seconds", timeout="seconds")


class Limits(TypedDict, total=False):
    """After `seconds` a search raises `TimeLimitError`. A long one calls `progress` often."""

    seconds: float | None
    progress: OnProgress | None


class Options(Limits, total=False):
    """The keywords of `judge`."""

    method: Method
    candidates: Candidates | None


class Verdict(NamedTuple):
    """What is known of a puzzle's solutions.

    `solutions` is their number up to the limit, or None if that is not known. `unread` then names
    the parts that were not understood, and `solutions_as_read` is what the other rules give.
    `solution` is one that keeps those. `notice` says what is wrong with the setter's own solution.
    """

    solutions: int | None
    solutions_as_read: int
    solution: Grid | None
    unread: tuple[str, ...] = ()
    notice: str = ""

    def __str__(self) -> str:
        if self.solutions is None:
            return sentence(self._doubt)
        return " ".join(filter(None, (VERDICTS[min(self.solutions, 2)], self.notice)))

    @property
    def _doubt(self) -> str:
        rest = _COUNTS[min(self.solutions_as_read, 2)]
        if self.solutions_as_read == 1 and self.solution and self.solution.shape.solution:
            rest += ", which is not the setter's"
        return (
            f"the verdict is not known: {listed(self.unread)} could not be read, "
            f"and the other rules give {rest}"
        )

    def known(self) -> tuple[int, Grid | None]:
        """Return the number of solutions and one of them, or raise `UnknownVerdictError`."""
        if self.solutions is None:
            raise UnknownVerdictError(self._doubt, self.unread, self.solutions_as_read)
        return self.solutions, self.solution


@timed
def judge(
    grid: GridLike,
    limit: int = 2,
    *,
    method: Method = "auto",
    candidates: Candidates | None = None,
    **limits: Unpack[Limits],
) -> Verdict:
    """Return a grid's `Verdict`, whether it is known or not, counting up to `limit`.

    `method="stack"` is the textbook search, which can take hours on a sparse grid. `candidates`
    has, for each cell in reading order, the digits that it may take if it is blank, or None for
    any. After `seconds` the search raises `TimeLimitError`. A long one calls `progress` with a
    `Progress` many times a second.
    """
    with watching(**limits):
        grid, limit = as_grid(grid), checked_limit(limit)
        masks = masks_of(grid, candidates)
        if grid.shape.unread:
            verdict = _despite_unread(grid, max(limit, 2), method)
            if masks is None or verdict.solutions is None:
                return verdict
            grid = understood(grid)
        count, solution = search(grid, limit, method, masks)
        return Verdict(count, count, solution, notice=_about_setters_solution(grid, solution))


def _despite_unread(grid: Grid, limit: int, method: str) -> Verdict:
    shape = grid.shape
    count, solution = search(grid, limit, method)
    if count == 1 and solution and _is_the_answer(solution):
        return Verdict(1, 1, solution)
    if count > 1 and (guessed := _by_guessed_rules(grid, shape.author, shape.solution)):
        return Verdict(1, count, guessed)
    return Verdict(None, count, solution, shape.unread)


def _is_the_answer(solution: Grid) -> bool:
    """Say whether the only solution of some of a puzzle's rules must be that of all of them."""
    shape = solution.shape
    return solution.cells == shape.solution if shape.solution else shape.only_prose_or_drawings


@lru_cache(maxsize=16)
def _by_guessed_rules(grid: Grid, *credits: object) -> Grid | None:
    """Return the answer, on a shape with the rules that its drawings and prose seem to state.

    That can take seconds, so it is remembered. Equal grids may differ in the setter's `credits`.
    """
    from sudoku_core.guessing import guesses, work_for

    for shape in guesses(grid.shape):
        count, digits, is_settled, _ = solver_for(shape).count(grid.cells, work=work_for(shape))
        if is_settled and count == 1 and digits and _is_the_answer(Grid(digits, shape)):
            return Grid(digits, shape)
    return None


def _about_setters_solution(grid: Grid, solution: Grid | None) -> str:
    own = grid.shape.solution
    if not own or (solution and solution.cells == own):
        return ""
    faults = [
        f"it has {digit} in {cell}, where {given} is given"
        for cell, given, digit in zip(grid.shape.cells, grid.cells, own, strict=True)
        if given and digit and given != digit
    ] or [violation.text for violation in grid.with_cells(own).violations()]
    return sentence(f"the setter's solution breaks the rules: {faults[0]}") if faults else ""


def as_read(grid: GridLike) -> Grid:
    """Return a grid with only the rules that were read, so that its verdict is always known."""
    grid = as_grid(grid)
    return Grid(grid.cells, grid.shape.as_read)


def understood(grid: Grid) -> Grid:
    """Return a grid whose searches answer for the whole puzzle, or raise `UnknownVerdictError`."""
    # The solution's shape has any rules that were guessed on the way.
    return only_solution(grid).with_cells(grid.cells) if grid.shape.unread else grid


@timed
def count_solutions(grid: GridLike, limit: int = 2, **options: Unpack[Options]) -> int:
    """Count a grid's solutions, stopping at `limit`: by default 0, 1, or 2 for several.

    The options are `method`, `candidates`, `seconds` and `progress`, as for `judge`. If the number
    is not known, this raises `UnknownVerdictError`.
    """
    return _ask(grid, limit, options)[0]


@timed
def count_and_solve(
    grid: GridLike, limit: int = 2, **options: Unpack[Options]
) -> tuple[int, Grid | None]:
    """Return what `count_solutions` does, and a solution or None, from one search."""
    count, solution = _ask(grid, limit, options)
    return count, None if solution is None else unpacked(solution)


@timed
def solve(grid: GridLike, **options: Unpack[Options]) -> Grid:
    """Return any one solution, or raise `NoSolutionError`. See `count_solutions`."""
    if isinstance(grid, Iterator):  # it is read again if there is no solution
        grid = as_grid(grid)
    solution = _ask(grid, 1, options)[1]
    if solution is None:
        raise no_solution(as_grid(grid))
    return unpacked(solution)


def _ask(grid: GridLike, limit: int, options: Options) -> tuple[int, Packed | None]:
    """Return a known verdict. For a classic grid, its objects would take longer than its search."""
    if not options and isinstance(grid := packed(grid), bytes):
        return classic.search(grid, checked_limit(limit))
    return judge(grid, limit, **options).known()


@timed
def all_solutions(
    grid: GridLike,
    *,
    method: Method = "auto",
    candidates: Candidates | None = None,
    **limits: Unpack[Limits],
) -> Iterator[Grid]:
    """Yield every solution once, each as soon as it is found, in flat memory.

    The options are those of `judge`; the `seconds` run from this call.
    """
    watcher = watching(**limits)
    with watcher:
        grid = understood(as_grid(grid))
        solutions = each_solution(grid, method, masks_of(grid, candidates))

    def following() -> Grid | None:
        with watcher:
            return next(solutions, None)

    return iter(following, None)


def only_solution(grid: Grid) -> Grid:
    """Return the solution of a grid that has exactly one, or raise `PuzzleError`."""
    count, solution = judge(grid).known() if grid.shape.unread else search(grid, 2)
    if solution is None:
        raise no_solution(grid)
    if count > 1:
        raise MultipleSolutionsError("the puzzle has more than one solution")
    return solution


def no_solution(grid: Grid) -> NoSolutionError:
    """Return the error for a grid that has no solution. It names a broken rule if there is one."""
    broken = "".join(f": {violation}" for violation in grid.violations()[:1])
    return NoSolutionError(f"the puzzle has no solution{broken}")
