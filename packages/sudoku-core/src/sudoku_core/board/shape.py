"""A board without its digits: its cells, houses and rules, and which cells see each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from math import isqrt
from operator import index as whole
from typing import TYPE_CHECKING, Any, Protocol, TypeGuard, cast

import attrs

from sudoku_core.board.bits import each, mask_of, peer_masks, transposed
from sudoku_core.board.cell import LARGEST, Cell
from sudoku_core.errors import GridError, SudokuError
from sudoku_core.text import counted, listed, printable
from sudoku_core.watching import check_in

if TYPE_CHECKING:
    from sudoku_core.board.constraints import Constraint, Distinct
    from sudoku_core.board.figures import Figure

Regions = tuple[int | None, ...]
"""For each cell in reading order, its region's number, or None if it is in no region."""

SIZES = (4, 6, 9)
"""The sides that are told from the number of cells alone. A `Shape` can have any from 4 to 16."""

SMALLEST = 4
_MOST_RULES = 2_000
_MOST_CONSTRAINTS = 20_000
# An automaton's states, times its cells. A 16x16 with an X-sum in every place outside has 930,000.
_MOST_STEPS = 1_200_000


def unsupported(size: int) -> str:
    """Return the cause for a side that no grid has."""
    return f"{size}x{size} grids are not supported; a side is from {SMALLEST} to {LARGEST}"


@attrs.frozen
class House:
    """Cells in which no digit repeats.

    Its `kind` is `row`, `column`, `box` or `region`, or in a conflict a rule's own, such as `cage`
    or `diagonal`, which has words for its `place`. Boxes and regions count in reading order.
    """

    kind: str
    index: int
    cells: tuple[Cell, ...] = attrs.field(repr=False)
    place: str = attrs.field(default="", repr=False)

    def __str__(self) -> str:
        return self.place or f"{self.kind} {self.index + 1}"


class Rule(Protocol):
    """A rule beyond rows, columns and boxes: a frozen attrs class or dataclass.

    Its methods may read the shape's size, cells, houses and other rules, but not its constraints
    or peers, which come from the rules. docs/plugins.md lists the members that it may add.
    """

    @property
    def name(self) -> str:
        """What files and saved games know it by."""

    @property
    def description(self) -> str:
        """One sentence for the player."""

    def constraints(self, shape: Shape) -> Iterable[Constraint]:
        """Return what the rule demands on this board."""

    def figures(self, shape: Shape) -> Iterable[Figure]:
        """Return what shows the rule on this board."""


