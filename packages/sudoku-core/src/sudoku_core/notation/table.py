"""The table of formats: the sign by which each is known, and its reader and writer.

A text's format is chosen once, from how it starts. That reader takes the lines that are its own,
and any that are left, like all text with no sign, are read as free text.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from sudoku_core import links
from sudoku_core.board.shape import SIZES
from sudoku_core.notation import columns, freetext, literals, programs, words
from sudoku_core.notation.cells import in_rows, shows_size
from sudoku_core.notation.companions import APART, needs_parting
from sudoku_core.notation.cursor import Cursor, Reading
from sudoku_core.notation.found import Found, Item, Run, each_found

Reader = Callable[[Cursor], Iterator[Item]]
Writer = Callable[[Iterator[Item]], Iterator[str]]

_HEAD = 2000  # characters that show a format
_PROLOG = r"\s*(?:<[?!][^<]*>\s*)*"


class Notation(NamedTuple):
    """A format. One that is written has a `suffix`, and one with no `sign` is read as free text.

    `sizes` are those of `SIZES` that it can hold; one that holds them all holds every size.
    `titles`, `rules` and `has_columns` say whether it keeps those. A format that `is_document` is
    read whole, so it has a limit on its size.
    """

    name: str
    suffix: str = ""
    description: str = ""
    write: Writer | None = None
    sign: str = ""
    read: Reader | None = None
    sizes: tuple[int, ...] = SIZES
    titles: bool = False
    rules: bool = False
    has_columns: bool = False
    is_document: bool = False


def reading_of(size: int | None) -> Reading:
    """Return how to read a text, and the texts inside it."""

    def read_string(text: str) -> Iterator[Found]:
        return _founds(read_document([text], size))

    return Reading(size, read_string)


def read_document(pieces: Iterable[str], size: int | None) -> Iterator[Item]:
    """Yield the puzzles and the faults of a text in any format."""
    cursor = Cursor(pieces, reading_of(size))
    if not re.match(r"[\d.]", head := cursor.head(_HEAD)):  # most texts start with a cell
        read = next((own.read for own in NOTATIONS if own.sign and re.match(own.sign, head)), None)
        yield from freetext.reported(read(cursor)) if read else ()
    yield from freetext.read_text(cursor)


def _read_sudokupad(cursor: Cursor) -> Iterator[Found]:
    text = cursor.whole()
    founds = words.read_published_text(text) if "\n" not in text.strip() else []
    cursor.skip(len(text) if founds else 0)
    yield from founds


def _founds(items: Iterator[Item]) -> Iterator[Found]:
    return chain.from_iterable(map(each_found, items))


def lines(spell: Callable[[Found], str], blank: str = "") -> Writer:
    """Return a writer of a puzzle a line. With a `blank`, it writes a run in one piece."""

    def write(items: Iterator[Item]) -> Iterator[str]:
        for item in items if blank else _founds(items):
            if isinstance(item, Run):
                yield item.data.decode().replace(".", blank)
            else:
                yield f"# {item.cause}\n" if item.cause else f"{spell(item)}\n"

    return write


def _tables(spell: Callable[[Found], str]) -> Writer:
    """Return a writer of a row a line. A comment parts grids that a reader would join."""

    def write(items: Iterator[Item]) -> Iterator[str]:
        founds, last, is_sized = _founds(items), Found(), False
        first = list(islice(founds, 3))
        are_alone = sum(bool(own.cells) for own in first) <= 2
        for number, found in enumerate(chain(first, founds)):
            if found.cause:
                yield "\n" * bool(number) + f"# {found.cause}\n"
                continue
            is_apart = last.cells and needs_parting(last, found, are_alone=are_alone)
            # A size, once it is stated, holds for all that follow.
            is_sized = is_sized or not (shows_size(found) or found.is_full)
            size = f"# size: {found.shape}\n" * is_sized
            yield "\n" * bool(number) + size + f"{APART}\n" * bool(is_apart) + spell(found)
            last = found

    return write


def _as_line(found: Found) -> str:
    is_clear = shows_size(found) or found.is_full
    return found.text if is_clear else f"{found.text} # size: {found.shape}"


def _as_grid(found: Found) -> str:
    rows = re.findall("." * found.shape.size, found.text)
    return "".join(f"{' '.join(row)}\n" for row in rows)


def _as_boxed(found: Found) -> str:
    rows = [
        f"+-{own}-+" if "-" in own else f"| {own} |" for own in in_rows(found.text, found.shape)
    ]
    rule = next((row for row in rows if "-" in row), f"+{'-' * (len(rows[0]) - 2)}+")
    return f"# {found.title}\n" * bool(found.title) + "\n".join([rule, *rows, rule, ""])


def _table(name: str, description: str, write: Callable[..., Iterator[str]]) -> Notation:
    return Notation(
        *(name, f".{name}", description, lambda items: write(items, reading_of(None))),
        titles=True,
        rules=True,
        has_columns=True,
        is_document=name == "json",
    )


NOTATIONS = (
    Notation("line", ".txt", "one puzzle a line, with dots for blanks", lines(_as_line, ".")),
    Notation("grid", ".txt", "a row a line, with spaces between the cells", _tables(_as_grid)),
    Notation("boxed", ".txt", "a grid with borders", _tables(_as_boxed), titles=True),
    Notation(
        "sdk",
        ".sdk",
        "SadMan Sudoku and SudoCue",
        _tables(programs.as_sdk),
        sizes=(9,),
        titles=True,
    ),
    Notation("ss", ".ss", "Simple Sudoku", _tables(programs.as_ss), sizes=(9,)),
    Notation(
        "sdm",
        ".sdm",
        "one puzzle a line, with zeros for blanks",
        lines(lambda own: own.text.replace(".", "0"), "0"),
        sizes=(9,),
    ),
    Notation(
        "opensudoku",
        ".opensudoku",
        "OpenSudoku's XML",
        lambda items: programs.write_opensudoku(_founds(items)),
        rf"{_PROLOG}<opensudoku",
        programs.read_opensudoku,
        sizes=(9,),
        titles=True,
        is_document=True,
    ),
    _table("csv", "a table with a puzzle in each row", columns.write_csv),
    _table("json", "a list with an object for each puzzle", columns.write_json),
    _table("jsonl", "an object for each puzzle, on a line of its own", columns.write_jsonl),
    Notation(
        "fpuzzles",
        ".json",
        "f-puzzles' JSON, an object a line",
        lines(lambda own: links.to_fpuzzles_json(own.shape, own.cells, own.title)),
        titles=True,
        rules=True,
    ),
    Notation(
        "link",
        ".txt",
        "a link to f-puzzles on each line",
        lines(lambda own: links.to_fpuzzles_link(own.shape, own.cells, own.title)),
        titles=True,
        rules=True,
    ),
    Notation(
        "sudokupad",
        ".txt",
        "a link to SudokuPad on each line",
        lines(lambda own: links.to_sudokupad_link(own.shape, own.cells, own.title)),
        r"\s*(\{\w+:|scl|ctc|pack)",
        _read_sudokupad,
        titles=True,
        rules=True,
    ),
    Notation("ksudoku", sign=rf"{_PROLOG}<ksudoku", read=programs.read_ksudoku),
    Notation("xml", sign=r"\s*<[?!A-Za-z]", read=literals.read_xml),
    Notation(
        "toml", sign=r"(?s)(?:.*\n)?\[\[?[A-Za-z][\w.-]*\]\]?\n\s*\w+ = ", read=literals.read_toml
    ),
    Notation("solo", sign="SAVEFILE:", read=programs.read_solo_save),
)
