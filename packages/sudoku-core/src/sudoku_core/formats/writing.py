"""Write puzzles to a path or a stream, so that they read back the same."""

from __future__ import annotations

import csv
import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from types import MappingProxyType
from typing import Any, NamedTuple, TextIO

import attrs

from sudoku_core import links
from sudoku_core.board.shape import SIZES, Shape
from sudoku_core.errors import FormatError, OptionError
from sudoku_core.formats.reading import Block, Record
from sudoku_core.grid import Grid, GridLike, as_grid, several
from sudoku_core.notation import TO_TEXT, pattern
from sudoku_core.notation.companions import APART, needs_parting, statement_in
from sudoku_core.notation.found import Found, Item, Run, each_found
from sudoku_core.notation.grids import in_rows, repeats, shows_size, usual_shape
from sudoku_core.notation.lines import MAX_DOCUMENT, Kind
from sudoku_core.notation.lists import FORMULA, Columns, as_texts, header_of
from sudoku_core.notation.names import Holds, holds_of
from sudoku_core.notation.table import read_document
from sudoku_core.text import listed, unknown

Writable = GridLike | Record | Block | tuple[Record, Mapping[str, object]]

_MAX_TITLE = 1000
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts
_OTHER_KINDS = (
    *(".pdf", ".png", ".svg", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".html"),
    *(".xlsx", ".xls", ".ods", ".docx", ".tsv", ".parquet", ".npy", ".yaml", ".yml", ".toml"),
    *(".zip", ".tar", ".gz", ".xz", ".bz2", ".7z", ".sdx", ".ksudoku"),
)
_OTHER_SUFFIXES = {".ndjson": ("jsonl",), ".xml": ("opensudoku",), ".jsonl": ("jsonl", "fpuzzles")}
_LOOKAHEAD = 1000  # records that show which columns a table needs
_UNGUARDED = pattern(rf"(^|;){FORMULA}")
_HARMLESS = bytes(byte for byte in range(128) if chr(byte).isalnum() or chr(byte) in "._/:() ")
_CONTROLS = dict.fromkeys((*range(9), *range(11, 32), *range(127, 160), 0x2028, 0x2029), " ")


class Format(NamedTuple):
    """A way to write puzzles. If its `sizes` are all of `SIZES`, it holds every size."""

    name: str
    suffix: str
    description: str
    write: Callable[[Iterator[Item]], Iterator[str]]
    titles: bool = False
    rules: bool = False
    has_columns: bool = False
    sizes: tuple[int, ...] = SIZES

    def holds(self, grid: Grid) -> bool:
        """Say whether a grid can be written, and still be the same puzzle."""
        return not _refusal(grid, self)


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


def to_word(grid: Grid) -> str:
    """Return a puzzle as one word that reads back the same: its cells, or else a link."""
    return _as_word(Found(bytes(grid.cells), grid.shape))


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
    fitted = (_fitted(item, kind, columns, as_read) for item in several(items))
    pieces = kind.write(filter(None, fitted))
    return _within_limit(pieces, kind) if format in ("json", "opensudoku") else pieces


def _within_limit(pieces: Iterator[str], kind: Format) -> Iterator[str]:
    """Refuse a document that is too large to be read back, since it is read whole."""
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


def _lines(spell: Callable[[Found], str], items: Iterator[Item]) -> Iterator[str]:
    """Yield a puzzle a line. Where that is only its cells, a run is written in one piece."""
    blank = "0" if spell is _as_zeros else "." * (spell in (_as_line, _as_word))
    for item in items if blank else each_found(items):
        if isinstance(item, Run):
            yield item.data.decode().replace(".", blank)
        else:
            yield f"# {item.cause}\n" if item.cause else f"{spell(item)}\n"


def _rows(spell: Callable[[Found], list[str]], items: Iterator[Item]) -> Iterator[str]:
    """Yield a row a line. A comment parts grids that a reader would join."""
    last, is_sized = Found(), False
    for number, found in enumerate(each_found(items)):
        lines = [f"# {found.cause}"]
        if not found.cause:
            # A size, once it is stated, holds for all that follow.
            is_sized = is_sized or not (shows_size(found) or found.is_full)
            lines = [f"# size: {found.shape}"] * is_sized + [APART] * needs_parting(last, found)
            lines, last = lines + spell(found), found
        yield "\n" * bool(number) + "\n".join([*lines, ""])


def _as_word(found: Found) -> str:
    is_clear = shows_size(found) or (found.is_full and not repeats(found.cells, found.shape))
    if is_clear and found.shape == usual_shape(found.shape.size):
        return found.text
    return links.to_fpuzzles_link(found.shape, found.cells, found.title)


