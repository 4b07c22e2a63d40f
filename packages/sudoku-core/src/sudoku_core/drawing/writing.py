"""What is written in a cell: a digit or notes, where they stand, and a proof's badges."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from sudoku_core.board.cell import Cell
from sudoku_core.board.figures import DIGIT_WIDTH, Dot, Figure, Label, Line, Point
from sudoku_core.board.squares import COLOURS, Mark, Square
from sudoku_core.drawing.backdrop import Backdrop, backdrop_of, whole_room
from sudoku_core.drawing.geometry import Box
from sudoku_core.drawing.scene import Emphasis, Scene

FIXED_UP_TO = 9  # With more digits, a place for each would be too small to read.

_LARGEST_NOTE = 0.27
_LARGEST_CENTRE_NOTE = 0.33
_CORNER_MARK = 0.23
_BRANCH_COLOURS = 6
_MOST_RINGS = 4  # in a cell; more would run into each other

# Corner marks take these places in turn, as shares of the room down and across.
_CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1), (0, 0.5), (1, 0.5), (0.5, 0), (0.5, 1)]


class Place(NamedTuple):
    at: Point
    size: float


def note_place(scene: Scene, cell: tuple[int, int], digit: int) -> Point:
    """Return where a digit is noted in a cell, or would be if the cell had every note."""
    shape, square = scene.shape, scene[cell]
    shown = tuple(sorted(square.notes) if digit in square.notes else shape.digits)
    room = room_of(scene, backdrop_of(shape, scene.colour_help, 0), Cell(*cell))
    return note_places(shape.size, _inner(room, square), shown)[digit].at


def room_of(scene: Scene, backdrop: Backdrop, cell: Cell) -> Box:
    """Return where a cell's notes stand. Under fog they must not betray a clue by making way."""
    return whole_room(scene.shape, cell, True) if cell in scene.fog else backdrop.rooms[cell]


def branch_role(branch: int) -> str:
    return f"branch-{branch % _BRANCH_COLOURS + 1}"


def has_clue(room: Box, row: int) -> bool:
    """Say whether a cell's top holds a clue, such as a cage's sum."""
    return room.top - row > 0.22


# A key press changes few cells, so the rest come from here. It holds the largest board, with
# each of its digits highlighted.
@lru_cache(maxsize=8192)
def writing(
    square: Square,
    size: int,
    room: Box,
    bright: int,
    emphases: tuple[tuple[int, Emphasis], ...],
    caption: str,
    colour_help: bool,
) -> tuple[Figure, ...]:
    """Return a cell's figures. The note `bright` is highlighted, and `emphases` are by digit."""
    row, col = square.cell
    figures: list[Figure] = []
    placed = [digit for digit, emphasis in emphases if emphasis.kind == "placed"]
    if square.digit:
        role = "given" if square.given else "entry"
        role = "bad" if square.mark in (Mark.CONFLICT, Mark.WRONG) else role
        figures += _digit(square, str(square.digit), size, room, role, caption)
    elif len(placed) == 1 and placed[0] not in square.notes:
        figures += _digit(square, str(placed[0]), size, room, "good", "")
    elif square.letters:
        large = min(0.6, 0.8 / (0.7 * len(square.letters)))
        figures.append(Label((col + 0.5, row + 0.52), square.letters, "branch-1", large))
    else:
        figures += _notes(square, size, _inner(room, square), bright, dict(emphases))
        if square.corner:
            for digit, place in _corner_places(room, sorted(square.corner)).items():
                role = "entry" if digit == bright else "note"
                figures.append(_note(place, digit, role, digit == bright))
    if square.mark:
        figures.append(
            Label((col + 0.84, row + 0.19), square.mark.sign, _ink(square.mark), bold=True)
        )
    for number, colour in enumerate(square.colours if colour_help else ()):
        at = col + 0.1 + 0.9 * number / len(square.colours), row + 0.89
        figures.append(Label(at, COLOURS[colour - 1], "given", 0.16, bold=True))
    return tuple(figures)


def _digit(
    square: Square, text: str, size: int, room: Box, role: str, caption: str
) -> Iterator[Figure]:
    row, col = square.cell
    x, large = col + 0.5, 0.6 if size <= 9 else 0.57
    if caption:
        yield Label((x, row + 0.4), text, role, 0.85 * large, square.given)
        yield Label((x, row + 0.8), caption, "note", 0.22)
    else:
        # A digit sinks a little, to keep clear of a cage's sum.
        y = row + (0.55 if has_clue(room, row) else 0.505)
        yield Label((x, y), text, role, large, square.given)


