"""What belongs to a puzzle without being one: its solution, mask, regions, cages or progress."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, pairwise
from math import isqrt
from typing import TypeVar

import attrs

from sudoku_core.board.shape import SMALLEST
from sudoku_core.errors import GridError
from sudoku_core.notation.found import CLASSIC, Found, Item, Run, Tie, each_found
from sudoku_core.notation.grids import WIDEST, usual_shape, value_of
from sudoku_core.notation.names import OPEN_CELLS, PROGRESS, SOLUTION, with_statement, with_unread

_Item = TypeVar("_Item", Found, Item)

APART = "# (a separate puzzle, not the solution of the one above)"
TAKEN_FOR_PROGRESS = "two grids agree; the fuller was taken for a player's progress, not a puzzle"
MAP_ALONE = "this is a map of regions, with no givens beside it"

_MAY_BE_PROGRESS = "this grid extends the one before; it may be a player's progress, not a puzzle"
_SLIPS = 2  # cells that a map may have too many of a label, or a solution may lack
_TOUCHING = 0.8  # the share of a map's cells that touch their like; cages may be joined by corners
_HIDDEN_GIVENS = 1 / 4  # the share of givens that pencil marks may hide, if they are out of date
_ROWS_KEPT = 0.7  # the share of a damaged puzzle's rows that its solution must have
_WRONG_GIVENS = 1 / 10  # the share of givens that may differ from the solution beside them
_MOST_SAVED = 3  # bare lines in a saved game: the givens, the board and the solution
_MOST_FAULTS = 50  # that one refused list of cages may fall into
_SUMS = frozenset(map(str, range(17, 46)))  # which are the digits of no grid
_LABEL_WORDS = 2  # as in `Solution 12`; a longer title only mentions a solution


def join(puzzle: Found, other: Found) -> Found | None:
    """Return the puzzle with what the other adds to it, if that is surely its companion."""
    if _is_solution(other, puzzle):
        return with_solution(puzzle, other)
    for one, two in ((puzzle, other), (other, puzzle)):
        if one.cells and (joined := _masked(one, two) or _caged(one, two) or _mapped(one, two)):
            line = joined.line if joined.cause else puzzle.line
            return joined._replace(line=line, title=puzzle.title or one.title)
    if _is_marks(other, puzzle):
        return puzzle._replace(placed=other.placed, candidates=other.candidates)
    return None


def join_neighbours(founds: list[Found]) -> list[Found]:
    """Of the grids on one line, leave out those that belong to their neighbour."""
    kept = founds[:1]
    for found in founds[1:]:
        last = kept[-1]
        if joined := join(last, found) or join(found, last) or _with_slip(last, found):
            kept[-1] = joined
        elif saved := with_progress(last, found):
            kept[-1] = saved.noting(TAKEN_FOR_PROGRESS)
        elif not (found.cells and (found.cells == last.cells or (last.cause and found.is_full))):
            kept.append(found)
    return kept


def with_solution(puzzle: Found, solution: Found) -> Found:
    """Return a puzzle with its setter's solution, if that is a full grid of its size."""
    if not solution.is_full or len(solution.cells) != len(puzzle.cells):
        return puzzle
    return puzzle._replace(shape=puzzle.shape.credited(solution=solution.cells))


def with_progress(one: Found, other: Found) -> Found | None:
    """Return one record if a grid may be the other with entries, or the entries alone."""
    a, b = one.cells, other.cells
    if not a or a == b or len(a) != len(b) or one.is_full or other.is_full:
        return None
    if _keeps(b, a) or _keeps(a, b):
        givens, placed = (a, b) if one.filled < other.filled else (b, a)
        return one._replace(cells=givens, placed=placed) if any(givens) else None
    if any(compress(a, b)) or len(a) < 81:  # small puzzles miss each other often
        return None
    return one._replace(placed=bytes(map(max, a, b)))


def solves(later: Found, puzzle: Found) -> bool:
    """Say whether `later` is complete, and keeps the givens of a puzzle that is not."""
    if not (later.is_full and len(later.cells) == len(puzzle.cells)):
        return False
    return 0 < puzzle.filled < len(puzzle.cells) and _keeps(later.cells, puzzle.cells)


def is_mask(found: Found) -> bool:
    """Say whether a grid has only ones, and more of them than a puzzle could."""
    return found.shape.size < found.cells.count(1) == found.filled


