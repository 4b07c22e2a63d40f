"""Links and IDs: each is a function from a word to its puzzle, with no network."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext, suppress
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

from sudoku_core import links
from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SMALLEST, Shape, layout, unsupported
from sudoku_core.errors import FormatError
from sudoku_core.notation import pattern
from sudoku_core.notation.cursor import MAX_LINE, Cursor, reported
from sudoku_core.notation.found import CLASSIC, Found, Tie, is_bare
from sudoku_core.notation.grids import CELL_SYMBOLS, from_line, repeats, shows_size, usual_shape
from sudoku_core.notation.names import with_statement
from sudoku_core.notation.places import with_cages
from sudoku_core.text import counted

_LISTED = pattern(r"(^|[\s,;\"])[\d.]{81}")
# sudokuexchange: a symbol's place here is a digit, plus ten for each blank after it.
_SHORT_FORM = digits + ascii_uppercase + ascii_lowercase[:24]
# SudokuWiki's pages for variants take the same parameter as its classic one.
_VARIANT_PAGE = pattern(
    r"(?i)[^/]*(sudoku_?x|x_?sudoku|jig|killer|windoku|colou?r|str8|ken[kd]|kakuro|futoshiki)[^/]*$"
)
_KILLER = pattern(r"(?P<high>\d)x(?P<wide>\d):(?P<flags>\w*):k:(?P<cells>[\d: ]{0,5000})")
_SOLO_ID = pattern(r"(?<![^\W_])(\d\d?(?:x\d\d?|j)[a-z\d]*)([:#])([\w,]+)")
_SOLO_PARAMETERS = pattern(r"(\d\d?)(?:x(\d\d?))?(.*)")
_HODOKU = pattern(
    r"(?::(?P<technique>\d{4}[-\w]*):\w*:)?(?<![\w.+])"
    r"(?P<cells>(?:\+[1-9]|[\d.]){60,99})(?![\w.+])(?::(?P<removed>[1-9]{3}(?: [1-9]{3})*)\b)?"
)


def read_words(text: str) -> list[Found]:
    """Return the puzzles and the faults of the links or IDs in a line."""
    for sign, read in _WORDS:
        if sign.search(text, 0, MAX_LINE) and (founds := _reported(read(text))):
            return founds
    return []


def read_data(fields: Mapping[str, Any]) -> list[Found]:
    """Return the puzzle of an object, if f-puzzles, SudokuPad or Sudoku Maker wrote it."""
    if not any(isinstance(fields.get(key), list | dict) for key in ("grid", "cells", "puzzle")):
        return []  # a data set is read sooner without the readers of links
    return _reported(_found(links.read_data(own)) for own in [fields])


def read_sudokupad(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzle of a text that is one line, as SudokuPad's server gives it."""
    text = cursor.peek()
    if "\n" not in text.strip() and (
        founds := _reported(map(_found, map(links.read_text, [text])))
    ):
        cursor.skip(len(text))
        yield from founds


def to_word(found: Found) -> str:
    """Return a puzzle as one word that reads back the same: its cells, or else a link."""
    is_plain = found.shape == usual_shape(found.shape.size)
    if is_plain and (
        shows_size(found) or (found.is_full and not repeats(found.cells, found.shape))
    ):
        return found.text
    return links.to_fpuzzles_link(found.shape, found.cells, found.title)


def _reported(founds: Iterator[Found | None]) -> list[Found]:
    return [found._replace(tie=Tie.APART) for found in reported(founds) if found]


def _found(published: links.Published | None) -> Found | None:
    return published and Found(bytes(published.cells), published.shape, title=published.title)


def _published(text: str) -> Iterator[Found | None]:
    """A link beside a listed puzzle is only its source, unless it can be read."""
    with suppress(FormatError) if _LISTED.search(text, 0, 2000) else nullcontext():
        for match in links.SIGN.finditer(text, 0, MAX_LINE):
            yield _found(links.read_link(text[match.start() :]))


def _shared(text: str) -> Iterator[Found]:
    """Yield the puzzle of each link to sudokuexchange or SudokuWiki."""
    from urllib.parse import unquote

    for match in _SHARED.finditer(text, 0, MAX_LINE):
        before = text[max(match.start() - 500, 0) : match.start()]
        address = re.split(r"""[\s"'<>(\[]""", before)[-1]
        if page := _VARIANT_PAGE.search(address.partition("?")[0].rpartition("/")[2]):
            name = page[0][:40]
            raise FormatError(f"the link is to the page {name!r}, whose variant it does not hold")
        found = (_exchange if match[1] == "s" else _wiki)(unquote(match[2]).rstrip("!"))
        if found.cells or "sudoku" in address.lower():  # any site may have such a parameter
            yield found if found.cells else found.spoilt(f"in the link, {found.cause}")


