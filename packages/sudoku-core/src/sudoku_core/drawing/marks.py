"""What is written on a board: each cell's digit or notes, and a proof's badges, lines and links."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import ceil, dist
from typing import NamedTuple

from sudoku_core.board import figures
from sudoku_core.board.cell import Cell
from sudoku_core.board.evidence import Link
from sudoku_core.board.figures import DIGIT_WIDTH, Dot, Figure, Label, Line, Outline, Point, towards
from sudoku_core.board.squares import COLOURS, Mark, Square
from sudoku_core.drawing.backdrop import Backdrop, backdrop_of, thick_line, whole_room
from sudoku_core.drawing.painter import Box, is_square
from sudoku_core.drawing.scene import Emphasis, Scene

_FIXED_UP_TO = 9  # With more digits, a place for each would be too small to read.
_LARGEST_NOTE = 0.27
_LARGEST_CENTRE_NOTE = 0.33
_CORNER_MARK = 0.23
_BRANCH_COLOURS = 6
_MOST_RINGS = 4  # in a cell; more would run into each other
_BADGE = 0.15  # how far from a candidate its arrows begin and end
_SEGMENTS = 10  # of a bowed arrow

# Corner marks take these places in turn, as shares of the room down and across.
_CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1), (0, 0.5), (1, 0.5), (0.5, 0), (0.5, 1)]

_Emphases = tuple[tuple[int, Emphasis], ...]  # by digit


class Place(NamedTuple):
    at: Point
    size: float


def note_place(scene: Scene, cell: tuple[int, int], digit: int) -> Point:
    """Return where a digit is noted in a cell, or would be if the cell had every note."""
    shape, square = scene.shape, scene[cell]
    shown = tuple(sorted(square.notes) if digit in square.notes else shape.digits)
    room = room_of(scene, backdrop_of(shape, scene.colour_help, 0), Cell(*cell))
    return _fixed_places(shape.size, _inner(room, square), shown)[digit].at


def room_of(scene: Scene, backdrop: Backdrop, cell: Cell) -> Box:
    """Return where a cell's notes stand. Under fog they must not betray a clue by making way."""
    return whole_room(scene.shape, cell, True) if cell in scene.fog else backdrop.rooms[cell]


def branch_role(branch: int) -> str:
    """Return the role that colours a chain's branch, counted from 0."""
    return f"branch-{branch % _BRANCH_COLOURS + 1}"


def has_clue(room: Box, row: int) -> bool:
    """Say whether a cell's top holds a clue, such as a cage's sum."""
    return room.top - row > 0.22


def writing(scene: Scene, backdrop: Backdrop) -> Iterator[tuple[Figure, ...]]:
    """Yield the figures of each cell."""
    emphases: dict[Cell, _Emphases] = {}
    for candidate, emphasis in scene.emphases().items():
        emphases[candidate.cell] = (*emphases.get(candidate.cell, ()), (candidate.digit, emphasis))
    size, digit, helps = scene.shape.size, scene.digit, scene.colour_help
    for square in scene.seen():
        cell = square.cell
        bright = digit * (digit in square.notes or digit in square.centre or digit in square.corner)
        room, caption = room_of(scene, backdrop, cell), scene.captions.get(cell, "")
        yield _written(square, size, room, bright, emphases.get(cell, ()), caption, helps)


# A key press changes few cells, so the rest come from here. It holds the largest board, with
# each of its digits highlighted.
@lru_cache(maxsize=8192)
def _written(
    square: Square, size: int, room: Box, bright: int, marked: _Emphases, caption: str, helps: bool
) -> tuple[Figure, ...]:
    """Return a cell's figures. The note `bright` stands out, and `helps` letters its colours."""
    (row, col), large = square.cell, 0.6 if size <= 9 else 0.57
    x, y = col + 0.5, row + (0.55 if has_clue(room, row) else 0.505)  # clear of a cage's sum
    shown: list[Figure] = []
    placed = [digit for digit, emphasis in marked if emphasis.kind == "placed"]
    if square.digit:
        role = "given" if square.given else "entry"
        role = "bad" if square.mark in (Mark.CONFLICT, Mark.WRONG) else role
        y, large = (row + 0.4, 0.85 * large) if caption else (y, large)
        shown.append(Label((x, y), str(square.digit), role, large, square.given))
        shown += [Label((x, row + 0.8), caption, "note", 0.22)] if caption else []
    elif len(placed) == 1 and placed[0] not in square.notes:
        shown.append(Label((x, y), str(placed[0]), "good", large, square.given))
    elif square.letters:
        large = min(0.6, 0.8 / (0.7 * len(square.letters)))
        shown.append(Label((x, row + 0.52), square.letters, "branch-1", large))
    else:
        notes = _notes(square, size, _inner(room, square), bright, dict(marked))
        # The discs go first, so that none covers the note beside it.
        shown += sorted(notes, key=lambda figure: not isinstance(figure, Dot))
        for digit, place in _corner_places(room, sorted(square.corner)) if square.corner else ():
            role = "entry" if digit == bright else "note"
            shown.append(_note(place, digit, role, digit == bright))
    if mark := square.mark:
        shown.append(Label((col + 0.84, row + 0.19), mark.sign, _ink(mark), bold=True))
    for number, colour in enumerate(square.colours if helps else ()):
        at = col + 0.1 + 0.9 * number / len(square.colours), row + 0.89
        shown.append(Label(at, COLOURS[colour - 1], "given", 0.16, bold=True))
    return tuple(shown)


