"""Count and solve: the textbook stack method, the Python engine and the C engine."""

from sudoku_core.solving.batches import count_many, solve_block, solve_blocks, solve_many
from sudoku_core.solving.engines import engine_name
from sudoku_core.solving.single import count_solutions, solve
from sudoku_core.solving.single import search as search

__all__ = [
    "count_many",
    "count_solutions",
    "engine_name",
    "solve",
    "solve_block",
    "solve_blocks",
    "solve_many",
]
