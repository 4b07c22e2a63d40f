"""Count and solve: the textbook stack method, the classic engines and the general ones."""

from sudoku_core.solving.batches import count_many, solve_block, solve_blocks, solve_many
from sudoku_core.solving.classic.engines import engine_name
from sudoku_core.solving.equivalence import canonical, canonical_block, shuffle
from sudoku_core.solving.minimal import is_minimal, minimize, spare_givens
from sudoku_core.solving.single import all_solutions, count_and_solve, count_solutions, solve
from sudoku_core.solving.single import search as search
from sudoku_core.solving.spreading import map_in_order
from sudoku_core.solving.stack import StackEvent, trace
from sudoku_core.solving.watching import Progress, TimeLimitError

__all__ = [
    "Progress",
    "StackEvent",
    "TimeLimitError",
    "all_solutions",
    "canonical",
    "canonical_block",
    "count_and_solve",
    "count_many",
    "count_solutions",
    "engine_name",
    "is_minimal",
    "map_in_order",
    "minimize",
    "shuffle",
    "solve",
    "solve_block",
    "solve_blocks",
    "solve_many",
    "spare_givens",
    "trace",
]
