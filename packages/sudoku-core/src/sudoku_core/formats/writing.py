"""Write puzzles to a path or a stream, so that they read back the same."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TextIO

import attrs

from sudoku_core.board.shape import SIZES, Shape
from sudoku_core.errors import FormatError, OptionError
from sudoku_core.formats.reading import Block, Record
from sudoku_core.grid import Grid, GridLike, as_grid, several
from sudoku_core.notation import table, words
from sudoku_core.notation.cursor import MAX_DOCUMENT
from sudoku_core.notation.found import Found, Item
from sudoku_core.notation.grids import usual_shape
from sudoku_core.text import listed, unknown

Writable = GridLike | Record | Block | tuple[Record, Mapping[str, object]]

_DOCUMENTS = ("json", "opensudoku")  # they are read whole, so their size has a limit
_MAX_TITLE = 1000
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts
_OTHER_KINDS = (
    *(".pdf", ".png", ".svg", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".html"),
    *(".xlsx", ".xls", ".ods", ".docx", ".tsv", ".parquet", ".npy", ".yaml", ".yml", ".toml"),
    *(".zip", ".tar", ".gz", ".xz", ".bz2", ".7z", ".sdx", ".ksudoku"),
)
_OTHER_SUFFIXES = {".ndjson": ("jsonl",), ".xml": ("opensudoku",), ".jsonl": ("jsonl", "fpuzzles")}


class Format(table.Notation):
    """A way to write puzzles."""

    titles = property(lambda self: "titles" in self.keeps, doc="Whether it keeps titles.")
    rules = property(lambda self: "rules" in self.keeps, doc="Whether it keeps any rule.")
    has_columns = property(lambda self: "columns" in self.keeps, doc="Whether it is a table.")

    def holds(self, grid: Grid) -> bool:
        """Say whether a grid can be written, and still be the same puzzle."""
        return not _refusal(grid, self)


FORMATS: Mapping[str, Format] = MappingProxyType(
    {own.name: Format(*own) for own in table.NOTATIONS if own.write}
)
"""Every format that `write` knows, by name."""

_LINE_OR_LINK = Format("line", write=table.lines(words.to_word, "."), keeps="rules")


def write(
    items: Iterable[Writable],
    target: str | os.PathLike[str] | TextIO,
    format: str | None = None,
    *,
    columns: Sequence[str] = (),
    as_read: bool = False,
) -> None:
    """Write grids, records or blocks to a path or a text stream, in one of `FORMATS`.

    With no format, the path's suffix names it, or else each puzzle is a line if that can hold it,
    and otherwise a link. `columns` names further columns of CSV or JSON; an item is then a record
    paired with a mapping of their values. A record with an error leaves a comment in its place. A
    path is replaced only once all is written. Raises `FormatError` for a puzzle that the format
    would change, but `as_read` lets it leave out prose, drawings and candidates.
    """
    if isinstance(target, str | os.PathLike):
        from sudoku_core.files import write_file

        format = format_for(target, format)
        write_file(target, texts(items, format, columns=columns, as_read=as_read))
    else:
        target.writelines(texts(items, format, columns=columns, as_read=as_read))


def to_text(grid: GridLike | Record, format: str | None = "line", *, as_read: bool = False) -> str:
    """Return what a file of that format would hold for one puzzle."""
    return "".join(texts([grid], format, as_read=as_read))


def to_word(grid: Grid, title: str = "") -> str:
    """Return a puzzle as one word that reads back the same: its cells, or else a link."""
    return words.to_word(Found(bytes(grid.cells), grid.shape, title=_one_line(title)))


def format_for(path: str | os.PathLike[str], format: str | None = None) -> str | None:
    """Return the format for a file, by its suffix. Raise `OptionError` if the two disagree."""
    suffix = os.path.splitext(path)[1].lower()  # noqa: PTH122 - pathlib is slow to import
    own = tuple(name for name, kind in FORMATS.items() if kind.suffix == suffix != ".txt")
    names = _OTHER_SUFFIXES.get(suffix, own)
    if suffix in _OTHER_KINDS:
        suffixes = listed(dict.fromkeys(kind.suffix for kind in FORMATS.values()), "or")
        raise OptionError(f"puzzles are not written as {suffix}; end the name in {suffixes}")
    if format in FORMATS and names and format not in names:
        raise OptionError(f"{path} would hold {format}, though its name ends in {suffix}")
    return format or next(iter(names), None)


def texts(
    items: Iterable[Writable],
    format: str | None = None,
    *,
    columns: Sequence[str] = (),
    as_read: bool = False,
) -> Iterator[str]:
    """Return the pieces of text that `write` would write, lazily."""
    if format is not None and format not in FORMATS:
        raise unknown("format", format, FORMATS)
    kind = _LINE_OR_LINK if format is None else FORMATS[format]
    if columns and not kind.has_columns:
        raise OptionError(f"the {kind.name} format has no columns; choose csv, json or jsonl")
    assert kind.write
    fitted = (_fitted(item, kind, columns, as_read) for item in several(items))
    pieces = kind.write(filter(None, fitted))
    return _within_limit(pieces, kind) if kind.name in _DOCUMENTS else pieces


def _within_limit(pieces: Iterator[str], kind: Format) -> Iterator[str]:
    size = 0
    for piece in pieces:
        if (size := size + len(piece)) >= MAX_DOCUMENT:
            raise FormatError(
                f"a document in the {kind.name} format holds at most {MAX_DOCUMENT // 10**6} MB; "
                "write a list this long as line, csv or jsonl"
            )
        yield piece


def _fitted(item: Writable, kind: Format, columns: Sequence[str], as_read: bool) -> Item:
    """Return an item as a format's writer takes it, with only the rules that the format holds."""
    match item:
        case Block():
            is_fit = not kind.titles or "".join(item.titles).isprintable()
            return item if is_fit else attrs.evolve(item, titles=[*map(_one_line, item.titles)])
        case (Record() as own, Mapping() as values):
            record = own.with_columns({name: values.get(name) for name in columns})
        case _:
            record = item if isinstance(item, Record) else Record(as_grid(item))
    found = Found(columns=record.columns, puzzle_column=record.puzzle_column)
    if (grid := record.grid) is None:
        return found.spoilt(_one_line(str(record.error)))
    if cause := _refusal(grid, kind, as_read=as_read):
        raise record.fault(cause)
    shape = grid.shape.as_read if as_read else grid.shape
    # A line is enough for candidates that the answer does not need.
    may_be_line = kind is _LINE_OR_LINK and shape.rules and _has_only_marks(shape)
    if may_be_line and _is_its_digits(grid):
        shape = usual_shape(shape.size)
    return found._replace(cells=bytes(grid.cells), shape=shape, title=_one_line(record.title))


