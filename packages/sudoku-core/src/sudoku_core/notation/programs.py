"""The links, IDs and saved games of other programs. No reader goes online."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from itertools import chain, takewhile
from math import isqrt
from typing import Any

from sudoku_core import links
from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SMALLEST, Shape, layout, unsupported
from sudoku_core.errors import FormatError
from sudoku_core.notation import names, pattern, places
from sudoku_core.notation.found import BARE, CLASSIC, Found, Tie
from sudoku_core.notation.grids import CELL_SYMBOLS, from_line, in_ascii, miscounted, usual_shape
from sudoku_core.notation.lines import MAX_LINE, Cursor
from sudoku_core.notation.literals import parse_xml
from sudoku_core.text import counted

# sudokuexchange: a symbol's place here is a digit, plus ten for each blank after it.
_SHORT_FORM = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx"
# SudokuWiki's pages for variants take the same parameter as its classic one.
_VARIANT_PAGE = pattern(
    r"(?i)sudoku_?x|x_?sudoku|jig|killer|windoku|colou?r|str8|ken[kd]|kakuro|futoshiki"
)
_HODOKU = pattern(
    r"(?::(?P<technique>\d{4}[-\w]*):\w*:)?(?<![\w.+])"
    r"(?P<cells>(?:\+[1-9]|[\d.]){60,99})(?![\w.+])(?::(?P<removed>[1-9]{3}(?: [1-9]{3})*)\b)?"
)


def read_sudokupad(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzle of a line that stands alone, as SudokuPad's server gives it."""
    is_alone = not cursor.above and not any(map(str.strip, cursor.lines(9, 1)))
    if is_alone and (own := links.read_text(cursor.text)):
        yield Found(bytes(own.cells), own.shape, title=own.title)