def _notes(
    square: Square, size: int, room: Box, bright: int, emphases: dict[int, Emphasis]
) -> Iterator[Figure]:
    fixed = tuple(sorted(square.notes))
    places = (_edge_places if square.centre else _fixed_places)(size, room, fixed)
    notes = [(digit, places[digit], "note") for digit in fixed]
    if square.centre:
        centre = _centre_places(room, sorted(square.centre), crowded=bool(fixed or square.corner))
        notes += [(digit, place, "entry") for digit, place in centre.items()]
    marks, colours = dict(square.note_marks), dict(square.note_colours)
    pattern = {digit for digit, emphasis in emphases.items() if emphasis.kind == "pattern"}
    for digit, place, role in notes:
        if role == "note" and digit in pattern and len(pattern) > _MOST_RINGS:
            yield _note(place, digit, "pattern", True)
        elif role == "note" and digit in emphases:
            yield from _badge(digit, place, emphases[digit])
        else:
            if digit in colours or digit == bright:
                ground = f"colour-{colours[digit]}*1.8" if digit in colours else "bright-note"
                yield _patch(digit, place, ground, narrow=role == "entry")
                role = "given" if digit in colours else "entry"
            mark = marks.get(digit)
            yield _note(place, digit, _ink(mark) if mark else role, digit == bright)
            if mark and mark != Mark.RIGHT:
                yield _strike(place, "bad")
    # Among notes, a candidate's absence says that it is ruled out.
    gone = () if notes or square.corner else tuple(sorted(square.ruled_out))
    for digit in gone:
        place = _fixed_places(size, room, gone)[digit]
        yield from (_note(place, digit, "ghost", False), _strike(place, "ghost"))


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


