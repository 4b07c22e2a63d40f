"""To go: import from `sudoku_core.solving`."""

from sudoku_core.solving.batches import map_in_order as map_in_order
