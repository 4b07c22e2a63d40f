"""How many solutions a puzzle has. This is the one place that decides whether that is known.

A source can hold rules that were not read, such as prose or drawings. The rules that were read
then settle the matter only if they leave one solution, and either the setter gives the same one, or
the setter gives none and all that is unread is the setter's own prose and drawings: further rules
cannot change the answer of a published puzzle. Otherwise the verdict is not known.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from operator import index
from sys import maxsize
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict, Unpack, get_args

from sudoku_core import errors
from sudoku_core.board.bits import digit_mask
from sudoku_core.board.shape import SIZES, Shape
from sudoku_core.engines import classic
from sudoku_core.errors import TimeLimitError as TimeLimitError
from sudoku_core.grid import Grid, GridLike, as_grid
from sudoku_core.solving.stack import trace
from sudoku_core.text import listed, sentence, unknown
from sudoku_core.watching import OnProgress, check_in, watching
from sudoku_core.watching import Progress as Progress

if TYPE_CHECKING:
    from sudoku_core.engines.general import Solver

_COUNTS = ("no solution", "exactly one solution", "more than one solution")
VERDICTS = tuple(f"The puzzle has {count}." for count in _COUNTS)
"""The sentences for 0, 1 and several solutions."""

Method = Literal["auto", "stack"]
Candidates = Iterable[Iterable[int] | None]
Packed = bytes | Grid
"""A grid as it travels: a plain 4x4, 6x6 or 9x9 is its digits alone."""

_BARE_LINE = re.compile(r"[.0-9]{81}\r?\n?")
_POPS_PER_REPORT = 256
_FEWEST_GIVENS = {4: 4, 6: 8, 9: 17}  # as exhaustive searches have shown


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
        cause = f"{listed(self.unread)} could not be read, and the other rules give {rest}"
        return f"the verdict is not known: {cause}"

    def known(self) -> tuple[int, Grid | None]:
        """Return the number of solutions and one of them, or raise `UnknownVerdictError`."""
        if self.solutions is None:
            raise errors.UnknownVerdictError(self._doubt, self.unread, self.solutions_as_read)
        return self.solutions, self.solution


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
        masks = _masks_of(grid, candidates)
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


def count_solutions(grid: GridLike, limit: int = 2, **options: Unpack[Options]) -> int:
    """Count a grid's solutions, stopping at `limit`: by default 0, 1, or 2 for several.

    The options are `method`, `candidates`, `seconds` and `progress`, as for `judge`. If the number
    is not known, this raises `UnknownVerdictError`.
    """
    return _ask(grid, limit, options)[0]


def count_and_solve(
    grid: GridLike, limit: int = 2, **options: Unpack[Options]
) -> tuple[int, Grid | None]:
    """Return what `count_solutions` does, and a solution or None, from one search."""
    count, solution = _ask(grid, limit, options)
    return count, None if solution is None else unpacked(solution)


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
        masks = _masks_of(grid, candidates)
        if _is_stack(method):
            solutions = _stack_solutions(grid, masks)
        else:
            solutions = solver_for(grid.shape).solutions(grid.cells, masks)

    def following() -> bytes | None:
        with watcher:
            return next(solutions, None)

    return map(grid.with_cells, iter(following, None))


def only_solution(grid: Grid) -> Grid:
    """Return the solution of a grid that has exactly one, or raise `PuzzleError`."""
    count, solution = judge(grid).known() if grid.shape.unread else search(grid, 2)
    if solution is None:
        raise no_solution(grid)
    if count > 1:
        raise errors.MultipleSolutionsError("the puzzle has more than one solution")
    return solution


def no_solution(grid: Grid) -> errors.NoSolutionError:
    """Return the error for a grid that has no solution. It names a broken rule if there is one."""
    broken = "".join(f": {violation}" for violation in grid.violations()[:1])
    return errors.NoSolutionError(f"the puzzle has no solution{broken}")


def search(
    grid: Grid, limit: int, method: str = "auto", masks: list[int] | None = None
) -> tuple[int, Grid | None]:
    """Return how many solutions the rules that were read allow, up to `limit`, and one of them."""
    if _is_stack(method):
        count, digits = 0, None
        for solution in islice(_stack_solutions(grid, masks), limit):
            count, digits = count + 1, solution
    elif masks is None and has_classic_engine(grid.shape.as_read):
        count, digits = classic.search(bytes(grid.cells), limit)
    else:
        count, digits = solver_for(grid.shape).count(grid.cells, limit, masks=masks)[:2]
    return count, None if digits is None else grid.with_cells(digits)


def solver_for(shape: Shape) -> Solver:
    """Return a shape's general solver, whose code is imported on first use."""
    from sudoku_core.engines.general import solver_of  # classic grids need none of it

    return solver_of(shape.as_read)


