"""To go: import from `sudoku_core.solving`."""

from sudoku_core.solving.searching import checked_limit as checked_limit
from sudoku_core.solving.searching import search as search
from sudoku_core.solving.verdict import count_and_solve as count_and_solve