def _as_line(found: Found) -> str:
    return found.text + ("" if shows_size(found) or found.is_full else f" # size: {found.shape}")


def _as_boxed(found: Found) -> list[str]:
    bare = in_rows(found.text, found.shape)
    rows = [f"+-{own}-+" if "-" in own else f"| {own} |" for own in bare]
    rule = next((row for row in rows if "-" in row), f"+{'-' * (len(rows[0]) - 2)}+")
    mark = "#D" if statement_in(f"# {found.title}", Kind.COMMENT)[1] else "#"  # a title is no rule
    return [f"{mark} {found.title}"] * bool(found.title) + [rule, *rows, rule]


def _as_sdk(found: Found) -> list[str]:
    fields = {"A": " ".join(found.shape.author.split()), "D": found.title}
    return [f"#{key} {own}" for key, own in fields.items() if own] + re.findall(".{9}", found.text)


def _as_ss(found: Found) -> list[str]:
    rows = in_rows(found.text, found.shape)
    return [row.replace(" ", "") if "|" in row else "-" * 11 for row in rows]


def _opensudoku(items: Iterator[Item]) -> Iterator[str]:
    """Yield a collection. The app keeps a game's note only from a file like its own exports."""
    from html import escape

    first = [*islice(founds := each_found(items), 10_000)]  # more than a phone's collection has
    start, end = "<opensudoku>\n  <name>Sudoku</name>", ""
    if any(found.title for found in first):
        start, end = '<opensudoku version="2">\n<folder name="Sudoku" created="0">', "</folder>\n"
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n{start}\n'
    for found in chain(first, founds):
        text = escape(found.cause or found.title).encode("ascii", "xmlcharrefreplace").decode()
        game = f'<game data="{_as_zeros(found)}"' + (f' note="{text}"' if text else "")
        yield f"  <!-- {text.replace('--', '-&#45;')} -->\n" if found.cause else f"  {game} />\n"
    yield f"{end}</opensudoku>\n"


def _table_of(item: Item) -> Columns:
    """Return the columns of a puzzle or a run: its own, and any that it needs to read back."""
    key, is_row = item.puzzle_column, item.puzzle_column in item.columns
    if isinstance(item, Run):
        columns = {**item.columns} if is_row else {key: (), **item.columns}
        columns[key] = item.data.decode().split()
        titles = () if is_row else item.titles
        extras = {"solution": item.solutions.decode().split(), "title": titles}
    else:
        row = {**item.columns} if is_row else {key: "", **item.columns}
        if item.cells:
            is_said = is_row and not item.shape.is_classic and _says_all(item)
            row[key] = item.text if is_said else _as_word(item)
        columns = {name: [value] for name, value in row.items()}
        others = as_texts([own for name, own in row.items() if name != key])
        is_titled = item.title.split() in map(str.split, others)
        extras = {"title": ["" if is_titled else item.title]}
        if row[key] == item.text:  # a link holds these itself
            solution = bytes(item.shape.solution).translate(TO_TEXT).decode()
            extras = {"solution": [solution], "author": [item.shape.author], **extras}
    counts = [name for name in columns if name == "solutions" and len(str(columns[name][0])) < 16]
    held = {holds_of(name) for name in columns if name not in counts} - {Holds.TITLE}
    return columns | {k: own for k, own in extras.items() if any(own) and holds_of(k) not in held}


def _says_all(found: Found) -> bool:
    """Say whether a record's own columns state its rules, so that it needs no link."""
    others = {name: own for name, own in found.columns.items() if name != found.puzzle_column}
    text = json.dumps({**others, "puzzle": found.text}, default=str)
    again = each_found(read_document([text], None))
    return [(own.cells, own.shape) for own in again] == [(found.cells, found.shape)]


def _csv_table(items: Iterator[Item]) -> Iterator[str]:
    """Yield a table. A record with a column that the first ones lack gets a new header above it."""
    first: list[Item] = []
    for item in islice(items, _LOOKAHEAD):
        first.append(item)
        if isinstance(item, Run) and len(item) > 1:
            break
    model = next((own for own in first if own.columns), Found())
    known = header_of(_csv_lines([[name] for name in model.columns]).strip())
    key = known.key if known and known.key == model.puzzle_column else "puzzle"  # so it reads back

    def table_of(item: Item) -> Columns | str:
        if isinstance(item, Found) and item.cause and item.puzzle_column not in item.columns:
            # One field, so that no part of a message can become a formula.
            return f"# {item.cause.replace(',', '').replace(';', ':')}\n"
        table = _table_of(item).items()
        return {key if name == item.puzzle_column else name: own for name, own in table}

    tables = [*map(table_of, first)]
    header = [*dict.fromkeys(chain(*(own for own in tables if not isinstance(own, str))))] or [key]
    yield _csv_lines([[name] for name in header])
    for table in chain(tables, map(table_of, items)):
        if isinstance(table, str):
            yield table
            continue
        if not table.keys() <= {*header}:
            header = [*dict.fromkeys([*header, *table])]
            yield _csv_lines([[name] for name in header])
        yield _csv_lines([table.get(name) or [""] * len(table[key]) for name in header])


