"""The `sudoku` command."""

from sudoku_cli.app import main

__all__ = ["main"]
