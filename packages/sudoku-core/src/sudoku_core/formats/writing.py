"""Write puzzles to a path or a stream, so that they read back the same."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, starmap
from typing import TextIO

import attrs

from sudoku_core.arguments import GridLike, as_grid, several
from sudoku_core.errors import FormatError, OptionError
from sudoku_core.formats import styles
from sudoku_core.formats.grids.companions import APART, join, solves, with_progress
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.grids.names import PROGRESS, SOLUTION
from sudoku_core.formats.limits import MAX_DOCUMENT
from sudoku_core.formats.record import Block, Record
from sudoku_core.formats.styles import ALL_FORMATS, NO_COLUMNS, Columns, Format
from sudoku_core.grid import Grid
from sudoku_core.text import listed, unknown

Item = GridLike | Record | Block | tuple[Record, Columns]

_WITH_COLUMNS = {"csv": styles.csv_record, "json": styles.json_record}
_LOOKAHEAD = 10_000  # more puzzles than a collection for a phone has
_MAX_TITLE = 1000
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


def write(
    items: Iterable[Item],
    target: str | os.PathLike[str] | TextIO,
    format: str | None = "line",
    *,
    columns: Sequence[str] = (),
) -> None:
    """Write grids or records to a path or a text stream, in one of `ALL_FORMATS`.

    With None for a format, a puzzle is a line if that can hold it, and else a link. `columns` names
    further columns of CSV or JSON; an item is then a record paired with a mapping of their values.
    A record with an error leaves a comment in its place. A path is replaced only once all is
    written. Raises `FormatError` for a size or rules that the format cannot hold.
    """
    texts = _texts(several(items), _style(format, columns), columns)
    if isinstance(target, str | os.PathLike):
        from sudoku_core.formats.replacing import replacing

        with replacing(target) as stream:
            stream.writelines(texts)
    else:
        target.writelines(texts)


def to_text(grid: GridLike | Record, format: str | None = "line") -> str:
    """Return what a file of that format would hold for one puzzle."""
    return "".join(_texts([grid], _style(format)))


def _style(name: str | None, columns: Sequence[str] = ()) -> Format:
    if name is not None and name not in ALL_FORMATS:
        raise unknown("format", name, ALL_FORMATS)
    style = styles.LINE_OR_LINK if name is None else ALL_FORMATS[name]
    if columns and name not in _WITH_COLUMNS:
        raise OptionError(f"the {style.name} format has no columns; choose csv or json")
    if columns and name == "csv":
        return attrs.evolve(style, opening=f"puzzle,{','.join(columns)},title\n")
    return style


def _texts(items: Iterable[Item], style: Format, columns: Sequence[str] = ()) -> Iterator[str]:
    if style.name == "opensudoku":
        items = iter(items)
        first = list(islice(items, _LOOKAHEAD))
        items = chain(first, items)
        if any(isinstance(item, Record) and item.title for item in first):
            style = styles.TITLED_OPENSUDOKU
    # The opening waits for the first entry, so that a refusal comes before any output.
    before = style.opening
    size = 0
    for entry in _entries(items, style, columns):
        size += len(before) + len(entry)
        if style.closing and size + len(style.closing) >= MAX_DOCUMENT:
            raise FormatError(
                f"a document in the {style.name} format holds at most {MAX_DOCUMENT // 10**6} MB; "
                "write a list this long as line, sdm or csv"
            )
        yield before + entry
        before = style.between
    yield style.closing if size else style.opening + style.closing


def _entries(items: Iterable[Item], style: Format, columns: Sequence[str]) -> Iterator[str]:
    def spelled(record: Record, values: Columns) -> str:
        if record.grid is None:
            return style.comment(_one_line(str(record.error)))
        if not style.holds(record.grid):
            raise _refusal(record.grid, record, style)
        if columns:
            own = {name: values.get(name) for name in columns}
            return _WITH_COLUMNS[style.name](record.grid, _one_line(record.title), own)
        return style.spell(record.grid, _one_line(record.title))

    if style.between == "\n":  # tables, of which one may pass for another's companion
        for record, is_apart in _marked(own for item in items for own, _ in _records(item)):
            yield f"{APART}\n" * is_apart + spelled(record, NO_COLUMNS)
        return
    for item in items:
        if isinstance(item, Block) and style.name in ("line", "sdm"):
            yield (item.data if style.name == "line" else item.data.replace(b".", b"0")).decode()
        else:
            yield from starmap(spelled, _records(item))


def _marked(records: Iterator[Record]) -> Iterator[tuple[Record, bool]]:
    """Yield each record, and whether a comment must keep a reader from joining it to the last."""
    count, last = 0, Found()
    while record := next(records, None):
        found = Found(record.grid, title=record.title)
        is_apart = bool(found.grid and join(last, found))
        is_apart |= bool(SOLUTION.search(last.title)) and solves(last.grid, found.grid)
        if not is_apart and with_progress(last, found):
            is_apart = bool(PROGRESS.search(f"{last.title} {found.title}"))
            if count == 1:  # with no such title, only two grids alone are joined
                third = list(islice(records, 1))
                is_apart |= not (third and third[0].grid)
                records = chain(third, records)
        yield record, is_apart
        count, last = (count + 1, found) if found.grid else (count, last)


def _records(item: Item) -> Iterable[tuple[Record, Columns]]:
    match item:
        case Block():
            return ((record, NO_COLUMNS) for record in item.records())
        case Record():
            return [(item, NO_COLUMNS)]
        case (Record() as record, Mapping() as values):
            return [(record, values)]
    return [(Record(as_grid(item)), NO_COLUMNS)]


def _refusal(grid: Grid, record: Record, style: Format) -> FormatError:
    if styles.has_rules(grid):
        rules = f"rules ({grid.shape.variant})" if grid.shape.variant else "upright boxes"
        cause = (
            f"the {style.name} format cannot hold this puzzle's {rules}; choose link or fpuzzles"
        )
    else:
        sizes = listed(f"{size}x{size}" for size in style.sizes)
        cause = f"the {style.name} format holds only {sizes} grids, not {grid.shape}"
    return record.fault(cause)


def _one_line(text: str) -> str:
    """Return text that cannot end its line or command a terminal."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() or c in _JOINERS else " " for c in text)
    return text.strip()[:_MAX_TITLE].rstrip()
