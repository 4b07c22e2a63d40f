"""The table of named formats: the sign by which each is known, and the function that reads it.

To add one, write a module in `named/` and give it a row here. The module is imported only when its
sign is met. A reader yields a `Found` for each puzzle, raises `FormatError` to refuse, and yields
nothing if the sign misled. Of the rows that apply, the first to yield wins.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from sudoku_core.errors import FormatError, GridError
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.limits import MAX_LINE, TOO_DEEP, LimitError
from sudoku_core.formats.patterns import pattern
from sudoku_core.formats.sources.decoding import Cursor

Reader = Callable[[Any], Iterator[Any]]

# A pattern for a file's first bytes. The reader takes a `files.File`, and may also yield files.
BINARY = (
    (rb"PK\x03\x04|PK\x05\x06", "archives.read_zip"),
    (rb"\x1f\x8b|\xfd7zXZ\0|BZh\d1AY", "archives.read_compressed"),
    (rb"(?s:.{257})ustar[\0 ]", "archives.read_tar"),
    # PDF, PNG, JPEG, GIF and TIFF; then WebP, BMP, and AVIF or HEIC.
    (rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*", "pictures.read"),
    (rb"(?s:RIFF.{4}WEBP|BM.{4}\0{4}|\0...ftyp(?:avi|he|mi))", "pictures.read"),
    (rb"\xd0\xcf\x11\xe0", "refusals.old_workbook"),
    (rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", "refusals.archive"),
)

# A pattern that is sought in each line of text. The reader takes a `Spot` for each match.
TEXT = (
    (r'^\{"', "literals.read"),  # JSON lines come first only for speed
    (r"^\s*<[?!A-Za-z]", "markup.read"),  # <sudoku>
    (r"^SAVEFILE:", "solo.read_save"),
    (r"^\s*\[(?i:state|pencilmarks|colou?rs)\]\s*$", "sadman.read_section"),
    (r"^\s*\w+ *(?:=|<-) *c?[(\[]\d[\d, ]+[)\]]", "triples.read_vectors"),  # i = c(1, 1, 2)
    (r"^\W*+(?:[RrCc]?\d{1,3}(?!\d)\W*+){3,33}+$", "cage_lists.read"),  # 15 1,1 1,2
    (r"^\W{0,12}\d\d?[ \t,;]+\d\d?[ \t,;]+\d\d?\W*(?:$|[#%/])", "triples.read"),  # 1 4 3
    (r"^[^(]{0,40}\( ?\d\d?, ?\d\d?(?:, ?\d\d? ?\)|\) ?[:=] ?\d)", "triples.read"),  # f(1,4,3)
    (r"^(?:\s*\w+\[\d[][\d, ]+:?= ?|[Rr]\d[Cc]\d ?[=: ] ?)\d", "triples.read"),  # a[1][4]=3, r1c4=3
    (r"^\s*\d\d[1-9]\b", "triples.read_packed"),  # 143
    (r"^\s*- \{? ?\w+: *\d\d?\b", "triples.read_records"),  # - row: 1
    # JSON and code come before links, which may stand in their strings.
    (r"^[^\[{]*+[\[{]", "literals.read"),
    # These start with a plain letter and look back from it, which is several times faster.
    (r"N(?:(?<=load=N)|(?<=fpuzzlesN)|(?<=fpuzN)|(?<!\SN)(?=4Ig))", "fpuzzles.read_link"),
    (r"x(?<=\dx)\d:\w*:k:", "killer.read"),  # 3x3::k:
    (r"[xj](?<=\d.)[a-z\d]{0,12}(?::|%3A|#|%23)", "solo.read_id"),  # 3x3k:
    (r"[?&;](s|bd)=([^\s&#\"'<>)\],;]*)", "links.read"),  # ?bd=
    (r"\.(?:app|com|io|link|ly)/", "refusals.link"),
    (r"^(?=[^+:]*+[+:]).*?(?:\+[1-9]|:\d{3}\b)", "hodoku.read"),  # +5 among cells, or :512
    (r"^(?:[ ,|]*+[A-Y\d._*-]){25}[ |]*$", "refusals.letters"),  # a row of a 25x25
    # A row of labels, and a single cell. Their readers look at the lines below.
    (r"^(?:[\w.\s,|]{4,70}$|[A-Za-z]{81}\b)", "maps.read"),
    (r"^(?:\s*- )*\s?(?:.|null)\s?$", "column.read"),
)

# The keys of an object in JSON, XML or the like. The reader takes that object.
OBJECTS = (
    ({"size", "grid"}, "fpuzzles.read_object"),
    ({"opensudoku"}, "opensudoku.read"),
    ({"ksudoku"}, "ksudoku.read"),
)

_TEXT_SIGNS = [(pattern(sign), name) for sign, name in TEXT]


class Spot(NamedTuple):
    """Where a sign was met. A format of several lines takes the others from `cursor`."""

    match: re.Match[str]
    text: str
    number: int
    previous: str  # the line above
    cursor: Cursor
    size: int | None


@cache
def reader(name: str) -> Reader:
    """Return the function that a row of the table names."""
    module, _, function = name.partition(".")
    found: Reader = getattr(import_module(f"sudoku_core.formats.named.{module}"), function)
    return found


def read_text(
    text: str, number: int, previous: str, cursor: Cursor, size: int | None
) -> Iterator[Found]:
    """Yield the puzzles of the named format that starts in a line, if one does."""
    for sign, name in _TEXT_SIGNS:
        if not sign.search(text, 0, MAX_LINE):
            continue
        found = None
        for match in sign.finditer(text, 0, MAX_LINE):
            for found in _reported(name, Spot(match, text, number, previous, cursor, size)):
                yield found._replace(line=found.line or number, span=range(number, cursor.line))
        if found or cursor.line > number + 1:
            return


def read_object(fields: Mapping[str, Any]) -> list[Found]:
    """Return the puzzles of an object that is in a named format."""
    names = [name for keys, name in OBJECTS if keys <= fields.keys()]
    return [found for name in names for found in _reported(name, fields)]


def _reported(name: str, argument: object) -> Iterator[Found]:
    try:
        yield from reader(name)(argument)
    except LimitError:
        raise
    except FormatError as error:
        yield Found(cause=error.cause, line=error.line or 0)
    except GridError as error:
        yield Found(cause=str(error))
    except RecursionError:  # documents in each other's strings
        yield Found(cause=TOO_DEEP)
