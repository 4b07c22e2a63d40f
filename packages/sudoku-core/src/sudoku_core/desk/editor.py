"""What keys and the pointer do to a draft. Each rule declares its gesture in `rules.tools`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import product, takewhile
from math import dist, floor
from typing import Any

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.figures import middle
from sudoku_core.board.shape import Rule, Shape
from sudoku_core.desk.draft import Draft, cage_sums
from sudoku_core.desk.selection import way
from sudoku_core.errors import GridError
from sudoku_core.rules import Cage, CountingCircles, Diagonal, Fog
from sudoku_core.rules.tools import Tool as Tool
from sudoku_core.rules.tools import Value, tools

DIGITS = Tool("digits", "Digits", "cells", (), object)
REGIONS = Tool("regions", "Regions", "cells", (), object)
_FOG = Tool(Fog.name, "Fog", "cells", (), Fog)

_WRITERS = (DIGITS, REGIONS)  # which write numbers in cells
_DRAGGED = ("cells", "path")
_ONE_TO_A_BOARD = (Fog.name, CountingCircles.name)
_ONE_TO_A_PLACE = ("edge", "corner", "outside")
_NEAR = 0.42  # A line takes a cell only this near its middle, so that it can run slantwise.
_MOST_STORED = 200_000  # characters of a draft and its earlier states

_State = tuple[Draft, Cell]


def all_tools() -> dict[str, Tool]:
    """Return the editor's tools by name."""
    return {tool.name: tool for tool in (DIGITS, REGIONS, *tools().values(), _FOG)}


