"""How each site's links look. This is quick to import, since every file is searched for them."""

from __future__ import annotations

import re
from urllib.parse import unquote

_SUDOKUPAD = (
    r"(?:(?:\b\w{1,20}\.)?(?:sudokupad\.app|crackingthecryptic\.com)|cracking-the-cryptic\.web\.app)"
    r"/(?:sudoku/|webapp/)?+(?:\?(?:\S{0,200}?&)?puzzleid=)?"
)

PAYLOAD = (
    r"f-puzzles\.com/?\?load=|sudokumaker\.app/?\?(?:\S{0,200}?&)?puzzle=|(?<!\S)(?=N4Ig)"
    rf"|(?:{_SUDOKUPAD}|(?<![\w+])(?=[a-z]{{3,8}}N4[\w+/% ]{{12}}))(?:fpuzzles|fpuz|scl|ctc)(?=N4)"
)
"""What stands before compressed data, which begins with `N4` as it holds a `{`."""

REFUSED = {
    rf"{_SUDOKUPAD}scf[\w+/%]{{20}}": "SudokuPad's packed `scf` links are not supported",
    rf"{_SUDOKUPAD}\w": (
        "this is a short SudokuPad link, which is fetched only when it is pasted or given as an "
        "argument, and never from a file"
    ),
    r"f-puzzles\.com/?\?id=": "this is a short f-puzzles link; open it, and use the full link",
    r"(?:tinyurl\.com|bit\.ly)/\w": "this is a shortened link; open it, and use the full link",
    r"/penpa-edit/?[?#]": "Penpa+ links are not supported; convert it to a SudokuPad link",
    r"puzz\.link/p\?": "puzz.link's links are not supported",
    r"(?i:Interactive-Sudoku-Solver)/?\?": "Interactive Sudoku Solver's links are not supported",
}
"""The links that cannot be read, with the cause."""

SIGN = re.compile("|".join([PAYLOAD, *REFUSED]))
"""Finds where a link begins that `read_link` reads, or refuses by name."""


def short_id(word: str) -> str:
    """Return the name under which SudokuPad's server keeps the puzzle of a short link, or ""."""
    link = rf"(?:https?://)?{_SUDOKUPAD}([^\s?&#]{{1,200}})(?:[?&#]\S*)?"
    match = re.fullmatch(link, word.strip())
    name = unquote(match[1]).strip("/") if match else ""
    holds_data = re.search(PAYLOAD, word) or re.match(r"scf[\w+/%]{20}", name)
    return "" if holds_data or {"", ".", ".."} & set(name.split("/")) else name
