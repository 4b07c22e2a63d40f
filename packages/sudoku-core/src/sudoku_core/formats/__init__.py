"""Text to records of grids, and back.

`reading` decodes a source, and `scanning` hands each part of it to one of three general readers:
`lists` (a puzzle a line), `tables` (a row a line) and `structured` (JSON and array literals).
"""

from sudoku_core.formats.reading import is_puzzle_text, nth_record, read, read_blocks, read_records
from sudoku_core.formats.reading import parse_grid as parse_grid
from sudoku_core.formats.record import Block, Record
from sudoku_core.formats.styles import FORMATS
from sudoku_core.formats.writing import to_text, write

__all__ = [
    "FORMATS",
    "Block",
    "Record",
    "is_puzzle_text",
    "nth_record",
    "read",
    "read_blocks",
    "read_records",
    "to_text",
    "write",
]