def is_map(labels: Sequence[Hashable]) -> bool:
    """Say whether like labels stand together, as in a map of regions or cages and in no puzzle."""
    side, sizes = isqrt(len(labels)), Counter(labels)
    if side < SMALLEST or max(sizes.values()) > side + _SLIPS:  # a puzzle has more blanks than that
        return False
    beside = sum(a == b for a, b in pairwise(labels))
    below = sum(a == b for a, b in zip(labels, labels[side:], strict=False))
    # The cells of a connected area touch at least once for each cell but the first.
    return beside + below >= max(_TOUCHING * (len(labels) - len(sizes)), side)


def labels_of(found: Found) -> Sequence[Hashable]:
    """Return the cells as they were written, which in a map are no digits."""
    return [*chain.from_iterable(found.rows)] or found.cells


def with_regions(puzzle: Found, labels: Sequence[Hashable]) -> Found:
    """Return a puzzle with regions in place of its boxes, or the fault in their map."""
    try:
        return puzzle._replace(shape=attrs.evolve(puzzle.shape, regions=labels), notice="")
    except GridError as error:
        return puzzle.spoilt(str(error))


def _keeps(later: bytes, puzzle: bytes) -> bool:
    return bytes(compress(later, puzzle)) == puzzle.replace(b"\0", b"")


def _lost(puzzle: Found, later: Found) -> list[int] | None:
    """Return the places of the givens that a later grid does not keep, if they can be compared."""
    if not puzzle.filled or len(puzzle.cells) != len(later.cells):
        return None
    return [at for at, given in enumerate(puzzle.cells) if given not in (0, later.cells[at])]


def _masked(board: Found, mask: Found) -> Found | None:
    """Return the board's givens alone, if the other grid is a mask of them."""
    if len(mask.cells) != len(board.cells) or not is_mask(mask) or is_mask(board):
        return None
    pairs = list(zip(board.cells, mask.cells, strict=True))
    # The givens are marked by ones or by zeros, and only one of those can miss every blank.
    for mark in (0, 1) if OPEN_CELLS.search(mask.title) else (1, 0):
        if all(digit for digit, own in pairs if own == mark):
            givens = board._replace(cells=bytes(digit * (own == mark) for digit, own in pairs))
            if board.is_full:
                return with_solution(givens, board)
            return givens._replace(placed=board.cells)
    return board.spoilt("the mask of givens marks a cell that is empty")


def _caged(puzzle: Found, cages: Found) -> Found | None:
    """Return a grid with the cages beside it. Beside cages, a full grid is their solution."""
    if cages.tie is not Tie.CAGES or cages.shape.size != puzzle.shape.size:
        return None
    if puzzle.tie is Tie.CAGES or "killer" in puzzle.shape.variant or is_regions(puzzle.cells):
        return None
    if puzzle.is_full or cages.cause:
        return with_solution(cages, puzzle)._replace(tie=Tie.TABLE)
    shape = puzzle.shape.with_rules(*cages.shape.rules)
    shape = attrs.evolve(shape, regions=cages.shape.regions) if cages.shape.regions else shape
    shape = shape.credited(solution=cages.shape.solution or None)
    cells = bytes(map(max, puzzle.cells, cages.cells))
    return puzzle._replace(cells=cells, shape=shape).noting(cages.notice)


def _mapped(puzzle: Found, other: Found) -> Found | None:
    """Return the puzzle with its regions, if the other is a map of those."""
    if other.cells.count(0) > puzzle.shape.size + _SLIPS or puzzle.shape.regions:
        return None
    labels = labels_of(other)
    notice = other.notice if other.cause else ""  # or else it is about digits
    is_its_map = len(labels) == len(puzzle.cells) and is_map(labels)
    return with_regions(puzzle, labels).noting(notice) if is_its_map else None


def is_regions(labels: Sequence[Hashable]) -> bool:
    """Say whether labels are a whole map of regions, and do not merely number rows or columns."""
    side = isqrt(len(labels))
    if {*Counter(labels).values()} != {side}:
        return False
    return is_map(labels) and side not in (len({*labels[:side]}), len({*labels[::side]}))


