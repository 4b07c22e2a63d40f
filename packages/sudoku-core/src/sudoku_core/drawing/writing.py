"""What is written in a cell: a digit or notes, with their marks and a proof's badges."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from sudoku_core.board.figures import DIGIT_WIDTH, Dot, Figure, Label, Line
from sudoku_core.drawing.backdrop import Box
from sudoku_core.drawing.places import Place, centre_places, edge_places, note_places
from sudoku_core.drawing.scene import Emphasis
from sudoku_core.play import COLOURS, Mark, Square

_BRANCH_COLOURS = 6
_MOST_RINGS = 4  # in a cell; more would run into each other


def branch_role(branch: int) -> str:
    return f"branch-{branch % _BRANCH_COLOURS + 1}"


def has_clue(room: Box, row: int) -> bool:
    """Say whether a cell's top holds a clue, such as a cage's sum."""
    return room.top - row > 0.22


# A key press changes few cells, so the rest come from here. It holds a few of the largest boards.
@lru_cache(maxsize=1024)
def writing(
    square: Square,
    size: int,
    room: Box,
    bright: int,
    emphases: tuple[tuple[int, Emphasis], ...],
    caption: str,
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
    else:
        figures += _notes(square, size, room, bright, dict(emphases))
    if square.mark:
        figures.append(
            Label((col + 0.84, row + 0.19), square.mark.sign, _ink(square.mark), bold=True)
        )
    if square.colour:
        letter = COLOURS[square.colour - 1]
        figures.append(Label((col + 0.1, row + 0.89), letter, "given", 0.16, bold=True))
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
    corner = tuple(sorted(square.notes))
    places = (edge_places if square.centre else note_places)(size, room, corner)
    notes = [(digit, places[digit], "note") for digit in corner]
    if square.centre:
        centre = centre_places(room, sorted(square.centre), crowded=bool(corner))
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
    if not notes:  # Among notes, a candidate's absence says that it is ruled out.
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