def _notes(
    square: Square, size: int, room: Box, bright: int, emphases: dict[int, Emphasis]
) -> Iterator[Figure]:
    fixed = tuple(sorted(square.notes))
    places = (_edge_places if square.centre else note_places)(size, room, fixed)
    notes = [(digit, places[digit], "note") for digit in fixed]
    if square.centre:
        centre = _centre_places(room, sorted(square.centre), crowded=bool(fixed or square.corner))
        notes += [(digit, place, "entry") for digit, place in centre.items()]
    marks, colours = dict(square.note_marks), dict(square.note_colours)
    figures: list[Figure] = []
    pattern = {digit for digit, emphasis in emphases.items() if emphasis.kind == "pattern"}
    for digit, place, role in notes:
        if role == "note" and digit in pattern and len(pattern) > _MOST_RINGS:
            figures.append(_note(place, digit, "pattern", True))
            continue
        if role == "note" and digit in emphases:
            figures += _badge(digit, place, emphases[digit])
            continue
        if digit in colours or digit == bright:
            ground = f"colour-{colours[digit]}*1.8" if digit in colours else "bright-note"
            figures.append(_patch(digit, place, ground, narrow=role == "entry"))
            role = "given" if digit in colours else "entry"
        if mark := marks.get(digit):
            role = _ink(mark)
        figures.append(_note(place, digit, role, digit == bright))
        if mark and mark != Mark.RIGHT:
            figures.append(_strike(place, role))
    # Among notes, a candidate's absence says that it is ruled out.
    if not notes and not square.corner:
        gone = tuple(sorted(square.ruled_out))
        for digit, place in note_places(size, room, gone).items():
            if digit in gone:
                figures += Label(place.at, str(digit), "ghost", place.size), _strike(place, "ghost")
    # The discs go first, so that none covers the note beside it.
    yield from sorted(figures, key=lambda figure: not isinstance(figure, Dot))


@lru_cache(maxsize=8192)
def _note(place: Place, digit: int, role: str, bold: bool) -> Label:
    """Return a note. A painter that is given the same object sees at once that it is unchanged."""
    return Label(place.at, str(digit), role, place.size, bold)


def _patch(digit: int, place: Place, role: str, narrow: bool) -> Figure:
    """Return a colour to lay under a note. Centre notes touch each other, so theirs is `narrow`."""
    if not narrow or digit > 9:
        return Dot(place.at, role, _radius(digit, place))
    (x, y), reach = place.at, 0.25 * place.size
    return Line([(x, y - reach), (x, y + reach)], role, DIGIT_WIDTH * place.size)


def _badge(digit: int, place: Place, emphasis: Emphasis) -> Iterator[Figure]:
    """Draw a candidate of a proof. Each kind has a form of its own, besides its colour."""
    at, radius, branch = place.at, _radius(digit, place), branch_role(emphasis.branch)
    edge, inside, ink = {
        "pattern": ("pattern", "paper", "pattern"),
        "true": (branch, branch, "paper"),
        "false": (branch, "paper", branch),
        "placed": ("good", "good", "paper"),
        "struck": ("bad-cell", "bad-cell", "bad"),
    }[emphasis.kind]
    if emphasis.start:
        yield Dot(at, branch, radius + 0.065, hollow=True, width=0.035)
    yield Dot(at, edge, radius, hollow=True, width=0.022, inside=inside)
    is_struck = emphasis.kind == "struck"  # It is larger, to be read through its stroke.
    yield Label(at, str(digit), ink, (1.05 if is_struck else 0.88) * place.size, bold=True)
    if is_struck:
        yield _strike(place, "bad")


def _radius(digit: int, place: Place) -> float:
    return place.size * (0.54 if digit <= 9 else 0.66)


def _strike(place: Place, role: str) -> Line:
    # The stroke falls, since a rising one would hide the slant of a 2, a 4 or a 7.
    (x, y), reach = place.at, 0.42 * place.size
    return Line([(x - reach, y - reach), (x + reach, y + reach)], role, 0.015)