def _is_marks(marks: Found, puzzle: Found) -> bool:
    """Say whether pencil marks belong to a puzzle: they contradict none of its givens."""
    if not marks.candidates or puzzle.candidates:
        return False
    lost = _lost(puzzle, marks)
    is_near = lost is not None and len(lost) < _HIDDEN_GIVENS * puzzle.filled
    return is_near and not any(marks.cells[at] for at in lost or ())


def _is_solution(later: Found, puzzle: Found) -> bool:
    if not later.is_full or puzzle.cells:
        return solves(later, puzzle) or b"" != later.cells == bytes(puzzle.shape.solution)
    # Rows may be missing from a damaged puzzle, so each is sought anywhere in the solution.
    side = later.shape.size
    solved = [later.cells[at : at + side] for at in range(0, side**2, side)]
    rows = [own for row in puzzle.rows if sum(map(bool, own := bytes(map(value_of, row)))) > 1]
    kept = sum(any(_keeps(full, row[:side]) for full in solved) for row in rows)
    return any(0 in row for row in rows) and kept > _ROWS_KEPT * len(rows)


def _with_slip(puzzle: Found, later: Found) -> Found | None:
    """A slip or two in a puzzle does not make the solution beside it a second puzzle."""
    lost = _lost(puzzle, later)
    if not lost or later.cells.count(0) > _SLIPS or len(lost) > _WRONG_GIVENS * puzzle.filled:
        return None
    return with_solution(puzzle, later)


def join_companions(items: Iterable[Item], has_more: Callable[[], bool]) -> Iterator[Item]:
    """Yield the items that are puzzles in their own right, each with all that is said of it.

    Each grid is held until the next shows whether it is a companion. A listed puzzle is held only
    while the text `has_more` at hand, so that a list in a pipe is answered line by line.
    """
    joiner = _Joiner()
    ready: list[Item] = []  # a puzzle waits for the faults below it, which may be its cages
    for item in items:
        ready += joiner.take(item)
        if not has_more() and joiner.held and joiner.held[0].tie in (Tie.LISTED, Tie.APART):
            ready += joiner.release()
        if not (joiner.held and joiner.held[0].cause) or len(ready) > _MOST_FAULTS:
            if any(map(_is_refused_rule, ready)):
                ready, joiner.held = [*map(_doubted, ready)], [*map(_doubted, joiner.held)]
            yield from ready
            ready = []
    ready += joiner.release(is_last=True)
    yield from map(_doubted, ready) if any(map(_is_refused_rule, ready)) else ready


def _is_refused_rule(item: Item) -> bool:
    """Say whether a fault is in cages, a map or a table of sums, and is no damaged puzzle."""
    if isinstance(item, Run) or item.cells:
        return False
    cells = [*chain.from_iterable(item.rows)] if len(item.rows) != WIDEST else []
    has_sums = sum(own in _SUMS for own in cells) >= SMALLEST and max(map(len, cells)) == 2
    return has_sums or item.tie is Tie.CAGES or item.cause == MAP_ALONE or "the map " in item.cause


def _doubted(item: _Item) -> _Item:
    if isinstance(item, Found) and item.cells and item.shape.is_classic:
        return item._replace(shape=with_unread(item.shape, "the cages or the map beside it"))
    return item


