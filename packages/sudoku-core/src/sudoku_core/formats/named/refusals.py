"""What is known by its sign but cannot be read, so that the message can name it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from sudoku_core.board.shape import unsupported
from sudoku_core.formats.grids.cells import WIDEST
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.sources.files import File
from sudoku_core.formats.table import Spot

_OFFLINE = "so it cannot be read offline; use the f-puzzles link or JSON instead"
_SUDOKUPAD = r"(sudokupad\.app|crackingthecryptic\.com)/(sudoku/|webapp/)?(\?puzzleid=)?"
_LINKS = {
    rf"{_SUDOKUPAD}(scl|ctc|scf)\S{{30}}": (
        "this SudokuPad link has its rules as drawings, which cannot be read; "
        "use the f-puzzles link or JSON instead"
    ),
    rf"{_SUDOKUPAD}\w": f"this is a short SudokuPad link, which needs its server, {_OFFLINE}",
    r"f-puzzles\.com/\?id=": f"this is a short f-puzzles link, which needs its server, {_OFFLINE}",
    r"^\W*(https?://)?(tinyurl\.com|bit\.ly)/": f"this short link needs its server, {_OFFLINE}",
    r"sudokumaker\.app/\?": "Sudoku Maker's links are not supported; export f-puzzles JSON there",
    r"/penpa-edit/?[?#]": "Penpa+ links are not supported: they hold their rules as drawings",
    r"puzz\.link/p\?": "puzz.link's links are not supported",
    r"(?i)Interactive-Sudoku-Solver/?\?": "Interactive Sudoku Solver's links are not supported",
}


def link(spot: Spot) -> Iterator[Found]:
    """Refuse a link to a site that cannot be read, unless it is only a listed puzzle's source."""
    text = spot.text[:2000]
    if spot.match.re.search(text, 0, spot.match.start()) or re.search(
        r"(^|[\s,;\"])[\d.]{81}", text
    ):
        return
    causes = (cause for sign, cause in _LINKS.items() if re.search(sign, text))
    if cause := next(causes, ""):
        yield Found(cause=cause)


def letters(spot: Spot) -> Iterator[Found]:
    """Refuse a 25x25 in the letters A to Y, whose rows would otherwise pass for prose."""
    lines = enumerate([spot.text, *islice(spot.cursor.ahead(), 2 * WIDEST)])
    rows = [(at, line) for at, line in lines if spot.match.re.match(line) and line.strip("-")]
    if len(rows) >= WIDEST and any(re.search("[Q-W]", row) for _, row in rows[:WIDEST]):
        spot.cursor.skip_lines(rows[WIDEST - 1][0])
        yield Found(cause=unsupported(WIDEST))


def old_workbook(_: File) -> Iterator[Found]:
    """Refuse a file of the kind that Office wrote before 2007."""
    yield Found(cause="this is an old or locked Office file, such as .xls; save it as .xlsx or CSV")


def archive(_: File) -> Iterator[Found]:
    """Refuse the archives that the standard library cannot unpack."""
    yield Found(cause="7z, RAR and Zstandard archives are not supported; unpack it first")