def _corner_places(room: Box, digits: Sequence[int]) -> Iterator[tuple[int, Place]]:
    """Place corner marks round a cell's edge, so that they read in order."""
    shares: list[tuple[float, float]] = sorted(_CORNERS[: len(digits)])
    if len(digits) > len(_CORNERS):
        half = ceil(len(digits) / 2)
        shares = [(at // half, at % half / (half - 1)) for at in range(len(digits))]
    across = sum(not down for down, _ in shares) * len(str(digits[-1])) + 0.5
    size = min(_CORNER_MARK, room.width / (DIGIT_WIDTH * across))
    left, top = room.left + DIGIT_WIDTH * size * len(str(digits[-1])) / 2, room.top + 0.36 * size
    wide, high = room.width - 2 * (left - room.left), room.height - 2 * (top - room.top)
    for digit, (down, right) in zip(digits, shares, strict=True):
        yield digit, Place((left + right * wide, top + down * high), size)


@lru_cache(maxsize=1024)
def _fixed_places(size: int, room: Box, digits: tuple[int, ...]) -> dict[int, Place]:
    """Place a cell's notes: each where it always stands, or on a large board one after another."""
    if size <= _FIXED_UP_TO:
        return _table(size, room, range(1, size + 1), 2 if size == 4 else 3)
    tables = (_table(size, room, digits, columns) for columns in (2, 3, 4))
    return max(tables, key=lambda table: table[digits[0]].size) if digits else {}


def _edge_places(size: int, room: Box, digits: Sequence[int]) -> dict[int, Place]:
    """Place notes in a top and a bottom row, which leaves the middle to the centre notes."""
    every = range(1, size + 1) if size <= _FIXED_UP_TO else digits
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
    centres = ((at % columns + 0.5, at // columns + 0.5) for at in range(len(digits)))
    places = (Place((room.left + x * across, room.top + y * down), fitted) for x, y in centres)
    return dict(zip(digits, places, strict=True))


def outlines(scene: Scene) -> Iterator[Figure]:
    """Yield the outlines of a hint's houses, groups and cells."""
    width, targets = thick_line(scene.shape), scene.targets()
    for house in scene.houses:  # A jigsaw's edges cannot be guessed, so none may be covered.
        yield Outline(house.cells, "hint-line", width, inset=width if scene.shape.regions else 0)
    groups = scene.step.groups if scene.step else ()
    for number, group in enumerate(groups):
        yield Outline(group, _group_role(number), 0.035, inset=0.04 + 0.02 * (number % 2))
    for cell in scene.cells:
        if cell not in targets and not any(cell in group for group in groups):
            yield Outline([cell], "hint-line", 0.016, inset=0.035, dashed=True)
    for cell in sorted(targets):
        yield Outline([cell], "good", 0.05, inset=0.025)


def lines(scene: Scene) -> Iterator[Figure]:
    """Yield a single's sightlines and a chain's links."""
    yield from sorted(_sightlines(scene), key=is_square, reverse=True)  # as a window paints fastest
    yield from dict.fromkeys(_chain(scene))  # two links share the band of the group between them


def signs(scene: Scene) -> Iterator[Figure]:
    """Yield the crosses in the cells that are ruled out, and the letters that name the groups."""
    for line in scene.step.sightlines if scene.step else ():
        digit, is_large = line.source.digit, scene.shape.size > _FIXED_UP_TO
        for square in (scene[cell] for cell in line.cells if cell not in scene.targets()):
            # The cross stands where the digit's note would, if that place is free.
            if not (square.notes or square.centre):
                yield from cross(figures.middle(square.cell), 0.13, "hint-line", 0.039)
            elif not square.centre and (digit in square.notes or not is_large):
                yield from cross(note_place(scene, square.cell, digit), 0.08, "hint-line", 0.024)
    for number, (row, col) in enumerate(map(min, scene.step.groups if scene.step else ())):
        yield Dot((col + 0.5, row), _group_role(number), 0.125)
        yield Label((col + 0.5, row), chr(ord("A") + number % 26), "paper", 0.19, bold=True)


def cross(at: Point, reach: float, role: str, width: float) -> Iterator[Line]:
    for rise in (reach, -reach):
        yield Line([(at[0] - reach, at[1] - rise), (at[0] + reach, at[1] + rise)], role, width)


def _group_role(number: int) -> str:
    return f"pen-{number % len(COLOURS) + 1}"


def _sightlines(scene: Scene) -> Iterator[Figure]:
    """Draw lines from placed digits to the cells that they rule out."""
    for line in scene.step.sightlines if scene.step else ():
        source, *ends = map(figures.middle, (line.source.cell, *line.cells))
        for cell, end in zip(line.cells, ends, strict=True):
            start = towards(source, end, 0.36)
            if cell in scene.targets():  # It cannot hold this digit, but stays open for another.
                yield figures.Arrow([start, towards(end, source, 0.36)], "sightline", 0.045)
            elif not any(_lies_before(source, end, other) for other in ends):
                yield Line([start, end], "sightline", 0.07)


def _lies_before(start: Point, point: Point, end: Point) -> bool:
    return point != end and dist(start, point) + dist(point, end) - dist(start, end) < 1e-9


def _chain(scene: Scene) -> Iterator[Figure]:
    followed = scene.followed()
    branches = {inference.link: branch for branch, inference in followed if inference.link}
    if scene.step and not scene.is_midway():
        branches = dict.fromkeys(scene.step.links, 0) | branches
    current = followed[-1][1] if followed and scene.inferences is not None else None
    for link, branch in branches.items():
        is_current = current is not None and link == current.link
        yield from _link(scene, link, branch_role(branch), 0.05 if is_current else 0.028)
    if current and current.candidates:
        cells = sorted({candidate.cell for candidate in current.candidates})
        yield Outline(cells, branch_role(followed[-1][0]), 0.05, inset=0.025)


def _link(scene: Scene, link: Link, role: str, width: float) -> Iterator[Figure]:
    starts = [note_place(scene, own.cell, own.digit) for own in sorted(link.start)]
    ends = [note_place(scene, own.cell, own.digit) for own in sorted(link.end)]
    for group in (starts, ends):
        if len(group) > 1:  # One band holds the candidates that count as one.
            yield Line(group, f"~{role}*0.25", 2.4 * _BADGE)
    # Two groups may share a candidate, and an arrow needs two places.
    if couples := [(start, end) for start, end in product(starts, ends) if start != end]:
        start, end = min(couples, key=lambda couple: dist(*couple))
        yield figures.Arrow(_bowed(start, end), role, width, dashed=not link.strong)


def _bowed(start: Point, end: Point) -> list[Point]:
    """Return a curve that misses the candidates in line with its ends, and shows between two."""
    a, c = complex(*start), complex(*end)
    b = (a + c) / 2 - 1j * (c - a) / abs(c - a) * (0.5 if abs(c - a) < 0.6 else 0.33)
    a, c = (own + (b - own) / abs(b - own) * _BADGE for own in (a, c))
    shares = (step / _SEGMENTS for step in range(_SEGMENTS + 1))
    curve = ((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c for t in shares)
    return [(point.real, point.imag) for point in curve]
