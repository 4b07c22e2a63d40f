"""Files to records of grids, and back. `sudoku_core.notation` knows how each format is spelled."""

from sudoku_core.formats.reading import is_puzzle_text, nth_record, read, read_blocks, read_records
from sudoku_core.formats.records import Block, Record
from sudoku_core.formats.writing import FORMATS, format_for, texts, to_text, to_word, write

__all__ = [
    "FORMATS",
    "Block",
    "Record",
    "format_for",
    "is_puzzle_text",
    "nth_record",
    "read",
    "read_blocks",
    "read_records",
    "texts",
    "to_text",
    "to_word",
    "write",
]