@attrs.frozen(init=False, repr=False, slots=False)
class Shape:
    """A board from 4x4 to 16x16, given by the rows and columns of one box, and its rules.

    `regions` replaces the boxes: a label for each cell in reading order, as a list, rows or text,
    with None for a cell in no region. Equal boards make equal shapes, however they were written.

    `author` and `solution` are the setter's name and answer, where the source gives them. They
    travel with the shape but do not change the puzzle, so they take no part in comparisons.
    """

    box_rows: int
    box_cols: int
    regions: Regions | None
    rules: tuple[Rule, ...]
    author: str = attrs.field(eq=False)
    solution: tuple[int, ...] = attrs.field(eq=False)

    def __init__(
        self,
        box_rows: int | None = None,
        box_cols: int | None = None,
        *,
        regions: Iterable[Hashable] | None = None,
        rules: Iterable[Rule] = (),
        author: str = "",
        solution: Iterable[int] = (),
    ) -> None:
        box = _checked_box(box_rows, box_cols)
        size, irregular = box[0] * box[1], None
        if regions is not None:
            numbers = _numbered(regions, size)
            boxes = ((rows, size // rows) for rows in range(1, size) if size % rows == 0)
            regular = next((own for own in boxes if _boxes(*own) == numbers), None)
            box, irregular = (regular, None) if regular else (usual_box(size), numbers)
        digits = _checked_solution(solution, size)
        self.__attrs_init__(*box, irregular, _in_order(rules), author, digits)
        if self.rules:
            _ = self.constraints  # a rule that does not fit the board is refused here

    @classmethod
    def of_size(
        cls, size: int, *, regions: Iterable[Hashable] | None = None, rules: Iterable[Rule] = ()
    ) -> Shape:
        """Return the shape whose side is `size`, with the usual boxes unless it has `regions`."""
        if isinstance(size, str):
            raise GridError(f"a side is a number, not the text {size!r:.40}")
        if size not in range(SMALLEST, LARGEST + 1):
            raise GridError(unsupported(size))
        return cls(*usual_box(int(size)), regions=regions, rules=rules)

    def with_rules(self, *rules: Rule) -> Shape:
        """Return this shape with some more rules."""
        return attrs.evolve(self, rules=(*self.rules, *rules)) if rules else self

    def credited(self, author: str | None = None, solution: Iterable[int] | None = None) -> Shape:
        """Return this shape with a setter's name or solution. None leaves one as it is."""
        copy = object.__new__(Shape)
        copy.__dict__.update(self.__dict__)  # the tables are shared, so a long list stays quick
        if author is not None:
            copy.__dict__["author"] = author
        if solution is not None:
            copy.__dict__["solution"] = _checked_solution(solution, self.size)
        return copy

    def __getstate__(self) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False)

    def __repr__(self) -> str:
        regions = f", regions={list(self.regions)}" if self.regions else ""
        rules = f", rules={list(self.rules)}" if self.rules else ""
        return f"Shape({self.box_rows}, {self.box_cols}{regions}{rules})"

    def __str__(self) -> str:
        return f"{self.size}x{self.size}"

    @property
    def size(self) -> int:
        """The number of rows, of columns and of digits."""
        return self.box_rows * self.box_cols

    @property
    def digits(self) -> range:
        """The digits that fill the board."""
        return range(1, self.size + 1)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""
        return self._bare.cells

    @property
    def houses(self) -> tuple[House, ...]:
        """The rows, then the columns, then the boxes or regions, if there are any."""
        return self._bare.houses

    @cached_property
    def is_classic(self) -> bool:
        """Whether it has the usual boxes of its size, and no other rule."""
        usual = (self.box_rows, self.box_cols) == usual_box(self.size) and self.box_rows > 1
        return usual and not self.regions and not self.rules

    @property
    def is_plain(self) -> bool:
        """Whether its size says all: it is classic, and has no setter's name or solution."""
        return self.is_classic and not self.author and not self.solution

    @cached_property
    def variant(self) -> str:
        """What solvers call it, such as `killer` or `jigsaw x`; nothing for a classic board."""
        names = {printable(getattr(rule, "variant", rule.name)) for rule in self.rules} - {""}
        division = ["jigsaw"] if self.regions else [] if self.houses[2 * self.size :] else ["latin"]
        is_custom = any(own.unread and getattr(own, "drawn", True) for own in self._remarks)
        return " ".join([*division, *sorted(names)]) or ("custom" if is_custom else "")

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        """The rules that were read, in words: the basic one, then each other kind once."""
        kinds = listed(dict.fromkeys(house.kind for house in self.houses))
        basic = f"Fill every {kinds} with 1 to {self.size}, each once."
        said = [rule.description for rule in self.rules]
        said += [rule.caveat(self) for rule in self.rules if hasattr(rule, "caveat")]
        return basic, *dict.fromkeys(map(printable, filter(None, said)))

    @property
    def needs_no_telling(self) -> bool:
        """Whether any solver knows those rules, so that they need not be printed."""
        return len(self.sentences) == 1 and not self.regions and self.box_rows > 1

    @cached_property
    def _remarks(self) -> list[Any]:
        """The rules that bind no digit, and only keep what a source says."""
        return [rule for rule in self.rules if hasattr(rule, "is_remark")]

    def _remarks_named(self, name: str) -> list[Any]:
        return [remark for remark in self._remarks if remark.name == name]

    @property
    def unread(self) -> tuple[str, ...]:
        """What its source says that was not read as rules, in words, such as `drawings`."""
        return tuple(dict.fromkeys(remark.unread for remark in self._remarks if remark.unread))

    @property
    def only_prose_or_drawings(self) -> bool:
        """Whether all that is unread, if anything, is the setter's prose or drawings."""
        return not self._remarks_named("unread")

    @property
    def as_read(self) -> Shape:
        """The shape with only the rules that bind its digits: no prose, drawings or fog."""
        return self._binding.credited(self.author, self.solution) if self._remarks else self

    @cached_property
    def _binding(self) -> Shape:
        rules = (rule for rule in self.rules if not hasattr(rule, "is_remark"))
        return Shape(self.box_rows, self.box_cols, regions=self.regions, rules=rules)

    @property
    def prose(self) -> str:
        """The rules in the setter's own words, or "". It may have several lines."""
        return "\n".join(prose.text for prose in self._remarks_named("prose") if prose.text)

    @property
    def shown_rules(self) -> tuple[Rule, ...]:
        """The rules to draw: all but those for which the setter has a drawing of their own."""
        replaced = {name for drawing in self._remarks_named("drawing") for name in drawing.replaces}
        return tuple(rule for rule in self.rules if rule.name not in replaced)

    @property
    def has_fog(self) -> bool:
        """Whether some of the board is hidden when play begins."""
        return bool(self.fogged())

    def fogged(self, right: Iterable[tuple[int, int]] = ()) -> frozenset[Cell]:
        """Return the cells that fog hides once the player has entered the `right` ones."""
        fogs = self._remarks_named("fog")
        solved = frozenset(Cell(*cell) for cell in right) if fogs else frozenset()
        return frozenset(cell for fog in fogs for cell in fog.hides(self, solved))

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        """What the rules demand, beyond the houses."""
        made: list[Constraint] = []
        steps = 0
        for constraint in (c for rule in self.rules for c in _compiled(rule, self)):
            made.append(constraint)
            if states := len(getattr(constraint, "transitions", ())):
                steps += states * max(16, len(constraint.cells))
                check_in()
            if len(made) > _MOST_CONSTRAINTS:
                raise GridError(f"the rules make more than {_MOST_CONSTRAINTS:,} constraints")
            if steps > _MOST_STEPS:
                raise GridError(f"the rules are too large: they take over {_MOST_STEPS:,} steps")
        return tuple(made)

    def holds(self, *cells: tuple[int, int]) -> bool:
        """Say whether these cells are all on the board."""
        return self._bare.on_board.issuperset(cells)

    def index(self, row: int, col: int) -> int:
        """Return a cell's place in reading order, or raise `GridError` if it is off the board."""
        size = self.size
        try:
            row, col = whole(row), whole(col)
        except TypeError:
            wrong = f"{row!r} and {col!r}"
            raise GridError(f"a row and a column are whole numbers, not {wrong}") from None
        if not (0 <= row < size and 0 <= col < size):
            raise GridError(f"{Cell(row, col)} is outside the {self} grid")
        return row * size + col

    def houses_of(self, row: int, col: int) -> tuple[House, ...]:
        """Return a cell's row, its column, and its box or region if it has one."""
        tables = self._bare
        return tuple(tables.houses[house] for house in tables.houses_of[self.index(row, col)])

    def peers(self, row: int, col: int) -> tuple[Cell, ...]:
        """Return the cells that cannot hold the same digit: in its houses, cages and so on."""
        tables = self._tables
        return tuple(tables.cells[peer] for peer in tables.peers[self.index(row, col)])

    @cached_property
    def _bare(self) -> Tables:
        regions = self.regions or _boxes(self.box_rows, self.box_cols)
        return _bare_tables(regions, "region" if self.regions else "box")

    @cached_property
    def _tables(self) -> Tables:
        bare = self._bare
        return Tables(bare.regions, bare.houses, self.constraints) if self.rules else bare


class Tables:
    """A shape's tables for inner loops, where a cell or a house is just its index.

    `houses` are the rows, the columns and the boxes or regions. `members` has each one's cells,
    and `houses_of` each cell's houses in that order. The rest follow from `constraints`.
    """

    def __init__(
        self, regions: Regions, houses: tuple[House, ...], constraints: Sequence[Constraint] = ()
    ) -> None:
        self.size, self.regions = isqrt(len(regions)), regions
        self.cells, self.houses, self.constraints = _lines(self.size)[0], houses, constraints
        self.on_board = frozenset(self.cells)

    def indexes(self, cells: Sequence[Cell]) -> tuple[int, ...]:
        """Return the places of some cells in reading order."""
        return tuple([row * self.size + col for row, col in cells])

    @cached_property
    def members(self) -> tuple[tuple[int, ...], ...]:
        """By house: its cells."""
        return tuple(self.indexes(house.cells) for house in self.houses)

    @cached_property
    def houses_of(self) -> tuple[tuple[int, ...], ...]:
        """By cell: its row, its column, and its box or region if it has one."""
        by_cell = transposed(map(mask_of, self.members), self.size**2)
        return tuple(tuple(each(houses)) for houses in by_cell)

    @cached_property
    def groups(self) -> tuple[tuple[House, tuple[int, ...]], ...]:
        """Every place where no digit may repeat, with its cells: the houses, then the rules'."""
        groups, counts = list(zip(self.houses, self.members, strict=True)), Counter[str]()
        for own in filter(is_distinct, self.constraints):
            group = House(own.kind, counts[own.kind], own.cells, printable(own.place))
            groups.append((group, self.indexes(own.cells)))
            counts[own.kind] += 1
        return tuple(groups)

    @cached_property
    def peer_masks(self) -> list[int]:
        """By cell: the others that share a group with it."""
        return peer_masks((cells for _, cells in self.groups), self.size**2)

    @cached_property
    def peers(self) -> tuple[tuple[int, ...], ...]:
        """The same as indexes."""
        return tuple(tuple(each(others)) for others in self.peer_masks)

    @cached_property
    def constraints_of(self) -> tuple[tuple[Constraint, ...], ...]:
        """By cell: the constraints on it."""
        found: list[list[Constraint]] = [[] for _ in self.cells]
        for constraint in self.constraints:
            for cell in set(self.indexes(constraint.cells)):
                found[cell].append(constraint)
        return tuple(map(tuple, found))


def layout(shape: Shape) -> Tables:
    """Return the tables of a shape. They live as long as it does."""
    return shape._tables


def is_distinct(constraint: Constraint) -> TypeGuard[Distinct]:
    """Say whether a constraint only forbids repeats."""
    return hasattr(constraint, "place")  # a classic grid starts sooner without the class itself


def usual_box(size: int) -> tuple[int, int]:
    """Return the rows and columns of the squarest box, lying flat. A prime side has whole rows."""
    rows = next(rows for rows in range(isqrt(size), 0, -1) if size % rows == 0)
    return rows, size // rows


@cache
def _boxes(box_rows: int, box_cols: int) -> Regions:
    """Return the regions that boxes make. A box that is a whole row or column adds nothing."""
    size = box_rows * box_cols
    if size in (box_rows, box_cols):
        return (None,) * size**2
    return tuple(
        row // box_rows * box_rows + col // box_cols for row in range(size) for col in range(size)
    )


def _numbered(labels: Iterable[Hashable], size: int) -> Regions:
    """Number a map's regions in reading order, or raise `GridError` for an impossible map."""
    marks = list("".join(labels.split()) if isinstance(labels, str) else labels)
    if all(isinstance(row, Iterable) for row in marks) and len(marks) == size:
        marks = [mark for row in marks for mark in cast("Iterable[Hashable]", row)]
    if len(marks) != size**2:
        raise GridError(f"the region map has {counted(len(marks), 'cell')}, expected {size**2}")
    sizes = Counter(mark for mark in marks if mark is not None)
    for mark, count in sizes.items():
        if count != size:
            first = Cell(*divmod(marks.index(mark), size))
            raise GridError(f"the region at {first} has {counted(count, 'cell')}, expected {size}")
    numbers = {mark: number for number, mark in enumerate(sizes)}
    return tuple(None if mark is None else numbers[mark] for mark in marks)


@lru_cache(maxsize=64)
def _bare_tables(regions: Regions, kind: str) -> Tables:
    """Return the tables of a board with no rules, whose regions are houses of some `kind`."""
    cells, lines = _lines(isqrt(len(regions)))
    members: dict[int, list[Cell]] = {}
    for cell, region in zip(cells, regions, strict=True):
        if region is not None:
            members.setdefault(region, []).append(cell)
    return Tables(regions, (*lines, *(House(kind, at, tuple(own)) for at, own in members.items())))


@cache
def _lines(size: int) -> tuple[tuple[Cell, ...], tuple[House, ...]]:
    cells = tuple(Cell(row, col) for row in range(size) for col in range(size))
    rows = (House("row", row, cells[row * size : (row + 1) * size]) for row in range(size))
    columns = (House("column", col, cells[col::size]) for col in range(size))
    return cells, (*rows, *columns)


def _checked_solution(solution: Iterable[int], size: int) -> tuple[int, ...]:
    digits = tuple(solution)
    if digits and (len(digits) != size**2 or not set(digits).issubset(range(1, size + 1))):
        raise GridError(f"a solution has {size**2} digits from 1 to {size}")
    return digits


def _checked_box(box_rows: int | None, box_cols: int | None) -> tuple[int, int]:
    if box_rows is None and box_cols is None:
        return 3, 3
    if box_rows is None or box_cols is None:
        side = box_cols if box_rows is None else box_rows
        raise GridError(
            "a Shape takes the rows and the columns of one box, as in Shape(2, 3); "
            f"for a board whose side is {side!r}, write Shape.of_size({side!r})"
        )
    if all(hasattr(side, "__index__") for side in (box_rows, box_cols)):
        rows, cols = whole(box_rows), whole(box_cols)
        if rows > 0 and SMALLEST <= rows * cols <= LARGEST:
            return (cols, rows) if cols == 1 else (rows, cols)
    sizes = f"a box has from {SMALLEST} to {LARGEST} cells"
    raise GridError(f"boxes of {box_rows!r}x{box_cols!r} are not supported; {sizes}")


def _in_order(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """Sort rules by name and place, since files list them in any order."""
    given = tuple(rules)
    if len(given) > _MOST_RULES:
        raise GridError(f"a puzzle can have {_MOST_RULES:,} rules at most")
    for rule in given:
        if isinstance(rule, type) or not hasattr(rule, "constraints"):
            raise GridError(f"{rule!r:.60} is not a rule; write one as AntiKnight() is written")
    return tuple(sorted(given, key=lambda rule: (rule.name, getattr(rule, "cells", ()))))


def _compiled(rule: Rule, shape: Shape) -> Iterator[Constraint]:
    """Yield a rule's constraints, each checked against the board. A fault names the rule."""
    from sudoku_core.board.constraints import check  # a classic grid starts sooner without it

    try:
        for constraint in rule.constraints(shape):
            check(constraint, shape.size)
            for cell in () if shape.holds(*constraint.cells) else constraint.cells:
                shape.index(*cell)  # which says why
            yield constraint
    except Exception as fault:  # a plugin's rule can raise anything
        cause = fault if isinstance(fault, SudokuError) else f"{type(fault).__name__}: {fault}"
        raise GridError(printable(f"{rule.name}: {cause}")) from fault
