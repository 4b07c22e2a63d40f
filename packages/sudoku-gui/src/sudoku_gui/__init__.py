"""The `sudoku-gui` window."""
