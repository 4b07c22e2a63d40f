"""Read puzzles from a path or a stream, as records of a grid or an error."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, count, islice
from typing import TYPE_CHECKING, Any, BinaryIO, TypedDict, TypeVar, Unpack

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.errors import FormatError, GridError, OptionError
from sudoku_core.grid import Grid, as_grid
from sudoku_core.notation import pattern
from sudoku_core.notation.found import Found, Run, each_found

if TYPE_CHECKING:
    from sudoku_core.pictures import Scan

Value = TypeVar("Value")
Source = str | os.PathLike[str] | BinaryIO

_FILE_ENDING = pattern(r"\.[A-Za-z][A-Za-z0-9]*$")
_NO_NAME = pattern(
    r"\n",
    r"://|:/[^\\]*\?|[?&](s|bd|load|id)=|\.app/|^(fpuz|N4Ig|(scl|ctc)N4)",  # a link, or its end
    r"^\s*[\[{].*[\]}]\s*$",  # JSON
    r"^\d+[xj]\w*[:#]",  # a Solo ID or a killer string
    r"^:\d{4}",  # a line of HoDoKu's library
)
_MOST_HELD = 100  # records or blocks
_FEWEST_CELLS = 12  # most of a 4x4, which is then reported as cut short


@attrs.frozen
class Record:
    """One puzzle of a file: its `grid`, or else the `error` that kept it from being read.

    `source` and `line` (from 1) say where the grid starts or the fault is. `title` is the puzzle's
    name or id, and `notice` a caveat about how it was read; each is "" where there is none.

    `grid` has the givens alone. With `keep_marks`, a saved game or a position also gives `entries`,
    the grid with the player's digits in it, and `candidates`, the digits that each cell lists, in
    reading order and empty where it lists none. A grid from a picture or a PDF has its `scan`,
    and its `line` is its number among the grids there. A row of a table has all its `columns` by
    name, and `puzzle_column` names the one that holds the puzzle.
    """

    grid: Grid | None
    error: FormatError | None = None
    source: str = ""
    line: int = 1
    title: str = ""
    notice: str = ""
    entries: Grid | None = attrs.field(default=None, kw_only=True, repr=False)
    candidates: tuple[frozenset[int], ...] = attrs.field(default=(), kw_only=True, repr=False)
    scan: Scan | None = attrs.field(default=None, kw_only=True, repr=False)
    columns: Mapping[str, Any] = attrs.field(factory=dict, kw_only=True, repr=False, hash=False)
    puzzle_column: str = attrs.field(default="puzzle", kw_only=True, repr=False)

    @property
    def setter(self) -> str:
        """The name of the puzzle's setter, or ""."""
        return self.grid.shape.author if self.grid else ""

    @property
    def place(self) -> str:
        """Where it is, as messages say it: `list.txt, line 3` or `photo.jpg, grid 1`."""
        return f"{self.source}, {'grid' if self.scan else 'line'} {self.line}"

    def fault(self, cause: str) -> FormatError:
        """Return an error that names this record's place, if it has a source."""
        if self.scan:  # a picture has no lines
            return FormatError(cause, self.place)
        return FormatError(cause, self.source, self.line) if self.source else FormatError(cause)

    @property
    def position(self) -> Grid | None:
        """The grid with its entries, and with a rule for each cell that lost a candidate."""
        grid = self.entries or self.grid
        if grid is None or not self.candidates:
            return grid
        from sudoku_core.notation.grids import with_marks

        return Grid(grid.cells, with_marks(grid.shape, grid.cells, self.candidates))

    def with_columns(self, values: Mapping[str, object]) -> Record:
        """Return it with more columns. Only a `solution` takes the place of one that it has."""
        return attrs.evolve(self, columns=_added(self.columns, values))


class Block(Run):
    """Consecutive lines that each hold a classic 9x9, with its title and columns beside it."""

    def records(self) -> Iterator[Record]:
        """Yield a record for each puzzle."""
        return (_record(found, self.source) for found in each_found([self]))

    def with_columns(self, values: Mapping[str, Sequence[object]]) -> Block:
        """Return it with more columns, as `Record.with_columns` does."""
        return attrs.evolve(self, columns=_added(self.columns, values))


