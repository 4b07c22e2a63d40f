"""The rules of variants, and the constraints and figures that a rule of your own is written in.

Cells are given as `(row, col)` from 0, or as text: `Cage("r1c1 r1c2", 15)`. Each module of rules
lists its own in `__all__`, which also makes them known to files, saved games and the editor.
"""

from sudoku_core.board.constraints import Allowed as Allowed
from sudoku_core.board.constraints import Automaton as Automaton
from sudoku_core.board.constraints import Constraint as Constraint
from sudoku_core.board.constraints import Distinct as Distinct
from sudoku_core.board.constraints import Pairs as Pairs
from sudoku_core.board.constraints import Sum as Sum
from sudoku_core.board.figures import Dot as Dot
from sudoku_core.board.figures import Label as Label
from sudoku_core.board.figures import Line as Line
from sudoku_core.board.figures import Outline as Outline
from sudoku_core.board.figures import Tint as Tint
from sudoku_core.board.figures import middle as middle
from sudoku_core.board.shape import Rule as Rule
from sudoku_core.rules.cells import *  # noqa: F403
from sudoku_core.rules.dots import *  # noqa: F403
from sudoku_core.rules.groups import *  # noqa: F403
from sudoku_core.rules.known import variant_words as variant_words
from sudoku_core.rules.known import with_variant as with_variant
from sudoku_core.rules.lines import *  # noqa: F403
from sudoku_core.rules.remarks import *  # noqa: F403
from sudoku_core.rules.remarks import seen as seen
from sudoku_core.rules.remarks import with_prose as with_prose