class Editor:
    """A `draft`, a `tool`, and the `past` and `future` drafts that undo and redo lead to.

    `cells` are those of the gesture that is under way, in order, and `cursor` is where the keys
    are. The rule on them has `values`, of which one, `value`, takes what is typed or drawn next.
    It is `picked` once it is in the draft, and until then `problem` may say why it is not.

    A drag is undone in one go, and so is a number of several figures. After a digit the cursor
    moves on, unless it `stays`, as a setter who tries one digit after another wants.
    """

    cursor: Cell
    cells: list[Cell]
    picked: Rule | None
    values: dict[str, Any]
    value: Value | None
    problem: str
    _fork: Cell | None  # where a drag would begin a new line

    def __init__(self, draft: Draft | None = None) -> None:
        self.draft = draft or Draft()
        self.tool, self.stays = DIGITS, False
        self.past: list[_State] = []
        self.future: list[_State] = []
        self._held: list[Cell] = []  # the first gesture's cells, during a second one
        self._place(Cell(0, 0))

    # Drafts, and going back

    @property
    def is_half_typed(self) -> bool:
        """Whether a cage's sum has only the first of the two figures that it needs."""
        if not (self._typed and isinstance(cage := self.picked, Cage) and cage.total):
            return False
        sums = cage_sums(len(cage.cells), self.draft.board.size)
        return cage.total < sums.start and 10 * cage.total < sums.stop

    def undo(self) -> None:
        """Take back the last change."""
        self._travel(self.past, self.future)

    def redo(self) -> None:
        """Make the change that was last taken back."""
        self._travel(self.future, self.past)

    def change(self, draft: Draft) -> None:
        """Replace the draft, in a step that can be undone."""
        self._is_midway = False
        self._go_on(draft)
        self._is_midway = False

    def load(self, *states: Draft) -> None:
        """Turn to another puzzle, given from its oldest state on. Undo brings this one back."""
        is_fresh = self.draft.is_blank and not self.past
        for draft in states:
            self.change(draft)
        if is_fresh:
            del self.past[:1]
        self.tool, self._held = DIGITS, []
        self._place(min(self.draft.doubtful, default=Cell(0, 0)))

    def resize(self, size: int) -> None:
        """Turn to a board of another side, with whatever was last typed on it."""
        if size != self.draft.board.size:
            earlier = (draft for draft, _ in reversed(self.past) if draft.board.size == size)
            self.change(next(earlier, Draft(board=Shape.of_size(size))))
            self.use(self.tool)

    def clear(self) -> None:
        """Begin another draft, on an empty board of the same side."""
        self.load(Draft(board=Shape.of_size(self.draft.board.size)))

    def stored(self) -> str:
        """Return the draft and its latest earlier states, a line each, or "" if it is blank."""
        draft, lines, room = self.draft, [], _MOST_STORED
        earlier = (own for own, _ in reversed(self.past))
        for own in takewhile(lambda own: own.key == draft.key, (draft, *earlier)):
            if room < 0:
                break
            lines += [own.text] if own.text else []
            room -= len(own.text)
        return "" if draft.is_blank else "\n".join(lines)

    @staticmethod
    def states(stored: str, key: str) -> list[Draft]:
        """Return what `load` needs to go on from a `stored` draft."""
        drafts = (Draft.from_text(line, key) for line in reversed(stored.splitlines()))
        return [draft for draft in drafts if draft]

    # Tools

    def use(self, tool: Tool, **values: Any) -> None:
        """Take up a tool. One that is a switch picks the rule with these values, if it is on."""
        self.tool, self._held = tool, []
        if tool is REGIONS or tool.name == Cage.name:
            self._to_first_free()
        else:
            self._place(Cell(-1, 0) if tool.gesture == "outside" else Cell(0, 0))
        if tool.gesture == "switch":
            self.values |= values
            self.picked = self.switched_on(tool, **values)
            self.values |= tool.values_of(self.picked) if self.picked else {}

    def switched_on(self, tool: Tool, **values: Any) -> Rule | None:
        """Return the draft's rule of a tool that has some values, if there is one."""
        own = (rule for rule in self.draft.rules if rule.name == tool.name)
        return next((r for r in own if values.items() <= tool.values_of(r).items()), None)

    def choose(self, value: Value) -> None:
        """Take the next choice of a value, or else make it the one that is typed or drawn."""
        self._is_midway, self._typed = False, ""
        if value.kind == "choice":
            choices, own = list(value.choices.values()), self.values[value.name]
            after = choices.index(own) + 1 if own in choices else 0
            self._put_first_that_fits(value, choices[after:] + choices[:after])
        else:
            self.value = value
            self._held = self._held or self.cells if value.kind == "cells" else []

    def cancel(self) -> bool:
        """Give up a rule that still waits for its second group of cells, and say if one did."""
        waited, self._held = bool(self._held), []
        self._place(self.cursor)
        return waited

    # The pointer. Places are in cells from the board's top left corner.

    def press(self, x: float, y: float) -> None:
        """Begin a gesture, or do all of one that is a click."""
        if cell := self._cell_at(x, y):
            self._place(cell, self._mark_at(cell, x, y))
            self._tap()

    def drag(self, x: float, y: float, *, jump: bool = False) -> None:
        """Follow the pointer through the cells on its way, or with `jump` straight to one."""
        cell, gesture = self._cell_at(x, y), self.tool.gesture
        if not cell or gesture not in _DRAGGED:
            return
        if gesture == "path" and not jump and dist((x, y), middle(cell)) > _NEAR:
            return
        for each in way(self.cursor, cell):
            if each == cell or not jump:
                self.extend(each)

    def release(self) -> None:
        """End a drag. A rule that needs a second group of cells then waits for it."""
        self._is_midway = False
        needed = (own for own in self.tool.values if own.is_needed and not self.values[own.name])
        if value := next(needed, None):
            self.choose(value)
        elif self._held and not self.problem:
            self.cancel()

    def drop(self, x: float, y: float) -> None:
        """Do a right click's work: flip an entry, free a cell, or take away any rule there."""
        if not (cell := self._cell_at(x, y)):
            return
        self._held = []
        self._place(cell, self._mark_at(cell, x, y))
        if cell not in self.cells and self.tool.gesture == "cells":  # it is one to a board
            self.picked = None
        if self.tool is DIGITS:
            self.flip_entries()
        elif self.picked and self.tool.gesture == "cells" and len(self.cells) > 1:
            self.cells.remove(cell)
            self._put()
        else:
            there = (rule for rule in self._seen() if cell in getattr(rule, "cells", ()))
            self.picked = self.picked or next(there, None)
            self.erase()

    # Keys

    def step(self, down: int, right: int, extend: bool = False, hover: bool = False) -> None:
        """Move the cursor round the edges. It drags with `extend`, and with `hover` only moves."""
        size, (row, col), gesture = self.draft.board.size, self.cursor, self.tool.gesture
        cell = Cell((row + down) % size, (col + right) % size)
        wraps = cell != (row + down, col + right)
        if gesture == "outside":
            cell = Cell(max(-1, min(row + down, size)), max(-1, min(col + right, size)))
            if self.draft.board.holds(cell):  # across the grid, to its other side
                cell = Cell(row + down * (size + 1), col + right * (size + 1))
            self._place(cell)
        elif gesture == "corner":
            self._place(Cell((row + down) % (size - 1), (col + right) % (size - 1)))
        elif hover:
            self.cursor = cell
        elif not extend or gesture in ("cell", "switch"):
            self._place(cell)
        elif not wraps and gesture == "edge":
            self._place(self.cursor, sorted([self.cursor, cell]))
            self._tap()
        elif not wraps:
            self.extend(cell)

    def extend(self, cell: Cell) -> None:
        """Add a cell to a group or a line. A line that goes back on itself gets shorter."""
        if self.tool.gesture not in _DRAGGED:
            return
        if self._fork:
            self.picked, self.values, self.cells = None, self._defaults(), [self._fork]
        cells, self.cursor, self._fork = self.cells, cell, None
        if self._typed:
            self._is_midway, self._typed = False, ""
        is_line = self.tool.gesture == "path" and not self._held
        if is_line and cells[-2:-1] == [cell]:
            cells.pop()
        elif cell not in (cells[-1:] if is_line else cells):
            cells.append(cell)
        if self.tool is REGIONS:
            regions = self.draft.regions
            unused = (label for label in self.draft.board.digits if label not in regions.values())
            if label := regions.get(cells[0]) or next(unused, 0):
                self._go_on(self.draft.with_label(cells, label))
        elif self.tool is not DIGITS:
            self._put()

    def type(self, number: int) -> None:
        """Write a digit or a region's number and move on, or else add to the rule's value."""
        draft = self.draft
        if self.tool not in _WRITERS:
            self.write(f"{number} " if self.value and self.value.kind == "digits" else str(number))
        elif number <= draft.board.size:
            self._write_in_cells(number)
            if draft.doubtful != self.draft.doubtful:
                self.accept()
            else:
                self._move_on()

    def type_figure(self, figure: int) -> None:
        """Take a key from 0 to 9. On a large board a 1 waits, as it may begin 10 to 16."""
        size = self.draft.board.size if self.tool in _WRITERS else 0
        if size and self._typed and 10 + figure <= size:
            self.type(10 + figure)
        elif size and self._typed:
            self._move_on()
            self.type(figure)
        elif figure == 1 and size > 9:
            self._write_in_cells(1)
            self._typed = "1"
        else:
            self.type(figure)

    def write(self, text: str) -> None:
        """Add some text to the value that is being typed."""
        if not self.value or self.value.kind == "cells":
            return
        self._is_midway &= bool(self._typed)
        self._retype(self._typed + text)
        if isinstance(cage := self.picked, Cage) and (total := cage.total):
            sums = cage_sums(len(cage.cells), self.draft.board.size)
            if 10 * total >= sums.stop and (total in sums or total >= 10):
                self._to_first_free()  # no other figure could follow

    def space(self) -> None:
        """Leave a blank, finish a group or a line, or else do as a click does."""
        if self._typed and self.tool in _WRITERS:
            self._move_on()
        elif self.tool is DIGITS:
            self.type(0)
        elif self.tool is REGIONS or self.tool.name == Cage.name:
            self._to_first_free()
        elif self.tool.gesture in _DRAGGED and self.tool.values:
            if self._held:
                self._put()
            self.release()
            self._place(self.cursor)
        else:
            self._tap()

    def erase(self) -> None:
        """Take away the selected digits, cells of regions, or rule."""
        if self.tool in _WRITERS:
            self._write_in_cells(0)
        elif self.picked:
            self.change(self.draft.with_rules(gone=[self.picked]))
            self.picked, self.values, self._typed = None, self._defaults(), ""

    def back(self) -> None:
        """Take back what was just typed or drawn. Its cells stay selected, for the right value."""
        draft = self.draft
        if self._typed and self.value:
            self._retype(re.sub(r"(\d+ |.)$", "", self._typed))
            return
        if self.tool in _WRITERS:
            written = draft.digits if self.tool is DIGITS else draft.labels or draft.regions
            if self.cursor not in written:
                self._advance(-1)
        elif not self.picked and (own := [r for r in self._seen() if r.name == self.tool.name]):
            cells = self.tool.cells_of(own[-1])
            self._place(cells[0] if cells else self.cursor, cells)
        self.erase()

    def flip_diagonals(self) -> None:
        """Add both diagonals, or take them away if they are there."""
        both = [Diagonal(), Diagonal(rising=True)]
        missing = [rule for rule in both if rule not in self.draft.rules]
        self.change(self.draft.with_rules(*missing, gone=() if missing else both))
        self._place(self.cursor)

    def flip_entries(self) -> None:
        """Make the selected digits a player's entries, or givens again."""
        entries, filled = self.draft.entries, frozenset(self.cells).intersection(self.draft.digits)
        entries = entries - filled if filled <= entries else entries | filled
        self.change(attrs.evolve(self.draft, entries=entries))

    def accept(self) -> None:
        """Say that the selected cells were read rightly, and go to the next doubtful one."""
        self.change(attrs.evolve(self.draft, doubtful=self.draft.doubtful.difference(self.cells)))
        self._place(min(self.draft.doubtful, default=self.cursor))

    # The gesture under way

    def _place(self, cell: Cell, mark: Sequence[Cell] = ()) -> None:
        """Begin anew at a cell or on the cells of a mark, with the tool's rule that is there."""
        tool = self.tool
        if tool.gesture == "corner":
            cell = Cell(*(min(at, self.draft.board.size - 2) for at in min(mark, default=cell)))
            mark = [Cell(cell.row + down, cell.col + by) for down, by in product((0, 1), repeat=2)]
        self.cursor, self.cells = cell, list(mark or [cell])
        self._is_midway, self._typed, self.problem, self._fork = False, "", "", None
        if self._held:
            return
        self.value = next((own for own in tool.values if own.kind not in ("choice", "cells")), None)
        self.picked = next(filter(self._is_here, self._seen()[::-1]), None)
        self.values = tool.values_of(self.picked) if self.picked else self._defaults()
        if self.picked and tool.gesture in _DRAGGED:
            self.cells = list(tool.cells_of(self.picked))
            self._fork = cell if tool.gesture == "path" and cell != self.cells[-1] else None

    def _is_here(self, rule: Rule) -> bool:
        if rule.name != self.tool.name:
            return False
        own = set(self.tool.cells_of(rule))
        if self.tool.gesture in _DRAGGED:
            return own.issuperset(self.cells) or rule.name in _ONE_TO_A_BOARD
        return not own or own == set(self.cells)

    def _seen(self) -> list[Rule]:
        """Return the rules that no fog touches."""
        fog = self.draft.fog
        return [rule for rule in self.draft.rules if fog.isdisjoint(getattr(rule, "cells", ()))]

    def _defaults(self) -> dict[str, Any]:
        return {value.name: value.default for value in self.tool.values}

    def _choice(self) -> Value | None:
        return next((value for value in self.tool.values if value.kind == "choice"), None)

    def _tap(self) -> None:
        """Put a mark. On one that is there, take its next choice or else take it away."""
        tool, choice = self.tool, self._choice()
        if tool in _WRITERS or (tool.gesture == "edge" and len(self.cells) < 2):
            return
        if tool.gesture in _DRAGGED:
            if self._held or (tool.gesture == "cells" and not tool.values):
                self.cells += [self.cursor] * (self.cursor not in self.cells)
                self._put()
        elif not self.picked:
            self._put()
        elif not any(value.is_needed for value in tool.values):
            own = list(choice.choices.values()) if choice and tool.gesture != "switch" else []
            if choice and self.values[choice.name] in own[:-1]:
                self.choose(choice)
            else:
                self.erase()

    def _retype(self, text: str) -> None:
        assert self.value
        try:
            self.values[self.value.name] = self.value.parse(text)
        except GridError as error:
            self.problem = str(error)
            return
        self._typed = text.lstrip()
        if choice := self._choice():
            self._put_first_that_fits(choice, [self.values[choice.name], *choice.choices.values()])
        else:
            self._put()

    def _put_first_that_fits(self, value: Value, choices: Sequence[Any]) -> None:
        for choice in choices:
            self.values[value.name] = choice
            if self._put():
                return
        self.values[value.name] = choices[0]

    def _put(self) -> bool:
        """Put the gesture's rule in the draft in place of the picked one, and say if it fits."""
        tool, self.problem = self.tool, ""
        cells = self._held or self.cells
        if self._held and self.value:
            self.values[self.value.name] = tuple(sorted(self.cells))
        gone = [self.picked] if self.picked else []
        is_short = len(cells) < 2 and tool.gesture in ("path", "edge")
        if is_short or any(v.is_needed and self.values[v.name] is None for v in tool.values):
            self.picked = None
            self._go_on(self.draft.with_rules(gone=gone) if gone else self.draft)
            return False
        try:
            rule = tool.make(sorted(cells) if tool.gesture == "cells" else cells, **self.values)
            if isinstance(self.picked, Fog):
                rule = attrs.evolve(self.picked, lit=cells)  # its triggers stay
            gone += (own for own in self._seen() if own == rule or _shares_place(own, tool, cells))
            draft = self.draft.with_rules(rule, gone=gone)
            draft.shape()
        except GridError as error:
            self.problem = str(error).removeprefix(f"{tool.name}: ")
            return False
        if rule != self.picked:
            self._go_on(draft)
        self.picked = rule
        return True

    def _cell_at(self, x: float, y: float) -> Cell | None:
        """Return the cell at a place, if the tool can stand there: on the board, or round it."""
        cell, board = Cell(floor(y), floor(x)), self.draft.board
        is_near, is_outside = min(cell) >= -1 and max(cell) <= board.size, not board.holds(cell)
        return cell if is_near and is_outside == (self.tool.gesture == "outside") else None

    def _mark_at(self, cell: Cell, x: float, y: float) -> list[Cell]:
        """Return the cells at the nearest inner edge, or the first one at the nearest corner."""
        if self.tool.gesture == "corner":
            return [Cell(max(0, round(y) - 1), max(0, round(x) - 1))]
        if self.tool.gesture != "edge":
            return []
        around = (own for own in beside(cell) if self.draft.board.holds(own))
        return sorted([cell, min(around, key=lambda own: dist(middle(own), (x, y)))])

    def _write_in_cells(self, number: int) -> None:
        write = self.draft.with_label if self.tool is REGIONS else self.draft.with_digit
        self.change(write(self.cells, number))
        self._typed = ""

    def _move_on(self) -> None:
        self._advance(0 if self.stays and self.tool is DIGITS else 1)

    def _advance(self, by: int) -> None:
        cells = self.draft.board.cells
        self._place(cells[max(0, min(cells.index(self.cursor) + by, len(cells) - 1))])

    def _to_first_free(self) -> None:
        draft = self.draft
        cages = (rule.cells for rule in self._seen() if isinstance(rule, Cage))
        taken: Iterable[Iterable[Cell]] = [draft.regions] if self.tool is REGIONS else cages
        self._place(min(set(draft.board.cells).difference(*taken), default=Cell(0, 0)))

    def _go_on(self, draft: Draft) -> None:
        """Replace the draft, as a part of the drag or the number that is under way."""
        if draft != self.draft:
            if not self._is_midway:
                self.past.append((self.draft, self.cursor))
            self.draft, self.future, self._is_midway = draft, [], True
            if draft == self.past[-1][0]:  # it has come back to where it began
                self.past.pop()
                self._is_midway = False

    def _travel(self, source: list[_State], target: list[_State]) -> None:
        if source:
            target.append((self.draft, self.cursor))
            self.draft, (row, col) = source.pop()
            last, self._held = self.draft.board.size - 1, []
            if self.tool.gesture == "outside":
                self.use(self.tool)
            else:
                self._place(Cell(max(0, min(row, last)), max(0, min(col, last))))


def beside(cell: Cell) -> list[Cell]:
    """Return the four places that share an edge with a cell."""
    row, col = cell
    return [Cell(row - 1, col), Cell(row, col - 1), Cell(row, col + 1), Cell(row + 1, col)]


def _shares_place(rule: Rule, tool: Tool, cells: Sequence[Cell]) -> bool:
    """Say whether a rule's mark would lie under the one that a tool puts on some cells."""
    own = tools().get(rule.name) if tool.gesture in _ONE_TO_A_PLACE else None
    return bool(own and own.gesture == tool.gesture and set(own.cells_of(rule)) == set(cells))