class _Joiner:
    """The puzzle in hand, and the statements about it."""

    def __init__(self) -> None:
        self.held: list[Found] = []  # a puzzle, and what may be its progress
        self._last: Found | None = None  # what was yielded last, whose solution may still follow
        # A key that stands above the first puzzle holds for all below it, until it comes again.
        self._heading: dict[str, object] = {}
        self._said: dict[str, object] = {}
        self._below: list[Found] = []  # the statements that follow the puzzle in hand

    def take(self, item: Item) -> Iterator[Item]:
        if isinstance(item, Found) and item.tie is Tie.STATEMENT:
            yield from self._hear(item)
        elif isinstance(item, Run) and self._is_list(item):
            yield from self.release()
            yield item
            self._last = item.found(len(item) - 1)
        else:
            for found in each_found(item):
                if not self._belongs(found):
                    above = self._above(found.span.start or found.line)
                    self._below = [own for own in self._below if not own.columns.keys() & above]
                    yield from self.release()
                    self.held, self._said = [found], self._heading | above

    def release(self, *, is_last: bool = False) -> Iterator[Found]:
        said = self._said | {name: own.columns[name] for own in self._below for name in own.columns}
        held, self.held, self._below = self.held, [], []
        is_alone = is_last and self._last is None
        if len(held) == 2 and is_alone and held[1].tie is Tie.TABLE:
            held = [(with_progress(*held) or held[0]).noting(TAKEN_FOR_PROGRESS)]
        for at, found in enumerate(held):
            self._last = found = stated(found, said).noting(_MAY_BE_PROGRESS * at)
            yield found.spoilt(MAP_ALONE) if is_regions(found.cells) else found

    def _hear(self, statement: Found) -> Iterator[Found]:
        for name, value in statement.columns.items():
            if name in self._heading or not (self.held or self._last):
                self._heading[name] = value
            elif self.held:
                self._below.append(statement)
            elif not with_statement(CLASSIC, name, value).is_classic:
                cause = f"{name[:40]!r} stands below a list; put it above the puzzles it is about"
                yield statement._replace(cause=cause, columns={})

    def _above(self, line: int) -> dict[str, object]:
        """Return the statements that touch the puzzle in a line, and not the one in hand."""
        said: dict[str, object] = {}
        for own in reversed(self._below):
            if own.span.stop < line:
                break
            said, line = {**own.columns, **said}, own.line
        return said if said and line > self.held[-1].span.stop else {}

    def _is_list(self, run: Run) -> bool:
        """Say whether a run is only a list, and no table's solution or saved game."""
        said = self._heading | self._above(run.line)
        if len(run) == 1 or not stated(Found(b"\0"), said).shape.is_plain:
            return False
        if len(run) > _MOST_SAVED or run.columns or (self._last and not self._is_open()):
            return True
        first, *others = [*self.held[:1], *each_found(run)]
        return not _taken_in([first], others[0])

    def _is_open(self) -> bool:
        """Say whether the puzzle in hand may get companions. Of a list, only the first may."""
        tie = self.held[0].tie if self.held else Tie.APART
        return tie is not Tie.APART and not (tie is Tie.LISTED and self._last)

    def _belongs(self, found: Found) -> bool:
        """Take a grid in if it belongs to the puzzle before, and say whether it did."""
        if not self._is_open():
            before = self.held[0] if self.held else self._last
            return found.tie is Tie.COMPANION or _repeats(before, found)
        more = _taken_in(self.held, found) if found.tie is not Tie.APART else []
        self.held = more or self.held
        return bool(more)


def stated(found: Found, statements: Mapping[str, object]) -> Found:
    """Return a puzzle with whatever some keys say about it."""
    shape = found.shape
    for name, value in statements.items() if found.cells else ():
        shape = with_statement(shape, name, value)
    return found if shape is found.shape else found._replace(shape=shape)


def _taken_in(held: list[Found], found: Found) -> list[Found]:
    """Return what is held once a grid has joined it, or nothing if the grid does not belong."""
    first, *progress = held
    is_list = first.tie is found.tie is Tie.LISTED and not _is_labelled_solution(found)
    if is_list and solves(found, first):
        return []
    if SOLUTION.search(first.title) and solves(first, found):
        return [with_solution(found, first)]
    if progress and solves(found, progress[0]):
        return held
    if joined := join(first, found):  # pencil marks show that a grid before them was progress
        if found.candidates and progress:
            return [joined._replace(placed=progress[0].cells)]
        return [joined, *progress]
    if progress or not (saved := with_progress(first, found)):
        return held if found.tie is Tie.COMPANION else []
    if found.tie is Tie.COMPANION or PROGRESS.search(f"{first.title} {found.title}"):
        return [saved]
    return [] if found.title and first.title not in ("", found.title) else [first, found]


def _is_labelled_solution(found: Found) -> bool:
    return bool(SOLUTION.search(found.title)) and len(found.title.split()) <= _LABEL_WORDS


def _repeats(last: Found | None, found: Found) -> bool:
    """Say whether a grid is the solution or the marks of a puzzle that was passed on already."""
    is_free = found.tie is Tie.TABLE or (found.tie is Tie.LISTED and _is_labelled_solution(found))
    return bool(last and is_free and (_is_solution(found, last) or _is_marks(found, last)))


def needs_parting(last: Found, found: Found) -> bool:
    """Say whether a reader would join two grids that are written one below the other."""
    last, found = (own._replace(shape=usual_shape(own.shape.size)) for own in (last, found))
    return bool(_taken_in([last], found))
