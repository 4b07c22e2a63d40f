"""Puzzles and shortcuts for the tests of the terminal games."""

from click.testing import CliRunner

from sudoku_cli.app import sudoku
from sudoku_core import Grid, Puzzle, Shape
from sudoku_core.rules import Cage

# r1c1 is 5. In r1c2 the answer is 1, an 8 is wrong without a clash, and a 2 clashes with r1c3.
PUZZLE = Puzzle("..2.49.....3.159....6...7.........31.51...4..2....65......5......9......87.4..36.")
SMALL = Puzzle("143223413124.2..")  # r4c1, r4c3 and r4c4 are 4, 1 and 3
SMALL_WIN = ("r4c1=4", "r4c3=1", "r4c4=3")
# The next step here is a long one that only removes candidates.
STUCK = Puzzle("..984.1.7...12..45..437..86592634871461758..9387912564..6581493945263718...497652")
# Here it is a chain.
CHAINED = Puzzle(
    "32.9.716597.51.82351.3..497265831974147.59...8397...516931.574.451.7...9782493516"
)
CAGES = {
    "r1c1 r1c2": 3,
    "r1c3 r1c4": 7,
    "r2c1 r3c1 r4c1": 9,
    "r2c2 r3c2": 5,
    "r2c3 r2c4 r3c3": 6,
    "r3c4 r4c4": 5,
    "r4c2 r4c3": 5,
}
KILLER = Puzzle(Grid([0] * 16, Shape(2, 2, rules=[Cage(*cage) for cage in CAGES.items()])))


def sudoku_says(*args, lines=()):
    """Run the command in this process, typing `lines`."""
    typed = lines if isinstance(lines, bytes) else "".join(f"{line}\n" for line in lines)
    return CliRunner().invoke(sudoku, list(map(str, args)), input=typed, catch_exceptions=False)


def plain(*lines, puzzle=PUZZLE, options=()):
    """Play some lines, and return the answers that follow the introduction."""
    result = sudoku_says("play", puzzle.givens.to_line(), *options, lines=lines)
    assert result.exit_code == 0, result.output
    return result.stdout.partition("or type help.\n")[2].splitlines()