def _csv_lines(columns: list[Sequence[Any]]) -> str:
    texts = [*map(as_texts, columns)]
    odd = ["".join(own).encode("ascii", "replace").translate(None, _HARMLESS) for own in texts]
    if not any(odd):
        return "\n".join([*map(",".join, zip(*texts, strict=True)), ""])
    for at in (at for at, is_odd in enumerate(odd) if is_odd):
        texts[at] = [_UNGUARDED.sub(r"\1'", own.translate(_CONTROLS)) for own in texts[at]]
    csv.writer(stream := io.StringIO(), lineterminator="\n").writerows(zip(*texts, strict=True))
    return stream.getvalue()


def _objects(item: Item) -> Iterable[str]:
    dump = partial(json.dumps, default=str)
    if isinstance(item, Found) and item.cause:
        return [dump({**item.columns, "error": item.cause})]
    table = _table_of(item)
    form = ", ".join(f"{dump(name).replace('%', '%%')}: %s" for name in table)
    texts = (
        map(dump, own)
        if len(own) == 1 or {list, dict} & {*map(type, own)}
        else dump(own, separators=("\n", ""))[1:-1].split("\n")  # many times faster
        for own in table.values()
    )
    objects = map(f"{{{form}}}".__mod__, zip(*texts, strict=True))
    is_mixed = "" in table.get("title", ()) and "title" not in item.columns
    return (own.replace(', "title": ""}', "}") for own in objects) if is_mixed else objects


def _json_lines(items: Iterator[Item]) -> Iterator[str]:
    return ("\n".join([*_objects(item), ""]) for item in items)


def _json_list(items: Iterator[Item]) -> Iterator[str]:
    before = "["
    for item in items:
        yield f"{before}\n  " + ",\n  ".join(_objects(item))
        before = ","
    yield f"{before.strip(',')}\n]\n"


def _as_zeros(found: Found) -> str:
    return found.text.replace(".", "0")


def _as_grid(found: Found) -> list[str]:
    return [" ".join(row) for row in re.findall("." * found.shape.size, found.text)]


def _link(name: str, suffix: str, description: str, writer: str) -> Format:
    write = partial(_lines, lambda own: getattr(links, writer)(own.shape, own.cells, own.title))
    return Format(name, suffix, description, write, titles=True, rules=True)


_nine = partial(Format, sizes=(9,))
_table = partial(Format, titles=True, rules=True, has_columns=True)
_FORMATS = (
    Format("line", ".txt", "one puzzle a line, with dots for blanks", partial(_lines, _as_line)),
    Format("grid", ".txt", "a row a line, with spaces between the cells", partial(_rows, _as_grid)),
    Format("boxed", ".txt", "a grid with borders", partial(_rows, _as_boxed), titles=True),
    _nine("sdk", ".sdk", "SadMan Sudoku and SudoCue", partial(_rows, _as_sdk), titles=True),
    _nine("ss", ".ss", "Simple Sudoku", partial(_rows, _as_ss)),
    _nine("sdm", ".sdm", "a line each, with zeros for blanks", partial(_lines, _as_zeros)),
    _nine("opensudoku", ".opensudoku", "OpenSudoku's XML", _opensudoku, titles=True),
    _table("csv", ".csv", "a table with a puzzle in each row", _csv_table),
    _table("json", ".json", "a list with an object for each puzzle", _json_list),
    _table("jsonl", ".jsonl", "an object a line", _json_lines),
    _link("fpuzzles", ".json", "f-puzzles' JSON, an object a line", "to_fpuzzles_json"),
    _link("link", ".txt", "a link to f-puzzles on each line", "to_fpuzzles_link"),
    _link("sudokupad", ".txt", "a link to SudokuPad on each line", "to_sudokupad_link"),
)
FORMATS: Mapping[str, Format] = MappingProxyType({own.name: own for own in _FORMATS})
"""Every format that `write` knows, by name."""
_LINE_OR_LINK = Format("line", ".txt", "", partial(_lines, _as_word), rules=True)
