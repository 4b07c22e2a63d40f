"""What a new puzzle is to be like, which requests cannot be met, and the ways to choose givens.

A seed must give the same puzzle on every engine, so nothing here depends on which of several
solutions an engine meets first. The variants and the techniques are imported where they are used,
so that a plain puzzle is made without loading them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import product
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING, Any

import attrs

from sudoku_core.board.shape import Shape, layout
from sudoku_core.engines import classic
from sudoku_core.errors import GenerationError, OptionError, respelling
from sudoku_core.generating.specimens import SPECIMENS
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle, trusted
from sudoku_core.solving.shuffling import pick, shuffled
from sudoku_core.solving.verdict import fewest_givens, has_classic_engine
from sudoku_core.text import listed, unknown

if TYPE_CHECKING:
    from sudoku_core.generating.kinds import Kind

Names = str | type | Iterable[str | type] | None

STYLES = ("newspaper", "minimal")
"""`newspaper` is symmetric, with as many givens as suit the level; `minimal` has few to spare."""

# Every 4x4 falls to hidden singles in boxes. Extreme 6x6 puzzles exist, but are too rare to offer.
_TOP_LEVEL = {4: "beginner", 6: "expert", 9: "extreme"}
_NEVER_NEEDED = {
    "direct-claiming": "direct pointing, which is easier, always places the same digit",
    **dict.fromkeys(
        ("aligned-pair-exclusion", "dynamic-chain-plus", "nested-forcing-chain"),
        "too few puzzles need it to find one while you wait",
    ),
    "trial-and-error": "it is no pattern, and hardly one puzzle in millions comes to it",
}


respelled = respelling(
    size="shape", variant="variants", level="difficulty", clues="givens", jobs="executor"
)
METHODS = ("remove", "add")
"""`remove` thins out a full grid; `add` puts random digits into an empty one."""

# Where each symmetry sends a row and a column, when `last` is the last row's number.
_IMAGES: dict[str, Callable[[int, int, int], tuple[int, int]]] = {
    "none": lambda row, col, last: (row, col),
    "rotate180": lambda row, col, last: (last - row, last - col),
    "rotate90": lambda row, col, last: (col, last - row),
    "mirror": lambda row, col, last: (row, last - col),
    "flip": lambda row, col, last: (last - row, col),
    "diagonal": lambda row, col, last: (col, row),
}
SYMMETRIES = tuple(_IMAGES)
"""A half turn, a quarter turn, left to right (`mirror`), top to bottom (`flip`), or diagonal."""


def _board_of(shape: Shape | int | None) -> Shape:
    if not isinstance(shape, Shape):
        return Shape.of_size(9 if shape is None else shape)
    if shape.unread:
        raise OptionError(f"a new puzzle could not keep {listed(shape.unread)}; use shape.as_read")
    return shape.as_read.credited(solution=())  # its fog and its answer were another puzzle's


def names_of(variants: Names) -> tuple[str | type, ...]:
    """Return the variants that an argument stands for: their names, or their rules' classes."""
    if variants is None:
        return ()
    if isinstance(variants, str):
        return tuple(variants.replace(",", " ").split())
    several = [variants] if isinstance(variants, type) else variants
    if not isinstance(several, Iterable):
        raise OptionError(f"variants are given by name, such as 'killer', not as {variants!r:.40}")
    return tuple(own if isinstance(own, type) else str(own) for own in several)


@respelled
def difficulties(shape: Shape | int | None = None, variants: Names = ()) -> tuple[str, ...]:
    """Return the levels at which puzzles of a size can be generated, easiest first."""
    from sudoku_core.logic.levels import DIFFICULTIES

    board, names = _board_of(shape), names_of(variants)
    if has_classic_engine(board) and not names:
        top = _TOP_LEVEL[board.size]
    else:
        from sudoku_core.generating.kinds import kinds_on, top_level

        top = top_level(board.size, kinds_on(board, names))
    return DIFFICULTIES[: DIFFICULTIES.index(top) + 1]


def techniques() -> tuple[str, ...]:
    """Return the techniques that a puzzle or an exercise can be made for, easiest first."""
    return tuple(name for name in _classic_techniques() if name not in _NEVER_NEEDED)


def _classic_techniques() -> dict[str, str]:
    """Return the level of each technique of classic Sudoku."""
    from sudoku_core.logic import TECHNIQUES

    return {name: own.difficulty for name, own in TECHNIQUES.items() if not own.for_variants}


def _counts_of(givens: object) -> range | None:
    if givens is None or (isinstance(givens, range) and givens and givens.step > 0):
        return givens
    ends: list[object] = list(givens) if isinstance(givens, tuple | list) else [givens]
    if isinstance(givens, str) and re.fullmatch(r"\s*\d{1,4}\s*(-\s*\d{1,4}\s*)?", givens):
        ends = [int(end) for end in givens.split("-")]
    numbers = [int(end) for end in ends if isinstance(end, Integral)]
    if len(numbers) != len(ends) or len(ends) not in (1, 2) or numbers[0] > numbers[-1]:
        raise OptionError(f"givens are a number or a rising range, such as 28-32, not {givens!r}")
    return range(numbers[0], numbers[-1] + 1)