_Items = Iterator[Record | Block]


def _added(columns: Mapping[str, Value], values: Mapping[str, Value]) -> dict[str, Value]:
    added = dict(columns)
    for name, value in values.items():
        if name == "solution":
            added[name] = added[name] if value is None and name in added else value
        else:
            names = (f"{name}_{number}" if number > 1 else name for number in count(1))
            added[next(own for own in names if own not in added)] = value
    return added


def _record(found: Found, source: str, keep_marks: bool = False) -> Record:
    grid = Grid(found.cells, found.shape) if found.cells else None
    has_entries = keep_marks and grid and found.placed not in (b"", found.cells)
    return Record(
        grid,
        None if grid else FormatError(found.cause, source, found.line or None),
        *(source, found.line or 1, found.title, found.notice if grid else ""),
        entries=Grid(found.placed, found.shape) if has_entries else None,
        candidates=found.candidates if keep_marks and grid else (),
        columns=found.columns or {},
        puzzle_column=found.puzzle_column,
    )


class _Options(TypedDict, total=False):
    name: str | None
    size: int | None
    keep_marks: bool
    as_read: bool
    variants: Iterable[str]


def read(source: Source, **options: Unpack[_Options]) -> Iterator[Grid]:
    """Yield the grids of a source, lazily, or raise `FormatError`. See `read_records`."""
    return (record.grid or as_grid(record) for record in read_records(source, **options))


def read_records(source: Source, **options: Unpack[_Options]) -> Iterator[Record]:
    """Yield a `Record` for each puzzle of a path or binary stream, going on past bad ones.

    The content tells the format. A source that cannot be opened, or that holds no puzzle, gives
    one record with the error. `name` replaces the path in records and messages. `size` is the side
    of grids whose text does not show it. `keep_marks` keeps a position's entries and candidates.
    `as_read` leaves out whatever was not read as rules, and `variants` names rules to add.
    """
    return records_in(read_blocks(source, **options))


def records_in(items: Iterable[Record | Block]) -> Iterator[Record]:
    """Yield a record for each puzzle."""
    for item in items:
        yield from item.records() if isinstance(item, Block) else [item]


def read_blocks(
    source: Source,
    *,
    name: str | None = None,
    size: int | None = None,
    keep_marks: bool = False,
    as_read: bool = False,
    variants: Iterable[str] = (),
) -> Iterator[Record | Block]:
    """Do as `read_records`, but give runs of lines with a classic 9x9 each as a `Block`."""
    from sudoku_core.notation import files, table  # a game starts sooner without the readers

    names = variants if isinstance(variants, str) else ",".join(variants)
    reader = partial(table.read_document, size=None if size is None else Shape.of_size(size).size)
    opened = os.fsdecode(source) if isinstance(source, str | os.PathLike) else source
    path = opened if isinstance(opened, str) else getattr(source, "name", None)
    if name is None:
        name = os.fsdecode(path) if isinstance(path, str | os.PathLike) else "input"
    first = [next(named := files.read_source(opened, name, reader))]
    has_members = first[0][0] != name
    # A stream cannot be searched for maps beforehand, so its first members are held.
    first += islice(named, _MOST_HELD) if has_members and not isinstance(opened, str) else ()
    items: _Items = (own for both in chain(first, named) for own in _converted(*both, keep_marks))
    if names or as_read:
        items = (_amended(own, names, as_read) for own in (records_in(items) if names else items))
    if has_members:
        maps = files.lone_maps([opened]) if isinstance(opened, str) else files.maps_among(first)
        items = _mapped(items, maps, as_read)
    yield from items


def with_maps(items: _Items, paths: Sequence[str], *, as_read: bool = False) -> _Items:
    """Yield what was read from some paths, with the regions of any map that is one of them."""
    from sudoku_core.notation import files

    return _mapped(items, files.lone_maps(paths), as_read)