def _ink(mark: Mark) -> str:
    return "good" if mark == Mark.RIGHT else "bad"


def _inner(room: Box, square: Square) -> Box:
    """Return the room that a square's corner marks leave to its notes at fixed places."""
    return room.grown(-0.15) if square.corner and square.notes else room


def _corner_places(room: Box, digits: Sequence[int]) -> dict[int, Place]:
    """Place corner marks round a cell's edge, so that they read in order."""
    shares: list[tuple[float, float]] = sorted(_CORNERS[: len(digits)])
    if len(digits) > len(_CORNERS):
        half = ceil(len(digits) / 2)
        shares = [(at // half, at % half / (half - 1)) for at in range(len(digits))]
    across = sum(not down for down, _ in shares) * len(str(digits[-1])) + 0.5
    size = min(_CORNER_MARK, room.width / (DIGIT_WIDTH * across))
    left, top = room.left + DIGIT_WIDTH * size * len(str(digits[-1])) / 2, room.top + 0.36 * size
    wide, high = room.width - 2 * (left - room.left), room.height - 2 * (top - room.top)
    return {
        digit: Place((left + right * wide, top + down * high), size)
        for digit, (down, right) in zip(digits, shares, strict=True)
    }


@lru_cache(maxsize=1024)
def note_places(size: int, room: Box, digits: tuple[int, ...]) -> dict[int, Place]:
    """Place a cell's notes: each where it always stands, or on a large board one after another."""
    if size <= FIXED_UP_TO:
        return _table(size, room, range(1, size + 1), 2 if size == 4 else 3)
    tables = (_table(size, room, digits, columns) for columns in (2, 3, 4))
    return max(tables, key=lambda table: table[digits[0]].size) if digits else {}


def _edge_places(size: int, room: Box, digits: Sequence[int]) -> dict[int, Place]:
    """Place notes in a top and a bottom row, which leaves the middle to the centre notes."""
    every = range(1, size + 1) if size <= FIXED_UP_TO else digits
    half, high = ceil(len(every) / 2), 0.27 * room.height
    top = _table(size, room._replace(bottom=room.top + high), every[:half], half)
    return top | _table(size, room._replace(top=room.bottom - high), every[half:], half)


def _centre_places(room: Box, digits: Sequence[int], crowded: bool) -> dict[int, Place]:
    """Place centre notes side by side, in more rows if they are many and the cell has the room."""
    space = 0.6 if max(digits) > 9 else 0.0  # in digits

    def length(row: Sequence[int]) -> float:
        return DIGIT_WIDTH * (sum(len(str(digit)) + space for digit in row) - space)

    def fitted(count: int) -> tuple[float, list[Sequence[int]]]:
        each = ceil(len(digits) / count)
        rows = [digits[start : start + each] for start in range(0, len(digits), each)]
        high = (0.42 if crowded else 1) * room.height / len(rows)
        return min(_LARGEST_CENTRE_NOTE, high, 1.04 * room.width / max(map(length, rows))), rows

    # One row reads best, so it stays while its type is nearly as large as a corner note's.
    choices = [fitted(count) for count in (1, 2, 3, 4)]
    size, rows = max(choices, key=lambda choice: min(choice[0], 0.95 * _LARGEST_NOTE))
    places = {}
    for number, row in enumerate(rows):
        x = (room.left + room.right - size * length(row)) / 2
        y = (room.top + room.bottom) / 2 + (number - (len(rows) - 1) / 2) * size
        for digit in row:
            wide = size * length([digit])
            places[digit] = Place((x + wide / 2, y), size)
            x += wide + size * DIGIT_WIDTH * space
    return places


def _table(size: int, room: Box, digits: Sequence[int], columns: int) -> dict[int, Place]:
    if not digits:
        return {}
    rows = ceil(len(digits) / columns)
    across, down = room.width / columns, room.height / rows
    # Where there are numbers of two digits, 1 and 2 stand too far apart to be read as 12.
    length, largest = (1.3, _LARGEST_NOTE) if size <= 9 else (2.4, _LARGEST_CENTRE_NOTE)
    fitted = min(largest, across / (DIGIT_WIDTH * length), 1.06 * down)
    return {
        digit: Place(
            (room.left + (at % columns + 0.5) * across, room.top + (at // columns + 0.5) * down),
            fitted,
        )
        for at, digit in enumerate(digits)
    }
