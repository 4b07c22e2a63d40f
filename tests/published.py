"""Small puzzles of our own in the style that setters publish: with prose, drawings and fog."""

from sudoku_core import Grid, Puzzle, Shape
from sudoku_core.board.figures import Path
from sudoku_core.rules import Cage
from sudoku_core.rules.remarks import Drawing, Fog, Prose

ANSWER = Grid.parse("1432234131244213").cells
WORDS = "The snake is fond of threes.\nIts tail knows [b]nothing[/b]."


def published(*rules, givens="14..............", solution=ANSWER):
    shape = Shape(2, 2, rules=rules).credited("A. Setter", solution)
    return Puzzle.as_published(Grid(Grid.parse(givens).cells, shape))


def in_prose():
    """Its words alone tell it from other puzzles."""
    return published(Prose(WORDS))


def drawn(**options):
    """Its words rest on a drawing that nobody can turn into a rule."""
    snake = Path([(0.3, 2.2), (1.7, 2.9), (2.2, 3.6)], "#22aa44", 0.2)
    return published(Prose(WORDS), Drawing([snake]), **options)


def foggy():
    """Only the top left box shows at first. A cage reaches from it into the fog."""
    rules = (Fog("r1c1 r1c2 r2c1 r2c2"), Cage("r2c2 r2c3 r3c3", 9), Cage("r4c3 r4c4", 4))
    return published(*rules, givens="14...3...12..2.3")
