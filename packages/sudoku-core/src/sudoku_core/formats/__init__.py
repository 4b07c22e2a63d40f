"""Text to records of grids, and back."""

from sudoku_core.formats.reading import parse_grid as parse_grid
from sudoku_core.formats.reading import read, read_records
from sudoku_core.formats.record import Record
from sudoku_core.formats.writing import FORMATS, to_text, write

__all__ = ["FORMATS", "Record", "read", "read_records", "to_text", "write"]
