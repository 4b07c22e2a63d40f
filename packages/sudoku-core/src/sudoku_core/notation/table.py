"""The table of formats: the sign by which each is known, and its reader and writer.

A text's format is chosen once, from how it starts. That reader takes the lines that are its own,
and any that are left, like all text with no sign, are read as free text.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from sudoku_core import links
from sudoku_core.board.shape import SIZES
from sudoku_core.notation import columns, freetext, literals, programs, words
from sudoku_core.notation.companions import APART, needs_parting
from sudoku_core.notation.cursor import Cursor, Reading, reported
from sudoku_core.notation.found import Found, Item, Run, each_found
from sudoku_core.notation.grids import in_rows, shows_size

Reader = Callable[[Cursor], Iterator[Item]]
Writer = Callable[[Iterator[Item]], Iterator[str]]

_HEAD = 2000  # characters that show a format
_PROLOG = r"\s*(?:<[?!][^<]*>\s*)*"


class Notation(NamedTuple):
    """A format. One that is written has a `suffix`, and one with no `sign` is read as free text.

    `sizes` are those of `SIZES` that it can hold; one that holds them all holds every size.
    """

    name: str
    suffix: str = ""
    description: str = ""
    write: Writer | None = None
    keeps: str = ""  # any of `titles`, `rules` and `columns`
    sizes: tuple[int, ...] = SIZES
    sign: str = ""
    read: Reader | None = None


def reading_of(size: int | None) -> Reading:
    """Return how to read a text, and the texts inside it."""
    return Reading(size, lambda text: _founds(read_document([text], size)))


def read_document(pieces: Iterable[str], size: int | None) -> Iterator[Item]:
    """Yield the puzzles and the faults of a text in any format."""
    cursor = Cursor(pieces, reading_of(size))
    if not re.match(r"[\d.]", head := cursor.head(_HEAD)):  # most texts start with a cell
        read = next((own.read for own in NOTATIONS if own.sign and re.match(own.sign, head)), None)
        yield from reported(read(cursor)) if read else ()
    yield from freetext.read_text(cursor)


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


def _rows(spell: Callable[[Found], str]) -> Writer:
    """Return a writer of a row a line. A comment parts grids that a reader would join."""

    def write(items: Iterator[Item]) -> Iterator[str]:
        last, is_sized = Found(), False
        for number, found in enumerate(_founds(items)):
            if found.cause:
                text = f"# {found.cause}\n"
            else:
                # A size, once it is stated, holds for all that follow.
                is_sized = is_sized or not (shows_size(found) or found.is_full)
                text = f"# size: {found.shape}\n" * is_sized
                text += f"{APART}\n" * needs_parting(last, found) + spell(found)
                last = found
            yield "\n" * bool(number) + text

    return write


def _table(write: Callable[[Iterator[Item], Reading], Iterator[str]]) -> tuple[Writer, str]:
    return lambda items: write(items, reading_of(None)), "titles rules columns"


def _link(writer: str) -> tuple[Writer, str]:
    write = lines(lambda own: getattr(links, writer)(own.shape, own.cells, own.title))
    return write, "titles rules"


def _as_zeros(found: Found) -> str:
    return found.text.replace(".", "0")


def _as_line(found: Found) -> str:
    is_clear = shows_size(found) or found.is_full
    return found.text if is_clear else f"{found.text} # size: {found.shape}"


def _as_grid(found: Found) -> str:
    rows = re.findall("." * found.shape.size, found.text)
    return "".join(f"{' '.join(row)}\n" for row in rows)


def _as_boxed(found: Found) -> str:
    rows = in_rows(found.text, found.shape)
    rows = [f"+-{own}-+" if "-" in own else f"| {own} |" for own in rows]
    rule = next((row for row in rows if "-" in row), f"+{'-' * (len(rows[0]) - 2)}+")
    mark = "#D" if re.search("[:=]", found.title) else "#"  # `# variant: x` would be a rule
    return f"{mark} {found.title}\n" * bool(found.title) + "\n".join([rule, *rows, rule, ""])


NOTATIONS = (
    Notation("line", ".txt", "one puzzle a line, with dots for blanks", lines(_as_line, ".")),
    Notation("grid", ".txt", "a row a line, with spaces between the cells", _rows(_as_grid)),
    Notation("boxed", ".txt", "a grid with borders", _rows(_as_boxed), "titles"),
    Notation("sdk", ".sdk", "SadMan Sudoku and SudoCue", _rows(programs.as_sdk), "titles", (9,)),
    Notation("ss", ".ss", "Simple Sudoku", _rows(programs.as_ss), sizes=(9,)),
    Notation("sdm", ".sdm", "a line each, with zeros for blanks", lines(_as_zeros, "0"), "", (9,)),
    Notation(
        *("opensudoku", ".opensudoku", "OpenSudoku's XML"),
        *(lambda items: programs.write_opensudoku(_founds(items)), "titles", (9,)),
        sign=rf"{_PROLOG}<opensudoku",
        read=programs.read_opensudoku,
    ),
    Notation("csv", ".csv", "a table with a puzzle in each row", *_table(columns.write_csv)),
    Notation("json", ".json", "a list with an object for each puzzle", *_table(columns.write_json)),
    Notation("jsonl", ".jsonl", "an object a line", *_table(columns.write_jsonl)),
    Notation("fpuzzles", ".json", "f-puzzles' JSON, an object a line", *_link("to_fpuzzles_json")),
    Notation("link", ".txt", "a link to f-puzzles on each line", *_link("to_fpuzzles_link")),
    Notation(
        *("sudokupad", ".txt", "a link to SudokuPad on each line", *_link("to_sudokupad_link")),
        sign=r"\s*(\{\w+:|scl|ctc|pack)",
        read=words.read_sudokupad,
    ),
    Notation("ksudoku", sign=rf"{_PROLOG}<ksudoku", read=programs.read_ksudoku),
    Notation("xml", sign=r"\s*<[?!A-Za-z]", read=literals.read_xml),
    Notation(
        "toml", sign=r"(?s)(.*\n)?\[\[?[A-Za-z][\w.-]*]]?\n\s*\w+\s*=", read=literals.read_toml
    ),
    Notation("solo", sign="SAVEFILE:", read=programs.read_solo_save),
)