def _mapped(items: _Items, maps: Mapping[str, Sequence[str]], as_read: bool) -> _Items:
    """Yield what was read, with the regions of the `maps` that are files of their own.

    A map is given only to givens that fit it, and that have no one solution without it. If just one
    map gives them one, it is theirs. Otherwise it is unread.
    """
    if not maps:
        yield from items
        return
    from sudoku_core.notation import names, places
    from sudoku_core.solving.verdict import judge

    alone, is_used = [], False  # a map is an error only if no puzzle takes one
    for record in records_in(items):
        if record.error and record.error.cause == places.MAP_ALONE:
            alone.append(record)
            continue
        grid = record.grid
        fitting: dict[str, Grid] = {}
        for name, labels in maps.items():
            with suppress(GridError):  # the map is of another size, or a rule needs the boxes
                if grid and not grid.shape.regions and not grid.is_full():
                    own = Grid(grid.cells, attrs.evolve(grid.shape, regions=labels))
                    fitting |= {name: own} if own.shape.regions and own.is_valid() else {}
        if grid and fitting and judge(grid).solutions != 1:
            solved = [name for name, own in fitting.items() if judge(own).solutions == 1]
            if len({fitting[name] for name in solved}) == 1:
                notice, is_used = f"its regions are those of {solved[0]}", True
                record = _reshaped(attrs.evolve(record, notice=notice), fitting[solved[0]].shape)
            elif not as_read:
                shape = names.with_unread(grid.shape, f"the map in {min(fitting)}")
                record = _reshaped(record, shape)
        yield record
    yield from () if is_used else alone


def _converted(source: str, item: Any, keep_marks: bool) -> _Items:
    """Yield a run's block, a puzzle's record, or a record for each grid of a picture."""
    if isinstance(item, Run):
        yield Block(item.data, source, *attrs.astuple(item, recurse=False)[2:])
    elif isinstance(item, Found):
        yield _record(item, source, keep_marks)
    else:
        from sudoku_core.notation.lines import reported
        from sudoku_core.pictures import scans_in

        for number, scan in enumerate(reported(scans_in(item)), 1):
            if isinstance(scan, FormatError | Found):
                yield _record(Found(cause=scan.cause), source)
            else:
                entries = scan.grid if keep_marks and scan.entries else None
                record = Record(scan.givens, None, source, number, entries=entries, scan=scan)
                yield attrs.evolve(record, notice=scan.notice)


def _amended(record: Record | Block, variants: str, as_read: bool) -> Record | Block:
    if isinstance(record, Block) or record.grid is None:
        return record
    from sudoku_core.rules import with_variant

    try:
        shape = with_variant(record.grid.shape.as_read if as_read else record.grid.shape, variants)
    except (OptionError, GridError) as error:
        with_variant(Shape(), variants)  # a name that fits no grid is the caller's fault
        return attrs.evolve(record, grid=None, error=record.fault(str(error)))
    return _reshaped(record, shape)


def _reshaped(record: Record, shape: Shape) -> Record:
    grid, entries = (own and Grid(own.cells, shape) for own in (record.grid, record.entries))
    return attrs.evolve(record, grid=grid, entries=entries)


def nth_record(records: Iterable[Record], number: int) -> Record:
    """Return the record with a number, from 1, or raise `FormatError`. No later one is read."""
    last, record = 0, Record(None)
    for last, record in enumerate(records, 1):
        if last == number:
            return record
    if last == 1 and record.error:  # the source itself is at fault
        raise record.error
    raise FormatError(f"there is no puzzle {number:,}; the last is {last:,}", record.source)


def is_puzzle_text(argument: str) -> bool:
    """Say whether a command's argument is a puzzle, a link or an ID, not the name of some file."""
    # Windows drops the dots at the end of a name, and so takes an empty grid for this folder.
    if os.path.lexists(argument) and (argument.strip(".") or argument in (".", "..")):
        return False
    if _NO_NAME.search(argument):
        return True
    cells = sum(symbol.isdigit() or symbol in ".-_*xX" for symbol in argument)
    letters = sum(map(str.isalpha, argument.replace("x", "")))
    is_mostly_cells = cells >= _FEWEST_CELLS and cells > 2 * letters
    return cells >= 81 or (is_mostly_cells and not _FILE_ENDING.search(argument))
