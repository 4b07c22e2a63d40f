"""The files of other programs: OpenSudoku, KSudoku, Solo, and SadMan's and Simple Sudoku's."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from math import isqrt

from sudoku_core.board.shape import Shape
from sudoku_core.errors import FormatError
from sudoku_core.notation.companions import with_solution
from sudoku_core.notation.cursor import Cursor, Passage
from sudoku_core.notation.found import Found, Tie
from sudoku_core.notation.grids import from_line, miscounted, plain, usual_shape
from sudoku_core.notation.literals import parse_xml
from sudoku_core.notation.nested import Fields
from sudoku_core.notation.words import solo_game

_UNNAMED = "Sudoku"  # OpenSudoku needs a name for the folder that it imports into
_LOOKAHEAD = 10_000  # more puzzles than a collection for a phone has


def _each(parents: Iterable[Fields], *tags: str) -> list[Fields]:
    """Return the children with some tags, whether there are none, one or several."""
    values = (parent.get(tag) for parent in parents for tag in tags)
    children = chain(*(own if isinstance(own, list) else [own] for own in values))
    return [child for child in children if isinstance(child, Fields)]


def read_opensudoku(cursor: Cursor) -> Iterator[Found]:
    """Yield each game, with its note or else its collection's name for a title."""
    tree, faults = parse_xml(cursor)
    roots = _each([tree], *tree)
    for folder in (*roots, *_each(roots, "folder")):
        name = " ".join(str(folder.get("name") or "").split())[:200]
        for game in _each([folder], "game"):
            found = _saved_game(plain(str(game.get("data", game.get("cells_data", "")))).strip())
            title = game.get("note") or game.get("user_note") or name * (name != _UNNAMED)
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


def write_opensudoku(founds: Iterator[Found]) -> Iterator[str]:
    """Yield a collection. The app keeps a game's note only from a file like its own exports."""
    from html import escape

    def escaped(text: str) -> str:
        return escape(text).encode("ascii", "xmlcharrefreplace").decode()

    first = list(islice(founds, _LOOKAHEAD))
    is_titled = any(found.title for found in first)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n' + (
        f'<opensudoku version="2">\n<folder name="{_UNNAMED}" created="0">\n'
        if is_titled
        else f"<opensudoku>\n  <name>{_UNNAMED}</name>\n"
    )
    for found in chain(first, founds):
        if found.cause:
            yield f"  <!-- {escaped(found.cause).replace('--', '-&#45;')} -->\n"
        else:
            note = f' note="{escaped(found.title)}"' if found.title else ""
            yield f'  <game data="{found.text.replace(".", "0")}"{note} />\n'
    yield "</folder>\n" * is_titled + "</opensudoku>\n"


def read_ksudoku(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzle of each saved game."""
    tree, faults = parse_xml(cursor)
    for puzzle in _each(_each(_each([tree], "ksudoku"), "game"), "puzzle") if not faults else ():
        shape = _ksudoku_shape(puzzle)
        found = Found(_ksudoku_cells(puzzle.get("values", ""), shape), shape, line=puzzle.line)
        solution = puzzle.get("solution") and _ksudoku_cells(puzzle["solution"], shape)
        yield with_solution(found, Found(solution or b""))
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


def _ksudoku_shape(puzzle: Fields) -> Shape:
    """Cliques that tile the board are its regions, and any others are extra regions."""
    from sudoku_core.rules import Cage, ExtraRegion, with_variant

    graph = next(iter(_each([puzzle], "graph")), Fields())
    order, kind = str(graph.get("order", "")), str(graph.get("specific-type") or "Plain")
    side = int(order[:3]) if order.isdecimal() else isqrt(len(str(puzzle.get("values", ""))))
    sizes = [str(graph.get(f"size{axis}", side)) for axis in "XY"]
    if graph.get("type") == "roxdoku" or kind == "Mathdoku" or sizes != [str(side)] * 2:
        name = graph.get("name") or (graph.get("type") if kind == "Plain" else kind)
        raise FormatError(f"KSudoku's variant {str(name)[:40]!r} is not supported")

    def cells(group: Fields) -> list[tuple[int, int]]:
        numbers = re.findall(r"\d{1,4}", str(group.get("value")))
        return [divmod(int(number), side)[::-1] for number in numbers]

    shape, cliques = usual_shape(side), [*map(cells, _each([graph], "clique"))]
    cliques = [own for own in cliques if all(len({*axis}) > 1 for axis in zip(*own, strict=True))]
    has_boxes = any(own.get("withblocks") == "1" for own in _each([graph], "sudokugroups"))
    if cliques and not has_boxes:
        labels = {cell: at for at, own in enumerate(cliques[:side]) for cell in own}
        is_tiled = len(labels) == side**2
        shape = Shape.of_size(side, regions=map((labels if is_tiled else {}).get, shape.cells))
        cliques = cliques[side * is_tiled :]
    if kind == "XSudoku":
        return with_variant(shape, "x")
    cages = (Cage(cells(own), own.get("target")) for own in _each([graph], "cage"))
    return shape.with_rules(*map(ExtraRegion, cliques), *cages)


def read_solo_save(cursor: Cursor) -> Iterator[Found]:
    """Yield the puzzle of a saved game, with the digits that its moves have entered."""
    matches = takewhile(bool, (re.match(r"(\w+) *:\d+:(.*)", own) for own in cursor.ahead()))
    lines = [(match[1], match[2]) for match in matches if match]
    cursor.skip_lines(len(lines))
    fields = dict(lines)
    if fields.get("GAME") != "Solo":
        raise FormatError(f"this is a saved game of {fields.get('GAME', '')[:20]!r}, not of Solo")
    if "DESC" not in fields:
        raise FormatError("the saved game is cut short: it has no DESC line")
    found = solo_game(fields.get("CPARAMS") or fields.get("PARAMS", ""), fields["DESC"])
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


def read_sdk_section(start: Passage) -> Iterator[Found]:
    """Yield a companion for the sections after `[Puzzle]`; that of `[State]` has the entries."""
    below = start.cursor.ahead()
    lines = list(takewhile(lambda line: line[:1] != "#" and "[puzzle]" not in line.lower(), below))
    start.cursor.skip_lines(len(lines))
    cells = "".join(takewhile(lambda line: "[" not in line, map(str.strip, lines)))
    state = from_line(cells, None) if "state" in start.text.lower() else Found()
    yield Found(state.cells, state.shape, tie=Tie.COMPANION)


def as_sdk(found: Found) -> str:
    """Return a puzzle as SadMan Sudoku writes it."""
    author = " ".join(found.shape.author.split())
    fields = f"#A {author}\n" * bool(author) + f"#D {found.title}\n" * bool(found.title)
    return fields + re.sub("(.{9})", r"\1\n", found.text)


def as_ss(found: Found) -> str:
    """Return a puzzle as Simple Sudoku writes it."""
    rows = [f"{'|'.join(own)}\n" for own in re.findall("(...)(...)(...)", found.text)]
    return "-----------\n".join("".join(rows[band : band + 3]) for band in (0, 3, 6))
