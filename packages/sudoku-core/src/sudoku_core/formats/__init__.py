"""Text to records of grids, and back.

Reading starts in `reading`. `sources/` opens folders and archives, and gives lines of text. `table`
lists the named formats, which have a module each in `named/`: a format is added there. `nested/`
searches JSON, code and XML, `text/` reads everything else, and `grids/` has what they all share.

Writing starts in `writing`, and `styles` lists the formats that can be written.
"""

from sudoku_core.formats.reading import is_puzzle_text, nth_record, read, read_blocks, read_records
from sudoku_core.formats.reading import parse_grid as parse_grid
from sudoku_core.formats.record import Block, Record
from sudoku_core.formats.styles import ALL_FORMATS, FORMATS
from sudoku_core.formats.writing import to_text, write

__all__ = [
    "ALL_FORMATS",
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