def _exchange(value: str) -> Found:
    if is_bare(value):
        return from_line(value, 9)
    if odd := [symbol for symbol in value if symbol not in _SHORT_FORM]:
        return Found(cause=f"{odd[0]!r} is not part of sudokuexchange's code")
    places = map(_SHORT_FORM.index, value)
    return from_line("".join(str(place % 10) + "0" * (place // 10) for place in places), 9)


def _wiki(value: str) -> Found:
    if re.fullmatch("[XJKWC]9B[0-9a-z]+", value[:100]):
        return Found(cause=f"{value[:3]} starts one of SudokuWiki's variants, which cannot be read")
    if not value.startswith("S9B"):
        if len(value) == 162 and value.strip(CELL_SYMBOLS):
            return Found(cause="sudokuwiki's old packed form is not supported; share it anew")
        return from_line(value, 9)
    code = value.removeprefix("S9B")
    if not re.fullmatch("[0-9a-zA-Z]{162}", code):
        return Found(cause=f"S9B is followed by {len(code)} characters, not 162 letters and digits")
    # 1 to 9 is a given, 10 to 18 an entry, and a higher number 18 plus a bit for each candidate.
    numbers = [int(code[at : at + 2], 36) for at in range(0, 162, 2)]
    marks = [frozenset(d for d in range(1, 10) if (max(n - 18, 0) >> (d - 1)) & 1) for n in numbers]
    placed = bytes((number - 9 * (number > 9)) * (number <= 18) for number in numbers)
    givens = bytes(number * (number <= 9) for number in numbers)
    return Found(givens, placed=placed, candidates=tuple(marks) * any(marks))


def _hodoku(text: str) -> Iterator[Found]:
    """Yield a position. `+` marks an entry, and a removed candidate is digit, row, column."""
    line = _HODOKU.search(text, 0, 1000)
    if not line or (len(line["cells"]) == 81 and "+" in line["cells"]):  # there, `+` is the blank
        return
    cells, removed = line["cells"], (line["removed"] or "").split()
    if not (line["technique"] or "+" in cells or len(removed) > 1):
        return  # one number after a puzzle may be anything
    found = from_line(re.sub(r"\+.", ".", cells), 9)._replace(title=line["technique"] or "")
    placed = from_line(cells.replace("+", ""), 9).cells if found.cells else b""
    candidates = []
    for at, peers in enumerate(layout(CLASSIC).peers[: len(placed)]):
        left = (d for d in CLASSIC.digits if f"{d}{at // 9 + 1}{at % 9 + 1}" not in removed)
        candidates.append(frozenset(() if placed[at] else left) - {placed[own] for own in peers})
    yield found._replace(placed=placed, candidates=tuple(candidates) if removed else ())


def _killer(text: str) -> Iterator[Found]:
    """Yield the puzzle of `3x3::k:`, where a cell is its cage's sum times 256 plus its number."""
    for match in _KILLER.finditer(text, 0, MAX_LINE):
        if match["flags"] not in ("", "d"):
            raise FormatError(f"the killer string's rule {match['flags'][:20]!r} is not known")
        shape = Shape(int(match["high"]), int(match["wide"]))
        shape = with_statement(shape, "diagonal", bool(match["flags"]))
        labels = [int(number) for number in re.findall(r"\d{1,6}", match["cells"])]
        if len(labels) != (count := shape.size**2):
            cells = counted(len(labels), "cell")
            raise FormatError(f"the killer string has {cells}, expected {count}")
        totals = {label: label // 256 for label in labels if label >= 256}
        yield Found(bytes(count), with_cages(shape, labels, totals))


def _solo(text: str) -> Iterator[Found]:
    """Yield the puzzle of each ID of Solo, from Simon Tatham's collection, alone or in a link."""
    from urllib.parse import unquote

    for parameters, mark, description in _SOLO_ID.findall(unquote(text[:MAX_LINE])):
        if mark == "#" and (description.isdigit() or "solo" in text):
            raise FormatError("a Solo seed holds no puzzle; use the game's ID, which has a colon")
        # A title such as `9x9:easy`, or cells after a size, is none.
        is_game = re.search(r"_|\d[a-z]\d", description) and not re.search(r"\d{4}", description)
        if mark == ":" and is_game:
            yield solo_game(parameters, description.rstrip(","))


def solo_game(parameters: str, description: str) -> Found:
    """Return the puzzle of Solo's `PARAMS:GIVENS[,REGIONS][,CAGES,SUMS]`, or raise an error."""
    if not (match := _SOLO_PARAMETERS.fullmatch(parameters)):
        raise FormatError(f"{parameters[:20]!r} is not one of Solo's sizes")
    flags = re.sub("d[a-z]", "", match[3])  # without the difficulty, which may be `dk`
    high = int(match[1])
    wide = int(match[2] or (1 if "j" in flags else high))
    size = high * wide
    if not SMALLEST <= size <= LARGEST:
        raise FormatError(unsupported(size))
    is_jigsaw = "j" in flags or wide == 1
    names = ["givens", *["regions"] * is_jigsaw, *["cages", "sums"] * ("k" in flags)]
    texts = description.strip().split(",")
    if len(texts) != len(names):
        found = counted(len(texts), "part")
        raise FormatError(f"the Solo ID has {found}, expected {len(names)}: {', '.join(names)}")
    parts = dict(zip(names, texts, strict=True))
    regions = _areas(parts["regions"], size) if is_jigsaw else None
    shape = with_statement(Shape(high, wide, regions=regions), "diagonal", "x" in flags)
    if "cages" in parts:
        labels, sums = _areas(parts["cages"], size), _numbers(parts["sums"], size)
        totals = {label: total for label, total in zip(labels, sums, strict=True) if total}
        shape = with_cages(shape, labels, totals)
    if max(givens := _numbers(parts["givens"], size)) > size:
        raise FormatError(f"the Solo ID gives {max(givens)}; expected 1 to {size}")
    return Found(bytes(givens), shape)


def _numbers(text: str, size: int) -> list[int]:
    """Return a number for each cell. A letter is a run of 1 to 26 blanks."""
    numbers: list[int] = []
    for word in re.findall(r"[0-9]{1,3}|[^_]", text):
        if not re.fullmatch("[0-9]+|[a-z]", word):
            raise FormatError(f"{word!r} is not part of a Solo ID")
        numbers += [int(word)] if word.isdigit() else [0] * (ord(word) - ord("a") + 1)
    if len(numbers) != size**2:
        raise FormatError(f"the Solo ID has {counted(len(numbers), 'cell')}, expected {size**2}")
    return numbers


def _areas(text: str, size: int) -> list[int]:
    """Return a label for each cell, from the walls between cells."""
    lines, steps = range(size), range(size - 1)
    edges = [(row * size + col, row * size + col + 1) for row in lines for col in steps]
    edges += [(row * size + col, (row + 1) * size + col) for col in lines for row in steps]
    # Solo writes `z` for 25 open edges and reads it as 26, so the length must tell.
    readings = (_walls(text, run) for run in (25, 26))
    walls = next((own for own in readings if len(own) == len(edges) + 1), None)
    if walls is None:
        raise FormatError(f"the walls in the Solo ID do not fit a {size}x{size} grid")
    labels = list(range(size**2))
    for (one, other), is_wall in zip(edges, walls, strict=False):
        if not is_wall and (old := labels[other]) != labels[one]:
            labels = [labels[one] if label == old else label for label in labels]
    return labels


def _walls(text: str, long_run: int) -> list[bool]:
    walls: list[bool] = []
    for letter in text:
        if letter not in "_abcdefghijklmnopqrstuvwxyz":
            raise FormatError(f"{letter!r} is not part of the walls in a Solo ID")
        open_edges = 0 if letter == "_" else ord(letter) - ord("a") + 1
        walls += [False] * long_run if letter == "z" else [False] * open_edges + [True]
    return walls


_SHARED = pattern(r"[?&;](s|bd)=([^\s&#\"'<>)\],;]*)")
# What a line must have for each reader to be asked. A sign that starts with a plain letter, and
# looks back from it, is found several times faster.
_WORDS: tuple[tuple[re.Pattern[str], Callable[[str], Iterator[Found | None]]], ...] = (
    (_SHARED, _shared),
    (pattern(r"\.(?:app|com|io|link|ly)/|N4[IS]|fpuz"), _published),
    (pattern(r":k:"), _killer),
    (pattern(r"[xj](?<=\d.)[a-z\d]{0,12}(?::|%3A|#|%23)"), _solo),
    (pattern(r"\+[1-9]|:\d{3}"), _hodoku),
)