def read_published(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzle of each setter's link. Beside a listed puzzle, a bad one is its source."""
    is_listed = re.search(r"(^|[\s,;\"])[\d.]{81}", cursor.text[:2000])
    with suppress(FormatError) if is_listed else nullcontext():
        for match in links.SIGN.finditer(cursor.text, 0, MAX_LINE):
            if own := links.read_link(cursor.text[match.start() :]):
                yield Found(bytes(own.cells), own.shape, title=own.title, tie=Tie.APART)


def read_shared(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzle of each link to sudokuexchange or SudokuWiki."""
    from urllib.parse import unquote  # a saved game is read sooner without it

    for match in re.finditer(r"[?&;](s|bd)=([^\s&#\"'<>)\],;]*)", cursor.text[:MAX_LINE]):
        before = cursor.text[max(match.start() - 500, 0) : match.start()]
        address = re.split(r"""[\s"'<>(\[]""", before)[-1]
        if _VARIANT_PAGE.search(page := address.partition("?")[0].rpartition("/")[2][:40]):
            raise FormatError(f"the link is to the page {page!r}, whose variant it does not hold")
        found = (_exchange if match[1] == "s" else _wiki)(unquote(match[2]).rstrip("!"))
        if found.cells or "sudoku" in address.lower():  # any site may have such a parameter
            yield found._replace(cause=found.cause and f"in the link, {found.cause}", tie=Tie.APART)


def _exchange(value: str) -> Found:
    if BARE.fullmatch(value):
        return from_line(value, 9)
    if odd := [symbol for symbol in value if symbol not in _SHORT_FORM]:
        return Found(cause=f"{odd[0]!r} is not part of sudokuexchange's code")
    cells = (str(place % 10) + "0" * (place // 10) for place in map(_SHORT_FORM.index, value))
    return from_line("".join(cells), 9)


def _wiki(value: str) -> Found:
    if re.fullmatch("[XJKWC]9B[0-9a-z]+", value[:100]):
        return Found(cause=f"{value[:3]} starts one of SudokuWiki's variants, which cannot be read")
    if (code := value.removeprefix("S9B")) == value:
        if len(value) == 162 and value.strip(CELL_SYMBOLS):
            return Found(cause="SudokuWiki's old packed form is not supported; share it anew")
        return from_line(value, 9)
    if not re.fullmatch("[0-9a-zA-Z]{162}", code):
        return Found(cause=f"S9B is followed by {len(code)} characters, not 162 letters and digits")
    # 1 to 9 is a given, 10 to 18 an entry, and a higher number 18 plus a bit for each candidate.
    numbers = [int(code[at : at + 2], 36) for at in range(0, 162, 2)]
    marks = [frozenset(d for d in range(1, 10) if (max(n - 18, 0) >> (d - 1)) & 1) for n in numbers]
    placed = bytes((number - 9 * (number > 9)) * (number <= 18) for number in numbers)
    givens = bytes(number if number <= 9 else 0 for number in numbers)
    return Found(givens, placed=placed, candidates=tuple(marks) if any(marks) else ())


def read_hodoku(cursor: Cursor) -> Iterator[Found]:
    """Yield a position. `+` marks an entry, and a removed candidate is digit, row, column."""
    line = _HODOKU.search(cursor.text, 0, 1000)
    if not line or (len(line["cells"]) == 81 and "+" in line["cells"]):  # there, `+` is the blank
        return
    cells, removed = line["cells"], (line["removed"] or "").split()
    if not (line["technique"] or "+" in cells or len(removed) > 1):
        return  # one number after a puzzle may be anything
    found = from_line(re.sub(r"\+.", ".", cells), 9)._replace(title=line["technique"] or "")
    placed = from_line(cells.replace("+", ""), 9).cells if found.cells else b""
    marks = []
    for at, peers in enumerate(layout(CLASSIC).peers[: len(placed)] if removed else ()):
        left = (d for d in CLASSIC.digits if f"{d}{at // 9 + 1}{at % 9 + 1}" not in removed)
        marks.append(frozenset(() if placed[at] else left) - {placed[own] for own in peers})
    yield found._replace(placed=placed, candidates=tuple(marks), tie=Tie.APART)


def read_killer(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzle of `3x3::k:`, where a cell is its cage's sum times 256 plus its number."""
    for high, wide, flags, cells in re.findall(r"(\d)x(\d):(\w*):k:([\d: ]{0,5000})", cursor.text):
        if flags not in ("", "d"):
            raise FormatError(f"the killer string's rule {flags[:20]!r} is not known")
        shape = names.with_statement(Shape(int(high), int(wide)), "diagonal", bool(flags))
        numbers = [*map(int, re.findall(r"\d{1,6}", cells))]
        labels = _one_a_cell(numbers, shape.size, "killer string")
        totals = {label: label // 256 for label in labels if label >= 256}
        yield Found(bytes(len(labels)), places.with_cages(shape, labels, totals), tie=Tie.APART)


def read_solo(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzle of each ID of Solo, from Simon Tatham's collection, alone or in a link."""
    text = re.sub("(?i)%(3A|23|2C)", lambda code: chr(int(code[1], 16)), cursor.text[:MAX_LINE])
    for size, mark, game in re.findall(r"(?<![^\W_])(\d\d?(?:x\d|j)[a-z\d]*)([:#])([\w,]+)", text):
        if mark == "#" and (game.isdigit() or "solo" in text):
            raise FormatError("a Solo seed holds no puzzle; use the game's ID, which has a colon")
        # A title such as `9x9:easy`, or cells after a size, is none.
        if mark == ":" and re.search(r"_|\d[a-z]\d", game) and not re.search(r"\d{4}", game):
            yield _solo_game(size, game.rstrip(","))


def _solo_game(parameters: str, description: str) -> Found:
    """Return the puzzle of Solo's `PARAMS:GIVENS[,REGIONS][,CAGES,SUMS]`, or raise an error."""
    if not (match := re.fullmatch(r"(\d\d?)(?:x(\d\d?))?(.*)", parameters)):
        raise FormatError(f"{parameters[:20]!r} is not one of Solo's sizes")
    flags = re.sub("d[a-z]", "", match[3])  # without the difficulty, which may be `dk`
    high, wide = int(match[1]), int(match[2] or (1 if "j" in flags else match[1]))
    if not SMALLEST <= (size := high * wide) <= LARGEST:
        raise FormatError(unsupported(size))
    is_jigsaw, parts = "j" in flags or wide == 1, description.strip().split(",")
    wanted = ["givens", *["regions"] * is_jigsaw, *["cages", "sums"] * ("k" in flags)]
    if len(parts) != len(wanted):
        found = counted(len(parts), "part")
        raise FormatError(f"the Solo ID has {found}, expected {len(wanted)}: {', '.join(wanted)}")
    shape = Shape(high, wide, regions=_areas(parts[1], size) if is_jigsaw else None)
    shape = names.with_statement(shape, "diagonal", "x" in flags)
    if "k" in flags:
        labels, sums = _areas(parts[-2], size), _numbers(parts[-1], size)
        totals = {label: total for label, total in zip(labels, sums, strict=True) if total}
        shape = places.with_cages(shape, labels, totals)
    if max(givens := _numbers(parts[0], size)) > size:
        raise FormatError(f"the Solo ID gives {max(givens)}; expected 1 to {size}")
    return Found(bytes(givens), shape, tie=Tie.APART)


def _one_a_cell(numbers: list[int], size: int, what: str) -> list[int]:
    if len(numbers) != size**2:
        raise FormatError(f"the {what} has {counted(len(numbers), 'cell')}, expected {size**2}")
    return numbers


def _numbers(text: str, size: int) -> list[int]:
    """Return a number for each cell. A letter is a run of 1 to 26 blanks."""
    if odd := re.search("[^0-9a-z_]", text):
        raise FormatError(f"{odd[0]!r} is not part of a Solo ID")
    text = re.sub("[a-z]", lambda run: "_0_" * (ord(run[0]) - ord("a") + 1), text)
    return _one_a_cell([*map(int, re.findall(r"\d{1,3}", text))], size, "Solo ID")


def _areas(text: str, size: int) -> list[int]:
    """Return a label for each cell. A letter is 1 to 25 open edges between cells, then a wall."""
    lines, steps = range(size), range(size - 1)
    edges = [(row * size + col, row * size + col + 1) for row in lines for col in steps]
    edges += [(row * size + col, (row + 1) * size + col) for col in lines for row in steps]
    walls = re.sub("[a-y]", lambda run: " " * (ord(run[0]) - ord("a") + 1) + "_", text)
    # Solo writes `z` for 25 open edges and reads it as 26, so the length must tell.
    readings = (walls.replace("z", " " * run) for run in (25, 26))
    walls = next((own for own in readings if len(own) == len(edges) + 1), "?")
    if walls.strip(" _"):
        raise FormatError(f"the walls in the Solo ID do not fit a {size}x{size} grid")
    labels = list(range(size**2))
    for (one, other), wall in zip(edges, walls, strict=False):
        if wall == " " and (old := labels[other]) != labels[one]:
            labels = [labels[one] if label == old else label for label in labels]
    return labels


def _each(parents: Iterable[Any], *tags: str) -> list[Any]:
    """Return the children with some tags, whether there are none, one or several."""
    values = (parent.get(tag) for parent in parents for tag in tags)
    children = chain(*(own if isinstance(own, list) else [own] for own in values))
    return [child for child in children if isinstance(child, dict)]


def read_opensudoku(cursor: Cursor) -> Iterator[Found]:
    """Yield each game, with its note or else its collection's name for a title."""
    tree, faults = parse_xml(cursor)
    roots = _each([tree], *tree)
    for folder in (*roots, *_each(roots, "folder")):
        name = " ".join(str(folder.get("name") or "").split())[:200]
        for game in _each([folder], "game"):
            found = _saved_game(in_ascii(str(game.get("data", game.get("cells_data", "")))).strip())
            title = game.get("note") or game.get("user_note") or name * (name != "Sudoku")  # ours
            shape = found.shape.credited(str(folder.get("author") or ""))
            yield found._replace(shape=shape, line=game.line, title=str(title))
    yield from faults


def _saved_game(data: str) -> Found:
    if not (saved := re.fullmatch(r"(?s)version: *\d+\s*(.*)", data)):
        return from_line(data, 9)
    # Each cell is value|notes|editable|, and later versions have more kinds of notes.
    fields = saved[1].removesuffix("|").split("|")
    step = max(len(fields) // 81, 3) if len(fields) % 81 == 0 else 3
    values, flags = fields[::step], fields[step - 1 :: step]
    if len(fields) % step or not {*flags} <= {"0", "1"}:
        return Found(cause="the saved game is not in the form value|notes|editable|")
    givens = [value if flag == "0" else "0" for value, flag in zip(values, flags, strict=True)]
    return from_line(givens, 9)._replace(placed=from_line(values, 9).cells)


def read_ksudoku(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzle of each saved game."""
    tree, faults = parse_xml(cursor)
    for puzzle in _each(_each(_each([tree], "ksudoku"), "game"), "puzzle") if not faults else ():
        shape = _ksudoku_shape(puzzle)
        found = Found(_ksudoku_cells(puzzle.get("values", ""), shape), shape, line=puzzle.line)
        solution = puzzle.get("solution") and _ksudoku_cells(puzzle["solution"], shape)
        yield found.solved_by(Found(solution or b""))
    yield from faults


def _ksudoku_cells(text: object, shape: Shape) -> bytes:
    """The cells run down the columns. `_` is a blank, and `b` is 1."""
    letters, side = str(text), shape.size
    if len(letters) != side**2:
        raise FormatError(miscounted(len(letters), side))
    digits = ["_bcdefghijklmnopq"[: side + 1].find(letters[c * side + r]) for r, c in shape.cells]
    if -1 in digits:
        raise FormatError(f"{shape.cells[digits.index(-1)]} holds no digit of a {shape} grid")
    return bytes(digits)


def _ksudoku_shape(puzzle: Any) -> Shape:
    """Cliques that tile the board are its regions, and any others are extra regions."""
    from sudoku_core.rules import Cage, ExtraRegion, with_variant

    graph: Any = next(iter(_each([puzzle], "graph")), {})
    order, kind = str(graph.get("order", "")), str(graph.get("specific-type") or "Plain")
    side = int(order[:3]) if order.isdecimal() else isqrt(len(str(puzzle.get("values", ""))))
    sizes = [str(graph.get(f"size{axis}", side)) for axis in "XY"]
    if graph.get("type") == "roxdoku" or kind == "Mathdoku" or sizes != [str(side)] * 2:
        plain = "roxdoku" if graph.get("type") == "roxdoku" else "x".join(sizes)
        name = graph.get("name") or (plain if kind == "Plain" else kind)
        raise FormatError(f"KSudoku's variant {str(name)[:40]!r} is not supported")

    def cells(group: Any) -> list[tuple[int, int]]:
        return [divmod(int(number), side)[::-1] for number in re.findall(r"\d{1,4}", group.text)]

    shape, cliques = usual_shape(side), [*map(cells, _each([graph], "clique"))]
    cliques = [own for own in cliques if all(len({*axis}) > 1 for axis in zip(*own, strict=True))]
    has_boxes = any(own.get("withblocks") == "1" for own in _each([graph], "sudokugroups"))
    if cliques and not has_boxes:
        labels = {cell: at for at, own in enumerate(cliques[:side]) for cell in own}
        is_tiled = len(labels) == side**2
        shape = Shape.of_size(side, regions=map((labels if is_tiled else {}).get, shape.cells))
        cliques = cliques[side:] if is_tiled else cliques
    if kind == "XSudoku":
        return with_variant(shape, "x")
    cages = _each([graph], "cage")
    if not all(re.fullmatch("[0-9]{1,3}", str(own.get("value"))) for own in cages):
        raise FormatError("a cage has no number as its value")
    killers = (Cage(cells(own), int(own["value"])) for own in cages)
    return shape.with_rules(*map(ExtraRegion, cliques), *killers)


def read_solo_save(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzle of a saved game, with the digits that its moves have entered."""
    matches = takewhile(bool, (re.match(r"(\w+) *:\d+:(.*)", own) for own in cursor.ahead()))
    lines = [(match[1], match[2]) for match in matches if match]
    cursor.skip_lines(len(lines))
    fields = dict(lines)
    if fields.get("GAME", "Solo") != "Solo":
        raise FormatError(f"this is a saved game of {fields['GAME'][:20]!r}, not of Solo")
    if missing := [key for key in ("GAME", "PARAMS", "DESC") if key not in fields]:
        raise FormatError(f"the saved game is cut short: it has no {missing[0]} line")
    found = _solo_game(fields.get("CPARAMS") or fields["PARAMS"], fields["DESC"])
    moves = [(key, value) for key, value in lines if key in ("MOVE", "SOLVE", "RESTART")]
    made = fields.get("STATEPOS", "")  # the moves after it were undone
    placed = bytearray(found.cells)
    for key, value in moves[: int(made[:9]) - 1 if made.isdecimal() else None]:
        if key == "RESTART":
            placed[:] = found.cells
        elif move := re.fullmatch(r"R(\d\d?),(\d\d?),(\d\d?)", value):
            digit = int(move[3]) * (int(move[3]) in found.shape.digits)
            placed[found.shape.index(int(move[2]), int(move[1]))] = digit
    yield found._replace(placed=bytes(placed), line=1)


def read_sdk_section(cursor: Cursor) -> Iterator[Found]:
    """Yield a companion for the sections after `[Puzzle]`; that of `[State]` has the entries."""
    below = cursor.ahead()
    lines = list(takewhile(lambda line: line[:1] != "#" and "[puzzle]" not in line.lower(), below))
    cursor.skip_lines(len(lines))
    cells = "".join(takewhile(lambda line: "[" not in line, map(str.strip, lines)))
    state = from_line(cells, None) if "state" in cursor.text.lower() else Found()
    yield Found(state.cells, state.shape, tie=Tie.COMPANION)
