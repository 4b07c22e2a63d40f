"""Puzzles, a clock that the test moves, and short ways to play."""

from functools import cache

from sudoku_core import Grid, Puzzle, Session, Shape
from sudoku_core.play import Enter
from sudoku_core.plugins import Plugins
from sudoku_core.rules import Cage

EASY = Puzzle(".9.3.5..73.......66....75....3...41.....1.....7..3..52..94..16....9......4.....7.")
MEDIUM = Puzzle("..9..7..2.........4..1.53..35...4.169...1.2.4...9...3..4...........3.8....7.8.6.1")
SMALL = Puzzle("234..........23.")
SIX = Puzzle(".4.2......3..6..1.5...6...35....5...")

SILENT, VALIDITY, CORRECTNESS = MODES = (
    "verify-on-complete",
    "per-move-validity",
    "per-move-correctness",
)

installed = cache(Plugins.load)


def earned(view):
    return sum(points for _, points in view.score.parts if points > 0)


def costs(view):
    return earned(view) - view.score.total


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


class Player:
    """A session with its clock."""

    def __init__(self, feedback=VALIDITY, puzzle=EASY, **options):
        self.puzzle, self.clock = puzzle, Clock()
        options.setdefault("plugins", installed())
        self.session = Session(puzzle, feedback=feedback, clock=self.clock, **options)

    @property
    def view(self):
        return self.session.view()

    def wait(self, seconds):
        self.clock.now += seconds

    def play(self, move, after=5):
        self.wait(after)
        return self.session.play(move)

    def right(self, cell, after=5):
        return self.play(Enter(cell, self.puzzle.solution[cell]), after)

    def wrong(self, cell, after=5):
        return self.play(Enter(cell, wrong_but_valid(self.puzzle, cell)), after)

    def finish(self, after=5):
        for cell in blanks(self.puzzle):
            if self.session.game.grid[cell] != self.puzzle.solution[cell]:
                self.wait(after)
                self.session.play(Enter(cell, self.puzzle.solution[cell]))
        return self.view

    def reopen(self, store, game_id=None, plugins=None):
        self.session.close()
        self.wait(86_400)
        plugins = plugins or installed()
        self.session = Session.resume(store, game_id, plugins=plugins, clock=self.clock)
        return self.view


def blanks(puzzle=EASY):
    return [cell for cell in puzzle.shape.cells if not puzzle.givens[cell]]


def wrong_but_valid(puzzle, cell):
    """A wrong digit that clashes with no given."""
    return min(puzzle.givens.candidates(*cell) - {puzzle.solution[cell]})


@cache
def killer():
    """`EASY` with two cages. The first holds r1c1 and the given 9 beside it."""
    cages = ([(0, 0), (0, 1)], [(0, 2), (1, 2), (1, 3)])
    rules = [Cage(cells, sum(EASY.solution[cell] for cell in cells)) for cells in cages]
    return Puzzle(Grid(EASY.givens.cells, Shape(rules=rules)))


@cache
def latin():
    """A 5x5, which has no boxes."""
    digits = [0 if row == col else (row + col) % 5 + 1 for row in range(5) for col in range(5)]
    return Puzzle(Grid(digits, Shape.of_size(5)))


@cache
def twelve():
    """A 12x12 whose first row and last cell are blank, with a few more."""
    shape = Shape.of_size(12)
    blank = {*((0, col) for col in range(12)), *((row, 0) for row in range(4)), (1, 4), (11, 11)}
    digits = (
        0 if (row, col) in blank else (4 * (row % 3) + row // 3 + col) % 12 + 1
        for row, col in shape.cells
    )
    return Puzzle(Grid(digits, shape))