def _refusal(grid: Grid, kind: Format, *, as_read: bool = False) -> str:
    """Return why a format cannot take a grid, if it cannot."""
    shape = grid.shape
    if shape.size not in kind.sizes and kind.sizes != SIZES:
        sizes = listed(f"{size}x{size}" for size in kind.sizes)
        return f"the {kind.name} format holds only {sizes} grids, not {shape}"
    if kind.rules or shape.is_classic or _is_its_digits(grid):
        return ""
    cannot = f"the {kind.name} format cannot hold this puzzle's"
    if not _has_only_marks(shape.as_read):
        rules = f"rules ({shape.as_read.variant})" if shape.as_read.variant else "upright boxes"
        return f"{cannot} {rules}; choose link or fpuzzles"
    parts = [*shape.unread, *["fog"] * shape.has_fog, *["candidates"] * bool(shape.as_read.rules)]
    cause = f"{cannot} {listed(parts or ['drawings'])}, and its answer may depend on them"
    return "" if as_read else f"{cause}; choose link or fpuzzles, or give --as-read"


def _has_only_marks(shape: Shape) -> bool:
    """Say whether a shape has the usual boxes, and no rule but the candidates of its cells."""
    is_boxed = shape.houses == usual_shape(shape.size).houses
    return is_boxed and all(rule.name == "pencil-marks" for rule in shape.rules)


def _is_its_digits(grid: Grid) -> bool:
    """Say whether a grid's digits alone can stand for it: they are, or they lead to, its answer."""
    shape = grid.shape
    if grid.is_full() and grid.is_valid():
        return True
    if not _has_only_marks(shape.as_read):
        return False
    if not shape.rules:
        return True
    from sudoku_core.solving.verdict import judge

    bare = judge(Grid(grid.cells, usual_shape(shape.size)))
    return bare.solutions == 1 and judge(grid).solutions == 1


def _one_line(text: str) -> str:
    """Return text that cannot end its line or command a terminal."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() or c in _JOINERS else " " for c in text)
    return text.strip()[:_MAX_TITLE].rstrip()
