"""To go: import from `sudoku_core.errors`."""

from sudoku_core.errors import TimeLimitError as TimeLimitError