def _lower(name: str | None) -> str:
    return name.strip().lower() if isinstance(name, str) else "" if name is None else repr(name)


@attrs.frozen(slots=False)
class Recipe:
    """The choices of `generate`, checked, with the defaults filled in for those that are None.

    Making one raises `OptionError` for an unknown choice, and `GenerationError` for what is known
    to be impossible. It prints as `an easy 9x9 killer puzzle`.
    """

    shape: Shape = attrs.field(default=None, converter=_board_of)
    variants: tuple[str | type, ...] = attrs.field(default=(), converter=names_of)
    difficulty: str = attrs.field(default=None, converter=_lower)
    technique: str = attrs.field(default=None, converter=_lower)
    style: str = attrs.field(default=None, converter=_lower)
    symmetry: str = attrs.field(default=None, converter=_lower)
    givens: range | None = attrs.field(default=None, converter=_counts_of)
    method: str = attrs.field(default=None, converter=_lower)

    def __attrs_post_init__(self) -> None:
        self._settle("method", METHODS, "remove")
        self._settle("style", STYLES, "newspaper" if self.difficulty else "minimal")
        self._settle("symmetry", SYMMETRIES, self._usual_symmetry())
        if self.technique:
            self._settle("technique", _classic_techniques(), "")
        if self.difficulty or (self.style == "newspaper" and not self.technique):
            usual = difficulties(self.shape, self.variants)[:2][-1]  # easy, where that is on offer
            self._settle("difficulty", difficulties(), usual)
        if obstacle := next(self._obstacles(), None):
            raise GenerationError(f"cannot make {self}: {obstacle}")

    @classmethod
    def each(cls, difficulty: str | Iterable[str | None] | None, **choices: Any) -> list[Recipe]:
        """Return a recipe for each of some levels, given as a list or as `"easy,medium"`."""
        levels = difficulty.strip(", ").split(",") if isinstance(difficulty, str) else difficulty
        several = levels if isinstance(levels, Iterable) else [levels]
        return [cls(difficulty=level, **choices) for level in several]

    def __str__(self) -> str:
        words = [self.difficulty, str(self.shape), self.shape.variant]
        kind = " ".join(filter(None, words + [kind.name for kind in self.kinds]))
        extras = [] if self.symmetry == "none" else [f"{self.symmetry} symmetry"]
        if self.givens:
            ends = dict.fromkeys((self.givens[0], self.givens[-1]))
            extras.append(f"{' to '.join(map(str, ends))} givens")
        is_worth_saying = self.givens or self.technique or self.symmetry != self._usual_symmetry()
        return (
            f"{'an' if kind.startswith(('e', '8', '11')) else 'a'} {kind} puzzle"
            + (f" with {listed(extras)}" if extras and is_worth_saying else "")
            + (f" that needs {self.technique}" if self.technique else "")
        )

    @property
    def is_classic(self) -> bool:
        """Whether it asks for a 4x4, 6x6 or 9x9 with no variant, which has a search of its own."""
        return not self.variants and has_classic_engine(self.shape)

    @property
    def is_plain(self) -> bool:
        """Whether any classic puzzle of its size and symmetry will do."""
        return self.is_classic and not (self.difficulty or self.technique or self.givens)

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """How each of the variants is set."""
        if self.is_classic:
            return ()
        from sudoku_core.generating.kinds import kinds_on

        return kinds_on(self.shape, self.variants)

    @property
    def groups(self) -> tuple[bytes, ...]:
        """The groups of cells, as indexes, that the symmetry makes all given or all blank."""
        return orbits(self.shape.size, self.symmetry)

    def counts(self, wanted: range, symmetry: str = "") -> list[int]:
        """Return those of some numbers of givens that its board and a symmetry allow."""
        fewest, totals = 0 if self.kinds else fewest_givens(self.shape), 1  # a bit for each
        for group in orbits(self.shape.size, symmetry or self.symmetry):
            totals |= totals << len(group)
        return [n for n in range(fewest, self.shape.size**2) if totals >> n & 1 and n in wanted]

    def random_puzzle(self, rng: Random) -> Puzzle:
        """Return a classic puzzle of whatever difficulty comes."""
        shape, draw = self.shape, rng.random
        if self.method == "add":
            return self._made_unique(rng, Grid.empty(shape))
        engine = classic.serving(shape.size**2)
        solution = engine.fill([draw() for _ in shape.cells])
        givens = engine.thin(solution, shuffled(rng, self.groups))
        return trusted(Grid(givens, shape), Grid(solution, shape))

    def varied(self, rng: Random, grid: Grid) -> Puzzle:
        """Return a classic puzzle that shares most givens with this one, and has none to spare."""
        lost = pick(rng, [group for group in self.groups if grid.cells[group[0]]])
        puzzle = self._made_unique(rng, copying(grid, lost, bytes(len(grid.cells))))
        cells, solution = puzzle.givens.cells, puzzle.solution
        blanks_first = sorted(shuffled(rng, self.groups), key=lambda group: cells[group[0]] > 0)
        givens = classic.serving(len(cells)).thin(bytes(solution.cells), blanks_first)
        return trusted(grid.with_cells(givens), solution)

    def _made_unique(self, rng: Random, grid: Grid) -> Puzzle:
        """Put random digits in random blanks until one solution is left, taking back any misfit."""
        cells, peers = bytearray(grid.cells), layout(self.shape).peers
        group_of = {cell: group for group in self.groups for cell in group}
        blanks = [cell for cell, digit in enumerate(cells) if not digit]
        owed: list[int] = []  # Blanks that the symmetry needs filled before any other.
        while True:
            cell = owed[0] if owed else pick(rng, blanks)
            taken = {cells[peer] for peer in peers[cell]}
            cells[cell] = pick(rng, [digit for digit in self.shape.digits if digit not in taken])
            count, solution = classic.search(bytes(cells), 2)
            if not solution:
                cells[cell] = 0
                continue
            blanks.remove(cell)
            owed = [mate for mate in group_of[cell] if not cells[mate]]
            if count == 1 and not owed:
                return trusted(grid.with_cells(cells), grid.with_cells(solution))

    def padded(self, rng: Random, bare: Puzzle, most: int, fits: Callable[[Grid], bool]) -> Puzzle:
        """Give more of the solution, a group of cells at a time, wherever the result `fits`."""
        grid, solution = bare.givens, bare.solution
        blank = shuffled(rng, [group for group in self.groups if not grid.cells[group[0]]])
        # The small groups come last, to make up an exact number.
        for group in sorted(blank, key=len, reverse=True):
            has_room = grid.filled + len(group) <= most
            if has_room and fits(fuller := copying(grid, group, solution.cells)):
                grid = fuller
        return trusted(grid, solution)

    def _settle(self, field: str, known: Iterable[str], default: str) -> None:
        choice = getattr(self, field) or default
        if choice not in known:
            raise unknown(field, choice, known)
        object.__setattr__(self, field, choice)

    def _usual_symmetry(self) -> str:
        """Return the style's symmetry, unless that would put the rest out of reach."""
        if self.style != "newspaper" or self.technique in SPECIMENS:
            return "none"
        return "none" if self.givens and not self.counts(self.givens, "rotate180") else "rotate180"

    def _obstacles(self) -> Iterator[str]:
        for kind in self.kinds:
            if self.shape.size not in kind.sizes:
                yield f"{kind.name} comes only with a side of {listed(kind.sizes, 'or')}"
        if self.technique and not self.is_classic:
            advice = "ask for a difficulty instead"
            yield f"a technique can be asked only of a classic 4x4, 6x6 or 9x9 puzzle; {advice}"
        if self.difficulty or self.technique:
            levels = difficulties(self.shape, self.variants)
            least = _classic_techniques()[self.technique] if self.technique else levels[0]
            if least not in levels or (self.difficulty or least) not in levels:
                subject = self.shape if self.is_classic else "such"
                yield f"{subject} puzzles come only as {listed(levels, 'or')}"
            elif levels.index(least) > levels.index(self.difficulty or least):
                yield f"that technique makes a puzzle at least {least}"
        if self.technique in _NEVER_NEEDED:
            yield _NEVER_NEEDED[self.technique]
        if self.givens and not self.counts(self.givens):
            fewest, *_, most = self.counts(range(self.shape.size**2))
            if fewest < self.givens[0] < most:
                yield "that symmetry has no pattern of so many"
            yield f"such a puzzle has from {fewest} to {most}"


@cache
def orbits(size: int, symmetry: str) -> tuple[bytes, ...]:
    """Return the groups of cells, as indexes, that are all given or all blank."""
    found = set()
    for row, col in product(range(size), repeat=2):
        orbit = set()
        while (index := row * size + col) not in orbit:
            orbit.add(index)
            row, col = _IMAGES[symmetry](row, col, size - 1)
        found.add(bytes(sorted(orbit)))
    return tuple(sorted(found))


def copying(grid: Grid, cells: Iterable[int], digits: Sequence[int]) -> Grid:
    """Return a grid that has, in some cells, the `digits` of another."""
    changed = bytearray(grid.cells)
    for cell in cells:
        changed[cell] = digits[cell]
    return grid.with_cells(changed)