def engine_name() -> str:
    """Name the engine that solves 9x9 grids: `c-avx512`, `c-avx2`, `c-portable` or `python`."""
    return classic.current().name


def has_classic_engine(shape: Shape) -> bool:
    """Say whether a shape is a classic 4x4, 6x6 or 9x9, which the classic engines serve."""
    return shape.is_classic and shape.size in SIZES


def fewest_givens(shape: Shape) -> int:
    """Return a number of givens below which a board has no puzzle."""
    # With two digits missing from the givens, they could change places.
    return _FEWEST_GIVENS.get(shape.size, shape.size - 1) if shape.is_classic else 0


def packed(grid: GridLike) -> Packed:
    """Return whatever stands for a grid as it travels to the engines."""
    if isinstance(grid, str) and _BARE_LINE.fullmatch(grid):
        return grid[:81].encode().translate(classic.TO_DIGITS)  # sooner solved than made a Grid
    grid = as_grid(grid)
    return bytes(grid.cells) if grid.shape.is_plain and grid.shape.size in SIZES else grid


def unpacked(item: Packed) -> Grid:
    return Grid(item) if isinstance(item, bytes) else item


def checked_limit(limit: int, name: str = "the limit") -> int:
    """Return a limit that fits a machine word, which is more than any search can reach."""
    if not hasattr(limit, "__index__") or limit < 1:
        raise errors.OptionError(f"{name} must be a whole number from 1 up, not {limit!r}")
    return min(index(limit), maxsize)


def _is_stack(method: str) -> bool:
    if method not in ("auto", "stack"):
        raise unknown("method", method, get_args(Method))
    return method == "stack"


def _masks_of(grid: Grid, candidates: Candidates | None) -> list[int] | None:
    """Return a caller's candidates as the engines take them: digit `d` is bit `d - 1`."""
    if candidates is None:
        return None
    shape = grid.shape
    try:
        sets = [shape.digits if own is None else set(map(index, own)) for own in candidates]
    except TypeError:
        raise errors.GridError("candidates are a set of digits, or None, for each cell") from None
    if len(sets) != len(grid.cells):
        needed = f"candidates for {shape.size**2} cells"
        raise errors.GridError(f"a {shape} grid needs {needed}, not {len(sets)}")
    masks = []
    for cell, given, own in zip(shape.cells, grid.cells, sets, strict=True):
        if not all(digit in shape.digits for digit in own):
            raise errors.GridError(f"the candidates of {cell} are not all from 1 to {shape.size}")
        masks.append(digit_mask([given] if given else own))
    return masks


def _stack_solutions(grid: Grid, masks: list[int] | None) -> Iterator[bytes]:
    """Yield what the stack method finds. It reports at each solution and at its end, too."""
    pushes = pops = count = 0
    for action, reached, _, _ in trace(grid):
        pushes += action == "push"
        pops += action == "pop"
        is_solution = action == "solution" and all(
            mask >> digit - 1 & 1 for mask, digit in zip(masks or (), reached.cells, strict=False)
        )
        count += is_solution
        if is_solution or (action == "pop" and pops % _POPS_PER_REPORT == 0):
            check_in(Progress(pushes, pops, count))
        if is_solution:
            yield bytes(reached.cells)
    check_in(Progress(pushes, pops, count))
