"""The board as the player has it, and how each edit changes it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import Any, NamedTuple

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import layout
from sudoku_core.board.squares import COLOURS, HalfCell, PenCross, PenLine, Square
from sudoku_core.errors import GridError, MoveError
from sudoku_core.grid import Grid
from sudoku_core.play import moves
from sudoku_core.puzzle import Puzzle

_NONE: frozenset[Any] = frozenset()
_TIDIED = ("notes", "centre", "corner")  # the kinds of note that a digit is taken out of
Digits = Iterable[tuple[Cell, int]]


class CellState(NamedTuple):
    """What is written in one cell. Notes stay under a digit, and show again when it goes."""

    digit: int = 0
    notes: frozenset[int] = _NONE
    centre: frozenset[int] = _NONE
    corner: frozenset[int] = _NONE
    letters: frozenset[str] = _NONE
    colours: frozenset[int] = _NONE
    note_colours: tuple[tuple[int, int], ...] = ()  # (digit, colour)
    # The (peer, kind of note) pairs that this digit was tidied from, to give back when it goes.
    tidied: tuple[tuple[int, str], ...] = ()
    filled: bool = False  # the notes were filled in, so they began as all the candidates
    struck: frozenset[int] = _NONE  # candidates that the player took away
    ruled_out: frozenset[int] = _NONE  # candidates that hints took away

    @property
    def noted(self) -> frozenset[int]:
        """The notes that show and can stand for candidates."""
        if self.digit:
            return _NONE
        return self.notes | self.centre if self.centre else self.notes


class BoardState(NamedTuple):
    """The part of a game that undo takes back.

    `givens` are the digits and rules that the player can see. All that is worked out from a board
    starts from them, so nothing under the `fog` can leak. A hidden given is an ordinary blank.
    """

    givens: Grid
    cells: tuple[CellState, ...]
    fog: frozenset[Cell] = _NONE
    lines: frozenset[PenLine] = _NONE
    crosses: frozenset[PenCross] = _NONE
    found: frozenset[Cell] = _NONE  # the cells whose right entries have worked on the fog

    @classmethod
    def start(cls, puzzle: Puzzle) -> BoardState:
        fog = puzzle.shape.fogged()
        givens = in_sight(puzzle.givens)
        return cls(givens, tuple(map(CellState, givens.cells)), fog)

    @property
    def grid(self) -> Grid:
        return self.givens.with_cells([own.digit for own in self.cells])

    def mistakes(self, puzzle: Puzzle) -> list[Cell]:
        """Return the cells that hold a digit which is known to be wrong."""
        if not puzzle.has_solution:
            return []
        cells = zip(puzzle.shape.cells, self.cells, puzzle.solution.cells, strict=True)
        return [cell for cell, own, answer in cells if own.digit not in (0, answer)]

    def uncovered(self, puzzle: Puzzle) -> BoardState:
        """Return the board without the fog that its right entries lift."""
        if not self.fog:
            return self
        answers = zip(puzzle.shape.cells, self.cells, puzzle.solution.cells, strict=True)
        right = [cell for cell, own, answer in answers if own.digit == answer]
        found = self.found.union(cell for cell in right if not self.givens[cell])
        fog = _NONE if len(right) == len(self.cells) else puzzle.shape.fogged(found)
        if fog == self.fog:
            return self._replace(found=found)
        givens = in_sight(puzzle.givens, found if fog else puzzle.shape.cells)
        cells = tuple(
            own._replace(digit=given, tidied=()) if given not in (0, own.digit) else own
            for own, given in zip(self.cells, givens.cells, strict=True)
        )
        return self._replace(givens=givens, cells=cells, fog=fog, found=found)


def in_sight(givens: Grid, found: Collection[Cell] = ()) -> Grid:
    """Return what a player knows of a puzzle, once right entries in the `found` cells lift fog.

    Its shape has no solution, and no rule binds there that the setter's solution breaks.
    """
    if not (givens.shape.has_fog or givens.shape.unread):
        return Grid(givens.cells, givens.shape.credited(solution=()))
    from sudoku_core.rules import seen  # a classic game starts without the rules

    shape, fog = seen(givens.shape, found), givens.shape.fogged(found)
    return Grid((0 if cell in fog else givens[cell] for cell in shape.cells), shape)


def without_clash(grid: Grid, cell: Cell, *digits: int) -> frozenset[int]:
    """Return those of some digits, or of all, that would show no clash in a cell."""
    shape, tables = grid.shape, layout(grid.shape)
    index = shape.index(*cell)
    left = frozenset(digits or shape.digits) - {grid.cells[peer] for peer in tables.peers[index]}
    for constraint in tables.checks_of[index]:
        members = tables.indexes(constraint.cells)
        left = frozenset(
            digit
            for digit in left
            if constraint.allows(
                [digit if member == index else grid.cells[member] for member in members], shape.size
            )
        )
    return left


def _candidates(grid: Grid, barred: Digits = ()) -> dict[int, frozenset[int]]:
    """Return the digits that show no clash in each empty cell and are not `barred`, by index."""
    gone = set(barred)
    return {
        index: frozenset(digit for digit in without_clash(grid, cell) if (cell, digit) not in gone)
        for index, cell in enumerate(grid.shape.cells)
        if not grid.cells[index]
    }


def barred_in(grid: Grid) -> set[tuple[Cell, int]]:
    """Return the digits that would show no clash, and yet are no candidates."""
    return {
        (cell, digit)
        for cell in (grid.shape.cells if grid.shape.constraints else ())
        if not grid[cell]
        for digit in without_clash(grid, cell) - grid.candidates(*cell)
    }


def noted_candidates(cells: Sequence[CellState] | Sequence[Square]) -> dict[int, frozenset[int]]:
    """Return, by index, the notes that stand for all of a cell's candidates.

    They do where they were filled in, or once every empty cell has some. Other notes are partial,
    as when a player notes only a digit's two places in a box, and rule nothing out.
    """
    everywhere = _is_noted_everywhere(cells)
    return {
        index: noted
        for index in range(len(cells))
        if (everywhere or cells[index].filled) and (noted := cells[index].noted)
    }


def _is_noted_everywhere(cells: Sequence[CellState] | Sequence[Square]) -> bool:
    return all(cell.digit or cell.notes or cell.centre for cell in cells)


def edited(board: BoardState, edit: moves.Edit) -> BoardState:
    """Return the board after an edit, or raise `MoveError`."""
    copy = _WorkingCopy(board)
    match edit:
        case moves.Enter(cell, digit, tidy):
            copy.write(copy.free([cell])[0], copy.checked(digit), tidy)
        case moves.Erase(cells):
            copy.erase(cells)
        case moves.Note(cells, digit, centre):
            copy.note(copy.empty(cells), copy.checked(digit), "centre" if centre else "notes")
        case moves.CornerNote(cells, digit):
            copy.toggle(copy.empty(cells), "corner", copy.checked(digit))
        case moves.Letter(cells, letter):
            copy.toggle(copy.empty(cells), "letters", _checked_letter(letter))
        case moves.Colour(cells, colour):
            copy.colour(copy.indexes(cells), _checked_colour(colour))
        case moves.AddColour(cells, colour):
            copy.toggle(copy.indexes(cells), "colours", _checked_colour(colour))
        case moves.ColourNote(cells, digit, colour):
            copy.colour_note(copy.empty(cells), copy.checked(digit), _checked_colour(colour))
        case moves.DrawLine(points, colour):
            copy.draw_line(points, _checked_colour(colour))
        case moves.DrawCross(point, colour):
            copy.draw_cross(point, _checked_colour(colour))
        case moves.FillNotes(keep_struck):
            copy.fill_notes(_candidates(board.grid, edit.barred), keep_struck)
        case moves.TidyNotes():
            copy.tidy_notes(_candidates(board.grid, edit.barred))
        case moves.Hinted():
            copy.place(edit.digits)
            copy.replace_notes(edit.notes)
            copy.rule_out(edit.eliminations)
        case moves.Begin(digits, notes):
            copy.place(digits)
            copy.take_candidates(notes)
        case _:
            raise MoveError(f"{edit!r} is not a move")
    return copy.board()


def _checked_colour(colour: int) -> int:
    if type(colour) is not int or not 1 <= colour <= len(COLOURS):
        raise MoveError(f"{colour!r} is not a colour; use 1 to {len(COLOURS)}")
    return colour


def _checked_letter(letter: str) -> str:
    if letter not in tuple(ascii_uppercase):
        raise MoveError(f"{letter!r} is not a letter; use A to Z")
    return letter


def _toggled(strokes: frozenset[Any], new: set[Any]) -> frozenset[Any]:
    """Draw pen strokes, whose last item is their colour, or rub them out if all are there."""
    places = {stroke[:-1] for stroke in new}
    others = frozenset(stroke for stroke in strokes if stroke[:-1] not in places)
    return others if new <= strokes else others | new


class _WorkingCopy:
    """A board that is changed in place. Cells go by their index."""

    def __init__(self, board: BoardState) -> None:
        self.before, self.givens = board, board.givens
        self.shape = board.givens.shape
        self.peers = layout(self.shape).peers
        self.cells, self.lines, self.crosses = list(board.cells), board.lines, board.crosses

    def board(self) -> BoardState:
        return self.before._replace(cells=tuple(self.cells), lines=self.lines, crosses=self.crosses)

    def change(self, index: int, **fields: Any) -> None:
        """Change a cell. One that stays the same stays shared with the earlier boards."""
        old = self.cells[index]
        if (new := old._replace(**fields)) != old:
            self.cells[index] = new

    def set_member(self, index: int, field: str, member: object, present: bool) -> None:
        old = getattr(self.cells[index], field)
        self.change(index, **{field: old | {member} if present else old - {member}})

    def toggle(self, indexes: list[int], field: str, member: object) -> None:
        """Add something to a set of each cell, or take it away if all have it."""
        present = any(member not in getattr(self.cells[index], field) for index in indexes)
        for index in indexes:
            self.set_member(index, field, member, present)

    # Checks

    def indexes(self, cells: Iterable[Cell]) -> list[int]:
        try:
            return [self.shape.index(*cell) for cell in cells]
        except GridError as error:
            raise MoveError(str(error)) from None

    def free(self, cells: Iterable[Cell]) -> list[int]:
        """Return the cells that are not givens; refuse a choice of givens alone."""
        indexes = self.indexes(cells)
        free = [index for index in indexes if not self.givens.cells[index]]
        if indexes and not free:
            raise MoveError(f"{self.shape.cells[indexes[0]]} is a given, and cannot change")
        return free

    def empty(self, cells: Iterable[Cell]) -> list[int]:
        """Return the cells that can take notes; refuse a choice of filled cells alone."""
        free = self.free(cells)
        empty = [index for index in free if not self.cells[index].digit]
        if free and not empty:
            raise MoveError(f"{self.shape.cells[free[0]]} holds a digit; erase it to make notes")
        return empty

    def checked(self, digit: int) -> int:
        if type(digit) is not int or digit not in self.shape.digits:
            raise MoveError(f"{digit!r} is not a digit here; use 1 to {self.shape.size}")
        return digit

    def check_point(self, point: HalfCell) -> None:
        if not all(type(half) is int and 0 <= half <= 2 * self.shape.size for half in point):
            raise MoveError(f"the point {point} is off the board")

    def grouped(self, pairs: Digits) -> dict[int, frozenset[int]]:
        groups: dict[int, frozenset[int]] = {}
        for cell, digit in pairs:
            (index,) = self.free([cell])
            groups[index] = groups.get(index, _NONE) | {self.checked(digit)}
        return groups

    # Digits

    def write(self, index: int, digit: int, tidy: bool) -> None:
        old = self.cells[index]
        if digit == old.digit:
            return
        tidied = tuple(
            (peer, kind)
            for peer in (self.peers[index] if tidy else ())
            for kind in _TIDIED
            if digit in getattr(self.cells[peer], kind)
        )
        self.change(index, digit=digit, tidied=tidied)
        for peer, kind in tidied:
            self.set_member(peer, kind, digit, present=False)
        for peer, kind in old.tidied:
            if all(self.cells[other].digit != old.digit for other in self.peers[peer]):
                self.set_member(peer, kind, old.digit, present=True)

    def place(self, digits: Digits) -> None:
        for cell, digit in digits:
            self.write(self.free([cell])[0], digit and self.checked(digit), tidy=True)

    def erase(self, cells: tuple[Cell, ...]) -> None:
        indexes = self.indexes(cells)
        free = {index: self.cells[index] for index in indexes if not self.givens.cells[index]}
        if filled := [index for index, old in free.items() if old.digit]:
            for index in filled:
                self.write(index, 0, tidy=False)
        elif tinted := [i for i, old in free.items() if old.noted & dict(old.note_colours).keys()]:
            for index in tinted:
                self.change(index, note_colours=())
        elif noted := [i for i, old in free.items() if old.noted or old.corner or old.letters]:
            for index in noted:
                old = self.cells[index]
                self.cells[index] = CellState(colours=old.colours, ruled_out=old.ruled_out)
        elif coloured := [index for index in indexes if self.cells[index].colours]:
            for index in coloured:
                self.change(index, colours=_NONE)
        elif not self.rub_out(cells):
            self.free(cells)

    # Notes and colours

    def note(self, indexes: list[int], digit: int, kind: str) -> None:
        before = list(self.cells)
        self.toggle(indexes, kind, digit)
        for index in indexes:
            new = self.cells[index]
            if digit in new.noted:
                self.change(index, struck=new.struck - {digit})
            elif new.filled or _is_noted_everywhere(before):  # a partial note strikes nothing
                filled = new.filled and bool(new.noted)
                self.change(index, struck=new.struck | {digit}, filled=filled)

    def colour(self, indexes: list[int], colour: int) -> None:
        colours = frozenset({colour})
        if all(self.cells[index].colours == colours for index in indexes):
            colours = _NONE
        for index in indexes:
            self.change(index, colours=colours)

    def colour_note(self, indexes: list[int], digit: int, colour: int) -> None:
        noted = [index for index in indexes if digit in self.cells[index].noted]
        if not noted:
            self.note(indexes, digit, "notes")
        present = not noted or any((digit, colour) not in self.cells[i].note_colours for i in noted)
        for index in noted or indexes:
            others = [pair for pair in self.cells[index].note_colours if pair[0] != digit]
            pairs = [*others, (digit, colour)] if present else others
            self.change(index, note_colours=tuple(sorted(pairs)))

    def fill_notes(self, candidates: Mapping[int, frozenset[int]], keep_struck: bool) -> None:
        for index, allowed in candidates.items():
            old = self.cells[index]
            left = allowed - old.struck - old.ruled_out if keep_struck else allowed
            if not old.centre:
                self.change(index, notes=left or allowed, filled=True)

    def tidy_notes(self, candidates: Mapping[int, frozenset[int]]) -> None:
        for index, allowed in candidates.items():
            old = self.cells[index]
            self.change(index, **{kind: getattr(old, kind) & allowed for kind in _TIDIED})

    def replace_notes(self, notes: Digits) -> None:
        """Give cells these notes, of the kind that the player uses there."""
        for index, digits in self.grouped(notes).items():
            old = self.cells[index]
            if old.centre and not old.notes:
                self.change(index, centre=digits, struck=old.struck - digits)
            else:
                self.change(index, notes=digits, centre=_NONE, struck=old.struck - digits)

    def rule_out(self, eliminations: Digits) -> None:
        for index, gone in self.grouped(eliminations).items():
            old = self.cells[index]
            left = {kind: getattr(old, kind) - gone for kind in _TIDIED}
            self.change(index, ruled_out=old.ruled_out | gone, **left)

    def take_candidates(self, notes: Digits) -> None:
        allowed = _candidates(self.board().grid)
        for index, digits in self.grouped(notes).items():
            self.change(index, notes=digits, filled=True, struck=allowed.get(index, _NONE) - digits)

    # The pen

    def draw_line(self, points: tuple[HalfCell, ...], colour: int) -> None:
        for point in points:
            self.check_point(point)
        steps = list(pairwise(points))
        for (row, col), (to_row, to_col) in steps:
            if (row + col) % 2 or {abs(to_row - row), abs(to_col - col)} not in ({2}, {0, 2}):
                raise MoveError("a line joins neighbouring cells, or neighbouring corners")
        self.lines = _toggled(self.lines, {(*sorted(step), colour) for step in steps})

    def draw_cross(self, point: HalfCell, colour: int) -> None:
        self.check_point(point)
        self.crosses = _toggled(self.crosses, {(point, colour)})

    def rub_out(self, cells: tuple[Cell, ...]) -> bool:
        """Take away the strokes in some cells and on their edges, and say if there were any."""

        def touches(one: HalfCell, other: HalfCell) -> bool:
            row, col = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
            return any(abs(2 * r + 1 - row) <= 1 and abs(2 * c + 1 - col) <= 1 for r, c in cells)

        lines = {line for line in self.lines if touches(line[0], line[1])}
        crosses = {cross for cross in self.crosses if touches(cross[0], cross[0])}
        self.lines, self.crosses = self.lines - lines, self.crosses - crosses
        return bool(lines or crosses)


def fill_singles(board: BoardState, barred: Digits) -> tuple[BoardState, set[tuple[Cell, int]]]:
    """Fill singles until none is left or a cell has no candidate.

    Returns the board, and the digits that the rules forced without the player's notes. It never
    looks at the solution, and stands apart from the techniques, which are free to change.
    """
    noted = noted_candidates(board.cells)
    forced: set[tuple[Cell, int]] = set()
    while True:
        plain = list(_singles(board, {}, barred))
        # Singles that rest on the notes go one at a time, so that as few as possible do.
        found = plain or list(_singles(board, noted, barred))[:1]
        if not found:
            break
        for cell, digit in found:
            grid = board.grid
            if not grid[cell] and without_clash(grid, cell, digit):
                board = edited(board, moves.Enter(cell, digit))
                if plain:
                    forced.add((cell, digit))
    return board, forced


def _singles(
    board: BoardState, noted: Mapping[int, frozenset[int]], barred: Digits
) -> Iterator[tuple[Cell, int]]:
    """Yield each cell's only candidate, then each digit's only place in a house."""
    shape = board.givens.shape
    options = {
        index: (digits - board.cells[index].ruled_out) & noted.get(index, digits)
        for index, digits in _candidates(board.grid, barred).items()
    }
    if not all(options.values()):
        return
    for index, digits in options.items():
        if len(digits) == 1:
            yield shape.cells[index], min(digits)
    for _, members in layout(shape).groups:
        if len(members) == shape.size:
            for digit in shape.digits:
                places = [index for index in members if digit in options.get(index, ())]
                if len(places) == 1:
                    yield shape.cells[places[0]], digit
